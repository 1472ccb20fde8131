"""A course as its files describe it."""

from baitap.course.loading import BUILT_IN, find_course, load_course
from baitap.course.model import Course, CourseInfo
from baitap.course.question import Difficulty, Purpose, Question

__all__ = [
    "BUILT_IN",
    "Course",
    "CourseInfo",
    "Difficulty",
    "Purpose",
    "Question",
    "find_course",
    "load_course",
]

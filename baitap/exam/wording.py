"""The words of a paper's header and headings: the blueprint's, or else the language's."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from baitap.course import CourseInfo
from baitap.course.loading import in_language
from baitap.exam.blueprint import Header, Section
from baitap.exam.model import PaperText, SectionHeading
from baitap.text.language import Language

Words = Mapping[str, str] | None


class HeadingGroup(NamedTuple):
    """What stands under one heading."""

    sections: Sequence[Section]
    forms: Sequence[str]  # how it is answered: choice, cluster, number or written


def paper_text(
    header: Header, groups: Sequence[HeadingGroup], course: CourseInfo, code: str
) -> PaperText:
    language = course.languages[code]

    def text(words: Words, default: str = "") -> str:
        return default if words is None else (in_language(words, code) or "").strip()

    def own(name: str) -> str:
        return text(getattr(header, name), language.say(f"exam_header.{name}"))

    def several(name: str) -> tuple[str, ...]:
        given, default = getattr(header, name), language.say(f"exam_header.{name}").split("|")
        return tuple(filter(None, default if given is None else map(text, given)))

    def labelled(name: str, value: object) -> str:
        return language.say(f"exam_header.{name}_line", value=value) if value else ""

    name = text(header.course, course.title[code])
    return PaperText(
        issuer=_lines(own("institution"), own("faculty"), text(header.department)),
        title=own("title"),
        details=_lines(
            own("term"),
            labelled("course", name),
            text(header.subject),
            labelled("course_code", text(header.course_code)),
            labelled("minutes", header.minutes),
            labelled("date", own("date")),
        ),
        course=name or course.title[code],
        materials=own("materials"),
        student=several("student"),
        headings=tuple(_heading(group, language) for group in groups),
        note=own("note"),
        signatures=several("signatures"),
        chapters={number: titles[code] for number, titles in course.chapters.items()},
        catalogue=language.catalogue,
    )


def _heading(group: HeadingGroup, language: Language) -> SectionHeading:
    forms = ["written"] if "written" in group.forms else list(dict.fromkeys(group.forms))

    def words(name: str) -> str:
        given = [getattr(section, name) for section in group.sections]
        found = [in_language(texts, language.code) or "" for texts in given if texts is not None]
        return " ".join(dict.fromkeys(found or (language.say(f"exam.{f}_{name}") for f in forms)))

    return SectionHeading(title=words("title"), instructions=words("instructions"))


def _lines(*texts: str) -> tuple[str, ...]:
    return tuple(line.strip() for text in texts for line in text.splitlines() if line.strip())

"""What a blueprint can say."""

import datetime
import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, StrictBool

from baitap.course.loading import Translated
from baitap.course.question import Activity, Difficulty
from baitap.limits import MAX_OPTIONS, MAX_VERSIONS
from baitap.messages import tr
from baitap.text.files import FileModel

MAX_QUESTIONS = 2_000
MAX_COLUMNS = 20  # of a bubbled number
_MOST_POINTS = 1000
_MOST_LINES = 100
_LONGEST_TEXT = 2000
_RATIO = re.compile(r"\d{1,4}/[1-9]\d{0,3}")

SectionKind = Literal["choice", "true-false", "number", "passage", "exercise"]


def _ratio(value: object) -> Fraction:
    if isinstance(value, str) and _RATIO.fullmatch(value):
        return Fraction(value)
    if type(value) is int or (isinstance(value, Decimal) and value.is_finite()):
        return Fraction(value) if abs(Decimal(value).adjusted()) < 5 else Fraction(-1)
    raise ValueError(tr('write a number with a point and no quotes, as 0.25, or a ratio, as "1/3"'))


def _points(value: object) -> Fraction:
    if not 0 < (points := _ratio(value)) <= _MOST_POINTS:
        raise ValueError(tr("it must be more than 0 and at most {most}", most=_MOST_POINTS))
    return points


def _share(value: object) -> Fraction:
    if not 0 <= (share := _ratio(value)) <= 1:
        raise ValueError(tr("write a share of the question's points, from 0 to 1"))
    return share


def _count(value: object) -> int | Literal["all"]:
    if value == "all":
        return "all"
    if type(value) is int and 1 <= value <= MAX_QUESTIONS:
        return value
    raise ValueError(tr('write a whole number from 1 to {most}, or "all"', most=MAX_QUESTIONS))


def _code(code: str) -> str:
    if not re.fullmatch("[0-9A-Z]{1,8}", code):
        raise ValueError(tr('a code has 1 to 8 digits or capital letters, as in "101"'))
    return code


def _first_code(code: str) -> str:
    if not re.fullmatch("[0-9]{1,6}", code):
        raise ValueError(tr('write 1 to 6 digits, as in "001", or list the codes under `codes`'))
    return code


def _as_text(value: object) -> object:
    if isinstance(value, datetime.date):
        return f"{value:%d/%m/%Y}"
    if isinstance(value, bool | list):
        raise ValueError(tr('write "text", or {{ vi = "…", en = "…" }}'))
    return value if isinstance(value, dict) else str(value)


def _tables(value: object) -> object:
    if not isinstance(value, list | tuple):
        raise ValueError(tr("start each section with [[section]], in double brackets"))
    return value


def _short(texts: dict[str, str]) -> dict[str, str]:
    if any(len(text) > _LONGEST_TEXT for text in texts.values()):
        cause = tr("the text is longer than the limit of {most} characters", most=_LONGEST_TEXT)
        raise ValueError(cause)
    return texts


Points = Annotated[Fraction, PlainValidator(_points)]
Portion = Annotated[Fraction, PlainValidator(_share)]
Code = Annotated[str, AfterValidator(_code)]
Words = Annotated[Translated, BeforeValidator(_as_text), AfterValidator(_short)]
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Names = Annotated[tuple[str, ...], OneOrMore]


class Header(FileModel):
    """A text that is left out gets the language's default; an empty one is not printed."""

    institution: Words | None = None
    faculty: Words | None = None
    department: Words | None = None
    logo: str | None = None
    title: Words | None = None
    term: Words | None = None
    course: Words | None = None
    subject: Words | None = None
    course_code: Words | None = None
    minutes: int | None = Field(default=None, ge=1, le=1440, strict=True)
    date: Words | None = None
    materials: Words | None = None
    student: Annotated[tuple[Words, ...], OneOrMore, Field(max_length=8)] | None = None
    student_id: str | None = Field(default=None, pattern="^[0-9A-Za-z]{1,20}$")  # an example
    note: Words | None = None
    signatures: Annotated[tuple[Words, ...], OneOrMore, Field(max_length=4)] | None = None


class Section(FileModel):
    title: Words | None = None
    instructions: Words | None = None
    points: Points | None = None  # of each question; without, a share of what is left
    penalty: Portion = Fraction(0)
    scoring: Annotated[tuple[Portion, ...], OneOrMore] = ()  # of true/false clusters
    count: Annotated[int | Literal["all"], PlainValidator(_count)] | None = None
    ids: Names = Field(default=(), max_length=MAX_QUESTIONS)
    exclude: Names = ()
    chapters: Annotated[tuple[int, ...], OneOrMore] = ()
    difficulty: Annotated[tuple[Difficulty, ...], OneOrMore] = ()
    activity: Annotated[tuple[Activity, ...], OneOrMore] = ()
    tags: Names = ()
    outcomes: Names = ()
    level: Names = ()
    kind: Annotated[tuple[SectionKind, ...], OneOrMore] = ()
    public: StrictBool = False
    written: StrictBool = False
    parts: Names = ()
    part_count: int | None = Field(default=None, ge=1, le=MAX_OPTIONS, strict=True)
    as_choice: StrictBool = False
    options: int | None = Field(default=None, ge=2, le=MAX_OPTIONS, strict=True)
    bubbled: StrictBool = False
    columns: int = Field(default=4, ge=1, le=MAX_COLUMNS, strict=True)
    lines: int | None = Field(default=None, ge=0, le=_MOST_LINES, strict=True)
    working_lines: int = Field(default=0, ge=0, le=_MOST_LINES, strict=True)
    shuffle: StrictBool = True

    @property
    def open_lines(self) -> int:
        return self.working_lines if self.lines is None else self.lines

    @property
    def is_open_ended(self) -> bool:
        """It takes every question that it can, however many."""
        return self.count == "all" and not self.ids

    @property
    def wanted(self) -> int:
        return self.count if isinstance(self.count, int) else len(self.ids)

    @property
    def takes_all_ids(self) -> bool:
        return bool(self.ids) and self.wanted == len(self.ids)


class Blueprint(FileModel):
    format_version: Literal[1]
    versions: int | None = Field(default=None, ge=1, le=MAX_VERSIONS, strict=True)
    first_code: Annotated[str, AfterValidator(_first_code)] = "101"
    codes: Annotated[tuple[Code, ...], OneOrMore] = Field(default=(), max_length=MAX_VERSIONS)
    languages: Names = ()
    same_numbers: StrictBool = False
    restart_numbers: StrictBool = False
    fallback: Names = ()
    total: Points = Fraction(10)
    mark_step: Points = Fraction(1, 4)
    header: Header = Field(default_factory=Header)
    section: Annotated[tuple[Section, ...], BeforeValidator(_tables)]

    @property
    def stated_points(self) -> Fraction:
        """Of the sections that say both how many questions and how many points."""
        return sum((s.wanted * s.points for s in self.section if s.points), Fraction(0))

    def version_codes(self, versions: int | None) -> tuple[str, ...]:
        """The listed codes, or else numbers of one width that count up from the first."""
        count = versions or self.versions or len(self.codes) or 4
        if self.codes:
            return self.codes[:count]
        first = int(self.first_code)
        width = max(len(self.first_code), len(str(first + count - 1)))
        return tuple(str(first + offset).zfill(width) for offset in range(count))

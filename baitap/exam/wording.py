"""The words of a paper's header and headings: the blueprint's, or else the language's."""

from collections.abc import Mapping, Sequence

from baitap.course import CourseInfo
from baitap.course.loading import in_language
from baitap.exam.blueprint import Header, Section
from baitap.exam.model import Heading, Wording
from baitap.text.language import Language

Words = Mapping[str, str] | None
Group = tuple[Sequence[Section], bool]  # under one heading; whether all of it is bubbled


def wording(header: Header, groups: Sequence[Group], course: CourseInfo, code: str) -> Wording:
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
    return Wording(
        issuer=_lines(own("institution"), own("faculty"), text(header.department)),
        title=own("title"),
        details=_lines(
            own("term"),
            labelled("course", name),
            labelled("course_code", text(header.course_code)),
            labelled("minutes", header.minutes),
            labelled("date", own("date")),
        ),
        course=name,
        materials=own("materials"),
        student=several("student"),
        headings=tuple(_heading(group, language) for group in groups),
        note=own("note"),
        signatures=several("signatures"),
        chapters={number: titles[code] for number, titles in course.chapters.items()},
        catalogue=language.catalogue,
    )


def _heading(group: Group, language: Language) -> Heading:
    sections, is_bubbled = group
    kind = "choice" if is_bubbled else "written"

    def given(texts: Sequence[Words], default: str) -> str:
        found = [in_language(words, language.code) or "" for words in texts if words is not None]
        return " ".join(dict.fromkeys(found)) if found else language.say(f"exam.{default}")

    return Heading(
        title=given([section.title for section in sections], f"{kind}_title"),
        instructions=given([section.instructions for section in sections], f"{kind}_instructions"),
    )


def _lines(*texts: str) -> tuple[str, ...]:
    return tuple(line.strip() for text in texts for line in text.splitlines() if line.strip())

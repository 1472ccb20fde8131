"""The QTI 2.1 package: one test, whose two parts have sections for chapters and for pools."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from baitap.pipeline.exporting import Target

from ..shared.lms.naming import chapter_name, release_name
from .elements import document, manifest, resource, tag
from .pools import ItemPools, Member, Questions, by_chapter, identifier, images_of, members_of
from .qti21_rules import NAMESPACE, score_declaration

_TEST = "test.xml"
_TOTAL = (
    '<outcomeProcessing><setOutcomeValue identifier="SCORE">'
    '<sum><testVariables variableIdentifier="SCORE"/></sum>'
    "</setOutcomeValue></outcomeProcessing>"
)


def files(questions: Questions, target: Target) -> Iterator[tuple[str, bytes]]:
    listed = []  # the questions without their items' text
    for pools in questions():
        yield from ((_path(member), member.xml) for member in members_of([pools]))
        for pool in pools.members.values():
            pool[:] = [member._replace(xml=b"") for member in pool]
        listed.append(replace(pools, images={}))
    yield from images_of(questions())
    names = [member.identifier for member in members_of(listed)]
    release = release_name(target, names)
    name = identifier(release)
    resources = [resource(name, "imsqti_test_xmlv2p1", _TEST, needs=names)]
    resources += (
        resource(m.identifier, "imsqti_item_xmlv2p1", _path(m), m.images)
        for m in members_of(listed)
    )
    yield _TEST, _test(name, release, listed, target)
    yield "imsmanifest.xml", manifest(f"{name}m", ("QTIv2.1 Package", "1.0.0"), resources)


def _test(name: str, title: str, questions: Sequence[ItemPools], target: Target) -> bytes:
    # An essay may state the results of its exercise, and no one can return to an earlier part.
    parts = (_part(questions, target, essays=essays) for essays in (False, True))
    points = sum(pool[0].points for pools in questions for pool in pools.members.values())
    scores = score_declaration("SCORE", 0), score_declaration("MAXSCORE", points)
    return document(
        tag(
            "assessmentTest", *scores, *parts, _TOTAL, xmlns=NAMESPACE, identifier=name, title=title
        )
    )


def _part(questions: Sequence[ItemPools], target: Target, *, essays: bool) -> str:
    sections = []
    for number, chapter in by_chapter(questions):
        named = (pool for pools in chapter for pool in pools.members.items())
        if drawn := [_one_of(title, pool) for title, pool in named if pool[0].is_essay == essays]:
            sections.append(_section(chapter_name(number, target), *drawn))
    if not sections:
        return ""
    modes = {"navigationMode": "nonlinear", "submissionMode": "individual"}
    # Feedback holds the solution, so there must be no second attempt after it.
    control = tag("itemSessionControl", maxAttempts=1, showFeedback="true", allowReview="true")
    return tag("testPart", control, *sections, identifier="essays" if essays else "graded", **modes)


def _one_of(title: str, members: list[Member]) -> str:
    items = (tag("assessmentItemRef", identifier=m.identifier, href=_path(m)) for m in members)
    return _section(title, '<selection select="1"/>', *items)


def _section(title: str, *children: str) -> str:
    name = identifier(title, *children)
    return tag("assessmentSection", *children, identifier=name, title=title, visible="true")


def _path(member: Member) -> str:
    return f"{member.identifier}.xml"

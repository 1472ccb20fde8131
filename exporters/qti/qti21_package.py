"""The QTI 2.1 package: one test, whose two parts have sections for chapters and for pools."""

from collections.abc import Sequence

from baitap.pipeline.exporting import Target

from ..shared.lms.naming import chapter_name, release_name
from .elements import document, manifest, resource, tag
from .pools import Member, Pools, by_chapter, identifier
from .qti21_rules import NAMESPACE, score_declaration

_TEST = "test.xml"
_TOTAL = (
    '<outcomeProcessing><setOutcomeValue identifier="SCORE">'
    '<sum><testVariables variableIdentifier="SCORE"/></sum>'
    "</setOutcomeValue></outcomeProcessing>"
)


def files(questions: Sequence[Pools], target: Target) -> dict[str, bytes]:
    members = [member for q in questions for pool in q.members.values() for member in pool]
    names = [member.identifier for member in members]
    release = release_name(target, names)
    name = identifier(release)
    resources = [resource(name, "imsqti_test_xmlv2p1", _TEST, needs=names)]
    resources += (
        resource(m.identifier, "imsqti_item_xmlv2p1", _path(m), m.images) for m in members
    )
    return {
        "imsmanifest.xml": manifest(f"{name}m", ("QTIv2.1 Package", "1.0.0"), resources),
        _TEST: _test(name, release, questions, target),
        **{_path(member): member.xml for member in members},
        **{path: data for pools in questions for path, data in pools.images.items()},
    }


def _test(name: str, title: str, questions: Sequence[Pools], target: Target) -> bytes:
    # An essay may state the results of its exercise, and no one can return to an earlier part.
    parts = (_part(questions, target, essays=essays) for essays in (False, True))
    points = sum(pool[0].points for pools in questions for pool in pools.members.values())
    scores = score_declaration("SCORE", 0), score_declaration("MAXSCORE", points)
    return document(
        tag(
            "assessmentTest", *scores, *parts, _TOTAL, xmlns=NAMESPACE, identifier=name, title=title
        )
    )


def _part(questions: Sequence[Pools], target: Target, *, essays: bool) -> str:
    sections = []
    for number, chapter in by_chapter(questions).items():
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

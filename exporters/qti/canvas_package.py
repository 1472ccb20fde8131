"""The Canvas package: a quiz for each chapter, and a question group for each pool."""

from collections.abc import Iterator

from baitap.pipeline.exporting import Target

from ..shared.lms.naming import chapter_name, release_name
from .elements import document, leaf, manifest, resource, tag
from .pools import ItemPools, Member, Questions, by_chapter, identifier, images_of, members_of

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_ITEMS = "<items/>"  # holds their place; a title's "<" is escaped
_SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def files(questions: Questions, target: Target) -> Iterator[tuple[str, bytes]]:
    release = release_name(target, (member.xml for member in members_of(questions())))
    resources = []
    for number, chapter in by_chapter(questions()):
        title = f"{chapter_name(number, target)} – {release}"
        name = identifier(title)
        quiz, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
        yield quiz, _quiz(name, title, chapter)
        yield settings, _settings(name, title, chapter)
        resources.append(resource(name, "imsqti_xmlv1p2", quiz, needs=[f"{name}m"]))
        resources.append(resource(f"{name}m", _SETTINGS, settings))
    for path, data in images_of(questions()):
        yield path, data
        resources.append(resource(identifier(path), "webcontent", path))
    yield "imsmanifest.xml", manifest(identifier(release), ("IMS Content", "1.1.3"), resources)


def _quiz(name: str, title: str, chapter: list[ItemPools]) -> bytes:
    """The items go in last, as bytes: as text inside each tag they would be copied many times."""
    named = [pool for pools in chapter for pool in pools.members.items()]
    root = tag("section", *(_group(name, *pool) for pool in named), ident="root_section")
    assessment = tag("assessment", root, ident=name, title=title)
    start, *ends = document(tag("questestinterop", assessment, xmlns=_QTI)).split(_ITEMS.encode())
    pieces = [start]
    for (_, members), end in zip(named, ends, strict=True):
        pieces += [*(member.xml for member in members), end]
    return b"".join(pieces)


def _group(quiz: str, title: str, members: list[Member]) -> str:
    points = tag("selection_extension", leaf("points_per_item", members[0].points))
    one_of = tag("selection_ordering", tag("selection", leaf("selection_number", 1), points))
    return tag("section", one_of, _ITEMS, ident=identifier(quiz, title), title=title)


def _settings(name: str, title: str, chapter: list[ItemPools]) -> bytes:
    points = sum(pool[0].points for pools in chapter for pool in pools.members.values())
    is_locked = "true" if any(pools.states_results for pools in chapter) else "false"
    settings = {
        "title": title,
        "shuffle_answers": "false" if any(pools.keeps_order for pools in chapter) else "true",
        "scoring_policy": "keep_highest",
        "quiz_type": "assignment",
        "points_possible": round(points, 2),
        "allowed_attempts": 1,
        "one_question_at_a_time": is_locked,
        "cant_go_back": is_locked,
        "show_correct_answers": "true",
        "available": "false",
    }
    fields = (leaf(key, value) for key, value in settings.items())
    return document(tag("quiz", *fields, identifier=name, xmlns=_CANVAS))

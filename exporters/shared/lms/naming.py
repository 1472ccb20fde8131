"""Names for what a teacher sees in the LMS's question bank."""

from collections.abc import Iterable
from hashlib import blake2b

from baitap.items.model import Item
from baitap.pipeline.exporting import Entry, Target

_LONGEST_TITLE = 100  # leaves room for ids within the usual limit of 255 characters
_LONGEST_PART = 40


def digest(*contents: str | bytes, length: int = 16) -> str:
    """Hexadecimal digits that change with any of the contents."""
    return _digest_of(contents, length)


def _digest_of(contents: Iterable[str | bytes], length: int) -> str:
    hashed = blake2b(digest_size=length // 2)
    for content in contents:
        hashed.update(content.encode() if isinstance(content, str) else content)
        hashed.update(b"\0")
    return hashed.hexdigest()


def release_name(target: Target, contents: Iterable[str | bytes]) -> str:
    """Differs by language and by content, so that two imports never mix."""
    title = target.title[:_LONGEST_TITLE]
    return f"{title} ({target.language.code}, {_digest_of(contents, 8)})"


def chapter_name(chapter: int, target: Target) -> str:
    return f"{chapter:02} {target.chapter_title(chapter)[:_LONGEST_TITLE]}"


def question_name(entry: Entry, target: Target, part: str) -> str:
    """The ids keep apart questions and parts that have one title."""
    number, title = entry.question.metadata.number, entry.title[:_LONGEST_TITLE]
    if number is not None:
        title = f"{target.language.say('term.exercise', number=number)}. {title}"
    return f"{title} {_ids(entry.question.id, part)}"


def variant_name(item: Item, part: str) -> str:
    return f"{item.title[:_LONGEST_TITLE]} {_ids(item.variant_id, part)}"


def _ids(whole: str, part: str) -> str:
    return f"[{whole}: {part[:_LONGEST_PART]}]" if part else f"[{whole}]"

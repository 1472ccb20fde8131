"""What stands beside the body: headers, footers and comments. It is listed as left out."""

import re
from collections.abc import Iterator, Sequence

from baitap.importers.content import lines_of
from baitap.importers.files import Element
from baitap.importers.keys.values import key_of
from baitap.importers.record import ImportedQuestion, Omission, OptionList
from baitap.importers.word.package import W, WordPackage, name_of
from baitap.messages import tr

_LETTER = re.compile(r"\b[A-H]\b")
_ABOUT_KEY = re.compile(r"đáp án|đáp số|\b(?:đ/?a|sai|key|answer|wrong)\b", re.I)


def headers_and_footers(package: WordPackage) -> Iterator[Omission]:
    parts = package.parts_like(r"word/(?:header|footer)\d*\.xml")
    for words in dict.fromkeys(_words(part) for part in parts):
        if words:
            yield Omission(range(0), words, tr("a page's header or footer"))


def comments_by_id(package: WordPackage) -> dict[str | None, str]:
    parts = package.parts_like(r"word/comments\.xml")
    return {comment.get(W + "id"): _words(comment) for part in parts for comment in part}


def heed_comments(comments: Sequence[Omission], questions: Sequence[ImportedQuestion]) -> None:
    """A colleague who finds a key wrong says so in the margin."""
    owners = {line.origin: q for q in questions for line in lines_of(q.source)} if comments else {}
    for comment in comments:
        if question := owners.get(comment.places.start):
            remarks = question.doubts if _disputes(comment.text, question) else question.notes
            remarks.append(tr("a comment in the margin says: {words}", words=comment.text[:200]))


def _disputes(words: str, question: ImportedQuestion) -> bool:
    response, *others = (response for part in question.parts for response in part.responses)
    letters = set(_LETTER.findall(words))
    if letters and isinstance(response, OptionList) and not others:
        return letters != set(key_of(response)) or bool(re.search(r"\b(?:sai|wrong)\b", words))
    return bool(letters or _ABOUT_KEY.search(words))


def _words(holder: Element) -> str:
    """A text box is stored twice, the second time as a fallback."""
    shown = (
        child.text or "" if name_of(child) == "t" else " "
        for child in holder.iter(W + "t", W + "p", W + "tab", W + "br")
        if next(child.iterancestors("{*}Fallback"), None) is None
    )
    return " ".join("".join(shown).split())

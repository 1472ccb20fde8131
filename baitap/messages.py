"""What baitap says to the lecturer, through gettext. Students' text is in `text.language`.

A message is a literal, whole sentence with named fields, so that it can be translated.
"""

import gettext
from functools import cache
from pathlib import Path

_CATALOGUES = Path(__file__).with_name("locales")


def tr(message: str, /, **fields: object) -> str:
    """The message in the lecturer's language, with each {field} filled in. {{ is a brace."""
    return _translations().gettext(message).format(**fields)


def tr_count(one: str, many: str, count: int, /, **fields: object) -> str:
    """As `tr`, in the form that the field {count} calls for."""
    return _translations().ngettext(one, many, count).format(count=count, **fields)


@cache
def _translations() -> gettext.NullTranslations:
    return gettext.translation("baitap", _CATALOGUES, fallback=True)

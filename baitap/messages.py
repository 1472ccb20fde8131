"""What baitap says to the lecturer, through gettext. Students' text is in `text.language`.

A message is a literal, whole sentence with named fields, so that it can be translated.
After adding or rewording one, run `nox -s translate`.
"""

import gettext
import locale
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from baitap.home import user_folder

LANGUAGES = ("vi", "en")

_DOMAIN = "baitap"
_CATALOGUES = Path(__file__).with_name("locales")
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order


def tr(message: str, /, **fields: object) -> str:
    """The message in the lecturer's language, with each {field} filled in. {{ is a brace."""
    return _translations().gettext(message).format(**fields)


def tr_count(one: str, many: str, count: int, /, **fields: object) -> str:
    """As `tr`, in the form that the field {count} calls for."""
    return _translations().ngettext(one, many, count).format(count=count, **fields)


def current_language() -> str:
    """The one that the lecturer chose, else the system's, else English."""
    return chosen_language() or next((c for c in _system_languages() if c in LANGUAGES), "en")


def chosen_language() -> str | None:
    with suppress(OSError):
        code = _setting().read_text(encoding="utf-8-sig", errors="replace").strip()
        return code if code in LANGUAGES else None
    return None


def choose_language(code: str | None) -> None:
    """Keep a language for this and later runs. With None, follow the system again."""
    if code is None:
        _setting().unlink(missing_ok=True)
    else:
        user_folder().mkdir(parents=True, exist_ok=True)
        _setting().write_text(f"{code}\n", encoding="utf-8")
    _translations.cache_clear()


def translate_libraries() -> None:
    """Serve gettext's global domain, which click uses. It takes its language from LANGUAGE."""
    os.environ["LANGUAGE"] = current_language()
    gettext.bindtextdomain(_DOMAIN, _CATALOGUES)
    gettext.textdomain(_DOMAIN)


def _setting() -> Path:
    return user_folder() / "language.txt"


def _system_languages() -> list[str]:
    """In order of preference, without their regions: "vi_VN.UTF-8" gives "vi"."""
    names = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if sys.platform == "win32" and not names:
        import ctypes

        names = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return [re.split("[-_.@]", name)[0].lower() for name in names.split(":")]


@cache
def _translations() -> gettext.NullTranslations:
    return gettext.translation(_DOMAIN, _CATALOGUES, [current_language()], fallback=True)

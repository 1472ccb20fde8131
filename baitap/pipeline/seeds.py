"""Which seed a purpose uses. That of the LMS is a secret, kept beside the output."""

import secrets
from pathlib import Path
from typing import NamedTuple

from baitap.course import CourseInfo, Purpose
from baitap.text.files import read_text

SEED_FILE = "lms-seed.txt"


class Seed(NamedTuple):
    value: str
    show_flags: list[str]  # by which `baitap show` finds it; never a secret that is in use
    is_new: bool = False


def seed_of(purpose: Purpose, given: str | None, course: CourseInfo, out: Path) -> Seed:
    if given is not None:
        return Seed(given, ["--seed", given])
    if purpose is Purpose.PRACTICE:
        return Seed(course.seed, [])
    path = out / SEED_FILE
    if purpose is Purpose.LMS and path.is_file() and (kept := read_text(path).strip()):
        return Seed(kept, ["--out", str(out)])
    secret = new_secret()
    return Seed(secret, ["--seed", secret], is_new=True)


def new_secret() -> str:
    return secrets.token_hex(16)


def keep_seed(out: Path, seed: str) -> None:
    path = out / SEED_FILE
    path.touch(mode=0o600)
    path.write_text(f"{seed}\n", encoding="utf-8")

"""Read many pages in several processes. One bad page never stops the others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
from threadpoolctl import threadpool_limits

from baitap.errors import BaitapError
from baitap.exam.sheet import Sheet, bubbled_form
from baitap.marking.sheets.imaging import Array, shrunk
from baitap.marking.sheets.judging import judge
from baitap.marking.sheets.reading import PageReading
from baitap.marking.sheets.recognising import Recogniser
from baitap.marking.sheets.sources import PageSource, list_pages, load_page
from baitap.messages import tr
from baitap.pipeline.workers import Workers

_MOST_STRAY_ANSWERS = 2


@dataclass(frozen=True)
class _ReadingJob:
    forms: Sequence[Sheet]
    pictures: Path | None

    @cached_property
    def recogniser(self) -> Recogniser:
        # Pages are shared among processes, so threads within one would only wait for each other.
        cv2.setNumThreads(0)
        threadpool_limits(1)
        return Recogniser(self.forms)


def read_files(
    files: Sequence[Path],
    forms: Sequence[Sheet],
    jobs: int | None = None,
    pictures: Path | None = None,
) -> Iterator[PageReading]:
    """Every page, in order. With `pictures`, each is also saved there, straightened, as ID.jpg."""
    with TemporaryDirectory() as scratch, Workers(_ReadingJob(forms, pictures), jobs) as workers:
        yield from workers.map(_read, list_pages(files, Path(scratch)))


def _read(job: _ReadingJob, source: PageSource) -> PageReading:
    name = _digest(f"{source.name} {source.page}".encode())
    reading = PageReading(name, source.name, source.page, source.refused)
    if source.refused:
        return reading
    picture = None
    try:
        picture = grey = load_page(source)
        reading = replace(reading, id=_digest(grey[::2, ::2].tobytes()))
        found = job.recogniser.recognise(grey)
        picture, template = found.page.image, found.template
        fields, doubts = judge(found.page, template)
        if asked := job.forms[0].row_fields:
            _refuse_other_answers(fields, asked)
            doubts = tuple(d for d in doubts if d.field in asked or "." not in d.field)
        form, leaf = template.sheet.name, template.leaf
        reading = replace(reading, form=form, leaf=leaf, fields=fields, doubts=doubts)
    except BaitapError as error:
        reading = replace(reading, refused=str(error))
    if job.pictures and picture is not None:
        _save(picture, job.pictures / f"{reading.id}.jpg")
    return reading


def _refuse_other_answers(fields: Mapping[str, str], asked: Mapping[str, object]) -> None:
    """A general form does not say which exam it was filled for, but its answers may."""
    answered = [name for name, text in fields.items() if "." in name and bubbled_form(text)]
    if (count := sum(name not in asked for name in answered)) > _MOST_STRAY_ANSWERS:
        cause = tr("The sheet answers {count} questions that this exam does not have.", count=count)
        raise BaitapError(cause)


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _save(picture: Array, path: Path) -> None:
    data = cv2.imencode(".jpg", shrunk(picture, 1500), [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    path.write_bytes(data.tobytes())

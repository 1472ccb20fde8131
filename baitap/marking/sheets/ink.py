"""How much has been written in each bubble, beyond what is printed there."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from baitap.marking.sheets.aligning import AlignedPage
from baitap.marking.sheets.imaging import Array, offsets, patches
from baitap.marking.sheets.template import PageTemplate

_INSIDE = 0.72  # of the radius: clear of the printed ring
_ROUNDS = 3
_FILL, _FILM, _STROKE, _SHINE = range(4)


@dataclass(frozen=True)
class Measure:
    """For each bubble, from 0 for an empty one to 1 for black."""

    values: Array
    noise: Array  # how much empty bubbles differ


@dataclass(frozen=True)
class Ink:
    fill: Measure  # of the whole inside
    stroke: Measure  # of its darkest part, which shows a tick or a cross
    shine: Measure  # of what is brighter than paper, as pencil is under a lamp


def measure_ink(page: AlignedPage, template: PageTemplate) -> Ink:
    raw = np.zeros((len(page.centres), 4))
    for family in template.families:
        raw[family] = _raw(page, page.centres[family], template.radii[family[0]])
    tone = raw[:, [_FILL, _FILM]].mean(1)
    is_lightest = -tone == template.largest_in_line(-tone)
    excess, noise = np.zeros((2, *raw.shape))
    for family, kinship in zip(template.families, template.kinship, strict=True):
        found = page.found[family] | ~page.found[family].any()
        empty = _surely_empty(tone[family], is_lightest[family], found)
        for _ in range(_ROUNDS):  # each estimate of the print tells better which are empty
            more = raw[family] - _printed(raw[family], empty, template.symbols[family], kinship)
            spread = 1.25 * np.quantile(abs(more[empty]), 0.6, axis=0)
            empty = found & (
                more[:, [_FILL, _FILM]].mean(1) < np.clip(3 * spread[_FILL], 0.03, 0.04)
            )
        excess[family], noise[family] = more, spread
    return Ink(
        # The lighter part shows faint pencil even over a printed symbol, but blur darkens it too.
        Measure(np.maximum(excess[:, _FILL], excess[:, [_FILL, _FILM]].mean(1)), noise[:, _FILL]),
        Measure(excess[:, _STROKE], noise[:, _STROKE]),
        Measure(excess[:, _SHINE], noise[:, _SHINE]),
    )


def _raw(page: AlignedPage, centres: Array, radius: float) -> Array:
    """For each bubble, beyond the paper just around it: the darkness of its whole inside, of its
    lighter part and of its darkest part, and the brightness of its brightest."""
    dark, paper = _inside_and_around(page.darkness, centres, radius, 0.25)
    count = dark.shape[1]
    parts = (dark, dark[:, count // 8 : count // 2], dark[:, -count // 6 :])
    light, white = _inside_and_around(page.image, centres, radius, 0.75)
    shine = light[:, -count // 20 :].mean(1) / (white + 1) - 1
    return np.column_stack([*((part.mean(1) - paper) / 255 for part in parts), shine])


def _inside_and_around(
    image: Array, centres: Array, radius: float, quantile: float
) -> tuple[Array, Array]:
    """Each bubble's pixels in order of value, and a quantile of those around it."""
    reach = ceil(1.4 * radius)
    around, distance = patches(image, centres, reach), abs(offsets(reach)) / radius
    inside, outside = (
        np.sort(np.ascontiguousarray(around[:, mask], np.float32))
        for mask in (distance <= _INSIDE, distance > 1.2)
    )
    return inside, outside[:, int(outside.shape[1] * quantile)]


def _surely_empty(tone: Array, is_lightest: Array, found: Array) -> Array:
    """The bubbles near the lightest ones. Most of a page's bubbles may be filled."""
    lowest, low = np.quantile(tone[found], [0.03, 0.2])
    margin = max(0.04, 2.5 * min(low - lowest, 0.05))
    return np.asarray(found & (tone <= low + margin + 0.06 * is_lightest))


def _printed(raw: Array, empty: Array, symbols: Array, kinship: Array) -> Array:
    """What each bubble would show if it were empty: that depends on its symbol and its place."""
    overall = raw[empty].mean(0)
    alike = (symbols[:, None] == np.unique(symbols)).astype(float)
    by_symbol = (alike[empty].T @ raw[empty] + overall / 2) / (alike[empty].sum(0)[:, None] + 0.5)
    usual = alike @ by_symbol
    nearby = kinship @ ((raw - usual) * empty[:, None]).astype(np.float32)
    return np.asarray(usual + nearby / (kinship @ empty.astype(np.float32) + 0.5)[:, None])

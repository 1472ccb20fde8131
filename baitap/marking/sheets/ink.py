"""How much has been written in each bubble, beyond what is printed there."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from baitap.marking.sheets.aligning import AlignedPage
from baitap.marking.sheets.imaging import Array, offsets, patches
from baitap.marking.sheets.template import PageTemplate

_INSIDE = 0.72  # of the radius: clear of the printed ring


@dataclass(frozen=True)
class Measure:
    """For each bubble, from 0 for an empty one to 1 for black."""

    values: Array
    noise: Array  # how much empty bubbles differ


@dataclass(frozen=True)
class Ink:
    fill: Measure  # of the whole inside
    stroke: Measure  # of its darkest part, which shows a tick or a cross


def measure_ink(page: AlignedPage, template: PageTemplate) -> Ink:
    fill, film, stroke = (Measure(*np.zeros((2, len(page.centres)))) for _ in range(3))
    for family in template.families:
        radius = template.radii[family[0]]
        pixels = _insides(page.darkness, page.centres[family], radius)
        means, darkest = pixels.mean(1), pixels[:, -pixels.shape[1] // 6 :].mean(1)
        lighter = pixels[:, pixels.shape[1] // 8 : pixels.shape[1] // 2].mean(1)
        empty = _surely_empty((means + lighter) / 2, page.found[family])
        for measure, raw in ((fill, means), (film, lighter), (stroke, darkest)):
            printed = _printed(raw, empty, template.symbols[family], page.centres[family], radius)
            measure.values[family] = excess = raw - printed
            measure.noise[family] = 1.25 * np.quantile(abs(excess[empty]), 0.6)
    # The lighter part shows faint or shining pencil, even over a printed symbol.
    return Ink(Measure(np.maximum(fill.values, film.values), fill.noise), stroke)


def _insides(darkness: Array, centres: Array, radius: float) -> Array:
    """Each bubble's pixels from light to dark, less the tone of the paper just around it."""
    reach = ceil(1.5 * radius)
    around, distance = patches(darkness, centres, reach), abs(offsets(reach)) / radius
    outside = np.sort(around[:, distance > 1.2], kind="stable")
    paper = outside[:, outside.shape[1] // 4, None].astype(np.float32)
    return np.asarray((np.sort(around[:, distance <= _INSIDE], kind="stable") - paper) / 255)


def _surely_empty(means: Array, found: Array) -> Array:
    """The bubbles near the lightest ones. Most of a page's bubbles may be filled."""
    found = found if found.any() else ~found
    lightest, low = np.quantile(means[found], [0.03, 0.2])
    return np.asarray(found & (means <= low + max(0.04, 2.5 * min(low - lightest, 0.05))))


def _printed(raw: Array, empty: Array, symbols: Array, centres: Array, radius: float) -> Array:
    """What each bubble would show if it were empty: that depends on its symbol and its place."""
    usual = np.full(len(raw), np.median(raw[empty]))
    for symbol in np.unique(symbols[empty]):
        alike = raw[empty & (symbols == symbol)]
        usual[symbols == symbol] = (np.median(alike) * len(alike) + np.median(raw[empty]) / 2) / (
            len(alike) + 0.5
        )
    places = centres.astype(np.complex64) / np.float32(9 * radius)
    weights = np.exp(-(abs(places[:, None] - places[empty]) ** 2).clip(max=20))
    return np.asarray(usual + weights @ (raw - usual)[empty] / (weights.sum(1) + 1))

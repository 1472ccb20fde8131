"""Precision, recall and PASCAL VOC's two average precisions, from a ranked list of hits."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, groupby
from statistics import mean

from baitap import Number, Solution
from baitap.figures import Axis, Figure, Line

LEVELS = [Fraction(tenths, 10) for tenths in range(11)]
ZERO = Fraction(0)


@dataclass(frozen=True, slots=True)
class Rank:
    number: int
    hit: bool
    true_positives: int
    precision: Fraction
    recall: Fraction
    best_ahead: Fraction  # the highest precision from here on: at a hit, the interpolated one


@dataclass(frozen=True, slots=True)
class Plateau:
    """Consecutive levels of the eleven with one interpolated precision."""

    levels: list[Fraction]
    count: int
    precision: Fraction


def ranks_of(hits: Sequence[bool], objects: int) -> list[Rank]:
    found = list(accumulate(map(int, hits)))
    precisions = [Fraction(tp, number) for number, tp in enumerate(found, 1)]
    best = list(accumulate(reversed(precisions), max))[::-1]
    return [
        Rank(i + 1, hit, found[i], precisions[i], Fraction(found[i], objects), best[i])
        for i, hit in enumerate(hits)
    ]


def interpolation_matters(hits: Sequence[bool], objects: int) -> bool:
    return any(rank.hit and rank.best_ahead > rank.precision for rank in ranks_of(hits, objects))


def solve_ranking(hits: Sequence[bool], objects: int) -> Solution:
    ranks = ranks_of(hits, objects)
    rises = [rank for rank in ranks if rank.hit]
    total = sum((rank.best_ahead for rank in rises), ZERO)
    reached = [r for level in LEVELS if (r := next((r for r in rises if r.recall >= level), None))]
    heights = [rank.best_ahead for rank in reached] + [ZERO] * (len(LEVELS) - len(reached))
    all_points, eleven = total / objects, sum(heights, ZERO) / 11
    asked = ranks[-2:][:1]
    return Solution(
        values={
            "ranks": ranks,
            "rises": rises,
            "asked_rank": asked[0] if asked else None,
            "interpolation_matters": interpolation_matters(hits, objects),
            "plateaus": _plateaus(heights),
            "ap_all_points": all_points,
            "ap_11_points": eleven,
        },
        answers={
            **(_at_rank(asked[0], ranks, objects) if asked else {"recall": Number(0, decimals=3)}),
            "ap_all_points": Number(
                all_points,
                decimals=3,
                mistakes={
                    "not_interpolated": sum(rank.precision for rank in rises) / Fraction(objects),
                    "found_only": total / len(rises) if rises else None,
                    "over_predictions": total / len(ranks) if ranks else None,
                    "eleven_points": eleven,
                    "mean_precision": mean(r.precision for r in ranks) if ranks else None,
                },
            ),
            "ap_11_points": Number(
                eleven,
                decimals=3,
                mistakes={
                    "not_interpolated": sum((rank.precision for rank in reached), ZERO) / 11,
                    "divided_by_ten": 11 * eleven / 10,
                    "no_level_zero": sum(heights[1:], ZERO) / 10,
                    "reached_only": 11 * eleven / len(reached) if reached else None,
                    "all_points": all_points,
                },
            ),
        },
        figures={"curve": _figure(ranks, rises)},
    )


def _at_rank(rank: Rank, ranks: Sequence[Rank], objects: int) -> dict[str, Number]:
    tp, fp = rank.true_positives, rank.number - rank.true_positives
    found = ranks[-1].true_positives
    precision_mistakes = {
        "over_objects": rank.recall,
        "over_all_boxes": Fraction(tp, len(ranks)),
        "false_share": 1 - rank.precision,
        "over_false": Fraction(tp, fp) if fp else None,
        "box_before": ranks[rank.number - 2].precision if rank.number > 1 else None,
    }
    recall_mistakes = {
        "over_predictions": rank.precision,
        "over_found": Fraction(tp, found) if found else None,
        "missed_share": 1 - rank.recall,
        "false_in_denominator": Fraction(tp, objects + fp),
        "all_boxes_found": Fraction(rank.number, objects),
    }
    return {
        "precision": Number(rank.precision, decimals=3, mistakes=precision_mistakes),
        "recall": Number(rank.recall, decimals=3, mistakes=recall_mistakes),
    }


def _plateaus(heights: Sequence[Fraction]) -> list[Plateau]:
    plateaus = []
    for height, run in groupby(zip(LEVELS, heights, strict=True), key=lambda pair: pair[1]):
        levels = [level for level, _ in run]
        plateaus.append(Plateau(levels, len(levels), height))
    return plateaus


def _figure(ranks: Sequence[Rank], rises: Sequence[Rank]) -> Figure:
    steps = [(rank.recall, rank.best_ahead) for rank in rises]
    start = (ZERO, steps[0][1] if steps else ZERO)
    end = [(steps[-1][0], ZERO)] if steps else []
    return Figure(
        [
            Line([start, *steps, *end], "interpolated", steps="before", shade=True, bold=True),
            Line([(r.recall, r.precision) for r in ranks], "raw", dash="dotted", marker="ring"),
        ],
        x=Axis("recall", 0, 1),
        y=Axis("precision", 0, 1),
        height=150,
    )

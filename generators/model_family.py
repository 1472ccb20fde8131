"""Exercise 9: choose a model family, and a way to evaluate it, from what a task needs."""

from fractions import Fraction
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from baitap import Choice, Generator, Number, Rng, Solution, require

TableNeed = Literal["thresholds", "audit", "extrapolation"]
ImageNeed = Literal["label", "boxes", "outline"]
TextNeed = Literal["cross_references", "changing_corpus", "keywords"]
SeriesNeed = Literal["calendar", "trend", "fixed_memory"]
Deployment = Literal["future", "new_groups", "independent"]

# The family for each need, then its rivals: only those that cannot be defended there.
FAMILIES = {
    "thresholds": ("boosted_trees", "linear", "deep_network", "convolution", "neighbours"),
    "audit": ("linear", "boosted_trees", "deep_network", "convolution", "neighbours"),
    "extrapolation": ("linear", "boosted_trees", "deep_network", "convolution", "neighbours"),
    "label": ("pretrained_cnn", "detector", "u_net", "vit_from_scratch"),
    "boxes": ("detector", "pretrained_cnn", "u_net", "vit_from_scratch"),
    "outline": ("u_net", "pretrained_cnn", "detector", "vit_from_scratch"),
    "cross_references": ("long_context", "bag_of_words", "short_windows", "lstm_from_scratch"),
    "changing_corpus": ("retrieval", "long_context", "bag_of_words", "lstm_from_scratch"),
    "keywords": ("bag_of_words", "long_context", "retrieval", "short_windows"),
    "calendar": ("calendar_trees", "recurrent", "full_attention", "additive"),
    "trend": ("trend_and_seasons", "calendar_trees", "recurrent", "full_attention"),
    "fixed_memory": ("recurrent", "full_attention", "calendar_trees", "trend_and_seasons"),
}
SPLITS = {
    "future": ("by_time", "at_random", "by_group", "validation_again"),
    "new_groups": ("by_group", "at_random", "by_time", "validation_again"),
    "independent": ("at_random", "after_augmenting", "hardest", "validation_again"),
}
FEW_ROWS, MANY_ROWS = 1000, 10_000
WEEK = 7


class ModelFamily(Generator):
    table_need: TableNeed
    n_rows: int = Field(ge=100, le=10**7)
    n_features: int = Field(ge=2, le=200)
    image_need: ImageNeed
    n_images: int = Field(ge=200, le=10_000)
    text_need: TextNeed
    pages: int = Field(ge=10, le=200)
    tokens_per_page: tuple[int, int]
    d_model: int = Field(ge=1, le=10**6)
    series_need: SeriesNeed
    horizon_days: int = Field(ge=7, le=730)
    deployment: Deployment

    @model_validator(mode="after")
    def _is_clear_cut(self) -> Self:
        if self.table_need == "thresholds" and self.n_rows < MANY_ROWS:
            raise ValueError(f"thresholds decide the family only from {MANY_ROWS} rows up")
        if not 0 < self.tokens_per_page[0] <= self.tokens_per_page[1] <= 10_000:
            raise ValueError("tokens_per_page must be [fewest, most], from 1 to 10000")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        table_need: TableNeed = rng.pick(get_args(TableNeed), weights=[2, 1, 1])
        is_audited, fewest = table_need == "audit", rng.integer(400, 600, 50)
        inputs = cls(
            table_need=table_need,
            n_rows=rng.integer(300, FEW_ROWS, 50) if is_audited else rng.integer(2, 40) * MANY_ROWS,
            n_features=rng.integer(6, 14) if is_audited else rng.integer(20, 80, 5),
            image_need=rng.pick(get_args(ImageNeed)),
            n_images=rng.integer(1500, 5000, 100),
            text_need=rng.pick(get_args(TextNeed)),
            pages=rng.integer(20, 120, 5),
            tokens_per_page=(fewest, fewest + rng.integer(100, 250, 50)),
            d_model=rng.pick([2048, 3072, 4096, 5120, 6144, 8192]),
            series_need=rng.pick(get_args(SeriesNeed)),
            horizon_days=rng.integer(30, 365, 5),
            deployment=rng.pick(get_args(Deployment)),
        )
        require(inputs.horizon_days % WEEK and not 0.9 <= inputs.attention_ratios()[1] <= 1.1)
        return inputs

    def attention_ratios(self) -> list[Fraction]:
        """Per token and block: 4Td FLOPs between tokens, against 24d² in the weight matrices."""
        d = self.d_model
        return [Fraction(4 * self.pages * n * d, 24 * d**2) for n in self.tokens_per_page]

    def solve(self) -> Solution:
        needs = {
            "table": self.table_need,
            "image": self.image_need,
            "text": self.text_need,
            "series": self.series_need,
        }
        answers: dict[str, Number | Choice] = {}
        for data, need in needs.items():
            family, *rivals = FAMILIES[need]
            answers[f"{data}_family"] = Choice(family, rivals, options=4)
        split, *wrong_splits = SPLITS[self.deployment]
        return Solution(
            values={
                "tokens": [self.pages * count for count in self.tokens_per_page],
                "attention_ratios": self.attention_ratios(),
            },
            answers={
                **answers,
                "attention_ratio": self._attention_ratio(),
                "shortest_lag": self._shortest_lag(),
                "split": Choice(split, wrong_splits),
            },
        )

    def _attention_ratio(self) -> Number:
        shortest, ratio = self.attention_ratios()
        return Number(
            ratio,
            digits=3,
            mistakes={
                "one_product": ratio / 2,
                "one_flop_per_weight": 2 * ratio,
                "inverted": 1 / ratio,
                "share_of_total": ratio / (1 + ratio),
                "no_constants": 6 * ratio,
                "fewest_tokens": shortest,
            },
        )

    def _shortest_lag(self) -> Number:
        weeks = -(-self.horizon_days // WEEK)
        return Number(
            weeks * WEEK,
            mistakes={
                "rounded_down": (weeks - 1) * WEEK,
                "last_week": WEEK,
                "horizon": self.horizon_days,
                "in_weeks": weeks,
                "week_too_many": (weeks + 1) * WEEK,
            },
        )

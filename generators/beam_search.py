"""Greedy and beam search over a tree two tokens deep. Tokens are numbered from 0."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from baitap import Choice, Number, Solution
from baitap.figures import Figure, Line, Mark, Note, Text

Probabilities = Sequence[Fraction]
ROW_HEIGHT = 23
# The figure's labels: the first tokens, then the continuations of each.
TOKEN_KEYS = [f"t{i}" for i in range(4)] + [f"s{i}{j}" for i in range(4) for j in range(3)]


@dataclass(frozen=True, slots=True)
class Path:
    first: int
    second: int
    first_prob: Fraction
    second_prob: Fraction
    probability: Fraction

    @property
    def name(self) -> str:
        return f"s{self.first}{self.second}"


@dataclass(frozen=True, slots=True)
class Search:
    """Every list is by falling probability; of equals, the earlier token goes first."""

    paths: list[Path]
    beam_firsts: list[int]
    candidates: list[Path]
    greedy: Path

    @property
    def best(self) -> Path:
        return self.candidates[0]


def search(first: Probabilities, second: Sequence[Probabilities], width: int) -> Search:
    paths = [Path(i, j, p, q, p * q) for i, p in enumerate(first) for j, q in enumerate(second[i])]
    paths.sort(key=lambda path: -path.probability)
    beam = sorted(range(len(first)), key=lambda token: -first[token])[:width]
    candidates = [path for path in paths if path.first in beam]
    return Search(paths, beam, candidates, next(p for p in paths if p.first == beam[0]))


def solve_search(first: Probabilities, second: Sequence[Probabilities], width: int) -> Solution:
    found = search(first, second, width)
    greedy, best = found.greedy, found.best
    runner_up = found.candidates[1:2]
    surest = max(found.paths, key=lambda path: path.second_prob)
    # One set of options for both searches, so that neither set tells the other's answer.
    options = list(dict.fromkeys([greedy, best, surest, *found.paths]))[:4]
    names = [path.name for path in options]
    return Solution(
        values={
            "paths": found.paths,
            "beam_firsts": found.beam_firsts,
            "candidates": found.candidates,
            "greedy": greedy,
            "best": best,
            "options": options,
            "has_ties": _has_ties(found, first),
            "token_keys": TOKEN_KEYS,
        },
        answers={
            "greedy_sequence": Choice(greedy.name, names),
            "greedy_probability": _probability(
                greedy, best_overall=found.paths[0].probability, two_tops=_two_tops(found)
            ),
            "beam_sequence": Choice(best.name, names),
            "beam_probability": _probability(
                best,
                greedy=greedy.probability,
                runner_up=runner_up[0].probability if runner_up else None,
            ),
        },
        figures={"tree": Figure(list(_tree(found, first)), height=_height(found, len(first)))},
    )


def _has_ties(found: Search, first: Probabilities) -> bool:
    """Whether the statement may need a rule for ties."""
    leaders = [path.probability for path in found.candidates[:2]]
    after_greedy = [path.probability for path in found.paths if path.first == found.greedy.first]
    return any(len(set(row)) < len(row) for row in (first, leaders, after_greedy[:2]))


def _two_tops(found: Search) -> Fraction:
    return found.greedy.first_prob * max(path.second_prob for path in found.paths)


def _probability(path: Path, **mistakes: Fraction | None) -> Number:
    slips = {"last_token": path.second_prob, "added": path.first_prob + path.second_prob}
    return Number(path.probability, decimals=4, mistakes={**mistakes, **slips})


def _height(found: Search, firsts: int) -> int:
    return ROW_HEIGHT * max(len(found.candidates) + firsts - len(found.beam_firsts) - 1, 1)


def _tree(found: Search, first: Probabilities) -> Iterator[Mark]:
    """A row for each candidate and each dropped token. Edges bend before they reach a node."""
    root = (0, -(_height(found, len(first)) / ROW_HEIGHT) / 2)
    row = 0
    for token, probability in enumerate(first):
        leaves = sorted((p for p in found.candidates if p.first == token), key=lambda p: p.second)
        y = -row - max(len(leaves) - 1, 0) / 2
        labels = [_label(leaf, found) for leaf in leaves]
        stem = next(filter(None, sorted(labels, key=lambda label: label != "beam")), None)
        yield _edge([root, (1, y), (3, y)], stem if leaves else "dropped")
        yield Note(3, y, (f"t{token}", probability), framed=True)
        for offset, (leaf, label) in enumerate(zip(leaves, labels, strict=True)):
            level = -row - offset
            yield _edge([(3, y), (4.7, y), (5.9, level), (7.8, level)], label)
            yield Note(7.8, level, (leaf.name, leaf.second_prob), framed=True, bold=bool(label))
            yield Note(10.4, level, leaf.probability, bold=bool(label))
        row += len(leaves) or 1


def _label(path: Path, found: Search) -> str | None:
    return "beam" if path == found.best else "greedy" if path == found.greedy else None


def _edge(points: list[tuple[float, float]], label: Text | None) -> Line:
    if label == "dropped":
        return Line(points, label, dash="dotted")
    return Line(points, label, dash="dashed" if label == "greedy" else "solid", bold=bool(label))

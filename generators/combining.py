"""For an exercise whose topics are solved apart."""

from baitap import Solution


def combined(*topics: Solution) -> Solution:
    return Solution(
        values={name: value for topic in topics for name, value in topic.values.items()},
        answers={name: answer for topic in topics for name, answer in topic.answers.items()},
        figures={name: figure for topic in topics for name, figure in topic.figures.items()},
    )

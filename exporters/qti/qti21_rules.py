"""Declarations and response processing in QTI 2.1."""

from ..shared.lms.boxes import Range
from .elements import leaf, tag

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"

_SCORE = '<variable identifier="SCORE"/>'

_Branch = tuple[str, str]  # a test, and the rules that follow if it is the first to hold


def score_declaration(name: str, value: float) -> str:
    default = tag("defaultValue", leaf("value", value))
    return tag(
        "outcomeDeclaration", default, identifier=name, cardinality="single", baseType="float"
    )


def feedback_declaration(outcome: str) -> str:
    return (
        f'<outcomeDeclaration identifier="{outcome}" cardinality="single" baseType="identifier"/>'
    )


def modal(outcome: str, html: str) -> str:
    return tag(
        "modalFeedback", html, outcomeIdentifier=outcome, identifier="shown", showHide="show"
    )


def first_of(*branches: _Branch) -> str:
    first, *others = branches
    rest = (tag("responseElseIf", *branch) for branch in others)
    return tag("responseCondition", tag("responseIf", *first), *rest)


def within(entry: str, span: Range) -> str:
    """Bounds, since players disagree on `equal` with a tolerance."""
    low, _, high = span.decimals()
    at_least, at_most = constant("float", f"{low:f}"), constant("float", f"{high:f}")
    return f"<and><gte>{entry}{at_least}</gte><lte>{entry}{at_most}</lte></and>"


def spelt(entry: str, spellings: list[str]) -> str:
    return tag("or", *(tag("match", entry, constant("string", text)) for text in spellings))


def adds(points: str) -> str:
    return f'<setOutcomeValue identifier="SCORE"><sum>{_SCORE}{points}</sum></setOutcomeValue>'


def variable(name: str) -> str:
    return f'<variable identifier="{name}"/>'


def constant(kind: str, value: object) -> str:
    return f'<baseValue baseType="{kind}">{value}</baseValue>'

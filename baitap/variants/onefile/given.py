"""An input that a person gives, by --set or in a canonical instance, as a formula's value."""

from decimal import Decimal

from baitap.errors import BaitapError
from baitap.limits import MAX_EXPONENT
from baitap.messages import tr
from baitap.text.numbers import exact
from baitap.variants.onefile.definitions import Definitions
from baitap.variants.onefile.evaluation import Evaluation
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.library.parameters import matrix
from baitap.variants.onefile.values import Value, described, is_matrix, settled, too_large


def given_like(given: Value, example: Value, name: str, definitions: Definitions) -> Value:
    """Of the kind of a drawn `example`. Text is a formula, such as "1/3", unless that is words."""
    try:
        value = _read(given, example, definitions)
        if example is not None and _kind(value) != _kind(example):
            raise FormulaFault(tr("it must be like {example}", example=described(example)), "")
    except FormulaFault as fault:
        raise ValueError(f"'{name}': {fault.cause}") from None
    except BaitapError as error:
        raise ValueError(f"'{name}': {error.problems[0].cause}") from None
    return value


def _read(given: Value, example: Value, definitions: Definitions) -> Value:
    if isinstance(given, list | tuple):
        examples = example if isinstance(example, tuple) and example else (0,)
        elements = [_read(e, examples[n % len(examples)], definitions) for n, e in enumerate(given)]
        return settled(matrix(tuple(elements)) if is_matrix(example) else elements)
    if isinstance(given, str) and not isinstance(example, str):
        return Evaluation(definitions, {}).value(definitions.read(given, 0))
    if isinstance(given, Decimal):
        if not given.is_finite() or abs(given.adjusted()) > MAX_EXPONENT:
            raise too_large()
        return settled(exact(given))
    return settled(given)


def _kind(value: Value) -> object:
    kinds = (bool, str, tuple, dict, type(None))
    return next((kind for kind in kinds if isinstance(value, kind)), is_matrix(value))

"""Check the names and calls in a formula before anything is drawn."""

import ast
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches

from baitap.errors import nearest
from baitap.messages import tr
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.library import FUNCTIONS

SYMBOLS = ("x", "y", "z", "t")  # any other is declared, so that a misspelt name is never one
CONSTANTS = ("pi", "e", "oo", "true", "false")

# What other tools call our functions.
_OTHER_NAMES = {
    "range": "sequence(first, last)", "seq": "sequence(first, last)", "len": "length(values)",
    "randint": "integer(low, high)", "random": "integer(low, high)", "choice": "pick(a, b)",
    "uniform": "decimal(low, high, step)", "subs": "at(f, x=2)", "inv": "inverse(A)",
    "derivative": "diff(f, x)", "integral": "integrate(f, x)", "lim": "limit(f, x, point)",
    "std": "sd(values)", "stdev": "sd(values)", "var": "variance(values)", "mod": "a % b",
    "average": "mean(values)", "choose": "combinations(n, k)", "comb": "combinations(n, k)",
    "C": "combinations(n, k)", "log10": "log(x, 10)", "lg": "log(x, 10)", "log2": "log(x, 2)",
    "pow": "a^b", "tg": "tan(x)", "cotg": "cot(x)", "arcsin": "asin(x)", "arccos": "acos(x)",
    "arctan": "atan(x)", "pnorm": "normal_cdf(x)", "qnorm": "normal_quantile(p)",
    "pt": "t_cdf(x, df)", "qt": "t_quantile(p, df)", "cor": "correlation(x, y)",
}  # fmt: skip


def free_nodes(node: ast.AST, bound: frozenset[str] = frozenset()) -> Iterator[ast.AST]:
    """All nodes but the names of functions, and the names that a `for` inside gives values."""
    if isinstance(node, ast.Name) and node.id in bound:
        return
    yield node
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        for loop in node.generators:
            yield from free_nodes(loop.iter, bound)
            bound |= frozenset(target_names(loop.target))
            for condition in loop.ifs:
                yield from free_nodes(condition, bound)
        yield from free_nodes(node.elt, bound)
    else:
        for child in ast.iter_child_nodes(node):
            if child is not getattr(node, "func", None):
                yield from free_nodes(child, bound)


def target_names(target: ast.expr) -> list[str]:
    names = target.elts if isinstance(target, ast.Tuple) else [target]
    if not all(isinstance(name, ast.Name) for name in names):
        fix = tr("Write `for k in values` or `for a, b in zip(first, second)`.")
        raise FormulaFault(tr("`for` must be followed by names"), fix)
    return [name.id for name in names if isinstance(name, ast.Name)]


def called(node: ast.AST) -> str:
    """The function's name, if the node is a call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def check_names(
    tree: ast.expr, known: Collection[str], own_functions: Mapping[str, int], may_draw: bool
) -> None:
    """`own_functions` are those under `let`, each with its number of arguments."""
    for node in free_nodes(tree):
        if isinstance(node, ast.Name) and node.id not in known:
            raise _unknown_name(node.id, known)
        if isinstance(node, ast.Call):
            _check_call(node, known, own_functions, may_draw)


def _unknown_name(name: str, known: Collection[str]) -> FormulaFault:
    own = [other for other in known if other not in CONSTANTS]
    if name in FUNCTIONS:
        fix = tr("It is a function: write {usage}.", usage=FUNCTIONS[name].usage)
    elif name == "i":  # as a symbol, its square would not be -1
        fix = tr(
            "Numbers here are real: for a complex one, calculate its two parts separately. "
            "If it is an index, write `i: symbol()` under `let`."
        )
    elif len(name) > 1 and all(letter in own for letter in name):
        fix = tr("For a product, write {product}.", product="*".join(name))
    elif get_close_matches(name.lower(), [other.lower() for other in own], n=1):
        fix = nearest(name, own)
    else:
        fix = tr(
            "Define it under `draw` or `let`. If it is a variable like x, write "
            "`{name}: symbol()` under `let`. Words go in quotes.",
            name=name,
        )
    return FormulaFault(tr("unknown name '{name}'", name=name), fix)


def _check_call(
    call: ast.Call, known: Collection[str], own_functions: Mapping[str, int], may_draw: bool
) -> None:
    name, keywords = called(call), [keyword.arg or "" for keyword in call.keywords]
    if name in own_functions or name == "repeat":
        wanted = own_functions.get(name, 2)
        fits = len(call.args) == wanted and not keywords
        usage = f"{name}({', '.join('…' * wanted)})" if name != "repeat" else "repeat(n, formula)"
    elif name in FUNCTIONS:
        fits, usage = FUNCTIONS[name].takes(len(call.args), keywords), FUNCTIONS[name].usage
        if FUNCTIONS[name].is_random and not may_draw:
            cause = tr("{name}(…) is random, and stands outside `draw`", name=name)
            raise FormulaFault(cause, tr("Give it a name under `draw`, and use that name here."))
    else:
        raise _unknown_function(name, known)
    if not fits or len(set(keywords)) < len(keywords):
        fix = tr("Write {usage}. Decimals take a point, and equations ==.", usage=usage)
        raise FormulaFault(tr("these arguments do not fit '{name}'", name=name), fix)
    for keyword in keywords if name == "at" else ():
        if keyword not in known:
            raise _unknown_name(keyword, known)


def _unknown_function(name: str, known: Collection[str]) -> FormulaFault:
    if name == "symbol":
        fix = tr("Write `k: symbol()` on a line of its own under `let`.")
    elif name in known:
        fix = tr(
            "For a product, write {name}*(…). For a formula's value, write at({name}, x=2), "
            "or define it as `{name}(x): …` under `let`.",
            name=name,
        )
    elif name in _OTHER_NAMES:
        fix = tr("Write {usage}.", usage=_OTHER_NAMES[name])
    else:
        fix = nearest(name, sorted([*FUNCTIONS, "repeat"]))
    return FormulaFault(tr("there is no function '{name}'", name=name), fix)

"""Python generators with sympy and numpy values, and generators that go wrong."""

import numpy as np
import pytest
import sympy

from baitap import time_limit
from baitap.variants.plain import plain
from tests.support import run, show, write_course

QUESTION = "---\ngenerator: g.G\n---\n# en: T\n$<< A >>$, $<< f >>$\n\n- [?] total\n"
GENERATOR = """
    import numpy as np
    import sympy
    from baitap import Generator, Number, Solution

    class G(Generator):
        A: sympy.ImmutableMatrix
        f: sympy.Expr
        data: np.ndarray

        @classmethod
        def draw(cls, rng):
            data = np.zeros(2000, dtype=int)
            data[1000] = rng.integer(1, 99)  # where numpy's own text has only dots
            return cls(A=sympy.ImmutableMatrix([[1, 2]]), f=sympy.Symbol("x") + 1, data=data)

        def solve(self):
            total = Number(self.data.sum() + sum(self.A))
            return Solution({"roots": sympy.solveset(self.f)}, {"total": total})
"""


def test_inputs_may_be_sympy_and_numpy_values(tmp_path):
    write_course(tmp_path, {"q.md": QUESTION, "g.py": GENERATOR})
    assert "share" not in run("check", "--course", tmp_path, "--variants=3").output
    shown = show("q", "--course", tmp_path, A=[[1, 0.5], [0.5, 1]], data=[4, 5])
    assert shown["inputs"] == {"A": [[1, 0.5], [0.5, 1]], "f": "x + 1", "data": [4, 5]}
    assert (shown["values"], shown["answers"][0]["value"]) == ({"roots": "{-1}"}, 12)
    run("show", "q", "--course", tmp_path, '--set=A=[["x"]]', status=2)


def test_any_value_is_plain_json():
    x = sympy.Symbol("x")
    values = [sympy.sqrt(2) / 2, sympy.I, sympy.oo, sympy.Eq(x, 1), sympy.true, np.bool_(0), {x: 1}]
    assert plain(values) == [pytest.approx(0.5**0.5), "I", "oo", "Eq(x, 1)", True, False, {"x": 1}]
    with pytest.raises(ValueError, match="undefined"):
        plain(x + sympy.nan)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("import sympy", "from helper import K", "`from .helper import …`"),
        ("import sympy", "import not_installed", "pip"),
        ("data = np.zeros(2000, dtype=int)", "while True: pass", "g.py:13: q: it was stopped"),
    ],
)
def test_a_generators_fault_gets_its_own_advice(tmp_path, monkeypatch, old, new, advice):
    monkeypatch.setattr(time_limit, "MAX_COMPUTING_SECONDS", 0.3)
    files = {"q.md": QUESTION, "g.py": GENERATOR.replace(old, new), "helper.py": "K = 1"}
    output = run("check", "--jobs=1", "--course", write_course(tmp_path, files), status=1).output
    assert advice in output

"""A course with a question of every further kind of answer."""

from tests.exporters.html.quiz_course import question
from tests.support import write_course

LOAD = """
from baitap import Choice, Generator, Number, Solution


class Load(Generator):
    used: int

    @classmethod
    def draw(cls, rng):
        return cls(used=rng.integer(70, 150))

    def solve(self):
        bands = {"low": "percent < 30", "usual": "percent >= 30"}
        return Solution(answers={
            "percent": Number(self.used / 2, decimals=1),
            "band": Choice("usual", follows=bands),
        })
"""
BODIES = {
    "derivative": r"""Differentiate $x^3 + x$.

- [=] $3x^2 + 1$
- [ ] $3x^2$ {50%}
  > The derivative of $x$ is 1.
""",
    "factor": "Factor $x^2 - 1$.\n\n- [=] $(x - 1)(x + 1)$ {factored}\n",
    "root": "Simplify $\\sqrt{8}$.\n\n- [=] $2\\sqrt{2}$\n",
    "inverse": r"""Invert $\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$.

- [=] $\begin{pmatrix} -2 & 1 \\ 3/2 & -1/2 \end{pmatrix}$
""",
    "province": """Which province lies south-west of Hanoi?

- [=] "Hoà Bình"
- [ ] "Huế"
  > That is far to the south.
""",
    "cluster": """Let $f(x) = x^2$.

- [T] $f$ is even.
- [F] $f$ is increasing.
  > Not left of 0.
- [T] $f(2) = 4$.
- [F] $f$ is bounded.
""",
    "matching": r"""Match each function to its derivative.

- [match] $\sin x$ -> cosine
- [match] $x^2$ -> $2x$
  > Bring the exponent down.
- [match] a constant -> zero
- [match] -> $\frac{1}{x}$
""",
    "ordering": """Order the steps.

- [order] Draw
- [order] Solve
- [order] Check
- [order] Print
""",
    "blanks": """A square of side 3 has area [[area]], and its shape is [[shape]].

| Side | Diagonal |
|---|---|
| 1 | [[diagonal]] |

- [=] [[shape]] "regular"
- [=] [[area]] 9 cm²
- [=] [[diagonal]] $\\sqrt{2}$
""",
    "opinion": "Is it <u>fair</u>? See [the data](small.csv) and [more](large.csv).\n\n- [open]\n",
}
LOAD_TEXT = """<< used >> of 200 seats are taken.

## Part share

How many percent is that?

- [?] percent: Share [%]

## Part verdict

Judge it.

- [?] band
  - low: Low
    > That holds only under 30%.
  - usual: Usual
    > That holds from 30%.
"""
SMALL_FILE, LARGE_FILE = "n,m\n192,439\n", "n,m\n" + "192,439\n" * 5000


def write_kinds_course(folder, languages=("en", "vi")):
    files = {
        f"{name}.md": question("", name.title(), body, languages) for name, body in BODIES.items()
    }
    files["province.md"] = files["province.md"].replace("Hoà Bình", "Hoa Binh province", 1)
    files |= {"load.md": question("generator: load.Load\n", "Load", LOAD_TEXT, languages)}
    files |= {"load.py": LOAD, "small.csv": SMALL_FILE, "large.csv": LARGE_FILE}
    return write_course(folder, files, languages)

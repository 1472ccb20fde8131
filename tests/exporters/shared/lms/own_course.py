"""A lecturer's own course, with every type of answer and with text that must stay text."""

from io import BytesIO

from PIL import Image

from tests.support import write_course

AWKWARD = [
    "<script>alert(1)</script>",
    "]]> and a<b & c>d &amp;lt;",
    "O(n) or f(y) :-) (h)",
    "{1:MC:=x~y#z} and {#2}",
    "=1+1 ~ 50% #1 } {",
    "%50%{{Front}} [sound:x]",
    "@@PLUGINFILE@@/a.png",
]
CODE = "if a<b and f(n):\n    d = {1:MC:=x}  # \\(x\\) ]]>\n"

# As written, then what a student types beside the printed power of ten, right and wrong.
NUMBERS = {
    "count": ("6738415616", "6738415615", "6738415616", "6738415615"),
    "long-count": ("123456789012345678", "123456789012345679") * 2,
    "decimal": ("0.167", "0.333", "167", "333"),
    "margin": ("45.8 ± 0.2 kg", "46.3", "460", "463"),
    "negative": ("-0.5", "0.5", "-5", "5"),
    "zero": ("0", "1", "0", "1"),
    "fraction": ("1/6", "1/3", "167", "333"),
    "tiny": ("2.5e-14", "5.0e-14", "25", "50"),
    "tinier": ("6.626e-34 J s", "1.055e-34", "6626", "1055"),
    "huge": ("7.771e22", "2.590e22", "7771", "2590"),
}


def _as_text(words):
    return words.replace("&amp;", r"\&amp;")


def _png(colour):
    output = BytesIO()
    Image.new("RGB", (60, 30), colour).save(output, "PNG")
    return output.getvalue()


_OPTIONS = "".join(
    f"- [{' ' if index else 'x'}] {_as_text(words)}\n  > Why: {_as_text(words)}\n"
    for index, words in enumerate(AWKWARD)
)
_PROSE = "\n\n".join(map(_as_text, AWKWARD))
_AWKWARD_GIVENS = rf"""{_PROSE}

Inline `g(n) = {{1:NM:=1}}` code, $5 and $6, `\(x\)`, and [a link](https://example.invalid/f(n)).

$f(x) = \left\{{ x_{{1:2}} \right.$ holds if $a<b$ and $a~b$.

```python
{CODE}```

| Size | Cost |
|:--|--:|
| $n$ | O(n) |

| Only | A head |
|---|---|

3. Third
4. Fourth

> A quotation.
"""
_PICTURED = """- [x] ![A red field](red.png)
- [ ] ![A blue field](blue.png)
  > Compare ![A "red" <field> {x} (n)](red.png)
"""
QUESTIONS = {
    "awkward-choice": f"{_AWKWARD_GIVENS}\nPick.\n\n{_OPTIONS}\n## Solution\n\n{_AWKWARD_GIVENS}",
    "awkward-parts": f"""{_AWKWARD_GIVENS}
## Part pick

Pick.

{_OPTIONS}
## Part root

What is $\\sqrt{{9}}$?

- [=] 3
- [ ] 4.5
  > You took $\\frac{{9}}{{2}}$, not $9^{{1/2}}$. {" ".join(map(_as_text, AWKWARD))}

### Hint

Think of ![A square](square.svg) and O(n).

### Step (3)

$3^2 = 9$.

## Part primes

Which are prime?

- [x] $2$
- [x] $\\frac{{6}}{{2}}$
- [x] $5$
- [ ] $2^{{2}}$
  > That is $2 \\cdot 2$.

## Part colour

Which is red?

{_PICTURED}
## Part why (needs root)

Why is the root not negative?

### Hint

Recall the definition.

### Solution

By definition.

### Rubric

- (2) Names the convention.
- Mentions $-3$.
""",
    "multiple": "Which are even?\n\n- [x] 2\n- [x] 4\n- [x] 6\n- [ ] 7\n  > Odd.\n",
    "many": "Which are small?\n\n" + "".join(f"- [{' x'[n < 11]}] {n}\n" for n in range(13)),
    "true-false": "Seven is prime.\n\n- [x] True\n- [ ] False\n  > Try to divide it.\n",
    "pinned": "Which is odd?\n\n- [ ] 2\n- [ ] 4\n- [x] None of these\n",
    "pictures": f"![A square](square.svg)\n\n{_PICTURED}\n## Solution\n\n![Red again](red.png)\n",
    "essay": "Discuss.\n\n## Solution\n\nA model answer.\n\n## Rubric\n\n- (2) A clear thesis.\n",
    **{
        name: f"How much?\n\n- [=] {key}\n- [ ] {mistake}\n  > A usual slip.\n"
        for name, (key, mistake, *_) in NUMBERS.items()
    },
}
_SQUARE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">'
    '<rect width="40" height="40" fill="grey"/></svg>'
)
_FRENCH = '[numbers]\ndecimal_sign = ","\n[lms]\nscaled = "un entier : {typed} signifie {meant}"\n'


def write_own_course(root):
    files = {
        f"{name}.md": f"# en: {name}: I/O for n<5\n\n{text}\n# fr: {name} é\n\n{text}"
        for name, text in QUESTIONS.items()
    }
    files |= {"red.png": _png("red"), "blue.png": _png("blue"), "square.svg": _SQUARE}
    return write_course(root, {**files, "bank/locales/fr.toml": _FRENCH}, ("en", "fr"))

"""A question of every kind, and what a student enters in an LMS for which share of the mark.

An entry is what is typed, or the words of the option that is picked. The shares follow from the
rules in the manual.
"""

from tests.support import write_course

KINDS = {
    "cluster": (
        "Judge.\n- [T] $1 < 2$\n- [F] two\n  > Not so.\n- [T] three\n- [T] four",
        [("TFTT", 1), ("TFTF", 0.5), ("TFFF", 0.25), ("TTFF", 0.1), ("FTFF", 0)],
    ),
    "even-cluster": ("Judge.\n- [T] one\n- [F] two", [("TF", 1), ("TT", 0.5), ("FT", 0)]),
    "matching": (
        "Match.\n- [match] $x^2$ -> even\n- [match] $x^3$ -> odd\n- [match] -> neither",
        [(["even", "odd"], 1), (["even", "neither"], 0.5), (["odd", "even"], 0)],
    ),
    "ordering": (
        "Order.\n- [order] wake\n- [order] wash\n- [order] dress\n- [order] leave",
        [(["wake", "wash", "dress", "leave"], 1), (["wake", "dress", "wash", "leave"], 0.5)],
    ),
    "words": (
        'Where?\n- [=] "Hòa Bình", "a*b <{~#}> & c"\n- [ ] "Hòa Lạc" {50%}\n  > Near it.',
        [(["hoà bình"], 1), (["Hòa Bình"], 1), (["a*b <{~#}> & c"], 1), (["Hoà Lạc"], 0.5),
         (["Hoa Binh"], 0), (["axb <{~#}> & c"], 0)],
    ),
    "derivative": (
        "Differentiate $x^3 + x$.\n- [=] $3x^2 + 1$\n- [ ] $3x^2$ {25%}",  # at x = 2
        [(["13"], 1), (["12"], 0.25), (["10"], 0)],
    ),
    "integral": ("Integrate $3x^2$.\n- [=] $x^3 + C$", [(["19"], 1), (["27"], 0)]),  # 2 to 3
    "formula-choice": (
        "Differentiate $x^2$.\n- [=] $2x$\n- [ ] $x$ {15%}\n- [ ] $x^2$\n- [ ] $2$",
        [([r"\(2 x\)"], 1), ([r"\(x\)"], 0.15), ([r"\(2\)"], 0)],
    ),
    "exact": ("The diagonal?\n- [=] $2\\sqrt{2}$", [(["283"], 1), (["200"], 0)]),  # × 10⁻²
    "matrix": (
        "Invert.\n- [=] $\\begin{pmatrix} 1/2 & 0 \\\\ -1 & 2 \\end{pmatrix}$",  # × 10⁻³
        [(["500", "0", "-1000", "2000"], 1), (["500", "-1000", "0", "2000"], 0.5)],
    ),
    "blanks": (
        "| Water [[verb]] at | [[heat]] |\n|-|-|\n| It is | [[name]] |\n\n"
        '- [x] [[verb]] boils\n- [ ] freezes\n- [=] [[heat]] 100 °C\n- [=] [[name]] "H2O"',
        [(["boils", "100", "h2o"], 1), (["freezes", "100", "CO2"], 1 / 3)],
    ),
    "lettered": (
        "## Part a\nEven?\n- [ ] 2\n- [ ] 4\n- [x] A and B\n"
        "## Part b\nSee [the data](data.csv), <u>all</u> of it.\n- [=] 5\n"
        "- [ ] 25\n  > That is $\\mathbf{v} \\cdot \\mathcal{L}$.\n\n### Solution\n$$1 + 4$$",
        [(["C. A and B", "5"], 1), (["A. 2", "25"], 0)],
    ),
}  # fmt: skip
ESSAYS = {
    "no-rubric": "Why?\n- [open]\n## Solution\nBecause.",
    "form": "Expand $x(x + 1)$.\n- [=] $x^2 + x$ {expanded}",
}


def write_kinds_course(root):
    texts = {name: text for name, (text, _) in KINDS.items()} | ESSAYS
    files = {f"{name}.md": f"# en: {name}\n\n{text}\n" for name, text in texts.items()}
    return write_course(root, files | {"data.csv": "x\n5\n"})


def letters_of(entries, html_words):
    """A matching's targets are picked by the letter that stands before them."""
    return [html_words[html_words.index(f". {entry}") - 1] for entry in entries]

"""A small course for the browser tests.

The stored progress and the deck of baitap 0.1 were made from it, so its questions must stay.
"""

from io import BytesIO

from PIL import Image

from tests.samples import STATIC
from tests.support import run, write_course

TRIP = """
from fractions import Fraction

from baitap import Generator, Number, Solution


class Trip(Generator):
    km: int
    hours: int

    @classmethod
    def draw(cls, rng):
        hours = rng.integer(3, 9)
        return cls(km=hours * rng.integer(200, 900), hours=hours)

    def solve(self):
        speed = Fraction(self.km, self.hours)
        mistakes = {"secret_product": self.km * self.hours, "third": speed / 3}
        return Solution(answers={
            "length": Number(speed, decimals=1, mistakes=mistakes),
            "far": Number(speed * 100, decimals=1, relative=0.002, follows="length * 100"),
            "days": Number(-(-2410 // speed), follows="ceiling(2410 / length)"),
            "bits": Number(3, decimals=2, follows="log(8 * length * hours / km) / log(2)"),
        })
"""
TRIP_TEXT = """
A train covers << km >> km in << hours >> hours.

## Part constructor

How fast is it?

- [?] length: Speed [km/h]
  - secret_product: You multiplied.
  - third: That is a third.

### Hint

Divide.

### Step

The speed is $<< km >>/<< hours >>$.

## Part far

How far does it go in 100 hours?

- [?] far: Distance [km]

## Part more

Find two more.

- [?] days: Hours for 2410 km, rounded up
- [?] bits: Bits

## Part why

Why is it a mean?

### Solution

The speed varies.

### Rubric

- (2) Says that it varies.
- Names a stop.
"""
HOSTILE = '<script>window.broken = 1</script> a<b ]]> {{Front}} "q" &amp;amp; </script>'
LONG_SUM = " + ".join(f"{n} x_{{{n}}}" for n in range(1, 25))
WIDE = f"""
{HOSTILE}

Inline ${LONG_SUM}$, unbreakable $\\frac{{{LONG_SUM}}}{{2}}$, and $4\\,096{{,}}5^2$.

$${LONG_SUM} = y$$

$$\\begin{{aligned}} y &= {LONG_SUM} \\\\ &= \\sqrt{{{LONG_SUM}}} \\end{{aligned}}$$

|{" Heading |" * 9}
|{"---|" * 9}
|{" 123456 |" * 9}

```python
print("<b>{"long " * 30}</b>")
```

{"Unbroken" * 12} ![A "red" <strip>](strip.png)

- [x] <img src=x onerror="window.broken = 1">
- [ ] $\\frac{{{LONG_SUM}}}{{3}}$
  > <i>Not</i> this.
"""
BODIES = {
    "capital.md": ("", "Capital", STATIC.partition("\n")[2]),
    "primes.md": (
        "difficulty: advanced\nactivity: reasoning\n",
        "Primes",
        "Which are prime?\n\n- [x] Two\n- [x] Three\n- [ ] Four\n  > It is even.\n"
        "- [ ] Nine\n- [ ] Some other {last}\n",
    ),
    "truth.md": ("shuffle: false\n", "Truth", "Water is wet.\n\n- [x] True\n- [ ] False\n"),
    "bank/02-more/edge.md": (
        "",
        "Edge",
        "Type it.\n\n- [=] 0.3 ± 0.1 m\n",
    ),
    "bank/02-more/essay.md": ("", "Essay", "Discuss.\n\n## Rubric\n\n- A point.\n"),
    "bank/02-more/trip.md": ("generator: trip.Trip\nnumber: 1\n", "Trip", TRIP_TEXT),
    "bank/02-more/wide.md": ("", "</script><b>Wide</b>", WIDE),
}


def question(front, title, body, languages):
    sections = "".join(f"# {code}: {title}\n\n{body}\n" for code in languages)
    return f"---\n{front}---\n{sections}" if front else sections


def write_quiz_course(folder, languages=("en", "vi"), changes=None):
    """A new course in the folder. `changes` replaces its files; None removes one."""
    Image.new("RGB", (900, 60), "red").save(strip := BytesIO(), "png")
    files = {name: question(*parts, languages) for name, parts in BODIES.items()} | {
        "trip.py": TRIP,
        "bank/02-more/trip.canonical.toml": "[inputs]\nkm = 100\nhours = 3\n",
        "bank/02-more/strip.png": strip.getvalue(),
    }
    files = {name: text for name, text in (files | (changes or {})).items() if text is not None}
    course = folder / f"course-{len(list(folder.glob('course-*')))}"
    return write_course(course, files, languages)


def build_site(folder, *flags, languages=("en", "vi"), changes=None):
    """The folder of the site."""
    course = write_quiz_course(folder, languages, changes)
    run("build", "--course", course, "--format=html", "--jobs=1", "--out", folder / "out", *flags)
    return folder / "out" / "html"

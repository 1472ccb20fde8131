"""Each session installs what it needs. Plain `nox` rebuilds every format in build/."""

import sys
import tempfile
from pathlib import Path

import nox

nox.options.sessions = ["build"]
nox.options.default_venv_backend = "uv|venv"
nox.options.reuse_venv = "yes"

PINS = Path(__file__).with_name("constraints.txt")


def install(session: nox.Session, *requirements: str) -> None:
    session.install("-c", PINS.name, *requirements, env={"UV_COMPILE_BYTECODE": "1"})


@nox.session
def build(session: nox.Session) -> None:
    """Write every format and a sample exam to build/. Arguments go to `baitap build`."""
    install(session, "-e", ".")
    session.run("baitap", "build", *session.posargs)
    session.run("baitap", "exam", "--sample", "--lang", "vi,en", "--out", "build/exam")


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests. Arguments go to pytest."""
    install(session, "-e", ".[test]")
    session.run("pytest", "-n", "auto", "--maxprocesses", "8", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types and the direction of imports. The scripts' checks need Node."""
    install(session, "-e", ".[lint]")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")
    session.run("npm", "install", "--no-audit", "--no-fund", external=True, silent=True)
    session.run("npm", "run", "lint", external=True)


@nox.session
def translate(session: nox.Session) -> None:
    """Bring the Vietnamese catalogue up to date with the source's messages, and compile it."""
    install(session, "-e", ".[test]")
    session.run("python", "-m", "tests.catalogue")


@nox.session(reuse_venv=False)
def wheel(session: nox.Session) -> None:
    """Install a wheel, and use it in an empty folder."""
    install(session, "build")
    with tempfile.TemporaryDirectory() as folder:
        session.run("python", "-m", "build", "--wheel", "--outdir", folder, silent=True)
        install(session, *map(str, Path(folder).glob("*.whl")))
        with session.chdir(folder):
            session.run("baitap", "build", "--variants", "2", "--workbook-variants", "0")
            session.run("baitap", "exam", "--versions", "1", "--word")
            session.run("baitap", "init", "course")
            session.run("baitap", "build", "--course", "course", "--out", "course/build")
            session.run("baitap", "exam", "--course", "course", "--out", "course/exams/first")


@nox.session
def oracles(session: nox.Session) -> None:
    """Compare the course's mathematics with outside libraries. Installs several GB."""
    session.install("-e", ".[oracles]")
    files = sorted(Path("tests", "generators", "oracles").glob("oracle_*.py"))
    session.run("pytest", *map(str, files), *session.posargs)


@nox.session
def browsers(session: nox.Session) -> None:
    """Try the quiz in Firefox and WebKit: Debian's firefox-esr, webkit2gtk-driver, xvfb, xauth."""
    session.install("-e", ".[browsers]")
    test = "tests/exporters/html/other_browsers.py"
    session.run("xvfb-run", "-a", "pytest", test, *session.posargs, external=True)


@nox.session
def bench(session: nox.Session) -> None:
    """Time whole commands, and R/exams where it is installed. Arguments name the suites."""
    if sys.platform == "win32":
        session.skip("Windows does not report a command's CPU time and peak memory this way")
    install(session, "-e", ".")
    session.run("python", "-m", "benchmarks", *session.posargs)


@nox.session
def scans(session: nox.Session) -> None:
    """Fill, degrade and read 1,200 sheets, or as many as the argument says."""
    install(session, "-e", ".")
    # augraphy brings an OpenCV of its own, so it gets an environment of its own.
    scratch = Path(session.create_tmp())
    python = str(
        scratch / "augraphy" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    )
    session.run("python", "-m", "venv", str(scratch / "augraphy"))
    session.run(python, "-m", "pip", "install", "-q", "augraphy==8.2.6", external=True)
    pages = str(scratch / "pages")
    session.run("python", "-m", "benchmarks.scan_simulated", pages, python, *session.posargs)


@nox.session(venv_backend="uv")
def pin(session: nox.Session) -> None:
    """Move constraints.txt to the newest versions that pyproject.toml allows."""
    flags = "--universal --python-version 3.11 --no-header --no-annotate --upgrade --quiet"
    extras = "--extra test --extra lint"
    session.run(
        "uv", "pip", "compile", "pyproject.toml", *f"{flags} {extras} -o {PINS.name}".split()
    )

"""Find pandoc, which reads Word's equations and writes Word files."""

import logging

from baitap.errors import BaitapError, Problem
from baitap.messages import tr


def pandoc_path() -> str:
    """The newest pandoc that runs here: the bundled one is for Intel, even on Apple Silicon."""
    import pypandoc

    logging.getLogger("pypandoc").disabled = True  # it logs a traceback for each that does not run
    try:
        return str(pypandoc.get_pandoc_path())
    except OSError as error:
        cause = tr("This needs pandoc, and the copy that comes with baitap cannot run here.")
        fix = tr("Install pandoc from pandoc.org and run again. On a Mac: brew install pandoc")
        raise BaitapError(Problem(cause, fix=fix)) from error

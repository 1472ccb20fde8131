"""Tell lines of fenced code from lines that may carry structure."""

import re
from collections.abc import Iterator

_FENCE = re.compile(r"\s*(?:[-*+] +(?:\[.\] +)?)?(`{3,}(?=[^`]*$)|~{3,})(.*)")


def lines_and_code(markdown: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it follows an opening fence, up to and including the closing one."""
    fence = ""
    has_fences = "```" in markdown or "~~~" in markdown
    for line in markdown.split("\n"):
        yield line, bool(fence)
        if has_fences and (match := _FENCE.match(line)):
            if not fence:
                fence = match[1]
            elif match[1].startswith(fence) and not match[2]:
                fence = ""

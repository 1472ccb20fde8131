"""The page above the language folders, which leads into them."""

from collections.abc import Sequence

from baitap.pipeline.exporting import Target

from .site import own_name, template


def front_page(targets: Sequence[Target]) -> str:
    names = [own_name(target.language) for target in targets]
    return template("front_page.html").render(sites=list(zip(targets, names, strict=True)))

"""Help for a student who works alone: hints, and what each wrong answer gets wrong."""

from collections.abc import Iterator
from html import escape

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.number import NumberAnswer
from baitap.items.model import Item, Part
from baitap.text.language import Language
from baitap.text.rich_text import Text

from ..shared.printing import block, inline, labelled, run_in, solution


def hints(item: Item) -> str:
    if len(item.parts) == 1:
        return block(item.parts[0].hint)
    hinted = ((index, part) for index, part in enumerate(item.parts) if part.hint)
    return "".join(labelled(f"{letter(index)})", block(part.hint)) for index, part in hinted)


def explained_solution(item: Item, language: Language, heading: str) -> str:
    endings = {part.id: "".join(_explanations(part, language)) for part in item.parts}
    return solution(item, language, heading, endings=endings)


def _explanations(part: Part, language: Language) -> Iterator[str]:
    for answer in part.answers:
        if isinstance(answer, NumberAnswer):
            notes = [
                run_in(f"{inline(answer.quantity(m.band.value, language))}:", block(m.feedback))
                for m in answer.mistakes
                if m.feedback
            ]
        elif isinstance(answer, ChoiceAnswer):
            notes = list(_option_notes(answer))
        else:
            continue
        if notes:
            label = f" – {inline(answer.label)}" if len(part.answers) > 1 and answer.label else ""
            title = f'<p class="lead"><i>{escape(language.say("term.mistakes"))}{label}</i></p>'
            yield f'<div class="mistakes">{title}{"".join(notes)}</div>'


def _option_notes(answer: ChoiceAnswer) -> Iterator[str]:
    """Options with the same feedback share one note."""
    letters: dict[Text, list[str]] = {}
    for index, option in enumerate(answer.options):
        if option.feedback:
            letters.setdefault(option.feedback, []).append(letter(index).upper())
    for feedback, sharing in letters.items():
        label, html = f"{', '.join(sharing)}.", block(feedback)
        yield labelled(label, html) if len(sharing) == 1 else run_in(f"<b>{label}</b>", html)

"""The numbers of a list's items, as letters or Roman numerals."""

_ROMAN = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"),
    (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip
_LARGEST_SPELLED = 4000


def spelled(number: int, style: str | None) -> str:
    """`style` is named as in Word."""
    if style == "none":
        return ""
    if style not in {"upperLetter", "lowerLetter", "upperRoman", "lowerRoman"} or not (
        0 < number < _LARGEST_SPELLED
    ):
        return str(number)
    if style.endswith("Letter"):
        rounds, position = divmod(number - 1, 26)
        spelled = chr(ord("A") + position) * (rounds + 1)
    else:
        spelled = ""
        for value, numeral in _ROMAN:
            times, number = divmod(number, value)
            spelled += numeral * times
    return spelled if style.startswith("upper") else spelled.lower()

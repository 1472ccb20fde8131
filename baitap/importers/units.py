"""siunitx's \\SI, \\si, \\num and \\ang, as plain TeX."""

import re

from baitap.importers.braces import Expansion, TexCursor
from baitap.importers.symbols import join_tex

_SYMBOLS = r"""
meter m metre m second s gram g kilogram kg ampere A kelvin K mole mol candela cd hertz Hz
newton N pascal Pa joule J watt W coulomb C volt V farad F ohm \Omega siemens S weber Wb tesla T
henry H becquerel Bq gray Gy sievert Sv radian rad liter L litre L minute min hour h day d
electronvolt eV bar bar atm atm mmHg mmHg calorie cal decibel dB bel B tonne t hectare ha
percent \% degree {}^{\circ} celsius {}^{\circ}C degreeCelsius {}^{\circ}C atomicmassunit u
pico p nano n micro \mu milli m centi c deci d kilo k mega M giga G per / squared ^2 cubed ^3
kg kg km km cm cm mm mm nm nm m m s s g g N N J J W W V V A A K K Hz Hz kJ kJ kW kW mol mol
""".split()
_UNITS = dict(zip(_SYMBOLS[::2], _SYMBOLS[1::2], strict=True))
_PREFIXES = {"pico", "nano", "micro", "milli", "centi", "deci", "kilo", "mega", "giga", "per"}
_POWERS_BEFORE = {"square": "^2", "cubic": "^3"}


def unit_tex(written: str) -> str:
    tex, power, follows_unit = "", "", False
    for name, other in re.findall(r"\\([a-zA-Z]+)\s*|(.)", written):
        if name in _POWERS_BEFORE:
            power = _POWERS_BEFORE[name]
            continue
        symbol = _UNITS.get(name, f"\\{name}") if name else other.replace(".", r"\cdot ")
        is_unit = name in _UNITS and symbol[0] not in "^/"
        tex = join_tex(tex, r"\," if is_unit and follows_unit else "", symbol)
        follows_unit = name in _UNITS and name not in _PREFIXES
        if follows_unit:
            tex, power = tex + power, ""
    if re.search(r"/.*\\,", tex):  # J/kg K would be read as (J/kg) K
        tex = re.sub(r"/(.*)", r"/(\1)", tex, count=1)
    return rf"\mathrm{{{tex}}}"


def number_tex(written: str) -> str:
    if not (match := re.fullmatch(r"\s*([-+]?[\d.,]*)\s*[eE]([-+]?\d+)\s*", written)):
        return written.replace("+-", r"\pm ")
    power = f"10^{{{match[2].removeprefix('+')}}}"
    return rf"{match[1]}\cdot {power}" if match[1].strip("+-") else match[1] + power


def _quantity(cursor: TexCursor) -> str:
    cursor.options()
    return rf"{number_tex(cursor.argument())}\,{unit_tex(cursor.argument())}"


def _range(cursor: TexCursor) -> str:
    cursor.options()
    return rf"{number_tex(cursor.argument())}\text{{–}}{_quantity(cursor)}"


def _unit(cursor: TexCursor) -> str:
    cursor.options()
    return unit_tex(cursor.argument())


def _number(cursor: TexCursor) -> str:
    cursor.options()
    return number_tex(cursor.argument())


UNIT_MACROS: dict[str, Expansion] = {
    "SI": _quantity,
    "qty": _quantity,
    "xsi": _quantity,
    "SIrange": _range,
    "si": _unit,
    "unit": _unit,
    "num": _number,
    "ang": lambda cursor: rf"{cursor.argument()}^{{\circ}}",
}

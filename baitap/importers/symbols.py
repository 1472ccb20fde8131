"""Symbols: the TeX of Unicode's, and the Unicode of the Symbol and Wingdings fonts'."""

import re


def names(listed: str) -> list[str]:
    return listed.split()


FUNCTIONS = frozenset(
    names(
        "arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd inf ker lg lim ln "
        "log max min sec sin sinh sup tan tanh"
    )
)

_NAMES = names(
    "α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι "
    "iota κ kappa λ lambda μ mu µ mu ν nu ξ xi π pi ϖ varpi ρ rho σ sigma ς varsigma τ tau υ "
    "upsilon φ varphi ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta ∆ Delta Θ Theta Λ Lambda Ξ Xi Π "
    "Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega Ω Omega ± pm ∓ mp × times ÷ div · cdot ⋅ cdot ∙ "
    "cdot • bullet ∘ circ ≤ le ≥ ge ⩽ leqslant ⩾ geqslant ≠ ne ≈ approx ≡ equiv ∼ sim ∽ backsim "
    "≃ simeq ≅ cong ∝ propto ≪ ll ≫ gg ∞ infty ∂ partial ∇ nabla ∀ forall ∃ exists ∄ nexists ∅ "
    "varnothing ∈ in ∉ notin ∋ ni ⊂ subset ⊃ supset ⊆ subseteq ⊇ supseteq ∪ cup ∩ cap ∖ "
    "setminus ∧ wedge ∨ vee ¬ neg ⊕ oplus ⊗ otimes ⊙ odot ⊥ perp ⟂ perp ∥ parallel ∣ mid ∠ "
    "angle ∡ measuredangle △ triangle □ square → to ← leftarrow ↔ leftrightarrow ⇒ Rightarrow ⇐ "
    "Leftarrow ⇔ Leftrightarrow ↑ uparrow ↓ downarrow ↦ mapsto ↗ nearrow ↘ searrow ⇌ "
    "rightleftharpoons ⇄ rightleftarrows ⟶ longrightarrow … ldots ⋯ cdots ⋮ vdots ⋱ ddots ∑ sum "
    "∏ prod ∫ int ∬ iint ∮ oint ℓ ell ℏ hbar ℵ aleph ℘ wp ℜ Re ℑ Im ∴ therefore ∵ because 〈 "
    "langle 〉 rangle ⟨ langle ⟩ rangle ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil"
)

TEX_OF_SYMBOL = {
    **{symbol: "\\" + name for symbol, name in zip(_NAMES[::2], _NAMES[1::2], strict=True)},
    **{symbol: rf"\mathbb{{{name}}}" for symbol, name in zip("ℝℕℤℚℂ", "RNZQC", strict=True)},
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    **{"−": "-", "–": "-", "‐": "-", "∗": "*", "′": "'", "’": "'", "″": "''", "∶": ":"},
    **{"°": r"{}^{\circ}", "º": r"{}^{\circ}", "⊄": r"\not\subset", "‖": r"\|"},
    **{"\u2126": r"\Omega", "\u2329": r"\langle", "\u232a": r"\rangle"},
    **{"²": "^2", "³": "^3", "℃": r"{}^{\circ}\mathrm{C}", "˄": r"\wedge", "˅": r"\vee"},
}

# By position in the font. The pieces of large brackets are left out.
_SYMBOL_FONT = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x20)),
    **dict(enumerate("‾αβχδεϕγηιφκλμνοπθρστυϖωξψζ{|}∼", 0x60)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉", 0xA0)),
    **dict(enumerate("∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xD0)),
    0xF1: "⟩",
    0xF2: "∫",
}
_WINGDINGS = {
    **dict(enumerate("⓪①②③④⑤⑥⑦⑧⑨⑩", 0x80)),
    **dict(enumerate("←→↑↓", 0xDF)),
    **{0xE7: "←", 0xE8: "→", 0xEF: "⇐", 0xF0: "⇒", 0xF3: "⇔", 0xFB: "✗", 0xFC: "✓"},
    **{0x6C: "•", 0x9F: "•", 0xA7: "•", 0x6F: "□", 0x71: "□", 0x72: "□", 0xA8: "□", 0x20: " "},
}
SYMBOL_FONTS = {"symbol": _SYMBOL_FONT, "wingdings": _WINGDINGS}

_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")
_SPECIAL_IN_TEXT = re.compile(r"[%#&$_{}]")


def join_tex(*pieces: str) -> str:
    """With a space wherever a command's name would run into a letter."""
    tex = ""
    for piece in pieces:
        tex += f" {piece}" if piece[:1].isalnum() and _ENDS_IN_COMMAND.search(tex[-30:]) else piece
    return tex


def text_tex(words: str) -> str:
    if not words.strip():
        return r"\ " if words else ""
    return r"\text{" + _SPECIAL_IN_TEXT.sub(r"\\\g<0>", words) + "}"

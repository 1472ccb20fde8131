"""What LaTeX's commands and environments mean for the text of a question."""

from baitap.importers.content import Look
from baitap.importers.symbols import names

# How a command changes the look of its argument, and how a switch does of all that follows.
STYLES = {
    "textbf": Look(bold=True), "indam": Look(bold=True), "textit": Look(italic=True),
    "emph": Look(italic=True), "textsl": Look(italic=True), "underline": Look(underline=True),
    "uline": Look(underline=True), "texttt": Look(code=True),
    "textsubscript": Look(script="sub"), "textsuperscript": Look(script="sup"),
}  # fmt: skip
SWITCHES = {
    "bf": Look(bold=True), "bfseries": Look(bold=True), "it": Look(italic=True),
    "itshape": Look(italic=True), "em": Look(italic=True), "tt": Look(code=True),
}  # fmt: skip

# Commands that only lay text out, and how many of their arguments are not text.
LAYOUT = {
    **dict.fromkeys(
        names(
            "noindent indent centering raggedright raggedleft hfill vfill small footnotesize "
            "tiny scriptsize normalsize large Large LARGE huge Huge selectfont rm sf sc "
            "normalfont smallskip medskip bigskip newpage clearpage pagebreak nopagebreak "
            "allowdisplaybreaks hline toprule midrule bottomrule protect relax displaystyle "
            "break columnbreak strut text textrm textsf textsc textup textnormal mbox hbox fbox "
            "thead makecell shortstack underbar hl url footnotemark unskip ignorespaces "
            "arraybackslash"
        ),
        0,
    ),
    **dict.fromkeys(
        names(
            "vspace hspace label color textcolor colorbox rowcolor cellcolor cline phantom "
            "vphantom hphantom parbox scalebox raisebox href index dongcham choicew sochc "
            "arrayrulecolor linespread thispagestyle"
        ),
        1,
    ),
    **dict.fromkeys(
        names(
            "setlength addtolength setcounter addtocounter renewcommand newcommand def fontsize "
            "resizebox fcolorbox multicolumn multirow rule"
        ),
        2,
    ),
}
# Commands whose arguments each stand on lines of their own, after so many that are not text.
PARAGRAPHS = {
    "immini": (0, 2), "imminiL": (0, 2), "impicinpar": (0, 2), "centerline": (0, 1),
    "caption": (0, 1), "captionof": (1, 1), "par": (0, 0), "newline": (0, 0), "linebreak": (0, 0),
    "paragraph": (0, 1),
}  # fmt: skip
CHARACTERS = {
    "ldots": "…", "dots": "…", "dotfill": "……", "quad": " ", "qquad": " ", "enspace": " ",
    "lq": "‘", "rq": "’", "textdegree": "°", "textbullet": "•", "textendash": "–", "LaTeX": "LaTeX",
    "textbackslash": "\\", "textquotedblleft": "“", "textquotedblright": "”", "checkmark": "✓",
    "textless": "<", "textgreater": ">", "textperthousand": "‰", "DJ": "Đ", "dj": "đ",
    **{sign: sign for sign in "%&#_${}"},
    **dict.fromkeys(" ,;:\n\t", " "),
    **dict.fromkeys("!-/@", ""),
}  # fmt: skip
# Formulas that may stand in text, and their numbers of arguments.
FORMULAS = {
    "SI": 2,
    "qty": 2,
    "xsi": 2,
    "SIrange": 3,
    "si": 1,
    "unit": 1,
    "num": 1,
    "ang": 1,
    "ce": 1,
    "ensuremath": 1,
}

DISPLAYS = {
    "equation",
    "align",
    "alignat",
    "eqnarray",
    "gather",
    "multline",
    "displaymath",
    "flalign",
}
DRAWINGS = {"tikzpicture", "pspicture", "picture", "circuitikz", "asy", "axis", "forest", "tikzcd"}
CODE = {"verbatim", "lstlisting"}
# Environments with items, their arguments, and how they label an item by default.
LISTS = {
    "itemize": (0, ""), "description": (0, ""), "enumerate": (0, "1."), "listEX": (0, "a)"),
    "enumEX": (1, "a)"), "itemchoice": (0, "a)"), "tasks": (0, "a)"),
}  # fmt: skip
TABLES = {"tabular": 1, "longtable": 1, "tblr": 1, "tabularx": 2, "tabulary": 2}
BOXES = {"minipage": 1, "multicols": 1, "wrapfigure": 2, "adjustbox": 1, "spacing": 1}

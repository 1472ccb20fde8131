import pytest

from baitap.importers.content import CellTable, Equation, Illustration, Loss, lines_of, words_of
from baitap.importers.latex import read_latex
from baitap.importers.record import FreeResponse
from tests.importers.making import keys, options, png, statement

CHOICE = r"\choice{1}{\True 2}{3}{4}"


@pytest.fixture
def read(tmp_path):
    def reading(*bodies, preamble=""):
        text = preamble + "".join(f"\\begin{{ex}}{body}\n\\end{{ex}}\n" for body in bodies)
        (path := tmp_path / "de" / "de.tex").parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return read_latex(path)

    return reading


def insets(question):
    return [inset for line in lines_of(question.parts[0].prompt) for inset in line.insets]


def test_every_kind_of_question(read):
    bank = read(
        f"%[2D1V3-2]\nMấy? {CHOICE} \\loigiai{{Vì thế. Chọn B.}}",
        r"Xét \choiceTF[t]{\True a}{b}{c}{\True d}",
        r"Bao nhiêu? \shortans[oly]{$ 14{,}5 $}",
        r"Chứng minh. \loigiai{Hiển nhiên.}",
    )
    assert keys(bank) == ["B", "TFFT", "14,5", ""]
    first, *_, last = bank.questions
    assert (first.level, first.tags, options(first)) == (3, ["2D1V3-2"], ["1", "2", "3", "4"])
    assert (statement(first), words_of(first.parts[0].solution)) == ("Mấy?", "Vì thế.")
    assert isinstance(last.parts[0].responses[0], FreeResponse)


@pytest.mark.parametrize(
    "body",
    [
        r"\choice{1}{2}{3}{4}",
        r"\choice{\True 1}{\True 2}{3}{4}",
        "\\choice{1}{%\\True\n2}{3}{4}",
        CHOICE + r"\loigiai{Chọn C.}",
        r"\choiceTF{a}{b}",
        r"\choiceTF{\True a}{b}"
        r"\loigiai{\begin{itemchoice}\itemch \textbf{Sai}. \itemch Sai.\end{itemchoice}}",
        r"\shortans{}",
    ],
)
def test_a_key_that_is_missing_or_disputed_is_in_doubt(read, body):
    assert keys(read(f"Mấy? {body}")) == ["?"]


def test_text_macros_lists_and_tables(read):
    body = (
        r"Cho \tap{A} và \SI{2}{\metre}, 5\%: "
        r"\begin{enumerate}[a)]\item một \item hai\end{enumerate}"
        r"\begin{tabular}{|c|c|}\hline $x$ & 1\\ \multicolumn{2}{c}{y}\end{tabular}" + CHOICE
    )
    (question,) = read(body, preamble=r"\newcommand{\tap}[1]{tập $\mathcal{#1}$}").questions
    assert (
        statement(question)
        == r"Cho tập $\mathcal{A}$ và $\SI{2}{\metre}$, 5%: a) một b) hai $x$ 1 y"
    )
    assert isinstance(question.parts[0].prompt[-1], CellTable)
    assert all(isinstance(inset, Equation) for inset in insets(question))


def test_pictures_come_only_from_the_folder_of_the_source(read, tmp_path):
    (tmp_path / "de").mkdir()
    for path in (tmp_path / "de" / "hinh.png", tmp_path / "ngoai.png"):
        path.write_bytes(png())
    bodies = (
        rf"\immini{{Mấy? {CHOICE}}}{{\includegraphics{{{name}}}}}" for name in ("hinh", "../ngoai")
    )
    bank = read(*bodies)
    assert [type(inset) for q in bank.questions for inset in insets(q)] == [Illustration, Loss]
    assert keys(bank) == ["B", "B"]


@pytest.mark.parametrize(
    "lost", [r"\begin{tikzpicture}\draw (0,0);\end{tikzpicture}", r"\input{a}", r"\True"]
)
def test_what_is_not_known_is_a_loss(read, lost):
    assert Loss in map(type, insets(read(f"Xem {lost} {CHOICE}").questions[0]))


@pytest.mark.parametrize(
    "broken", [r"\loigiai{Là 2.", r"\loigiai Là 2.", "$x", r"\vong", r"\begin{center}"]
)
def test_a_broken_question_is_a_draft_and_spares_the_next(read, broken):
    bank = read(f"Mấy? {CHOICE} {broken}", f"Mấy? {CHOICE}", preamble=r"\def\vong{\vong\vong}")
    assert [bool(question.doubts) for question in bank.questions] == [True, False]


def test_questions_under_one_text(read):
    inner = "".join(rf"\begin{{chc}}Ý {n}? {CHOICE}\end{{chc}}" for n in (1, 2))
    bank = read(rf"\sochc{{2}}{{Cho số liệu.}} {inner}")
    assert (words_of(bank.questions[0].passage), keys(bank)) == ("Cho số liệu.", ["B", "B"])


def test_what_lies_between_questions_is_listed(read):
    bank = read(f"Mấy? {CHOICE}", preamble="\\section{Mở đầu}\nLý thuyết.\n")
    assert [(omission.place, omission.text[-10:]) for omission in bank.omissions] == [
        ("1–2", "Lý thuyết.")
    ]


@pytest.mark.parametrize("heading", ["Lời giải.", r"\textbf{Lời giải}", r"{\bf Hướng dẫn:}"])
def test_a_solution_typed_after_the_options_is_no_part_of_the_statement(read, heading):
    (asked,) = read(f"Mấy? {CHOICE}\n{heading} Vì thế.").questions
    assert (statement(asked), words_of(asked.parts[0].solution)) == ("Mấy?", "Vì thế.")

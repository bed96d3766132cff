"""Python asks all that the command does. `tests/fronts.rs` does the same for the routes."""

import inspect
import io
import pickle
import re

import pandas as pd
import pytest

import laststone as ls
from laststone._survey import _Options

# The flags that are no keywords, and what Python has in their place.
ELSEWHERE = {
    "the answer's fields": {"json", "help"},
    "save and render": {"output", "format", "key"},
    "Game": {"let"},
    "Game.outcomes": {"batch", "columns", "cases", "skip", "end", "say"},
    "Grundy.values": {"values", "from"},
    "Match.reply": {"second"},
}
FOR_A_SHELL = {"serve", "completions", "man", "help"}
FAMILY = ls.Game("take 1,m,p", let={"m": range(2, 5), "p": "5..6"})
LETS = ["--let", "m=2..4", "--let", "p=5..6"]


def test_every_command_and_flag_is_in_python(command):
    listed = command.text("--help").partition("Commands:\n")[2].partition("\n\n")[0]
    names = set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - FOR_A_SHELL
    assert {"solve", "quotient", "survey"} <= names
    for name in names:
        function = getattr(ls.Game, name, None) or getattr(ls, name)
        keywords = {*inspect.signature(function).parameters, *ls.Setting.__annotations__}
        if name == "survey":
            keywords |= _Options.__annotations__.keys()
        flags = re.findall(r"^  (?:-\w,|   ) --([\w-]+)", command.text(name, "-h"), re.MULTILINE)
        assert "verbose" in flags
        missing = {flag.replace("-", "_") for flag in flags} - keywords
        assert missing.difference(*ELSEWHERE.values()) == set(), name


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        (["table", "0..9"], lambda: FAMILY.table(range(10))),
        (["table", "12"], lambda: FAMILY.table(12)),
        (["table", "0..99", "--count"], lambda: FAMILY.table(range(100), count=True)),
        (["table", "0..9", "--only", "loss"], lambda: FAMILY.table(range(10), only="loss")),
        (["pattern", "0.."], FAMILY.pattern),
    ],
)
def test_a_familys_answer_is_the_commands_own(command, words, ask):
    words, answer = [words[0], "take 1,m,p", *words[1:], *LETS], ask()
    for copy in (answer, pickle.loads(pickle.dumps(answer))):
        assert copy.to_dict() == command.json(*words)
        assert str(copy) == command.text(*words).rstrip("\n")
    assert answer._repr_html_()
    if isinstance(answer, ls.Table):
        for format in ("csv", "md", "json"):
            assert answer.render(format).decode() == command.text(*words, "--format", format)


def test_a_familys_table_has_an_axis_and_a_column_for_each_name():
    table = FAMILY.table(range(10))
    one = ls.Game("take 1,3,6").table(range(10))
    assert table.to_numpy().shape == (3, 2, 10)
    assert table.to_numpy()[1, 1].tolist() == one.to_numpy().tolist()
    for it in (table, ls.Game("take 1,heap", let="heap=2..3").table(range(4))):
        pd.testing.assert_frame_equal(it.to_pandas(), pd.read_csv(io.BytesIO(it.render("csv"))))
    with pytest.raises(ls.InputError, match="one game"):
        table.render("svg")
    with pytest.raises(ls.LimitError):
        FAMILY.table(range(10**7), fields="outcome", max_memory=2**22)


def test_a_question_overrides_the_games_named_numbers():
    game = ls.Game("take 1,m,p", let="m=9,p=5")
    assert game.table(12, let={"m": range(2, 5)}) == FAMILY.table(12, let={"p": 5})
    assert game.pattern(let={"m": 2}).loses == ls.Game("take 1,2,5").pattern().loses


def test_a_family_is_no_one_game():
    for ask in (lambda: FAMILY.solve(3), lambda: FAMILY.outcomes([[3]]), FAMILY.grundy):
        with pytest.raises(ls.InputError, match="`table`, `pattern`"):
            ask()
    assert FAMILY.rules == "take 1,m,p"
    assert FAMILY == pickle.loads(pickle.dumps(FAMILY)) == eval(repr(FAMILY), {"Game": ls.Game})
    assert ls.Game("take 1,m,p", let="m=2..5,p=5..6") != FAMILY


def test_slides_save_as_a_pdf_and_show_as_a_handout():
    lesson = ls.Game("nim").explain(2, slides=True)
    assert lesson.render("pdf") != ls.Game("nim").explain(2).render("pdf")
    assert "<svg" in lesson._repr_html_()


@pytest.mark.parametrize("format", ["dot", "mmd"])
def test_only_a_page_gets_a_fitted_tree(command, format):
    drawn = ls.Game("nim").tree(3, 4, 5).render(format).decode()
    assert drawn == command.text("tree", "nim", 3, 4, 5, "--format", format)


def test_a_tree_that_mermaid_cannot_hold_warns(tmp_path):
    with pytest.warns(ls.GameWarning, match="Mermaid"):
        ls.Game("nim").tree(3, 4, 5).save(tmp_path / "tree.mmd")

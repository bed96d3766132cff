import json
import pickle
import shlex
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import laststone as ls

EXAM = "add 1; multiply 2; win if total >= 22"
SAME = [
    ("solve nim 3 3 3 --all-moves", lambda g: g.solve([3, 3, 3], all_moves=True)),
    ("solve nim 5 --fields outcome,blunder", lambda g: g.solve(5, fields=["outcome", "blunder"])),
    ("solve 'take 1..3; no repeat' 9 --prev 1", lambda g: g.solve(9, prev=1)),
    ("solve kayles 7 --lang pl --players A,B", lambda g: g.solve("7", lang="pl", players="A,B")),
    ("explain marienbad 1 3 5", lambda g: g.explain(np.array([1, 3, 5]))),
    (f"explain '{EXAM}' 1..21", lambda g: g.explain(range(1, 22))),
    ("explain nim 3 5 7 --moves 1", lambda g: g.explain(3, 5, 7, moves=1)),
    ("tree nim 1 2", lambda g: g.tree(1, 2)),
    ("tree nim 2 3 --view graph --depth 2", lambda g: g.tree(2, 3, view="graph", depth=2)),
    ("table wythoff 0..5 2..7", lambda g: g.table(range(6), range(2, 8))),
    (f"table '{EXAM}' 1.. --only W2", lambda g: g.table("1..", only="W2")),
    (
        "table nim 1..99 1..99 --count --sum a",
        lambda g: g.table("1..99 1..99", count=True, sum="a"),
    ),
    ("pattern wythoff 0.. 0..", lambda g: g.pattern()),
    ("check nim 0..9 0..9 --loses a<b", lambda g: g.check(range(10), range(10), loses="a<b")),
    ("pattern nim 0.. --heap-count 1..", lambda g: g.pattern(heap_count="1..")),
    (
        "pattern 'leftmost: take any' 1.. --heap-count 2..9",
        lambda g: g.pattern("1..", heap_count=range(2, 10)),
    ),
    (
        "check 'take 1; win if smallest == 0' 2.. --heap-count 7 --loses total%2==0",
        lambda g: g.check("2..", heap_count=7, loses="total%2==0"),
    ),
    ("solve 'leftmost: take any' [1e9]*300", lambda g: g.solve("[1e9]*300")),
    ("grundy kayles", lambda g: g.grundy()),
    ("grundy kayles --kernel scalar", lambda g: g.grundy(kernel="scalar")),
    ("quotient 0.123 --to 9", lambda g: g.quotient(9)),
]


@pytest.mark.parametrize(("line", "ask"), SAME, ids=[line for line, _ in SAME])
def test_an_answer_is_the_commands_own(command, line, ask):
    words = shlex.split(line)
    answer = ask(ls.Game(words[1]))
    for copy in (answer, pickle.loads(pickle.dumps(answer))):
        assert copy.to_dict() == command.json(*words)
        assert str(copy) == command.text(*words).rstrip("\n")


@pytest.mark.parametrize(
    ("line", "name", "save"),
    [
        ("tree nim 3 4 5", "t.svg", lambda g, path: g.tree(3, 4, 5).save(path)),
        ("tree nim 1 2", "t.pdf", lambda g, path: g.tree(1, 2).save(path)),
        ("tree nim 2 --layout lr", "t.svg", lambda g, path: g.tree(2, layout="lr").save(path)),
        ("explain nim 1 2", "l.html", lambda g, path: g.explain(1, 2).save(path)),
        ("explain nim 2 --slides", "l.pdf", lambda g, path: g.explain(2).save(path, slides=True)),
        ("table nim 0..3 0..3", "t.csv", lambda g, path: g.table("0..3 0..3").save(path)),
        ("table nim 0..3 0..3", "t.png", lambda g, path: g.table("0..3 0..3").save(path)),
        ("grundy kayles", "g.svg", lambda g, path: g.grundy().save(path)),
        ("quotient 0.123", "q.json", lambda g, path: g.quotient().save(path)),
    ],
)
def test_a_file_is_the_commands_own(command, tmp_path, line, name, save):
    words = shlex.split(line)
    command.text(*words, "-o", tmp_path / f"command-{name}")
    save(ls.Game(words[1]), tmp_path / name)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"command-{name}").read_bytes()


def test_a_worksheets_key_goes_to_its_own_file(command, tmp_path):
    ours, theirs = ([tmp_path / f"{by}-{part}.html" for part in "sk"] for by in "ab")
    sheets, words = ls.Game("nim").worksheet("1..7 1..7"), ["worksheet", "nim", "1..7 1..7"]
    sheets.save(ours[0], key=ours[1])
    made = command.json(*words, "--seed", sheets.seed, "-o", theirs[0], "--key", theirs[1])
    assert sheets.to_dict() == made
    expected = [path.read_text().replace("--seed", "seed") for path in theirs]
    assert [path.read_text() for path in ours] == expected


def test_letters_that_a_pdf_lacks_are_refused(tmp_path):
    game = ls.Game("nim", players=["Dog犬", "Cat"])
    for answer in (game.explain(2), game.tree(2), game.worksheet("1..7 1..7")):
        with pytest.raises(ls.InputError, match="lacks 犬"):
            answer.save(tmp_path / "a.pdf")
    assert list(tmp_path.iterdir()) == []
    assert "Dog犬" in game.tree(2).render("svg").decode()


@pytest.mark.parametrize("digits", [15, 16, 30, 9999])
def test_numbers_of_any_size_are_ints(digits):
    huge, game = 10**digits, ls.Game("nim")
    answer = game.solve([huge, 4, 5])
    assert (answer.heaps, answer.grundy) == ([huge, 4, 5], huge ^ 1)
    assert (answer.winning_moves[0].amount, answer.winning_moves[0].to) == (huge - 1, [1, 4, 5])
    assert game.table(range(huge, huge + 2)).to_numpy("grundy").tolist() == [huge, huge + 1]
    assert game.play(huge, 1).reply().amount == huge - 1
    assert len(repr(answer)) < 1000


def test_a_text_of_digits_stays_a_text():
    name = "1" * 20
    assert ls.Game("nim", players=[name, "B"]).play(1).players == [name, "B"]


def test_a_position_is_not_capped_as_a_routes_is():
    answer = ls.Game("nim").solve([1] * 2001, all_moves=True)
    assert len(answer.winning_moves) == 2001


def test_an_error_has_its_message_and_place():
    with pytest.raises(ValueError, match="takw") as caught:
        ls.Game("weź 1; takw 2")
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ls.InputError)
    assert (error.field, error.text[slice(*error.span)]) == ("rules", "takw")
    assert str(error).endswith("\n    weź 1; takw 2\n           ^^^^")


@pytest.mark.parametrize(
    ("ask", "said"),
    [
        (lambda g: g.solve(-1), "-1 stones"),
        (lambda g: g.solve(3, prev=-1), "prev cannot be negative"),
        (lambda g: g.outcomes([[3]], own_prev=np.int8(-1)), "own_prev cannot be negative"),
        (lambda g: g.solve([1.5]), "not a whole number"),
        (lambda g: g.solve(1e23), "rounded"),
        (lambda g: g.solve(float("nan")), "not a whole number"),
        (lambda g: g.solve([True]), "whole number"),
        (lambda g: g.solve([[1, 2]]), "whole number"),
        (lambda g: g.solve(10**10_001), "10,?000"),
        (lambda g: g.solve(1 << 10**7), "10,?000"),
        (lambda g: g.solve(), "No heaps"),
        (lambda g: g.table(range(0, 9, 2)), "steps of 1"),
        (lambda g: g.table(range(0)), "empty"),
        (lambda g: g.solve(np.float32(2**24 + 1)), "rounded"),
        (lambda g: g.solve(pd.DataFrame([[3, 3]])), "one position"),
        (lambda g: g.solve(bytearray(b"34")), "whole number"),
        (lambda g: g.check(loses=lambda n: n == 0), "as a text"),
        (lambda g: g.tree(3).save("tree"), "no ending"),
        (lambda g: g.grundy(10**30).values, "would not fit"),
        (lambda g: g.tree(3, view="round"), "`view`.*`strategy`"),
        (lambda g: g.solve(3, timeout=0), "timeout"),
        (lambda g: g.solve(3, max_memory="4G"), "max_memory"),
        (lambda g: g.tree(3).render("doc"), "svg"),
        (lambda g: g.table("0..9", only="loss").render("svg"), "only"),
    ],
)
def test_bad_input_is_refused(ask, said):
    with pytest.raises(ls.InputError, match=said):
        ask(ls.Game("nim"))


def test_a_misspelt_keyword_and_a_failed_write_raise_what_python_would(tmp_path):
    with pytest.raises(TypeError, match="timeuot"):
        ls.Game("nim").solve(3, timeuot=1)
    with pytest.raises(FileNotFoundError, match="missing"):
        ls.Game("nim").tree(3).save(tmp_path / "missing" / "tree.svg")


def test_suspect_rules_warn_once_at_the_callers_line():
    with pytest.warns(ls.GameWarning, match=r"3\.\.2") as caught:
        answer = ls.Game("take 1; take 3..2").solve(1)
    assert [warning.filename for warning in caught].count(__file__) == len(answer.warnings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rules_come_from_a_file_as_editors_save_it(tmp_path, encoding):
    (path := tmp_path / "my.rules").write_text("weź 1,m\r\nlast loses\r\n", encoding=encoding)
    assert ls.Game(path, let={"m": 4}) == ls.Game(f"@{path}", let="m=4")
    assert ls.Game(path, let={"m": 4}).rules == "take 1,4; last loses"


def test_a_game_pickles_with_its_setting(root):
    game = ls.Game("take 1..m sticks; last loses", let={"m": 3}, lang="pl", timeout=5)
    game.outcomes([[4]])
    stored = (root / "tests/stored/game-v1.pickle").read_bytes()
    for copy in map(pickle.loads, (pickle.dumps(game), stored)):
        assert copy == game
        assert str(copy.solve(21)) == str(game.solve(21))


def test_a_pickled_text_with_two_readings_keeps_its_meaning(root):
    games = pickle.loads((root / "tests/stored/two-readings-v1.pickle").read_bytes())
    assert [game.rules for game in games] == [
        "take any; take 1..3",
        "take 2,(1-n/2)",
        "move n -> (n+1)/2; take 1; allow passes",
        "add 1..10; win if total >= 21",
    ]
    assert [game.solve(8).outcome for game in games] == ["win", "loss", "draw", "win"]
    assert "sticks" in str(games[0])
    assert all(ls.Game(game.rules).rules == game.rules for game in games)
    assert all(pickle.loads(pickle.dumps(game)) == game for game in games)
    with pytest.raises(ls.InputError, match=r"take 1\.\.3"):
        ls.Game("nim; take 1 to 3")


def test_a_stored_survey_with_two_readings_goes_on(root, tmp_path):
    rows = (root / "tests/stored/named-v1.csv").read_text().splitlines(keepends=True)
    (path := tmp_path / "rows.csv").write_text("".join(rows[:-1]))
    found = ls.survey("nim; take 1 to m", let="m=2..4", to=100, output=path)
    assert [row.max for row in found] == [100, 100, 100]
    with pytest.raises(ls.InputError):
        ls.survey("nim; take 1 to m", let="m=2..4", to=100, output=tmp_path / "new.csv")


def test_certificates_and_checkpoints_pass_between_the_fronts(command, root, tmp_path):
    certificate = root / "tests/stored/0.123-v1.json"
    assert ls.verify(certificate).to_dict() == command.json("verify", certificate)
    assert ls.Game("0.123; last loses").solve(10**20, certificate=certificate).method == "quotient"
    with pytest.raises(ls.InputError, match=r"0\.123"):
        ls.Game("kayles; last loses").solve(5, certificate=certificate)
    first = ls.Game("officers").grundy(3000, checkpoint=tmp_path / "saved")
    resumed = command.run("grundy", "officers", "--to", 4000, "--checkpoint", tmp_path / "saved")
    assert "heap 3000" in resumed.stderr
    b_file = command.text("grundy", "officers", "--to", 3000, "--values", "-")
    assert first.values.tolist() == [int(line.split()[1]) for line in b_file.splitlines()]


def test_a_false_claim_or_certificate_is_false(root, tmp_path):
    assert ls.Game("nim").check(loses="n == 0")
    assert not ls.Game("nim").check(loses="n == 1")
    certificate = json.loads((root / "tests/stored/0.123-v1.json").read_text())
    for losing, is_valid in [(certificate["losing"], True), (certificate["losing"][1:], False)]:
        (tmp_path / "q.json").write_text(json.dumps(certificate | {"losing": losing}))
        assert bool(ls.verify(tmp_path / "q.json")) == is_valid


def test_the_computer_wins_a_won_match_and_moves_can_be_taken_back():
    match = ls.Game("nim; last loses").play(1, 3, 5, 7)
    assert match.move("take 2 from 4").to == [1, 3, 5, 5]
    with pytest.raises(ls.InputError):
        match.move("take 9 from 1")
    match.undo()
    assert (match.heaps, match.history) == ([1, 3, 5, 7], [])
    while not match.over:
        match.move(match.moves[-1]) if match.turn == "first" else match.reply()
    assert match.winner == "second"


def test_the_named_games_are_the_commands(command):
    assert [game.to_dict() for game in ls.games()] == command.json("games")["games"]


def test_no_answer_is_saved_over_an_input(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (rules := tmp_path / "r.txt").write_text("0.123; last loses")
    (tmp_path / "link.svg").symlink_to(rules)
    game = ls.Game("@r.txt")
    game.quotient().save(certificate := tmp_path / "q.json")
    values = ls.Game("officers").grundy(99, checkpoint="saved.svg")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.chdir(root)
    for save in [
        lambda: game.explain(5).save(rules),
        lambda: pickle.loads(pickle.dumps(game)).tree(3).save(tmp_path / "link.svg"),
        lambda: game.worksheet("1..20").save(tmp_path / "sheets.txt", key=rules),
        lambda: game.solve(5, certificate=certificate).save(certificate),
        lambda: ls.verify(certificate).save(certificate),
        lambda: values.save(tmp_path / "saved.svg"),
    ]:
        with pytest.raises(ls.InputError, match="is an input"):
            save()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_answer_that_met_a_limit_replaces_only_a_poorer_file(tmp_path):
    game, path = ls.Game("0.3122"), tmp_path / "q.json"
    stopped = game.quotient(max_memory=200_000)
    game.quotient(1).save(path)
    stopped.save(path)
    assert (stopped.limit, ls.verify(path).heap) == ("memory", stopped.heap)
    ls.Game("0.123").quotient().save(path)
    with pytest.warns(ls.GameWarning, match="left as it is"):
        stopped.save(path)
    assert ls.verify(path).complete


def test_a_pickled_answer_that_met_a_limit_stays_what_it_was(tmp_path):
    saved = tmp_path / "saved"
    answer = ls.Game("0.007").grundy(timeout=0.2, checkpoint=saved)
    copy, checkpoint = pickle.loads(pickle.dumps(answer)), saved.read_bytes()
    assert (copy.limit, len(copy.values), str(copy)) == ("time", copy.computed + 1, str(answer))
    assert np.array_equal(copy.values, answer.values)
    assert copy.values.dtype == np.int64
    assert copy.render("svg") == answer.render("svg")
    assert saved.read_bytes() == checkpoint

    quotient = ls.Game("0.3122").quotient(timeout=0.05)
    assert pickle.loads(pickle.dumps(quotient)).render("json") == quotient.render("json")

    table = ls.Game("take 1..3; no repeat").table(range(10**9), method="search", timeout=0.01)
    copy = pickle.loads(pickle.dumps(table))
    assert str(copy) == str(table)
    with suppress(ls.LimitError):
        assert copy.render("csv") == table.render("csv")


HISTORY = ("turn", "prev", "own_prev", "prev_heap", "used")


@pytest.mark.parametrize(
    ("rules", "heaps"),
    [
        ("fibonacci", [17]),
        ("take 1..3; no repeat; no repeat own", [11]),
        ("add 1,2; multiply 2; no repeat; win if total >= 21", [3]),
        ("take 1,2; no repeat heap", [3, 5]),
        ("take 1,2; once: take 4", [7]),
        ("first: take 1,2; second: take 1,3", [10]),
        ("opening: move n -> n-k for k in 2..3; take 1", [7]),
    ],
)
def test_an_answer_has_all_of_its_position(rules, heaps):
    def history(record):
        return {name: record[name] for name in HISTORY if name in record}

    game = ls.Game(rules)
    start = game.solve(heaps)
    assert (history(start), start.prev) == ({}, None)
    assert any(map(history, start.winning_moves))
    for move in start.winning_moves:
        left = game.solve(move.to, **history(move))
        assert (left.outcome, history(left)) == ("loss", history(move))
        for other in (game.tree(move.to, **history(move)), game.table(move.to, **history(move))):
            assert history(other) == history(move)
        match = game.play(heaps)
        match.move(move)
        assert history(move).items() <= history(match).items()


def test_a_last_move_of_0_is_the_start_unless_some_move_has_no_amount(command):
    game, heaps = ls.Game("fibonacci"), np.arange(30)[:, None]
    assert np.array_equal(game.outcomes(heaps, prev=0), game.outcomes(heaps))
    assert game.solve(10, prev=0, own_prev=0) == game.solve(10)
    assert game.table(range(30), prev=0) == game.table(range(30))
    assert command.json("solve", "fibonacci", 10, "--prev", 0) == game.solve(10).to_dict()
    halving = ls.Game("opening: move n -> n/2; take 1")
    assert [halving.solve(3, prev=prev).outcome for prev in (None, 0)] == ["loss", "win"]


def test_a_strategy_is_found_and_checked():
    game = ls.Game("take powers of 2")
    found = game.pattern()
    assert (found.strategy, found.argument) == ("take n%3", "remainders")
    assert game.check(strategy=found.strategy)
    assert game.check(strategy="take 1").counterexample.heaps == [2]
    assert game.explain(1000).strategy == found.strategy


def test_each_kind_of_claim_is_checked_for_a_game_or_a_family():
    game = ls.Game("take 1,2")
    assert game.check(grundy="n%3")
    assert game.check(grundy="n%2").counterexample.grundy == 2
    assert game.check(same="take powers of 2")
    assert game.check(loses="n%6 == 0", where="n%2 == 0")
    family = ls.Game("take 1..m", let={"m": range(1, 4)})
    assert [row.holds for row in family.check(loses="n%(m+1) == 0").rows] == [True] * 3
    assert family.check(loses="n%2 == 0").counterexample.let.m == 2


def test_a_proof_is_saved_as_the_command_writes_it(command, tmp_path):
    rules = "move a,b -> a-2*k,b+k for k in 1..a/2"
    found = ls.Game(rules).pattern("0..", "0..")
    assert found.automaton.digits == "base 2"
    found.save(tmp_path / "Game.lean")
    written = command.text("pattern", rules, "0..", "0..", "--format", "lean")
    assert (tmp_path / "Game.lean").read_text(encoding="utf-8").strip() == written.strip()
    found.save(tmp_path / "Game.walnut")
    assert (tmp_path / "Game_outcomes.txt").read_text().startswith("msd_2 msd_2")


@pytest.mark.parametrize("name", ["table", "check", "puzzles", "pattern", "explain", "worksheet"])
def test_a_stepped_range_is_told_of_where_only_if_the_question_has_it(name):
    count = [4] if name == "puzzles" else []
    with pytest.raises(ls.InputError, match="steps of 1") as raised:
        getattr(ls.Game("nim"), name)(*count, range(0, 20, 5))
    assert ("where=" in str(raised.value)) == (name in ("table", "check"))


def test_a_guess_stands_beside_an_unknown_outcome():
    greedy = ls.Game("take any if n == largest")
    solution = greedy.solve([10**9] * 7 + [3, 4, 5], timeout=0.3)
    assert (solution.outcome, solution.guess) == ("unknown", "win")
    assert greedy.solve(2, 2).guess is None
    rule = greedy.pattern("1..", heap_count="1..")
    assert (rule.proved, rule.loses) == (False, "count(n == largest)%2 == 0")
    assert rule.proved_heaps >= 3

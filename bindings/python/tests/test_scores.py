"""Games for points."""

import functools
import pickle

import numpy as np
import pytest

import laststone as ls

KEEP = ls.Game("take 2 or 3 and keep them; most stones wins")
COINS = ls.Game("take the coin at either end")


@functools.cache
def kept(heaps):
    given = (
        k - kept((*heaps[:at], heap - k, *heaps[at + 1 :]))
        for at, heap in enumerate(heaps)
        for k in (2, 3)
        if k <= heap
    )
    return max(given, default=0)


def from_the_ends(row):
    if not row:
        return 0
    return max(row[0] - from_the_ends(row[1:]), row[-1] - from_the_ends(row[:-1]))


def test_margins_of_arrays_are_those_of_a_minimax():
    random = np.random.default_rng(1)
    heaps = random.integers(0, 20, (300, 2))
    expected = np.array([kept(tuple(row)) for row in heaps.tolist()])
    assert (KEEP.margins(heaps) == expected).all()
    assert (KEEP.outcomes(heaps, points=(0, 2)) == np.sign(expected - 2)).all()
    assert (
        KEEP.margins(heaps, points=(0, 2), turn=["first", "second"] * 150) == expected - 2
    ).all()
    rows = random.integers(1, 100, (200, 7))
    assert COINS.margins(rows).tolist() == [from_the_ends(row) for row in rows.tolist()]
    assert COINS.margins([[10**30, 1]]).tolist() == [10**30 - 1]


def test_no_number_stands_for_a_margin_that_is_missing():
    with pytest.raises(ls.InputError, match="no margins"):
        ls.Game("nim").margins([[1]])
    with pytest.raises(ls.InputError, match="cannot be worth 0"):
        COINS.margins([[1, 2, 3], [0, 5, 1]])
    endless = ls.Game("take 1 score -1; pass if total > 2")
    with pytest.raises(ls.LimitError):
        endless.margins([[1], [3]])
    table = endless.table(range(4), fields="margin")
    assert [row.margin for row in table] == [0, -1, 0, None]
    assert table.to_pandas().margin.isna().tolist() == [False, False, False, True]
    with pytest.raises(ls.LimitError):
        table.to_numpy()
    assert endless.table(range(3)).to_numpy("margin").tolist() == [0, -1, 0]


def test_a_state_has_its_points_through_moves_and_pickles():
    answer = KEEP.solve(7, points=[4, 2])
    assert (answer.margin, answer.points) == (3, [4, 2])
    assert [(move.text, move.score) for move in answer.best_moves] == [("take 2", 2)]
    state = KEEP.state(answer)
    after = state.after(answer.best_moves[0])
    assert (after.points, after.margin) == ([2, 6], -3)
    assert after == KEEP.state(answer.best_moves[0]) == pickle.loads(pickle.dumps(after))
    assert after != KEEP.state(5)
    assert [state.judge(move) for move in ("take 2", "take 3")] == ["best", "good"]
    assert KEEP.state(7).judge("take 3") == "mistake"
    assert ls.Game("nim").state(3).margin is None
    with pytest.raises(ls.InputError, match="two numbers"):
        KEEP.solve(7, points=3)


def test_a_match_keeps_the_score():
    match = COINS.play(3, 9, 1, 2)
    assert [move.margin for move in match.moves] == [-5, 7]
    while not match.over:
        match.reply()
    assert (match.scores, match.winner) == ([11, 4], "first")
    assert pickle.loads(pickle.dumps(match)).scores == [11, 4]


def test_a_pattern_has_the_period_of_the_margins():
    rule = KEEP.pattern().margins
    assert rule.values == [kept((size,)) for size in range(6, 12)]
    assert (rule.from_, rule.period) == (5, 6)

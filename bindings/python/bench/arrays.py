"""Arrays, beside numpy written for Nim alone and beside the Rust library. Run it at the root."""

import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import laststone as ls

Rows = NDArray[np.int64]
SEARCHED = [("take 1..3; no repeat", 16, 5), ("take 1..total%4+1; last loses", 32, 5)]


def best_of(runs: int, work: Callable[[], NDArray[Any]]) -> tuple[float, NDArray[Any]]:
    times = []
    for _ in range(runs):
        started, result = time.perf_counter(), work()
        times.append(time.perf_counter() - started)
    return min(times), result


def nim_outcomes(rows: Rows) -> NDArray[np.int8]:
    return np.where(np.bitwise_xor.reduce(rows, axis=1), np.int8(1), np.int8(-1))


def nim_optimal(rows: Rows) -> NDArray[np.bool_]:
    amounts = rows - (rows ^ np.bitwise_xor.reduce(rows, axis=1, keepdims=True))
    row, heap = np.nonzero(amounts > 0)
    best = np.zeros((*rows.shape, rows.max()), np.bool_)
    best[row, heap, amounts[row, heap] - 1] = True
    return best


def afresh(rules: str, question: str, rows: Rows) -> NDArray[Any]:
    """A new game has searched nothing yet."""
    return np.asarray(getattr(ls.Game(rules, threads=1, timeout=None), question)(rows))


def library(rules: str, rows: Rows) -> list[tuple[int, float]]:
    """The won positions and the merged winning moves, each with its seconds."""
    command = ["cargo", "run", "--quiet", "--profile=dist", "--example", "label", "--", rules]
    text = "\n".join(" ".join(map(str, row)) for row in rows.tolist())
    lines = subprocess.check_output(command, input=text, text=True).splitlines()
    return [(int(words[0]), float(words[-2])) for words in map(str.split, lines)]


def report(rules: str, top: int, question: str, ours: float, peer: str, theirs: float) -> None:
    cells = f"{ours:.3f} | {peer} | {theirs:.3f} | {ours / theirs:.2f}"
    print(f"| `{rules}` | {top:.3g} | `{question}` | {cells} |", flush=True)


def main() -> None:
    dice = np.random.default_rng(0)
    print("| Rules | Heaps below | Call | Seconds | Baseline | Its seconds | Times as long |")
    print("|---|---:|---|---:|---|---:|---:|")
    plain = [(32, "outcomes", nim_outcomes), (10**18, "outcomes", nim_outcomes)]
    for top, question, program in [*plain, (32, "optimal", nim_optimal)]:
        rows = dice.integers(0, top, (10**6, 5))
        ours, found = best_of(7, partial(afresh, "nim", question, rows))
        theirs, expected = best_of(7, partial(program, rows))
        assert np.array_equal(found, expected)
        report("nim", top, question, ours, "numpy", theirs)
    for rules, top, heaps in SEARCHED:
        rows = dice.integers(0, top, (10**6, heaps))
        runs = zip(*(library(rules, rows) for _ in range(3)), strict=True)
        for question, (count, theirs) in zip(["outcomes", "optimal"], map(min, runs), strict=True):
            ours, found = best_of(3, partial(afresh, rules, question, rows))
            # The library lists a move on equal heaps once.
            assert (found == 1).sum() == count if question == "outcomes" else found.sum() >= count
            report(rules, top, question, ours, "Rust library", theirs)


if __name__ == "__main__":
    main()

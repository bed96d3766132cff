"""Grade a policy for OpenSpiel's `nim`: how often does it keep a won position won?

Run it with `python grade_openspiel.py`, after `pip install open_spiel`.
"""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

import laststone as ls

# A state, to the probability of each of its actions.
Policy = Callable[[Any], dict[int, float]]


def state_of(heaps: NDArray[np.int64], misere: bool) -> Any:
    """OpenSpiel's state with these heaps."""
    options = {"pile_sizes": ";".join(map(str, heaps)), "is_misere": misere}
    return pyspiel.load_game("nim", options).new_initial_state()


def by_action(moves: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """From `[row, heap, amount - 1]` to `[row, action]`, where the heap runs fastest."""
    return moves.transpose(0, 2, 1).reshape(len(moves), -1)


def grade(policy: Policy, start: list[int], misere: bool = True) -> float:
    """The chance of a winning move, averaged over the won positions that `start` leads to."""
    game = ls.Game("nim; last loses" if misere else "nim")
    positions = np.array(list(itertools.product(*(range(heap + 1) for heap in start))))
    won = positions[(game.outcomes(positions) == ls.WIN) & positions.any(axis=1)]
    chances = [
        sum(chance for action, chance in policy(state_of(heaps, misere)).items() if best[action])
        for heaps, best in zip(won, by_action(game.optimal(won)), strict=True)
    ]
    return float(np.mean(chances))


def uniform(state: Any) -> dict[int, float]:
    """Any legal move."""
    actions = state.legal_actions()
    return {action: 1 / len(actions) for action in actions}


def greedy(state: Any) -> dict[int, float]:
    """Take as much as there is."""
    return {max(state.legal_actions()): 1.0}


if __name__ == "__main__":
    for policy in (uniform, greedy):
        print(f"{policy.__name__}: {grade(policy, [1, 3, 5, 7]):.1%} of its moves keep the win")

"""A game, and every question about it."""

from __future__ import annotations

import os
import pathlib
import random
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Unpack, cast

from . import _core
from ._answers import (
    Answer,
    Check,
    Grundy,
    Lesson,
    Pattern,
    Quotient,
    Solution,
    Tree,
    Verdict,
    Worksheet,
)
from ._asking import (
    ArraySetting,
    Heaps,
    Lets,
    Names,
    Path,
    Question,
    Setting,
    absolute,
    checked,
    heaps_of,
    lets_of,
    overridden,
    restated,
    whole,
)
from ._errors import InputError, warn
from ._match import Match, hurried
from ._oracle import Oracle
from ._parts import NamedGame
from ._recall import Placed, recalled
from ._record import Record, check_version, fields_of
from ._setup import Setups
from ._state import State
from ._table import Table

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_Kind = TypeVar("_Kind", bound=Answer)

# Version 1 may hold a text with two readings, and means the literal one.
_PICKLE_VERSION = 2


class Game:
    """The rules of a game, such as `Game("take 1,2; last loses")`.

    `rules` is a text, or a file as a Path or "@FILE". `let` gives numbers to names in it, as in
    `let={"m": 3}`. Bad rules raise InputError. The keywords in `help(Setting)` hold for every
    question, unless it is given its own.

    With a range, as in `let={"m": range(2, 10)}`, it is a family of games, and only `table` and
    `pattern` take it. They also have a `let` of their own, which overrides the game's by name.

    A question takes its heaps as `3, 4, 5`, `[3, 4, 5]` or `"3 4 5"`. Where it asks about many
    starts, each may be a `range`, or a text such as "1..20" or the open "1..".

    A game keeps what it has solved for the next call, within `max_memory`.
    """

    def __init__(self, rules: Path, *, let: Lets | None = None, **setting: Unpack[Setting]) -> None:
        self._file: tuple[str, ...] = ()
        if isinstance(rules, str) and rules.startswith("@"):
            rules = pathlib.Path(rules[1:])
        if isinstance(rules, os.PathLike):
            self._file = absolute(rules)
            rules = _core.read_rules(rules)
        elif not isinstance(rules, str):
            raise TypeError(f'rules must be a text, such as "0.77", not {type(rules).__name__}')
        self._read(rules, lets_of(let), checked(setting))
        for warning in self._said["warnings"]:
            warn(warning)

    def _read(self, text: str, lets: list[str], setting: Setting) -> None:
        self._text = text
        self._lets = lets
        self._setting = setting
        self._said = fields_of(self._question("rules", {}).ask()[0])
        self._setups = Setups(self._question("solve", {}))

    @property
    def _fields(self) -> dict[str, Any]:
        return {"rules": self._text, "let": self._lets}

    @property
    def rules(self) -> str:
        """The rules in their usual spelling."""
        return str(self._said["rules"])

    def __str__(self) -> str:
        return " ".join(self._said["sentences"])

    def __repr__(self) -> str:
        setting = "".join(f", {name}={value!r}" for name, value in self._setting.items())
        rules, lets = self._identity()
        let = f", let={lets!r}" if lets else ""
        return f"Game({rules!r}{let}{setting})"

    def _identity(self) -> tuple[str, list[str]]:
        """The rules and the named numbers that make this game again."""
        if self._said["family"]:
            return self._text, self._lets
        return self.rules, []

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._identity(), self._setting) == (other._identity(), other._setting)

    def __hash__(self) -> int:
        return hash(self.rules)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "version": _PICKLE_VERSION,
            **self._fields,
            "setting": self._setting,
            "file": self._file,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        version = check_version(state, _PICKLE_VERSION, "game")
        self._file = state.get("file", ())
        rules, lets, setting = state["rules"], state["let"], state["setting"]
        if version == 1:
            rules, lets, setting = restated(rules, lets, setting)
        self._read(rules, lets, setting)

    def _with(self, setting: Setting) -> Setting:
        return self._setting | checked(setting)

    def _question(
        self, name: str, setting: Setting, file: Path | None = None, **fields: Any
    ) -> Question:
        inputs = self._file + absolute(file)
        return Question(name, self._with(setting), self._fields | fields, file, inputs)

    def _ask(self, kind: type[_Kind], question: Question) -> _Kind:
        answer = kind(question, *question.ask(self._setups.engine))
        self._warn(answer.warnings)
        return answer

    def _warn(self, warnings: list[str]) -> None:
        """Give those warnings that were not given when the game was made."""
        for warning in warnings:
            if warning not in self._said["warnings"]:
                warn(warning)

    def _every_size(
        self, ranges: tuple[Heaps, ...], heap_count: Heaps | None, *, has_where: bool = False
    ) -> dict[str, Any]:
        heaps = heaps_of(ranges, has_where=has_where)
        if heap_count is None:
            return {"heaps": heaps or ["0.."] * int(self._said["heaps"])}
        return {"heaps": heaps or ["0.."], "heap_count": " ".join(heaps_of((heap_count,)))}

    def solve(
        self,
        *heaps: Heaps,
        moves: int | None = None,
        all_moves: bool = False,
        fields: Names | None = None,
        certificate: Path | None = None,
        **setting: Unpack[Setting],
    ) -> Solution:
        """Who wins, how fast, and by which moves.

        It lists at most `moves` of them, 100 by default. `all_moves` keeps those that mirror
        another. `fields` picks from outcome, plies, class, blunder, grundy, margin and moves.
        `certificate` is a file that `Game.quotient` saved, to be verified and then used.
        """
        typed = heaps_of(heaps)
        core, question = self._setups.get(setting, moves=moves, all_moves=all_moves, fields=fields)
        question = question.changed(heaps=typed)
        if certificate is not None:
            inputs = question.inputs + absolute(certificate)
            return self._ask(Solution, replace(question, file=certificate, inputs=inputs))
        answer = Solution(question, *core.solve(typed))
        self._warn(answer.warnings)
        return answer

    def state(self, *heaps: Heaps | Placed, **setting: Unpack[Setting]) -> State:
        """The position with these heaps, from which to step through the game and judge moves.

        In place of heaps it takes an answer, a puzzle, a match or a state, or a move for the
        position that it leaves. Their `prev` and the like come along, unless keywords are given.
        """
        marks = None
        if len(heaps) == 1 and isinstance(heaps[0], Record | State):
            sizes, setting, marks = recalled(heaps[0], setting)
            heaps = (sizes,)
        typed = heaps_of(cast("tuple[Heaps, ...]", heaps))
        core, warnings = self._setups.get(setting).core.state(typed)
        self._warn(warnings)
        return State(core if marks is None else core.marked(*marks), (self, setting))

    def puzzles(
        self,
        count: int,
        *ranges: Heaps,
        seed: int | None = None,
        sorted: bool = False,
        **setting: Unpack[Setting],
    ) -> list[Solution]:
        """`count` random starts from the ranges, with their answers, in a random order.

        As many are won as lost, but for one more won if `count` is odd. None is drawn or already
        over, and they repeat only if too few different ones are found. The same `seed` gives the
        same puzzles.
        """
        if (count := whole(count)) < 0:
            raise InputError("The number of puzzles cannot be negative.")
        seed = random.getrandbits(64) if seed is None else seed
        core, question = self._setups.get(setting, seed=seed)
        puzzles = []
        for data, kept in core.puzzles(heaps_of(ranges), sorted, min(count, sys.maxsize)):
            start = heaps_of((fields_of(data)["heaps"],))
            puzzles.append(Solution(question.changed(heaps=start), data, kept))
        self._warn(list(dict.fromkeys(it for puzzle in puzzles for it in puzzle.warnings)))
        return puzzles

    def explain(
        self,
        *heaps: Heaps,
        moves: int | None = None,
        style: Literal["colour", "bw"] | None = None,
        slides: bool = False,
        **setting: Unpack[Setting],
    ) -> Lesson:
        """The lesson for a position, or with ranges the written answer to "for which starts?".

        Beside the lesson it lists at most `moves` winning moves. With `slides`, it saves only as a
        16:9 PDF.
        """
        options = {"moves": moves, "style": style, "slides": slides}
        question = self._question("explain", setting, heaps=heaps_of(heaps))
        return self._ask(Lesson, question.changed(**options))

    def tree(
        self,
        *heaps: Heaps,
        view: Literal["full", "strategy", "graph"] | None = None,
        depth: int | None = None,
        max_nodes: int | None = None,
        style: Literal["colour", "bw", "minimax", "alphabeta"] | None = None,
        layout: Literal["tb", "lr"] | None = None,
        sideways: bool = False,
        blank: bool = False,
        **setting: Unpack[Setting],
    ) -> Tree:
        """The game tree, of at most `max_nodes` positions, 2,000 by default.

        With no `view`, `depth` or `max_nodes`, its picture shows what can be read on a page.
        `layout="lr"` or `sideways` draws it from left to right, and `blank` leaves it for pupils to
        fill in.
        """
        extent = {"view": view, "depth": depth, "max_nodes": max_nodes}
        look = {"style": style, "layout": layout, "sideways": sideways, "blank": blank}
        question = self._question("tree", setting, heaps=heaps_of(heaps))
        return self._ask(Tree, question.changed(**extent, **look))

    def table(
        self,
        *ranges: Heaps,
        fields: Names | None = None,
        only: Names | None = None,
        where: str | None = None,
        sum: str | None = None,
        count: bool = False,
        sorted: bool = False,
        let: Lets | None = None,
        **setting: Unpack[Setting],
    ) -> Table:
        """Every start in the ranges, with those `fields` that `solve` has, but for the moves.

        `only` keeps rows such as "loss" or "W2", `where` the starts at which a condition holds,
        and `sorted` those whose heaps do not decrease. `sum` adds an expression up over the rows.
        `count` leaves the rows out, so that the ranges may be vast. Where a name in `let` has a
        range, the table covers each game of the family in turn.
        """
        kept = {"only": only, "where": where, "sorted": sorted}
        heaps = heaps_of(ranges, has_where=True)
        question = self._question("table", setting, heaps=heaps, fields=fields)
        lets = overridden(self._lets, let)
        return self._ask(Table, question.changed(sum=sum, count=count, let=lets, **kept))

    def pattern(
        self,
        *ranges: Heaps,
        heap_count: int | str | range | None = None,
        sorted: bool = False,
        let: Lets | None = None,
        **setting: Unpack[Setting],
    ) -> Pattern:
        """Find and prove which starts lose, and how to win from the others.

        With no ranges it is for every size of as few heaps as the rules need: two in wythoff.
        With a `heap_count`, such as "1.." for any number, there is one range for all the heaps.
        Where a name in `let` has a range, the answer has one of its `rows` for each game.
        """
        starts = self._every_size(ranges, heap_count)
        question = self._question("pattern", setting, sorted=sorted, **starts)
        return self._ask(Pattern, question.changed(let=overridden(self._lets, let)))

    def check(
        self,
        *ranges: Heaps,
        loses: str | None = None,
        grundy: str | None = None,
        same: str | None = None,
        strategy: str | None = None,
        where: str | None = None,
        heap_count: int | str | range | None = None,
        sorted: bool = False,
        let: Lets | None = None,
        **setting: Unpack[Setting],
    ) -> Check:
        """Test the claim that the mover `loses` exactly where a condition on n, or a, b, c, holds.

        Or else test that `grundy` is the Grundy value, that the rules `same` have the same losing
        starts, or that the moves of a `strategy` win wherever the mover can. A claim may be for
        just the starts `where` a condition holds. The ranges, `heap_count` and `let` are as in
        `pattern`. Over open ranges, what holds is proved for every size.
        """
        claim = {"loses": loses or "", "grundy": grundy, "same": same, "strategy": strategy}
        starts = self._every_size(ranges, heap_count, has_where=True)
        question = self._question("check", setting, sorted=sorted, **starts)
        lets = overridden(self._lets, let)
        return self._ask(Check, question.changed(where=where, let=lets, **claim))

    def worksheet(
        self,
        *ranges: Heaps,
        exercises: int = 8,
        variants: int = 1,
        seed: int | None = None,
        style: Literal["colour", "bw"] | None = None,
        sorted: bool = False,
        **setting: Unpack[Setting],
    ) -> Worksheet:
        """`variants` different sheets of exercises. The same `seed` gives the same sheets."""
        seed = random.randrange(1, 10**6) if seed is None else seed
        sheets = {"exercises": exercises, "variants": variants, "seed": seed, "style": style}
        question = self._question("worksheet", setting, heaps=heaps_of(ranges), sorted=sorted)
        return self._ask(Worksheet, question.changed(**sheets))

    def grundy(
        self,
        to: int | None = None,
        *,
        checkpoint: Path | None = None,
        kernel: Literal["scalar", "portable", "avx2", "avx512"] | None = None,
        **setting: Unpack[Setting],
    ) -> Grundy:
        """The values of single heaps, up `to` a heap or else until their period is proved.

        The work is saved to the file `checkpoint` every few seconds, and resumed from it. `kernel`
        chooses the processor's instructions; by default they are the fastest that it has.
        """
        question = self._question("grundy", setting, checkpoint, to=to, kernel=kernel)
        return self._ask(Grundy, question)

    def quotient(self, to: int | None = None, **setting: Unpack[Setting]) -> Quotient:
        """The misère quotient, up `to` a heap or else until it is proved whole."""
        return self._ask(Quotient, self._question("quotient", setting, to=to))

    def play(
        self,
        *heaps: Heaps,
        opponent: Literal["perfect", "easy"] = "perfect",
        seed: int = 0,
        **setting: Unpack[Setting],
    ) -> Match:
        """Begin a match. `seed` fixes the luck of the easy opponent."""
        setting |= hurried(self._with(setting))
        core, question = self._setups.get(setting, opponent=opponent, seed=seed)
        start, warnings = core.state(heaps_of(heaps))
        self._warn(warnings)
        return Match(question, start)

    def outcomes(self, positions: ArrayLike, **setting: Unpack[ArraySetting]) -> NDArray[np.int8]:
        """For each row of heaps, 1 if the mover wins, -1 for a loss, 0 for a draw, or UNKNOWN.

        The last axis is the heaps, of any integer type and layout. `prev`, `own_prev`, `prev_heap`,
        `turn` and `used` may each be one value, or an array with a value for each row.
        """
        return Oracle(self._setups, positions, setting).outcomes()

    def lengths(self, positions: ArrayLike, **setting: Unpack[ArraySetting]) -> NDArray[np.int64]:
        """As `outcomes`, for the plies that best play takes.

        A draw has -1. So has a row whose length a limit left unknown, with a warning.
        """
        return Oracle(self._setups, positions, setting).numbers(_core.Setup.lengths)

    def grundy_values(self, positions: ArrayLike, **setting: Unpack[ArraySetting]) -> NDArray[Any]:
        """As `outcomes`, for the Grundy values. They are int64, or Python's ints if too large.

        A row whose value is unknown, or from which play can go on for ever, has -1, with a warning.
        It raises InputError if the rules give no position a value, as in misère play.
        """
        return Oracle(self._setups, positions, setting).numbers(_core.Setup.nimbers)

    def margins(self, positions: ArrayLike, **setting: Unpack[ArraySetting]) -> NDArray[Any]:
        """As `outcomes`, for the margins. They are int64, or Python's ints if too large.

        No number can stand for an unknown margin, so it raises LimitError if there is one. It
        raises InputError unless points alone decide the game.
        """
        return Oracle(self._setups, positions, setting).numbers(_core.Setup.margins)

    def legal(
        self, positions: ArrayLike, *, amounts: int | None = None, **setting: Unpack[ArraySetting]
    ) -> NDArray[np.bool_]:
        """In a game whose moves take from one heap, `[row, heap, amount - 1]` for each legal move.

        The last axis runs to `amounts`: by default the largest heap, or a smaller constant that
        bounds the amounts, as in `take 1..3`.
        """
        return Oracle(self._setups, positions, setting).takes(False, amounts)

    def optimal(
        self, positions: ArrayLike, *, amounts: int | None = None, **setting: Unpack[ArraySetting]
    ) -> NDArray[np.bool_]:
        """As `legal`, for the moves that keep a win or hold a draw. A lost position has none.

        It raises LimitError if some move cannot be judged.
        """
        return Oracle(self._setups, positions, setting).takes(True, amounts)


def games(**setting: Unpack[Setting]) -> list[NamedGame]:
    """The named games, each with its `name`, `rules`, `description` and usual `start`."""
    listed = fields_of(Question("games", checked(setting)).ask()[0])["games"]
    return [NamedGame(game) for game in listed]


def verify(certificate: Path, **setting: Unpack[Setting]) -> Verdict:
    """Check a file that `Game.quotient` saved, by code that shares no logic with what made it."""
    file = os.fspath(certificate)
    question = Question("verify", checked(setting), file=file, inputs=absolute(certificate))
    return Verdict(question, *question.ask())

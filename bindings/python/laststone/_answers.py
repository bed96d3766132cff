"""What the questions give: fields, text, files, and a display in a notebook."""

from __future__ import annotations

import pathlib
import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._asking import Path, Question, limits, memory
from ._errors import Error, InputError, LimitError, TooLargeError, warn
from ._notebook import paragraphs, with_pngs
from ._parts import (
    Claim,
    Edge,
    Figures,
    GameClaim,
    GameRule,
    Node,
    Plays,
    Presentation,
    Rule,
    Saltus,
    Section,
    Sheet,
)
from ._record import History, Move, Outcome, Record, check_version, field, fields_of
from ._rows import admit

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# In version 1, a table has its columns as lists.
_PICKLE_VERSION = 2
# More Grundy values than this are not pickled if a period or a formula gives them again.
_MOST_DERIVED_IN_A_PICKLE = 1 << 20


def _ending(path: Path) -> str:
    if not (ending := pathlib.Path(path).suffix):
        raise InputError(f"{path} has no ending, such as .pdf, to say what to write.")
    return ending.removeprefix(".")


class Answer(History):
    """The fields of the command's JSON. `str` gives the text that the command prints."""

    rules: str = field("The rules in their usual spelling.")
    limit: str | None = field('What stopped the work, such as "time", if some of it is unknown.')

    def __init__(self, question: Question, data: str, kept: _core.Kept | None) -> None:
        self._fields = fields_of(data)
        self._question = question
        self._kept = kept
        # What a pickle keeps of the engine's own answer, which stays behind.
        self._printed: str | None = None

    @property
    def warnings(self) -> list[str]:
        """What is legal in the question, but probably not what was meant."""
        return list(self._fields.get("warnings", ()))

    def render(self, format: str) -> bytes:
        """The bytes that `save` would write to a file with this ending, such as "svg"."""
        return self._render("whole", format)

    def save(self, path: Path) -> None:
        """Write the file that the command's `-o` would. Its ending says the format.

        An answer that met a limit leaves an earlier file that may hold more as it is, and warns.
        """
        self._save({"whole": path})

    def __str__(self) -> str:
        return self._printed or self._render("printed", "").decode().rstrip("\n")

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        lines = str(self).split("\n", 60)
        printer.text("\n".join(lines[:60] + ["..."] * (len(lines) > 60)))

    def _png(self) -> bytes | None:
        """The picture for a notebook that is not trusted, and so shows no SVG."""
        try:
            return self.render("png")
        except Error:
            return None

    def __getstate__(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name.startswith("_")}
        return own | {"version": _PICKLE_VERSION, "_kept": None, "_printed": str(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state, _PICKLE_VERSION, "answer")
        self._printed = None
        vars(self).update({name: value for name, value in state.items() if name.startswith("_")})

    def _source(self, changes: dict[str, Any]) -> _core.Kept:
        """The engine's answer from which to make a file."""
        if changes:
            kept = self._question.changed(**changes).ask()[1]
        else:
            kept = self._kept = self._kept or self._asked_again()
        assert kept is not None
        return kept

    def _asked_again(self) -> _core.Kept | None:
        """The engine's answer, for one that was pickled. It never contradicts the fields."""
        question = self._repeatable()
        again = type(self)(question, *question.ask())
        if not self._agrees_with(again):
            stopped = LimitError(
                "This answer was pickled, and a limit keeps it from being found again just as it "
                "was. Ask the question again."
            )
            stopped.limit = again.limit or self.limit
            raise stopped
        return again._kept

    def _repeatable(self) -> Question:
        """The question that is likeliest to give this very answer."""
        return self._question

    def _agrees_with(self, again: Answer) -> bool:
        return again == self or (self.limit is None and again.limit is None)

    def _up_to(self, last_heap: int) -> Question:
        """The question with no checkpoint, and in place of a limit the heap at which it came."""
        question = replace(self._question, file=None)
        if self.limit is None:
            return question
        return replace(question, setting=question.setting | {"timeout": None}).changed(to=last_heap)

    def _render(self, part: str, format: str, **changes: Any) -> bytes:
        return self._source(changes).render(part, format, limits(self._question.setting))

    def _save(self, paths: dict[str, Path], **changes: Any) -> None:
        """Write each of these parts to its path."""
        files = [(part, _ending(path), path) for part, path in paths.items()]
        inputs, setting = list(self._question.inputs), self._question.setting
        if warning := self._source(changes).save(files, inputs, limits(setting)):
            warn(warning)


class _Solved(Answer):
    heaps: list[int] = field("The position.")
    outcome: Outcome = field("Who wins under best play, for the player to move.")
    plies: int | None = field("The moves left, by both. None for a draw, or if slow to find.")
    class_: str | None = field('"W2" if the mover wins in 2 moves, "L2" if the opponent does.')
    blunder: bool | None = field(
        "If `fields` names it, whether a move lets the opponent win at once."
    )
    grundy: int | None = field("The Grundy value, where there is one and it was found.")
    margin: int | None = field("Where points decide, by how many the mover finishes ahead.")
    method: str | None = field("What proved the outcome.")
    winning_moves: list[Move] = field("The fastest first, where lengths are known.", Move)
    more_moves: bool = field("Whether that list was cut short, or is not proved complete.")
    best_moves: list[Move] | None = field("The moves that keep the margin.", Move)
    more_best_moves: bool | None = field("As `more_moves`, for those.")
    guess: Outcome | None = field("Beside an unknown outcome, what an unproved rule says.")


class Solution(_Solved):
    """Who wins, how fast and by which moves. A field that was not asked for is None."""


class Tree(Answer):
    """A game tree. It saves as svg, png, pdf, tex, dot, mmd or json."""

    view: Literal["full", "strategy", "graph"] = field("Which moves it shows.")
    nodes: list[Node] = field("The positions. The start comes first.", Node)
    edges: list[Edge] = field("The moves.", Edge)
    plays: Plays | None = field("The complete games by winner, if they can be counted.", Plays)
    cut: bool = field("Whether moves are left out.")

    def _repr_svg_(self) -> str:
        return self.render("svg").decode()

    def _repr_png_(self) -> bytes | None:
        return self._png()


class _Handout(Answer):
    def _page(self) -> bytes:
        return self.render("html")

    def _repr_html_(self) -> str:
        # Nested in one class, the page's styles leave the rest of the notebook alone.
        page = self._page().decode()
        style, body = re.split("</?(?:style|body)>", page)[1::2]
        body = with_pngs(body, limits(self._question.setting))
        sheet = "color: #222; background: #fff; max-width: 52em; padding: .1em 1em;"
        return f'<style>.laststone {{ {sheet} {style} }}</style><div class="laststone">{body}</div>'


class Lesson(_Handout, _Solved):
    """The strategy in words and pictures. It saves as html, pdf, md or txt.

    The lesson for one position has the fields of a Solution too.
    """

    strategy: str | None = field("The closing rule as a rule text, if one can say it.")
    argument: str | None = field('The kind of reason, such as "copy".')
    sections: list[Section] = field("The parts of the lesson.", Section)
    text: str = field("All of its words.")
    answers: Any = field("For an exam's ranges, the sizes under blunder, W1, L1, W2, L2.", Record)

    def save(self, path: Path, *, slides: bool = False) -> None:
        """Write the lesson. With `slides`, a PDF is 16:9 and has a step a page."""
        self._save({"whole": path}, **({"slides": True} if slides else {}))

    def _page(self) -> bytes:
        # Slides are only ever a PDF, so a notebook shows the handout in their place.
        changes = {"slides": False} if self._question.fields.get("slides") else {}
        return self._render("whole", "html", **changes)

    def __str__(self) -> str:
        return self.text.rstrip("\n")


class Worksheet(_Handout):
    """Sheets of exercises, with their key. They save as html, pdf, md or txt."""

    seed: int = field("It gives the same sheets again.")
    sheets: list[Sheet] = field("One for each variant.", Sheet)

    def save(self, path: Path, *, key: Path | None = None) -> None:
        """Write the sheets, with the key after them or in the file `key`."""
        if key is None or pathlib.Path(key).resolve() == pathlib.Path(path).resolve():
            self._save({"whole": path})
        else:
            self._save({"sheets": path, "key": key})


class Pattern(Rule, Answer):
    """Which starts lose. Unless `proved`, the formula `loses` only fits those up to `seen_to`.

    A proved rule saves as a proof for lean or walnut, and its automaton as svg, png, pdf, tex or
    dot.

    For a family of games it has only `proved` and `rows`: each game's `let`, `rules` and answer.
    """

    rows: list[GameRule] | None = field("In a family, the answer for each game.", GameRule)

    def _repr_html_(self) -> str:
        return paragraphs(str(self), self.loses)


class Check(Claim, Answer):
    """Whether a claim or a strategy `holds`: True, False with a `counterexample`, or None.

    None means that it is unknown. The answer itself is true only if it holds. A true claim about
    the losing starts saves as a proof for lean or walnut. A family has one of `rows` for each game.
    """

    rows: list[GameClaim] | None = field("In a family, the answer for each game.", GameClaim)

    def __bool__(self) -> bool:
        return self.holds is True


class Grundy(Answer):
    """The Grundy values of single heaps, and their period. It saves a plot as svg."""

    computed: int = field("The last heap that is covered.")
    proved: bool = field("Whether a period is proved.")
    period: int | None = field("The least period, if it is proved.")
    preperiod: int | None = field("The first heap from which that holds.")
    max: int = field("The largest value.")
    max_at: int = field("The first heap that has it.")
    checksum: str | None = field("With `to`, a checksum of the values, in hex.")
    aperiodic: bool = field("Whether the values are proved to have no period.")
    saltus: Saltus | None = field("How the values repeat while rising, if they do.", Saltus)
    mask: int | None = field("Where heaps split, the mask with the fewest rare heaps.")
    mask_parity: int | None = field("The parity of the heaps that the mask reads as usual.")
    rare_heaps: int | None = field("How many heaps have an even number of the mask's bits.")
    last_rare: int | None = field("The last of those heaps.")
    rare_values: list[int] | None = field("Their values.")

    @cached_property
    def values(self) -> NDArray[np.int64]:
        """The values of heaps 0 to `computed`."""
        import numpy as np

        admit((self.computed + 1,), 8, memory(self._question.setting))
        # A pickle has the values in the smallest type that holds them.
        packed: NDArray[Any] | None = vars(self).get("_packed")
        if packed is not None:
            return packed.astype(np.int64)
        return np.frombuffer(self._render("values", ""), "<i8")

    def __getstate__(self) -> dict[str, Any]:
        import numpy as np

        state = super().__getstate__()
        follows_a_rule = self.proved or self.aperiodic
        if self.computed < _MOST_DERIVED_IN_A_PICKLE or not follows_a_rule:
            with suppress(TooLargeError, LimitError):
                state["_packed"] = self.values.astype(np.min_scalar_type(self.max))
        return state

    def _repeatable(self) -> Question:
        return self._up_to(self.computed)

    def _agrees_with(self, again: Answer) -> bool:
        return bool(again["computed"] == self.computed)


class Quotient(Figures, Answer):
    """A misère quotient. It saves its certificate as json, for `verify` and `solve`."""

    presentation: Presentation = field("Its generators and relations.", Presentation)
    p_portion: list[str] = field("The elements in which the mover loses.")
    images: list[str] = field("The element of each heap, from 0.")
    genus: list[str] = field("The genus of each heap from 0, as far as a short search reaches.")

    def _repeatable(self) -> Question:
        return self._up_to(self.heap)

    def _agrees_with(self, again: Answer) -> bool:
        return bool(again["heap"] == self.heap)


class Verdict(Figures, Answer):
    """Whether a certificate is `valid`: True, False with a `reason`, or None at a limit.

    The answer itself is true only if the certificate is valid. It then has the quotient's figures.
    """

    valid: bool | None = field("None means that a limit came first.")
    reason: str | None = field("Why it is false.")

    def __bool__(self) -> bool:
        return self.valid is True

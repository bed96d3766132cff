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
from ._oracle import admit
from ._record import History, Move, Record, fields_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Outcome = Literal["win", "loss", "draw", "unknown"]

# More Grundy values than this are not pickled if a period or a formula gives them again.
_MOST_DERIVED_IN_A_PICKLE = 1 << 20


def _ending(path: Path) -> str:
    if not (ending := pathlib.Path(path).suffix):
        raise InputError(f"{path} has no ending, such as .pdf, to say what to write.")
    return ending.removeprefix(".")


class Answer(History):
    """The fields of the command's JSON. `str` gives the text that the command prints."""

    rules: str
    # What a pickle keeps of the engine's own answer, which stays behind.
    _printed: str | None = None

    def __init__(self, question: Question) -> None:
        data, kept = question.ask()
        super().__init__(fields_of(data))
        self._question, self._kept = question, kept

    @property
    def limit(self) -> str | None:
        """What stopped the work, such as "time", if some of the answer is unknown."""
        return self._fields.get("limit")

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
        return self.__dict__ | {"_kept": None, "_printed": str(self)}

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
        again = type(self)(self._repeatable())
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


class Solution(Answer):
    """Who wins, how fast and by which moves. A field that was not asked for is None."""

    heaps: list[int]
    outcome: Outcome
    plies: int | None
    class_: str | None
    blunder: bool | None
    grundy: int | None
    method: str | None
    winning_moves: list[Move]
    more_moves: bool


class Tree(Answer):
    """A game tree. It saves as svg, png, pdf, tex, dot, mmd or json."""

    view: str
    nodes: list[Record]
    edges: list[Record]
    plays: Record | None
    cut: bool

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


class Lesson(_Handout):
    """The strategy in words and pictures. It saves as html, pdf, md or txt.

    The lesson for one position has the fields of a Solution too.
    """

    strategy: str | None
    argument: str | None
    sections: list[Record]
    text: str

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

    seed: int
    sheets: list[Record]

    def save(self, path: Path, *, key: Path | None = None) -> None:
        """Write the sheets, with the key after them or in the file `key`."""
        if key is None or pathlib.Path(key).resolve() == pathlib.Path(path).resolve():
            self._save({"whole": path})
        else:
            self._save({"sheets": path, "key": key})


class Pattern(Answer):
    """Which starts lose. Unless `proved`, the formula `loses` only fits those up to `seen_to`.

    A proved rule saves as a proof for lean or walnut, and its automaton as svg, png, pdf, tex or
    dot.

    For a family of games it has only `proved` and `rows`: each game's `let`, `rules` and answer.
    """

    proved: bool
    method: str | None
    loses: str | None
    draws: str | None
    words: str | None
    strategy: str | None
    advice: str | None
    argument: str | None
    reason: list[Record] | None
    stretches: list[Record] | None
    automaton: Record | None
    seen_to: int | None
    rows: list[Record] | None

    def _repr_html_(self) -> str:
        return paragraphs(str(self), self.loses)


class Check(Answer):
    """Whether a claim or a strategy `holds`: True, False with a `counterexample`, or None.

    None means that it is unknown. The answer itself is true only if it holds. A true claim about
    the losing starts saves as a proof for lean or walnut. A family has one of `rows` for each game.
    """

    holds: bool | None
    counterexample: Record | None
    checked: int | None
    rows: list[Record] | None

    def __bool__(self) -> bool:
        return self.holds is True


class Grundy(Answer):
    """The Grundy values of single heaps, and their period. It saves a plot as svg."""

    computed: int
    proved: bool
    period: int | None
    preperiod: int | None
    max: int
    max_at: int
    checksum: str | None
    aperiodic: bool
    saltus: Record | None

    # The values in a pickle, in the smallest type that holds them.
    _packed: NDArray[Any] | None = None

    @cached_property
    def values(self) -> NDArray[np.int64]:
        """The values of heaps 0 to `computed`."""
        import numpy as np

        admit((self.computed + 1,), 8, memory(self._question.setting))
        if self._packed is not None:
            return self._packed.astype(np.int64)
        return np.frombuffer(self._render("values", ""), "<i8")

    def __getstate__(self) -> dict[str, Any]:
        import numpy as np

        state = super().__getstate__()
        state.pop("values", None)
        follows_a_rule = self.proved or self.aperiodic
        if self.computed < _MOST_DERIVED_IN_A_PICKLE or not follows_a_rule:
            with suppress(TooLargeError, LimitError):
                state["_packed"] = self.values.astype(np.min_scalar_type(self.max))
        return state

    def _repeatable(self) -> Question:
        return self._up_to(self.computed)

    def _agrees_with(self, again: Answer) -> bool:
        return bool(again["computed"] == self.computed)


class Quotient(Answer):
    """A misère quotient. It saves its certificate as json, for `verify` and `solve`."""

    order: int
    p_size: int
    complete: bool
    heap: int
    period: int | None
    preperiod: int | None
    presentation: Record
    p_portion: list[str]
    images: list[str]
    genus: list[str]

    def _repeatable(self) -> Question:
        return self._up_to(self.heap)

    def _agrees_with(self, again: Answer) -> bool:
        return bool(again["heap"] == self.heap)


class Verdict(Answer):
    """Whether a certificate is `valid`: True, False with a `reason`, or None at a limit.

    The answer itself is true only if the certificate is valid.
    """

    valid: bool | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.valid is True

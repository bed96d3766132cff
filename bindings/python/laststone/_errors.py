"""Exceptions and warnings."""

import inspect
import json
import warnings

# The characters shown on each side of the place of an error.
_AROUND = 40
_OF_FILES = {"missing": FileNotFoundError, "denied": PermissionError, "file": OSError}


class Error(Exception):
    """What every exception of this package is. A file that fails raises OSError instead."""


class InputError(Error, ValueError):
    """Bad rules, heaps or options.

    Where the error has one place, `text[span[0]:span[1]]` is at fault, and `field` may say what
    that text is, such as "rules".
    """

    field: str | None = None
    text: str | None = None
    span: tuple[int, int] | None = None

    @property
    def message(self) -> str:
        """The cause and its fix, without the place."""
        return super().__str__()

    def __str__(self) -> str:
        if not self.text or self.span is None:
            return self.message
        start, end = self.span
        before = self.text[:start].rpartition("\n")[2][-_AROUND:]
        rest = self.text[start:].partition("\n")[0][: 2 * _AROUND]
        marks = "^" * max(1, min(end - start, len(rest)))
        return f"{self.message}\n    {before}{rest}\n    {' ' * len(before)}{marks}"


class TooLargeError(InputError, MemoryError):
    """The array that was asked for would not fit in `max_memory`, and so was not made."""


class LimitError(Error):
    """A limit came before an answer that has no way to say unknown. `limit` names it."""

    limit: str | None = None


class GameWarning(UserWarning):
    """Something is legal but probably not what was meant, or some of an array is unknown."""


def exception(failure: str) -> Exception:
    """The exception for the engine's account of a failure, in JSON."""
    facts = json.loads(failure)
    if facts["kind"] in _OF_FILES:
        return _OF_FILES[facts["kind"]](facts["message"])
    if facts["kind"] == "limit":
        stopped = LimitError(facts["message"])
        stopped.limit = facts["limit"]
        return stopped
    error, span = InputError(facts["message"]), facts["span"]
    error.field, error.text = facts["field"], facts["text"]
    error.span = (span["start"], span["end"]) if span else None
    return error


def warn(sentence: str) -> None:
    """Warn at the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(sentence, GameWarning, stacklevel=level)

"""An exact oracle for Nim and its family: two players, heaps of stones, rules typed in a line.

An answer is proved, or it says unknown.

>>> import laststone as ls
>>> answer = ls.Game("nim").solve([3, 4, 5])
>>> answer.outcome, answer.winning_moves[0].text
('win', 'take 2 from 1')
"""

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
from ._asking import Setting
from ._errors import Error, GameWarning, InputError, LimitError, TooLargeError
from ._frames import to_pandas
from ._game import Game, games, verify
from ._match import Match
from ._moves import LegalMove, MatchMove, Moves
from ._oracle import DRAW, LOSS, UNKNOWN, WIN
from ._parts import (
    Automaton,
    Block,
    Counterexample,
    Counts,
    Edge,
    Exercise,
    GameClaim,
    GameRule,
    GameTotals,
    HeapAutomaton,
    Line,
    Margins,
    NamedGame,
    Node,
    Period,
    Plays,
    Presentation,
    Review,
    Row,
    Saltus,
    Section,
    Sheet,
    Stretch,
    SurveyRow,
)
from ._record import Move, Record
from ._state import State
from ._survey import Survey, iter_survey, survey
from ._table import Table

__version__ = _core.VERSION

__all__ = [
    "DRAW",
    "LOSS",
    "UNKNOWN",
    "WIN",
    "Answer",
    "Automaton",
    "Block",
    "Check",
    "Counterexample",
    "Counts",
    "Edge",
    "Error",
    "Exercise",
    "Game",
    "GameClaim",
    "GameRule",
    "GameTotals",
    "GameWarning",
    "Grundy",
    "HeapAutomaton",
    "InputError",
    "LegalMove",
    "Lesson",
    "LimitError",
    "Line",
    "Margins",
    "Match",
    "MatchMove",
    "Move",
    "Moves",
    "NamedGame",
    "Node",
    "Pattern",
    "Period",
    "Plays",
    "Presentation",
    "Quotient",
    "Record",
    "Review",
    "Row",
    "Saltus",
    "Section",
    "Setting",
    "Sheet",
    "Solution",
    "State",
    "Stretch",
    "Survey",
    "SurveyRow",
    "Table",
    "TooLargeError",
    "Tree",
    "Verdict",
    "Worksheet",
    "games",
    "iter_survey",
    "survey",
    "to_pandas",
    "verify",
]

# Pickles and tracebacks then use names that stay, wherever the code moves.
for _public in (Game, State, Error, GameWarning, InputError, LimitError, TooLargeError):
    _public.__module__ = __name__

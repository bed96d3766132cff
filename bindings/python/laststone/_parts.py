"""The records that lie inside answers."""

from typing import Any, Literal, TypeAlias

from ._record import History, Move, Outcome, Record, ShownMove, field

Mark: TypeAlias = Literal["forced", "winning", "free", "holding", "mistake"]

_LET = "In a family, the named numbers of its game, as in `let.m`."


class NamedGame(Record):
    """A game that the rules may name."""

    name: str = field('Such as "kayles".')
    rules: str = field("The clauses that the name stands for.")
    description: str = field("The rules in words.")
    start: list[int] = field("The usual heaps.")


class Node(Record):
    """A position in a tree."""

    id: int = field("Its index in `nodes`.")
    heaps: list[int] = field("The heaps.")
    ply: int = field("How many moves lead to it from the start.")
    outcome: Outcome = field("Who wins, for the player to move.")
    points: list[int] | None = field("The points of the player to move, and of the opponent.")
    margin: int | None = field("Where points decide, by how many that player finishes ahead.")
    cut: bool | None = field("True if its moves are left out.")
    alpha: int | None = field("In the alphabeta style, the lower bound. None is infinite.")
    beta: int | None = field("Likewise the upper bound.")
    pruned: bool | None = field("In the alphabeta style, whether the search skips it.")


class Edge(Record):
    """A move in a tree."""

    from_: int = field("The id of the node that it is made in.")
    to: int = field("The id of the node that it leads to.")
    text: str = field("As in a Move.")
    op: str = field("As in a Move.")
    heap: int | None = field("As in a Move.")
    amount: int | None = field("As in a Move.")
    score: int | None = field("As in a Move.")
    mark: Mark | None = field("How good it is, if that is proved.")


class Plays(Record):
    """The complete games of a tree."""

    first: int = field("How many the first player wins.")
    second: int = field("How many the second player wins.")
    draw: int = field("How many are drawn.")


class Block(Record):
    """A piece of a lesson or a reason."""

    type: Literal["paragraph", "list", "table", "columns"] = field("It decides the other fields.")
    text: str | None = field("A paragraph's words.")
    items: list[str] | None = field("A list's items.")
    header: list[str] | None = field("A table's headings.")
    rows: list[Any] | None = field("A table's cells, or numbers in binary columns.", Record)
    places: Any = field("The headings of binary columns.", Record)
    totals: list[Any] | None = field("The sums below binary columns.", Record)


class Section(Record):
    """A part of a lesson."""

    topic: str = field("What it is about, as a word for programs.")
    heading: str = field("Its heading.")
    blocks: list[Block] = field("What it says.", Block)


class Exercise(Record):
    """One question of a worksheet."""

    kind: str = field('What is asked, such as "who-wins". It decides the later fields.')
    heaps: list[int] = field("The start.")
    outcome: Outcome = field("Who wins from there.")
    question: str = field("The question in words.")
    answer: str = field("The answer in words.")
    reason: str = field("Why that is so.")
    winning_moves: list[Move] | None = field("Some of the moves that answer it.", ShownMove)
    heap: int | None = field("The heap, from 1, whose sizes are asked for.")
    up_to: int | None = field("The last of those sizes.")
    sizes: list[int] | None = field("The sizes that answer it.")
    game: list[Move] | None = field("The game in which to find a mistake.", ShownMove)
    mistake: int | None = field("Which of its moves that is, from 1.")
    tree: Any = field("The tree to complete, with the fields of a Tree.", Record)


class Sheet(Record):
    """One variant of a worksheet."""

    variant: int = field("Its number, from 1.")
    exercises: list[Exercise] = field("Its questions.", Exercise)


class Stretch(Record):
    """Sizes of one heap whose outcomes repeat."""

    from_: int = field("The first size.")
    to: int | None = field("The last size, or None for no end.")
    period: int = field("After how many sizes the outcomes repeat.")
    remainders: list[int] = field("The remainders, modulo the period, that lose.")


class Margins(Record):
    """Sizes of one heap whose margins repeat, or change by the same amounts in each period."""

    from_: int = field("The first size.")
    to: int | None = field("The last size, or None for no end.")
    period: int = field("After how many sizes they repeat.")
    values: list[int] | None = field("The margin for each remainder, unless the period is long.")
    rises: list[int] | None = field("What each gains in a period, counting from the size 0.")


class Automaton(Record):
    """An automaton that reads the heaps' digits, and gives the outcome."""

    digits: str = field('Such as "base 2" or "fibonacci".')
    heaps: list[str] = field("The names of the heaps that it reads.")
    letters: list[list[int]] = field("Each column of digits, with one for each of those heaps.")
    states: int = field("How many states it has.")
    transitions: list[list[int]] = field("For each state, the state after each letter.")
    outputs: list[Outcome | None] = field("For each state, its outcome if it spells numbers.")


class HeapAutomaton(Record):
    """An automaton that reads the heaps one by one, and gives the outcome."""

    threshold: int = field("Each size below it is a class of its own.")
    period: int = field("The larger sizes are classed by their remainder on division by it.")
    letters: list[int] = field("The least size of each class that the heaps can have.")
    states: int = field("How many states it has.")
    transitions: list[list[int]] = field("For each state, the state after each letter.")
    outputs: list[Outcome] = field("For each state, the outcome if the heaps end there.")


class Rule(Record):
    """Which starts of one game lose."""

    proved: bool = field("Whether every start in the ranges is settled.")
    method: str | None = field("What proved it.")
    loses: str | None = field("A formula for the losing starts, as `Game.check` reads it.")
    draws: str | None = field("Likewise for the drawn starts, if there are any.")
    words: str | None = field("The rule as a sentence.")
    strategy: str | None = field("A rule text whose moves win.")
    advice: str | None = field("The strategy in words.")
    argument: str | None = field('The kind of reason, such as "remainders".')
    reason: list[Block] | None = field("The reason itself.", Block)
    stretches: list[Stretch] | None = field("The losing sizes, if in several runs.", Stretch)
    margins: Margins | None = field("Where points decide, the rule for the margins.", Margins)
    automaton: Automaton | None = field("The automaton, if one is the proof.", Automaton)
    heap_automaton: HeapAutomaton | None = field("Likewise, for any count.", HeapAutomaton)
    proved_heaps: int | None = field("Unless all is proved, the most heaps for which `loses` is.")
    seen_to: Any = field("Unless it is proved, the heaps up to which the formula fits.")


class Member(Record):
    """What every answer about one game of a family has."""

    let: Any = field(_LET, Record)
    rules: str = field("The game's rules, with the numbers put in.")
    limit: str | None = field("What stopped the work, if some of the answer is unknown.")


class GameRule(Member, Rule):
    """The pattern of one game of a family."""


class Line(Record):
    """A game that shows how a strategy fails."""

    start: list[int] = field("The heaps that it begins with.")
    moves: list[Move] = field("Its moves.", ShownMove)


class Counterexample(History):
    """The position with the fewest stones at which a claim or a strategy fails."""

    heaps: list[int] = field("The heaps.")
    outcome: Outcome = field("Who really wins.")
    move: Move | None = field(
        "A move that wins or holds the draw, or a strategy's bad one.", ShownMove
    )
    smallest: bool = field("False if a limit left a smaller start unknown.")
    grundy: int | None = field("The true Grundy value, for a claim about that.")
    claimed: int | None = field("The Grundy value that was claimed.")
    other_outcome: Outcome | None = field("The outcome under the rules `same`.")
    fault: Literal["no-move", "illegal", "mistake", "endless"] | None = field("A strategy's fault.")
    line: Line | None = field("A game that shows that fault.", Line)
    let: Any = field(_LET, Record)
    rules: str | None = field("In a family, the rules of its game.")


class Claim(Record):
    """Whether a claim or a strategy is right."""

    holds: bool | None = field("None means that it is unknown.")
    counterexample: Counterexample | None = field("Where it fails.", Counterexample)
    checked: int | None = field("How many starts it covers, unless they have no end.")
    proved_heaps: int | None = field("If it is unknown, the most heaps for which it is proved.")


class GameClaim(Member, Claim):
    """The check of one game of a family."""


class Row(Record):
    """One start of a table."""

    heaps: list[int] = field("The heaps.")
    outcome: Outcome = field("Who wins, for the player to move.")
    plies: int | None = field("The moves left under best play, by both players.")
    class_: str | None = field('The same as exams count it, such as "W2".')
    blunder: bool | None = field("Whether some move lets the opponent win at once.")
    grundy: int | None = field("The Grundy value.")
    margin: int | None = field("By how many points the mover finishes ahead.")
    let: Any = field(_LET, Record)


class Counts(Record):
    """How many starts of a table have each outcome."""

    win: int = field("The mover wins.")
    loss: int = field("The mover loses.")
    draw: int = field("Neither can force a win.")
    unknown: int = field("A limit came first.")


class Period(Record):
    """How the outcomes of a table repeat along one heap."""

    period: int = field("The least period.")
    from_: int = field("The size from which it holds.")
    losing: list[int] = field("The remainders that lose.")
    drawn: list[int] | None = field("The remainders that draw, if any do.")
    proved: bool = field("If not, it was only seen.")


class Totals(Record):
    """What the starts of a table come to."""

    counts: Counts = field("The outcomes of the starts that pass `where`.", Counts)
    matched: int = field("How many of those pass `only`.")
    pattern: Period | None = field("The period, where one heap varies.", Period)
    sum: int | None = field("The expression `sum`, added up over the matched starts.")


class GameTotals(Member, Totals):
    """The totals of one game of a family."""


class Saltus(Record):
    """G(n + period) = G(n) + rise."""

    period: int = field("The step in the heap.")
    rise: int = field("The step in the value.")
    from_: int = field("The heap from which it holds.")
    broken_at: int | None = field("The heap at which it stops holding, if one is known.")
    proved: bool = field("If not, it was only seen.")


class Presentation(Record):
    """A commutative monoid."""

    generators: list[str] = field("Their names.")
    relations: list[list[str]] = field("Pairs of equal products, which define it.")


class Figures(Record):
    """The size and the reach of a misère quotient."""

    order: int = field("The number of elements.")
    p_size: int = field("The number of those in which the mover loses.")
    complete: bool = field("Whether it is proved for all heaps.")
    heap: int = field("The last heap that it was built to.")
    period: int | None = field("If it is complete, the period of the heaps' elements.")
    preperiod: int | None = field("The heap from which that period holds.")


class SurveyRow(Record):
    """One game of a survey, with the fields of a Grundy, or in misère play of a Quotient."""

    game: str = field("Its code or its rules.")
    version: int = field("The version of the row's format.")
    play: Literal["normal", "misere"] = field("Who wins with the last move.")
    to: int | None = field("The last heap that was asked for.")
    computed: int | None = field("As in a Grundy.")
    proved: bool | None = field("As in a Grundy.")
    period: int | None = field("The period, if one is proved.")
    preperiod: int | None = field("The heap from which it holds.")
    max: int | None = field("As in a Grundy.")
    max_at: int | None = field("As in a Grundy.")
    heap: int | None = field("As in a Quotient.")
    order: int | None = field("As in a Quotient.")
    p_size: int | None = field("As in a Quotient.")
    complete: bool | None = field("As in a Quotient.")
    limit: str | None = field("What stopped the work, if anything did.")
    let: Any = field(_LET, Record)


class Review(Record):
    """Where a finished match was decided."""

    ply: int | None = field("The move, from 1, that threw it away, if any did.")
    text: str = field("The same in words.")

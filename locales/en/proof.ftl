# Proofs as files, and why there may be none.

proof-lean-written = Wrote { $path }. To check it, run Lean 4 on it: it prints nothing if the proof is right.
proof-walnut-written = Wrote { $path }, and its automaton beside it. Its last lines say how to run them in Walnut.
error-no-proof-file = No .{ $ending } file is written. { $cause }
proof-unproved = Nothing is proved for all these starts.
proof-any-count = Such a file is for a fixed number of heaps, so give a range for each heap in place of { OPTION("heap_count") }.
proof-false = The claim is false.
proof-other-claim = Such a file proves a claim about the losing starts, as { OPTION("loses") } makes it.
proof-family = Such a file is about one game, so give each named number one value.
proof-heaps = It needs at most 6 heaps, moves that keep their number, and amounts that a formula gives.
proof-too-long = The game has too many kinds of moves or positions to write out.
proof-too-large = Walnut cannot read a number as large as { $number }.
proof-not-linear = It needs linear arithmetic, and `{ $part }` is not linear.
proof-no-formula = It needs a formula for the losing starts, and none was found. If you know one, give it to `{ QUESTION("check") }`.
proof-no-formula-later = It needs a formula for every position that play can reach, and none was found for some of them.
proof-no-strategy = It needs a few formulas that name a winning move everywhere, and none were found.
proof-too-many-cases = Its strategy has too many cases for Lean's arithmetic.
proof-no-measure = It needs a measure of the heaps that falls as the game goes on, and none was found.
hint-proof-limit = The rule is proved, but its file was not finished.
proof-no-automaton = No automaton was found that gives the outcomes.

## The picture of an automaton

automaton-title = Who wins: { $rules }
automaton-base = in base { $base }
automaton-digits = { $kind ->
    [fibonacci] in Fibonacci digits (1, 2, 3, 5, …; the largest that fits is taken first)
   *[pell] in Pell digits (1, 2, 5, 12, …; the largest that fits is taken first)
}
automaton-reading = Write { $heaps } { $digits }. Start in state 0, and read the digits from the highest place down. The last state gives the outcome.
automaton-starts = The automaton is only for the starts with { $tests }.
automaton-others = If the digits lead to no state that is shown, the player to move wins.
automaton-table = Each row is a state, and shows the state that follows each column of digits.
automaton-state = { $outcome ->
    [loss] the player to move loses
    [win] the player to move wins
    [draw] a draw
   *[none] no number ends here
}
automaton-double = In a double circle, the player to move loses.
automaton-square = A square is a draw.
error-automaton-large = The automaton has too many states for a picture ({ $n }).
hint-automaton-large = The formats dot and walnut have room for all of them.

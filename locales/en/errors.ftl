# Bad input: a cause (error-), what was expected instead (expected-), and a fix (hint-).

label-error = error
label-warning = warning
label-note = note
label-help = help

error-rules-too-long = The rules are longer than { $limit } MiB.
error-too-deep = This is nested more than { $limit } deep.
error-too-many-names = A move can have at most { $limit } names.
error-number-too-long = This number has more than { $limit } digits.
error-all-digits = The numbers up to here have more than { $limit } digits in all.
error-missing = Something is missing here: { $expected }.
error-unexpected = Expected { $expected }, but found `{ $found }`.
error-unknown-clause = No rule starts with `{ $found }`.
error-unknown-name = `{ $found }` has no meaning here.
error-name-taken = The name `{ $found }` is already in use.
error-no-moves = These rules have no move.
error-two-endings = The rules say both `last wins` and `last loses`.
error-not-whole = `{ $found }` is not a whole number.
error-caret = `^` is a power, but between two heaps it is often meant as XOR.
error-ceil = `ceil` rounds a division up, so its last operation must be one.
error-in-braces = A list of numbers after `in` needs braces.
error-in-divisors = After `in`, `{ $found }` does not say of which number.
error-one-argument = `{ $name }` takes one number.
error-nested-aggregate = A `count` or a `sum` cannot stand inside another.
error-heaps-is-a-number = `{ $found }` does not go through the heaps, as `heaps` is only their number.
error-aggregate-without-heap = `{ $found }` does not use `n`, which stands for each heap in turn.
error-several-only-take = Only `take` can act on one or more heaps at once.
error-falling-range = The range `{ $found }` goes down.
error-no-box = No starts lie between { $low } and { $high }. Both need the same number of heaps, and no heap may fall.
error-none-sorted = No start in these ranges has its heaps in order, from the smallest to the largest.
error-endless-rows = Endlessly many rows pass, so a range needs an upper bound.
error-too-many-rows = The rows are finitely many, but too many to list, so a range needs an upper bound.
error-open-table = The rows are not proved to be finitely many, so a range needs an upper bound.
error-endless-set = `{ $op } { $found }` would have no largest amount.
error-power-base = The base of the powers must be at least 1.
error-no-move = `{ $found }` is no move.
error-octal = `{ $found }` is not an octal code.
error-bare-amounts = A rule cannot start with its amounts.
error-prefix-twice = `{ $found }` clashes with an earlier prefix of the same rule.
error-too-many-onces = At most { $limit } rules can have `once:`.
error-once-several = `once:` is for one rule, and another follows here.
error-whose-condition = The condition before this comma could belong to either move.
error-which-move = These are two moves, and what follows could be about either or both.
error-opening-also = On the first move only the `opening:` rules apply, so they must list every move.
error-and = This could be a choice of two moves, or one move that does both.
error-exact-half = Half of an odd heap would be rounded down, so an exact half needs a condition.
error-guard-first = A condition can come first only before a move on one heap that may have an `if`.
error-otherwise = `otherwise` must follow a move with one condition on its heap.
error-whole-game = `{ $name }` says how the game ends, so it can have no prefix.
error-pass-heap = A pass is on no heap.
error-needs-move = This can be written only as a `move`.
error-start-in-rules = The heaps at the start are no part of the rules.
error-heap-number = Heaps are numbered from 1 to { $limit }.
error-heap-letter = A condition can name only the heaps `a` to `z`, but not the 14th.
error-which-heap = Here `{ $found }` does not say which heap it is about.
error-ending-prefix = An end condition can have no prefix but `first:` or `second:`.
error-last-move-prefix = What the last move means is the same for the whole game, so it can have no prefix.
error-last-move-verdict = The last move either wins or loses.
error-target-falls = No move raises the total, so it is not clear how this number is reached.
error-only-heap = The rules speak of the one heap, `n`, but there can be several.
error-no-such-heap = In the rules `{ $name }` is heap { $number }, but the number of heaps is { $n }.
error-amount-thousands = `{ $found }` could be one amount or two.
error-let-name = `{ $found }` is no name for a number. A name is one word of up to { $limit } bytes.
error-let-many = { OPTION("let") } can give at most { $names } names and { $games } games.
error-let-range = Here { OPTION("let") } takes one value. A range is for `table`, `pattern` and `survey`.
error-let-chart = A picture shows one game, so { OPTION("let") } must give one value.
error-with-values = With { $values }: { $cause }
error-last-move = `{ $found }` is not one move with one amount.
error-moves-uncounted = This position has too many moves to count: only the first { $millions } million can be reached.
error-option = `{ $found }` is not a value for { OPTION($option) }.
error-oracle-amounts = Some move takes more than { $most }, which is the most that { OPTION("amounts") } has room for.
error-oracle-takes = An array of moves needs rules in which every move takes some stones from one heap, and splits none.
hint-oracle-takes = `{ QUESTION("solve") }` with `all_moves` lists the winning moves under any rules.
error-players-alike = Both players are named { $name }. Give them different names.
error-puzzles-open = Puzzles are drawn from ranges that have both ends.
error-puzzles-no-win = No start that the mover wins was found in these ranges, apart from finished games.
error-puzzles-no-loss = No start that the mover loses was found in these ranges, apart from finished games.
error-title-long = A title may have at most { $most } characters.

expected-text = `{ $text }`
expected-end = the end of the condition
expected-clause-end = the end of the rule
expected-value = a number or a name
expected-operator = an operator
expected-amounts = the amounts
expected-move = a move
expected-name = a name, such as `n`
expected-ending = `wins` or `loses`
expected-heap-count = a number of heaps, 1 or more

hint-did-you-mean = Did you mean `{ $text }`?
hint-upper-bound = Give one, as in `0..100`. For the rule at every size, ask `pattern`.
hint-example = For example: `{ $text }`.
hint-nearest = The nearest rule is `{ $text }`. Check that it is your game.
hint-let =
    { FRONT() ->
        [json] If it is a number, write that number in its place.
        [python] If it is a number, give its value, as in `let="{ $name }=3"`.
       *[other] If it is a number, give its value, as in `{ OPTION("let") } { $name }=3`.
    }
hint-names-or-let = { $names } { $hint }
hint-only-heap = Write `total`, `largest` or `smallest`, or `a`, `b`, … for the heaps from the left.
hint-start =
    { FRONT() ->
        [cli] Give them after the rules, as in: laststone solve "take 1..3" 21
       *[other] Give them as the heaps.
    }
hint-amount-thousands = Write a comma between two amounts, and no space within one.
hint-option =
    { FRONT() ->
        [cli] For example: `{ OPTION($option) } { $value }`.
       *[other] For example: `{ $value }`.
    }
hint-one-of = Use { $choices }.
hint-names = The names that can be used here are { $names }.
hint-clauses =
    { FRONT() ->
        [cli] A rule starts with take, add, multiply, divide, move, last, win, lose or draw, or is a name from `laststone games`.
       *[other] A rule starts with take, add, multiply, divide, move, last, win, lose or draw, or is the name of a game, such as `nim`.
    }
hint-semicolon = Separate rules with `;`, as in `take 1,2; last loses`.
hint-and = Write `or` for a choice. One move on two heaps is written as in `move a,b -> a-2,b-1`.
hint-commas = Separate amounts with commas, as in `take 1,2,3`.
hint-list-or-range = Write a list such as `1,5` or a range such as `1..5`.
hint-amount = An amount is at least 1. To allow a pass, add `pass`.
hint-caret = Write `xor({ $a },{ $b })` for XOR, or `{ $a }^({ $b })` for the power.
hint-one-ending = Write either `last wins` or `last loses`.
hint-octal = A code is `0.` or `4.` and then digits from 0 to 9 or A to F, such as `0.77` or `0.3F`.
hint-quotes = Put the rules in quotes, as in: laststone solve "take 1,2; last loses" 5

# Texts that have two readings.

doubt-dash = `{ $found }` could be a range or a subtraction.
doubt-bare-operand = `{ $found }` is compared with nothing, so on its own it holds unless it is 0.
doubt-constant-test = `{ $found }` comes out the same for every value.
doubt-fraction = `{ $found }` could be an exact fraction, or be rounded down before it is used.
doubt-whole-list = The condition could be about all of `{ $found }`, or about the last amount alone.
doubt-whose-condition = `{ $found }` could be about each of these moves, or about the last alone.
doubt-base = `{ $n }` could be one amount, or a base of powers too.
doubt-pass = `{ $found }` can leave { $heaps } as it is. That could be no move, or a pass, which can make the game a draw.
doubt-octal-comma = `{ $found }` could be two amounts or an octal code.
doubt-last-loses = The last move is to lose, but `{ $found }` makes it win.
doubt-all-except = `{ $found }` could say how many are left, or which amounts are barred.
doubt-except-if = In `{ $found }` the condition could be about the exception, or about the whole move.
doubt-divide = `{ $found }` could split the heap into parts, or divide its size.
doubt-both = In `{ $found }` each heap could have its own amount, or both the same.
doubt-any-heaps = `{ $found }` could mean one heap of your choice, or several at once.
doubt-so-many-heaps = `{ $found }` could mean at least so many, or exactly so many.
doubt-same = In `{ $found }` the same number could be one of those before it, or any.
doubt-once = `{ $found }` could allow each amount once, or one such move.
doubt-to-heap = `{ $found }` could name a heap, or be a range.
doubt-empty-range = The range `{ $found }` has no amount.
doubt-zero = In `{ $found }` an amount of 0 could be a pass, or no move.
doubt-no-first-move = `{ $found }` needs a move before it, and no first move was found.
doubt-no-move = `{ $found }` gives no move in any position that was tried.
doubt-no-new-move = `{ $found }` could limit `{ $other }`. As one more kind of move, it adds nothing in any position that was tried.
doubt-bound = `{ $found }` could limit `{ $other }`, or be one more kind of move.
doubt-instead = `{ $found }` could be meant in place of the amounts of `{ $other }`, or as well as those.
doubt-no-amounts = `{ $found }` bars the repeating of an amount, and no move here has one.
doubt-reach = A move can lower the total, so `{ $found }` could mean exactly that number, or any past it.
doubt-never-ends = No move was found that leads to `{ $found }`.
doubt-overruled = `{ $found }` decides no position that was tried, as an earlier ending, such as `{ $other }`, holds there too.
hint-readings = Write what you mean, such as { $choices }.

warning-empty-range = The range `{ $found }` is empty.
warning-from-one = An amount is at least 1, so `{ $found }` starts from 1.
warning-too-few-heaps = `{ $found }` never applies: there are too few heaps.
warning-no-target = Heaps can always grow, and nothing ends the game. Add a target, such as `win if total >= 100`.

limit-time =
    { FRONT() ->
        [cli] The time ran out. Allow more with --timeout SECONDS.
        [library] The time ran out. Allow more with `Budget::timeout`.
        [python] The time ran out. Allow more with timeout=SECONDS.
       *[other] The time ran out.
    }
limit-memory =
    { FRONT() ->
        [cli] The memory ran out. Allow more with --max-memory SIZE.
        [library] The memory ran out. Allow more with `Budget::max_memory`.
        [python] The memory ran out. Allow more with max_memory=BYTES.
       *[other] The memory ran out.
    }
limit-cancelled = The work was interrupted.
limit-digits =
    { FRONT() ->
        [cli] A number grew past 10,000 digits, which no flag can raise.
       *[other] A number grew past 10,000 digits, which is the most there can be.
    }
limit-primes = A number is too large to be factored or proved prime.
limit-unproved = No proof for all the starts was found.
limit-length = Some games are too large to tell how long play lasts, so rows may be missing.
limit-time-no-target = The time ran out. More would not help, as the game has no target.
limit-memory-no-target = The memory ran out. No --max-memory would be enough, as the game has no target.

## grundy

grundy-proved = Proved: the values repeat with period { $period } from heap { $preperiod } on.
grundy-never = Proved: the values grow without bound, so they have no period.
grundy-unproved = No period is proved by the values up to heap { $last }.
grundy-rising = Proved: from heap { $from } on, the values repeat with period { $period } and rise by { $rise } each time (a saltus).
grundy-saltus = Observed, not proved: from heap { $from } on, the values repeat with period { $period } and rise by { $rise } each time (a saltus).
grundy-saltus-broken = Observed: from heap { $from } the values repeat with period { $period } and rise by { $rise } each time (a saltus), but heap { $heap } breaks that pattern.
grundy-first = Grundy values from heap 0: { $values }
grundy-max = Up to heap { $last } the largest value is { $max }, first at heap { $heap }.
grundy-checksum = Checksum of heaps 0 to { $last }: { $sum }
grundy-mask = Mask: { $mask }. Rare heaps: { $n } of { $last }.
grundy-mask-parity = { $bits }, with the parity of the heap
grundy-rare = The last rare heap is { $heap }. Rare values: { $values }
grundy-open-ended =
    { FRONT() ->
        [cli] No theorem here can prove a period for these rules. Stop with Ctrl-C, or give a last heap with --to N.
       *[other] No theorem here can prove a period for these rules. Give a last heap with `to`.
    }
grundy-resumed = Resuming from the checkpoint, at heap { $heap }.
grundy-checkpoint-held = The latest values are not in the checkpoint { $path }, as another program has it open.
grundy-no-checkpoint = No checkpoint is written: only Grundy's game and octal games that are not plain take sets can be resumed.
progress-heaps = Heaps

plot-title = Grundy values of heaps 0 to { $last }
plot-heap = Heap
plot-value = Grundy value
plot-repeating = The repeating part has a tinted background.
plot-shades = The darker a cell, the more heaps fall in it.

error-grundy-misere = Grundy values describe normal play, and in these rules the last move loses.
hint-grundy-quotient = For misère play use `{ QUESTION("quotient") }`, or `{ QUESTION("table") }` for who wins.
error-grundy-not-sum = These rules have no Grundy value for each heap. That needs moves that touch one heap and depend on it alone, the same for both players, and a game that ends when no move is left.
error-grundy-endless = Play from a heap of { $heap } is not proved to end, so the heap has no Grundy value.
hint-grundy-table = `{ QUESTION("table") }` shows who wins under any rules.
error-grundy-mixed = In these rules each heap has a game of its own, and so values of its own.
hint-grundy-fields = `{ QUESTION("table") }` with `grundy` in { OPTION("fields") } gives the values of whole positions.
no-values-partisan = There are no Grundy values, as the two players have different moves or goals.
no-values-not-normal = There are no Grundy values, as they need a game in which the last move always wins.
no-values-endless = A start from which play can go on for ever has no Grundy value.
no-values-limit = Some Grundy values were not worked out. { $cause }
no-lengths-limit = Some lengths of play were not worked out. { $cause }
hint-grundy-kernels = This processor can run { $choices }.
error-grundy-lines = --values writes at most { $most } lines.
error-grundy-from = The b-file would begin at heap { $from }, after the last one, { $last }.
error-checkpoint-foreign = { $path } is not a checkpoint.
error-checkpoint-damaged = The checkpoint { $path } is damaged or cut short.
error-checkpoint-version = The checkpoint { $path } has format version { $version }, which this laststone cannot read.
error-checkpoint-game = The checkpoint { $path } belongs to another game: { $game }.
hint-other-file = The file was left as it is. Name another one to start afresh.

## survey

survey-proved = period { $period } from heap { $preperiod }; largest value { $max }
survey-unproved = no period proved up to heap { $last }; largest value { $max }
survey-never = no period, as the values grow without bound
survey-rising = period { $period } with a rise of { $rise } from heap { $from }
survey-saltus = observed up to heap { $last }, not proved: period { $period } with a rise of { $rise } from heap { $from }
survey-no-time = no period proved up to heap { $last }, where the time ran out; largest value { $max }
survey-no-memory = no period proved up to heap { $last }, where the memory ran out; largest value { $max }
survey-misere-size = order { $order }, P-portion { $losing }
survey-misere-whole = { $size }; whole, with period { $period } from heap { $from }
survey-misere-partial = { $size }; proved up to heap { $last }
survey-misere-no-time = { $size }; proved up to heap { $last }, where the time ran out
survey-misere-no-memory = { $size }; proved up to heap { $last }, where the memory ran out
survey-resumed = Games already in the file: { $done } of { $all }.
survey-again = Rows that ran out of time or memory, and will be tried again: { $n }.
progress-games = Games

error-survey-pattern = `{ $found }` is not a pattern of octal games.
hint-survey-pattern = Write 0, 4 or ?, a point, and then digits or ?, in quotes: "0.???". Rules need a named number: "take 1,m" with { OPTION("let") } m=2..9.
error-survey-size = A pattern may have at most { $blanks } question marks and { $places } places.
hint-survey-shard = Write I/N, with I from 1 to N: `{ OPTION("shard") } 1/4`.
error-survey-foreign = { $path } is not the output of this survey: line { $line } does not fit.
hint-survey-resume = The file was left as it is. To resume, give the same pattern, { OPTION("misere") }, { OPTION("to") }, { OPTION("shard") } and format; or name another file.
hint-survey-spreadsheet = { $damage } The file was left as it is. Resume from the original, and import a copy into the spreadsheet with its columns as text.
error-survey-number = A spreadsheet seems to have turned `{ $meant }` into `{ $found }`.
error-survey-separator = A spreadsheet seems to have saved it with another separator than the comma.
error-survey-busy = Another survey is writing to { $path }.

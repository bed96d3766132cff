# The written answer to "for which starts?", and to why no win comes sooner.

exam-answer-heading = The answer and the strategy
exam-sooner-heading = Why no sooner
exam-sooner = The table has every first move, with the best reply to it. The winner hurries, and the loser holds out as long as possible.
exam-cell-wins = { $player } wins by own move { $n }
exam-no-faster = In no row does { $winner } win in fewer than { $n } moves, so no faster win can be forced.
exam-delays = So { $loser } can begin in such a way that { $winner } needs { $n } moves, and no faster win can be forced.

## Ranges of starts. `$sizes` and `$answer` are "S = 31, 34" or exam-none. `$played` and `$reply` are
## a move with what it leaves: “add 1” → 8.

exam-first = { $mover } moves first.
exam-none = no such S
exam-at-once-heading = Where one move decides
exam-method = We work back from the end of the game.
exam-won-in-one = { $first } can win with the first move exactly for { $sizes }.
exam-lost-in-one = { $second } wins with the first reply, whatever { $first } plays, exactly for { $sizes }.
exam-question = Question { $n }
exam-answer = Answer: { $answer }.
exam-ask-blunder = { $first } makes an unlucky first move, and { $second } wins with the first reply. What is the least S at which that can happen?
exam-blunder = From { $heaps }, { $first } plays { $played }. Then { $second } plays { $reply }, and wins. With a smaller S, no first move leaves a position that one move wins.
exam-ask-won = For which S can { $first } not win with the first move, but win with the second, whatever { $second } plays?
exam-win = For S = { $size }, no move wins at once from { $heaps }. So { $first } plays { $played }.
exam-as-above = The replies from there are given above.
exam-likewise = The other sizes go the same way.
exam-ask-lost = What is the least S at which { $second } wins with the first or the second reply, whatever { $first } plays, but cannot be sure to win with the first?
exam-loss = From { $heaps }, { $first } can play { $played }, and then { $second } has no move that wins at once. But two moves are always enough.
exam-all-lost = The same holds exactly for { $sizes }.
exam-summary-heading = The answers together
exam-summary = Question 1: { $one }. Question 2: { $two }. Question 3: { $three }.
exam-which-heading = Which starts lose

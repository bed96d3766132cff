# -

exam-answer-heading = Ответ и стратегия
exam-sooner-heading = Почему не раньше
exam-sooner = В таблице перечислены все первые ходы и лучший ответ на каждый. Победитель спешит, а проигрывающий держится как можно дольше.
exam-cell-wins = { $player } выигрывает своим { $n }-м ходом
exam-no-faster = Ни в одной строке { $winner } не выигрывает раньше своего { $n }-го хода, поэтому гарантировать более быстрый выигрыш нельзя.
exam-delays = Значит, { $loser } может начать так, что { $winner } выигрывает только своим { $n }-м ходом. Гарантировать более быстрый выигрыш нельзя.
exam-first = { $mover } moves first.
exam-none = no such S
exam-at-once-heading = Where one move decides
exam-method = We work back from the end of the game.
exam-won-in-one = { $first } can win with the first move: { $sizes }.
exam-lost-in-one = { $second } wins with the first reply, whatever { $first } plays: { $sizes }.
exam-question = Question { $n }
exam-answer = Answer: { $answer }.
exam-ask-blunder = { $first } makes an unlucky first move, and { $second } wins with the first reply. What is the least S at which that can happen?
exam-blunder = From { $heaps }, { $first } plays { $played }. Then { $second } plays { $reply }, and wins. With a smaller S, no first move leaves a position that one move wins.
exam-ask-won = For which S can { $first } not win with the first move, but win with the second, whatever { $second } plays?
exam-win = For S = { $size }, no move wins at once from { $heaps }. So { $first } plays { $played }.
exam-likewise = The other sizes go the same way.
exam-ask-lost = What is the least S at which { $second } wins with the first or the second reply, whatever { $first } plays, but cannot be sure to win with the first?
exam-loss = From { $heaps }, { $first } can play { $played }, and then { $second } has no move that wins at once. But two moves are always enough.
exam-all-lost = The same holds exactly for { $sizes }.
exam-summary-heading = The answers together
exam-summary = Question 1: { $one }. Question 2: { $two }. Question 3: { $three }.
exam-which-heading = Which starts lose

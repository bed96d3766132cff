# -

exam-answer-heading = Odpowiedź i strategia
exam-sooner-heading = Dlaczego nie szybciej
exam-sooner = W tabeli są wszystkie pierwsze ruchy i najlepsza odpowiedź na każdy z nich. Zwycięzca się spieszy, a przegrywający broni się jak najdłużej.
exam-cell-wins = { $player } wygrywa swoim { $n }. ruchem
exam-no-faster = W żadnym wierszu { $winner } nie wygrywa wcześniej niż swoim { $n }. ruchem, więc szybszej wygranej nie da się wymusić.
exam-delays = Zatem { $loser } może zacząć tak, że { $winner } wygrywa dopiero swoim { $n }. ruchem. Szybszej wygranej nie da się wymusić.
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

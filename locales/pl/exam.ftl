# Pisemne rozwiązanie zadania „dla jakich pozycji początkowych?” oraz dowód, że szybciej wygrać się nie da.

exam-answer-heading = Odpowiedź i strategia
exam-sooner-heading = Dlaczego nie da się szybciej
exam-sooner = W tabeli są wszystkie pierwsze ruchy i najlepsza odpowiedź na każdy z nich. Kto wygrywa, ten się spieszy, a kto przegrywa, broni się jak najdłużej.
exam-cell-wins = { $player } wygrywa { noun-in-own-move }
exam-no-faster = W żadnym wierszu { $winner } nie wygrywa wcześniej niż { noun-in-own-move }, więc szybszej wygranej nie da się wymusić.
exam-delays = Zatem { $loser } może zacząć tak, że { $winner } wygrywa dopiero { noun-in-own-move }. Szybszej wygranej nie da się wymusić.

## Zakresy pozycji początkowych. `$sizes` i `$answer` to „S = 31, 34” albo exam-none. `$played` i `$reply`
## to ruch wraz z tym, co po nim zostaje: „dołóż 1” → 8.

exam-first = Zaczyna { $mover }.
exam-none = nie ma takiego S
exam-at-once-heading = Kiedy rozstrzyga jeden ruch
exam-method = Analizujemy grę od końca.
exam-won-in-one = { $first } może wygrać już w pierwszym ruchu wtedy i tylko wtedy, gdy { $sizes }.
exam-lost-in-one = { $second } wygrywa w swoim pierwszym ruchu, niezależnie od tego, jak zaczyna { $first }, wtedy i tylko wtedy, gdy { $sizes }.
exam-question = Zadanie { $n }
exam-answer = Odpowiedź: { $answer }.
exam-ask-blunder = { $first } zaczyna od nieudanego ruchu, po którym { $second } od razu wygrywa. Dla jakiego najmniejszego S jest to możliwe?
exam-blunder = W pozycji { $heaps } { $first } gra { $played }. Wtedy { $second } odpowiada { $reply } i wygrywa. Dla mniejszych S po żadnym pierwszym ruchu nie da się wygrać od razu.
exam-ask-won = Dla jakich S { $first } nie może wygrać w pierwszym ruchu, ale może wygrać w swoim drugim ruchu, niezależnie od tego, jak gra { $second }?
exam-win = Dla S = { $size } mamy pozycję { $heaps }, w której żaden ruch nie wygrywa od razu. { $first } gra więc { $played }.
exam-as-above = Odpowiedzi w tej pozycji podano wyżej.
exam-likewise = Dla pozostałych wartości S rozumujemy tak samo.
exam-ask-lost = Dla jakiego najmniejszego S { $second } wygrywa w swoim pierwszym lub drugim ruchu, niezależnie od tego, jak gra { $first }, ale nie może zapewnić sobie wygranej już w pierwszym?
exam-loss = W pozycji { $heaps } { $first } może zagrać { $played } i wtedy { $second } nie ma ruchu, który od razu wygrywa. Dwa ruchy jednak zawsze wystarczą.
exam-all-lost = Wszystkie wartości spełniające warunki zadania: { $sizes }.
exam-summary-heading = Zestawienie odpowiedzi
exam-summary = Zadanie 1: { $one }. Zadanie 2: { $two }. Zadanie 3: { $three }.
exam-which-heading = Które pozycje są przegrywające

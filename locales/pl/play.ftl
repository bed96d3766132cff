# Rozgrywka.

## Słowa, które można wpisać, rozdzielone spacjami. Muszą obejmować słowa z moves.ftl.

play-words-hint = podpowiedź podpowiedz rada
play-words-undo = cofnij
play-words-moves = ruchy
play-words-help = pomoc
play-words-quit = koniec wyjdź zakończ
play-words-take = weź zabierz odejmij biorę
play-words-add = dodaj dołóż
play-words-multiply = pomnóż razy
play-words-double = double
play-words-triple = triple
play-words-divide = podziel
play-words-split = rozdziel
play-words-empty = empty
play-words-shift = przełóż przenieś
play-words-merge = połącz
play-words-pass = pas pasuję
play-words-once = jednorazowo raz
play-words-leave = zostaw zostawiając
play-words-both = obu obydwu
play-words-into = na
play-words-by = przez
play-words-heap = stos stosu stosie stosy stosów z ze do w
play-words-ordinals = first second third fourth fifth
play-words-filler = i oraz po nr numer kamień kamienie kamieni

## Początek, plansza i polecenia

play-you = Ty
play-computer = Komputer
play-quoted = „{ $text }”
play-against-perfect = Grasz z komputerem, który gra najlepiej, jak potrafi.
play-against-easy = Grasz z komputerem, który będzie popełniał błędy.
play-against-human = Grają dwie osoby, na zmianę.
play-sides = Ty: { $you }. Komputer: { $computer }.
play-commands = Zamiast ruchu możesz wpisać: podpowiedź, cofnij, ruchy, pomoc lub koniec.
play-example = Wpisz ruch, na przykład „{ $example }”.
play-example-heaps = Wpisz ruch, na przykład „{ $example }”. Stos wskazuje się numerem, a nie wielkością.
play-help-short = Wystarczy sama liczba, jeśli może oznaczać tylko jeden ruch. „2 3” to liczba 2 i stos numer 3. „zostaw 3,4,1” podaje stosy po twoim ruchu.
play-help-commands =
    podpowiedź  pokazuje najlepszy ruch
    cofnij      cofa twój ostatni ruch
    ruchy       wypisuje dozwolone ruchy
    pomoc       pokazuje ten tekst
    koniec      przerywa grę
play-board-only-heap = Stos:
play-board-heap = Stos { $n }:
play-board-cut = … (liczba wszystkich stosów: { $n })
play-all-moves = Dozwolone ruchy (każdy wynik tylko raz):
play-some-moves = Niektóre z dozwolonych ruchów (jest ich więcej):
play-hint-win = Podpowiedź: ruch „{ $best }” prowadzi do wygranej.
play-hint-draw = Podpowiedź: ruch „{ $best }” utrzymuje remis. Wygranej nie da się wymusić.
play-hint-loss = Podpowiedź: przy najlepszej grze przeciwnika każdy ruch przegrywa. Zagraj „{ $best }” i licz na błąd.
play-hint-unknown = Podpowiedź: nie wiadomo, który ruch jest najlepszy, bo wyczerpał się limit. Możesz zagrać „{ $best }”.
play-undo-nothing = Nie masz ruchu do cofnięcia.
play-undo-one = Cofnięto ostatni ruch.
play-undo-both = Cofnięto twój ostatni ruch i odpowiedź na niego.
play-guess = Limit wyczerpał się, zanim komputer rozwiązał tę pozycję, więc jego ruchy mogą nie być najlepsze.

## Dlaczego wpis został odrzucony

play-unreadable = To nie jest ani ruch, ani polecenie.
play-unknown-word = Słowo „{ $found }” nie należy do żadnego ruchu ani polecenia.
play-misspelt = Nieznane słowo „{ $found }”. Czy chodzi o „{ $near }”?
play-bad-number = „{ $found }” nie jest liczbą całkowitą o co najwyżej 10 000 cyfr.
play-negative = Liczba w ruchu nie może być ujemna.
play-line-too-long = wiersz na wejściu jest za długi, by mógł być ruchem
play-zero = 0 to nie ruch: liczba musi wynosić co najmniej 1.
play-no-change = Stos by się nie zmienił, więc to nie jest ruch.
play-only-one-heap = Jest tylko jeden stos, więc pomiń jego numer.
play-no-such-heap = Nie ma takiego stosu. Podaj numer stosu, od 1 do { $n }, a nie jego wielkość.
play-heap-twice = Stos { $heap } podano dwa razy.
play-empty-heap = Stos { $heap } jest pusty.
play-too-many = To za dużo: stos ma tylko { $stones }.
play-too-many-in = To za dużo: stos { $heap } ma tylko { $stones }.
play-too-many-anywhere = To za dużo: największy stos ma tylko { $stones }.
play-wrong-sum = Części muszą dawać w sumie { $rest }, a te dają { $sum }.
play-repeat = Taki ruch z liczbą { $k } był przed chwilą i nie wolno go powtórzyć.
play-repeat-own = Taki był twój poprzedni ruch, z liczbą { $k }, i nie wolno ci go powtórzyć.
play-repeat-heap = Przeciwnik właśnie ruszył stos { $heap }, więc musisz wybrać inny.
play-spent = Taki ruch wolno wykonać tylko raz w grze, a już został wykonany.
play-not-once = To nie jest ruch z żadnej niewykorzystanej zasady `once:`.
play-not-yours = Taki ruch może wykonać tylko druga strona.
play-opening-only = Tak wolno zagrać tylko w pierwszym ruchu partii.
play-not-in-opening = Tak nie wolno zagrać w pierwszym ruchu partii.
play-condition-fails = Ten ruch wymaga warunku { $condition }, który tu nie jest spełniony. Reguła brzmi: { $rule }
play-not-in-set = Liczba { $k } nie jest tu dozwolona. Zasady pozwalają na: { $rules }
play-too-many-heaps = Ruch może zmienić { $n-count ->
    [one] tylko jeden stos
    [few] najwyżej { $n } stosy
   *[many] najwyżej { $n } stosów
}.
play-not-neighbours = Te stosy ze sobą nie sąsiadują.
play-no-such-move = Nie ma tu takiego ruchu. Zasady pozwalają na: { $rules }
play-ambiguous = To może oznaczać różne ruchy, na przykład { $moves }. Wpisz cały ruch.
play-unchecked = Nie udało się sprawdzić tego ruchu. { $cause }

## Koniec

play-unfinished = Partia pozostaje niedokończona.
play-stuck-loses = Nie ma już żadnego ruchu, a kto wykonał ostatni ruch, ten wygrywa.
play-stuck-wins = Nie ma już żadnego ruchu, a kto wykonał ostatni ruch, ten przegrywa.
play-condition-wins = Teraz { $condition }, więc kto wykonał ostatni ruch, ten wygrywa.
play-condition-loses = Teraz { $condition }, więc kto wykonał ostatni ruch, ten przegrywa.
play-condition-draws = Teraz { $condition }, a to kończy grę.
play-you-win = Wygrywasz!
play-computer-wins = Wygrywa komputer.
play-wins = Wygrywa { $winner }!
play-draw = Remis.
play-over-at-start = Gra skończyła się przed pierwszym ruchem, tak jakby ostatni ruch wykonała strona, która teraz czeka.
play-review-lost = Strona przegrana niczego nie zmarnowała: partia była przegrana od początku, a druga strona nie popełniła błędu.
play-review-drawn = Nikt niczego nie zmarnował: przy najlepszej grze ta partia kończy się remisem.
play-review-unknown = Nie wiadomo, gdzie rozstrzygnęła się partia: wcześniej wyczerpał się limit.
play-review-win-thrown = Wygrana przepadła w ruchu nr { $n }:
play-review-draw-thrown = Remis przepadł w ruchu nr { $n }:
play-review-keeps-win = Wygraną utrzymałby ruch
play-review-keeps-draw = Remis utrzymałby ruch

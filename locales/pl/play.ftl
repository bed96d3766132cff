# Rozgrywka.

## Słowa, które można wpisać, rozdzielone spacjami. Muszą obejmować słowa z moves.ftl.

play-words-hint = podpowiedź podpowiedz rada
play-words-why = dlaczego czemu
play-words-undo = cofnij
play-words-moves = ruchy
play-words-help = pomoc
play-words-quit = koniec wyjdź zakończ
play-words-take = weź zabierz odejmij biorę
play-words-add = dodaj dołóż
play-words-multiply = pomnóż razy
play-words-double = podwój
play-words-triple = potrój
play-words-divide = podziel
play-words-split = rozdziel
play-words-empty = opróżnij
play-words-shift = przełóż przenieś
play-words-merge = połącz
play-words-replace = zamień
play-words-pass = pas pasuję spasuj
play-words-once = jednorazowo raz
play-words-both = obu obydwu
play-words-each = każdego wszystkich
play-words-apiece = po
play-words-into = na
play-words-by = przez
play-words-from = z ze od
play-words-to = do na
play-words-in = w
play-words-of = { "" }
play-words-out = { "" }
play-words-with = z ze mającego
play-words-and = i oraz
play-words-heap = stos stosu stosie stosy stosów
play-words-left = lewa lewą lewej lewego lewo lewy
play-words-right = prawa prawą prawej prawego prawo prawy
play-words-end = końca strony
play-words-stones = kamień kamienie kamieni kamieniem kamieniami patyczek patyczki patyczków patyczkiem patyczkami zapałka zapałkę zapałki zapałek zapałkami moneta monetę monety monet monetami
play-words-number = nr numer
play-words-turn = ruch
play-words-article = { "" }
play-words-ordinal-mark = stosu stosie
play-words-leave = zostaw zostawiając
# Dla stosów 1, 2, 3 i tak dalej. Ukośnik rozdziela formy jednego słowa.
play-words-ordinals = pierwszy/pierwszego/pierwszym drugi/drugiego/drugim trzeci/trzeciego/trzecim czwarty/czwartego/czwartym piąty/piątego/piątym

## Początek, plansza i polecenia

play-you = Ty
play-computer = Komputer
play-quoted = „{ $text }”
play-against-perfect = Grasz z komputerem, który gra najlepiej, jak potrafi.
play-against-easy = Grasz z komputerem, który będzie popełniał błędy.
play-against-human = Grają dwie osoby, na zmianę.
play-sides = Ty: { $you }. Komputer: { $computer }.
play-commands = Zamiast ruchu możesz wpisać: podpowiedź, dlaczego, cofnij, ruchy, pomoc lub koniec.
play-example = Wpisz ruch, na przykład „{ $example }”.
play-example-heaps = Wpisz ruch, na przykład „{ $example }”. Stos możesz też wskazać numerem, ale nie liczbą { noun-many-gen }.
play-help-short = Wystarczy sama liczba, jeśli może oznaczać tylko jeden ruch. „2 3” to ruch z liczbą 2 na trzecim stosie. Możesz też podać, co ma zostać na stosach: „zostaw 3,4,1”.
play-help-commands =
    podpowiedź  podaje pomysł, za kolejnym razem stos, a potem ruch
    dlaczego    objaśnia ostatnie ruchy
    cofnij      cofa twój ostatni ruch
    ruchy       wypisuje dozwolone ruchy
    pomoc       pokazuje ten tekst
    koniec      przerywa grę
play-board-only-heap = { $about ->
    [number] Liczba:
   *[heaps] Stos:
}
play-board-heap = Stos nr { $n }:
play-board-cut = … (liczba wszystkich stosów: { $n })
play-all-moves = Dozwolone ruchy (z tych, które dają to samo, tylko jeden):
play-some-moves = Niektóre z dozwolonych ruchów (jest ich więcej):
play-hint-win = Podpowiedź: ruch „{ $best }” prowadzi do wygranej.
play-hint-draw = Podpowiedź: ruch „{ $best }” utrzymuje remis. Wygranej nie da się wymusić.
play-hint-loss = Podpowiedź: przy najlepszej grze przeciwnika każdy ruch przegrywa. Zagraj „{ $best }” i licz na błąd.
play-hint-unknown = Podpowiedź: nie wiadomo, który ruch jest najlepszy, bo wyczerpał się limit. Możesz zagrać „{ $best }”.
play-hint-idea = Podpowiedź: możesz wygrać. Pomysł: { $idea }.
play-hint-more = Po więcej wpisz „podpowiedź” jeszcze raz.
play-hint-heaps = Podpowiedź: spójrz na { $n-count ->
    [one] stos
   *[other] stosy
} nr { $heaps }.
play-idea-search = idź od końca i zostaw pozycję, w której każdy ruch przegrywa
play-why-nothing = Nikt jeszcze nie wykonał ruchu.
play-why-move = { $side }: { $played }, z { $from } na { $to }.
play-why-wins = Ten ruch utrzymuje wygraną.
play-why-hopeless = Lepszego ruchu nie było.
play-why-holds = Ten ruch utrzymuje remis, a wygrać się nie dało.
play-why-mistake = To był błąd, który kosztował { $had ->
    [draw] remis
   *[win] wygraną
}.
play-why-better = Trzeba było zagrać „{ $played }” i zostawić { $left }.
play-why-unknown = Nie wiadomo, czy to dobry ruch, bo wyczerpał się limit.
play-why-searched = W pozycji { $heaps } gracz, który ma ruch, przegrywa, bo na każdy ruch jest wygrywająca odpowiedź.
play-undo-nothing = Nie masz ruchu do cofnięcia.
play-undo-one = Cofnięto ostatni ruch.
play-undo-both = Cofnięto twój ostatni ruch i odpowiedź na niego.
play-guess = Limit wyczerpał się, zanim komputer rozwiązał tę pozycję, więc jego ruchy mogą nie być najlepsze.

## Dlaczego wpis został odrzucony

play-unreadable = To nie jest ani ruch, ani polecenie.
play-unknown-word = Słowo „{ $found }” nie występuje w żadnym ruchu ani poleceniu.
play-misspelt = Nieznane słowo „{ $found }”. Czy chodzi o „{ $near }”?
play-bad-number = „{ $found }” nie jest liczbą całkowitą o co najwyżej 10 000 cyfr.
play-negative = Liczba w ruchu nie może być ujemna.
play-grouped = Zapisz liczbę bez spacji i przecinków między cyframi.
play-bare-list = Z tych liczb nie wynika, o który ruch chodzi. Jeśli to stosy po ruchu, wpisz „{ $leave }”.
play-bad-arrow = Po strzałce mogą stać tylko stosy, które zostają po ruchu.
play-wrong-arrow = Po tym ruchu nie zostają stosy podane za strzałką.
play-not-two = Słowo „obu” wymaga dokładnie dwóch stosów. Podaj numer każdego z nich.
play-no-such-size = Nie ma stosu tej wielkości: { $stones }.
play-shared-size = Kilka stosów ma tę wielkość: { $stones }. Podaj numer jednego z nich.
play-line-too-long = wiersz na wejściu jest za długi, by mógł być ruchem
play-zero = 0 to nie ruch: liczba musi wynosić co najmniej 1.
play-no-change = Stos by się nie zmienił, więc to nie jest ruch.
play-only-one-heap = Jest tylko jeden stos, więc pomiń jego numer.
play-no-such-heap = Nie ma takiego stosu. Podaj jego numer, od 1 do { $n }, a nie liczbę { noun-many-gen }.
play-heap-twice = W tym ruchu { noun-heap } występuje dwa razy.
play-empty-heap = Na { noun-heap-loc } nie ma już { noun-many-gen }.
play-too-many = To za dużo: cały stos to tylko { $stones }.
play-too-many-in = To za dużo: cały { noun-heap } to tylko { $stones }.
play-too-many-anywhere = To za dużo: największy stos to tylko { $stones }.
play-wrong-sum = Części muszą dawać w sumie { $rest }, a te dają { $sum }.
play-repeat = Przeciwnik właśnie wykonał taki ruch z liczbą { $k } i nie wolno go powtórzyć.
play-repeat-own = Ruch z liczbą { $k } był twoim poprzednim ruchem i nie wolno ci go powtórzyć.
play-repeat-heap = Przeciwnik właśnie zagrał na { noun-heap-loc }, więc musisz wybrać inny.
play-spent = Taki ruch wolno wykonać tylko raz w grze, a już został wykonany.
play-not-once = Tego ruchu nie dopuszcza żadna niewykorzystana zasada `once:`.
play-not-yours = Taki ruch może wykonać tylko druga strona.
play-opening-only = Tak wolno zagrać tylko w pierwszym ruchu partii.
play-not-in-opening = Tak nie wolno zagrać w pierwszym ruchu partii.
play-condition-fails = Ten ruch wolno wykonać tylko wtedy, gdy { $condition }, a tu tak nie jest. Zasada brzmi: { $rule }
play-not-in-set = Liczba { $k } nie jest tu dozwolona. Dozwolone ruchy: { $rules }
play-too-many-heaps = Ruch może zmienić { $n-count ->
    [one] tylko jeden stos
    [few] najwyżej { $n } stosy
   *[many] najwyżej { $n } stosów
}.
play-not-neighbours = Te stosy ze sobą nie sąsiadują.
play-not-at-the-end = Ruch trzeba wykonać na końcu rzędu. Stosy, których możesz teraz użyć: { $heaps }.
play-no-such-move = Nie ma tu takiego ruchu. Dozwolone ruchy: { $rules }
play-ambiguous = To może oznaczać różne ruchy, na przykład { $moves }. Wpisz cały ruch.
play-unchecked = Nie udało się sprawdzić tego ruchu. { $cause }

## Koniec

play-unfinished = Partia pozostaje niedokończona.
play-stuck-loses = Nie ma już ruchów. Wygrywa ten, kto wykonał ostatni ruch.
play-stuck-wins = Nie ma już ruchów. Przegrywa ten, kto wykonał ostatni ruch.
play-condition-wins = Teraz { $condition }, więc wygrywa ten, kto wykonał ostatni ruch.
play-condition-loses = Teraz { $condition }, więc przegrywa ten, kto wykonał ostatni ruch.
play-condition-draws = Teraz { $condition }, a to kończy grę.
play-you-win = Wygrywasz!
play-computer-wins = Wygrywa komputer.
play-wins = Wygrywa { $winner }!
play-draw = Remis.
play-over-at-start = Gra skończyła się przed pierwszym ruchem, tak jakby ostatni ruch wykonała strona, która teraz czeka.
play-review-lost = Tej porażki nie dało się uniknąć: pozycja była przegrywająca od początku, a zwycięzca nie popełnił błędu.
play-review-drawn = Nikt nie popełnił błędu: przy najlepszej grze obu stron ta partia kończy się remisem.
play-review-unknown = Nie wiadomo, gdzie rozstrzygnęła się partia: wcześniej wyczerpał się limit.
play-review-win-thrown = Wygrana przepadła w ruchu nr { $n }:
play-review-draw-thrown = Remis przepadł w ruchu nr { $n }:
play-review-keeps-win = Wygraną dawał ruch
play-review-keeps-draw = Remis dawał ruch

# Pliki PNG i PDF oraz lekcja z rysunkami.

error-unprintable = Nie udało się przekształcić rysunku: { $cause }.
error-not-built = Ta wersja nie zapisuje formatu { $format }: zbudowano ją bez opcji Cargo `render`.
error-png-size = Rysunek ma wymiary { $width } × { $height } pikseli, a to za dużo na plik PNG.
hint-png-size = Zapisz go jako .svg lub .pdf albo narysuj mniejszą część gry.
error-tex-size = Siatka ma za dużo znaczników, by TeX mógł ją złożyć.
hint-tex-size = Zapisz ją jako .pdf lub .png i wstaw ten plik do dokumentu albo wybierz mniejsze zakresy.

handout-written = Zapisano lekcję w pliku { $path }.
handout-title = Kto wygrywa i jak?
handout-title-open = Czy ktoś może zapewnić sobie wygraną?
handout-title-starts = Kto wygrywa w zależności od pozycji początkowej?
error-slides-format = Slajdy można zapisać tylko jako PDF.
hint-slides-format = { FRONT() ->
    [cli] Dopisz -o slajdy.pdf.
   *[other] Wybierz format pdf.
}
hint-needs-handout = Podaj plik, na przykład -o lekcja.pdf.

## Podpisy pod rysunkami lekcji. Nie nazywają kolorów, bo strona może być czarno-biała.

figure-caption = Rys. { $n }. { $caption }
figure-grown = { $n-count ->
    [1] Każda strzałka to ruch, który może wykonać { $mover }. W polu widać, co po nim zostaje.
    [2] Pod każdym polem dorysowujemy ruchy, które ma tam { $mover }.
   *[other] Drzewo po { $n } ruchach. Rysujemy dalej, aż skończą się wszystkie gałęzie.
}
figure-endings = Całe drzewo. Każda gwiazdka to koniec jednej partii; widać przy niej, kto wygrywa.
figure-endings-cut = Całe drzewo nie mieści się na stronie. Oto drzewo do ruchu nr { $n }.
figure-climb = Dół drzewa, od ruchu nr { $n }. Gruba strzałka to ruch wymuszony, a przerywana to błąd.
figure-finished = Gotowe drzewo. Kto ma ruch na ciemnym polu, ten przegrywa.
figure-graph = Gotowe drzewo, każda pozycja tylko raz. Kto ma ruch na ciemnym polu, ten przegrywa.
figure-strategy = Strategia: { $player } wybiera jeden najlepszy ruch, a przeciwnik próbuje wszystkich.
figure-strategy-cut = Strategia do ruchu nr { $n }: { $player } wybiera jeden najlepszy ruch, a przeciwnik próbuje wszystkich.
figure-line = Liczby z ciemnych pól zostawiaj przeciwnikowi.
figure-runs = Każde pole to przedział liczb. Liczby z ciemnych pól zostawiaj przeciwnikowi.
figure-any-game = Jeden z możliwych początków. Każdy inny byłby równie dobry.
figure-grid = Każde pole to para stosów. Pary z ciemnych pól zostawiaj przeciwnikowi.
figure-starts = Inne pozycje początkowe. Kto zaczyna z ciemnego pola, ten przegrywa.
figure-lines = Ten sam stos bywa wygrywający albo przegrywający, więc każdy przypadek ma własną oś.
figure-line-start = Na początku gry{ $notes }:
figure-line-later = W dalszej grze:
figure-line-when = W dalszej grze ({ $notes }):
figure-ranges = Pozycje początkowe. Na ciemnych polach { $mover } przegrywa.
figure-start = Początek gry
figure-played = { $player }: { $played }
figure-mirror = Po każdej odpowiedzi znów mamy pary równych stosów.
figure-groups = Każdy rząd to stos podzielony na grupki. Pod kreską liczymy grupki każdej wielkości.
figure-balanced = Równowaga
figure-restore = Po ruchu niektóre liczby grupek są nieparzyste (zaznaczone). Po odpowiedzi znów wszystkie są parzyste.
figure-one-big = Został jeden duży stos
figure-endgame = Zostaje nieparzysta liczba pojedynczych { noun-many-gen }, więc { noun-last-acc } weźmie przeciwnik.

# Strona w przeglądarce. Te komunikaty nie mają zmiennych.

web-tagline = Zagraj, a potem zobacz, skąd bierze się wygrana.
web-language = Język
web-views = Widoki
web-play = Gra
web-lesson = Lekcja
web-tree = Drzewo
web-table = Tabela
web-offline = Serwer nie odpowiada. Sprawdź, czy laststone serve nadal działa.

web-rules = Zasady
web-change = Zmień grę
web-game = Gra
web-own-rules = Własne zasady
web-heaps = Stosy, np. 3 4 5
web-amounts = Ile kamieni wolno wziąć
web-ending = Kto wykona ostatni ruch, ten
web-last-wins = wygrywa
web-last-loses = przegrywa
web-rule-text = Albo wpisz dowolne zasady
web-fix = Popraw zaznaczone pole w części „Zmień grę”.
web-first = Pierwszy gracz
web-second = Drugi gracz
web-dog = Pies
web-elephant = Słoń

web-to-move = Ruch ma
web-winner = Wygrywa
web-drawn = Gra kończy się remisem
web-heap = Stos
web-stone = Kamień
web-your-move = Wskaż kamień, od którego chcesz brać, albo wybierz ruch:
web-choose-move = Wybierz ruch:
web-which-move = O który ruch chodzi?
web-no-such-move = Żaden ruch z listy nie zaczyna się od tego kamienia. Wybierz jeden z tych:
web-all-moves = Pokaż wszystkie ruchy
web-thinking = Komputer myśli…
web-type-move = Ruchów jest więcej. Wpisz swój
web-make-move = Wykonaj ruch
web-undo = Cofnij
web-restart = Od nowa
web-hints = Podpowiedzi
web-opponent = Przeciwnik
web-perfect = Bezbłędny komputer
web-easy = Komputer, który się myli
web-friend = Druga osoba
web-side = Grasz jako
web-side-first = pierwszy gracz
web-side-second = drugi gracz
web-log = Dotychczasowe ruchy

web-back = Wstecz
web-next = Dalej
web-zoom-in = Powiększ
web-zoom-out = Pomniejsz
web-zoom-fit = Dopasuj
web-picture = Rysunek. Przeciągnij go lub użyj strzałek.
web-tree-help = Rozwiń ruch, aby zobaczyć odpowiedzi na niego, tak głęboko, jak chcesz.
web-start = Początek
web-play-here = Graj od tej pozycji
web-more-moves = Dalszych ruchów nie pokazano.

web-range = Zakres dla każdego stosu
web-show = Pokaż
web-table-help = Każde pole to pozycja początkowa. Wybierz jedno, aby z niej zagrać.
web-outcome-win = zaczynający wygrywa
web-outcome-loss = zaczynający przegrywa
web-outcome-draw = remis
web-outcome-unknown = nie wiadomo

web-downloads = Pobierz
web-strategy = Strategia
web-worksheet = Karta pracy
web-share = Aby udostępnić ten widok, skopiuj adres strony.

# PNG and PDF files, and the illustrated lesson.

error-unprintable = Nie udało się przekształcić rysunku: { $cause }.
error-not-built = Ta wersja nie zapisuje formatu { $format }: zbudowano ją bez opcji Cargo `render`.
error-png-size = Rysunek ma wymiary { $width } × { $height } pikseli, a to za dużo na plik PNG.
hint-png-size = Zapisz go jako .svg lub .pdf albo narysuj mniejszą część gry.

handout-written = Zapisano lekcję w pliku { $path }.
handout-title = Kto wygrywa i jak?
handout-title-open = Czy ktoś może wymusić wygraną?
handout-too-large = Całe drzewo byłoby na kartce nieczytelne, więc go nie rysujemy.
handout-climb = Tutaj doszliśmy od dołu do { $n }. ruchu. Ten ruch i wszystkie późniejsze są już ocenione, a wcześniejsze jeszcze nie.
handout-graph = Na tym grafie każda pozycja występuje tylko raz, bez względu na to, jak do niej doszło.
handout-strategy = W drzewie strategii zostawiamy tylko to, co potrzebne: { $player } wybiera za każdym razem jeden najlepszy ruch, a ruchy przeciwnika uwzględniamy wszystkie.
handout-strategy-cut = Żeby rysunek zmieścił się na kartce, kończymy go na { $n }. ruchu.
handout-no-strategy-tree = Drzewo strategii nie mieści się na kartce, więc posłużymy się opisem i tabelami.
handout-other-starts = Inne pozycje początkowe
handout-line = Oto wynik gracza, który ma ruch, dla każdej wielkości stosu od { $low } do { $high }.
handout-grid = Oto wynik gracza, który ma ruch, dla każdej pary stosów o wielkościach od { $low } do { $high }.

## The exam answer

exam-answer-heading = Odpowiedź i strategia
exam-sooner-heading = Dlaczego nie szybciej
exam-sooner = W tabeli są wszystkie pierwsze ruchy i najlepsza odpowiedź na każdy z nich. Zwycięzca się spieszy, a przegrywający broni się jak najdłużej.
exam-cell-wins = { $player } wygrywa swoim { $n }. ruchem
exam-no-faster = W żadnym wierszu { $winner } nie wygrywa wcześniej niż swoim { $n }. ruchem, więc szybszej wygranej nie da się wymusić.
exam-delays = Zatem { $loser } może zacząć tak, że { $winner } wygrywa dopiero swoim { $n }. ruchem. Szybszej wygranej nie da się wymusić.

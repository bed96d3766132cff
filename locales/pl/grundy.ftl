## grundy

grundy-proved = Udowodniono: od stosu wielkości { $preperiod } wartości powtarzają się z okresem { $period }.
grundy-never = Udowodniono: wartości rosną nieograniczenie, więc nie mają okresu.
grundy-unproved = Wartości dla stosów od 0 do { $last } nie dowodzą żadnego okresu.
grundy-rising = Udowodniono: od stosu wielkości { $from } wartości powtarzają się z okresem { $period }, za każdym razem rosnąc o { $rise } (saltus).
grundy-saltus = Zaobserwowano, bez dowodu: od stosu wielkości { $from } wartości powtarzają się z okresem { $period }, za każdym razem rosnąc o { $rise } (saltus).
grundy-saltus-broken = Zaobserwowano: od stosu wielkości { $from } wartości powtarzają się z okresem { $period }, za każdym razem rosnąc o { $rise } (saltus), ale stos wielkości { $heap } łamie tę prawidłowość.
grundy-first = Wartości Grundy'ego, począwszy od pustego stosu: { $values }
grundy-max = Dla stosów od 0 do { $last } największa wartość to { $max }; jako pierwszy ma ją stos wielkości { $heap }.
grundy-checksum = Suma kontrolna dla stosów od 0 do { $last }: { $sum }
grundy-mask = Maska: { $mask }. Rzadkie stosy: { $n } z { $last }.
grundy-mask-parity = { $bits }, z uwzględnieniem parzystości stosu
grundy-rare = Ostatni rzadki stos ma wielkość { $heap }. Rzadkie wartości: { $values }
grundy-open-ended =
    { FRONT() ->
        [cli] Program nie zna twierdzenia, które dowodziłoby okresu przy tych zasadach. Przerwij klawiszami Ctrl-C albo podaj ostatni stos opcją --to N.
       *[other] Program nie zna twierdzenia, które dowodziłoby okresu przy tych zasadach. Podaj ostatni stos opcją `to`.
    }
grundy-resumed = Wznawianie z punktu kontrolnego, od stosu wielkości { $heap }.
grundy-checkpoint-held = Najnowszych wartości nie zapisano w pliku { $path }, bo inny program ma go otwarty.
grundy-no-checkpoint = Punkt kontrolny nie zostanie zapisany: wznawiać można tylko grę Grundy'ego i te gry ósemkowe, które nie są zwykłym zabieraniem kamieni.
progress-heaps = Stosy

plot-title = Wartości Grundy'ego dla stosów od 0 do { $last }
plot-heap = Wielkość stosu
plot-value = Wartość Grundy'ego
plot-repeating = Część okresowa ma kolorowe tło.
plot-shades = Im ciemniejsze pole, tym więcej stosów na nie przypada.

error-grundy-misere = Wartości Grundy'ego opisują grę normalną, a według tych zasad ostatni ruch przegrywa.
hint-grundy-quotient = Do gry w wersji misère służy `{ QUESTION("quotient") }`, a kto wygrywa, pokaże `{ QUESTION("table") }`.
error-grundy-not-sum = Przy tych zasadach pojedynczy stos nie ma wartości Grundy'ego. Każdy ruch musiałby dotyczyć jednego stosu i tylko od niego zależeć, gracze musieliby mieć te same ruchy, a gra kończyć się wtedy, gdy ich zabraknie.
error-grundy-endless = Nie udało się dowieść, że gra od stosu wielkości { $heap } się kończy, więc ten stos nie ma wartości Grundy'ego.
hint-grundy-table = `{ QUESTION("table") }` pokazuje, kto wygrywa, przy dowolnych zasadach.
error-grundy-mixed = W tych zasadach każdy stos ma własną grę, a więc i własne wartości.
hint-grundy-fields = `{ QUESTION("table") }` z polem `grundy` w { OPTION("fields") } podaje wartości całych pozycji.
no-values-partisan = Wartości Grundy'ego nie ma, bo gracze mają różne ruchy lub cele.
no-values-not-normal = Wartości Grundy'ego nie ma, bo wymagają gry, w której ostatni ruch zawsze wygrywa.
no-values-endless = Pozycja, od której gra może trwać bez końca, nie ma wartości Grundy'ego.
no-values-limit = Części wartości Grundy'ego nie obliczono. { $cause }
no-lengths-limit = Części długości rozgrywek nie obliczono. { $cause }
hint-grundy-kernels = Na tym procesorze można wybrać: { $choices }.
error-grundy-lines = Największa liczba wierszy, jaką zapisuje opcja --values, to { $most }.
error-grundy-from = Plik z wartościami zaczynałby się od stosu { $from }, czyli za ostatnim: { $last }.
error-checkpoint-foreign = Plik { $path } nie jest punktem kontrolnym.
error-checkpoint-damaged = Punkt kontrolny { $path } jest uszkodzony lub ucięty.
error-checkpoint-version = Punkt kontrolny { $path } ma format w wersji { $version }, której ten program nie umie odczytać.
error-checkpoint-game = Punkt kontrolny { $path } dotyczy innej gry: { $game }.
hint-other-file = Plik pozostał bez zmian. Aby zacząć od nowa, podaj inny.

## survey

survey-proved = okres { $period } od stosu { $preperiod }; największa wartość { $max }
survey-unproved = brak dowodu okresu do stosu { $last }; największa wartość { $max }
survey-never = brak okresu, bo wartości rosną bez ograniczeń
survey-rising = okres { $period } ze wzrostem o { $rise } od stosu { $from }
survey-saltus = zaobserwowano do stosu { $last }, bez dowodu: okres { $period } ze wzrostem o { $rise } od stosu { $from }
survey-no-time = brak dowodu okresu do stosu { $last }, przy którym skończył się czas; największa wartość { $max }
survey-no-memory = brak dowodu okresu do stosu { $last }, przy którym skończyła się pamięć; największa wartość { $max }
survey-misere-size = rząd { $order }, klasy przegrywające: { $losing }
survey-misere-whole = { $size }; cały iloraz, okres { $period } od stosu { $from }
survey-misere-partial = { $size }; dowód do stosu { $last }
survey-misere-no-time = { $size }; dowód do stosu { $last }, po którym skończył się czas
survey-misere-no-memory = { $size }; dowód do stosu { $last }, po którym skończyła się pamięć
survey-resumed = Gry zapisane już w pliku: { $done } z { $all }.
survey-again = Wiersze, którym zabrakło czasu lub pamięci i które zostaną policzone ponownie: { $n }.
progress-games = Gry

error-survey-pattern = `{ $found }` nie jest wzorcem gier ósemkowych.
hint-survey-pattern = Napisz w cudzysłowie 0, 4 lub ?, kropkę, a po niej cyfry lub znaki ?: "0.???". Zasady wymagają nazwanej liczby: "take 1,m" oraz { OPTION("let") } m=2..9.
error-survey-size = Wzorzec może mieć najwyżej { $blanks } znaków zapytania i { $places } miejsc po kropce.
hint-survey-shard = Napisz I/N, gdzie I jest liczbą od 1 do N: `{ OPTION("shard") } 1/4`.
error-survey-foreign = Plik { $path } nie jest wynikiem tego przeglądu: nie pasuje wiersz { $line }.
hint-survey-resume = Plik pozostał bez zmian. Aby wznowić, podaj ten sam wzorzec, { OPTION("misere") }, { OPTION("to") }, { OPTION("shard") } i format; możesz też wskazać inny plik.
hint-survey-spreadsheet = { $damage } Plik pozostał bez zmian. Wznów pracę z oryginału, a do arkusza zaimportuj kopię, z kolumnami jako tekstem.
error-survey-number = Wygląda na to, że arkusz kalkulacyjny zamienił `{ $meant }` na `{ $found }`.
error-survey-separator = Wygląda na to, że arkusz kalkulacyjny zapisał go z innym separatorem niż przecinek.
error-survey-busy = Do pliku { $path } zapisuje już inny przegląd.

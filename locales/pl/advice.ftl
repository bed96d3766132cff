# Strategie słowami. Każde advice-… i amount-… to część zdania, bez kropki.

advice-lead = Strategia: { $advice }
advice-as-rules = Strategia zapisana jak reguły gry: { $text }
advice-any = każdy ruch jest równie dobry
advice-count = każdy ruch jest równie dobry, wystarczy policzyć ruchy
advice-finish = najpierw sprawdź, czy któryś ruch nie wygrywa od razu
advice-or-finish = jeśli możesz, wygraj od razu; jeśli nie, { $advice }
advice-careful = { $advice }. Nigdy jednak nie kończ gry ruchem, który nie wygrywa
advice-leave = zawsze zostawiaj pozycję, w której { $when }
advice-leave-multiple = zawsze zostawiaj wielokrotność liczby { $modulus }
advice-leave-parity = zawsze zostawiaj { $parity ->
    [even] parzystą
   *[odd] nieparzystą
} liczbę{ $about ->
    [number] { "" }
   *[heaps] { " " }{ noun-many-gen }
}
advice-leave-sizes = zawsze zostawiaj jedną z tych liczb: { $sizes }
advice-leave-size = zostaw { $n }
advice-mirror = wyrównaj stosy, a potem powtarzaj każdy ruch przeciwnika na drugim stosie
advice-even-and-repeat = zostaw parzystą liczbę { noun-many-gen } na { $n-count ->
    [2] obu stosach
   *[other] każdym stosie
}, a potem powtarzaj ruchy przeciwnika
advice-repeat = zostaw pozycję, w której { $when }, a potem powtarzaj ruchy przeciwnika

advice-operation = { $op ->
    [add] { $about ->
        [number] dodaj
       *[heaps] dołóż
    }
    [multiply] pomnóż przez
    [divide] podziel przez
   *[take] { $about ->
        [number] odejmij
       *[heaps] weź
    }
} { $amount }
advice-on = { $form ->
    [short] { advice-operation } { $place }
   *[long] { $place } { advice-operation }
}
advice-both = { $op ->
    [add] dołóż po { $amount } do
   *[take] weź po { $amount } z
} obu stosów
advice-equalise = wyrównaj stosy, { $op ->
    [add] dokładając do mniejszego
   *[take] biorąc z większego
}
advice-match = weź ze stosu o większej reszcie z dzielenia przez { $modulus } tyle, by reszty się zrównały
advice-equal-to = { $place } { $op ->
    [add] dołóż
   *[take] weź
} tyle, by zrównał się ze stosem { $name }
advice-share = opróżnij { $emptied }, a { $shared } rozdziel na { $parts }
advice-go-to = zostaw { $size }
advice-replace = zamień { $heaps } na { $parts }
advice-pass = spasuj
advice-where = { $action }, przyjmując k = { $value }
advice-if = { $action }, jeśli { $when }
advice-stage = { $stage ->
    [first] w pierwszym ruchu
   *[later] później
} { $action }
advice-side = jako { $player } { $action }
advice-or = ; albo
advice-no-repeat = Pomiń ruch, który byłby powtórzeniem.

amount-remainder = tyle, ile wynosi reszta z dzielenia przez { $modulus }
amount-to-remainder = tyle, by { $op ->
    [add] wyszła
   *[take] została
} { $rest-count ->
    [0] wielokrotność liczby { $modulus }
   *[other] liczba dająca resztę { $rest } z dzielenia przez { $modulus }
}
amount-matching = tyle, by oba stosy dawały tę samą resztę z dzielenia przez { $modulus }
amount-total = tyle, by suma stosów { $rest-count ->
    [0] dzieliła się przez { $modulus }
   *[other] dawała resztę { $rest } z dzielenia przez { $modulus }
}
amount-leaving = { $op ->
    [add] tyle, ile brakuje do { $n }
   *[take] { $n-count ->
        [0] wszystko
       *[other] wszystko oprócz { $n }
    }
}
amount-leaving-formula = tyle, by { $op ->
    [add] wyszło
   *[take] zostało
} { $formula }
amount-completing = tyle, by dopełnić ruch przeciwnika do { $n }
amount-same = tyle samo, co przed chwilą przeciwnik
amount-and-the-rest = { $n } i wszystko, co zostanie

## Stos w ruchu: z numerem, z literą, wybrany przez gracza albo ten drugi.

heap-from = { $how ->
    [chosen] z jednego stosu
    [other] z drugiego stosu
    [number] ze stosu nr { $name }
   *[letter] ze stosu { $name }
}
heap-to = { $how ->
    [chosen] do jednego stosu
    [other] do drugiego stosu
    [number] do stosu nr { $name }
   *[letter] do stosu { $name }
}
heap-in = { $how ->
    [chosen] na jednym stosie
    [other] na drugim stosie
    [number] na stosie nr { $name }
   *[letter] na stosie { $name }
}
heap-object = { $how ->
    [chosen] jeden stos
    [other] drugi stos
    [number] stos nr { $name }
   *[letter] stos { $name }
}
said-heap-named = liczba { noun-many-gen } { $how ->
    [chosen] na tym stosie
    [other] na drugim stosie
   *[letter] na stosie { $name }
}
said-prev = liczba z ostatniego ruchu przeciwnika
said-amount = ta liczba
rule-legend-any-order = Tutaj { $names } to liczby { noun-many-gen } na stosach, w takiej kolejności, jaka ci pasuje.

## Sprawdzanie strategii

error-check-what = Podaj do sprawdzenia jedną rzecz: tezę o pozycjach przegrywających lub o wartościach Grundy'ego, inną grę albo strategię.
hint-check-what = Na przykład: { OPTION("loses") } "n%3 == 0", { OPTION("grundy") } "n%3", { OPTION("same") } "take 1,2,4" albo { OPTION("strategy") } "take n%3".
error-strategy-where = Strategię sprawdza się we wszystkich pozycjach z zakresów, więc nie można do niej dodać { OPTION("where") }.
check-strategy = Strategia: { $text }
check-strategy-proved = Strategia jest poprawna dla wszystkich pozycji z zakresu, nawet dowolnie dużych. Została więc udowodniona.
check-strategy-holds = Strategia jest poprawna dla każdej pozycji z zakresu (sprawdzonych: { $n }). Poza zakresem niczego to nie dowodzi.
check-strategy-open = W grach z rozegranych pozycji ({ $n }) strategia nie zawiodła, ale o pozostałych nic nie wiadomo.
check-strategy-fails = Strategia jest błędna. { $which ->
    [smallest] Najmniejsza pozycja, w której zawodzi, to
   *[some] Zawodzi na przykład w pozycji
} { $heaps }, a gracz, który ma ruch, może tam { $had ->
    [draw] utrzymać remis
   *[win] wygrać
}.
check-strategy-no-move = Strategia nie podaje tam żadnego ruchu.
check-strategy-illegal = Strategia podaje ruch „{ $played }”, na który reguły nie pozwalają.
check-strategy-mistake = Strategia podaje ruch „{ $played }”. Zostaje po nim { $left }, a wtedy przeciwnik { $result ->
    [draw] utrzymuje remis
   *[win] wygrywa
}.
check-strategy-endless = Strategia nie traci wygranej, ale może nigdy jej nie osiągnąć: gra może toczyć się w kółko.
check-strategy-better = Dobry ruch to „{ $played }”, po którym zostaje { $left }.
check-strategy-line = Oto partia z pozycji { $start }, która to pokazuje:
check-strategy-move = • { $who ->
    [strategy] Strategia
   *[opponent] Przeciwnik
}: { $played } → { $left }

# Uzasadnienia prawidłowości. „Ty” to gracz, który wygrywa.

argued-why = Dlaczego? { $reason }
argued-by-machine = Nie udało się znaleźć krótkiego uzasadnienia, więc dowód jest komputerowy.

## Stała długość gry

argued-steps = Każdy ruch { $way ->
    [up] zwiększa
   *[down] zmniejsza
} { $what ->
    [each] jeden stos
    [smallest] najmniejszy stos
   *[total] { said-all-acc }
} dokładnie o { $step }, a { $what ->
    [each] stos wypada z gry
   *[other] gra się kończy
} przy { $bound ->
    [up] { $end } lub więcej
    [down] { $end } lub mniej
   *[exact] { $end }
}.
argued-parity-to = Każdy ruch zmienia { said-all-acc } o liczbę nieparzystą, a więc zmienia jej parzystość. Gra kończy się na { $end }.
argued-parity = Każdy ruch zmienia { said-all-acc } o liczbę nieparzystą, a więc zmienia jej parzystość. Na końcu gry jest ona { argued-parity-word }.
argued-splits = Każdy ruch zwiększa liczbę stosów o 1, a gra się kończy, gdy każdy stos to 1 { noun-one }.
argued-merges = Każdy ruch zmniejsza liczbę stosów o 1, a gra się kończy, gdy zostaje jeden stos.
argued-length = { $what ->
    [parity] Parzystość liczby ruchów
   *[number] Liczba ruchów
} nie zależy więc od tego, jak się gra.
argued-length-wins = Kto zaczyna, wygrywa wtedy i tylko wtedy, gdy liczba ruchów jest { argued-parity-word }.
argued-parity-word = { $parity ->
    [even] parzysta
   *[odd] nieparzysta
}
argued-count = Z pozycji { $heaps } każda partia trwa { argued-moves }.
argued-count-sum = U nas każda partia trwa { $terms } = { argued-moves }.
argued-count-splits = U nas liczba stosów rośnie od { $from } do { $to }, więc każda partia trwa { $to } − { $from } = { argued-moves }.
argued-count-parity = Liczba { $total } jest { $now ->
    [even] parzysta
   *[odd] nieparzysta
}, więc liczba ruchów będzie { argued-parity-word }, cokolwiek zrobią gracze.
argued-moves = { $n } { $n-count ->
    [one] ruch
    [few] ruchy
   *[many] ruchów
}
argued-last-move = Ostatni ruch wykonuje więc { $player } i { $result ->
    [lose] przegrywa
   *[win] wygrywa
}.

## Przedziały

argued-stages = Idźmy od końca i za każdym razem pytajmy, co czeka gracza, który ma ruch:
stage-and-up = od { $low } wzwyż
stage-wins-at-once = Z { $n-count ->
    [one] liczby
   *[other] liczb
} { $sizes } wygrywa się jednym ruchem.
stage-wins = { $n-count ->
    [one] Liczba { $sizes } jest wygrywająca:
   *[other] Liczby { $sizes } są wygrywające: z każdej
} można zostawić liczbę przegrywającą ({ $left }).
stage-loses = { stage-lost }: każdy ruch zostawia liczbę wygrywającą ({ $left }).
stage-loses-variously = { stage-lost }: każdy ruch zostawia jedną z powyższych liczb wygrywających albo od razu przegrywa.
stage-loses-at-once = { stage-lost }: każdy ruch od razu przegrywa.
stage-lost = { $n-count ->
    [one] Liczba { $sizes } jest przegrywająca
   *[other] Liczby { $sizes } są przegrywające
}
argued-recurrence = Dalej jest tak samo. Jeśli liczba m jest przegrywająca, to następną jest { $next }{ $how ->
    [rounded] { " " }(po zaokrągleniu w dół)
   *[exact] { "" }
}. Każdy ruch z niej zostawia liczbę od m + 1 do { $high }, a z każdej z nich można zostawić m.
argued-gives-losses = Tak dostajemy liczby przegrywające { $sizes }.
argued-next-loss = Liczba { $n } jest przegrywająca: każdy ruch zostawia liczbę od { $low } do { $high }, a z każdej z nich można zostawić { $before }, czyli poprzednią liczbę przegrywającą.

## Utrzymywanie warunku

argued-restore = W każdej innej pozycji { $advice }. Taki ruch przywraca warunek{ $ending ->
    [may-win] { " " }albo od razu wygrywa.
   *[fits] .
}
argued-restore-by = W każdej innej pozycji { $what ->
    [table] ruch z tabeli
    [strategy] ta strategia
   *[some] któryś ruch
} przywraca warunek{ $ending ->
    [may-win] { " " }albo od razu wygrywa.
   *[fits] .
}
argued-restore-rounds = Z każdej innej pozycji do najbliższej, która spełnia warunek, brakuje mniej niż całej rundy, więc wystarczy jeden ruch{ $ending ->
    [may-win] , chyba że można od razu wygrać.
   *[fits] .
}
argued-allowed = Potrzeba do tego tylko liczby { $amounts }, a na to reguły pozwalają.
argued-last-digit = Ta reszta to ostatnia cyfra, więc reguły na to pozwalają.
argued-end-at = Ruch, który wygrywa grę, zostawia { $ends }, a wtedy warunek jest spełniony. Kto więc zawsze przywraca warunek, nie może przegrać, a że gra musi się skończyć, wygrywa.
argued-end-fitting = Po ruchu, który wygrywa grę, warunek jest zawsze spełniony. Kto więc zawsze przywraca warunek, nie może przegrać, a że gra musi się skończyć, wygrywa.
argued-end-target = Jednym ruchem można wygrać tylko z pozycji { $sizes }, a kto zawsze przywraca warunek, nigdy takiej nie zostawia. Gra musi się skończyć, więc to on wygrywa.
argued-end-theirs = Kto kończy grę, przegrywa, a ruch, który tak przywraca warunek, nigdy jej nie kończy. Gra musi się skończyć, więc zrobi to przeciwnik.
argued-end-copy = Nigdy więc nie zabraknie ci ruchu. Gra musi się kiedyś skończyć, więc zabraknie go przeciwnikowi.

argued-repeat-even = Załóżmy, że zostawiasz przeciwnikowi taką pozycję. Ruch zmienia o 1 każdy stos, którego dotyczy, więc taki stos staje się nieparzysty. Nieparzysty stos nie jest pusty, możesz zatem powtórzyć ten ruch i wszystkie stosy znów będą parzyste.
argued-repeat = Załóżmy, że zostawiasz przeciwnikowi taką pozycję. Cokolwiek on zrobi, możesz zrobić to samo na tych samych stosach i warunek znów będzie spełniony.
argued-mirror = Załóżmy, że zostawiasz przeciwnikowi taką pozycję. Dopóki stosy są równe, wszystko, co przeciwnik zrobi z jednym, możesz zrobić z drugim i znów będą równe.

argued-rounds = Załóżmy, że zostawiasz przeciwnikowi taką pozycję. Ruch przeciwnika i twoją odpowiedź nazwijmy rundą. Możesz sprawić, że w rundzie { $op ->
    [add] przybędzie
   *[take] ubędzie
} dokładnie { $n }: odpowiadaj { $pairs }.
argued-pair = na { $amount } liczbą { $answer }
argued-and-so-on = { $pairs } i tak dalej, a { $last }
argued-detour = Tylko na { $amount } nie da się tak odpowiedzieć, bo nie wolno powtarzać ruchu. Odpowiedz wtedy liczbą { $answer }. Przeciwnik nie może jej powtórzyć, a potem odpowiadasz { $pairs }, i te cztery ruchy dają razem wielokrotność liczby { $n }.
argued-never-repeats = Liczba { $n } jest nieparzysta, więc odpowiedź nigdy nie powtarza ruchu przeciwnika.
argued-rounds-keep = Reszta z dzielenia przez { $n } wraca więc do tej, która była po twoim ruchu.
argued-last-round-wins = Na końcu zostawiasz { $ends } i wygrywasz.
argued-last-round-theirs = Na końcu zostawiasz { $sizes } i przeciwnik musi wykonać ruch, który przegrywa.
argued-last-round-target = Na końcu zostawiasz { $sizes }. Stąd przeciwnik nie wygra jednym ruchem, a ty po jego ruchu już tak.

argued-difference = Każdy ruch zmienia różnicę między pierwszym a drugim stosem co najmniej o { $least }, w jedną lub w drugą stronę.
argued-difference-multiple = Każdy ruch zmienia różnicę między pierwszym a drugim stosem o niezerową wielokrotność liczby { $step }.
argued-apart = Jeśli więc stosy { $bound-count ->
    [0] są równe
   *[other] różnią się co najwyżej o { $bound }
}, to po każdym ruchu różnią się co najmniej o { $after }.
argued-near-multiple = Każda inna różnica jest natomiast odległa co najwyżej o { $bound } od pewnej wielokrotności liczby { $step }, a tę wielokrotność można jednym ruchem usunąć.

argued-odd-divisors = Liczba nieparzysta ma tylko nieparzyste dzielniki.
argued-odd-amounts = W ruchu zawsze używa się liczby nieparzystej.
argued-odd-split = Stos nieparzysty rozpada się na nieparzysty i parzysty. Gdy więc oba stosy są nieparzyste, po każdym ruchu jeden jest parzysty.
argued-no-multiple = { $kind ->
    [power] Żadna potęga liczby { $base }
    [prime] Żadna liczba pierwsza
    [prime-power] Żadna potęga liczby pierwszej
    [square] Żaden kwadrat
    [odd] Żadna liczba nieparzysta
    [even] Żadna liczba parzysta
    [digit] Żadna z cyfr od 1 do 9
   *[divisor] Żaden dzielnik takiej liczby
} nie dzieli się przez { $modulus }.
argued-no-amount = Żadna liczba dozwolona w ruchu nie dzieli się przez { $modulus }.
argued-none-of = { $n-count ->
    [one] Liczba { $numbers }
   *[other] Żadna z liczb { $numbers }
} { $place ->
    [later] też nie
   *[first] nie
} dzieli się przez { $modulus }.
argued-changes = Każdy ruch z takiej pozycji zmienia więc { $what ->
    [parity] parzystość{ $heaps ->
        [one] { "" }
       *[several] { " " }jednego stosu
    }
   *[remainder] resztę z dzielenia{ $heaps ->
        [one] { "" }
       *[several] { " " }jednego stosu
    } przez { $modulus }
} i psuje warunek.
argued-leaves = Przy dzieleniu przez { $modulus } { $kind ->
    [power] potęga liczby { $base }
    [prime] liczba pierwsza
    [prime-power] potęga liczby pierwszej
    [square] kwadrat
    [odd] liczba nieparzysta
    [even] liczba parzysta
    [digit] cyfra
   *[divisor] dzielnik takiej liczby
} daje resztę { $rests }.
argued-table = Tabela pokazuje, jak ruch może zmienić { $of ->
    [heaps] reszty z dzielenia stosów
    [total] resztę z dzielenia sumy stosów
    [difference] resztę z dzielenia różnicy między pierwszym a drugim stosem
   *[heap] resztę z dzielenia
} przez { $modulus }. Żaden ruch nie prowadzi od reszty przegrywającej do przegrywającej.
argued-column-before = Reszta
argued-column-move = Ruch
argued-column-after = Reszta po ruchu
argued-cell-any = dowolny

said-all-acc = liczbę{ $about ->
    [number] { "" }
   *[heaps] { " " }{ noun-many-gen }
}

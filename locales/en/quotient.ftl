## quotient

quotient-whole = Proved: this is the misère quotient of all positions. The heaps' elements repeat with period { $period } from heap { $from } on, as the heaps up to { $last } show by the periodicity theorem.
quotient-partial = Proved: this is the misère quotient of the positions with no heap above { $last }. Nothing is claimed for larger heaps.
quotient-order = It has order { $order }, and a P-portion of size { $losing }.
quotient-use = Multiply the elements of the heaps. The player to move loses exactly when the product is in P.
quotient-abridged = Long lists are cut after { $most } items. Relations in all: { $n }. JSON gives everything.
quotient-heap = Heap
quotient-element = Element
quotient-genus = Genus
quotient-repeats = The elements of heaps { $from } to { $last } then repeat for ever.
quotient-table-cut = The table is cut after heap { $last }. JSON gives all of it.
quotient-no-genus = From heap { $heap } on the genus is left out: a short search did not prove it.

error-quotient-rules = Quotients are computed only for octal games, Grundy's game, and plain lists of amounts to take, up to { $most }.

## verify

verify-true = The certificate is valid: its table gives the right outcome for every position that it covers, and no smaller table does.
verify-false = The certificate is not valid. { $reason }
verify-unknown = The check did not finish, so nothing is proved.

refuted-no-theorem = The periodicity theorem needs an octal game and a period of at least 1.
refuted-period = The period does not hold: heaps { $heap } and { $later } have different elements.
refuted-short = This period needs the heaps up to { $needed } for its proof, but they end at { $last }.
refuted-rows = The rows of the table are not those of the heaps' elements.
refuted-identity = Element 0 is not the identity: it changes element { $x }.
refuted-commute = The rows of elements { $a } and { $b } do not commute.
refuted-unreached = No position has element { $x }.
refuted-empty = The empty position is marked as lost, but in misère play the player with no move wins.
refuted-dead = Heap { $heap } has no move, so its element must be 0, the identity.
refuted-losing = Element { $x } is marked as lost, but in one of its positions a move on a heap of { $heap } leads to another that is marked as lost.
refuted-winning = Element { $x } is marked as won, but one of its positions, with largest heap { $heap }, has no move to one that is marked as lost.
refuted-mergeable = No added position tells elements { $a } and { $b } apart, so the table is larger than the quotient.

error-certificate-json = { $path } cannot be read as a certificate: { $cause }.
error-certificate-field = The field `{ $field }` of the certificate { $path } is malformed.
error-certificate-version = The certificate { $path } has format version { $version }, which this laststone cannot read.
error-certificate-game = The certificate { $path } belongs to another game: { $game }.
hint-certificate-write =
    { FRONT() ->
        [cli] `laststone quotient RULES -o FILE` writes a certificate.
       *[other] The answer of `{ QUESTION("quotient") }` writes a certificate.
    }

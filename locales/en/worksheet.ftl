# Worksheets: the page, questions, answers, reasons and errors.

worksheet-title = Worksheet
worksheet-key = Answer key
worksheet-key-of = { $title }: answer key
worksheet-variant = { $title }, variant { $n }
worksheet-name = Name: { $gap }
worksheet-best-play = The players take turns. A winning move is one that lets you win whatever the opponent does next.
worksheet-source = Rules: { $rules }. Made with { OPTION("seed") } { $seed }. An arrow stands for one move.
worksheet-grid = Each row is a variant, and each column an exercise. After an arrow stands what a winning move leaves.
worksheet-worked = Variant { $n }, with reasons
worksheet-column-variant = No.
worksheet-column-number = No.
worksheet-column-player = Player
worksheet-column-move = Move
worksheet-column-left = Position after it
worksheet-node = winner: { $winner }

worksheet-start = { $heaps } { $mover } moves first.
worksheet-ask-who = { $start } Who wins with best play? Say why.
worksheet-ask-who-or-draw = { $start } Who wins with best play, or is it a draw? Say why.
worksheet-ask-move = { $start } Find a winning move.
worksheet-ask-losing = { $start } { $mover } moves first. List every S at which { $mover } loses with best play.
worksheet-ask-second = { $start } { $mover } moves first. Find every S at which { $mover } cannot win on the first move, but can win on their second, whatever the opponent does.
worksheet-ask-mistake = { $start } Exactly one of the moves below throws a win away. Which one, and what should be played instead?
worksheet-ask-tree = { $start } Complete the game tree: write in the positions and then, starting from the ends of the game, mark who wins from each. Who wins from the start?

worksheet-answer-winner = { $winner } wins.
worksheet-answer-draw = It is a draw.
worksheet-answer-move = The only winning move: { $moves }.
worksheet-answer-moves = Any of these moves wins: { $moves }.
worksheet-answer-some-moves = These moves win, and there may be more: { $moves }.
worksheet-answer-mistake = The mistake is move { $n }: { $played }. { $better }
worksheet-brief-mistake = move { $n }; { $better }

worksheet-why-win = A winning move: { $played }.
worksheet-why-at-once = That wins the game at once.
worksheet-why-lost = At { $heaps }, { $mover } is to move and loses, as there is a winning reply to whatever they leave: { $lines }.
worksheet-why-nim = At { $heaps } the player to move loses, as the nim-sum is { $sum } = 0.
worksheet-why-sum = At { $heaps } the player to move loses, as the nim-sum of the heaps' Grundy values is { $sum } = 0.
worksheet-why-theorem = At { $heaps } the player to move loses. { $summary }
worksheet-why-rule = At { $heaps } the player to move loses, as { $when }.
worksheet-why-remainder = The player to move loses when { $when }, and { $n } = { $times } × { $modulus } + { $rest }.
worksheet-why-losing-rule = These are the sizes at which { $when }.
worksheet-why-second-rule = For S = { $size }, play { $first }.
worksheet-why-wythoff = It is Wythoff's losing pair with difference { $n }.
worksheet-why-draw = No move wins by force, but { $line } holds the draw.
worksheet-why-losing = At these sizes every move leaves the opponent a win. Each other start has a move that does not: { $lines }.
worksheet-why-second = At these sizes no move wins at once, but one leaves the opponent no defence.
worksheet-why-second-size = For S = { $size }, play { $first }, and then answer each reply: { $lines }.
worksheet-why-mistake = At { $before }, { $mover } can force a win, but after the mistake { $other } can: { $line }.
worksheet-why-tree = The rules decide the ends of the game. Elsewhere the player to move wins if some move leads to a position that they win, and loses if none does.
worksheet-line-over = { $line } (which loses at once)
worksheet-lines-more = { $lines }; and so on

worksheet-repeats = There are too few starts, so some exercises repeat. Give a wider range, such as 5..21.
worksheet-written = Wrote { $path }. Variants: { $n }. To get the same sheets again, add --seed { $seed }.
worksheet-key-written = Wrote the key to { $path }.
worksheet-error-same-file = The sheets and the key need a file each, but both would go to { $path }.
worksheet-nothing-proved = There is no worksheet: a limit was reached before enough starts were solved.
worksheet-count-exercises = number of exercises (`{ OPTION("exercises") }`)
worksheet-count-variants = number of variants (`{ OPTION("variants") }`)
worksheet-count-heaps = number of heaps
worksheet-error-count = A worksheet's { $what } must be from 1 to { $most }, not { $n }.
worksheet-error-over = The game is already over at every start that was tried.
worksheet-hint-over = Give ranges in which a move can still be made.

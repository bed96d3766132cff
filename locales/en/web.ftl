# The page in the browser. These messages take no variables.

web-tagline = Play it, then see why it is won.
web-language = Language
web-views = Views
web-play = Play
web-lesson = Lesson
web-tree = Tree
web-table = Table
web-offline = The server does not answer. Check that laststone serve is still running.

web-rules = Rules
web-change = Change the game
web-game = Game
web-own-rules = Your own rules
web-heaps = Heaps, such as 3 4 5
web-amounts = Stones that a move may take
web-ending = Whoever moves last
web-last-wins = wins
web-last-loses = loses
web-rule-text = Or type any rules
web-fix = Correct the marked field under “Change the game”.
web-first = First player
web-second = Second player
web-dog = Dog
web-elephant = Elephant

web-to-move = To move
web-winner = Winner
web-drawn = The game is a draw
web-heap = Heap
web-stone = Stone
web-your-move = Pick a stone to take it and those after it, or choose a move:
web-choose-move = Choose a move:
web-which-move = Which move do you mean?
web-no-such-move = No listed move starts at that stone. Choose one of these:
web-all-moves = Show all moves
web-thinking = The computer is thinking…
web-type-move = There are more moves. Type yours
web-make-move = Make the move
web-undo = Undo
web-restart = Start again
web-hints = Hints
web-opponent = Opponent
web-perfect = Perfect computer
web-easy = Easy computer
web-friend = Another person
web-side = You play
web-side-first = first
web-side-second = second
web-log = Moves so far

web-back = Back
web-next = Next
web-zoom-in = Zoom in
web-zoom-out = Zoom out
web-zoom-fit = Fit
web-picture = Picture. Drag it or use the arrow keys.
web-tree-help = Open a move to see the replies to it, as deep as you like.
web-start = Start
web-play-here = Play from here
web-more-moves = Further moves are not listed.

web-range = A range for each heap
web-show = Show
web-table-help = Each cell is a start. Pick one to play from it.
web-outcome-win = the player to move wins
web-outcome-loss = the player to move loses
web-outcome-draw = a draw
web-outcome-unknown = unknown

web-downloads = Download
web-strategy = Strategy
web-worksheet = Worksheet
web-share = To share what you see, copy the address of this page.

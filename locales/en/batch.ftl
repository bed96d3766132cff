# Heaps and batches that cannot be read: a cause (error-) and a fix (hint-).

error-not-a-number = `{ $found }` is not a number of stones.
error-open-range = The range `{ $found }` needs both ends.
error-negative-heap = A heap cannot have { $found } stones.
error-too-many-heaps = A position can have at most { $limit } heaps.
error-no-heaps = No heaps are given.
error-range-for-heap = `{ $found }` is a range, but one position is needed here.
error-thousands = `{ $found }` could be one heap or several.
error-several-positions = The brackets group these numbers, so they are not one position.
error-long-expression = A heap's expression can have at most { $limit } signs and letters.
hint-list-or-arithmetic = Write `{ $several }` for several heaps, or `({ $one })` for the result of the arithmetic.
hint-heap = A heap is a whole number from 0 up, such as `5`, `1_000`, `1e18` or `2^64-1`.
hint-table =
    { FRONT() ->
        [cli] `laststone table` takes ranges.
       *[other] Ranges are for a table.
    }
hint-thousands = Write `{ $one }` for one heap, or `{ $several }` for several.
hint-one-position = Give one position at a time; in a batch, one a line.
error-rounded = `{ $found }` looks like a number that a spreadsheet has rounded.
hint-rounded = Format the column as text, or write `{ $text }` if it is exact.
hint-columns = To read only some columns, give their headings or numbers, as in --columns 2,3.
error-at-line = Line { $line }: { $cause }
error-empty-cell = The cell of a heap is empty.
error-no-column = The file has no column `{ $found }`.
error-which-columns = It is not clear which of these columns hold heaps: { $columns }.
error-decimal-comma = `{ $found }` could be a fraction or two heaps.
error-two-separators = The row has two kinds of separator.
error-total-row = `{ $found }` begins a summary of the other rows, not a position.
error-open-quote = The quote that opens on line { $line } is never closed.
error-open-bracket = A bracket stays open at the end of a line.
error-numbered = The first row and the first column look like the numbers that pandas adds.
error-case-count = A count is needed here: a whole number up to { $most }.
error-cases-surplus = More follows the last case; the file promises { $n }.
error-cases-short = The file ends early. Whole cases: { $done } of { $n }.
hint-empty-cell = Write 0 for an empty heap.
hint-these-columns = Choose them by heading or number. For { $columns }, use --columns { $numbers }.
hint-decimal-comma = A heap is a whole number, and a file has one separator. For two heaps, write `{ $text }`.
hint-one-separator = Use the same one between all the heaps, or choose columns with --columns.
hint-numbered = Save with index=False, header=False.
hint-cases = After the number of cases, --cases counted reads a count and that many heaps for each, and --cases N reads N heaps for each.

batch-heaps = The heaps are read from these columns: { $columns }.
batch-left-out = Left out these columns, which do not hold heaps: { $columns }. To choose yourself, use --columns.
batch-encoding = Some headings are not in UTF-8, so they were taken for heaps unread. Save the file as UTF-8, or use --columns.
batch-count = The first row was answered as a position, but it may be a count of the cases. { $hint }
batch-count-of = The first row was answered as a position, but it equals the number of rows after it. If it counts them, use --cases { $n }.
batch-counted = Each row was answered as a position, but the file looks like a number of cases, each with a count and its heaps. If so, use --cases counted.
batch-heap-count = The first row was answered as a position, but it equals the number of heaps in the second. If it counts them, remove it, or put a line with 1 above it and use --cases counted.
batch-own-counts = Every number was read as a heap, but each row begins with the count of its other numbers. If that is no heap, use --columns 2..
batch-grouped = Line { $line }: `{ $found }` was read as several heaps. If it is one, write `{ $one }`.
batch-listed = Line { $line } begins with the number of a list item. Such numbers are not read as heaps.
batch-long-row = Line { $line } has more numbers than the header has columns. Check that no number in it is written with a comma.
batch-mixed = Line { $line } has both tabs and spaces between its numbers, and all were read as heaps. To read some columns alone, use --columns.
batch-dropped = Line { $line }: the first column is `{ $found }`, and its last number was not read as a heap.
batch-empty = The file has no positions.
batch-skipped = Skipped { $n } { $n-count ->
    [one] row
   *[other] rows
} of title or header above the numbers.

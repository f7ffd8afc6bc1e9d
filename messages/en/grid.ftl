# Grid maps.

no-cell = { $text } is not a cell; write two numbers, as in 3,0 or (3, 0)
cell-outside = { $cell } is outside the map, whose cells go from 0,0 to { $last } as { $axes }
no-grid-move = { $word } is not a move; write U, D, L and R, compass points, arrows, or the cells along the path
diagonal-or-two-moves = { $word } may hold a diagonal move or two straight ones; put spaces between the moves
cells-and-moves = it has both cells and moves; write only one or the other
walled-off = Walls cut the start off from every goal.
cell-not-beside = { $name } is not beside { $from }
move-off-map = from { $from }, { $name } leaves the map
move-into-wall = from { $from }, it leads into the wall at { $to }
move-diagonal = the move from { $from } to { $to } is diagonal, and this map allows none
move-cuts-corner = the move from { $from } to { $to } cuts the corner of a wall
hidden-no-blank-cell = a map has no blank to count
exercise-consistent-map = a map's h is consistent, so only greedy search or a weight above 1 can reopen a cell
exercise-too-few-cells = a map of { $cells } cells cannot take { $min } expansions

## Why a map or its settings cannot be read

missing-map = missing
missing-start-cell = missing; name a cell, or mark one with S
missing-goal-cell = missing; name a cell, or mark one with G
axes-x-y = x,y
axes-row-column = row,column
several-cells = { $text } is more than one cell
cell-is-wall = { $cell } is a wall
grid-move-order = must have each of U, D, L and R once, and all or none of UL, UR, DL and DR
terrain-key = a key is one character
terrain-twice = already has a meaning in walls or terrain
map-no-cells = the map has no cells
map-too-large = the map is too large; the limit is { $limit } cells a side
map-second-start = a second start, after the one on line { $first }; a map has one
map-empty-line = an empty line may be a row or only a gap; fill it or delete it
map-uneven-rows = has { $count } { $count ->
    [one] cell
   *[other] cells
}, but the first row has { $first }
map-numbered = the rows and columns seem to be numbered; remove the numbers
map-stray-numbers = these numbers do not fit the map, as a row or as its width and height; remove them
map-one-column = each row is a single number; separate its cells with commas, or put the row in quotes
map-open-bracket = the last row has no closing bracket
map-string-among-lists = this row is one string, and others are lists of cells
map-bad-cell = { $text } is neither one character nor a cost
map-bad-cost = { $text } is not a cost above 0 and up to { $limit }
map-too-many-costs = a map may have { $limit } different costs at most
map-total-cost = the costs of all cells may add up to { $limit } at most
map-too-many-characters = there are too many different characters for a map
map-unknown-character = { $character } has no meaning in this map. Name it in walls, or give it a cost in terrain
map-wall-or-open = { $character } may be a wall or an open cell. Name it in walls, or give it a cost in terrain
map-zero-in-doubt = a 0 may be a wall or an open cell. Name it in walls, or give it a cost in terrain; if 1 is the wall, name that in walls
header-unfinished = the header has no line "map"
header-stray-line = { $text } does not fit the header, which is a height, a width and then "map"
header-too-low = the header gives a height of { $height }, but the rows go on
header-too-high = the map ends after { $count } of its { $height } rows
header-other-width = has { $count } { $count ->
    [one] cell
   *[other] cells
}, but the header gives a width of { $width }

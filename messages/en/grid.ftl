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
move-cuts-corner-or-shore = the move from { $from } to { $to } cuts the corner of a wall or a shore
move-across-shore = the move from { $from } to { $to } is between land and water
walled-off-or-water = Walls or shores cut the start off from every goal.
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
map-formats = a map is only rows of cells, such as # for a wall and . for an open cell, and not a graph, a board or a list of obstacles
map-no-cells = the map has no cells
map-too-large = the map is too large; the limit is { $limit } cells a side
map-second-start = a second start, after the one on line { $first }; a map has one
map-gap = an empty line or a comment divides the rows. Give one map, with nothing between its rows, and write a row of open cells as dots
map-after-brackets = this follows the map's last bracket, or an empty row; give one map, and nothing else
map-empty-cell = a cell is empty, but other open cells are written out; fill it in
map-uneven-rows = has { $count } { $count ->
    [one] cell
   *[other] cells
}, but line { $line } has { $usual }
map-stray-numbers = these numbers do not fit the map, as a row or as its size; remove them, or if they are costs, give each digit its cost in terrain
map-ends-in-header = the numbers around the map seem to give a start and a goal, but not which way they count. Name both cells in start and goals, and set coordinates to match
map-ends-on-both-digits = the start and the goals are on both 0 and 1, so one of them is on a wall. Check start, goals and coordinates
map-ends-on-frame = the start or goal is on a 1, but the 1s around the map look like its outer wall. Choose cells that are 0, or name 0 in walls
map-minus-one-in-walls = -1 is a wall already, and in walls it would make 1 a wall too; leave it out of walls
map-too-narrow = each row is a single number, or a pair that may be coordinates; put rows of costs in square brackets, with commas between the cells
map-open-bracket = the last row has no closing bracket
map-string-among-lists = this row is one string, and others are lists of cells
map-bad-cell = { $text } is neither one character nor a cost
map-bad-cost = { $text } is not a cost above 0 and up to { $limit }
map-too-many-costs = a map may have { $limit } different costs at most
map-total-cost = the costs of all cells may add up to { $limit } at most
map-too-many-characters = there are too many different characters for a map
map-unknown-character = { $character } has no meaning in this map. Name it in walls, or give it a cost in terrain; if it marks the start or a goal, name its cell
map-wall-or-open = { $character } may be a wall or an open cell. Name it in walls, or give it a cost in terrain
map-digits-in-doubt = beside 0 and 1, the other digits may be costs or may mark the start and the goal. If they are marks, name their cells as the start and the goal; if they are costs, give 0 a cost in terrain
map-zero-in-doubt = a 0 may be a wall or an open cell. Name it in walls, or give it a cost in terrain; if 1 is the wall, name that in walls
header-malformed = "type octile" must be followed by a line for the height, one for the width, and then "map"
header-other-height = the header gives a height of { $height }, but the map's is { $count }
header-other-width = has { $count } { $count ->
    [one] cell
   *[other] cells
}, but the header gives a width of { $width }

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

### Why a graph cannot be read. A description begins with "missing" only where its field is absent.

missing-node = missing; name a node
did-you-mean = did you mean { $name }?
id-and-label = { $name } is the ID of one node and the label of another; rename one of them
label-of-several = { $name } is the label of several nodes; give the ID of one
no-break-space = { $name } has a no-break space, and could be its own node or the one with a plain space; retype it
edge-count-too-high = { $count } edges are too many; the limit is { $limit }
too-many-edges = too many edges; the limit is { $limit }
too-many-nodes = too many nodes; the limit is { $limit }
labels-too-long = the labels are too long together; the limit is { $limit }
too-many-measurements = the nodes times the goals may be { $limit } at most

## Costs

number-mark-in-doubt = { $text } could be { $whole }{ $fraction } or { $whole }.{ $fraction }; write { $whole }{ $fraction } or { $whole }.{ $fraction }0
costs-had-no-unit = the costs before { $text } have no unit; give all costs the same unit
costs-had-other-unit = the costs before { $text } are in { $unit }; give all costs the same unit
edge-gains-cost = the edge from { $source } to { $target } has a cost, though those before it have none; give every edge a cost, and put quotes around a name that ends in a number
edge-lacks-cost = the edge from { $source } to { $target } has no cost, though those before it have one; give every edge a cost, and put quotes around a name that ends in a number
cost-or-move = { $text } could be a cost or the name of a move; title it `cost`, or add a cost

## Titles

spreadsheet-error = { $error } is a spreadsheet's error, not a name
wrong-counts = { $text } is no count of the { $nodes } nodes or the { $rows } rows that follow
data-or-title = this could be data or a title
mark-title = if it is a title, begin it with #
says-undirected = this says that edges lead both ways, but each is written one way; set `undirected`, or begin the line with #
column-unknown = the column { $title } is unknown; retitle it, or begin its title with # to leave it out
column-twice = either { $first } or { $second } could be the column that is meant; begin the other's title with # to leave it out
field-untitled = { $field } is under no title of line { $line }; put quotes around a field that holds a separator
title-or-node = { $title } could be a title or a node; retitle the column, or give the row its number

## Edge lists

edge-form = write two nodes and a cost, with commas between them if a name has spaces
field-missing = a field is missing
columns-need-titles = more columns need a row of titles
node-or-cost = { $text } could be a node, or a cost after an empty name; name a node, or remove the empty field
cost-or-two-names = { $text } could be a cost, or its comma could separate two names; write a decimal point, or put a space after the comma
cost-or-target = { $cost } could be a cost, or the edge could lead to { $target } at cost 1; write two nodes and a cost with commas between them, or begin a title with #
cost-cell-empty = the cost's cell is empty; fill it, or begin the line with #
edge-or-comment = this could be an edge or a comment; give it a cost, or begin it with #
edge-or-counts = this could be an edge, or the numbers of nodes and edges; give it a cost, or begin it with #
edge-or-wrong-counts = this could be an edge, or the numbers of nodes and edges, though { $count } follow; give it a cost, or begin it with #
edge-or-query = this could be an edge of cost 1, or could name the start and the goal; give it a cost, or begin it with #

## Adjacency lists

adjacency-form = write a node and its successors, as in `S: A 1, G 5`
costs-or-successors = every second number could be a cost or a successor; write `0: 1(5)` for a cost, or `0: 1, 5` for two successors
one-name-or-several = { $name } could be one name or several; separate successors with commas, or put quotes around the name
not-one-successor = { $name } is not one successor; { $form }, or put quotes around the name

## Matrices

matrix-needs-names = a matrix needs names along the top and down the side
column-needs-name = each column needs a name of its own, not { $name }
row-without-column = { $name } has no column
row-twice = { $name } already has a row, on line { $line }
matrix-row-length = the row has { $count } { $count ->
    [one] cell
   *[other] cells
}, not { $expected }; write - for no edge
under-column = under { $name }, { $cause }
diagonal-in-doubt = this could be the diagonal, or the cell beside it; write 0 on the diagonal

## Estimates and positions

node-form = write a node and its h, or a node, x and y, with commas between them if a name has spaces
field-empty = a field is empty
no-distances-to-goal = there are no distances to the goal { $name }; add them, or give a node and its h on each line
h-twice = { $name } already has an h
h-twice-on-line = { $name } already has an h, on line { $line }
h-in-other-unit = { $text } is not in { $unit }; give costs and estimates the same unit
h-or-position = this could be the h { $x }.{ $y } or the position ({ $x }, { $y }); write one of these
h-or-position-of = this could be the h of { $long } or the position of { $short }; separate the fields with commas
position-among-h = these could be a position, or an h with a slip, since line { $line } has only an h; write one number, or put the titles `name, h, x, y` above
h-among-positions = this could be an h, or a position with a slip, since line { $line } has a position; write two numbers, or put the titles `name, h, x, y` above
coordinate-not-a-number = { $text } is not a number; separate the fields with commas if a name has spaces
position-incomplete = a position needs both x and y
position-too-far = { $name } has a position that is not between -1000000000 and 1000000000
position-twice = { $name } has two positions
position-needed = needs a position for every node, and { $name } has none

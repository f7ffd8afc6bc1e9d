### Why a graph cannot be read. A description begins with "missing" only where its field is absent.

missing-node = missing; name a node
did-you-mean = did you mean { $name }?
id-and-label = { $name } is the ID of one node and the label of another; rename one of them
label-of-several = { $name } is the label of several nodes; give the ID of one
edge-count-too-high = { $count } edges are too many; the limit is { $limit }
too-many-edges = too many edges; the limit is { $limit }
too-many-nodes = too many nodes; the limit is { $limit }
labels-too-long = the labels are too long together; the limit is { $limit }
too-many-measurements = the nodes times the goals may be { $limit } at most

## Costs

number-mark-in-doubt = { $text } could be { $whole }{ $fraction } or { $whole }.{ $fraction }; write { $whole }{ $fraction } or { $whole }.{ $fraction }0
costs-had-no-unit = the costs before { $text } have no unit; give all costs the same unit
costs-had-other-unit = the costs before { $text } are in { $unit }; give all costs the same unit
edge-gains-cost = the edge from { $source } to { $target } has a cost, though others have none; give every edge a cost, and put quotes around a name that ends in a number
edge-lacks-cost = the edge from { $source } to { $target } has no cost, though others have one; give it a cost, or begin the line with # if it is no edge
set-estimates-apart = if a table of h begins here, put an empty line between it and the edges
cost-or-move = { $text } could be a cost or the name of a move; title it `cost`, or add a cost

## Titles

spreadsheet-error = { $error } is a spreadsheet's error, not a name
wrong-counts = { $text } is no count of the { $nodes } nodes or the { $rows } rows that follow; correct it, give it a cost if it is an edge, or begin it with #
lone-node = the node { $name } stands alone; complete the edge, or if it is the start or the goal, begin the line with # and give those separately
end-twice = line { $line } has already given this; keep one, and list several goals with commas
edges-or-nodes = the rows from here could be edges, or a table of nodes; put titles such as `node x y` or `node h` above a table of nodes
name-edge-list = to read all rows as edges, name the format, such as edge-list
edge-or-title = this could be an edge or a title; if it is a title, begin it with #
edges-below-nodes = this does not fit the table of nodes that begins on line { $line }; keep all edges together, above or below that table
names-differ-slightly = { $second } and { $first } differ only in case, width or spaces; spell them alike, or put one in quotes if they are two nodes
graph-formats = write an edge a line, as in `S A 5`, or save the graph as CSV, JSON, DOT or GraphML
data-or-title = this could be data or a title
mark-title = if it is a title, begin it with #
says-undirected = this says that edges lead both ways, but each is written one way; set `undirected`, or begin the line with #
column-unknown = the column { $title } is unknown; retitle it, or begin its title with # to leave it out
column-twice = either { $first } or { $second } could be the column that is meant; begin the other's title with # to leave it out
field-untitled = { $field } is under no title of line { $line }; put quotes around a field that holds a separator
title-or-node = { $title } could be a title or a node; retitle the column, or give the row its number

## Edge lists

edge-form = write two nodes and a cost, with commas between them if a name has spaces
mark-no-edge-line = remove any lines that are not edges, or begin them with #; a table of numbered nodes needs titles such as `id x y`
too-many-fields = more columns need a row of titles, and several successors a colon, as in `S: A 1, G 5`
node-or-cost = { $text } could be a node, or a cost after an empty name; name a node, or remove the empty field
cost-or-two-names = { $text } could be a cost, or its comma could separate two names; write a decimal point, or put a space after the comma
edge-or-counts = this could be an edge, or the numbers of nodes and edges; move it down if it is an edge, or begin it with #

## Adjacency lists

adjacency-form = write a node and its successors, as in `S: A 1, G 5`
costs-or-successors = every second number could be a cost or a successor; write `0: 1(5)` for a cost, or `0: 1, 5` for two successors
edge-or-list = this could be an edge and its cost, or a node and its successor; write it as the other lines are, and put quotes around a name with a space or a hyphen
one-name-or-several = { $name } could be one name or several; separate successors with commas, or put quotes around the name
not-one-successor = { $name } is not one successor; { $form }, or put quotes around the name

## Matrices

matrix-needs-names = this looks like a matrix with no names; name the nodes along the top and down the side, or set the format to matrix to number them from 0
column-needs-name = each column needs a name of its own, not { $name }
row-without-column = { $name } has a row but no column
row-twice = { $name } already has a row, on line { $line }
row-length = the row has { $count } { $count ->
    [one] cell
   *[other] cells
}, not { $expected }
mark-no-edge = write - for no edge
matrix-not-square = a matrix with no names needs as many rows as columns, here { $count }; or name the nodes along the top and down the side
h-or-node = the column { $title } has no row, and could be a node, or the estimates or other values; give the node a row, or keep one such column and title it h(n)
under-column = under { $name }, { $cause }
diagonal-in-doubt = this could be the diagonal, or the cell beside it; write 0 on the diagonal

## Estimates and positions

node-form = write a node and its h, or a node, x and y, with commas between them if a name has spaces
values-need-titles = three or more numbers need a row of titles, such as `node, x, y, h`
field-empty = a field is empty
no-distances-to-goal = there are no distances to the goal { $name }; add them, or give a node and its h on each line
h-for-no-node = give an h only to the graph's nodes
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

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

## JSON. A `cause` is the parser's own, in English.

json-syntax = not JSON: { $cause }
json-no-comma = not JSON: { $cause }
json-no-colon = not JSON: { $cause }
json-open-bracket = not JSON: { $cause }
json-open-quote = not JSON: { $cause }
json-trailing = not JSON: { $cause }
json-bad-literal = { $cause }
json-wrong-type = invalid type: { $found }, expected { $expected }
json-wrong-value = { $text } is not { $expected }
json-successors = a node's successors, as in {"{"}"A": 1{"}"} or [["A", 1]]
json-scalar = a name or a number
json-boolean = boolean `{ $value }`
json-list = a list
json-object = an object
json-null = null is not a name or a number
json-two-values = either this or { $first } could be meant; keep one, and write a list of edges with no object around it
json-bare-node = give the node an h, or x and y
json-long-list = the list is too long; write ["S", "A", 1] for an edge, and ["A", 1] for a successor or an h
json-key-twice = the key { $key } is repeated; keep one
json-key-unknown = the key { $key } is unknown; rename it, or begin it with # to leave it out

## DOT's syntax

dot-unfinished = syntax error: the file ends before its last `{"}"}` or `]`
dot-syntax-error = syntax error at { $text }: { $advice }
dot-open-quote = is a quote left open?
dot-open-angle = the `<` is never closed
dot-open-comment = the comment is never closed
dot-foreign-mark = DOT's quotes, dashes and punctuation are plain ASCII; put a name with others in quotes
dot-quote-graph-name = put the graph's name in quotes
dot-quote-hyphen = put a name with a hyphen in quotes
dot-expected-symbol = expected `{ $symbol }`
dot-expected-name = expected a name
dot-expected-value = expected a value
dot-expected-node = expected a node
dot-expected-port = expected a port
dot-expected-attribute = expected `name=value` or `]`
dot-expected-subgraph = expected a name or `{"{"}`
dot-expected-end = expected the end of the file, after one graph
dot-line-in-digraph = the edges of a `digraph` are written `->`, not `--`
dot-arrow-in-graph = the edges of a `graph` are written `--`; `->` needs a `digraph`
dot-too-deep = the braces are nested too deeply; the limit is { $limit }
dot-too-large = with its groups and defaults written out, the graph is over { $limit }

## DOT's meaning

dot-name-or-edge = { $name } could be one name, or hold an edge or a space; put it in quotes, or write DOT's own marks in plain ASCII
dot-second-goal = a second goal= could add a goal or replace the first; write goal="A,B"
dot-new-key = an edge with a new key could be a second edge or the first again; remove the key or `strict`
dot-unknown-dir = dir { $text } is not forward, back, both or none
dot-mixed-arrows = with an arrow at one end and another shape at the other, the edge could lead one way or both; make that shape none or normal
dot-hidden-edge = with { $name } { $text } the edge could be hidden or absent; remove that, or write style=invis
dot-two-costs = the cost could be the { $name } { $cost } or the { $other } { $shown }; write cost= to settle it
dot-cost-or-name = the label { $text } could be a cost or a name; write cost= to settle it
dot-cost-or-note = { $text } could be the cost or a note; write cost= in its place, or edge [cost=1] first
dot-costs-or-names = { $one } and { $other } could be costs or names; write cost=, or give all edges the same unit
dot-edge = the edge from { $tail } to { $head } { $cause }
dot-no-cost = has no cost, though others have one
dot-only-length = has only a length, which on other edges is not the cost; write cost=
dot-in-label = in the label { $text }, { $cause }
dot-two-h = h is { $h }, but { $other } in the label; make them agree
dot-h-off-edges = { $name } has an h but is on no edge
dot-h-or-caption = the number in the label of { $name } could be its h or a caption; write h= to settle it

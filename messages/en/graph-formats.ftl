### Why a graph in JSON, DOT, GraphML or DIMACS cannot be read.

## Limits

nested-too-deeply = this is nested too deeply; the limit is { $limit } levels
graph-expands-too-far = with its groups and defaults written out, the graph is over { $limit }

## Attributes, in DOT, GraphML and node-link JSON

two-costs = the cost could be the { $name } { $cost } or the { $other } { $shown }; give the edge a `cost` to settle it
cost-or-name = the label { $text } could be a cost or a name; give the edge a `cost` to settle it
cost-or-note = { $text } could be the cost or a note; rename it `cost`, or give every edge a `cost` of 1
edge-with-only-length = the edge from { $source } to { $target } has only a length, which on other edges is not the cost; give it a `cost`
one-way-but-undirected = this edge is marked as one-way, but is written as undirected; save the graph as a directed one, or set `undirected`
not-a-boolean = { $text } is not true or false
in-label = in the label { $text }, { $cause }
two-estimates = h is { $h }, but { $other } in the label; make them agree
h-off-edges = { $name } has an h but is on no edge
h-or-caption = the number in the label of { $name } could be its h or a caption; give the node an `h` to settle it
node-twice = the node { $name } is declared twice; give each node its own ID
node-undeclared = { $name } is not among the file's nodes; correct the edge, or add the node

## DOT

dot-expected-graph = DOT begins with `graph` or `digraph`
dot-unfinished = syntax error: the file ends before its last `{"}"}` or `]`
dot-syntax-error = syntax error at { $text }: { $advice }
dot-open-quote = is a quote left open?
dot-open-angle = the `<` is never closed
dot-open-comment = the comment is never closed
dot-foreign-mark = DOT's quotes, dashes and punctuation are plain ASCII; put a name with others in quotes
dot-quote-graph-name = put the graph's name in quotes
dot-quote-hyphen = put a name with a hyphen in quotes
dot-expected-symbol = expected `{ $symbol }`
dot-expected-value = expected a value
dot-expected-node = expected a node
dot-expected-port = expected a port
dot-expected-attribute = expected `name=value` or `]`
dot-expected-subgraph = expected a name or `{"{"}`
dot-expected-end = expected the end of the file, after one graph
dot-line-in-digraph = the edges of a `digraph` are written `->`, not `--`
dot-arrow-in-graph = the edges of a `graph` are written `--`; `->` needs a `digraph`
dot-name-or-edge = { $name } could be one name, or hold an edge or a space; put it in quotes, or write DOT's own marks in plain ASCII
dot-second-goal = a second goal= could add a goal or replace the first; write goal="A,B"
dot-unknown-dir = dir { $text } is not forward, back, both or none

## JSON

json-syntax = not JSON: a key or a value is missing or misspelt; put quotes on both sides of a name
json-no-comma = not JSON: expected a comma or a closing bracket
json-no-colon = not JSON: expected a colon
json-open-bracket = not JSON: a bracket is never closed
json-trailing = not JSON: trailing text follows the value; keep one object or list
json-expected-scalar = expected a name or a number
json-expected-collection = { $text } is not a list or an object; write a node's successors as {"{"}"A": 1{"}"} or [["A", 1]]
json-expected-distances = expected each node's distance to this goal, as in {"{"}"S": 3{"}"}
json-node-or-value = { $key } could be a node, or a value of each node; give that node an entry of its own, or move the values to a file of estimates or positions
json-cost-or-node = { $text } could be a cost or a node; write [["A", 1]] for a cost, or put quotes around a name
json-matrix = this could be a matrix or a list of edges; write a matrix without brackets, or put quotes around the names
json-two-values = either this or { $first } could be meant; keep one
json-bare-node = give the node an h, or x and y
json-long-list = the list is too long; write ["S", "A", 1] for an edge, and ["A", 1] for a successor or an h
json-key-twice = the key { $key } is repeated; keep one
json-key-unknown = the key { $key } is unknown; rename it, or begin it with # to leave it out
json-key-beside-edges = the key { $key } is unknown beside "{ $edges_key }"; begin it with # to leave it out. If both are nodes, write a list of edges
json-key-missing = expected an object with the key "{ $key }"

## GraphML. A `cause` is the parser's own, in English.

graphml-malformed = not well-formed XML: { $cause }
graphml-no-root = GraphML begins with a <graphml> element
graphml-unfinished = the file ends before </graphml>; is it cut short?
graphml-unexpected = GraphML has no { $text } here; correct or remove it
graphml-attribute-missing = <{ $tag }> needs the attribute `{ $name }`
graphml-edge-default = <graph> needs edgedefault="directed" or edgedefault="undirected"
graphml-key-unknown = no <key> above declares { $key }; add one, or correct the name
graphml-entity = the entity { $name } is not one of XML's own, and is not expanded; write its text instead
graphml-hyperedge = a hyperedge cannot be searched; write edges between two nodes
graphml-second-graph = the file has several graphs; keep one
graphml-yed-live = this is the GraphML of yEd Live or yFiles, whose labels and arrows are not read; save it with the desktop yEd

## DIMACS

dimacs-no-problem = a DIMACS shortest-path file begins with `p sp` and its numbers of nodes and arcs
dimacs-only-positions = this is a DIMACS file of positions; give the .gr file as the graph, and this one as its positions
dimacs-positions-header = expected `p aux sp co { $node_count }`, which begins the positions of this graph's nodes
dimacs-arc-form = write `a`, two nodes and a cost
dimacs-position-form = write `v`, a node, x and y
dimacs-node-range = { $text } is not a node from 1 to { $node_count }, as the `p` line declares them
dimacs-count = this declares { $declared } lines, but the file has { $count }; correct the number, or check that the file is whole

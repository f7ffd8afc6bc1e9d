### Why a graph in JSON, DOT, GraphML or DIMACS cannot be read.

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

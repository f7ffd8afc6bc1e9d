### What the client says around a grade, a hint or an audit.

trace-fits = The whole trace fits a search that { $habit }.
never-reopens = never reopens a node in CLOSED
never-improves = keeps the first path that it finds to each node
early-goal-test = stops as soon as it generates a goal
counts-blank = counts the blank as a tile
orders-by-h = orders OPEN by h alone
orders-by-g = orders OPEN by g alone
ignores-closed = expands states again, as tree search does
reverses-successors = looks at the last successor first
last-cost-as-g = takes the last move's cost for g
gives-path = lists the path, and not the order of expansion

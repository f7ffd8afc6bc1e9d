### JSON、DOT、GraphML 或 DIMACS 格式的图为何无法读取。

## Limits

nested-too-deeply = 嵌套太深，上限是 { $limit } 层
graph-expands-too-far = 展开子图和默认属性后，这个图超过了 { $limit }

## Attributes, in DOT, GraphML and node-link JSON

two-costs = 代价可能是 { $name } 的值 { $cost }，也可能是 { $other } 的值 { $shown }；请用 `cost` 属性写明
cost-or-name = 标签 { $text } 可能是代价，也可能是名称；请用 `cost` 属性写明
cost-or-note = { $text } 可能是代价，也可能是备注；请把它改名为 `cost`，或把每条边的 `cost` 设为 1
edge-with-only-length = 从 { $source } 到 { $target } 的边只有长度，而其他边的长度并不是代价；请用 `cost` 属性写明
one-way-but-undirected = 这条边标为单向，却写成了无向边；请把图保存为有向图，或设置 `undirected`
not-a-boolean = { $text } 不是 true 或 false
in-label = 在标签 { $text } 中，{ $cause }
two-estimates = h 是 { $h }，但标签中写的是 { $other }；请改为一致
h-off-edges = { $name } 有 h 值，但不在任何一条边上
h-or-caption = { $name } 的标签中的数字可能是 h 值，也可能只是说明；请用 `h` 属性写明
node-twice = 节点 { $name } 声明了两次；请给每个节点不同的 ID
node-undeclared = { $name } 不在文件的节点之中；请改正这条边，或添加该节点

## DOT

dot-expected-graph = DOT 应以 `graph` 或 `digraph` 开头
dot-unfinished = 语法错误：文件在最后一个 `{"}"}` 或 `]` 之前就结束了
dot-syntax-error = { $text } 处有语法错误：{ $advice }
dot-open-quote = 是否有引号没有闭合？
dot-open-angle = `<` 没有闭合
dot-open-comment = 注释没有闭合
dot-foreign-mark = DOT 的引号、横线和标点都是半角字符；含其他符号的名称请加上引号
dot-quote-graph-name = 请给图的名称加上引号
dot-quote-hyphen = 含连字符的名称请加上引号
dot-expected-symbol = 此处应是 `{ $symbol }`
dot-expected-value = 此处应是属性值
dot-expected-node = 此处应是节点
dot-expected-port = 此处应是端口
dot-expected-attribute = 此处应是 `属性=值` 或 `]`
dot-expected-subgraph = 此处应是名称或 `{"{"}`
dot-expected-end = 一个图写完后，文件就应结束
dot-line-in-digraph = `digraph` 的边应写成 `->`，而不是 `--`
dot-arrow-in-graph = `graph` 的边应写成 `--`；`->` 只能用于 `digraph`
dot-name-or-edge = { $name } 可能是一个节点名，也可能含有边或空格；请加上引号，或用半角字符书写 DOT 的符号
dot-second-goal = 第二个 goal= 可能是增加目标节点，也可能是替换前一个；请写成 goal="A,B"
dot-unknown-dir = dir 的值 { $text } 不是 forward、back、both 或 none

## JSON

json-syntax = 不是有效的 JSON：键或值缺失或有误；名称两侧都要有引号
json-no-comma = 不是有效的 JSON：此处应有逗号或右括号
json-no-colon = 不是有效的 JSON：此处应有冒号
json-open-bracket = 不是有效的 JSON：括号没有闭合
json-trailing = 不是有效的 JSON：末尾有多余的内容；请只保留一个对象或列表
json-expected-scalar = 此处应是名称或数字
json-expected-collection = { $text } 不是列表或对象；节点的后继请写成 {"{"}"A": 1{"}"} 或 [["A", 1]]
json-expected-distances = 此处应是各节点到该目标的距离，如 {"{"}"S": 3{"}"}
json-node-or-value = { $key } 可能是节点，也可能是各节点的一个数值；请给该节点单独写一项，或把这些数值移到估计值或位置文件中
json-cost-or-node = { $text } 可能是代价，也可能是节点；代价请写成 [["A", 1]]，名称请加上引号
json-matrix = 这可能是矩阵，也可能是边的列表；矩阵请去掉括号，名称请加上引号
json-two-values = 无法确定该用这个值还是 { $first }；请只保留一个
json-bare-node = 请给出节点的 h 值，或 x、y 坐标
json-long-list = 列表太长；边请写成 ["S", "A", 1]，后继节点或 h 值请写成 ["A", 1]
json-key-twice = 键 { $key } 重复了；请只保留一个
json-key-unknown = 无法识别键 { $key }；请改名，或在前面加 # 以略过它
json-key-beside-edges = 无法识别与 "{ $edges_key }" 并列的键 { $key }；在前面加 # 可略过它。若两者都是节点，请写成边的列表
json-key-missing = 此处应是含有键 "{ $key }" 的对象

## GraphML. A `cause` is the parser's own, in English.

graphml-malformed = XML 格式有误：{ $cause }
graphml-no-root = GraphML 应以 <graphml> 元素开头
graphml-unfinished = 文件在 </graphml> 之前就结束了；是否不完整？
graphml-unexpected = GraphML 在此处不能有 { $text }；请改正或删去
graphml-attribute-missing = <{ $tag }> 缺少属性 `{ $name }`
graphml-edge-default = <graph> 需要 edgedefault="directed" 或 edgedefault="undirected"
graphml-key-unknown = 前面没有 <key> 声明 { $key }；请添加，或改正名称
graphml-entity = 实体 { $name } 不是 XML 内置的，不会展开；请直接写出其内容
graphml-hyperedge = 无法搜索超边（hyperedge）；请写成两个节点之间的边
graphml-second-graph = 文件中有多个图；请只保留一个
graphml-yed-live = 这是 yEd Live 或 yFiles 的 GraphML，其标签和箭头无法读取；请用桌面版 yEd 保存

## DIMACS

dimacs-no-problem = DIMACS 最短路文件应以 `p sp`、节点数和弧数开头
dimacs-only-positions = 这是 DIMACS 坐标文件；请把 .gr 文件作为图，把本文件作为坐标
dimacs-positions-header = 此处应是 `p aux sp co { $node_count }`，即这个图的节点坐标的开头
dimacs-arc-form = 请写 `a`、两个节点和代价
dimacs-position-form = 请写 `v`、节点、x 和 y
dimacs-node-range = { $text } 不是 `p` 行所声明的 1 到 { $node_count } 号节点
dimacs-count = 此处声明了 { $declared } 行，但文件中有 { $count } 行；请改正数目，或检查文件是否完整

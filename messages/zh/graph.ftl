### Why a graph cannot be read. A description begins with "missing" only where its field is absent.

missing-node = 缺少节点名；请指定一个节点
did-you-mean = 是否想写 { $name }？
id-and-label = { $name } 既是一个节点的 ID，又是另一个节点的标签；请给其中一个改名
label-of-several = { $name } 是多个节点的标签；请给出其中一个的 ID
no-break-space = { $name } 含有不换行空格，可能是另一个节点，也可能就是用普通空格写的那个节点；请重新输入
edge-count-too-high = { $count } 条边太多，上限是 { $limit }
too-many-edges = 边太多，上限是 { $limit }
too-many-nodes = 节点太多，上限是 { $limit }
labels-too-long = 标签的总长度太大，上限是 { $limit }
too-many-measurements = 节点数与目标节点数的乘积不能超过 { $limit }

## Costs

number-mark-in-doubt = { $text } 可能是 { $whole }{ $fraction }，也可能是 { $whole }.{ $fraction }；请写成 { $whole }{ $fraction } 或 { $whole }.{ $fraction }0
costs-had-no-unit = { $text } 之前的代价都没有单位；请统一所有代价的单位
costs-had-other-unit = { $text } 之前的代价以 { $unit } 为单位；请统一所有代价的单位
edge-gains-cost = 从 { $source } 到 { $target } 的边有代价，而前面的边都没有；请给每条边写上代价，并给以数字结尾的节点名加上引号
edge-lacks-cost = 从 { $source } 到 { $target } 的边没有代价，而前面的边都有；请给每条边写上代价，并给以数字结尾的节点名加上引号
cost-or-move = { $text } 可能是代价，也可能是移动的名称；请把表头写成 `cost`，或另外写上代价

## Titles

spreadsheet-error = { $error } 是电子表格的错误值，不是节点名
wrong-counts = { $text } 与后面的节点数 { $nodes } 或行数 { $rows } 不符
data-or-title = 这一行可能是数据，也可能是标题
mark-title = 若是标题，请以 # 开头
says-undirected = 这一行说边是双向的，但每条边只写了一个方向；请设置 `undirected`，或让这一行以 # 开头
column-unknown = 无法识别 { $title } 这一列；请修改表头，或在表头前加 # 以略过这一列
column-twice = 无法确定该用 { $first } 还是 { $second } 这一列；请在不用的那一列的表头前加 #
field-untitled = { $field } 在第 { $line } 行中没有对应的表头；含分隔符的字段请加上引号
title-or-node = { $title } 可能是表头，也可能是节点；请修改表头，或给这一行补上数值

## Edge lists

edge-form = 请写两个节点和一个代价，节点名含空格时用逗号隔开
field-missing = 这一行少了一个字段
columns-need-titles = 列数更多时需要一行表头
node-or-cost = { $text } 可能是节点，也可能是空节点名之后的代价；请写上节点名，或删去空字段
cost-or-two-names = { $text } 可能是代价，也可能是用逗号隔开的两个节点名；请改用小数点，或在逗号后加一个空格
cost-or-target = { $cost } 可能是代价，这条边也可能以代价 1 通向 { $target }；请用逗号隔开两个节点和代价，若是标题则以 # 开头
cost-cell-empty = 代价的单元格是空的；请填上代价，或让这一行以 # 开头
edge-or-comment = 这一行可能是边，也可能是注释；请写上代价，或以 # 开头
edge-or-counts = 这一行可能是边，也可能是节点数和边数；请写上代价，或以 # 开头
edge-or-wrong-counts = 这一行可能是边，也可能是节点数和边数，但后面有 { $count } 条边；请写上代价，或以 # 开头
edge-or-query = 这一行可能是代价为 1 的边，也可能是在指定初始节点和目标节点；请写上代价，或以 # 开头

## Adjacency lists

adjacency-form = 请写一个节点及其后继节点，如 `S: A 1, G 5`
costs-or-successors = 每两个数中的后一个可能是代价，也可能是后继节点；代价请写成 `0: 1(5)`，两个后继节点请写成 `0: 1, 5`
one-name-or-several = { $name } 可能是一个节点名，也可能是几个；请用逗号隔开后继节点，或给节点名加上引号
not-one-successor = { $name } 不是一个后继节点；{ $form }，或给节点名加上引号

## Matrices

matrix-needs-names = 邻接矩阵的首行和首列应是节点名
column-needs-name = 每一列都要有各不相同的节点名，不能是 { $name }
row-without-column = { $name } 没有对应的列
row-twice = { $name } 已在第 { $line } 行出现过
matrix-row-length = 这一行有 { $count } 个单元格，但应有 { $expected } 个；没有边的位置请写 -
under-column = 在 { $name } 列中，{ $cause }
diagonal-in-doubt = 这个数可能在对角线上，也可能在它旁边；请在对角线上写 0

## Estimates and positions

node-form = 请写节点及其 h 值，或节点及其 x、y 坐标，节点名含空格时用逗号隔开
field-empty = 有一个字段是空的
h-twice = { $name } 已经有 h 值
h-twice-on-line = { $name } 的 h 值已在第 { $line } 行给出
h-in-other-unit = { $text } 的单位不是 { $unit }；请统一代价和 h 值的单位
h-or-position = 这可能是 h 值 { $x }.{ $y }，也可能是坐标 ({ $x }, { $y })；请写成其中一种
h-or-position-of = 这可能是 { $long } 的 h 值，也可能是 { $short } 的坐标；请用逗号隔开各字段
position-among-h = 这两个数可能是坐标，也可能是写错的 h 值，因为第 { $line } 行只有 h 值；请只写一个数，或在开头加上表头 `name, h, x, y`
h-among-positions = 这个数可能是 h 值，也可能是写错的坐标，因为第 { $line } 行是坐标；请写两个数，或在开头加上表头 `name, h, x, y`
coordinate-not-a-number = { $text } 不是数字；节点名含空格时，请用逗号隔开各字段
position-incomplete = 坐标必须同时给出 x 和 y
position-too-far = { $name } 的坐标不在 -1000000000 到 1000000000 之间
position-twice = { $name } 的坐标写了两次
position-needed = 每个节点都要有坐标，但 { $name } 没有

## JSON. A `cause` is the parser's own, in English.

json-syntax = 不是有效的 JSON：语法有误
json-no-comma = 不是有效的 JSON：此处应有逗号
json-no-colon = 不是有效的 JSON：此处应有冒号
json-open-bracket = 不是有效的 JSON：括号没有闭合
json-open-quote = 不是有效的 JSON：引号没有闭合
json-trailing = 不是有效的 JSON：末尾有多余的字符
json-bad-literal = 不是有效的 JSON：数字或转义序列有误
json-wrong-type = 类型不对：这里是{ $found }，但应是{ $expected }
json-wrong-value = { $text } 不是{ $expected }
json-successors = 一个节点的各后继节点，如 {"{"}"A": 1{"}"} 或 [["A", 1]]
json-scalar = 名称或数字
json-boolean = 布尔值 `{ $value }`
json-list = 列表
json-object = 对象
json-null = null 不是名称或数字
json-two-values = 无法确定该用这个值还是 { $first }；请只保留一个，边的列表外面不要再套一层对象
json-bare-node = 请给出节点的 h 值，或 x、y 坐标
json-long-list = 列表太长；边请写成 ["S", "A", 1]，后继节点或 h 值请写成 ["A", 1]
json-key-twice = 键 { $key } 重复了；请只保留一个
json-key-unknown = 无法识别键 { $key }；请改名，或在前面加 # 以略过它

## DOT's syntax

dot-unfinished = 语法错误：文件在最后一个 `{"}"}` 或 `]` 之前就结束了
dot-syntax-error = { $text } 处有语法错误：{ $advice }
dot-open-quote = 是否有引号没有闭合？
dot-open-angle = `<` 没有闭合
dot-open-comment = 注释没有闭合
dot-foreign-mark = DOT 的引号、横线和标点都是半角字符；含其他符号的名称请加上引号
dot-quote-graph-name = 请给图的名称加上引号
dot-quote-hyphen = 含连字符的名称请加上引号
dot-expected-symbol = 此处应是 `{ $symbol }`
dot-expected-name = 此处应是名称
dot-expected-value = 此处应是属性值
dot-expected-node = 此处应是节点
dot-expected-port = 此处应是端口
dot-expected-attribute = 此处应是 `属性=值` 或 `]`
dot-expected-subgraph = 此处应是名称或 `{"{"}`
dot-expected-end = 一个图写完后，文件就应结束
dot-line-in-digraph = `digraph` 的边应写成 `->`，而不是 `--`
dot-arrow-in-graph = `graph` 的边应写成 `--`；`->` 只能用于 `digraph`
dot-too-deep = 花括号嵌套太深，上限是 { $limit } 层
dot-too-large = 展开子图和默认属性后，这个图超过了 { $limit }

## DOT's meaning

dot-name-or-edge = { $name } 可能是一个节点名，也可能含有边或空格；请加上引号，或用半角字符书写 DOT 的符号
dot-second-goal = 第二个 goal= 可能是增加目标节点，也可能是替换前一个；请写成 goal="A,B"
dot-new-key = 带有新 key 的边可能是第二条边，也可能仍是第一条；请删去 key 或 `strict`
dot-unknown-dir = dir 的值 { $text } 不是 forward、back、both 或 none
dot-mixed-arrows = 这条边一端是箭头，另一端是其他形状，可能是单向的，也可能是双向的；请把该形状改为 none 或 normal
dot-hidden-edge = { $name } 为 { $text } 的边可能只是不显示，也可能不存在；请删去该属性，或写 style=invis
dot-two-costs = 代价可能是 { $name } 的值 { $cost }，也可能是 { $other } 的值 { $shown }；请用 cost= 写明
dot-cost-or-name = 标签 { $text } 可能是代价，也可能是名称；请用 cost= 写明
dot-cost-or-note = { $text } 可能是代价，也可能是备注；请改用 cost=，或先写 edge [cost=1]
dot-costs-or-names = { $one } 和 { $other } 可能是代价，也可能是名称；请用 cost= 写明，或统一所有边的单位
dot-edge = 从 { $tail } 到 { $head } 的边{ $cause }
dot-no-cost = 没有代价，而其他边有
dot-only-length = 只有长度，而其他边的长度并不是代价；请用 cost= 写明
dot-in-label = 在标签 { $text } 中，{ $cause }
dot-two-h = h 是 { $h }，但标签中写的是 { $other }；请改为一致
dot-h-off-edges = { $name } 有 h 值，但不在任何一条边上
dot-h-or-caption = { $name } 的标签中的数字可能是 h 值，也可能只是说明；请用 h= 写明

### JSON、DOT、GraphML 或 DIMACS 格式的图为何无法读取。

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

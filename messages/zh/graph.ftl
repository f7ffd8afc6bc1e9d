### Why a graph cannot be read. A description begins with "missing" only where its field is absent.

missing-node = 缺少节点名；请指定一个节点
did-you-mean = 是否想写 { $name }？
id-and-label = { $name } 既是一个节点的 ID，又是另一个节点的标签；请给其中一个改名
label-of-several = { $name } 是多个节点的标签；请给出其中一个的 ID
edge-count-too-high = { $count } 条边太多，上限是 { $limit }
too-many-edges = 边太多，上限是 { $limit }
too-many-nodes = 节点太多，上限是 { $limit }
labels-too-long = 标签的总长度太大，上限是 { $limit }
too-many-measurements = 节点数与目标节点数的乘积不能超过 { $limit }

## Costs

number-mark-in-doubt = { $text } 可能是 { $whole }{ $fraction }，也可能是 { $whole }.{ $fraction }；请写成 { $whole }{ $fraction } 或 { $whole }.{ $fraction }0
costs-had-no-unit = { $text } 之前的代价都没有单位；请统一所有代价的单位
costs-had-other-unit = { $text } 之前的代价以 { $unit } 为单位；请统一所有代价的单位
edge-gains-cost = 从 { $source } 到 { $target } 的边有代价，而其他边没有；请给每条边都写上代价，以数字结尾的名称要加引号
edge-lacks-cost = 从 { $source } 到 { $target } 的边没有代价，而其他边有；请写上代价；如果这一行不是边，请以 # 开头
set-estimates-apart = 如果从这里开始是 h 表，请在它与边之间空一行
cost-or-move = { $text } 可能是代价，也可能是移动的名称；请把表头写成 `cost`，或另外写上代价

## Titles

spreadsheet-error = { $error } 是电子表格的错误值，不是节点名
wrong-counts = { $text } 既不是后面的节点数 { $nodes }，也不是行数 { $rows }；请改正，是边则写上代价，或以 # 开头
lone-node = 节点 { $name } 单独占一行；请补全这条边；如果它是起点或目标，请以 # 开头，并另行指定起点和目标
end-twice = 第 { $line } 行已经给出此项；请只保留一处，多个目标用逗号分隔
edges-or-nodes = 从这里开始的行可能是边，也可能是节点表；是节点表请在上方加标题，如 `node x y` 或 `node h`
name-edge-list = 若要把各行都读作边，请指定格式，如 edge-list
edge-or-title = 这可能是一条边，也可能是标题；是标题请以 # 开头
edges-below-nodes = 这一行不属于从第 { $line } 行开始的节点表；请把所有边放在一起，置于该表之上或之下
names-differ-slightly = { $second } 与 { $first } 只有大小写、全半角或空格不同；请统一写法；如果确是两个节点，请给其中一个加引号
graph-formats = 请每行写一条边，如 `S A 5`，或把图另存为 CSV、JSON、DOT 或 GraphML
data-or-title = 这一行可能是数据，也可能是标题
mark-title = 若是标题，请以 # 开头
says-undirected = 这一行说边是双向的，但每条边只写了一个方向；请设置 `undirected`，或让这一行以 # 开头
column-unknown = 无法识别 { $title } 这一列；请修改表头，或在表头前加 # 以略过这一列
column-twice = 无法确定该用 { $first } 还是 { $second } 这一列；请在不用的那一列的表头前加 #
field-untitled = { $field } 在第 { $line } 行中没有对应的表头；含分隔符的字段请加上引号
title-or-node = { $title } 可能是表头，也可能是节点；请修改表头，或给这一行补上数值

## Edge lists

edge-form = 请写两个节点和一个代价，节点名含空格时用逗号隔开
mark-no-edge-line = 不是边的行请删除，或以 # 开头；以编号命名的节点表需要标题，如 `id x y`
too-many-fields = 更多的列需要一行标题，多个后继需要冒号，如 `S: A 1, G 5`
node-or-cost = { $text } 可能是节点，也可能是空节点名之后的代价；请写上节点名，或删去空字段
cost-or-two-names = { $text } 可能是代价，也可能是用逗号隔开的两个节点名；请改用小数点，或在逗号后加一个空格
edge-or-counts = 这可能是一条边，也可能是节点数和边数；是边请移到下面，否则以 # 开头

## Adjacency lists

adjacency-form = 请写一个节点及其后继节点，如 `S: A 1, G 5`
costs-or-successors = 每两个数中的后一个可能是代价，也可能是后继节点；代价请写成 `0: 1(5)`，两个后继节点请写成 `0: 1, 5`
edge-or-list = 这可能是一条边及其代价，也可能是一个节点及其后继；请与其他行写法一致，含空格或连字符的名称要加引号
one-name-or-several = { $name } 可能是一个节点名，也可能是几个；请用逗号隔开后继节点，或给节点名加上引号
not-one-successor = { $name } 不是一个后继节点；{ $form }，或给节点名加上引号

## Matrices

matrix-needs-names = 这像是没有名称的矩阵；请在首行和首列写上节点名称，或把格式设为 matrix，节点将从 0 开始编号
column-needs-name = 每一列都要有各不相同的节点名，不能是 { $name }
row-without-column = { $name } 没有对应的列
row-twice = { $name } 已在第 { $line } 行出现过
row-length = 这一行有 { $count } 格，而不是 { $expected } 格
mark-no-edge = 没有边请写 -
matrix-not-square = 没有名称的矩阵，行数须等于列数，即 { $count }；或在首行和首列写上节点名称
h-or-node = { $title } 列没有对应的行，可能是节点，也可能是估计值或其他数值；请给该节点加一行，或只保留一列并以 h(n) 为标题
under-column = 在 { $name } 列中，{ $cause }
diagonal-in-doubt = 这个数可能在对角线上，也可能在它旁边；请在对角线上写 0

## Estimates and positions

node-form = 请写节点及其 h 值，或节点及其 x、y 坐标，节点名含空格时用逗号隔开
values-need-titles = 三个或更多的数需要一行标题，如 `node, x, y, h`
field-empty = 有一个字段是空的
no-distances-to-goal = 没有到目标 { $name } 的距离；请补上，或每行写一个节点及其 h
h-for-no-node = 请只给图中的节点写 h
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

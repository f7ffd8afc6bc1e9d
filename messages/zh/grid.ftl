# Grid maps.

no-cell = { $text } 不是一个格子；请写两个数，如 3,0 或 (3, 0)
cell-outside = { $cell } 在地图之外；按 { $axes } 的写法，格子从 0,0 到 { $last }
no-grid-move = { $word } 不是一步移动；请写 U、D、L、R、方位、箭头，或路径上的格子
diagonal-or-two-moves = { $word } 中可能是一步斜向移动，也可能是两步直行；请用空格隔开各步
cells-and-moves = 其中既有格子又有移动；请只写一种
walled-off = 墙把起点和所有目标隔开了。
cell-not-beside = { $name } 与 { $from } 不相邻
move-off-map = 从 { $from } 走 { $name } 会离开地图
move-into-wall = 从 { $from } 走这一步会撞上 { $to } 的墙
move-diagonal = 从 { $from } 到 { $to } 是斜向移动，这张地图不允许斜走
move-cuts-corner = 从 { $from } 到 { $to } 会擦过墙角
hidden-no-blank-cell = 地图中没有可计入的空格
exercise-consistent-map = 地图的 h 是一致的，只有贪婪搜索或大于 1 的权重才会重新打开格子
exercise-too-few-cells = 只有 { $cells } 个格子的地图不可能扩展 { $min } 次

## Why a map or its settings cannot be read

missing-map = 缺少地图
missing-start-cell = 缺少起点；请指定一个格子，或在地图中用 S 标出
missing-goal-cell = 缺少目标；请指定一个格子，或在地图中用 G 标出
axes-x-y = x,y
axes-row-column = 行,列
several-cells = { $text } 不止一个格子
cell-is-wall = { $cell } 是墙
grid-move-order = U、D、L、R 必须各出现一次，UL、UR、DL、DR 要么都写，要么都不写
terrain-key = 键必须是单个字符
terrain-twice = 已在 walls 或 terrain 中定义过
map-no-cells = 地图中没有格子
map-too-large = 地图太大，每边最多 { $limit } 格
map-second-start = 第 { $first } 行已有起点，这里又有一个；一张地图只能有一个起点
map-empty-line = 空行可能是地图的一行，也可能只是间隔；请填上格子，或删去它
map-uneven-rows = 有 { $count } 格，而地图的第一行有 { $first } 格
map-numbered = 地图似乎带有行号和列号；请删去这些编号
map-stray-numbers = 这些数字既不像地图的一行，也与地图的宽和高不符；请删去它们
map-one-column = 每一行只有一个数；请用逗号分隔各格，或给整行加上引号
map-open-bracket = 最后一行的括号没有闭合
map-string-among-lists = 这一行是一个字符串，而其他行是格子的列表
map-bad-cell = { $text } 既不是单个字符，也不是代价
map-bad-cost = { $text } 不是大于 0 且不超过 { $limit } 的代价
map-too-many-costs = 一张地图最多有 { $limit } 种不同的代价
map-total-cost = 所有格子的代价之和不能超过 { $limit }
map-too-many-characters = 地图中不同的字符太多
map-unknown-character = { $character } 在这张地图中没有含义。请把它写入 walls，或在 terrain 中给出它的代价
map-wall-or-open = { $character } 可能是墙，也可能是空地。请把它写入 walls，或在 terrain 中给出它的代价
map-zero-in-doubt = 0 可能是墙，也可能是空地。请把它写入 walls，或在 terrain 中给出它的代价；若 1 才是墙，请把 1 写入 walls
header-unfinished = 文件头中没有 "map" 这一行
header-stray-line = { $text } 不符合文件头的格式：应是高度、宽度，然后是 "map"
header-too-low = 文件头给出的高度是 { $height }，但后面还有更多行
header-too-high = 地图应有 { $height } 行，但只有 { $count } 行
header-other-width = 有 { $count } 格，但文件头给出的宽度是 { $width }

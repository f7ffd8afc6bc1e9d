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

### What the client says around a grade, a hint or an audit.

trace-fits = 整份答案符合这样的做法：{ $misconception }。
never-reopens = 从不把 CLOSED 表中的节点放回 OPEN 表
never-improves = 对每个节点只保留最先找到的路径
early-goal-test = 一生成目标节点就停止
counts-blank = 计算 h 时把空格也算作数码
orders-by-h = 只按 h 给 OPEN 表排序
orders-by-g = 只按 g 给 OPEN 表排序
ignores-closed = 像树搜索那样重复扩展状态
reverses-successors = 先考察最后一个后继节点
last-cost-as-g = 把最后一步的代价当作 g
gives-path = 写的是解路径，而不是扩展顺序

## Grades

right-steps = 正确：共 { $count } 步。
right-path = 正确：搜索得到的正是这条路径。
wrong-at-step = 第 { $step } 步有误。
wrong-path = 路径有误。
expected = 正确的应是：
expected-part = 正确的应是（只列出一部分）：
expected-any = 下列任何一个都是正确的：
expected-some = 下列任何一个都是正确的（未全部列出）：
score = 得分：{ $percent }%，共 { $count } 处错误。
graded-under = 评分所用的重复状态检查是 { $name }。{ $rule }
no-heuristic = 没有给出启发函数 h，因此它处处为 0。
verdict-right = 正确。
verdict-not-shortest = 不是最短路径。
verdict-unfinished = 尚未完成。
verdict-wrong = 错误。
title-state = 状态
title-parent = 父节点

## Hints

title-move = 移动
title-leads-to = 到达
title-total-cost = 总代价
cell-no-path = 无解
cell-best = 最优
moves-omitted = 还有 { $count } 种移动未能列出，它们都不优于上面的最后一种。

## Audits

checked-all = 已检查  全部 { $number } 个状态
checked-sample = 已检查  抽样的 { $number } 个状态
admissible = 可采纳  { $verdict }
consistent = 一致性  { $verdict }
yes = 是
no = 否
unknown = 未知：抽样中没有发现问题
overestimates = 其中 { $number } 个状态的 h 大于实际代价。离目标最近的是：
inconsistencies = h 的下降量超过了一步的代价，例如：
title-true-cost = 实际代价
title-source = 起点
title-target = 终点
title-cost = 代价

## The server's refusals, in the terms of the command line

at-file-line = { $path }，第 { $line } 行：{ $cause }
at-flag = { $flag }：{ $cause }
at-argument = 第 { $step } 步：{ $cause }
graph-names-none = { $path } 中没有指定 { $key }：请给出 --{ $key }，或在图中写 { $key }=节点名
map-marks-none = { $path } 中没有标出 { $key }：请给出 --{ $key }，如 3,0

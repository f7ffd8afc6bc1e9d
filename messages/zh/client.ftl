### What the client says around a grade, a hint or an audit.

trace-fits = 整份答案符合这样的做法：{ $habit }。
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

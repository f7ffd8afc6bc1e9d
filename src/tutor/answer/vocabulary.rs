//! The words that answers are written with, in English and Chinese. All are in lower case.

/// Between bars.
#[derive(Clone, Copy)]
pub(crate) struct Words(&'static str);

impl Words {
    pub(crate) fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|')
    }

    pub(crate) fn has(self, text: &str) -> bool {
        self.iter().any(|word| word.eq_ignore_ascii_case(text))
    }

    /// What follows the longest of them with which the text begins.
    pub(crate) fn strip(self, text: &str) -> Option<&str> {
        let begins =
            |word: &&str| text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        Some(&text[self.iter().filter(begins).map(str::len).max()?..])
    }

    /// What stands before the longest of them with which the text ends.
    pub(crate) fn strip_end(self, text: &str) -> Option<&str> {
        let ends = |word: &str| {
            let (rest, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
            end.eq_ignore_ascii_case(word).then_some(rest)
        };
        self.iter().filter_map(ends).min_by_key(|rest| rest.len())
    }
}

// Before a node.
pub(crate) const BEFORE_ORDINAL: Words =
    Words("step|iteration|pass|limit|depth limit|depth|bound|步骤|循环|第|深度");
pub(crate) const AFTER_ORDINAL: Words = Words("步|次循环|次|轮");
pub(crate) const VERBS: Words = Words(
    "expanded|expanding|expand|taken|take|pop|select|visit|remove|choose|current|node|\
     扩展|取出|选择|选取|访问|考察|展开|当前|从open表中取出|从open表取出",
);
pub(crate) const NODE: Words = Words("nodes|node|节点|结点");

/// After a node: they say that it is reopened, the start or the goal, or end a sentence.
pub(crate) const MARKS: Words = Words(
    "*|'|.|。|✓|√|(goal)|(start)|(reopened)|(again)|(目标)|(目标节点)|(成功)|(初始)|(重新扩展)",
);

// In place of a node or a list.
pub(crate) const EMPTY: Words = Words("|-|--|–|—|——|/|∅|Ø|Φ|φ|空|无|empty|nil|none");
pub(crate) const INITIAL: Words = Words("initial|initially|init|start|初始|初始化|初始状态|开始");
pub(crate) const SUCCESS: Words =
    Words("goal|goal reached|goal found|success|done|成功|搜索成功|找到目标|结束|成功退出");
pub(crate) const NO_PATH: Words = Words(
    "no path exists|no path|no path found|no solution|there is no path|无解|无路径|没有路径|搜索失败",
);

// The lists.
pub(crate) const OPEN: Words =
    Words("open|frontier|fringe|queue|priority queue|stack|开放|开启|待扩展");
pub(crate) const CLOSED: Words = Words("closed|close|explored|关闭|封闭|已扩展");
pub(crate) const LIST_NOUNS: Words = Words("list|set|table|表|列表|节点|结点");
pub(crate) const AROUND_LIST: Words = Words(
    "current|new|updated|the|before|after|expansion|expanding|step|nodes|on|in|contents|\
     当前|扩展|前|后|的|内容|中|更新|新",
);

// Labels before a colon.
pub(crate) const IDENTITY: Words = Words("name|student|id|class|date|姓名|学号|班级|日期");
pub(crate) const PATH: Words = Words("path|route|moves|路径|路线|走法|移动步骤");
pub(crate) const ORDER: Words = Words(
    "order|sequence|expansions|expansion|expanded|visited|taken|trace|steps|顺序|次序|序列|扩展|过程",
);
pub(crate) const SOLUTION: Words = Words("solution|answer|result|答案|结果|解|答");
pub(crate) const IN_LABEL: Words = Words(
    "the|of|in|is|my|so|thus|therefore|nodes|node|states|search|a*|by|final|shortest|optimal|best|returned|\
     found|number|visit|节点|结点|状态|的|被|搜索|算法|访问|遍历|最终|最短|最优|最佳|所以|因此|故|得到|找到|返回|\
     所求|移动|如下|求",
);

// The size of a path.
pub(crate) const COST: Words = Words("cost|代价|耗散值|耗散|费用|成本");
pub(crate) const LENGTH: Words = Words("length|number of moves|moves|长度|步数");
pub(crate) const MOVES: Words = Words("moves|move|steps|步");
pub(crate) const BEFORE_SIZE: Words = Words(
    "total|path|the|with|with a|at|at a|in|its|optimal|final|minimum|路径|总|的|其|最小|最优|共",
);
pub(crate) const AFTER_SIZE: Words = Words("(optimal|km");

// The titles of columns. Of several for the node, the earliest here counts.
pub(crate) const NODE_TITLES: [Words; 5] = [
    Words("state|状态"),
    Words("node|vertex|board|cell|position|coordinates|square|x,y|节点|结点|棋局|格子|坐标|位置"),
    Words("taken|取出"),
    Words("expanded|expand|selected|chosen|popped|removed|current|action|扩展|考察|选择|选取|当前"),
    PATH,
];
pub(crate) const IN_NODE_TITLE: Words = Words("s|name|n|to|被|的|顺序|名称|本步");
pub(crate) const VALUE_TITLES: [(&str, Words); 3] = [
    ("g", Words("g|gn|d|dn|pathcost|costsofar|实际代价")),
    ("h", Words("h|hn|w|wn|heuristic|estimate|启发函数|启发")),
    ("f", Words("f|fn|g+h|估价函数|评价函数|估价")),
];
pub(crate) const IN_VALUE_TITLE: Words =
    Words("值|value|score|cost|heuristic|估价函数|评价函数|启发函数|代价");
/// Counters, what `solve --csv` writes besides, and the other nodes that a row may name.
pub(crate) const IGNORED_TITLES: Words = Words(
    "#|step|step #|step no|step no.|step nr|step number|sequence|no|no.|nr|number|order|iteration|pass|limit|bound|\
     步骤|步|步数|序号|编号|次数|轮次|循环|循环次数|迭代|\
     parent|move|open size|closed size|previous parent|previous g|id|parent id|\
     from|successors|children|neighbors|neighbours|generated|notes|note|comment|comments|\
     父节点|后继|后继节点|子节点|生成节点|生成的节点|备注|说明",
);

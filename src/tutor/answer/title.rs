//! What the title of a column says that it holds.

use super::List;
use super::words::strip_list_name;
use crate::text::plain;

/// Of several such columns, the earliest here is the state.
const STATES: [&str; 9] =
    ["state", "node", "board", "taken", "expanded", "expand", "selected", "current", "path"];
/// These are parts of a title, which has no spaces. The index is of the English word.
const CHINESE_STATES: [(&str, usize); 9] = [
    ("状态", 0),
    ("节点", 1),
    ("结点", 1),
    ("棋局", 2),
    ("取出", 3),
    ("扩展", 4),
    ("选择", 6),
    ("选取", 6),
    ("路径", 8),
];
const CHINESE_FILLERS: [&str; 8] = ["当前", "被", "待", "的", "顺序", "名称", "本步", "n"];
const COUNTERS: [&str; 24] = [
    "#",
    "step",
    "sequence",
    "no",
    "no.",
    "nr",
    "number",
    "order",
    "iteration",
    "pass",
    "limit",
    "bound",
    "from",
    "步骤",
    "步",
    "步数",
    "序号",
    "编号",
    "次数",
    "轮次",
    "循环",
    "循环次数",
    "迭代",
    "父节点",
];
/// What `solve --csv` writes besides.
const EXPORTED: [&str; 8] = [
    "parent",
    "move",
    "open size",
    "closed size",
    "previous parent",
    "previous g",
    "id",
    "parent id",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Title {
    /// With its rank: the lowest is the best claim.
    State(usize),
    /// With its label: g, h or f.
    Value(&'static str),
    List(List),
    Kind,
    /// Known, and not graded.
    Ignored,
    Other,
}

impl Title {
    pub fn of(cell: &str) -> Self {
        let cell = plain(cell).trim().trim_matches('"').to_lowercase();
        // "f = g + h" is f.
        let (outside, inside) = brackets(cell.split('=').next().unwrap_or_default());
        let words = words(&outside);
        let is_of_another = ["parent", "previous", "old"].iter().any(|it| inside.contains(it));
        if let Some(rank) = state(&words) {
            return Self::State(rank);
        }
        // In "OPEN after the step", the words say what the lists show too.
        let is_when = |rest: &str| {
            rest.is_empty() || ["before", "after", "nodes"].iter().any(|it| rest.starts_with(it))
        };
        if let Some((list, _)) = strip_list_name(&words.join(" ")).filter(|it| is_when(it.1)) {
            return Self::List(list);
        }
        match (value(&words).or_else(|| value(&[inside.trim()])), words.as_slice()) {
            (Some(label), _) if !is_of_another => Self::Value(label),
            (_, ["kind"]) => Self::Kind,
            (_, [word] | ["step", word]) if COUNTERS.contains(word) => Self::Ignored,
            _ if EXPORTED.contains(&words.join(" ").as_str()) => Self::Ignored,
            _ => Self::Other,
        }
    }

    /// Of a value or a list.
    pub fn name(self) -> &'static str {
        match self {
            Self::Value(label) => label,
            Self::List(List::Open) => "OPEN",
            _ => "CLOSED",
        }
    }
}

/// The column of the states.
pub fn state_column(titles: &[Title]) -> Option<usize> {
    (0..STATES.len()).find_map(|rank| titles.iter().position(|it| *it == Title::State(rank)))
}

/// The text outside brackets, and that inside the first pair.
fn brackets(text: &str) -> (String, &str) {
    let mut parts = text.split(['(', ')', '[', ']']);
    (parts.clone().step_by(2).collect::<Vec<_>>().join(" "), parts.nth(1).unwrap_or_default())
}

fn words(text: &str) -> Vec<&str> {
    text.trim_end_matches(':').split([' ', '\n', '_', '-']).filter(|it| !it.is_empty()).collect()
}

fn state(words: &[&str]) -> Option<usize> {
    let title = words.concat();
    let parts = CHINESE_STATES.iter().map(|it| it.0).chain(CHINESE_FILLERS);
    if !title.is_ascii()
        && parts.fold(title.clone(), |rest, part| rest.replace(part, "")).is_empty()
    {
        return CHINESE_STATES.iter().filter(|it| title.contains(it.0)).map(|it| it.1).min();
    }
    let words = words.iter().filter(|word| !["name", "n", "to"].contains(word));
    let ranks = words.map(|word| STATES.iter().position(|it| *it == word.trim_end_matches('s')));
    ranks.collect::<Option<Vec<_>>>()?.into_iter().min()
}

fn value(words: &[&str]) -> Option<&'static str> {
    let name = words.concat();
    let mut stem = name.as_str();
    for filler in
        ["值", "value", "score", "cost", "heuristic", "估价函数", "评价函数", "启发函数", "代价"]
    {
        stem = stem.strip_suffix(filler).or(stem.strip_prefix(filler)).unwrap_or(stem);
    }
    match (stem, name.as_str()) {
        ("g" | "gn", _) | (_, "pathcost" | "costsofar" | "实际代价") => Some("g"),
        ("h" | "hn", _)
        | (_, "heuristic" | "heuristicvalue" | "estimate" | "启发函数" | "启发函数值" | "启发值") => {
            Some("h")
        }
        ("f" | "fn" | "g+h", _)
        | (_, "估价函数" | "估价函数值" | "评价函数" | "评价函数值" | "估价值") => {
            Some("f")
        }
        _ => None,
    }
}

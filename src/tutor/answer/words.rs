//! The words around an answer's nodes, in English and Chinese.

use super::List;

const STEP_WORDS: [&str; 5] = ["step", "iteration", "步骤", "循环", "第"];
const STEP_UNITS: [&str; 4] = ["步", "次循环", "次", "轮"];
/// Each comes before any that it begins with.
const VERBS: [&str; 17] = [
    "expanded",
    "expanding",
    "expand",
    "taken",
    "take",
    "pop",
    "select",
    "visit",
    "remove",
    "choose",
    "扩展",
    "取出",
    "选择",
    "选取",
    "访问",
    "考察",
    "展开",
];
const NODE_WORDS: [&str; 3] = ["node ", "节点", "结点"];
const LISTS: [(&str, List); 6] = [
    ("open", List::Open),
    ("frontier", List::Open),
    ("fringe", List::Open),
    ("closed", List::Closed),
    ("close", List::Closed),
    ("explored", List::Closed),
];

/// What a label before a colon introduces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Order,
    Path,
    /// The order at the head of an answer, and the path at its end.
    Solution,
    /// Who wrote it.
    Identity,
}

/// A label has a word of one of these, and no words but those and [`FILLERS`]. The first that fits counts.
const LABELS: [(Label, &[&str]); 4] = [
    (Label::Identity, &["name", "student", "id", "class", "date", "姓名", "学号", "班级", "日期"]),
    (Label::Path, &["path", "route", "moves", "路径", "路线", "走法"]),
    (
        Label::Order,
        &[
            "order",
            "sequence",
            "expansions",
            "expansion",
            "expanded",
            "visited",
            "taken",
            "trace",
            "steps",
            "顺序",
            "次序",
            "序列",
            "扩展",
            "过程",
        ],
    ),
    (Label::Solution, &["solution", "answer", "result", "答案", "结果", "解", "答"]),
];
const FILLERS: [&str; 44] = [
    "the",
    "of",
    "in",
    "my",
    "so",
    "thus",
    "therefore",
    "nodes",
    "node",
    "states",
    "search",
    "a*",
    "by",
    "final",
    "shortest",
    "optimal",
    "best",
    "returned",
    "found",
    "number",
    "visit",
    "节点",
    "结点",
    "状态",
    "的",
    "被",
    "搜索",
    "算法",
    "访问",
    "遍历",
    "最终",
    "最短",
    "最优",
    "最佳",
    "所以",
    "因此",
    "故",
    "得到",
    "找到",
    "返回",
    "所求",
    "移动",
    "如下",
    "求",
];
const MAX_LABEL_BYTES: usize = 100;

/// The line's label and what follows it. A label alone on its line needs no colon.
pub fn split_label(line: &str) -> Option<(Label, &str)> {
    split_one_label(line, true)
}

fn split_one_label(line: &str, may_nest: bool) -> Option<(Label, &str)> {
    let line = line.trim_start_matches(|it: char| it.is_whitespace() || "#|\"-•".contains(it));
    let head = &line[..line.floor_char_boundary(MAX_LABEL_BYTES)];
    let marks = [":", "：", "=", " is ", "为", "是"]
        .into_iter()
        .filter_map(|it| Some((head.find(it)?, it.len())));
    let (end, length) = marks.min().unwrap_or((line.len(), 0));
    let label = line[..end]
        .split(['(', '（'])
        .next()
        .filter(|it| it.len() <= MAX_LABEL_BYTES)?
        .to_lowercase();
    let (mut rest, mut found) = (&*label, Vec::new());
    while let Some(start) = rest.find(|it: char| !it.is_whitespace() && !",，|\"".contains(it)) {
        let words = LABELS.iter().flat_map(|it| it.1).chain(&FILLERS).chain(&["is"]);
        let word = words.filter(|it| rest[start..].starts_with(**it)).max_by_key(|it| it.len())?;
        found.push(word);
        rest = &rest[start + word.len()..];
    }
    let &(label, _) = LABELS.iter().find(|it| it.1.iter().any(|word| found.contains(&word)))?;
    let rest = line[end + length..].trim_start_matches([':', '：', ' ']);
    // As in "Answer: the path is ...".
    let inner =
        (label == Label::Solution && may_nest).then(|| split_one_label(rest, false)).flatten();
    inner.filter(|it| !it.1.is_empty()).or(Some((label, rest)))
}

/// What follows a bullet, a step's number, and a verb such as "expand".
pub fn without_lead_in(text: &str) -> &str {
    let text = text.trim_start();
    let text = ["- ", "* ", "• "].iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
    let text = without_ordinal(text).trim_start();
    let after_verb = VERBS.iter().find_map(|verb| {
        strip_word(text, verb).filter(|rest| !verb.is_ascii() || rest.starts_with([' ', ':']))
    });
    let Some(rest) = after_verb.map(str::trim_start) else { return text };
    NODE_WORDS
        .iter()
        .find_map(|it| strip_word(rest, it))
        .unwrap_or(rest)
        .trim_start_matches([':', ' '])
}

/// What follows `1.`, `1)`, `(1)`, `Step 1:` or `第1步`, or else all of the text.
pub fn without_ordinal(text: &str) -> &str {
    let start = text.trim_start();
    let word = STEP_WORDS.iter().find_map(|word| strip_word(start, word));
    let number = word.unwrap_or(start).trim_start_matches([' ', '(']);
    let rest = number.trim_start_matches(|it: char| it.is_ascii_digit());
    // "(12)(30)" is a state in groups, and "1.5" is a number.
    if rest.len() == number.len() || rest.starts_with(")(") {
        return text;
    }
    if word.is_some() {
        let rest =
            STEP_UNITS.iter().find_map(|it| rest.trim_start().strip_prefix(it)).unwrap_or(rest);
        return rest.trim_start_matches(['.', ')', ':', '、', ',']);
    }
    let rest = rest.strip_prefix(['.', ')', ':']);
    rest.filter(|rest| {
        !rest.starts_with(char::is_numeric) && (!rest.is_empty() || start.ends_with(['.', ':']))
    })
    .unwrap_or(text)
}

/// The list whose name the text begins with, as in `OPEN`, `Open list` or `OPEN 表`; and what follows.
pub fn strip_list_name(text: &str) -> Option<(List, &str)> {
    let (list, rest) =
        LISTS.iter().find_map(|&(word, list)| Some((list, strip_word(text, word)?)))?;
    let rest = rest.trim_start_matches([' ', '_']);
    let noun = ["list", "set", "table", "表", "列表"].iter().find_map(|it| strip_word(rest, it));
    Some((list, noun.unwrap_or(rest).trim_start()))
}

/// In either case.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1)
}

//! What stands before an answer's nodes: a label, a step's number, a verb, the name of a list.

use super::List;
use super::vocabulary::{self, Words};

const MAX_LABEL_BYTES: usize = 100;
const CHINESE_DIGITS: &str = "一二三四五六七八九十";

/// What a label introduces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    /// Who wrote it.
    Identity,
    Path,
    Order,
    /// The order at the head of an answer, and the path at its end.
    Solution,
}

/// A label has a word of one of these, and the first that fits counts.
const LABELS: [(Label, Words); 4] = [
    (Label::Identity, vocabulary::IDENTITY),
    (Label::Path, vocabulary::PATH),
    (Label::Order, vocabulary::ORDER),
    (Label::Solution, vocabulary::SOLUTION),
];

/// The line's label, and what follows it.
pub(crate) fn split_label(line: &str) -> Option<(Label, &str)> {
    match split_one_label(line)? {
        // As in "Answer: the path is ...".
        outer @ (Label::Solution, rest) => {
            split_one_label(rest).filter(|it| !it.1.is_empty()).or(Some(outer))
        }
        labelled => Some(labelled),
    }
}

fn split_one_label(line: &str) -> Option<(Label, &str)> {
    let is_gap = |it: char| it.is_whitespace() || ",，|\"".contains(it);
    let start = line.trim_start_matches(|it| is_gap(it) || "-•".contains(it));
    let all = LABELS.iter().map(|it| it.1).chain([vocabulary::IN_LABEL]);
    let (mut rest, mut found, mut end) = (start, Vec::new(), None);
    while start.len() - rest.len() < MAX_LABEL_BYTES
        && let Some((index, after)) = longest(all.clone(), rest)
    {
        found.push(index);
        // A remark in brackets belongs to the label, unless it has a number to grade.
        let remark = after.trim_start().strip_prefix('(').and_then(|it| it.split_once(')'));
        let after = remark.filter(|it| !it.0.contains(char::is_numeric)).map_or(after, |it| it.1);
        let is_verb = rest.starts_with("is ");
        let marked = after.trim_start().strip_prefix([':', '：', '=', '为', '是']);
        rest = after.trim_start_matches(is_gap);
        if let Some(text) = marked.or((is_verb || rest.is_empty()).then_some(rest)) {
            end = Some(text);
            break;
        }
        // So is it in a spreadsheet's row, and in Chinese.
        let is_cell = after.trim_start_matches(' ').starts_with([',', '\t', '|']);
        let is_chinese = !start.is_ascii() && after.starts_with(' ');
        if end.is_none() && (is_cell || is_chinese) && index < LABELS.len() {
            end = Some(rest);
        }
    }
    let &(label, _) = LABELS.get(found.into_iter().min()?)?;
    Some((label, end?.trim_start_matches([':', '：', ' '])))
}

/// Which of the lists has the longest word with which the text begins, and what follows that.
pub(crate) fn longest(lists: impl Iterator<Item = Words>, text: &str) -> Option<(usize, &str)> {
    let rests = lists.enumerate().filter_map(|(index, words)| Some((index, words.strip(text)?)));
    rests.min_by_key(|it| it.1.len())
}

/// What follows a bullet, a step's number, and a verb such as "expand".
pub(crate) fn without_lead_in(text: &str) -> &str {
    let text = text.trim_start();
    let text = ["- ", "* ", "• "].iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
    let text = without_ordinal(text).trim_start();
    let is_word =
        |rest: &&str| !text.starts_with(|it: char| it.is_ascii()) || rest.starts_with([' ', ':']);
    let Some(rest) = vocabulary::VERBS.strip(text).filter(is_word).map(str::trim_start) else {
        return text;
    };
    vocabulary::NODE.strip(rest).unwrap_or(rest).trim_start_matches([':', ' '])
}

/// What follows `1.`, `1)`, `(1)`, `Step 1:` or `第1步`, or else all of the text.
pub(crate) fn without_ordinal(text: &str) -> &str {
    let start = text.trim_start();
    let word = vocabulary::BEFORE_ORDINAL.strip(start);
    let number =
        word.map_or(start, |it| it.trim_start_matches([' ', '='])).trim_start_matches([' ', '(']);
    let rest = number.trim_start_matches(|it: char| {
        it.is_ascii_digit() || word.is_some() && CHINESE_DIGITS.contains(it)
    });
    // "(12)(30)" is a state in groups, and "1.5" is a number.
    if rest.len() == number.len() || rest.starts_with(")(") {
        return text;
    }
    if word.is_some() {
        let rest = vocabulary::AFTER_ORDINAL.strip(rest.trim_start()).unwrap_or(rest);
        return rest.trim_start_matches(['.', ')', ':', '、', ',']);
    }
    // "(1)" alone may be a value.
    let is_mark = |rest: &&str| {
        !(rest.starts_with(char::is_numeric) || rest.is_empty() && start.ends_with(')'))
    };
    rest.strip_prefix(['.', ')', ':']).filter(is_mark).unwrap_or(text)
}

/// The list whose name the text begins with, as in `OPEN`, `Open list` or `OPEN 表`; and what follows.
pub(crate) fn strip_list_name(text: &str) -> Option<(List, &str)> {
    let (index, rest) = longest([vocabulary::OPEN, vocabulary::CLOSED].into_iter(), text)?;
    let rest = rest.trim_start_matches([' ', '_']);
    Some((
        [List::Open, List::Closed][index],
        vocabulary::LIST_NOUNS.strip(rest).unwrap_or(rest).trim_start(),
    ))
}

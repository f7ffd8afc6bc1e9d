//! The label and the step numbers around a written path: `Path: 1. S 2. A`.

use std::ops::Range;

use super::fold;

const LABELS: [&str; 9] =
    ["path", "moves", "route", "solution", "answer", "路径", "解", "解路径", "答案"];

struct Number {
    /// With what marks it as a step's.
    span: Range<usize>,
    value: usize,
    /// As in `1.`, `1)`, `1:` or `Step 1`.
    mark: Option<char>,
}

/// What is left of `text`, with a comma for each step number. Steps count from 0 or 1, from the very
/// beginning. `is_name` says whether a number could be an item of the path itself.
pub(crate) fn without_numbering(text: &str, is_name: impl Fn(&str) -> bool) -> String {
    let label =
        text.split_once([':', '：']).filter(|it| LABELS.contains(&&*fold(it.0)) && !is_name(it.0));
    let text =
        label.map_or(text, |it| it.1).trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']);
    let numbers = numbers(text);
    let Some(first) = numbers.first().filter(|it| it.span.start == 0 && it.value <= 1) else {
        return text.to_owned();
    };
    let rest = |number: &Number| {
        text[number.span.end..]
            .trim_start_matches(|it: char| it.is_whitespace() || ",;、，".contains(it))
    };
    let are_steps = |steps: &[&Number]| {
        let is_followed = |(index, step): (usize, &&Number)| {
            let next = text.len() - rest(step).len();
            next < steps.get(index + 1).map_or(text.len(), |it| it.span.start)
        };
        steps.iter().enumerate().all(is_followed)
            && (first.value..).zip(steps).all(|(value, it)| it.value == value)
    };

    let marked =
        Vec::from_iter(numbers.iter().filter(|it| it.mark.is_some() && it.mark == first.mark));
    let begin_lines = Vec::from_iter(
        numbers.iter().filter(|it| it.span.start == 0 || text[..it.span.start].ends_with('\n')),
    );
    let has_one_a_line = begin_lines.len() > 1
        && begin_lines.len() == text.lines().filter(|it| !it.trim().is_empty()).count();
    let steps = match first.mark {
        Some(_) => [marked, begin_lines].into_iter().find(|it| are_steps(it)),
        None if is_name(&text[first.span.clone()]) => None,
        None => [Vec::from_iter(&numbers)]
            .into_iter()
            .chain(has_one_a_line.then_some(begin_lines))
            .find(|it| are_steps(it)),
    };
    let (mut kept, mut start) = (String::new(), 0);
    for step in steps.into_iter().flatten() {
        kept.extend([&text[start..step.span.start], ","]);
        start = step.span.end;
    }
    kept + &text[start..]
}

/// Each run of digits that no letter comes before.
fn numbers(text: &str) -> Vec<Number> {
    let (mut numbers, mut end) = (Vec::new(), 0);
    while let Some(start) = text[end..].find(|it: char| it.is_ascii_digit()).map(|at| end + at) {
        let after = text[start..].trim_start_matches(|it: char| it.is_ascii_digit());
        end = text.len() - after.len();
        let before = text[..start].trim_end_matches(' ');
        let word =
            ["Step", "step", "STEP", "第"].into_iter().find_map(|it| before.strip_suffix(it));
        let is_alone = word.is_some() || !text[..start].ends_with(char::is_alphanumeric);
        // "1.5" has no mark.
        let marks = after.len() - after.trim_start_matches(['.', ')', ':', '：', '）', '步']).len();
        let marks = if after[marks..].starts_with(char::is_numeric) { "" } else { &after[..marks] };
        if is_alone && let Ok(value) = text[start..end].parse() {
            let opening = before.strip_suffix(['(', '（']).filter(|_| !marks.is_empty());
            let span = word.or(opening).map_or(start, str::len)..end + marks.len();
            numbers.push(Number { span, value, mark: word.map(|_| 's').or(marks.chars().next()) });
        }
    }
    numbers
}

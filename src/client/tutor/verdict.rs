//! A grade, for a person.

use super::misconception;
use crate::client::language::tr;
use crate::client::output::table::{self, Left, Right, cell};
use crate::client::output::text::sections;
use crate::client::output::{Screen, names::short_name};
use crate::client::sheet::rules;
use crate::client::strategy;
use crate::proto::{
    GradePathResponse, GradeTraceResponse, Mistake, MistakeKind, Strategy, Verdict,
};
use crate::text::message;

pub fn trace_text(grade: &GradeTraceResponse, strategy: Strategy, screen: Screen) -> String {
    let check = strategy::notable_check(Strategy { repeat_check: grade.repeat_check, ..strategy });
    let check = check.map(|check| {
        let (name, rule) = (short_name(check), rules::repeats(check, false));
        screen.say(message!("graded-under", name, rule))
    });
    let note =
        check.unwrap_or_default() + &super::missing_heuristic(grade.heuristic_missing, screen);
    let Some(first) = &grade.mistake else {
        let verdict = match grade.correct_step_count() {
            0 if !grade.path.is_empty() => message!("right-path"),
            count => message!("right-steps", count),
        };
        return sections([screen.say(verdict), note]);
    };
    let verdict = match is_of_returned_path(first, grade) {
        true => message!("wrong-path"),
        false => message!("wrong-at-step", step = first.step),
    };
    let others = grade.mistakes.iter().skip(1).map(|it| screen.paragraph(&it.explanation));
    let misconceptions = grade.misconceptions().filter_map(misconception::describe);
    // Rounded down, so that only a right answer shows as 100.
    let percent = (grade.score() * 100.0 + 1e-9).floor().min(99.0);
    sections([
        screen.say(verdict) + &screen.paragraph(&first.explanation),
        expected(first, screen),
        others.collect(),
        misconceptions
            .map(|misconception| screen.say(message!("trace-fits", misconception)))
            .collect(),
        screen.say(message!("score", percent, count = grade.mistakes.len())),
        note,
    ])
}

fn is_of_returned_path(mistake: &Mistake, grade: &GradeTraceResponse) -> bool {
    mistake.kind() == MistakeKind::WrongPath
        && mistake.step as usize > grade.steps.len()
        && !grade.steps_omitted
}

pub fn path_text(grade: &GradePathResponse, screen: Screen) -> String {
    let first = match grade.verdict() {
        Verdict::Optimal => message!("verdict-right"),
        Verdict::Suboptimal => message!("verdict-not-shortest"),
        Verdict::GoalNotReached => message!("verdict-unfinished"),
        Verdict::IllegalMove | Verdict::Unspecified => message!("verdict-wrong"),
    };
    screen.say(message!("sentences", first, second = &grade.explanation))
}

fn expected(mistake: &Mistake, screen: Screen) -> String {
    use MistakeKind::{WrongClosed, WrongOpen, WrongPath};
    let is_whole = matches!(mistake.kind(), WrongOpen | WrongClosed | WrongPath);
    let caption = match (mistake.expected.len(), mistake.expected_truncated) {
        (0, _) => return String::new(),
        (_, true) if is_whole => message!("expected-part"),
        (_, true) => message!("expected-some"),
        (2.., _) if !is_whole => message!("expected-any"),
        _ => message!("expected"),
    };
    let rows = mistake
        .expected
        .iter()
        .map(|it| [it.state.clone(), cell(it.g), cell(it.h), cell(it.f), table::parent(it)]);
    let [state, from] = [tr!("title-state"), tr!("title-parent")];
    screen.say(caption)
        + &table::whole(
            [(&*state, Left), ("g", Right), ("h", Right), ("f", Right), (&from, Left)],
            rows,
        )
}

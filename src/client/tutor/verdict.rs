//! A grade in words: the verdict, the mistakes and the misconceptions.

use crate::client::language::tr;
use crate::client::output::Screen;
use crate::client::output::names::short_name;
use crate::client::output::table::{self, Left, Right, cell};
use crate::client::output::text::sections;
use crate::client::sheet::rules;
use crate::client::strategy;
use crate::proto::{
    GradePathResponse, GradeTraceResponse, Misconception, Mistake, MistakeKind, Strategy, Verdict,
};
use crate::text::{Message, message};

pub(crate) fn trace_text(grade: &GradeTraceResponse, strategy: Strategy, screen: Screen) -> String {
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
    let others =
        grade.mistakes.iter().skip(1).map(|mistake| screen.paragraph(&mistake.explanation));
    let misconceptions = grade.misconceptions().filter_map(describe_misconception);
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

pub(crate) fn path_text(grade: &GradePathResponse, screen: Screen) -> String {
    let first = match grade.verdict() {
        Verdict::Optimal => message!("verdict-right"),
        Verdict::Suboptimal => message!("verdict-not-shortest"),
        Verdict::GoalNotReached => message!("verdict-unfinished"),
        Verdict::IllegalMove | Verdict::Unspecified => message!("verdict-wrong"),
    };
    screen.say(message!("sentences", first, second = &grade.explanation))
}

/// The table of what would have been right in place of a mistake.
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
    let rows = mistake.expected.iter().map(|node| {
        [node.state.clone(), cell(node.g), cell(node.h), cell(node.f), table::parent(node)]
    });
    let [state, from] = [tr!("title-state"), tr!("title-parent")];
    screen.say(caption)
        + &table::whole(
            [(&*state, Left), ("g", Right), ("h", Right), ("f", Right), (&from, Left)],
            rows,
        )
}

/// What a search with the misconception does, to complete "a search that".
pub(crate) fn describe_misconception(misconception: Misconception) -> Option<Message> {
    Some(match misconception {
        Misconception::NeverReopens => message!("never-reopens"),
        Misconception::NeverImproves => message!("never-improves"),
        Misconception::EarlyGoalTest => message!("early-goal-test"),
        Misconception::CountsBlank => message!("counts-blank"),
        Misconception::OrdersByH => message!("orders-by-h"),
        Misconception::OrdersByG => message!("orders-by-g"),
        Misconception::IgnoresClosed => message!("ignores-closed"),
        Misconception::ReversesSuccessors => message!("reverses-successors"),
        Misconception::LastCostAsG => message!("last-cost-as-g"),
        Misconception::GivesPath => message!("gives-path"),
        Misconception::Unspecified => return None,
    })
}

//! The grade of a trace or a path.

use crate::client::output::Screen;
use crate::client::output::table::{self, Align::Left, Align::Right, cell};
use crate::client::output::text::{counted, escape, sections};
use crate::proto::{GradePathResponse, GradeTraceResponse, Misconception, Node, Verdict};

pub fn trace_grade(grade: &GradeTraceResponse, screen: Screen) -> String {
    let Some(mistake) = &grade.mistake else {
        let steps = counted(grade.correct_step_count().unsigned_abs() as usize, "step");
        return format!("Right: {steps}.\n");
    };
    let verdict =
        format!("Wrong at step {}.\n{}", mistake.step, screen.paragraph(&mistake.explanation));
    let expected = match mistake.expected.as_slice() {
        [] => String::new(),
        nodes @ [_] => format!("This would have been right:\n{}", expected(nodes)),
        nodes => format!("Any of these would have been right:\n{}", expected(nodes)),
    };
    let misconceptions = grade
        .misconceptions()
        .filter_map(describe)
        .map(|habit| screen.paragraph(&format!("The whole trace fits a search that {habit}.")));
    sections([verdict, expected, misconceptions.collect()])
}

pub fn path_grade(grade: &GradePathResponse, screen: Screen) -> String {
    let verdict = match grade.verdict() {
        Verdict::Optimal => "Right.",
        Verdict::Suboptimal => "Not shortest.",
        Verdict::GoalNotReached => "Unfinished.",
        Verdict::IllegalMove | Verdict::Unspecified => "Wrong.",
    };
    screen.paragraph(&format!("{verdict} {}", grade.explanation))
}

fn expected(nodes: &[Node]) -> String {
    let rows =
        nodes.iter().map(|it| [escape(&it.state).into(), cell(it.g), cell(it.h), cell(it.f)]);
    table::whole([("state", Left), ("g", Right), ("h", Right), ("f", Right)], rows)
}

fn describe(misconception: Misconception) -> Option<&'static str> {
    Some(match misconception {
        Misconception::NeverReopens => "never reopens a node in CLOSED",
        Misconception::NeverImproves => "keeps the first path that it finds to each node",
        Misconception::EarlyGoalTest => "stops as soon as it generates a goal",
        Misconception::CountsBlank => "counts the blank as a tile",
        Misconception::OrdersByH => "orders OPEN by h alone",
        Misconception::OrdersByG => "orders OPEN by g alone",
        Misconception::Unspecified => return None,
    })
}

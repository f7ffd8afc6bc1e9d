//! An exercise's answer key.

use crate::client::domain::Domain;
use crate::client::language::tr;
use crate::client::output::Screen;
use crate::client::output::table::{self, Left, Right, cell};
use crate::client::output::text::{count, sections};
use crate::proto::{GenerateExerciseResponse, Node, SearchResult};
use crate::text::message;

pub(crate) fn text(
    domain: &dyn Domain,
    exercise: &GenerateExerciseResponse,
    has_passes: bool,
    screen: Screen,
) -> String {
    let Some(result) = &exercise.result else { return String::new() };
    let goal = result.path.as_ref().and_then(|path| path.steps.last());
    let goal = goal.map(|step| Node { state: step.state.clone(), ..Default::default() });
    let steps = match exercise.expansions_omitted {
        true => screen.say(message!("key-omitted")),
        false => steps(&exercise.expansions, goal, has_passes),
    };
    let path = result.path.as_ref().map(|path| domain.path(path, screen));
    sections([
        screen.say(message!("key-title")) + &steps,
        path.unwrap_or_default(),
        outcome(result, screen),
    ])
}

fn steps(expansions: &[Node], goal: Option<Node>, has_passes: bool) -> String {
    let mut passes = 1..;
    let rows = expansions.iter().chain(&goal).zip(1..).map(|(node, step)| {
        let begins_pass = has_passes && step <= expansions.len() && node.parent.is_empty();
        let [g, h, f] = [node.g, node.h, node.f].map(cell);
        let pass = begins_pass.then(|| passes.next()).flatten();
        [cell(pass), format!("{step}"), node.state.clone(), g, h, f, table::parent(node)]
    });
    let [pass, step, taken, parent] =
        [tr!("key-pass"), tr!("key-step"), tr!("key-taken"), tr!("key-from")];
    let titles = [
        (&*pass, Right),
        (&step, Right),
        (&taken, Left),
        ("g", Right),
        ("h", Right),
        ("f", Right),
        (&parent, Left),
    ];
    table::whole(titles, rows)
}

fn outcome(result: &SearchResult, screen: Screen) -> String {
    let statistics = result.statistics.unwrap_or_default();
    let verdict = match &result.path {
        Some(path) => {
            let (cost, proven) = (path.cost(), result.proven_optimal());
            message!("key-solved", count = path.moves.len(), cost, proven)
        }
        None => message!("key-no-path"),
    };
    let figures = message!(
        "key-statistics",
        expanded = count(statistics.expanded_count()),
        generated = count(statistics.generated_count()),
        improved = count(statistics.improved_count()),
        reopened = count(statistics.reopened_count()),
        discarded = count(statistics.discarded_count()),
    );
    screen.say(verdict) + &screen.say(figures)
}

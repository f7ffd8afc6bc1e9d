//! Grades a student's moves. Every shortest path is right.

mod graph;
mod puzzle;

pub use graph::grade as grade_in_graph;
pub use puzzle::{Slide, grade as grade_in_puzzle, read_slides};

use crate::search::decimal::Decimal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Optimal,
    Suboptimal,
    GoalNotReached,
    IllegalMove,
}

pub struct PathGrade {
    pub verdict: Verdict,
    /// Of the moves before any illegal one.
    pub cost: Decimal,
    pub optimal_cost: Option<Decimal>,
    /// The first move that is illegal or, if all are legal, on no shortest path. Counted from 1.
    pub first_wrong_move: Option<usize>,
    pub explanation: String,
}

impl PathGrade {
    fn illegal(number: usize, cause: &str, cost: Decimal, optimal_cost: Option<Decimal>) -> Self {
        let explanation = format!("Move {number} is illegal: {cause}.");
        Self {
            verdict: Verdict::IllegalMove,
            cost,
            optimal_cost,
            first_wrong_move: Some(number),
            explanation,
        }
    }

    /// Where there is no path at all, the student is told why.
    fn or_unsolvable(mut self, reason: Option<String>) -> Self {
        if let Some(reason) = reason {
            self.explanation = format!("{} {reason}", self.explanation);
        }
        self
    }

    /// `stray` is the number and name of the first move that is on no shortest path.
    fn legal(
        (end, is_goal): (&str, bool),
        cost: Decimal,
        optimal_cost: Option<Decimal>,
        stray: Option<(usize, &str)>,
    ) -> Self {
        let detour = stray.map_or_else(
            || "No move so far strays from a shortest path.".to_owned(),
            |(number, name)| {
                format!("Move {number} ({name}) is the first that strays from a shortest path.")
            },
        );
        let (verdict, explanation) = match optimal_cost {
            None => (Verdict::GoalNotReached, format!("The moves end at {end}.")),
            Some(best) if !is_goal => (
                Verdict::GoalNotReached,
                format!(
                    "The moves end at {end}, which is not a goal. The lowest cost to a goal is {best}. {detour}"
                ),
            ),
            Some(best) if cost > best => (
                Verdict::Suboptimal,
                format!(
                    "The path reaches the goal and costs {cost}, but the lowest cost is {best}. {detour}"
                ),
            ),
            Some(_) => (Verdict::Optimal, format!("The path costs {cost}, and none costs less.")),
        };
        Self {
            verdict,
            cost,
            optimal_cost,
            first_wrong_move: stray.map(|(number, _)| number),
            explanation,
        }
    }
}

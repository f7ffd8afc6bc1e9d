//! The ways to search by which an answer is judged: the right ones, and the usual wrong ones.

use super::timing::Timing;
use crate::search::decimal::Decimal;
use crate::search::priority::Formula;
use crate::search::rules::{Depth, RepeatCheck, Rules};
use crate::solve::strategy::{Algorithm, Measures, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Misconception {
    NeverReopens,
    NeverImproves,
    EarlyGoalTest,
    /// See [`crate::solve::domain::Domain::miscounted`].
    CountsBlank,
    OrdersByH,
    OrdersByG,
    IgnoresClosed,
    ReversesSuccessors,
    LastCostAsG,
    /// It is no way to search, so no [`Method`] has it.
    GivesPath,
}

impl Misconception {
    /// Whether it can change the order of nodes under this strategy, in some problem.
    pub fn applies_to(self, strategy: &Strategy) -> bool {
        let right = Method::accepted(strategy);
        let has_method = || Method::misconceptions(&right).iter().any(|it| it.0 == self);
        match self {
            Self::GivesPath => true,
            Self::CountsBlank => strategy.algorithm.uses_estimates(),
            Self::OrdersByH => strategy.algorithm.uses_estimates() && has_method(),
            Self::ReversesSuccessors => right[0].has_one_order(),
            Self::LastCostAsG => {
                strategy.priority().formula.g_weight != Decimal::ZERO && has_method()
            }
            _ => has_method(),
        }
    }
}

/// A strategy, with room for the mistakes that no strategy makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Method {
    pub strategy: Strategy,
    pub rules: Rules,
    pub measures: Measures,
    /// A student who orders by the wrong value may still write down the f that was asked for.
    pub asked_formula: Formula,
    /// A successor's g is only the cost of its move.
    pub forgets_g: bool,
    pub timing: Timing,
}

impl Method {
    pub fn accepted(strategy: &Strategy) -> Vec<Self> {
        let asked = Self {
            strategy: *strategy,
            rules: strategy.rules(),
            measures: strategy.measures(),
            asked_formula: strategy.priority().formula,
            forgets_g: false,
            timing: Timing::default(),
        };
        [asked].into_iter().chain(strategy.also_right().map(|it| asked.following(it))).collect()
    }

    pub fn formula(&self) -> Formula {
        self.strategy.priority().formula
    }

    /// If not, any node with the lowest f is right.
    pub fn has_one_order(&self) -> bool {
        self.strategy.tie_break.is_some() || !self.strategy.algorithm.uses_f()
    }

    /// The `right` methods under each misconception that changes them, or else the problem. Some
    /// have several forms.
    pub fn misconceptions(right: &[Self]) -> Vec<(Misconception, Self)> {
        let all = right.iter().flat_map(Self::misconceived);
        all.filter(|it| it.0 == Misconception::CountsBlank || !right.contains(&it.1)).collect()
    }

    fn misconceived(&self) -> Vec<(Misconception, Self)> {
        let (asked, Strategy { algorithm, successor_order, .. }) = (*self, self.strategy);
        let reversed = Strategy { successor_order: successor_order.reversed(), ..self.strategy };
        let mut methods = vec![
            (Misconception::CountsBlank, asked),
            (Misconception::ReversesSuccessors, self.following(reversed)),
        ];
        if !algorithm.has_open() {
            return methods;
        }
        let with = |rules| Self { rules, ..asked };
        methods.extend([
            (Misconception::NeverReopens, with(Rules { reopen: false, ..self.rules })),
            (
                Misconception::NeverImproves,
                with(Rules { improve: false, reopen: false, ..self.rules }),
            ),
            (Misconception::EarlyGoalTest, with(Rules { early_goal_test: true, ..self.rules })),
        ]);
        // Such a g often looks cheaper than that of a closed node, which few students then reopen.
        for reopen in [self.rules.reopen, false] {
            let method = Self { forgets_g: true, ..with(Rules { reopen, ..self.rules }) };
            methods.push((Misconception::LastCostAsG, method));
        }
        if self.rules.repeat_check != RepeatCheck::None {
            methods.push((Misconception::IgnoresClosed, self.checking(RepeatCheck::None)));
        }
        if !self.rules.repeat_check.tries_every_path() {
            // Few students go round a cycle, even with no CLOSED list.
            methods.push((Misconception::IgnoresClosed, self.checking(RepeatCheck::Path)));
        }
        methods.dedup();
        if self.rules.depth != Depth::Unlimited {
            return methods;
        }
        let ordered_as = |algorithm, uses_estimates| Self {
            measures: Measures { uses_estimates, ..asked.measures },
            ..asked.following(Strategy { algorithm, ..asked.strategy })
        };
        if algorithm != Algorithm::Greedy {
            methods.push((Misconception::OrdersByH, ordered_as(Algorithm::Greedy, true)));
        }
        if algorithm != Algorithm::UniformCost {
            // The student may have left h out, or worked it out and then not used it.
            let by_g = [false, true].map(|uses_h| ordered_as(Algorithm::UniformCost, uses_h));
            methods.extend(by_g.map(|method| (Misconception::OrdersByG, method)));
        }
        methods
    }

    fn checking(&self, repeat_check: RepeatCheck) -> Self {
        self.following(Strategy { repeat_check: Some(repeat_check), ..self.strategy })
    }

    fn following(&self, strategy: Strategy) -> Self {
        Self { strategy, rules: strategy.rules(), ..*self }
    }
}

//! An exercise on paper: the student's sheet, and the teacher's key.

mod key;
pub(crate) mod rules;

use super::domain::{self, Domain};
use super::language::translate;
use super::output::text::sections;
use super::output::{LABEL_WIDTH, Screen, names::short_name, pad_label};
use super::{report, strategy};
use crate::proto::solve_request::Problem;
use crate::proto::{AlgorithmOptions, GenerateExerciseResponse, ListOptionsResponse};
use crate::proto::{SolveRequest, Started, Strategy};
use crate::text::{Message, message};

pub(crate) struct Sheet<'a> {
    domain: &'a dyn Domain,
    strategy: Strategy,
    options: &'a ListOptionsResponse,
    screen: Screen,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(
        problem: &'a Problem,
        asked: Option<Strategy>,
        options: &'a ListOptionsResponse,
        screen: Screen,
    ) -> Self {
        let strategy = strategy::completed(asked.unwrap_or_default(), options);
        Self { domain: domain::of(problem), strategy, options, screen }
    }

    /// `title` holds the first lines, with their labels. `handing_in` ends the instructions.
    pub(crate) fn question(
        &self,
        title: &[(Message, Message)],
        handing_in: Option<Message>,
    ) -> String {
        let algorithm = self.algorithm();
        let rules = rules::all(self.domain, self.strategy, &algorithm);
        let values = if algorithm.has_f { "g=… h=… f=…" } else { "g=…" };
        let instructions = [
            Some(match algorithm.has_passes {
                true => message!("answer-passes"),
                false => message!("answer-order"),
            }),
            Some(message!("answer-values", start = self.domain.start(), values)),
            Some(self.domain.notation()),
            handing_in,
        ];
        sections([
            self.heading(title) + &self.domain.sheet(self.screen),
            self.labelled(&message!("sheet-label-rules"), &rules),
            self.labelled(
                &message!("sheet-label-answer"),
                &Vec::from_iter(instructions.into_iter().flatten()),
            ),
        ])
    }

    /// The answer key, or an empty string if the response has none.
    pub(crate) fn key(&self, exercise: &GenerateExerciseResponse) -> String {
        let algorithm = self.algorithm();
        let key = key::text(self.domain, exercise, algorithm.has_passes, self.screen);
        let has_free_ties = algorithm.default_tie_break != 0 && self.strategy.tie_break == 0;
        match has_free_ties && !key.is_empty() {
            true => key + &self.screen.say(message!("key-ties")),
            false => key,
        }
    }

    pub(crate) fn heading(&self, title: &[(Message, Message)]) -> String {
        let started = Started { strategy: Some(self.strategy), ..Default::default() };
        let settings = report::search(self.domain, &started, self.options);
        let algorithm = short_name(self.strategy.algorithm());
        let search =
            (message!("sheet-label-search"), message!("sheet-search", algorithm, settings));
        let lines = title.iter().cloned().chain(self.domain.facts()).chain([search]);
        lines.map(|(label, value)| self.labelled(&label, &[value])).collect()
    }

    fn algorithm(&self) -> AlgorithmOptions {
        self.options.of(self.strategy.algorithm())
    }

    /// Indented paragraphs, with the label beside the first line.
    fn labelled(&self, label: &Message, paragraphs: &[Message]) -> String {
        let screen = Screen { width: self.screen.width.saturating_sub(LABEL_WIDTH), ..self.screen };
        let text =
            String::from_iter(paragraphs.iter().map(|paragraph| screen.say(paragraph.clone())));
        let mut label = translate(label.clone());
        String::from_iter(text.lines().map(|line| {
            let label = std::mem::take(&mut label);
            format!("{}{line}\n", pad_label(&label))
        }))
    }
}

/// The problem and the strategy, as `--request` reads them.
pub(crate) fn saved(problem: &Problem, strategy: Option<Strategy>) -> String {
    let request = SolveRequest { problem: Some(problem.clone()), strategy, ..Default::default() };
    serde_json::to_string_pretty(&request).expect("a message has a JSON form") + "\n"
}

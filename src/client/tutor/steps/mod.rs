//! A student's trace, from arguments or a file.

mod entry;
mod line;
mod sequence;
mod sheet;
mod states;
mod title;

use std::path::PathBuf;

use super::list;
use crate::client::connection::Connection;
use crate::client::exit::Failure;
use crate::client::input;
use crate::proto::TraceStep;
use crate::proto::solve_request::Problem;
use states::States;

const FORMS: &str = "write one node a line, as in `A`, `A 1 4 5` (g h f) or `A g=1 f=5`, or a \
    list such as `S, A, B`";

pub enum Source {
    Words(Vec<String>),
    File(PathBuf),
}

/// A step or the reason why it is none, with the number of its line or argument.
type Numbered = (usize, Result<TraceStep, String>);

#[derive(Default)]
pub struct Steps {
    steps: Vec<TraceStep>,
    /// Where each step was written.
    places: Vec<String>,
}

impl Source {
    pub fn first_state(&self) -> Option<String> {
        let Self::Words(words) = self else { return None };
        let first = *list::between_arrows(words.first()?).first()?;
        let step = line::labelled(entry::after_ordinal(first).unwrap_or(first)).ok()?;
        Some(entry::without_marks(&step.state).0.into())
    }
}

impl Steps {
    pub async fn read(
        source: &Source,
        problem: &Problem,
        connection: &Connection,
    ) -> Result<Self, Failure> {
        let states = States::of(problem, connection).await?;
        let (unit, numbered): (_, Vec<Numbered>) = match source {
            Source::Words(words) => {
                let words: Vec<_> = (1..).zip(words.iter().map(String::as_str)).collect();
                ("step".into(), typed(&words, &states))
            }
            Source::File(path) => {
                let text = input::read_text(path)?;
                let steps = sheet::steps(&text, &states).unwrap_or_else(|| lines(&text, &states));
                if steps.is_empty() {
                    return Err(Failure::bad_input(format!("{} has no steps", input::name(path))));
                }
                (format!("{}, line", input::name(path)), steps)
            }
        };
        let mut read = Self::default();
        for (number, step) in numbered {
            let place = format!("{unit} {number}");
            read.steps.push(step.map_err(|cause| Failure::bad_input(format!("{place}: {cause}")))?);
            read.places.push(place);
        }
        Ok(read)
    }

    pub fn take(&mut self) -> Vec<TraceStep> {
        std::mem::take(&mut self.steps)
    }

    /// Turns the server's "steps[2].state" into the place where the user wrote that step.
    pub fn locate(&self, failure: Failure) -> Failure {
        let located = |message: &str| {
            let (index, rest) = message.strip_prefix("steps[")?.split_once("].")?;
            let place = self.places.get(index.parse::<usize>().ok()?)?;
            let cause = rest.strip_prefix("state: ").unwrap_or(rest);
            let advice =
                if cause.ends_with("is on no edge") { format!("; {FORMS}") } else { String::new() };
            Some(format!("{place}: {cause}{advice}"))
        };
        match failure.into_refusal() {
            Ok(message) => Failure::bad_input(located(&message).unwrap_or(message)),
            Err(other) => other,
        }
    }
}

fn lines(text: &str, states: &States) -> Vec<Numbered> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !states.is_filler(line));
    typed(&Vec::from_iter(lines), states)
}

fn typed(texts: &[(usize, &str)], states: &States) -> Vec<Numbered> {
    let mut numbered = Vec::new();
    for &(number, text) in texts {
        match sequence::steps(text, states, texts.len() == 1) {
            Ok(steps) => numbered.extend(steps.into_iter().map(|step| (number, Ok(step)))),
            Err(cause) => numbered.push((number, Err(cause))),
        }
    }
    numbered
}

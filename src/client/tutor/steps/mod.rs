//! A student's trace, from arguments or a file.

mod line;
mod sheet;
mod states;

use std::path::PathBuf;

use crate::client::connection::Connection;
use crate::client::exit::Failure;
use crate::client::input;
use crate::proto::TraceStep;
use crate::proto::solve_request::Problem;
use states::States;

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
        line::labelled(words.first()?).ok().map(|step| step.state)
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
                let steps = words.iter().map(|word| line::step(word, &states));
                ("step".into(), (1..).zip(steps).collect())
            }
            Source::File(path) => {
                let text = input::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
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
            Some(format!("{place}: {}", rest.strip_prefix("state: ").unwrap_or(rest)))
        };
        match failure.into_refusal() {
            Ok(message) => Failure::bad_input(located(&message).unwrap_or(message)),
            Err(other) => other,
        }
    }
}

fn lines(text: &str, states: &States) -> Vec<Numbered> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !states.is_filler(line));
    lines.map(|(number, line)| (number, line::step(line, states))).collect()
}

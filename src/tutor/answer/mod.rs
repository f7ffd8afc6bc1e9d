//! Reads an answer as a student wrote it: a table under a row of titles, or else lines; and any
//! path. All that it knows of the problem is how to read one state, and how to follow moves.

mod aligned;
mod block;
mod closing;
mod entry;
mod line;
mod listing;
mod model;
mod returned;
mod rows;
mod table;
mod title;
mod values;
mod words;

pub use model::{Answer, Entry, List, Listing, Listings, PathClaim, Step, Values};

use std::hash::Hash;

use crate::search::observer::Stop;
use crate::search::priority::Formula;
use crate::search::problem::State;
use crate::search::rules::Depth;
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::solve::notation::{StateSyntax, Unread};
use crate::solve::strategy::Strategy;
use crate::text::{Phrase, message, normalise_newlines, plain};
use closing::Closing;
use rows::Rows;

const MAX_LINE_BYTES: usize = 1 << 20;

/// It has at least one step, or a path.
pub fn read<D: Domain>(
    domain: &D,
    strategy: &Strategy,
    text: &str,
    host: &mut dyn Host,
) -> Result<Answer<D::State>, Unread> {
    let reader = Reader {
        read_state: &|text: &str| domain.read_state(text),
        syntax: D::STATE_SYNTAX,
        block_lines: Some(domain.block_lines()),
        start: Some(domain.start()),
        formula: strategy.priority().formula,
        has_passes: strategy.rules().depth == Depth::Rising || !strategy.algorithm.has_open(),
        is_first_enough: false,
    };
    let state_bytes = size_of::<rows::Row<D::State>>() + size_of_val(domain.start().words());
    as_written_or_plain(text, |text| {
        let mut checkpoint = |count| host.hold(4 * text.len() + count * state_bytes);
        let (rows, closing) = reader.rows(text, &mut checkpoint)?;
        let mut answer = rows.into_answer(&domain.start())?;
        if let Some((line, order)) = &closing.order {
            reader.check_order(order, &answer, domain).map_err(|cause| at_line(*line, cause))?;
        }
        let states = closing.path.map(|(line, text)| reader.path(domain, (line, &text), host));
        answer.path = PathClaim::new(domain.start(), states.transpose()?, closing.cost);
        match answer.steps.is_empty() && answer.path.is_none() {
            true => Err(at_line(1, message!("no-steps"))),
            false => Ok(answer),
        }
    })
}

/// For a problem that takes its start from the answer. The lines after it are not read.
pub fn first_state<S: Clone + Eq + Hash>(
    text: &str,
    read_state: &dyn Fn(&str) -> Result<S, Phrase>,
) -> Result<S, Unread> {
    let reader = Reader {
        read_state,
        syntax: StateSyntax::Structured,
        block_lines: None,
        start: None,
        formula: Formula::NONE,
        has_passes: false,
        is_first_enough: true,
    };
    as_written_or_plain(text, |text| {
        let state = reader.rows(text, &mut |_| Ok(()))?.0.first_state();
        state.ok_or_else(|| at_line(1, message!("no-steps")))
    })
}

/// The text as it is comes first, since a name may have stars or full-width characters of its own.
fn as_written_or_plain<T>(
    text: &str,
    mut read: impl FnMut(&str) -> Result<T, Unread>,
) -> Result<T, Unread> {
    let text = normalise_newlines(text.trim_start_matches('\u{feff}')).into_owned() + "\n";
    if let Some((line, _)) = (1..).zip(text.lines()).find(|it| it.1.len() > MAX_LINE_BYTES) {
        return Err(at_line(line, message!("too-long", limit = "1 MiB")));
    }
    match read(&text) {
        Err(Unread::Invalid(_)) if plain(&text) != text => read(&plain(&text)),
        read => read,
    }
}

fn at_line(line: usize, cause: impl Into<Phrase>) -> Unread {
    Unread::Invalid(message!("at-line", line, cause).into())
}

/// It is told how many states have been read.
type Checkpoint<'a> = &'a mut dyn FnMut(usize) -> Result<(), Stop>;

struct Reader<'a, S> {
    /// It is also tried on text that turns out to be no state.
    read_state: &'a dyn Fn(&str) -> Result<S, Phrase>,
    syntax: StateSyntax,
    /// These two are not known while the start is being looked for.
    block_lines: Option<usize>,
    start: Option<S>,
    formula: Formula,
    has_passes: bool,
    is_first_enough: bool,
}

impl<S> Reader<'_, S> {
    fn has_names(&self) -> bool {
        self.syntax == StateSyntax::Name
    }
}

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    fn rows<'a>(
        &self,
        text: &str,
        checkpoint: Checkpoint<'a>,
    ) -> Result<(Rows<'a, S>, Closing), Unread> {
        let has_rows = self.find_titles(text).is_some()
            || text.lines().any(|it| listing::split_lists(it).is_some());
        let (closing, mut rows) = (self.closing(text, has_rows)?, Rows::new(checkpoint));
        match self.find_titles(&closing.rest) {
            Some(heading) => self.table(&closing.rest, &heading, &mut rows)?,
            None => self.lines(&Vec::from_iter((1..).zip(closing.rest.lines())), &mut rows)?,
        }
        Ok((rows, closing))
    }

    /// An order that is given beside the rows must be theirs, with or without the goal.
    fn check_order(
        &self,
        text: &str,
        answer: &Answer<S>,
        domain: &impl Domain<State = S>,
    ) -> Result<(), Phrase> {
        let entries = self.line(text, true)?;
        let [order, rows] =
            [Vec::from_iter(&entries), answer.steps.iter().map(|it| &it.node).collect()].map(
                |mut it| {
                    it.pop_if(|last| domain.is_goal(&last.state));
                    Vec::from_iter(it.into_iter().map(|it| &it.state))
                },
            );
        if order == rows { Ok(()) } else { Err(message!("two-orders").into()) }
    }
}

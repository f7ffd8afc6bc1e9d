//! Gives a hint: the true cost of each move from the start.

use crate::search::decimal::Decimal;
use crate::search::observer::Countdown;
use crate::search::problem::Cost;
use crate::solve::domain::{Distances, Domain};
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::text::Message;

/// How many of the best moves are passed to the domain for its explanation.
const MAX_ADVISED: usize = 10;

pub struct Hint<'a> {
    /// The cost of a shortest path, or `None` if there is no path.
    pub distance: Option<Decimal>,
    /// Best first, with ties in the problem's order. They are formatted lazily.
    pub moves: Box<dyn ExactSizeIterator<Item = RatedMove> + 'a>,
    pub(crate) explanation: Message,
}

pub struct RatedMove {
    pub name: String,
    pub(crate) state: String,
    /// The cost of a shortest path that begins with this move.
    pub total_cost: Option<Decimal>,
}

pub fn hint<'a>(domain: &'a impl Domain, host: &mut dyn Host) -> Result<Hint<'a>, SolveError> {
    let start = domain.root(domain.start());
    let distances = domain.distances(host)?;
    let distance = distances.of(&start.state, host)?;
    host.control().extend_time();
    let mut rated = Vec::new();
    let mut countdown = Countdown::new(&start.state);
    for next in domain.successors(&start) {
        let rest = distances.after_move(&next.state, distance, host)?;
        let total = rest.map(|rest| next.g.decimal() + rest);
        rated.push((next, total));
        if countdown.is_due() {
            // Sorting will need a buffer of half this size.
            host.hold(size_of_val(&rated[..]) * 3 / 2)?;
        }
    }
    // Moves that cost nothing can tie with the best and form a cycle. Those that do not
    // lower the rank go last, so that following hints reaches a goal.
    rated.sort_by_key(|(next, total)| {
        let may_cycle = next.g.decimal() == Decimal::ZERO
            && distances.rank(&next.state) >= distances.rank(&start.state);
        (total.is_none(), *total, may_cycle)
    });

    let best =
        rated.iter().take_while(|(_, total)| *total == distance).map(|(next, _)| next.clone());
    let explanation = match distance {
        Some(distance) => domain.advice(distance, &Vec::from_iter(best.take(MAX_ADVISED))),
        None => domain.why_no_path(),
    };
    let moves = rated.into_iter().map(|(next, total_cost)| RatedMove {
        name: next.via.map_or("", |via| domain.move_name(via)).to_owned(),
        state: domain.text(&next.state),
        total_cost,
    });
    Ok(Hint { distance, moves: Box::new(moves), explanation })
}

//! The class sets that were last asked for, so that the call for an index need not find all the
//! problems before it again. It changes how long a call takes, and never its answer.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::solve::job::SolveError;

/// A set takes some kilobytes, and 3 MB at most.
const CAPACITY: usize = 16;

type Set = Arc<dyn Any + Send + Sync>;

/// The most recently used is last.
static SETS: Mutex<VecDeque<(u128, Set)>> = Mutex::new(VecDeque::new());

pub fn get_or_make<T: Any + Send + Sync>(
    key: u128,
    make: impl FnOnce() -> Result<T, SolveError>,
) -> Result<Arc<T>, SolveError> {
    let set = match get_or_insert(key, None) {
        Some(set) => set,
        // With no lock held, since the job may be paused. Of two that make it, the first counts.
        None => get_or_insert(key, Some(Arc::new(make()?))).expect("it was just given"),
    };
    Ok(set.downcast().expect("a key stands for one kind of problem"))
}

fn get_or_insert(key: u128, new: Option<Set>) -> Option<Set> {
    let mut sets = SETS.lock().expect("nothing panics with it");
    let known = sets.iter().position(|it| it.0 == key).and_then(|at| sets.remove(at));
    let set = known.map(|it| it.1).or(new)?;
    if sets.len() == CAPACITY {
        sets.pop_front();
    }
    sets.push_back((key, set.clone()));
    Some(set)
}

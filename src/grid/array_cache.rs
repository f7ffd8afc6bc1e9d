//! Keeps a search's per-cell arrays for the next search of a SolveMany series, since allocating
//! them takes longer than a short search does.

use std::any::Any;
use std::sync::{Arc, Mutex};

use super::Grid;

/// The most memory that any search's arrays take for each cell.
const CELL_BYTES: usize = 12;

type Slot = Mutex<Option<Box<dyn Any + Send>>>;

/// Holds one search's arrays. Outside a series it keeps nothing.
#[derive(Clone, Default)]
pub(super) struct ArrayCache(Option<Arc<Slot>>);

impl ArrayCache {
    pub(crate) fn take<T: 'static>(&self) -> Option<T> {
        let arrays = self.0.as_ref()?.lock().ok()?.take()?;
        arrays.downcast().ok().map(|arrays| *arrays)
    }

    pub(crate) fn put(&self, arrays: impl Any + Send) {
        if let Some(Ok(mut slot)) = self.0.as_deref().map(Mutex::lock) {
            *slot = Some(Box::new(arrays));
        }
    }

    pub(crate) fn is_for_series(&self) -> bool {
        self.0.is_some()
    }

    /// How many of its arrays' `bytes` a search must report. In a series that is none, since
    /// [`Grid::begin_series`] has counted them.
    pub(crate) fn uncounted(&self, bytes: usize) -> usize {
        if self.is_for_series() { 0 } else { bytes }
    }
}

impl Grid {
    /// Turns the cache on. Returns the memory that it will hold from one search to the next.
    pub(crate) fn begin_series(&mut self) -> usize {
        self.array_cache = ArrayCache(Some(Arc::default()));
        CELL_BYTES * self.map.kinds.len()
    }
}

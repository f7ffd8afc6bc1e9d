//! Finds a state among the ancestors of any node of a search tree, in logarithmic time.
//!
//! Each path is stored as a persistent digital search tree, keyed by the numbers of its states. It
//! shares all but one branch with the tree of its parent's path.

const NONE: u32 = u32::MAX;

/// A handle to the set of nodes from the start to some node.
#[derive(Clone, Copy)]
pub(crate) struct Path(u32);

impl Path {
    pub(crate) const EMPTY: Self = Self(NONE);
}

#[derive(Clone, Copy)]
struct Cell {
    state: u32,
    node: u32,
    /// Indexed by the next bit of a state's number, lowest bit first.
    children: [u32; 2],
}

#[derive(Default)]
pub(crate) struct Ancestors {
    cells: Vec<Cell>,
}

impl Ancestors {
    /// The node of `path` that has `state`.
    pub(crate) fn find(&self, path: Path, state: u32) -> Option<u32> {
        let mut cell = self.cells.get(path.0 as usize)?;
        let mut bits = state as usize;
        while cell.state != state {
            cell = self.cells.get(cell.children[bits & 1] as usize)?;
            bits >>= 1;
        }
        Some(cell.node)
    }

    /// Returns `path` extended by `node`, whose `state` must not be on it yet.
    pub(crate) fn extend(&mut self, path: Path, state: u32, node: u32) -> Path {
        let extended = Path(self.next_index());
        let mut index = path.0;
        let mut bits = state as usize;
        while let Some(&(mut copy)) = self.cells.get(index as usize) {
            index = std::mem::replace(&mut copy.children[bits & 1], self.next_index() + 1);
            self.cells.push(copy);
            bits >>= 1;
        }
        self.cells.push(Cell { state, node, children: [NONE; 2] });
        extended
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
    }

    fn next_index(&self) -> u32 {
        assert!(self.cells.len() < NONE as usize - 1, "memory runs out before 2^32 cells");
        self.cells.len() as u32
    }
}

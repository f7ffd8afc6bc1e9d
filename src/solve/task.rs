//! A problem of either kind, and its paths as people read them.

use crate::graph::Graph;
use crate::puzzle::Puzzle;
use crate::puzzle::board::{Direction, Tile};
use crate::search::decimal::Decimal;
use crate::search::problem::Move;

pub enum Task {
    Puzzle(Puzzle),
    Graph(Graph),
}

pub struct Step<'a> {
    pub state: String,
    /// The move that led here; empty for the start.
    pub via: &'a str,
    /// The tile that slid; 0 for the start, and in a graph.
    pub tile: Tile,
    pub g: Decimal,
}

impl Task {
    pub fn move_name(&self, via: Move) -> &str {
        match self {
            Self::Puzzle(_) => Direction::from_number(via).letter(),
            Self::Graph(graph) => graph.move_name(via),
        }
    }

    /// Summed along the path. After a reopening it can be below the goal's g.
    pub fn cost(&self, moves: &[Move]) -> Decimal {
        match self {
            Self::Puzzle(_) => Decimal::whole(moves.len() as u32),
            Self::Graph(graph) => moves.iter().map(|&via| graph.arc(via).cost).sum(),
        }
    }

    /// The start, then the state after each of `moves`, which must be legal.
    pub fn steps<'a>(&'a self, moves: &'a [Move]) -> Box<dyn Iterator<Item = Step<'a>> + 'a> {
        let first = |state| std::iter::once(Step { state, via: "", tile: 0, g: Decimal::ZERO });
        let mut g = Decimal::ZERO;
        let mut step = move |state, via, tile| {
            g = g + self.cost(&[via]);
            Step { state, via: self.move_name(via), tile, g }
        };
        match self {
            Self::Puzzle(puzzle) => {
                let mut board = puzzle.start.clone();
                Box::new(first(board.text()).chain(moves.iter().map(move |&via| {
                    let tile = board.slide(Direction::from_number(via)).expect("the move is legal");
                    step(board.text(), via, tile)
                })))
            }
            Self::Graph(graph) => {
                let name = |node| graph.name(node).to_owned();
                let rest = moves.iter().map(move |&via| step(name(graph.arc(via).target), via, 0));
                Box::new(first(name(graph.start)).chain(rest))
            }
        }
    }

    /// The most bytes in the text of a state or a move.
    pub fn longest_text(&self) -> usize {
        match self {
            Self::Puzzle(puzzle) => puzzle.start.text().len(),
            Self::Graph(graph) => graph.longest_text(),
        }
    }
}

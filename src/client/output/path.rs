//! The path: boards for a puzzle, names for a graph.

use std::iter;

use super::Screen;
use super::boards::{Picture, gallery};
use super::text::{counted, escape, wrap};
use crate::proto::{Path, PathStep};

/// Room for the 80 moves of the hardest 15-puzzle.
const BOARD_LINES: usize = 200;
const TERMINAL_MOVES: usize = 1000;

pub fn puzzle(path: &Path, screen: Screen) -> String {
    let moves = match path.moves.as_slice() {
        [] => "Path: the start is the goal.\n".into(),
        moves => list("Path (the blank goes Up, Down, Left or Right):", escaped(moves), screen),
    };
    moves + &boards(path, screen)
}

pub fn graph(path: &Path, screen: Screen) -> String {
    let Some((start, steps)) = path.steps.split_first() else {
        let moves = escaped(&path.moves).map(|name| format!("→ {name}"));
        return list("Path, as moves (its nodes were too many to send):", moves, screen);
    };
    let steps = steps.iter().map(|step| match escape(&step.state) {
        name if step.r#move == step.state => format!("→ {name}"),
        name => format!("→ {name} (by {})", escape(&step.r#move)),
    });
    list(&format!("Path: {}", escape(&start.state)), steps, screen)
}

fn escaped(moves: &[String]) -> impl ExactSizeIterator<Item = String> {
    moves.iter().map(|name| escape(name).into_owned())
}

fn list(title: &str, moves: impl ExactSizeIterator<Item = String>, screen: Screen) -> String {
    let shown = if screen.abridges() { TERMINAL_MOVES } else { usize::MAX };
    let hidden = moves.len().saturating_sub(shown);
    let rest =
        (hidden > 0).then(|| format!("… and {}; --all shows them", counted(hidden, "more move")));
    wrap(iter::once(title.to_owned()).chain(moves.take(shown)).chain(rest), screen.width)
}

fn boards(path: &Path, screen: Screen) -> String {
    let Some(last) = path.steps.iter().enumerate().next_back() else {
        return screen.paragraph("The boards along the path were too many to send.");
    };
    let goal = picture(last);
    if screen.abridges() && goal.width() > screen.width {
        return screen.paragraph("The boards are wider than the terminal; --all draws them.");
    }
    let count = path.steps.len();
    if screen.shows_all || count <= 2 || goal.gallery_height(count, screen.width) <= BOARD_LINES {
        let pictures: Vec<_> = path.steps.iter().enumerate().map(picture).collect();
        return gallery(&pictures, screen.width);
    }
    let note = format!("{} in between left out; --all draws them.", counted(count - 2, "board"));
    gallery(&[picture((0, &path.steps[0])), goal], screen.width) + "\n" + &screen.paragraph(&note)
}

fn picture((number, step): (usize, &PathStep)) -> Picture {
    let caption = match number {
        0 => ["start".into(), String::new()],
        _ => [format!("{number}. {}", escape(&step.r#move)), format!("tile {}", step.tile)],
    };
    Picture::new(caption, &step.state)
}

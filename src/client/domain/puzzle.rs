//! Sliding-tile puzzles.

use super::{Domain, Variant};
use crate::client::exit::Failure;
use crate::client::export::{StateFormats, dot::markup, spreadsheet};
use crate::client::flags::{ExerciseFlags, HeuristicName, KindName, ProblemFlags, set};
use crate::client::language::tr;
use crate::client::output::pictures::{self, Picture, side_by_side};
use crate::client::output::text::{comma_list, escape};
use crate::client::output::{Screen, names::short_name};
use crate::proto::{Algorithm, Heuristic, HeuristicOptions, Path, PathStep, Puzzle};
use crate::proto::{
    PuzzleExercise, Started, Strategy, generate_exercise_request::Kind, solve_request::Problem,
};
use crate::text::message;

/// The most lines that a path's boards take without `--all`: enough for the 80 moves of the hardest
/// 15-puzzle.
const BOARD_LINES: usize = 200;

pub(crate) fn apply(flags: &ProblemFlags, mut puzzle: Puzzle) -> Result<Problem, Failure> {
    flags.allow_only(
        KindName::Puzzle,
        &[
            "board",
            "--file",
            "--heuristic",
            "--heuristic-command",
            "--width",
            "--move-order",
            "--count-blank",
        ],
    )?;
    set(&mut puzzle.start, board_text(flags)?);
    set(&mut puzzle.goal, flags.goal.first());
    let heuristic = flags.heuristic.as_ref().map(|name| name.of::<Heuristic>(KindName::Puzzle));
    set(&mut puzzle.heuristic, heuristic.transpose()?);
    if flags.heuristic.is_some() || !flags.heuristic_command.is_empty() {
        puzzle.estimates.clear();
    }
    set(&mut puzzle.width, flags.width);
    set(&mut puzzle.move_order, flags.move_order.as_ref());
    set(&mut puzzle.count_blank, flags.count_blank);
    Ok(Problem::Puzzle(puzzle))
}

fn board_text(flags: &ProblemFlags) -> Result<Option<String>, Failure> {
    let is_file = |word: &str| std::path::Path::new(word).is_file();
    match (&flags.file, flags.board.as_slice()) {
        (Some(path), []) => flags.reader.text(path).map(Some),
        (None, []) => Ok(flags.start.clone()),
        _ if flags.file.is_some() || flags.start.is_some() => {
            Err(Failure::bad_input(message!("board-twice")))
        }
        // Digits alone are a board even where a file has that name.
        (_, [word]) if word.contains(char::is_alphabetic) && is_file(word) => {
            Err(Failure::bad_input(message!("board-is-file", word)))
        }
        (_, words) => Ok(Some(words.join(" "))),
    }
}

pub(crate) fn exercise(flags: &ExerciseFlags, mut puzzle: PuzzleExercise) -> Result<Kind, Failure> {
    flags.allow_only(
        KindName::Puzzle,
        &["--width", "--height", "--goal", "--heuristic", "--depth"],
    )?;
    set(&mut puzzle.width, flags.width);
    set(&mut puzzle.height, flags.height);
    set(&mut puzzle.goal, flags.goal.as_ref());
    set(&mut puzzle.heuristic, flags.heuristic);
    set(&mut puzzle.depth, flags.depth);
    Ok(Kind::Puzzle(puzzle))
}

impl Domain for Puzzle {
    fn heading(&self, started: &Started, screen: Screen) -> String {
        let Self { start, goal, .. } = started.puzzle.as_ref().unwrap_or(self);
        screen.labelled(&tr!("label-start"), start) + &screen.labelled(&tr!("label-goal"), goal)
    }

    fn heuristic(&self, started: &Started) -> Option<String> {
        let puzzle = started.puzzle.as_ref().unwrap_or(self);
        let count = puzzle.estimates.len().max(started.estimate_count.unsigned_abs() as usize);
        if count > 0 {
            return Some(tr!("setting-own-heuristic", count));
        }
        let name = tr!("setting-heuristic", name = short_name(puzzle.heuristic()));
        let blank = puzzle.count_blank.then(|| tr!("setting-count-blank"));
        Some(comma_list([name].into_iter().chain(blank)))
    }

    fn sheet(&self, screen: Screen) -> String {
        let boards = [
            picture([&tr!("sheet-start"), ""], &self.start),
            picture([&tr!("sheet-goal"), ""], &self.goal),
        ];
        side_by_side(&boards, screen.width)
    }

    fn path(&self, path: &Path, screen: Screen) -> String {
        let title = match path.moves.len() {
            0 => tr!("key-path-empty"),
            _ => tr!("key-path-moves"),
        };
        screen.moves(&title, path.moves.iter().cloned()) + &boards(path, screen)
    }

    fn has_costs(&self) -> bool {
        false
    }

    /// The column grows to fit the first board, and all boards are equally wide.
    fn state_width(&self, _: &Started) -> usize {
        0
    }

    fn shows_move_for_parent(&self) -> bool {
        true
    }

    /// A board whose tiles are single digits needs no spaces.
    fn short_state(&self, state: &str) -> String {
        let is_small = state.split([' ', '/']).all(|tile| tile.len() == 1);
        if is_small { escape(state).replace(' ', "") } else { escape(state).into() }
    }

    fn state_formats(&self) -> StateFormats {
        StateFormats { dot: html_table, csv: spreadsheet::bracketed }
    }

    fn to_dot(&self, _: Strategy) -> Result<String, Failure> {
        Err(Failure::bad_input(message!("no-dot-form", kind = KindName::Puzzle.noun())))
    }

    fn algorithms(&self) -> &'static [Algorithm] {
        &[Algorithm::BreadthFirst, Algorithm::Greedy, Algorithm::AStar, Algorithm::IdaStar]
    }

    fn variants(
        &self,
        asked: &[HeuristicName],
        options: &[HeuristicOptions],
    ) -> Result<Vec<Variant>, Failure> {
        let can_count_blank = |heuristic| {
            let options = options.iter().find(|listed| listed.heuristic() == heuristic);
            options.is_some_and(|listed| listed.options.iter().any(|field| field == "count_blank"))
        };
        let mut usual = vec![Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
        usual.retain(|&heuristic| !self.count_blank || can_count_blank(heuristic));
        let asked: Vec<_> =
            asked.iter().map(|name| name.of(KindName::Puzzle)).collect::<Result<_, _>>()?;
        let heuristics = match (&asked[..], self.heuristic()) {
            ([], Heuristic::Unspecified) => &usual,
            ([], named) => &[named][..],
            _ => &asked,
        };
        let plain = Self { count_blank: self.count_blank, ..self.without_heuristic() };
        let standard = heuristics.iter().map(|&heuristic| Variant {
            name: short_name(heuristic),
            heuristic: Some(heuristic.as_str_name()),
            problem: Problem::Puzzle(Self { heuristic: heuristic.into(), ..plain.clone() }),
        });
        let own = (!self.estimates.is_empty()).then(|| Variant {
            name: "own".into(),
            heuristic: None,
            problem: Problem::Puzzle(Self { count_blank: false, ..self.clone() }),
        });
        Ok(standard.chain(own).collect())
    }

    fn chooses_heuristic(&self) -> bool {
        self.names_heuristic()
    }

    fn for_batch(&self, line: &str) -> Result<Problem, Failure> {
        Ok(Problem::Puzzle(Self { start: line.into(), ..self.clone() }))
    }
}

fn boards(path: &Path, screen: Screen) -> String {
    let Some(last) = path.steps.iter().enumerate().next_back() else {
        return screen.say(message!("boards-omitted"));
    };
    let goal = step_picture(last);
    if screen.abridges() && pictures::width(&goal) > screen.width {
        return screen.say(message!("boards-too-wide"));
    }
    let count = path.steps.len();
    if screen.shows_all || count <= 2 || pictures::height(&goal, count, screen.width) <= BOARD_LINES
    {
        let pictures: Vec<_> = path.steps.iter().enumerate().map(step_picture).collect();
        return side_by_side(&pictures, screen.width);
    }
    side_by_side(&[step_picture((0, &path.steps[0])), goal], screen.width)
        + "\n"
        + &screen.say(message!("boards-left-out", count = count - 2))
}

fn step_picture((number, step): (usize, &PathStep)) -> Picture {
    if number == 0 {
        return picture([&tr!("sheet-start"), ""], &step.state);
    }
    let tile = tr!("key-path-tile", tile = step.tile);
    picture([&format!("{number}. {}", step.r#move), &tile], &step.state)
}

fn picture(caption: [&str; 2], board: &str) -> Picture {
    let board = escape(board);
    let width = board.split([' ', '/']).map(str::len).max().unwrap_or(0);
    let cell = |tile| format!("{:>width$}", if tile == "0" { "_" } else { tile });
    let rows = board.split('/').map(|row| Vec::from_iter(row.split(' ').map(cell)).join(" "));
    caption.iter().map(|line| escape(line).into()).chain(rows).collect()
}

fn html_table(board: &str) -> String {
    let cell = |tile| match tile {
        "0" => r#"<td bgcolor="gray60"> </td>"#.into(),
        tile => format!(r#"<td bgcolor="white">{}</td>"#, markup(tile)),
    };
    let rows = board
        .split('/')
        .map(|row| format!("<tr>{}</tr>", String::from_iter(row.split(' ').map(cell))));
    format!(
        r#"<table border="0" cellborder="1" cellspacing="0">{}</table>"#,
        String::from_iter(rows)
    )
}

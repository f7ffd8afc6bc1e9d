//! Sliding-tile puzzles.

use super::{Domain, Variant};
use crate::client::exit::Failure;
use crate::client::export::spreadsheet;
use crate::client::flags::{ExerciseFlags, HeuristicName, KindName, ProblemFlags, set};
use crate::client::language::{self, tr};
use crate::client::output::Screen;
use crate::proto::names::short_name;
use crate::proto::{Algorithm, Heuristic, HeuristicOptions, Puzzle, PuzzleExercise, Started};
use crate::proto::{generate_exercise_request::Kind, solve_request::Problem};
use crate::render::domain::Wording;
use crate::text::message;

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
        // The first message of a stream counts the estimates, and leaves them out.
        match started.estimate_count {
            0 => started.puzzle.as_ref().unwrap_or(self).heuristic_name(language::current()),
            count => Some(tr!("setting-own-heuristic", count)),
        }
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

    fn csv_format(&self) -> fn(&str) -> String {
        spreadsheet::bracketed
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

    fn batch_noun(&self) -> &'static str {
        "board"
    }
}

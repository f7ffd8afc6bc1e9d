//! The commands that call `TutorService`.

pub mod audit;
pub mod exercise;
pub mod grade;
pub mod hint;
pub mod verdict;

use super::output::Screen;
use crate::text::message;

fn missing_heuristic(is_missing: bool, screen: Screen) -> String {
    if is_missing { screen.say(message!("no-heuristic")) } else { String::new() }
}

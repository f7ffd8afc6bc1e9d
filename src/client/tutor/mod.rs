//! The commands that call `TutorService`.

pub(crate) mod audit;
pub(crate) mod exercise;
pub(crate) mod grade;
pub(crate) mod hint;
pub(crate) mod verdict;

use super::output::Screen;
use crate::text::message;

fn missing_heuristic(is_missing: bool, screen: Screen) -> String {
    if is_missing { screen.say(message!("no-heuristic")) } else { String::new() }
}

//! The tutor's responses, for people.

mod audit;
mod exercise;
mod grade;
mod hint;

pub use audit::audit;
pub use exercise::exercise;
pub use grade::{path_grade, trace_grade};
pub use hint::hint;

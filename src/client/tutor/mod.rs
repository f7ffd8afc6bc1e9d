//! The commands that call `TutorService`.

mod audit;
mod exercise;
mod exercise_flags;
mod grade;
mod hint;
mod list;
mod moves;
mod steps;

pub use audit::Audit;
pub use exercise::Exercise;
pub use grade::Grade;
pub use hint::Hint;

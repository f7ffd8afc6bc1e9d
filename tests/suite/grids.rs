//! Grid maps. Their traces are checked in `procedure`, `conformance` and `solve_many`.

mod fastest;
mod reading;
mod spoiled;
mod tutor;

//! Grid maps. Their traces are checked in `procedure`, `conformance` and `many`.

mod fastest;
mod reading;
mod tutor;

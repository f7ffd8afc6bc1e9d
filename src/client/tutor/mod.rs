//! The commands that call `TutorService`.

pub mod audit;
pub mod exercise;
pub mod grade;
pub mod hint;
mod misconception;
mod rules;

fn missing_heuristic(is_missing: bool) -> String {
    if is_missing { "No h was given, so it is 0 everywhere.\n".into() } else { String::new() }
}

/// The parent's state, where it is needed to tell the nodes of one state apart.
fn parent(node: &crate::proto::Node) -> String {
    if node.id == 0 { String::new() } else { node.parent.clone() }
}

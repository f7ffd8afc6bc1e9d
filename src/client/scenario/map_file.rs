//! Finds the map that a scenario names.

use std::path::{Component, Path, PathBuf};

use crate::client::exit::Failure;
use crate::client::input;
use crate::text::message;

/// Only in or below the scenario's folder, since the file is sent to the server.
pub fn find(scenario: &Path, named: &str) -> Result<PathBuf, Failure> {
    let folder = scenario.parent().unwrap_or(Path::new(""));
    let named = PathBuf::from(named.replace('\\', "/"));
    let is_below = named.components().all(|it| matches!(it, Component::Normal(_)));
    let name = named.file_name().map(Path::new);
    let candidates = [is_below.then_some(&*named), name].into_iter().flatten();
    candidates.map(|it| folder.join(it)).find(|it| it.is_file()).ok_or_else(|| {
        Failure::bad_input(message!(
            "scenario-map-not-found",
            path = input::name(scenario),
            map = named.display()
        ))
    })
}

//! Keeps a command from writing over a file that it needs.

use std::fs;
use std::path::{self, Path, PathBuf};

use super::exit::Failure;
use super::input::{self, FileFlag};
use crate::text::message;

pub fn check((flag, destination): FileFlag, inputs: &[FileFlag]) -> Result<(), Failure> {
    let Some(destination) = destination.filter(|it| !input::is_standard_input(it)) else {
        return Ok(());
    };
    let is_lost = |source: &Path| {
        // Standard input may be redirected from the file.
        let source = if input::is_standard_input(source) { "/dev/stdin".as_ref() } else { source };
        destination.is_file() && is_same_file(source, destination)
    };
    match inputs.iter().find(|(_, source)| source.is_some_and(is_lost)) {
        Some((reader, _)) => Err(Failure::bad_input(message!(
            "would-overwrite-input",
            flag,
            path = destination.display(),
            reader
        ))),
        None => Ok(()),
    }
}

/// However the paths are spelled or linked, and whether or not the file exists yet.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(first), Ok(second)) = (fs::metadata(first), fs::metadata(second)) {
        use std::os::unix::fs::MetadataExt;
        return (first.dev(), first.ino()) == (second.dev(), second.ino());
    }
    resolve(first) == resolve(second)
}

fn resolve(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    fs::canonicalize(path).ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

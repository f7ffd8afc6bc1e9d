//! Where an export goes.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::client::{input, output};

/// A file is created by the first write, so that a refused request leaves an old one as it was.
pub struct Destination {
    path: PathBuf,
    file: Option<File>,
}

impl Destination {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), file: None }
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        if input::is_standard_input(&self.path) {
            return output::print(text);
        }
        let written = match &mut self.file {
            Some(file) => file.write_all(text.as_bytes()),
            None => File::create(&self.path)
                .and_then(|file| self.file.insert(file).write_all(text.as_bytes())),
        };
        written.map_err(|error| io::Error::other(format!("{}: {error}", self.path.display())))
    }
}

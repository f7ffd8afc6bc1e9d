//! Reads and writes a class's files, with the failures in the user's language.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::client::exit::{Exit, Failure};
use crate::client::input::{self, Reader};
use crate::text::{Message, message};

/// The server's limit on an answer, and far more than any roster needs.
const MAX_MIB: u64 = 16;

/// The error does not name the file.
pub fn read(reader: Reader, path: &Path) -> Result<String, Message> {
    if !input::is_standard_input(path) {
        let cannot_read = |error: io::Error| message!("file-cannot-read", error);
        let metadata = path.metadata().map_err(cannot_read)?;
        if metadata.is_dir() {
            return Err(message!("file-not-regular"));
        } else if metadata.len() > MAX_MIB << 20 {
            return Err(message!("file-too-large", limit = MAX_MIB));
        } else if metadata.is_file() {
            File::open(path).map_err(cannot_read)?;
        }
    }
    reader.text(path).map_err(|_| message!("file-not-text"))
}

/// Fails where there is such a file already.
pub fn create(path: &Path, text: &str) -> Result<(), Failure> {
    let written = make_folder(path).and_then(|()| File::create_new(path)).and_then(|mut file| {
        // Half a file would pass for one that has been handed out.
        file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
    });
    written.map_err(|error| cannot_write(path, error))
}

/// Leaves the old file as it was unless the new one is whole.
pub fn replace(path: &Path, text: &str) -> Result<(), Failure> {
    // Renaming would put a file in the place of a link, a pipe or a device.
    if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
        return fs::write(path, text).map_err(|error| cannot_write(path, error));
    }
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = make_folder(path).and_then(|()| fs::write(&draft, text));
    written.and_then(|()| fs::rename(&draft, path)).map_err(|it| cannot_write(path, it))
}

pub fn cannot_write(path: &Path, error: io::Error) -> Failure {
    let message = message!("file-cannot-write", path = path.display(), error);
    Failure::new(Exit::Failed, message)
}

fn make_folder(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}

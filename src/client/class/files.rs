//! Reads and writes a class's files.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::client::exit::Failure;
use crate::client::input::{self, Reader};
use crate::client::output_file::{self, IfExists};
use crate::text::{Message, message};

/// The server's limit on an answer, and far more than any roster needs.
const MAX_MIB: u64 = 16;

/// The error is a clause about the file, for the caller to put after its name.
pub(crate) fn read(reader: Reader, path: &Path) -> Result<String, Message> {
    if !input::is_dash(path) {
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

/// Also makes the file's folder.
pub(crate) fn write(path: &Path, text: &str, if_exists: IfExists) -> Result<(), Failure> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| output_file::write(path, text.as_bytes(), if_exists));
    written.map_err(|error| output_file::cannot_write(path, error))
}

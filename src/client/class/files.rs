//! Reads and writes a class's files.

use std::fs;
use std::path::Path;

use crate::client::exit::Failure;
use crate::client::input::{self, Reader};
use crate::client::output_file::{self, IfExists};
use crate::text::{Message, message};

/// The server's limit on an answer, and far more than any roster needs.
const MAX_MIB: usize = 16;

/// The error is a clause about the file, for the caller to put after its name.
pub(crate) fn read(reader: Reader, path: &Path) -> Result<String, Message> {
    if path.is_dir() {
        return Err(message!("file-not-regular"));
    }
    let bytes = input::read_up_to(path, MAX_MIB << 20)
        .map_err(|error| message!("file-cannot-read", error))?;
    reader.decode(bytes.ok_or_else(|| message!("file-too-large", limit = MAX_MIB))?)
}

/// Also makes the file's folder.
pub(crate) fn write(path: &Path, text: &str, if_exists: IfExists) -> Result<(), Failure> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| output_file::write(path, text.as_bytes(), if_exists));
    written.map_err(|error| output_file::cannot_write(path, error))
}

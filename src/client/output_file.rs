//! The files that the client writes. Each goes through [`write`], and appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{self, Path, PathBuf};

use super::exit::{Exit, Failure};
use super::input::{self, FileFlag};
use super::output;
use crate::text::message;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum IfExists {
    Replace,
    Fail,
}

/// Writes a draft beside the file, and then renames it. A device or a pipe is written directly.
pub(crate) fn write(path: &Path, mut content: impl Read, if_exists: IfExists) -> io::Result<()> {
    let Some(target) = regular_target(path) else {
        return io::copy(&mut content, &mut File::create(path)?).map(drop);
    };
    // `make_in` leaves the permissions to the umask, where `tempfile_in` would make them private.
    let mut draft = tempfile::Builder::new()
        .prefix(".startrace-")
        .make_in(folder_of(&target), |draft| File::create_new(draft))?;
    let old_permissions = permissions_to_keep(&target)?;
    if let Some(permissions) = &old_permissions {
        // A file system that has no permissions, such as FAT, may refuse them.
        let _ = draft.as_file().set_permissions(permissions.clone());
    }
    io::copy(&mut content, draft.as_file_mut())?;
    if old_permissions.is_some() {
        // Otherwise a power cut could lose both the old contents and the new.
        draft.as_file().sync_all()?;
    }
    match if_exists {
        IfExists::Replace => draft.persist(target)?,
        IfExists::Fail => draft.persist_noclobber(target)?,
    };
    Ok(())
}

/// Whether writing to `path` would replace a file.
pub(crate) fn would_replace(path: &Path) -> bool {
    regular_target(path).is_some_and(|target| target.exists())
}

pub(crate) fn cannot_write(path: &Path, error: io::Error) -> Failure {
    Failure::new(Exit::Failed, message!("file-cannot-write", path = path.display(), error))
}

/// The ordinary file, old or new, that `path` leads to. `None` for anything that a rename must not
/// replace: a device, a pipe, or the name of an open descriptor, such as /dev/stdout.
fn regular_target(path: &Path) -> Option<PathBuf> {
    let mut path = path::absolute(path).ok()?;
    for _ in 0..MAX_LINKS {
        if is_special_name(&path) {
            return None;
        }
        match path.symlink_metadata() {
            Ok(entry) if entry.is_symlink() => path = folder_of(&path).join(path.read_link().ok()?),
            Ok(entry) => return entry.is_file().then_some(path),
            Err(error) => return (error.kind() == ErrorKind::NotFound).then_some(path),
        }
    }
    None
}

/// Whether an absolute path names a Unix descriptor or a Windows device. Either can look like a
/// file.
fn is_special_name(path: &Path) -> bool {
    let is_in = |folder: PathBuf| folder.starts_with("/proc") || folder.starts_with("/dev/fd");
    fs::canonicalize(folder_of(path)).is_ok_and(is_in)
        || path.to_string_lossy().starts_with(r"\\.\")
}

fn folder_of(absolute_path: &Path) -> &Path {
    absolute_path.parent().unwrap_or(absolute_path)
}

/// `None` for a new file. A read-only file is an error, although a rename could replace it.
fn permissions_to_keep(target: &Path) -> io::Result<Option<fs::Permissions>> {
    match OpenOptions::new().write(true).open(target) {
        Ok(old) => Ok(Some(old.metadata()?.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Output that comes in parts. A pipe gets each part at once, and a file appears at `finish`.
pub(crate) struct Destination {
    path: PathBuf,
    /// Opened by the first part, so that a refused request does not wait for a pipe's reader.
    sink: Option<Sink>,
}

enum Sink {
    Stream(File),
    /// A temporary file with no name, so that Ctrl-C leaves nothing behind.
    Buffer(File),
}

impl Destination {
    /// `-` is standard output.
    pub(crate) fn new(path: &Path) -> Self {
        Self { path: path.into(), sink: None }
    }

    pub(crate) fn append(&mut self, text: &str) -> io::Result<()> {
        if input::is_dash(&self.path) {
            return output::print(text);
        }
        let written = self.file().and_then(|file| file.write_all(text.as_bytes()));
        written.map_err(|error| self.with_path(error))
    }

    pub(crate) fn finish(&mut self) -> io::Result<()> {
        let Some(Sink::Buffer(mut buffer)) = self.sink.take() else { return Ok(()) };
        let written = buffer.rewind().and_then(|()| write(&self.path, buffer, IfExists::Replace));
        written.map_err(|error| self.with_path(error))
    }

    fn file(&mut self) -> io::Result<&mut File> {
        let sink = match self.sink.take() {
            Some(sink) => sink,
            None => Sink::open(&self.path)?,
        };
        let (Sink::Stream(file) | Sink::Buffer(file)) = self.sink.insert(sink);
        Ok(file)
    }

    fn with_path(&self, error: io::Error) -> io::Error {
        io::Error::other(format!("{}: {error}", self.path.display()))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let Some(target) = regular_target(path) else {
            return File::create(path).map(Self::Stream);
        };
        // A read-only file is better known now than at the end.
        permissions_to_keep(&target)?;
        tempfile::tempfile_in(folder_of(&target)).map(Self::Buffer)
    }
}

/// Refuses a destination that is one of the command's own input files.
pub(crate) fn check_not_input(
    (flag, destination): FileFlag,
    inputs: &[FileFlag],
) -> Result<(), Failure> {
    let Some(destination) = destination.filter(|path| !input::is_dash(path)) else {
        return Ok(());
    };
    let is_lost = |source: &Path| {
        // Standard input may be redirected from the file.
        let source = if input::is_dash(source) { "/dev/stdin".as_ref() } else { source };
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

/// Whether two paths lead to one file, however they are spelled or linked, and even if it is yet to
/// be made.
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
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

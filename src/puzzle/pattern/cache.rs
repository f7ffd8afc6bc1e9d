//! Stores the pattern databases on disk: a header line, the tables as they lie in memory, and a
//! checksum.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::{Patterns, groups};
use crate::search::hardware::Pages;

const FILE_NAME: &str = "patterns-4x4.bin";

/// Change the number whenever the tables' layout or values change.
const HEADER: &[u8; 24] = b"startrace patterns v001\n";

/// The bytes read or written at a time: few enough to be hashed while they are still in the
/// processor's cache.
const CHUNK: usize = 256 << 10;

/// Seeded so that a file from a machine of the other byte order fails.
fn hasher() -> Xxh3 {
    Xxh3::with_seed(u64::from_ne_bytes(*b"ordering"))
}

pub(crate) fn exists(folder: &Path) -> bool {
    folder.join(FILE_NAME).exists()
}

pub fn load(folder: &Path) -> io::Result<Patterns> {
    let mut file = File::open(folder.join(FILE_NAME))?;
    let mut header = [0; HEADER.len()];
    file.read_exact(&mut header)?;
    if header != *HEADER {
        return Err(io::Error::other("it is from another release"));
    }
    let mut tables = groups().map(|group| Pages::<u64>::zeroed(group.words()));
    let mut hasher = hasher();
    for chunk in
        tables.iter_mut().flat_map(|table| bytemuck::cast_slice_mut(table).chunks_mut(CHUNK))
    {
        file.read_exact(chunk)?;
        hasher.update(chunk);
    }
    let mut checksum = [0; 16];
    file.read_exact(&mut checksum)?;
    if checksum != hasher.digest128().to_le_bytes() {
        return Err(io::Error::other("its checksum is wrong"));
    }
    Ok(Patterns { tables })
}

/// Replaces the file atomically, so readers see the old file or the whole new one. Nothing is
/// synced, since the checksum detects a file that a power cut has damaged.
pub(crate) fn store(folder: &Path, patterns: &Patterns) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let path = folder.join(FILE_NAME);
    // The lock allows one writer at a time, so the temporary file can have a fixed name, and killed
    // writers leave at most one behind.
    let lock = File::create(path.with_extension("lock"))?;
    lock.try_lock()?;
    let temporary = path.with_extension("draft");
    let written = write(&temporary, patterns).and_then(|()| fs::rename(&temporary, path));
    written.inspect_err(|_| drop(fs::remove_file(&temporary)))
}

fn write(path: &Path, patterns: &Patterns) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(HEADER)?;
    let mut hasher = hasher();
    for chunk in patterns.tables.iter().flat_map(|table| bytemuck::cast_slice(table).chunks(CHUNK))
    {
        file.write_all(chunk)?;
        hasher.update(chunk);
    }
    file.write_all(&hasher.digest128().to_le_bytes())
}

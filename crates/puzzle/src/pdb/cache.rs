//! Keeps large tables in a folder between runs.
//!
//! A file is a table's words and then a checksum of its name and those words. It is written under another
//! name and renamed, and is copied into memory and checked before use, so nothing that happens to the
//! folder can change an answer. Any failure only means that a table is built again.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flate2::Crc;
use gardner_base::{Budget, Stop, workers};

use super::GoalShape;
use super::sets::CellSet;
use super::words::{Word, Words};

/// Changes whenever the meaning of a file's bytes does.
const FORMAT: u32 = 1;

const EXTENSION: &str = "table";

/// Smaller tables are built faster than a person notices.
const SMALLEST_FILE: usize = 1 << 19;

/// The most bytes that are kept for boards of one shape. The oldest files make way.
const SHAPE_QUOTA: u64 = 250_000_000;

/// Files are read and written in pieces of this many bytes, which threads can share.
const PIECE: usize = 2 << 20;

/// The folder, if there is one.
#[derive(Default)]
pub(crate) struct Cache(pub Option<PathBuf>);

fn prefix(goal_shape: GoalShape) -> String {
    format!("puzzle-{}x{}-", goal_shape.shape.width, goal_shape.shape.height)
}

fn name(goal_shape: GoalShape, group: CellSet) -> String {
    format!("{}{}-{group:x}-v{FORMAT}.{EXTENSION}", prefix(goal_shape), goal_shape.home)
}

fn checksum(bytes: &[u8]) -> Crc {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc
}

impl Cache {
    fn file(&self, goal_shape: GoalShape, group: CellSet) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(name(goal_shape, group))).filter(|path| path.is_file())
    }

    pub(super) fn has(&self, goal_shape: GoalShape, group: CellSet) -> bool {
        self.file(goal_shape, group).is_some()
    }

    /// The table, if it is there and whole.
    pub(super) fn load(
        &self,
        goal_shape: GoalShape,
        group: CellSet,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<Words>, Stop> {
        let Some(path) = self.file(goal_shape, group) else { return Ok(None) };
        budget.reserve((count * size_of::<Word>()) as u64)?;
        let mut words = Words::zeroed(count);
        let is_whole = read(&path, &name(goal_shape, group), bytemuck::cast_slice_mut(&mut words), budget);
        budget.check()?;
        Ok(is_whole.unwrap_or(false).then_some(words))
    }

    pub(super) fn store(&self, goal_shape: GoalShape, group: CellSet, words: &[Word], budget: &Budget) {
        let bytes: &[u8] = bytemuck::cast_slice(words);
        if let Some(folder) = self.0.as_ref().filter(|_| bytes.len() >= SMALLEST_FILE) {
            let _ = write(folder, &prefix(goal_shape), &name(goal_shape, group), bytes, budget);
        }
    }
}

/// Fills `bytes` from the file, and says whether they match its checksum.
fn read(path: &Path, name: &str, bytes: &mut [u8], budget: &Budget) -> io::Result<bool> {
    let read_at = |offset: usize, buffer: &mut [u8]| {
        budget.check().map_err(|_| io::ErrorKind::Interrupted)?;
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset as u64))?;
        file.read_exact(buffer)
    };
    let mut stated = [0; 4];
    read_at(bytes.len(), &mut stated)?;
    let sums = workers::share(
        budget.threads(),
        bytes.chunks_mut(PIECE).enumerate(),
        Vec::new,
        |sums, (index, piece)| {
            sums.push((index, read_at(index * PIECE, piece).map(|()| checksum(piece))));
        },
    );
    let mut sums: Vec<_> = sums.into_iter().flatten().collect();
    sums.sort_by_key(|&(index, _)| index);
    let mut total = checksum(name.as_bytes());
    for (_, sum) in sums {
        total.combine(&sum?);
    }
    // The words are in this machine's byte order, so a machine of the other order must see a mismatch.
    Ok(total.sum() == u32::from_ne_bytes(stated))
}

fn write(folder: &Path, prefix: &str, name: &str, bytes: &[u8], budget: &Budget) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    make_room(folder, prefix, name, bytes.len() as u64)?;
    // Named like a table, so that if the process is killed the remains count towards the quota.
    let suffix = format!(".{EXTENSION}");
    let mut file = tempfile::Builder::new().prefix(prefix).suffix(&suffix).tempfile_in(folder)?;
    let mut total = checksum(name.as_bytes());
    for piece in bytes.chunks(PIECE) {
        budget.check().map_err(|_| io::ErrorKind::Interrupted)?;
        total.update(piece);
        file.write_all(piece)?;
    }
    file.write_all(&total.sum().to_ne_bytes())?;
    file.persist(folder.join(name))?;
    Ok(())
}

/// Deletes the oldest tables of a shape until the one called `name` fits in its quota.
fn make_room(folder: &Path, prefix: &str, name: &str, needed: u64) -> io::Result<()> {
    let is_evictable = |path: &Path| {
        let file = path.file_name().and_then(|file| file.to_str()).unwrap_or_default();
        file.starts_with(prefix)
            && file != name
            && path.extension().is_some_and(|extension| extension == EXTENSION)
    };
    let mut files = Vec::new();
    for path in fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| is_evictable(path)) {
        let metadata = fs::metadata(&path)?;
        files.push((metadata.modified()?, metadata.len(), path));
    }
    files.sort();
    let mut total = needed;
    for (_, size, path) in files.into_iter().rev() {
        if total + size > SHAPE_QUOTA {
            fs::remove_file(path)?;
        } else {
            total += size;
        }
    }
    Ok(())
}

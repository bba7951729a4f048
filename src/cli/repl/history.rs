//! The history file: one JSON string a line, oldest first.
//!
//! Each entry is appended in one write, so two REPLs cannot erase each other's entries and a full disk cannot
//! harm the old ones. rustyline rewrites its own file in place, which allows both.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use etcetera::BaseStrategy;

/// How much of the end of the file is read at the start.
const RECALLED_BYTES: u64 = 4 << 20;

pub(super) struct HistoryFile(PathBuf);

impl HistoryFile {
    /// `GARDNER_HISTORY`, or a file in the platform's data folder. An empty `GARDNER_HISTORY` keeps none.
    pub fn locate() -> Option<HistoryFile> {
        let path = match std::env::var_os("GARDNER_HISTORY") {
            Some(chosen) => Some(chosen).filter(|path| !path.is_empty())?.into(),
            None => {
                etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("gardner/history")
            }
        };
        Some(HistoryFile(path))
    }

    /// The recent entries. A line that was cut short is ignored.
    pub fn recall(&self) -> io::Result<Vec<String>> {
        let (mut file, mut bytes) = (File::open(&self.0)?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(RECALLED_BYTES)))?;
        file.take(RECALLED_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }

    pub fn append(&self, entry: &str) -> io::Result<()> {
        self.0.parent().map(fs::create_dir_all).transpose()?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        // The line end goes first, so that an entry never joins a line that was cut short.
        options
            .append(true)
            .create(true)
            .open(&self.0)?
            .write_all(format!("\n{}", serde_json::json!(entry)).as_bytes())
    }
}

//! Everything outside a script that its built-ins may use.

use std::any::Any;
use std::ops::Range;
use std::path::Path;

use gardner_base::{Budget, Code};
use gardner_timeline::Reading;

use crate::host::{Disk, Host, output_error};
use crate::source::{Diagnostic, Result, Source};
use crate::value::Value;

pub(crate) struct World {
    pub host: Box<dyn Host>,
    pub budget: Budget,
    /// `None` in a sandbox.
    pub disk: Option<Disk>,
    /// What `args` gives.
    pub arguments: Vec<String>,
    /// In the REPL, long values are shortened, and a function may call one that is not defined yet.
    pub is_interactive: bool,
    /// Whether the values at a script's top level are printed.
    pub echoes: bool,
    kept: Vec<Box<dyn Any>>,
}

impl World {
    pub fn new(host: impl Host + 'static) -> World {
        let (host, disk) = (Box::new(host), Some(Disk::default()));
        World {
            host,
            budget: Budget::default(),
            disk,
            arguments: Vec::new(),
            is_interactive: false,
            echoes: true,
            kept: Vec::new(),
        }
    }

    /// The files, unless the script runs in a sandbox.
    pub fn disk(&self) -> Result<&Disk> {
        self.disk.as_ref().ok_or_else(|| {
            Diagnostic::new(Code::Sandbox, "this script runs in a sandbox, which has no files")
                .help("run it without `--sandbox` if you trust it")
        })
    }

    /// The one value of a type that built-ins keep from call to call, such as the solver's tables.
    pub fn kept<T: Any + Default>(&mut self) -> &mut T {
        if !self.kept.iter().any(|kept| kept.is::<T>()) {
            self.kept.push(Box::new(T::default()));
        }
        self.kept
            .iter_mut()
            .find_map(|kept| kept.downcast_mut())
            .expect("it was just added if it was missing")
    }

    /// Writes a file. Standard output and error go through the host, to stay in order with what the script prints.
    pub fn write_file(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.disk()?;
        match (path, str::from_utf8(bytes).ok().filter(|_| path.starts_with("/dev/"))) {
            ("/dev/stdout", Some(text)) => self.host.print(text).map_err(|error| output_error(&error))?,
            ("/dev/stderr", Some(text)) => self.print_error(text)?,
            _ => {
                // The path may still be a link to standard output.
                self.host.flush().map_err(|error| output_error(&error))?;
                self.disk()?.write(path, bytes)?;
            }
        }
        Ok(())
    }

    /// Prints a text in which some ranges are drawings of values.
    pub fn print_drawings(
        &mut self,
        text: &str,
        drawings: &[(Range<usize>, &Value)],
        reading: Reading,
    ) -> Result<()> {
        self.host.print_drawings(text, drawings, reading).map_err(|error| output_error(&error))
    }

    /// Writes to standard error.
    pub fn print_error(&mut self, text: &str) -> Result<()> {
        self.host.eprint(text).map_err(|error| output_error(&error))
    }

    /// Prints a text and a line end.
    pub fn print_line(&mut self, mut line: String) -> Result<()> {
        line.push('\n');
        self.host.print(&line).map_err(|error| output_error(&error))
    }
}

/// The folder that a script's imports and rule files are relative to.
pub(crate) fn folder_of(source: &Source) -> &Path {
    Path::new(source.name()).parent().unwrap_or(Path::new(""))
}

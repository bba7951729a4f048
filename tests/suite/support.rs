//! What the tests share.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gardner::Session;
use tempfile::TempDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files with an extension in one of the project's folders and below it, sorted.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folder = glob::Pattern::escape(root().join(folder).to_str().unwrap());
    glob::glob(&format!("{folder}/**/*.{extension}")).unwrap().map(Result::unwrap).collect()
}

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n")
}

/// All that a person would see of a run: warnings, output, and the error if there is one.
pub fn seen(session: &mut Session, name: &str, script: &str) -> String {
    let error = session.run(name, script).err();
    let warnings: String = session.take_warnings().iter().map(|warning| warning.render()).collect();
    warnings + &session.take_output() + &error.map(|error| error.render()).unwrap_or_default()
}

/// The binary, with nothing of the user's settings or files.
pub fn gardner(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gardner"));
    command.current_dir(folder).env_remove("NO_COLOR").env_remove("GARDNER_RULES");
    command.env("GARDNER_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command.env("GARDNER_HISTORY", folder.join("history"));
    command
}

pub struct Finished {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command may well end without reading its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { status: output.status.code(), out, err }
}

/// A folder with some files, to run commands in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Finished {
        finish(gardner(self.0.path()).args(arguments), input)
    }

    /// Some commands and all that comes of them, for a snapshot.
    pub fn log(&self, commands: &[&[&str]]) -> String {
        let entry = |arguments: &&[&str]| {
            let run = self.run(arguments, "");
            format!(
                "$ gardner {}\n{}{}[exit {}]\n",
                arguments.join(" "),
                run.out,
                run.err,
                run.status.unwrap()
            )
        };
        commands.iter().map(entry).collect::<Vec<_>>().join("\n")
    }
}

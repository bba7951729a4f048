//! Times a program from a fresh copy of this one.
//!
//! A child's peak memory starts out as what its parent holds, and the benchmark may have grown large.

use std::fs::File;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, io};

use wait4::Wait4;

/// The first argument of a copy that is to be a stopwatch. The program and its arguments follow.
pub const FLAG: &str = "--stopwatch";

/// The file, in the working folder, that the program's output goes to.
pub const OUTPUT: &str = "output";

/// A command that runs the program and prints what [`read`] reads.
pub fn around(program: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args([FLAG, program]);
    Ok(command)
}

/// The time and peak memory in bytes, or an error of the kind `NotFound`.
pub fn read(report: &str) -> io::Result<(Duration, u64)> {
    let number = |word: &str| word.parse().map_err(io::Error::other);
    let missing = || io::Error::new(io::ErrorKind::NotFound, "it is not installed");
    let (nanoseconds, bytes) = report.split_once(' ').ok_or_else(missing)?;
    Ok((Duration::from_nanos(number(nanoseconds)?), number(bytes)?))
}

/// Ends with the program's own status. Prints nothing for a program that is not installed.
pub fn main(program: &str, arguments: &[String]) -> io::Result<ExitCode> {
    let mut command = Command::new(program);
    command.args(arguments).stdout(File::create(OUTPUT)?);
    share_no_memory(&mut command);
    let start = Instant::now();
    match command.spawn().and_then(Wait4::wait4) {
        Ok(end) => {
            print!("{} {}", start.elapsed().as_nanos(), end.rusage.maxrss);
            let status = end.status.code().ok_or_else(|| io::Error::other(end.status.to_string()))?;
            return Ok(ExitCode::from(status as u8));
        }
        Err(why) if why.kind() == io::ErrorKind::NotFound => {}
        Err(why) => return Err(why),
    }
    Ok(ExitCode::SUCCESS)
}

/// Has the child start as a true fork, so that the pages of this program's code do not count as its own.
#[cfg(unix)]
#[allow(unsafe_code)]
fn share_no_memory(command: &mut Command) {
    // SAFETY: the hook does nothing.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, || Ok(())) };
}

#[cfg(not(unix))]
fn share_no_memory(_: &mut Command) {}

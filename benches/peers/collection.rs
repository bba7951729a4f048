//! A blind sample of Golly's pattern collection, beside `bgolly` with its fastest algorithm.
//!
//! Nothing here is chosen by hand. The files are taken at a fixed interval, and bgolly's own times decide how far
//! each is run.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{io, process, thread};

use crate::command::Command;
use crate::life::{Run, golly};
use crate::summary::mean_and_worst;

pub const NAME: &str = "collection";

/// One file in so many is taken, in sorted order.
const INTERVAL: usize = 8;

const EXTENSIONS: [&str; 4] = [".rle", ".mc", ".mcl", ".lif"];
const ALGORITHMS: [&str; 6] =
    ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "RuleLoader"];

/// A run is made four times as long until bgolly needs this long for it. Shorter ones would time only start-up.
const LONG_ENOUGH: Duration = Duration::from_millis(100);
const GENERATIONS: [u64; 7] = [1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20];

/// An algorithm that needs longer than this is not considered.
const TIME_LIMIT: Duration = Duration::from_secs(2);

const RUNS: usize = 3;

/// Prints a row for each pattern, then the geometric mean and the worst ratio.
pub fn print_table() -> io::Result<()> {
    let folder = golly().join("Patterns");
    let files = pattern_files(&folder)?;
    println!(
        "### {NAME}\n\n| Pattern | Generations | Algorithm | Peer | gardner | Ratio |\n|---|--:|---|--:|--:|--:|"
    );
    let mut ratios = Vec::new();
    for file in files.iter().step_by(INTERVAL) {
        let (path, name) = (file.to_string_lossy(), file.strip_prefix(&folder).unwrap_or(file).display());
        let Some(run) = calibrate(&path)? else { continue };
        let [ours, peer] =
            medians(&run.commands(&path)).map_err(|why| io::Error::other(format!("{name}: {why}")))?;
        let (Run { generations, algorithm, .. }, ratio) = (run, peer / ours);
        println!("| `{name}` | {generations} | {algorithm} | {peer:.0} ms | {ours:.1} ms | {ratio:.1}× |");
        ratios.push((ratio, name));
    }
    match mean_and_worst(&ratios) {
        Some((mean, (worst, name))) => {
            println!(
                "\n{} patterns: geometric mean {mean:.1}×, worst {worst:.1}× on `{name}`\n",
                ratios.len()
            );
        }
        None => eprintln!("{NAME}: skipped, since it needs bgolly and the patterns in {}", folder.display()),
    }
    Ok(())
}

fn pattern_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let everything = format!("{}/**/*", glob::Pattern::escape(&folder.to_string_lossy()));
    let is_pattern = |path: &PathBuf| {
        EXTENSIONS.iter().any(|extension| path.to_string_lossy().trim_end_matches(".gz").ends_with(extension))
    };
    let mut files: Vec<PathBuf> =
        glob::glob(&everything).map_err(io::Error::other)?.flatten().filter(is_pattern).collect();
    files.sort();
    Ok(files)
}

/// The shortest run that is long enough, with bgolly's fastest algorithm for it, if there is such a run.
fn calibrate(file: &str) -> io::Result<Option<Run>> {
    let mut algorithms = ALGORITHMS.to_vec();
    for generations in GENERATIONS {
        let mut times = Vec::new();
        for algorithm in algorithms {
            times.extend(time_peer(&Run::new(generations, algorithm), file)?.map(|time| (time, algorithm)));
        }
        times.sort();
        match times.first() {
            Some(&(time, algorithm)) if time >= LONG_ENOUGH => {
                return Ok(Some(Run::new(generations, algorithm)));
            }
            _ => algorithms = times.into_iter().map(|(_, algorithm)| algorithm).collect(),
        }
    }
    Ok(None)
}

/// bgolly's time, unless it is missing, refuses the file or reaches the limit.
fn time_peer(run: &Run, file: &str) -> io::Result<Option<Duration>> {
    let mut command = process::Command::new("bgolly");
    command.args(run.peer_arguments(file)).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = match command.spawn() {
        Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(None),
        child => child?,
    };
    while start.elapsed() < TIME_LIMIT {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success().then(|| start.elapsed()));
        }
        thread::sleep(Duration::from_millis(1));
    }
    child.kill()?;
    child.wait().map(|_| None)
}

/// The median milliseconds of two commands, which are run in turn and must give the same answer.
fn medians([first, second]: &[Command; 2]) -> io::Result<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        let (first, second) = (first.run()?, second.run()?);
        if first.answer != second.answer {
            return Err(io::Error::other(format!(
                "the answers differ: {} and {}",
                first.answer, second.answer
            )));
        }
        times[0].push(first.time);
        times[1].push(second.time);
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[RUNS / 2].as_secs_f64() * 1e3
    }))
}

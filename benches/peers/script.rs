//! The language, beside Lua and CPython. Each program in `benches/programs` is written in all three.

use std::sync::LazyLock;
use std::{env, io, process};

use crate::command::{Command, Outcome};
use crate::row::{RUNS, Row, check_answers, median, memory, time};
use crate::summary::mean_and_worst;

const PROGRAMS: [(&str, &str); 12] = [
    ("anagrams", "sorting and joining short strings"),
    ("chains", "memoised recursion, with a map of integers"),
    ("closures", "closures, `map` and `filter`"),
    ("edits", "edit distance of two strings"),
    ("formulas", "records of several shapes, told apart by strings"),
    ("maze", "breadth-first search of a grid"),
    ("orbits", "floats in records"),
    ("queens", "backtracking"),
    ("sorting", "heapsort"),
    ("speech", "formatting, splitting and counting words"),
    ("trees", "building and dropping trees"),
    ("walks", "short lists as keys"),
];

/// The interpreter itself. What is on the path may be a version manager's script, which is slow to start.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let name = env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let asked = process::Command::new(&name).args(["-c", "import sys; print(sys.executable)"]).output();
    asked.map_or(name, |asked| String::from_utf8_lossy(&asked.stdout).trim().to_owned())
});

pub const NAME: &str = "programs";

pub fn names() -> [&'static str; PROGRAMS.len()] {
    PROGRAMS.map(|(name, _)| name)
}

/// Times each program that is `wanted` in turn with its two peers, and prints one table.
pub fn print_table(wanted: impl Fn(&str) -> bool) -> io::Result<()> {
    println!(
        "### {NAME}\n\n| Program | Job | gardner | Lua | Ratio | CPython | Ratio | Memory | CPython's |\n\
         |---|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    let mut ratios = [Vec::new(), Vec::new()];
    for (name, job) in PROGRAMS.into_iter().filter(|(name, _)| wanted(name)) {
        let [Some(ours), lua, python] = measure(name)? else { continue };
        let mut cells = vec![format!("`{name}`"), job.to_owned(), time(&ours)];
        for (peer, ratios) in [&lua, &python].into_iter().zip(&mut ratios) {
            let ratio = peer.as_ref().map(|peer| peer.time.div_duration_f64(ours.time));
            ratios.extend(ratio.map(|ratio| (ratio, name)));
            cells.extend([peer.as_ref().map(time), ratio.map(|ratio| format!("{ratio:.1}×"))].map(or_dash));
        }
        cells.extend([memory(&ours), or_dash(python.as_ref().map(memory))]);
        println!("| {} |", cells.join(" | "));
    }
    println!();
    for (peer, ratios) in ["Lua", "CPython"].into_iter().zip(&ratios) {
        if let Some((mean, (worst, name))) = mean_and_worst(ratios) {
            println!(
                "Beside {peer}, the geometric mean is {mean:.2}×, and the worst is `{name}`, at {worst:.2}×."
            );
        }
    }
    println!();
    Ok(())
}

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "–".to_owned())
}

/// The median runs of gardner, Lua and CPython. A peer that is not installed has none.
fn measure(name: &str) -> io::Result<[Option<Outcome>; 3]> {
    let lua = env::var("LUA").unwrap_or_else(|_| "lua5.4".to_owned());
    let commands = [(env!("CARGO_BIN_EXE_gardner"), "gdn"), (&lua, "lua"), (&PYTHON, "py")].map(
        |(program, extension)| {
            Command::new(
                program,
                &[&format!("{}/benches/programs/{name}.{extension}", env!("CARGO_MANIFEST_DIR"))],
            )
        },
    );
    let mut runs = [Vec::new(), Vec::new(), Vec::new()];
    for turn in 0..RUNS {
        for (command, runs) in commands.iter().zip(&mut runs).filter(|(_, runs)| runs.len() == turn) {
            match command.run() {
                Err(why) if why.kind() == io::ErrorKind::NotFound => {
                    eprintln!("{name}: skipping {}: {why}", command.program())
                }
                outcome => runs.push(outcome?),
            }
        }
    }
    check_answers(runs.iter().flatten().map(|run| &run.answer)).map(|()| runs.map(median))
}

pub fn rows() -> Vec<Row> {
    let primes = "fn is_prime(n) { let d = 2; while d * d <= n and n % d != 0 { d += 1 }; d * d > n }
                  parallel_map(1..=200, k => (k * 5000..(k + 1) * 5000).count(is_prime)).sum()";
    let timelines = r#"product(["A", "4", "T-2", "T+1"], ["A", "2", "T-3"], 0..200, 0..200)
                       .count(([a, b, wait, back]) => paradox(timeline("9 {a} {wait} {b} T-{back}")))"#;
    vec![
        Row::new("start", "start and print a number", Command::gardner("1"))
            .beside(Command::new(&PYTHON, &["-c", "print(1)"])),
        Row::new("parallel", "count primes with `parallel_map`", Command::gardner(primes)),
        Row::new("timelines", "read and judge 480,000 small timelines", Command::gardner(timelines)),
    ]
}

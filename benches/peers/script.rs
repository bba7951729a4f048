//! The language, beside Lua and CPython. Each program in `benches/programs` is written in all three.

use std::sync::LazyLock;
use std::{env, process};

use crate::command::Command;
use crate::row::Row;

const PROGRAMS: [(&str, &str); 9] = [
    ("chains", "memoised recursion, with a map of integers"),
    ("closures", "closures, `map` and `filter`"),
    ("edits", "edit distance of two strings"),
    ("maze", "breadth-first search of a grid"),
    ("orbits", "floats in records"),
    ("queens", "backtracking"),
    ("sorting", "heapsort"),
    ("speech", "formatting, splitting and counting words"),
    ("trees", "building and dropping trees"),
];

/// The interpreter itself. What is on the path may be a version manager's script, which is slow to start.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let name = env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let asked = process::Command::new(&name).args(["-c", "import sys; print(sys.executable)"]).output();
    asked.map_or(name, |asked| String::from_utf8_lossy(&asked.stdout).trim().to_owned())
});

pub fn beside_lua() -> Vec<Row> {
    programs(&env::var("LUA").unwrap_or_else(|_| "lua5.4".to_owned()), "lua")
}

pub fn beside_python() -> Vec<Row> {
    programs(&PYTHON, "py")
}

fn programs(peer: &str, extension: &str) -> Vec<Row> {
    let row = |(name, job)| {
        let file = |extension| format!("{}/benches/programs/{name}.{extension}", env!("CARGO_MANIFEST_DIR"));
        let ours = Command::new(env!("CARGO_BIN_EXE_gardner"), &[&file("gdn")]);
        Row::new(name, job, ours).beside(Command::new(peer, &[&file(extension)]))
    };
    PROGRAMS.map(row).into()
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

//! The language, beside CPython.

use std::sync::LazyLock;
use std::{env, process};

use crate::command::Command;
use crate::row::Row;

/// The interpreter itself. What is on the path may be a version manager's script, which is slow to start.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let name = env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let asked = process::Command::new(&name).args(["-c", "import sys; print(sys.executable)"]).output();
    asked.map_or(name, |asked| String::from_utf8_lossy(&asked.stdout).trim().to_owned())
});

pub fn rows() -> Vec<Row> {
    vec![
        row("start", "start and print a number", "1", "print(1)"),
        row(
            "calls",
            "`fib(32)`, recursively",
            "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
             fib(32)",
            "def fib(n: int) -> int:\n  return n if n < 2 else fib(n - 1) + fib(n - 2)\nprint(fib(32))",
        ),
        row(
            "loop",
            "ten million turns of a `while` loop",
            "let i = 0; let total = 0
             while i < 10_000_000 { total += i % 7; i += 1 }
             total",
            &in_function(&["i = total = 0", "while i < 10_000_000: total += i % 7; i += 1", "print(total)"]),
        ),
        row(
            "lists",
            "map, filter and sort a million numbers",
            "let zs = list(0..1_000_000).map(x => x * 7919 % 1_000_003).filter(y => y % 2 == 0).sort()
             zs[len(zs) // 2]",
            &in_function(&[
                "ys = [x * 7919 % 1_000_003 for x in list(range(1_000_000))]",
                "zs = sorted([y for y in ys if y % 2 == 0])",
                "print(zs[len(zs) // 2])",
            ]),
        ),
        row(
            "maps",
            "count a million string keys, twice",
            r#"let m = {}
               for _ in 0..2 { for i in 0..1_000_000 { let k = "k{i}"; m[k] = m.get(k, 0) + 1 } }
               m.values().sum()"#,
            &in_function(&[
                "m = {}",
                "for _ in range(2):",
                "  for i in range(1_000_000): k = f'k{i}'; m[k] = m.get(k, 0) + 1",
                "print(sum(m.values()))",
            ]),
        ),
    ]
}

fn row(name: &'static str, job: &str, ours: &str, python: &str) -> Row {
    Row::new(name, job, Command::gardner(ours)).beside(Command::new(&PYTHON, &["-c", python]))
}

/// CPython is faster with local variables than with global ones.
fn in_function(lines: &[&str]) -> String {
    format!("def main() -> None:\n  {}\nmain()", lines.join("\n  "))
}

//! Times the release binary beside its peers, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench` runs everything, and `cargo bench -- life queens` only those groups or rows.

mod collection;
mod command;
mod life;
mod puzzle;
mod row;
mod script;
mod search;
mod soups;
mod stopwatch;
mod summary;

use std::process::ExitCode;
use std::{env, io};

use self::row::Row;

/// Makes a group's rows. That must be cheap: a row prepares its input only when it is run.
type Group = fn() -> Vec<Row>;

const GROUPS: &[(&str, Group)] = &[
    ("script", script::rows),
    ("life", life::rows),
    ("soups", soups::rows),
    ("lifesrc", search::rows),
    ("puzzle", puzzle::rows),
];

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, program, rest @ ..] = arguments.as_slice()
        && flag == stopwatch::FLAG
    {
        return stopwatch::main(program, rest);
    }
    // Without this flag it is `cargo test` that runs us, on a binary not worth timing.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let names: Vec<String> = arguments.into_iter().filter(|argument| !argument.starts_with('-')).collect();
    let groups: Vec<_> = GROUPS.iter().map(|&(group, rows)| (group, rows())).collect();
    let known: Vec<&str> = groups
        .iter()
        .flat_map(|(group, rows)| [*group].into_iter().chain(rows.iter().map(Row::name)))
        .chain([collection::NAME, script::NAME])
        .chain(script::names())
        .collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("There is no group or row `{unknown}`. Choose from: {}.", known.join(", "));
        return Ok(ExitCode::FAILURE);
    }

    std::fs::create_dir_all(command::scratch())?;
    let is_wanted =
        |program: &str| names.is_empty() || names.iter().any(|name| name == script::NAME || name == program);
    if script::names().into_iter().any(is_wanted) {
        script::print_table(is_wanted)?;
    }
    let mut status = ExitCode::SUCCESS;
    for (group, mut rows) in groups {
        rows.retain(|row| names.is_empty() || names.iter().any(|name| name == group || name == row.name()));
        if !rows.is_empty() && !print_table(group, &rows) {
            status = ExitCode::FAILURE;
        }
    }
    if names.is_empty() || names.iter().any(|name| name == collection::NAME) {
        collection::print_table()?;
    }
    Ok(status)
}

/// Prints each row as soon as it is measured, and gives whether all went well.
fn print_table(group: &str, rows: &[Row]) -> bool {
    println!("### {group}\n\n{}", Row::HEADING);
    let mut all_well = true;
    for row in rows {
        match row.measure() {
            Ok(Some(line)) => println!("{line}"),
            Ok(None) => {}
            Err(why) => {
                eprintln!("{} failed: {why}", row.name());
                all_well = false;
            }
        }
    }
    println!();
    all_well
}

//! The `gardner` command.

fn main() -> std::process::ExitCode {
    gardner::cli::run(std::env::args_os().collect()).into()
}

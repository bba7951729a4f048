//! The `gardner` command.

fn main() -> std::process::ExitCode {
    gardner::cli::main()
}

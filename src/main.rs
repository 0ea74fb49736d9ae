//! The `backtrail` command.

fn main() -> std::process::ExitCode {
    backtrail_cli::run(std::env::args_os()).into()
}

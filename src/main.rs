//! The `laststone` program.

fn main() -> std::process::ExitCode {
    laststone::cli::main()
}

//! The `statewalk` binary.

fn main() -> std::process::ExitCode {
    statewalk::main()
}

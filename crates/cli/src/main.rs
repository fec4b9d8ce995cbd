fn main() -> std::process::ExitCode {
    testpilot_cli::main()
}

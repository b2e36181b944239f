fn main() -> std::process::ExitCode {
    horse_and_musket::run(horse_and_musket::ConsoleAvailability::Usual)
}

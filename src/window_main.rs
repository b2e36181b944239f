//! The game for a double click on Windows. A program either has a console or has none, so `musket`
//! keeps one for the commands, and this is the same program without.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    horse_and_musket::run(horse_and_musket::ConsoleAvailability::Absent)
}

//! Quoting names and paths in a command that the user is to copy into a terminal.

use std::path::Path;

/// The characters that are special even between double quotes, in `cmd.exe`, PowerShell or a Unix shell.
const SPECIAL: [char; 9] = ['"', '$', '`', '\\', '!', '%', '“', '”', '„'];

/// Quotes a country's or a player's name for any shell. Special characters are dropped, which is safe because
/// names are matched without their punctuation.
pub fn name(name: &str) -> String {
    double_quoted(name.replace(SPECIAL, " ").trim().trim_start_matches('-'))
}

/// The `--as` and `--player` options that name a country and one of its players.
pub fn seat(country: &str, player: Option<&str>) -> String {
    let player = player.map(|player| format!(" --player {}", name(player))).unwrap_or_default();
    format!("--as {}{player}", name(country))
}

/// Quotes a path for this operating system's shells.
pub fn path(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) || !path.contains(SPECIAL) {
        double_quoted(&path)
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

/// Puts `word` in double quotes if it needs quoting. `cmd.exe` does not understand single quotes.
fn double_quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || r"._-/\:".contains(c));
    if is_plain { word.to_owned() } else { format!("\"{word}\"") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::names;

    #[test]
    fn a_name_is_quoted_for_every_shell_and_still_matches() {
        for (given, printed) in [
            ("Württemberg", "Württemberg"),
            ("King's Men & Co", "\"King's Men & Co\""),
            ("$(calc) `x` %PATH% \"y\" ”z", "\"(calc)  x   PATH   y   z\""),
            ("--force", "force"),
        ] {
            assert_eq!(name(given), printed);
            assert!(names::same(given, printed));
        }
    }

    #[test]
    fn a_path_keeps_every_character() {
        assert_eq!(path("My wars/Prince's.save".as_ref()), "\"My wars/Prince's.save\"");
        let with_backslash = if cfg!(windows) { r#""C:\My wars\a.save""# } else { r"'C:\My wars\a.save'" };
        assert_eq!(path(r"C:\My wars\a.save".as_ref()), with_backslash);
    }
}

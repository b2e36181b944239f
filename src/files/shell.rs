//! Words for a command that the user is to copy into a terminal.

use std::path::Path;

/// Each means something between double quotes in `cmd.exe`, PowerShell or a Unix shell.
const SPECIAL: [char; 9] = ['"', '$', '`', '\\', '!', '%', '“', '”', '„'];

/// A country's or a player's name, fit for any shell. Names match whatever their punctuation, so
/// what a shell would act on is left out.
pub fn name(name: &str) -> String {
    double_quoted(name.replace(SPECIAL, " ").trim().trim_start_matches('-'))
}

/// The options that say whose sheet it is.
pub fn seat(country: &str, player: Option<&str>) -> String {
    let player = player.map(|player| format!(" --player {}", name(player))).unwrap_or_default();
    format!("--as {}{player}", name(country))
}

/// A path, fit for this system's shells.
pub fn path(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) || !path.contains(SPECIAL) {
        double_quoted(&path)
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

/// `cmd.exe` knows no other quotes.
fn double_quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || r"._-/\:".contains(c));
    if is_plain { word.to_owned() } else { format!("\"{word}\"") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::words;

    #[test]
    fn a_name_is_quoted_for_every_shell_and_still_matches() {
        for (given, printed) in [
            ("Württemberg", "Württemberg"),
            ("King's Men & Co", "\"King's Men & Co\""),
            ("$(calc) `x` %PATH% \"y\" ”z", "\"(calc)  x   PATH   y   z\""),
            ("--force", "force"),
        ] {
            assert_eq!(name(given), printed);
            assert!(words::same(given, printed));
        }
    }

    #[test]
    fn a_path_keeps_every_character() {
        assert_eq!(path("My wars/Prince's.save".as_ref()), "\"My wars/Prince's.save\"");
        let with_backslash = if cfg!(windows) { r#""C:\My wars\a.save""# } else { r"'C:\My wars\a.save'" };
        assert_eq!(path(r"C:\My wars\a.save".as_ref()), with_backslash);
    }
}

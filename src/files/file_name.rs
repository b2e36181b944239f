//! Making a file's name from a name that someone typed.

const MOST_CHARACTERS: usize = 80;

/// Turns `name` into a file name that is legal on every platform. The result is never empty, and never
/// begins with a dot.
pub fn safe_file_name(name: &str) -> String {
    let sanitize = |name: &str| {
        let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        sanitize_filename::sanitize_with_options(name, options)
    };
    let stem: String = name.trim().trim_start_matches('.').chars().take(MOST_CHARACTERS).collect();
    let safe = sanitize(&stem);
    // The crate replaces the whole of a name that Windows reserves, such as "Aux. Corps". A prefix keeps the words.
    if safe.is_empty() || safe == "_" { sanitize(&format!("_{stem}")) } else { safe }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ordinary_name_is_kept_and_any_other_is_made_legal() {
        for (name, expected) in [
            ("Silesia, 1757 #01234", "Silesia, 1757 #01234"),
            ("St. Pölten", "St. Pölten"),
            ("../a\\b: c?", "_a_b_ c_"),
            (" .hidden", "hidden"),
            ("", "_"),
            ("...", "_"),
            ("NUL", "_NUL"),
            ("Aux. Corps", "_Aux. Corps"),
            ("King & Co.", "King & Co_"),
        ] {
            assert_eq!(safe_file_name(name), expected);
        }
        assert!(safe_file_name(&"北".repeat(200)).len() <= 240);
    }
}

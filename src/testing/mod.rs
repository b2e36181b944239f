//! Helpers that the tests of every rule book share.

mod fuzz;

use std::path::Path;

pub use fuzz::fuzz;

/// The number of cases that a long test runs: `usual`, unless the environment variable `name` gives another.
pub fn amount(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |amount| amount.parse().unwrap())
}

/// Asserts that `docs/{file}` holds `expected`. With `MUSKET_REWRITE_DOCS` set, the file is rewritten first.
pub fn assert_page_reads(file: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(file);
    if std::env::var_os("MUSKET_REWRITE_DOCS").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    let is_current = std::fs::read_to_string(&path).unwrap() == expected;
    assert!(is_current, "docs/{file} is out of date: run the tests with MUSKET_REWRITE_DOCS=1");
}

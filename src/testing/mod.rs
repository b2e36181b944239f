//! What the tests of every rule book share.

mod fuzz;

use std::path::Path;

pub use fuzz::fuzz;

/// How much a long test does, which the environment variable of that name may raise.
pub fn amount(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |amount| amount.parse().unwrap())
}

/// With `MUSKET_REWRITE_DOCS` set, it writes the page first.
pub fn assert_page_reads(file: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(file);
    if std::env::var_os("MUSKET_REWRITE_DOCS").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    let is_current = std::fs::read_to_string(&path).unwrap() == expected;
    assert!(is_current, "docs/{file} is out of date: run the tests with MUSKET_REWRITE_DOCS=1");
}

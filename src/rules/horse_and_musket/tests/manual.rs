//! The pages in `docs` are the rulebook under the standard rules.

use std::path::Path;

use super::super::rulebook;
use super::super::tables::Tables;

/// With `MUSKET_REWRITE_DOCS` set, it writes the page first.
pub fn assert_page_reads(file: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(file);
    if std::env::var_os("MUSKET_REWRITE_DOCS").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    let is_current = std::fs::read_to_string(&path).unwrap() == expected;
    assert!(is_current, "docs/{file} is out of date: run the tests with MUSKET_REWRITE_DOCS=1");
}

#[test]
fn the_docs_are_in_step_with_the_rules_file() {
    for (_, file, template) in rulebook::PAGES {
        assert_page_reads(file, &rulebook::render(template, &Tables::standard()).unwrap());
    }
}

#[test]
fn a_campaigns_rulebook_has_its_house_rules() {
    let mut tables = Tables::standard();
    tables.amend("march.by_road.open", 0.25.into()).unwrap();
    tables.amend("book.odds", serde_json::json!([])).unwrap();
    let pages = rulebook::PAGES.map(|(.., template)| rulebook::render(template, &tables).unwrap());
    assert!(pages[..2].iter().all(|page| page.contains("| Open | 1 | 0.25 |")));
    assert!(pages[1].contains("| march.by_road.open | 0.25 | 0.5 |"));
}

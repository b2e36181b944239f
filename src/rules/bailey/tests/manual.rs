//! Tests that the rulebook's pages in `docs` match the rules file, and that house rules show in a campaign's
//! rulebook.

use crate::rules::bailey::rulebook;
use crate::rules::bailey::tables::Tables;
use crate::testing::assert_page_reads;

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

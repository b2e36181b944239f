//! Seeded games under every rule book, pinned so that any change in how they go shows in a diff.

use std::fmt::Write;

use crate::campaign::{
    CampaignSetup, ComputerLevel, CountryController, PlayUntil, UmpireRunOptions, Viewer, WhyPlayStopped,
};
use crate::files;
use crate::rules::Scenario;

const TURNS_TO_A_LINE: u32 = 20;
const MOST_TURNS: u32 = 80;

/// Every twenty turns, how many dispatches the umpire and each country have had, with their checksum.
fn journal_checksums(scenario: &str, seed: u64, level: ComputerLevel) -> String {
    let scenario = Scenario::find(scenario).unwrap();
    let countries = scenario.start(&CampaignSetup::default()).unwrap().seats();
    let seats =
        countries.iter().map(|it| (it.name.to_string(), CountryController::Computer(level))).collect();
    let mut game = scenario.start(&CampaignSetup { seed, seats, switches: Vec::new() }).unwrap();
    let mut viewers = vec![Viewer::Umpire];
    viewers.extend(countries.iter().map(|it| Viewer::of(it.country)));

    let mut journals = vec![Vec::new(); viewers.len()];
    let mut lines = String::new();
    for turn in 1..=MOST_TURNS {
        let bookmark = game.bookmark();
        let is_over = game.play(UmpireRunOptions { auto: true, every_die: None }, PlayUntil::TurnEnds).0
            == WhyPlayStopped::Over;
        for (journal, viewer) in journals.iter_mut().zip(&viewers) {
            journal.extend(game.dispatches(*viewer, bookmark));
        }
        if is_over || turn % TURNS_TO_A_LINE == 0 {
            write!(lines, "  turn {turn}:").unwrap();
            for (journal, viewer) in journals.iter().zip(&viewers) {
                let told = serde_json::to_vec(&(journal, game.position(*viewer))).unwrap();
                write!(lines, " {}/{:08x}", journal.len(), files::crc(&told)).unwrap();
            }
            lines.push('\n');
        }
        if is_over {
            break;
        }
    }
    lines
}

fn assert_pinned(name: &str, scenarios: &[&str], levels: &[ComputerLevel]) {
    let mut text = String::new();
    for scenario in scenarios {
        for (seed, level) in (1..).zip(levels) {
            writeln!(text, "{scenario}, seed {seed}, {level:?}").unwrap();
            text += &journal_checksums(scenario, seed, *level);
        }
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn horse_and_musket_games_go_as_they_did() {
    let scenarios = ["silesia-1757", "lombardy-1799", "baltic-1700", "three-crowns", "random-4-17"];
    assert_pinned(
        "horse-and-musket",
        &scenarios,
        &[ComputerLevel::General, ComputerLevel::Book, ComputerLevel::Swarm],
    );
}

#[test]
fn a_war_of_many_countries_goes_as_it_did() {
    assert_pinned("europe", &["europe-1805"], &[ComputerLevel::General]);
}

#[test]
fn games_of_the_other_four_books_go_as_they_did() {
    let scenarios = ["bingland", "civil-war-1642", "prince-john-1649", "danube-1805"];
    assert_pinned(
        "other-books",
        &scenarios,
        &[ComputerLevel::General, ComputerLevel::General, ComputerLevel::Random],
    );
}

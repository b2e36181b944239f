//! Compares the Quick Battle System's results with historical battles, by playing battles through the phases.

use super::table::*;
use crate::testing::assert_page_reads;

const SMALLER: u32 = 1_000;
/// Each band of odds: its name, two sample strengths for the larger side, and the percentage that side won in
/// history.
const BANDS: [(&str, [u32; 2], u32); 4] = [
    ("Under 5:4", [1_050, 1_150], 44),
    ("5:4 to under 3:2", [1_300, 1_400], 62),
    ("3:2 to under 2:1", [1_600, 1_850], 70),
    ("2:1 and over", [2_250, 3_000], 73),
];

struct TestBattleOutcome {
    /// The larger side's score: 2 for a win, 1 for a Stand Off, 0 for a defeat.
    larger_won: u32,
    /// The winner's and the loser's losses, in tenths of one per cent. `None` for a Stand Off.
    losses: Option<[i64; 2]>,
}

/// The scenario text for an army of `points`, about a fifth of it cavalry.
fn units(points: u32) -> String {
    let regiments = points / 300;
    format!("units: [(arm: Horse, class: Line, count: {regiments}), {}]", foot(points - regiments * 60))
}

fn fight(table: &TestScenario, attacker: &str, dice: (u8, u8), seed: u64) -> TestBattleOutcome {
    let mut trial = table.start_with_seed(seed).unwrap();
    let goal = if attacker == "Blue" { E } else { D };
    trial.battle_dice(dice.0, dice.1).march("Blue Army", &[], "Fight").march("Red Army", &[], "Fight");
    trial.march(&format!("{attacker} Army"), &[goal], "Fight").manoeuvre();
    let (attacker, verdict) = trial.battles()[0];
    let blue_lost = (attacker == trial.country("Blue")) == (verdict.loser == BattleRole::Attacker);
    let lost = |country| {
        let ledger = trial.ledger(country);
        let gone = ledger.dead + ledger.wounded.points() + ledger.captive() + ledger.deserted;
        gone.0 * 1_000 / ledger.starting.0
    };
    let order = if blue_lost { ["Red", "Blue"] } else { ["Blue", "Red"] };
    match verdict.grade {
        DegreeOfVictory::StandOff => TestBattleOutcome { larger_won: 1, losses: None },
        _ => TestBattleOutcome { larger_won: if blue_lost { 0 } else { 2 }, losses: Some(order.map(lost)) },
    }
}

#[test]
fn the_docs_give_the_resolvers_results_beside_historys() {
    let mut rows = String::new();
    let mut losses = Vec::new();
    for (name, strengths, in_history) in BANDS {
        let mut battles = Vec::new();
        for (larger, attacker) in strengths.into_iter().zip(["Blue", "Red"]) {
            let table = table().force("Blue Army", D, &units(larger)).force("Red Army", E, &units(SMALLER));
            let pairs = (1..=10).flat_map(|blue| (1..=10).map(move |red| (blue, red)));
            battles.extend(
                pairs.zip(u64::from(larger) * 100..).map(|(dice, seed)| fight(&table, attacker, dice, seed)),
            );
        }
        let won = (battles.iter().map(|it| it.larger_won).sum::<u32>() * 50).div_ceil(battles.len() as u32);
        rows += &format!(
            "| {name} | {} and {} | {in_history}% | {won}% |\n",
            points(strengths[0].into()),
            points(strengths[1].into())
        );
        losses.extend(battles.iter().filter_map(|it| it.losses));
    }
    let [winner, loser] = [0, 1].map(|side| {
        losses.sort_by_key(|both| both[side]);
        (losses[losses.len() / 2][side] + 5) / 10
    });
    let page = format!(
        include_str!("../../../../assets/rulebook/battles.md"),
        rows = rows.trim_end(),
        winner = winner,
        loser = loser
    );
    assert_page_reads("battles.md", &page);
}

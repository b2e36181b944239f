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
    trial.battle_dice(dice.0, dice.1).dice(RollPurpose::Weather, 10).march("Blue Army", &[], "Fight").march(
        "Red Army",
        &[],
        "Fight",
    );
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

/// What one battle table gives: the larger side's share of wins in each band, and the median losses of the winner and
/// the loser. All are per cent.
fn measure(rules: &TestScenario) -> (Vec<u32>, [i64; 2]) {
    let mut wins = Vec::new();
    let mut losses = Vec::new();
    for (_, strengths, _) in BANDS {
        let mut battles = Vec::new();
        for (larger, attacker) in strengths.into_iter().zip(["Blue", "Red"]) {
            let table =
                rules.clone().force("Blue Army", D, &units(larger)).force("Red Army", E, &units(SMALLER));
            let pairs = (1..=10).flat_map(|blue| (1..=10).map(move |red| (blue, red)));
            battles.extend(
                pairs.zip(u64::from(larger) * 100..).map(|(dice, seed)| fight(&table, attacker, dice, seed)),
            );
        }
        wins.push((battles.iter().map(|it| it.larger_won).sum::<u32>() * 50).div_ceil(battles.len() as u32));
        losses.extend(battles.iter().filter_map(|it| it.losses));
    }
    let median = |side: usize| {
        losses.sort_by_key(|both| both[side]);
        (losses[losses.len() / 2][side] + 5) / 10
    };
    (wins, [0, 1].map(median))
}

#[test]
fn the_docs_give_the_results_of_both_tables_beside_historys() {
    let [(our_wins, our_losses), (planned_wins, planned_losses), (his_wins, his_losses)] =
        [table(), table().switch("battle_plans"), table().switch("printed_battle")]
            .map(|rules| measure(&rules));
    let mut rows = Vec::new();
    for (band, (name, strengths, in_history)) in BANDS.into_iter().enumerate() {
        let [first, second] = strengths.map(|strength| points(strength.into()));
        rows.push(format!(
            "| {name} | {first} and {second} | {in_history}% | {}% | {}% | {}% |",
            our_wins[band], planned_wins[band], his_wins[band]
        ));
    }
    let [winner, loser] = [0, 1]
        .map(|side| format!("{}% | {}% | {}%", our_losses[side], planned_losses[side], his_losses[side]));
    let page = format!(
        include_str!("../../../../assets/rulebook/battles.md"),
        rows = rows.join("\n"),
        winner = winner,
        loser = loser
    );
    assert_page_reads("battles.md", &page);
}

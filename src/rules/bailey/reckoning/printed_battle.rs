//! Bailey's own Quick Battle table. Both sides' modifiers go on one die, and a low total favours the attacker.

use super::battle::{BattleOutcome, BattleRole, BattleSideFactors, DegreeOfVictory};
use crate::map::Terrain;
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::SupplyState;
use crate::rules::bailey::roll::{ModifierCause, RollModifiers};
use crate::rules::bailey::tables::{PrintedResult, Tables, TerrainGroup};

/// What one side adds to the battle's die.
pub fn modifiers(
    side: &BattleSideFactors,
    role: BattleRole,
    terrain: Terrain,
    tables: &Tables,
) -> RollModifiers {
    let table = &tables.printed_battle;
    let mut modifiers = RollModifiers::default();
    let sign: i16 = if role == BattleRole::Attacker { -1 } else { 1 };
    let mut add =
        |cause, each: i8, count: u8| modifiers.add(cause, sign * i16::from(each) * i16::from(count.min(100)));
    let (some, most) = table.class_shares;
    let steps = |class: Points| {
        u8::from(class >= side.points.share(some)) + u8::from(class > side.points.share(most))
    };
    add(ModifierCause::EliteTroops, table.elite, steps(side.elite));
    add(ModifierCause::RawTroops, table.raw, steps(side.raw));
    match side.supply {
        SupplyState::Full => {}
        SupplyState::HalfRations => add(ModifierCause::HalfRations, table.half_rations, 1),
        SupplyState::Out => add(ModifierCause::OutOfSupply, table.out_of_supply, 1),
    }
    if let Some(general) = side.commander.as_ref().filter(|general| general.rating != 0) {
        let worth = if general.rating > 0 { table.good_general } else { table.poor_general };
        add(ModifierCause::Commander(general.name.clone()), worth, 1);
    }
    add(ModifierCause::Victories, table.victory, side.victories);
    add(ModifierCause::Defeats, table.defeat, side.defeats);
    match (role, side.weather) {
        (BattleRole::Attacker, Weather::Fair) => {}
        (BattleRole::Attacker, Weather::Rain) => modifiers.add(ModifierCause::Rain, table.rain),
        (BattleRole::Attacker, Weather::Snow) => modifiers.add(ModifierCause::Snow, table.snow),
        (BattleRole::Defender, _) => {
            modifiers
                .add(ModifierCause::Ground, TerrainGroup::of(terrain).map_or(0, |going| table.ground[going]));
            if side.is_entrenched {
                modifiers.add(ModifierCause::Entrenched, table.entrenched);
            }
        }
    }
    modifiers
}

/// The column for the odds, rounded in the defender's favour. Odds beyond the table count as its edge.
pub fn column(attackers: Points, defenders: Points, tables: &Tables) -> usize {
    tables.printed_battle.odds.iter().rposition(|odds| odds.are_met(attackers, defenders)).unwrap_or(0)
}

/// Looks up a modified die. A total beyond the table counts as its edge.
pub fn outcome(column: usize, total: i32, tables: &Tables) -> BattleOutcome {
    let rows = &tables.printed_battle.rows;
    let row = rows.iter().rfind(|row| total >= row.from.into()).unwrap_or(&rows[0]);
    let (grade, loser) = match row.results[column] {
        PrintedResult::AttackerDecisive => (DegreeOfVictory::Decisive, BattleRole::Defender),
        PrintedResult::AttackerMajor => (DegreeOfVictory::Major, BattleRole::Defender),
        PrintedResult::AttackerMinor => (DegreeOfVictory::Minor, BattleRole::Defender),
        PrintedResult::AttackerQuestionable => (DegreeOfVictory::Questionable, BattleRole::Defender),
        PrintedResult::StandOff => (DegreeOfVictory::StandOff, BattleRole::Attacker),
        PrintedResult::DefenderQuestionable => (DegreeOfVictory::Questionable, BattleRole::Attacker),
        PrintedResult::DefenderMinor => (DegreeOfVictory::Minor, BattleRole::Attacker),
        PrintedResult::DefenderMajor => (DegreeOfVictory::Major, BattleRole::Attacker),
        PrintedResult::DefenderDecisive => (DegreeOfVictory::Decisive, BattleRole::Attacker),
    };
    BattleOutcome { grade, loser }
}

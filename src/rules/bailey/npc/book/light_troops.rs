//! The detachments that the computer's `book` level sends out: cavalry to scout and raid, and supply convoys.

use crate::map::Hex;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::events::ComputerRollSubject;
use crate::rules::bailey::knowledge::Sighting;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::orders::{Transfer, TransferRecipient, WorkingCopyOfForces};
use crate::rules::bailey::pieces::{Arm, Equipment, Force, ForceKind};
use crate::rules::bailey::reckoning::marching::LandRouter;

/// The main army keeps at least this many cavalry regiments when it sends out light troops.
const REGIMENTS_KEPT: usize = 2;

/// The country's detachment of light cavalry, if it has one that is strong enough to cut a supply line.
pub(super) fn detachment<'a>(council: &ComputerDecisionInputs<'a>) -> Option<&'a Force> {
    let tables = &council.view.board.tables;
    council.field_forces().into_iter().find(|force| {
        force.troops.are_a_cavalry_detachment(tables)
            && force.baggage.is_empty()
            && force.points() >= tables.supply.blocking_points
    })
}

pub(super) fn detach(
    council: &ComputerDecisionInputs,
    working_copy: &WorkingCopyOfForces,
    leader: &Force,
) -> Option<Transfer> {
    let is_wanted = detachment(council).is_none()
        && council.field_forces().first()?.id() == leader.id()
        && leader.points() >= council.table().light_troops_from
        && council.view.date.season() != Season::Winter;
    let mut horse: Vec<_> = leader.troops.0.iter().filter(|unit| unit.arm == Arm::Horse).collect();
    horse.sort_by_key(|unit| unit.class);
    let enough = |count: &usize| {
        horse[..*count].iter().map(|unit| unit.points).sum::<Points>()
            > working_copy.board.tables.supply.blocking_points
    };
    let count = (1..=horse.len().saturating_sub(REGIMENTS_KEPT)).find(enough).filter(|_| is_wanted)?;
    let units = horse[..count].iter().map(|unit| unit.name.clone()).collect();
    Some(Transfer {
        units,
        ..Transfer::nothing(leader.id(), TransferRecipient::New(working_copy.free_name("Light Troops")))
    })
}

/// An army with no supply line sends its supply trains back to be refilled when they run low, with one unit as
/// escort.
pub(super) fn send_back_trains(
    council: &ComputerDecisionInputs,
    working_copy: &WorkingCopyOfForces,
    leader: &Force,
) -> Option<Transfer> {
    let is_wanted = leader.condition.cut_off
        && council.is_army(leader)
        && needs_filling(council, leader)
        && leader.food() < leader.points().half();
    let escort = leader.troops.best_spared().first().filter(|_| is_wanted)?.name.clone();
    Some(Transfer {
        units: vec![escort],
        equipment: vec![Equipment::SupplyTrain; leader.count(Equipment::SupplyTrain)],
        ..Transfer::nothing(leader.id(), TransferRecipient::New(working_copy.free_name("Convoy")))
    })
}

/// Whether the force's supply trains are less than half full.
pub(super) fn needs_filling(council: &ComputerDecisionInputs, force: &Force) -> bool {
    force.food() * 2 < council.view.board.tables.supply.train * force.count(Equipment::SupplyTrain) as i64
}

/// The light cavalry's route: onto an enemy army's supply line if a roll allows, or else to watch the main army's
/// objective.
pub(super) fn route(council: &mut ComputerDecisionInputs, force: &Force) -> Option<Vec<Hex>> {
    let armies = council.enemies_afield().filter(|enemy| enemy.kind == ForceKind::Army);
    let raids = armies.filter_map(|enemy| raid_on(council, force, enemy));
    if let Some((route, hex)) = raids.min_by_key(|(route, _)| route.len())
        && council.rolls_to_act(force, ComputerRollSubject::Raid(hex), council.temperament())
    {
        return Some(route);
    }
    let leader = *council.field_forces().first()?;
    match council.objective_of(leader).map(|id| council.view.board.map.fortress(id).hex) {
        Some(place) => council
            .route(force, |hex| hex.distance(place) == 1 && council.enemy_strength(hex) == Points::ZERO),
        None => council.route(force, |hex| hex == leader.hex()),
    }
}

/// The route to the hex just behind an enemy army on its way home, and that hex, if it is empty and a week away.
fn raid_on(council: &ComputerDecisionInputs, force: &Force, enemy: &Sighting) -> Option<(Vec<Hex>, Hex)> {
    let board = &*council.view.board;
    let war = &council.view.war;
    let is_magazine =
        |hex| war.friendly_fortress(board, hex, enemy.country).is_some_and(|id| !war.is_besieged(id));
    let marcher = LandRouter { board, war, country: enemy.country, has_pontoons: false };
    let [behind, _, ..] = marcher.explore(enemy.hex, |_| false, is_magazine).route_to_goal()?[..] else {
        return None;
    };
    let route = council.route(force, |hex| hex == behind)?;
    let is_open =
        council.enemy_strength(behind) == Points::ZERO && council.weeks_to_march(force, &route) <= 1;
    is_open.then_some((route, behind))
}

//! The book's detachments: cavalry that scouts and raids, and convoys.

use crate::map::Hex;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::events::Deliberation;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::Council;
use crate::rules::bailey::orders::{Muster, Recipient, Transfer};
use crate::rules::bailey::pieces::{Arm, Equipment, Force, Kind};
use crate::rules::bailey::reckoning::marching::Marcher;

/// A leader keeps at least this many regiments when it sends out light troops.
const REGIMENTS_KEPT: usize = 2;

/// Its one detachment of cavalry, while that is strong enough to cut a supply line.
pub(super) fn of<'a>(council: &Council<'a>) -> Option<&'a Force> {
    let tables = &council.view.board.tables;
    council.field_forces().into_iter().find(|force| {
        force.troops.are_a_cavalry_detachment(tables)
            && force.baggage.is_empty()
            && force.points() >= tables.supply.blocking_points
    })
}

pub(super) fn detach(council: &Council, muster: &Muster, leader: &Force) -> Option<Transfer> {
    let is_wanted = of(council).is_none()
        && council.field_forces().first()?.id() == leader.id()
        && leader.points() >= council.table().light_troops_from
        && council.view.date.season() != Season::Winter;
    let mut horse: Vec<_> = leader.troops.0.iter().filter(|unit| unit.arm == Arm::Horse).collect();
    horse.sort_by_key(|unit| unit.class);
    let enough = |count: &usize| {
        horse[..*count].iter().map(|unit| unit.points).sum::<Points>()
            > muster.board.tables.supply.blocking_points
    };
    let count = (1..=horse.len().saturating_sub(REGIMENTS_KEPT)).find(enough).filter(|_| is_wanted)?;
    let units = horse[..count].iter().map(|unit| unit.name.clone()).collect();
    Some(Transfer {
        units,
        ..Transfer::nothing(leader.id(), Recipient::New(muster.free_name("Light Troops")))
    })
}

/// An army with no supply line sends its trains back to be filled, under one unit, when they run low.
pub(super) fn send_back_trains(council: &Council, muster: &Muster, leader: &Force) -> Option<Transfer> {
    let is_wanted = leader.condition.cut_off
        && council.is_army(leader)
        && needs_filling(council, leader)
        && leader.food() < leader.points().half();
    let escort = leader.troops.best_spared().first().filter(|_| is_wanted)?.name.clone();
    Some(Transfer {
        units: vec![escort],
        equipment: vec![Equipment::SupplyTrain; leader.count(Equipment::SupplyTrain)],
        ..Transfer::nothing(leader.id(), Recipient::New(muster.free_name("Convoy")))
    })
}

/// Its trains are under half full.
pub(super) fn needs_filling(council: &Council, force: &Force) -> bool {
    force.food() * 2 < council.view.board.tables.supply.train * force.count(Equipment::SupplyTrain) as i64
}

/// Onto an enemy army's supply line if the roll allows, or else to watch the main army's objective.
pub(super) fn route(council: &mut Council, force: &Force) -> Option<Vec<Hex>> {
    let raids = council.enemies_afield().filter(|enemy| enemy.kind == Kind::Army).filter_map(|enemy| {
        let board = &*council.view.board;
        let war = &council.view.war;
        let is_magazine =
            |hex| war.friendly_fortress(board, hex, enemy.country).is_some_and(|id| !war.is_besieged(id));
        let marcher = Marcher { board, war, country: enemy.country, has_pontoons: false };
        let [behind, _, ..] = marcher.explore(enemy.hex, |_| false, is_magazine).route_to_goal()?[..] else {
            return None;
        };
        let route = council.route(force, |hex| hex == behind)?;
        (council.enemy_strength(behind) == Points::ZERO && council.weeks_to_march(force, &route) <= 1)
            .then_some((route, behind))
    });
    if let Some((route, hex)) = raids.min_by_key(|(route, _)| route.len())
        && council.dares(force, Deliberation::Raid(hex), council.temperament())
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

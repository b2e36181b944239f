//! Contact between fleets: who gets away, the battle, and the run for port.

use crate::campaign::CountryId;
use crate::map::Hex;
use crate::rules::bailey::decisions::{ChoicesMadeByForces, DecisionChoice};
use crate::rules::bailey::events::{CaughtReason, Event, NavalSide};
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::phases::voyage;
use crate::rules::bailey::pieces::{ForceId, ForcedRetreatOrRest};
use crate::rules::bailey::reckoning::marching;
use crate::rules::bailey::reckoning::sea_battle::{self, Blockader, FleetsInContact};
use crate::rules::bailey::roll::RollPurpose;
use crate::rules::bailey::world::{CanMeetAgain, PhaseContext};

pub fn squadron(t: &PhaseContext, side: &[ForceId]) -> NavalSide {
    NavalSide { flagship: t.party(side[0]), ships: t.ships(side) }
}

pub fn fleets_in_contact(t: &PhaseContext, ours: &[ForceId], theirs: &[ForceId]) -> FleetsInContact {
    let is_blockading = |side: &[ForceId]| side.iter().any(|&id| t.force(id).march.is_blockading);
    let blockader = match (is_blockading(ours), is_blockading(theirs)) {
        (true, false) => Blockader::Ours,
        (false, true) => Blockader::Theirs,
        _ => Blockader::Neither,
    };
    FleetsInContact { ours: t.ships(ours), theirs: t.ships(theirs), blockader }
}

pub fn settle(t: &mut PhaseContext, hex: Hex, sides: [Vec<ForceId>; 2], choices: &ChoicesMadeByForces) {
    let countries = [sides[0][0].country(), sides[1][0].country()];
    let chosen = sides.iter().flatten().filter_map(|&id| Some((t.party(id), choices.of(id)?))).collect();
    t.tell(hex, &countries, Event::Chose { choices: chosen });
    t.encounters.set(&sides[0], &sides[1], CanMeetAgain::Passed(hex), false);
    // For each side, the most movement points left to any fleet that chose to fight.
    let fighters = |side: &Vec<ForceId>| {
        side.iter()
            .filter(|&&id| choices.of(id) == Some(DecisionChoice::Fight))
            .map(|&id| t.force(id).march.mp)
            .max()
    };
    let hunters = sides.each_ref().map(fighters);
    let mut staying = sides.clone();
    for side in [0, 1] {
        for &id in sides[side].iter().filter(|&&id| choices.of(id) == Some(DecisionChoice::Withdraw)) {
            let mp = t.force(id).march.mp;
            let caught = match hunters[1 - side] {
                Some(pursuers_mp) if mp < pursuers_mp => Some(CaughtReason::Slower { mp, pursuers_mp }),
                _ if way_out(t, id).is_empty() => Some(CaughtReason::Cornered),
                _ => None,
            };
            if let Some(how) = caught {
                t.tell(hex, &countries, Event::Caught { force: t.party(id), how });
                continue;
            }
            t.force_mut(id).march.has_withdrawn = true;
            t.encounters.set(&[id], &sides[1 - side], CanMeetAgain::Parted, false);
            staying[side].retain(|&other| other != id);
            run_for_port(t, id, countries[1 - side]);
        }
    }
    if hunters.iter().any(Option::is_some) && staying.iter().all(|side| !side.is_empty()) {
        fight(t, hex, &staying);
    }
}

fn fight(t: &mut PhaseContext, hex: Hex, sides: &[Vec<ForceId>; 2]) {
    let board = t.board.clone();
    let ships = sides.each_ref().map(|side| t.ships(side));
    let countries = sides.each_ref().map(|side| side[0].country());
    let modifiers = fleets_in_contact(t, &sides[0], &sides[1]).modifiers(&board.tables);
    let rolls =
        [0, 1].map(|side| modifiers[side].clone().on(t.d10(RollPurpose::SeaBattle, countries[side], hex)));
    let totals = [rolls[0].total(), rolls[1].total()];
    let ships_lost = sea_battle::losses(ships, totals, &board.tables);
    let squadrons = sides.each_ref().map(|side| squadron(t, side));
    t.encounters.set(&sides[0], &sides[1], CanMeetAgain::Parted, true);
    let drowned = [0, 1].map(|side| t.sink(&sides[side], ships_lost[side]));
    t.tell(hex, &countries, Event::SeaBattle { sides: squadrons, rolls, ships_lost, drowned });
    for side in [0, 1] {
        t.declare(&sides[side], countries[1 - side]);
        for id in t.present(&sides[side]) {
            let mut fleet = t.force_mut(id);
            fleet.march.mp = (fleet.march.mp + board.tables.march.battle).max(Mp::ZERO);
            if totals[0] == totals[1] {
                fleet.march.halted = true;
            }
            if totals[side] < totals[1 - side] {
                fleet.condition.compulsion = Some(ForcedRetreatOrRest::RetreatToCity);
                run_for_port(t, id, countries[1 - side]);
            }
        }
    }
}

/// A fleet's escape route: to the nearest friendly port avoiding enemy fleets, or else to any free neighbouring sea
/// hex.
fn way_out(t: &PhaseContext, id: ForceId) -> Vec<Hex> {
    let hex = t.hex(id);
    let enemies = t.traffic(id.country()).enemy_fleets;
    let next_door =
        hex.neighbours().into_iter().find(|next| t.board.map.is_sea(*next) && !enemies.contains(next));
    t.pilot(id.country())
        .to_port(hex, |hex| enemies.contains(&hex))
        .unwrap_or(next_door.into_iter().collect())
}

/// Sails a fleet along its escape route as far as it can go, and at least one hex. Its orders and its passengers'
/// are cancelled.
fn run_for_port(t: &mut PhaseContext, id: ForceId, enemy: CountryId) {
    let from = t.hex(id);
    let mut route = Vec::new();
    t.cursor.moment = t.cursor.moment.saturating_add(1);
    for next in way_out(t, id) {
        let Some(mp) = marching::pay(t.force(id).march.mp, t.board.tables.fleets.sea_hex, route.is_empty())
        else {
            break;
        };
        voyage::sail(t, id, next, mp);
        route.push(next);
    }
    for other in t.aboard(id).into_iter().chain([id]) {
        t.force_mut(other).orders.halt();
    }
    let mut march = t.force_mut(id).march;
    march.halted = true;
    march.in_contact = false;
    t.watch_retreat(id, enemy);
    t.tell(from, &[id.country(), enemy], Event::FellBack { force: t.party(id), route, inside_walls: false });
}

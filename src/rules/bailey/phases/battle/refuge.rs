//! Where a retreat goes, and where it ends.

use std::cmp::Reverse;

use crate::map::Hex;
use crate::rules::bailey::decisions::{DecisionChoice, ReasonForForceDecision};
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::orders::{OnContact, Order};
use crate::rules::bailey::pieces::{ForceId, ForcedRetreatOrRest};
use crate::rules::bailey::reckoning::supply;
use crate::rules::bailey::world::PhaseContext;

/// How far past the last friendly fortress a full retreat makes for, in hexes.
const BEYOND_THE_LAST_FORTRESS: u32 = 3;

/// The place that the force chose to retreat to, so long as no enemy has taken it.
fn chosen_refuge(t: &PhaseContext, id: ForceId) -> Option<Hex> {
    let is_open = |&hex: &Hex| t.war.foreign_fortress(&t.board, hex, id.country()).is_none();
    t.force(id).condition.retreats_to.filter(is_open)
}

/// Whether the force is at a friendly fortress, other than one that it chose to retreat past.
pub fn is_at_its_refuge(t: &PhaseContext, id: ForceId) -> bool {
    let hex = t.hex(id);
    let is_told_to_stop = t.force(id).orders.is_due(Order::Inside);
    t.war.friendly_fortress(&t.board, hex, id.country()).is_some()
        && (is_told_to_stop || chosen_refuge(t, id).is_none_or(|refuge| refuge == hex))
}

/// A force's route of retreat, avoiding enemy troops: to the fortress that it chose, or else down its supply line, or
/// else to the nearest friendly fortress, or else to a neighbouring hex. `None` if the force has nowhere to go.
///
/// It leaves by the way that the enemy came, or strays from its own side's land into the enemy's, only as a last
/// resort.
pub fn line_of_retreat(t: &PhaseContext, id: ForceId) -> Option<Vec<Hex>> {
    let hex = t.hex(id);
    let country = id.country();
    let marcher = t.marcher(id);
    let enemies = t.enemy_troops(country);
    let is_an_enemy = |other: &ForceId| t.war.are_hostile(other.country(), country) && t.has_troops(*other);
    let enemys_rear: Vec<_> = t
        .in_the_open(hex)
        .into_iter()
        .filter(is_an_enemy)
        .filter_map(|it| t.force(it).march.came_from)
        .collect();
    let is_held = |other| enemies.contains_key(&other);
    let is_exposed = |other| is_held(other) || enemys_rear.contains(&other);
    let is_enemy_land = |other| {
        t.board.province(other).is_some_and(|id| t.war.are_hostile(t.war.fortress(id).holder, country))
    };
    // A force that must retreat to a fortress crosses whatever land lies between.
    let needs_a_city = t.force(id).condition.compulsion == Some(ForcedRetreatOrRest::RetreatToCity);
    let keeps_to_its_land = !needs_a_city && !is_enemy_land(hex);

    let to_its_choice = || {
        let refuge = chosen_refuge(t, id).filter(|&refuge| refuge != hex)?;
        marcher.explore(hex, is_exposed, |other| other == refuge).route_to_goal()
    };
    let down_the_supply_line = || {
        let lines = supply::lines_to(hex, &t.board, &t.war, country, &t.traffic(country));
        let (_, source) = lines.source(hex)?;
        let line = lines.way_back(hex).filter(|line| line.len() > 1)?;
        let is_open =
            line.windows(2).all(|step| !is_exposed(step[1]) && marcher.step(step[0], step[1]).is_ok());
        (is_open && (source == supply::SupplySource::Fortress || !needs_a_city)).then(|| line[1..].to_vec())
    };
    let to_a_fortress = |avoid: &dyn Fn(Hex) -> bool| {
        let is_refuge = |other| other != hex && t.war.friendly_fortress(&t.board, other, country).is_some();
        marcher.explore(hex, avoid, is_refuge).route_to_goal()
    };
    let next_door = |avoid: &dyn Fn(Hex) -> bool| {
        let drawbacks = |&next: &Hex| {
            let room = enemies.keys().map(|enemy| enemy.distance(next)).min();
            (t.war.trespass(&t.board, next, country).is_some(), Reverse(room), marcher.step(hex, next).ok())
        };
        let is_open = |&next: &Hex| !avoid(next) && marcher.step(hex, next).is_ok();
        hex.neighbours().into_iter().filter(is_open).min_by_key(drawbacks).map(|next| vec![next])
    };
    let is_hazardous =
        |next| is_exposed(next) || is_enemy_land(next) || t.war.trespass(&t.board, next, country).is_some();
    to_its_choice()
        .or_else(down_the_supply_line)
        .or_else(|| to_a_fortress(&|other| is_exposed(other) || (keeps_to_its_land && is_enemy_land(other))))
        .or_else(|| next_door(&is_hazardous).filter(|_| !needs_a_city || !enemys_rear.is_empty()))
        .or_else(|| to_a_fortress(&is_held))
        .or_else(|| next_door(&is_exposed))
        .or_else(|| next_door(&is_held))
}

/// If the force's retreat would reach a friendly fortress before it has run its length, returns that fortress and the
/// next one past it from the battlefield, or with none a hex in the same direction.
pub fn fortresses_on_the_way(t: &PhaseContext, id: ForceId) -> Option<(Hex, Hex)> {
    let force = t.force(id);
    let Some(ForcedRetreatOrRest::Retreat { weeks }) = force.condition.compulsion else { return None };
    let field = force.post.hex;
    let is_refuge = |hex| t.war.friendly_fortress(&t.board, hex, id.country()).is_some();
    let line = line_of_retreat(t, id)?;
    let &fortress = line.last().filter(|&&end| is_refuge(end))?;
    let marcher = t.marcher(id);
    let cost: Mp = marcher.timetable(field, &line, force.march.mp).iter().map(|step| step.cost).sum();
    let later_weeks: Mp = (1..weeks).map(|_| t.board.tables.march.allowance).sum();
    if cost >= force.march.mp + later_weeks {
        return None;
    }
    let enemies = t.enemy_troops(id.country());
    let is_past_it = |hex: Hex, hexes| {
        hex.distance(field) >= fortress.distance(field) + hexes
            && hex.distance(fortress) < hex.distance(field)
    };
    let is_open_country = |hex| t.war.foreign_fortress(&t.board, hex, id.country()).is_none();
    let nearest = |is_goal: &dyn Fn(Hex) -> bool| {
        marcher.explore(fortress, |hex| enemies.contains_key(&hex), is_goal).found
    };
    let beyond = nearest(&|hex| is_refuge(hex) && is_past_it(hex, 1))
        .or_else(|| nearest(&|hex| is_open_country(hex) && is_past_it(hex, BEYOND_THE_LAST_FORTRESS)))?;
    Some((fortress, beyond))
}

/// Asks a beaten force whether its retreat is to end at a friendly fortress, if it could either stop or go on.
pub fn ask_where_to_stop(t: &mut PhaseContext, id: ForceId) {
    let matter = if t.has_walls(id) {
        line_of_retreat(t, id).map(|_| ReasonForForceDecision::Refuge)
    } else {
        fortresses_on_the_way(t, id)
            .map(|(fortress, beyond)| ReasonForForceDecision::RefugeAhead { fortress, beyond })
    };
    if let Some(matter) = matter.filter(|_| t.has_troops(id)) {
        let standing = (t.force(id).orders.on_contact != OnContact::Ask).then_some(DecisionChoice::Withdraw);
        t.ask_force(id, matter, vec![DecisionChoice::Withdraw, DecisionChoice::Leave], standing);
    }
}

//! Retreat and pursuit.

use super::fight::{overwhelms, surrender};
use super::refuge::{self, line_of_retreat};
use crate::campaign::{CountryController, CountryId};
use crate::rules::bailey::decisions::{DecisionChoice, ReasonForForceDecision};
use crate::rules::bailey::events::{Event, FieldSurrenderReason};
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::orders::OnContact;
use crate::rules::bailey::phases::{alliances, movement};
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::reckoning::marching;
use crate::rules::bailey::world::{CanMeetAgain, PendingRetreat, PhaseContext};

/// Retreats a force inside its fortress, or as far as its movement points go and at least one hex. Returns false if
/// the force has nowhere to go.
pub fn fall_back(
    t: &mut PhaseContext,
    id: ForceId,
    shuns_walls: bool,
    enemy: CountryId,
    flight: &mut PendingRetreat,
) -> bool {
    let line = if t.has_walls(id) && !shuns_walls { None } else { line_of_retreat(t, id) };
    if line.is_none() && !t.has_walls(id) {
        return false;
    }
    let mp_at_first = t.force(id).march.mp;
    let mut route = Vec::new();
    t.cursor.moment = t.cursor.moment.saturating_add(1);
    for next in line.unwrap_or_default() {
        let cost = t.marcher(id).step(t.hex(id), next).ok();
        let Some(mp) = cost.and_then(|cost| marching::pay(t.force(id).march.mp, cost, route.is_empty()))
        else {
            break;
        };
        movement::enter(t, id, next, mp);
        alliances::note_trespass(t, &[id]);
        route.push(next);
    }
    let inside_walls = t.has_walls(id) && refuge::is_at_its_refuge(t, id);
    let mut force = t.force_mut(id);
    force.orders.halt();
    force.post.inside_walls = inside_walls;
    force.march.halted = true;
    force.march.in_contact = false;
    force.march.is_following = false;
    let event = Event::FellBack { force: t.party(id), route: route.clone(), inside_walls };
    t.tell(flight.hex, &[id.country(), enemy], event);
    t.watch_retreat(id, enemy);
    flight.note_trail(route, mp_at_first);
    true
}

/// Retreats the forces that lost battles, and asks the forces left in each hex whether they will pursue.
pub fn retreat(mut t: PhaseContext) {
    let choices = t.desk.take_choices();
    let mut flights = std::mem::take(&mut t.encounters.flights);
    for flight in &mut flights {
        flight.pursuers = t.present(&flight.pursuers);
        if !flight.after_battle {
            continue;
        }
        for id in t.present(&flight.fugitives) {
            let victor = flight.pursuers.first().copied();
            let shuns_walls = choices.of(id) == Some(DecisionChoice::Leave);
            if shuns_walls && !t.has_walls(id) {
                let beyond = refuge::fortresses_on_the_way(&t, id).map(|(_, beyond)| beyond);
                t.force_mut(id).condition.retreats_to = beyond;
            }
            if !fall_back(&mut t, id, shuns_walls, victor.unwrap_or(id).country(), flight)
                && let Some(victor) = victor
            {
                surrender(&mut t, &[id], victor, FieldSurrenderReason::Cornered);
            }
        }
    }
    for flight in &flights {
        for id in t.present(&flight.pursuers) {
            ask_pursuer(&mut t, id, flight);
        }
    }
    t.encounters.flights = flights;
}

fn ask_pursuer(t: &mut PhaseContext, id: ForceId, flight: &PendingRetreat) {
    let force = t.force(id);
    if force.condition.compulsion.is_some() || force.march.halted || !t.has_troops(id) {
        return;
    }
    let route = flight.trail.as_ref().map(|(route, _)| route.clone()).unwrap_or_default();
    let can_afford = |&next| t.marcher(id).step(flight.hex, next).is_ok_and(|cost| cost <= force.march.mp);
    let mut choices = vec![DecisionChoice::CarryOn];
    if route.first().is_some_and(can_afford) {
        choices.push(DecisionChoice::Follow);
    }
    if !force.orders.route.is_empty() && (force.march.mp > Mp::ZERO || !force.march.has_moved()) {
        choices.push(DecisionChoice::Stay);
    }
    // A player who was not asked about the contact is not asked about pursuit either.
    let is_a_picket = !flight.after_battle
        && t.staffs[id.country()].seat == CountryController::Player
        && overwhelms(t, &t.present(&flight.pursuers), &t.present(&flight.fugitives));
    let standing =
        (force.orders.on_contact != OnContact::Ask || is_a_picket).then_some(DecisionChoice::CarryOn);
    t.ask_force(
        id,
        ReasonForForceDecision::Pursuit { route, after_battle: flight.after_battle },
        choices,
        standing,
    );
}

/// Gives pursuing forces the route of the retreating enemy, and frees the other forces to march on.
pub fn pursue(mut t: PhaseContext) {
    let choices = t.desk.take_choices();
    for flight in std::mem::take(&mut t.encounters.flights) {
        for id in t.present(&flight.pursuers) {
            match choices.of(id) {
                Some(DecisionChoice::Follow) => follow(&mut t, id, &flight),
                Some(DecisionChoice::Stay) => t.force_mut(id).march.halted = true,
                _ => {}
            }
        }
    }
    // Forces stay halted if the hex holds another enemy that they have not yet dealt with.
    let halted: Vec<_> = t.counters().into_iter().filter(|&id| t.force(id).march.in_contact).collect();
    for &id in &halted {
        let is_held =
            halted.iter().any(|&other| t.force(other).post == t.force(id).post && t.may_meet(id, other));
        t.force_mut(id).march.in_contact = is_held;
    }
}

fn follow(t: &mut PhaseContext, id: ForceId, flight: &PendingRetreat) {
    let Some((route, fugitives_mp)) = &flight.trail else { return };
    let mut quarry = t.present(&flight.fugitives);
    quarry.retain(|&other| route.last() == Some(&t.hex(other)));
    let is_first_battle = quarry.iter().all(|&other| t.encounters.battles(id, other) < 2);
    if flight.after_battle && is_first_battle && t.force(id).march.mp > *fugitives_mp {
        t.encounters.set(&[id], &quarry, CanMeetAgain::Hunted, false);
    }
    let mut force = t.force_mut(id);
    force.orders.march(route.clone());
    force.march.is_following = true;
    let enemy = flight.fugitives.first().unwrap_or(&id).country();
    t.tell(flight.hex, &[id.country(), enemy], Event::Followed { force: t.party(id) });
}

//! Phase 9. Sides in contact declare their strength, and each force chooses in secret.

use std::collections::BTreeSet;

use super::battle::{battle_side, fleets_in_contact, overwhelms, role_factors, squadron};
use crate::campaign::CountryController;
use crate::map::Hex;
use crate::rules::bailey::decisions::{
    DecisionChoice, DecisionSubject, ReasonForForceDecision, WhatIsKnownOnContact,
};
use crate::rules::bailey::events::{CaughtReason, Event};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{ForceOrders, OnContact, Order};
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::world::{CanMeetAgain, PhaseContext};

pub fn declare(mut t: PhaseContext) {
    declare_on_land(&mut t);
    declare_at_sea(&mut t);
}

fn declare_on_land(t: &mut PhaseContext) {
    for (hex, mut forces) in t.stacks() {
        forces.retain(|&id| !t.force(id).post.inside_walls);
        let Some(sides) = opponents(t, &forces) else { continue };
        for &id in sides.iter().flatten() {
            t.force_mut(id).march.in_contact = true;
        }
        // Equipment with no troops gets no choice: the enemy simply takes it in phase 10.
        if sides.iter().all(|side| t.has_troops(side[0])) {
            let countries = [sides[0][0].country(), sides[1][0].country()];
            t.tell(hex, &countries, Event::Contact { sides: [t.side(&sides[0]), t.side(&sides[1])] });
            for (ours, theirs) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                t.declare(theirs, ours[0].country());
                ask_side(t, hex, ours, theirs);
            }
        }
        t.encounters.add_contact(hex, sides);
    }
}

fn declare_at_sea(t: &mut PhaseContext) {
    let seas: BTreeSet<_> =
        t.vessels().into_iter().filter(|&id| t.is_at_sea(id)).map(|id| t.hex(id)).collect();
    for hex in seas {
        let Some(sides) = opponents(t, &t.in_the_open(hex)) else { continue };
        let squadrons = sides.each_ref().map(|side| squadron(t, side));
        t.tell(hex, &[sides[0][0].country(), sides[1][0].country()], Event::SeaContact { sides: squadrons });
        for (ours, theirs) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            t.declare(theirs, ours[0].country());
            ask_fleets(t, ours, theirs);
        }
        t.encounters.add_contact(hex, sides);
    }
}

/// The two largest hostile sides in a hex that come into contact, if any do.
fn opponents(t: &PhaseContext, forces: &[ForceId]) -> Option<[Vec<ForceId>; 2]> {
    // Enemies that began the week in the same hex make no contact unless one of them gives cause.
    let provokes = |id: ForceId| {
        let force = t.force(id);
        force.march.in_contact
            || force.march.has_moved()
            || force.orders.order.is_siege()
            || force.orders.on_contact.seeks_battle()
            || t.strength(&[id]) == Points::ZERO
    };
    let is_standing = |&id: &ForceId| t.force(id).march.in_contact || !t.force(id).march.is_waiting;
    let sides = t.sides(&forces.iter().copied().filter(is_standing).collect::<Vec<_>>());
    let pairs =
        sides.iter().enumerate().flat_map(|(at, ours)| sides[..at].iter().map(move |theirs| [theirs, ours]));
    let clash = |[ours, theirs]: &[&Vec<ForceId>; 2]| {
        ours.iter().any(|&a| theirs.iter().any(|&b| t.may_meet(a, b) && (provokes(a) || provokes(b))))
    };
    pairs.into_iter().find(clash).map(|sides| sides.map(Vec::clone))
}

fn what_is_known(t: &PhaseContext, ours: &[ForceId], theirs: &[ForceId]) -> WhatIsKnownOnContact {
    WhatIsKnownOnContact {
        ours: battle_side(t, ours),
        theirs: t.side(theirs).declared,
        roles: role_factors(t, ours, theirs),
        enemy_stance: battle_side(t, theirs).as_declared(),
    }
}

/// Works out again what each side in a waiting contact knows. Older saves lack some of it.
pub fn restate(mut t: PhaseContext) {
    for contact in t.encounters.contacts.clone() {
        let [first, second] = contact.sides.map(|side| t.present(&side));
        if first.is_empty() || second.is_empty() {
            continue;
        }
        for (ours, theirs) in [(&first, &second), (&second, &first)] {
            let known = what_is_known(&t, ours, theirs);
            for decision in &mut t.desk.0 {
                if let DecisionSubject::Force(question) = &mut decision.question
                    && let ReasonForForceDecision::Contact(stored) = &mut question.matter
                    && ours.contains(&question.force)
                {
                    **stored = known.clone();
                }
            }
        }
    }
}

fn ask_side(t: &mut PhaseContext, hex: Hex, ours: &[ForceId], theirs: &[ForceId]) {
    let prospect = what_is_known(t, ours, theirs);
    let chances = prospect.chances(true, true, hex, &t.board);
    let is_a_picket = overwhelms(t, ours, theirs);
    let our_points = prospect.ours.points;
    let their_points = prospect.theirs.points;
    for &id in ours {
        if !t.has_troops(id) {
            continue;
        }
        let force = t.force(id);
        let is_hunt =
            theirs.iter().any(|&enemy| t.encounters.footing(id, enemy) == Some(CanMeetAgain::Hunted));
        let is_caught = is_hunt && !force.march.is_following;
        let mut choices = match (is_hunt, is_caught) {
            (true, true) => vec![DecisionChoice::Pass],
            (true, false) => vec![DecisionChoice::Fight],
            _ if force.march.has_withdrawn => vec![DecisionChoice::Fight, DecisionChoice::Pass],
            _ if t.has_walls(id) => {
                vec![
                    DecisionChoice::Fight,
                    DecisionChoice::Withdraw,
                    DecisionChoice::Leave,
                    DecisionChoice::Pass,
                ]
            }
            _ => vec![DecisionChoice::Fight, DecisionChoice::Withdraw, DecisionChoice::Pass],
        };
        // The first choice is the default. That is to fight, unless defeat is likelier than victory and the force
        // is not besieging.
        if chances.win < chances.lose && choices.len() > 1 && !t.is_in_the_trenches(id) {
            choices.swap(0, 1);
        }
        // A pursuer that has caught its quarry is not kept waiting only to be asked whether it surrenders.
        if is_caught || !is_hunt {
            choices.push(DecisionChoice::Surrender);
        }
        // No player is kept waiting over an enemy that must run or surrender.
        let sweeps_it_aside = is_a_picket && t.staffs[id.country()].seat == CountryController::Player;
        let standing = standing_choice(force.orders, our_points, their_points, &choices)
            .or(sweeps_it_aside.then_some(choices[0]));
        if is_caught {
            let event = Event::Caught { force: t.party(id), how: CaughtReason::Followed };
            t.tell(hex, &[id.country(), theirs[0].country()], event);
        }
        t.ask_force(id, ReasonForForceDecision::Contact(prospect.clone().into()), choices, standing);
    }
}

fn ask_fleets(t: &mut PhaseContext, ours: &[ForceId], theirs: &[ForceId]) {
    let fleets = fleets_in_contact(t, ours, theirs);
    let matter = ReasonForForceDecision::SeaContact {
        ours: fleets.ours,
        theirs: fleets.theirs,
        blockader: fleets.blockader,
        enemy: theirs[0].country(),
    };
    let chances = fleets.chances(&t.board.tables);
    for &id in ours {
        t.force_mut(id).march.in_contact = true;
        let mut choices = vec![DecisionChoice::Fight, DecisionChoice::Withdraw, DecisionChoice::Pass];
        choices.retain(|&choice| choice != DecisionChoice::Withdraw || !t.force(id).march.has_withdrawn);
        if chances.win < chances.lose {
            choices.swap(0, 1);
        }
        let standing = standing_choice(t.force(id).orders, t.strength(ours), t.strength(theirs), &choices);
        t.ask_force(id, matter.clone(), choices, standing);
    }
}

/// The choice that a force's standing orders make for it on contact. `None` if its orders are to ask the player.
fn standing_choice(
    orders: &ForceOrders,
    ours: Points,
    theirs: Points,
    choices: &[DecisionChoice],
) -> Option<DecisionChoice> {
    let wish = match orders.on_contact {
        _ if orders.order == Order::Surrender => DecisionChoice::Surrender,
        OnContact::Ask => return None,
        OnContact::Fight => DecisionChoice::Fight,
        OnContact::FightAt(odds) if odds.are_met(ours, theirs) => DecisionChoice::Fight,
        OnContact::Withdraw | OnContact::FightAt(_) => DecisionChoice::Withdraw,
        OnContact::Pass => DecisionChoice::Pass,
    };
    // A force whose standing order is not among its options stands its ground.
    [wish, DecisionChoice::Pass].into_iter().find(|choice| choices.contains(choice))
}

//! How the computer's `book` level answers decisions: on contact, after a battle, and at the interphase.

use super::{diplomacy, shipping};
use crate::rules::bailey::decisions::{Answer, Choice, DecisionSubject, DecisionTrigger, ForceQuestion};
use crate::rules::bailey::events::ComputerRollSubject;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerCouncil;
use crate::rules::bailey::pieces::{Equipment, Force};
use crate::rules::bailey::reckoning::levy::{Levy, LevyItem, Recruiting};
use crate::rules::bailey::roll::ModifierCause;

pub fn answer(council: &mut ComputerCouncil, question: &DecisionSubject) -> Answer {
    let view = council.view;
    match question {
        DecisionSubject::Battle(_) => question.default_answer(&view.board),
        DecisionSubject::Levy(levy) => Answer::Recruit(recruit(council, levy)),
        DecisionSubject::Proposal(proposal) => Answer::Choice(diplomacy::answer(council, *proposal)),
        DecisionSubject::Force(dilemma) => {
            let wish = view.force(dilemma.force).map(|force| choose(council, force, dilemma));
            let choice =
                wish.into_iter().chain([Choice::Pass]).find(|choice| dilemma.choices.contains(choice));
            choice.map_or_else(|| question.default_answer(&view.board), Answer::Choice)
        }
    }
}

fn choose(council: &mut ComputerCouncil, force: &Force, dilemma: &ForceQuestion) -> Choice {
    match &dilemma.matter {
        DecisionTrigger::Contact(prospect)
            if !dilemma.choices.contains(&Choice::Withdraw)
                && council.table().hopeless_odds.are_met(prospect.theirs.points, prospect.ours.points) =>
        {
            Choice::Surrender
        }
        DecisionTrigger::Contact(prospect)
            if fights(council, force, prospect.ours.points, prospect.theirs.points) =>
        {
            Choice::Fight
        }
        &DecisionTrigger::SeaContact { ours, theirs, .. } => {
            let is_laden = council.view.forces.iter().any(|it| it.post.aboard == Some(force.id()));
            let [ours, theirs] = [ours, theirs].map(|ships| Points::whole(ships.into()));
            match fights(council, force, ours, theirs) {
                true if is_laden => Choice::Pass,
                true => Choice::Fight,
                false => Choice::Withdraw,
            }
        }
        DecisionTrigger::Contact(_) | DecisionTrigger::Refuge => {
            if dilemma.choices.contains(&Choice::Leave) {
                way_out(council, force)
            } else {
                Choice::Withdraw
            }
        }
        DecisionTrigger::Pursuit { after_battle, .. } => {
            let may_follow =
                *after_battle && dilemma.choices.contains(&Choice::Follow) && !force.orders.besieges();
            if may_follow && council.rolls_to_act(force, ComputerRollSubject::Follow, council.temperament()) {
                Choice::Follow
            } else {
                Choice::CarryOn
            }
        }
    }
}

fn fights(council: &mut ComputerCouncil, force: &Force, ours: Points, theirs: Points) -> bool {
    // All the country's forces in a contact fight or withdraw together, so only the first to be asked rolls.
    let hex = force.hex();
    let date = council.view.date;
    let occasion = (date, hex, ours, theirs);
    if let Some((_, fights)) = council.memory.last_contact.filter(|(known, _)| *known == occasion) {
        return fights;
    }
    let mut modifiers = council.battle_modifiers(force, ours, theirs);
    if let Some(fortress) = council.view.war.friendly_fortress(&council.view.board, hex, council.country) {
        council.add_stake(&mut modifiers, fortress);
    }
    if council.siege_of(force).is_some() {
        modifiers.add(ModifierCause::SiegeAtStake, council.table().siege_at_stake);
    }
    if council.memory.attacking.contains(&hex) {
        modifiers.add(ModifierCause::Committed, council.table().committed);
    }
    let fights = council.rolls_to_act(force, ComputerRollSubject::Fight, modifiers);
    council.memory.last_contact = Some((occasion, fights));
    fights
}

/// Chooses between withdrawing into a fortress and marching away. An army goes inside only if the food there would
/// last some weeks.
fn way_out(council: &ComputerCouncil, force: &Force) -> Choice {
    let view = council.view;
    match view.war.friendly_fortress(&view.board, force.hex(), council.country) {
        Some(fortress)
            if view.war.fortress(fortress).stores + force.food()
                < force.points() * council.table().weeks_of_stores.into() =>
        {
            Choice::Leave
        }
        _ => Choice::Withdraw,
    }
}

/// Spends the levy: first on missing siege equipment and vessels, then on refilling units, then on new foot near
/// the main army.
fn recruit(council: &ComputerCouncil, levy: &Levy) -> Recruiting {
    let view = council.view;
    let owned = |kind| council.owned(kind);
    let train = [
        (Equipment::SiegeGuns, 1),
        (Equipment::Engineers, 1),
        (Equipment::SupplyTrain, council.table().trains.into()),
    ];
    let lacking = |(kind, wanted): (Equipment, usize)| {
        vec![LevyItem::Equipment(kind); wanted.saturating_sub(owned(kind))]
    };

    let army = council.field_forces().first().map(|force| force.hex());
    let depot = army.and_then(|hex| {
        levy.depots.iter().copied().min_by_key(|&id| view.board.map.fortress(id).hex.distance(hex))
    });
    let depot = depot.or(levy.depots.first().copied());
    let equipment = train.into_iter().flat_map(lacking).filter_map(|ware| Some((ware, depot?)));
    levy.spend(&equipment.chain(shipping::purchases(council, levy)).collect::<Vec<_>>(), depot, &view.board)
}

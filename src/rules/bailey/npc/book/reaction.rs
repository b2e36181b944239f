//! How the computer's `book` level answers decisions: on contact, after a battle, and at the interphase.

use super::{diplomacy, events, shipping};
use crate::map::Hex;
use crate::rules::bailey::decisions::{
    DecisionAnswer, DecisionChoice, DecisionSubject, ForceQuestion, ReasonForForceDecision,
};
use crate::rules::bailey::events::ComputerRollSubject;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::pieces::{Equipment, Force};
use crate::rules::bailey::reckoning::levy::{LevyItem, LevySpendingPlan, RecruitingBudget};
use crate::rules::bailey::roll::ModifierCause;

pub fn answer(council: &mut ComputerDecisionInputs, question: &DecisionSubject) -> DecisionAnswer {
    let view = council.view;
    match question {
        DecisionSubject::Battle(_) | DecisionSubject::Muster(_) => question.default_answer(&view.board),
        DecisionSubject::Event(event) => DecisionAnswer::EventChoice(events::choose(council, event)),
        DecisionSubject::Levy(levy) => DecisionAnswer::Recruit(recruit(council, levy)),
        DecisionSubject::Proposal(proposal) => DecisionAnswer::Choice(diplomacy::answer(council, *proposal)),
        DecisionSubject::Force(dilemma) => {
            let wish = view.force(dilemma.force).map(|force| choose(council, force, dilemma));
            let choice = wish
                .into_iter()
                .chain([DecisionChoice::Pass])
                .find(|choice| dilemma.choices.contains(choice));
            choice.map_or_else(|| question.default_answer(&view.board), DecisionAnswer::Choice)
        }
    }
}

fn choose(council: &mut ComputerDecisionInputs, force: &Force, dilemma: &ForceQuestion) -> DecisionChoice {
    match &dilemma.matter {
        ReasonForForceDecision::Contact(prospect)
            if !dilemma.choices.contains(&DecisionChoice::Withdraw)
                && council.table().hopeless_odds.are_met(prospect.theirs.points, prospect.ours.points) =>
        {
            DecisionChoice::Surrender
        }
        ReasonForForceDecision::Contact(prospect)
            if fights(council, force, prospect.ours.points, prospect.theirs.points) =>
        {
            DecisionChoice::Fight
        }
        &ReasonForForceDecision::SeaContact { ours, theirs, .. } => {
            let is_laden = council.view.forces.iter().any(|it| it.post.aboard == Some(force.id()));
            let [ours, theirs] = [ours, theirs].map(|ships| Points::whole(ships.into()));
            match fights(council, force, ours, theirs) {
                true if is_laden => DecisionChoice::Pass,
                true => DecisionChoice::Fight,
                false => DecisionChoice::Withdraw,
            }
        }
        // A fortress further off can be left again before the winner comes up.
        &ReasonForForceDecision::RefugeAhead { fortress, .. } if fortress.distance(dilemma.hex) == 1 => {
            way_out(council, force, fortress)
        }
        ReasonForForceDecision::Plan(_) | ReasonForForceDecision::Reserve(_) => dilemma.choices[0],
        ReasonForForceDecision::RefugeAhead { .. } => DecisionChoice::Withdraw,
        ReasonForForceDecision::Contact(_) | ReasonForForceDecision::Refuge => {
            if dilemma.choices.contains(&DecisionChoice::Leave) {
                way_out(council, force, force.hex())
            } else {
                DecisionChoice::Withdraw
            }
        }
        ReasonForForceDecision::Pursuit { after_battle, .. } => {
            let may_follow = *after_battle
                && dilemma.choices.contains(&DecisionChoice::Follow)
                && !force.orders.besieges();
            if may_follow && council.rolls_to_act(force, ComputerRollSubject::Follow, council.temperament()) {
                DecisionChoice::Follow
            } else {
                DecisionChoice::CarryOn
            }
        }
    }
}

fn fights(council: &mut ComputerDecisionInputs, force: &Force, ours: Points, theirs: Points) -> bool {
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
fn way_out(council: &ComputerDecisionInputs, force: &Force, walls: Hex) -> DecisionChoice {
    let view = council.view;
    match view.war.friendly_fortress(&view.board, walls, council.country) {
        Some(fortress)
            if view.war.fortress(fortress).stores + force.food()
                < force.points() * council.table().weeks_of_stores.into() =>
        {
            DecisionChoice::Leave
        }
        _ => DecisionChoice::Withdraw,
    }
}

/// Spends the levy: first on missing siege equipment and vessels, then on refilling units, then on new foot near
/// the main army.
fn recruit(council: &ComputerDecisionInputs, levy: &RecruitingBudget) -> LevySpendingPlan {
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

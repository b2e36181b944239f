//! How computer generals answer decisions on contact and after a battle, and requests from allies.

use super::combat::CombinedBattleStrength;
use super::plan::{AllianceStrategy, OperationAim};
use super::situation::StrategicSituation;
use super::strikes;
use crate::campaign::CountryId;
use crate::map::Hex;
use crate::rules::bailey::decisions::{
    DecisionChoice, ForceQuestion, ReasonForForceDecision, WhatIsKnownOnContact,
};
use crate::rules::bailey::events::AllyReply;
use crate::rules::bailey::npc::{ComputerDecisionInputs, PromiseToAlly, book};
use crate::rules::bailey::orders::RequestToComputerAlly;
use crate::rules::bailey::reckoning::battle::BattleRole;
use crate::rules::bailey::reckoning::sea_battle::FleetsInContact;

pub fn choose(
    situation: &StrategicSituation,
    plan: &AllianceStrategy,
    dilemma: &ForceQuestion,
) -> Option<DecisionChoice> {
    let force = situation.view.force(dilemma.force)?;
    let wishes = match &dilemma.matter {
        ReasonForForceDecision::Contact(prospect) => on_contact(situation, plan, dilemma, prospect),
        &ReasonForForceDecision::SeaContact { ours, theirs, blockader, .. } => {
            let chances = FleetsInContact { ours, theirs, blockader }.chances(&situation.board.tables);
            let is_laden = situation.view.forces.iter().any(|it| it.post.aboard == Some(force.id()));
            vec![if chances.win < chances.lose {
                DecisionChoice::Withdraw
            } else if is_laden {
                DecisionChoice::Pass
            } else {
                DecisionChoice::Fight
            }]
        }
        ReasonForForceDecision::Plan(_) | ReasonForForceDecision::Reserve(_) => return None,
        ReasonForForceDecision::Refuge => {
            vec![way_out(situation, dilemma, dilemma.hex, situation.enemy_outside(dilemma.hex))]
        }
        &ReasonForForceDecision::RefugeAhead { fortress, .. } if fortress.distance(dilemma.hex) == 1 => {
            vec![way_out(situation, dilemma, fortress, situation.enemy_outside(dilemma.hex))]
        }
        ReasonForForceDecision::RefugeAhead { .. } => vec![DecisionChoice::Withdraw],
        ReasonForForceDecision::Pursuit { after_battle, route } => {
            let ours =
                CombinedBattleStrength::of(situation.friends_at(dilemma.hex), situation.board).points();
            let is_for_the_place =
                situation.war.enemy_fortress(situation.board, dilemma.hex, situation.country).is_some();
            let runs_for_walls =
                route.last().is_none_or(|&hex| situation.board.map.fortress_at(hex).is_some());
            // Pursuit is safe only if every sizeable friendly force in the hex can keep up, in case there is a
            // second battle.
            let is_together = situation
                .friends_at(dilemma.hex)
                .all(|friend| friend.march.mp >= dilemma.mp || friend.points().fraction() * 5.0 < ours);
            let follows = *after_battle
                && !is_for_the_place
                && !runs_for_walls
                && is_together
                && situation.is_army(force);
            vec![if follows { DecisionChoice::Follow } else { DecisionChoice::CarryOn }]
        }
    };
    wishes.into_iter().chain([DecisionChoice::Pass]).find(|choice| dilemma.choices.contains(choice))
}

/// The choices on contact, in order of preference. Every force of the side gets the same list.
fn on_contact(
    situation: &StrategicSituation,
    plan: &AllianceStrategy,
    dilemma: &ForceQuestion,
    prospect: &WhatIsKnownOnContact,
) -> Vec<DecisionChoice> {
    let hex = dilemma.hex;
    let board = situation.board;
    let enemy = prospect.theirs.points.fraction();
    let withdrawal = vec![way_out(situation, dilemma, hex, enemy), DecisionChoice::Withdraw];
    match super::fixed_answer(situation.view.seats[dilemma.force.country().index()]) {
        Some(DecisionChoice::Withdraw) => return withdrawal,
        Some(answer @ (DecisionChoice::Fight | DecisionChoice::Pass)) => return vec![answer],
        _ => {}
    }
    let mut corps = CombinedBattleStrength::of(situation.friends_at(hex), board);
    corps.side = prospect.ours.clone();
    let is_the_objective = plan
        .operations
        .iter()
        .any(|it| it.aim == OperationAim::Besiege && situation.hex_of(it.fortress) == hex);
    let stake = strikes::stake(situation, hex) * if is_the_objective { 1.5 } else { 1.0 };
    let glory = situation.worth_of_beating(enemy);
    let forecast = |we_fight: bool| {
        let role = prospect.roles.role(we_fight, !we_fight).unwrap_or(BattleRole::Attacker);
        corps.forecast_on_contact(role, &prospect.enemy(), hex, situation)
    };
    let [attack, defence] = [true, false].map(forecast);
    // The fortress in the hex is a reason to attack only if standing still would not keep it, or keep its siege
    // going.
    let holds_the_place = board
        .map
        .fortress_at(hex)
        .is_some_and(|id| situation.war.is_friendly(id, situation.country) != situation.war.is_besieged(id));
    // A force that marched here to attack has too few movement points to withdraw, so it fights unless its chances
    // are poor.
    let is_committed = plan.attacks.contains(&hex) && attack.keeps_the_field > 0.25;
    let is_worth_attacking =
        is_committed || attack.gain(glory + if holds_the_place { 0.0 } else { stake }) > 0.0;
    let is_rash = prospect.roles.role(true, false) == Some(BattleRole::Attacker)
        && plan.would_repeat_a_defeat(situation, hex, corps.points());
    if situation.is_the_last_stand(hex) || (is_worth_attacking && !is_rash) {
        vec![DecisionChoice::Fight]
    } else if (defence.gain(glory + stake) > -corps.points() * situation.doctrine.cost_of_withdrawing
        && !is_rash)
        || dilemma.is_in_the_trenches
    {
        vec![DecisionChoice::Pass]
    } else {
        withdrawal
    }
}

/// Chooses between withdrawing into a fortress and marching away. A force goes inside only if the enemy is too weak
/// to besiege it, or would catch and destroy it outside.
fn way_out(
    situation: &StrategicSituation,
    dilemma: &ForceQuestion,
    walls: Hex,
    enemy: f64,
) -> DecisionChoice {
    let Some(fortress) = situation.war.friendly_fortress(situation.board, walls, situation.country) else {
        return DecisionChoice::Withdraw;
    };
    let ours = CombinedBattleStrength::of(situation.friends_at(dilemma.hex), situation.board).points();
    let is_doomed = enemy > ours * 8.0 && dilemma.mp.fraction() < 1.0;
    if enemy < ours + situation.defenders(fortress) || is_doomed {
        DecisionChoice::Withdraw
    } else {
        DecisionChoice::Leave
    }
}

/// Answers an ally's request as the `book` level would. A promised siege is kept as a promise, for the generals'
/// plan to honour.
pub fn answer_request(
    council: &mut ComputerDecisionInputs,
    asker: CountryId,
    wish: &RequestToComputerAlly,
) -> AllyReply {
    let reply = book::answer_request(council, asker, wish);
    if let Some((army, fortress)) = council.memory.objectives.drain(..).next_back() {
        council.memory.favour = Some(PromiseToAlly {
            asker,
            army,
            wish: RequestToComputerAlly::Besiege(fortress),
            since: council.view.date,
        });
    }
    reply
}

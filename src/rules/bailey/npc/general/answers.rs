//! Phase 9 and what follows a battle, and an ally's requests.

use super::combat::Corps;
use super::plan::{Aim, Plan};
use super::situation::Situation;
use super::strikes;
use crate::campaign::CountryId;
use crate::rules::bailey::decisions::{Choice, Dilemma, Matter, Prospect};
use crate::rules::bailey::events::Reply;
use crate::rules::bailey::npc::{Council, Favour, book};
use crate::rules::bailey::orders::Wish;
use crate::rules::bailey::reckoning::battle::Role;
use crate::rules::bailey::reckoning::sea_battle;

pub fn choose(situation: &Situation, plan: &Plan, dilemma: &Dilemma) -> Option<Choice> {
    let force = situation.view.force(dilemma.force)?;
    let wishes = match &dilemma.matter {
        Matter::Contact(prospect) => on_contact(situation, plan, dilemma, prospect),
        &Matter::SeaContact { ours, theirs, .. } => {
            let chances = sea_battle::chances(ours, theirs, &situation.board.tables);
            let is_laden = situation.view.forces.iter().any(|it| it.post.aboard == Some(force.id()));
            vec![if chances.win < chances.lose {
                Choice::Withdraw
            } else if is_laden {
                Choice::Pass
            } else {
                Choice::Fight
            }]
        }
        Matter::Refuge => vec![way_out(situation, dilemma, situation.enemy_outside(dilemma.hex))],
        Matter::Pursuit { after_battle, route } => {
            let ours = Corps::of(situation.friends_at(dilemma.hex), situation.board).points();
            let is_for_the_place =
                situation.war.enemy_fortress(situation.board, dilemma.hex, situation.country).is_some();
            let runs_for_walls =
                route.last().is_none_or(|&hex| situation.board.map.fortress_at(hex).is_some());
            // Only a whole side that follows is sure of the odds in a second battle.
            let is_together = situation
                .friends_at(dilemma.hex)
                .all(|friend| friend.march.mp >= dilemma.mp || friend.points().fraction() * 5.0 < ours);
            let follows = *after_battle
                && !is_for_the_place
                && !runs_for_walls
                && is_together
                && situation.is_army(force);
            vec![if follows { Choice::Follow } else { Choice::CarryOn }]
        }
    };
    wishes.into_iter().chain([Choice::Pass]).find(|choice| dilemma.choices.contains(choice))
}

/// In order of preference. It is the same for every force of the side.
fn on_contact(situation: &Situation, plan: &Plan, dilemma: &Dilemma, prospect: &Prospect) -> Vec<Choice> {
    let hex = dilemma.hex;
    let board = situation.board;
    let enemy = prospect.theirs.points.fraction();
    let mut corps = Corps::of(situation.friends_at(hex), board);
    corps.host = prospect.ours.clone();
    let is_the_objective =
        plan.operations.iter().any(|it| it.aim == Aim::Besiege && situation.hex_of(it.fortress) == hex);
    let stake = strikes::stake(situation, hex) * if is_the_objective { 1.5 } else { 1.0 };
    let [attack, defence] =
        [Role::Attacker, Role::Defender].map(|role| corps.forecast(role, enemy, hex, board));
    // Seeking battle gains the place only where standing still would not keep it.
    let holds_the_place = board
        .map
        .fortress_at(hex)
        .is_some_and(|id| situation.war.is_friendly(id, situation.country) != situation.war.is_besieged(id));
    // One that has marched up to the enemy would only be caught in drawing off.
    let is_committed = plan.attacks.contains(&hex) && attack.keeps_the_field > 0.25;
    if is_committed || attack.gain(if holds_the_place { 0.0 } else { stake }) > 0.0 {
        vec![Choice::Fight]
    } else if defence.gain(stake) > 0.0 || dilemma.is_in_the_trenches {
        vec![Choice::Pass]
    } else {
        vec![way_out(situation, dilemma, enemy), Choice::Withdraw]
    }
}

/// Inside the walls only if the enemy is too weak to starve it there, or would catch and destroy it outside.
fn way_out(situation: &Situation, dilemma: &Dilemma, enemy: f64) -> Choice {
    let Some(fortress) = situation.war.friendly_fortress(situation.board, dilemma.hex, situation.country)
    else {
        return Choice::Withdraw;
    };
    let ours = Corps::of(situation.friends_at(dilemma.hex), situation.board).points();
    let is_doomed = enemy > ours * 8.0 && dilemma.mp.fraction() < 1.0;
    if enemy < ours + situation.defenders(fortress) || is_doomed { Choice::Withdraw } else { Choice::Leave }
}

/// It agrees or refuses on the book's grounds, and its council then honours the promise.
pub fn answer_request(council: &mut Council, asker: CountryId, wish: &Wish) -> Reply {
    let reply = book::answer_request(council, asker, wish);
    if let Some((army, fortress)) = council.memory.objectives.drain(..).next_back() {
        council.memory.favour =
            Some(Favour { asker, army, wish: Wish::Besiege(fortress), since: council.view.date });
    }
    reply
}

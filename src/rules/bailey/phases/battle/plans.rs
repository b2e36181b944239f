//! A Quick Battle under the house rule `battle-plans`: the plans are chosen, the dice are rolled, and then each side
//! commits or keeps its reserve. The largest force of a side chooses for it.

use super::fight::{self, battle_side, field_facts};
use crate::campaign::CountryController;
use crate::map::Hex;
use crate::rules::bailey::decisions::{
    DecisionAnswer, DecisionChoice, DecisionSubject, ReasonForForceDecision,
};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::kinds::{BattlePlan, ReserveUse};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::OnContact;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::reckoning::battle::{BattleRole, LandBattleInputs};
use crate::rules::bailey::reckoning::battle_plans::{self, BattleConduct, PlanQuestion, ReserveQuestion};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::roll::{ModifiedRoll, ModifierCause, RollPurpose};
use crate::rules::bailey::world::{BattleInProgress, PhaseContext};

const ROLES: [BattleRole; 2] = [BattleRole::Attacker, BattleRole::Defender];

/// Begins the battle, if it is one that has plans. The attacker is first in `sides`.
pub fn begin(t: &mut PhaseContext, hex: Hex, sides: &[Vec<ForceId>; 2]) -> bool {
    let board = t.board.clone();
    let table = &board.tables.battle_plans;
    if !battle_plans::are_chosen(sides.each_ref().map(|side| t.total(side)), &board.tables) {
        return false;
    }
    let [attack, defence] =
        sides.each_ref().map(|side| t.best_commander(side).map_or(0, |general| general.rating));
    let better = if attack > defence { BattleRole::Attacker } else { BattleRole::Defender };
    let foresees_on = attack.abs_diff(defence).saturating_mul(table.foresight);
    let foresees = t.d10(RollPurpose::Foresight, sides[better.index()][0].country(), hex) <= foresees_on;
    let foreseer = foresees.then_some(better);
    let battle = BattleInProgress { hex, sides: sides.clone(), foreseer, plans: [None; 2], rolls: None };
    t.encounters.battles_in_progress.push(battle);
    true
}

/// Takes in each battle's answers, and then asks its next question or fights it out.
pub fn advance_planned_battles(mut t: PhaseContext) {
    let is_in_a_battle =
        |question: &DecisionSubject| matches!(question, DecisionSubject::Force(it) if it.is_in_a_battle());
    let decisions: Vec<_> = t.desk.0.extract_if(.., |decision| is_in_a_battle(&decision.question)).collect();
    let answer_of = |side: &Vec<ForceId>| {
        decisions.iter().find_map(|decision| match (&decision.question, &decision.answer) {
            (DecisionSubject::Force(asked), &Some(DecisionAnswer::Choice(choice)))
                if side.contains(&asked.force) =>
            {
                Some(choice)
            }
            _ => None,
        })
    };
    for mut battle in std::mem::take(&mut t.encounters.battles_in_progress) {
        battle.sides = battle.sides.map(|side| t.present(&side));
        if battle.sides.iter().any(Vec::is_empty) {
            continue;
        }
        let answers = battle.sides.each_ref().map(answer_of);
        for (plan, answer) in battle.plans.iter_mut().zip(answers) {
            if let Some(DecisionChoice::Plan(chosen)) = answer {
                *plan = Some(chosen);
            }
        }
        match (battle.plans, battle.rolls.clone()) {
            ([Some(attack), Some(defence)], Some(rolls)) => {
                let commits = Some(DecisionChoice::Reserve(ReserveUse::Commit));
                let reserves = answers
                    .map(|answer| if answer == commits { ReserveUse::Commit } else { ReserveUse::Keep });
                fight_it_out(&mut t, &battle, [attack, defence], rolls, reserves);
                continue;
            }
            ([Some(attack), Some(defence)], None) => {
                battle.rolls = Some(roll_and_ask_for_reserves(&mut t, &battle, [attack, defence]));
            }
            _ => ask_for_plans(&mut t, &battle),
        }
        t.encounters.battles_in_progress.push(battle);
    }
    t.disband_the_empty();
}

/// Asks each side that has no plan yet. A general who foresees the enemy's plan waits until it has been chosen.
fn ask_for_plans(t: &mut PhaseContext, battle: &BattleInProgress) {
    let board = t.board.clone();
    for role in ROLES.into_iter().filter(|role| battle.plans[role.index()].is_none()) {
        let enemys_plan = battle.plans[role.other().index()].filter(|_| battle.foreseer == Some(role));
        if battle.foreseer == Some(role) && enemys_plan.is_none() {
            continue;
        }
        let mut hosts = battle.sides.each_ref().map(|side| battle_side(t, side));
        hosts[role.other().index()] = hosts[role.other().index()].as_declared();
        let terrain = board.map.terrain(battle.hex);
        let lead = LandBattleInputs { tables: &board.tables, terrain, hosts: hosts.each_ref() }.balance().lead
            as i16;
        let field = field_facts(t, battle.hex, &battle.sides);
        let field = if role == BattleRole::Defender { field.as_seen_by_both() } else { field };
        let enemy = battle.sides[role.other().index()][0].country();
        let lead = if role == BattleRole::Attacker { lead } else { -lead };
        let question = PlanQuestion { role, enemy, field, lead, enemys_plan };

        let id = battle.sides[role.index()][0];
        let rolls = [(); 2].map(|()| t.d100(RollPurpose::BattlePlan, id.country(), battle.hex));
        let advice = DecisionChoice::Plan(question.generals_choice(rolls, &board.tables));
        let plans = t.force(id).orders.plans;
        let standing = if role == BattleRole::Attacker { plans.attacking } else { plans.defending };
        let choices = role.plans().map(DecisionChoice::Plan).into();
        ask(
            t,
            id,
            ReasonForForceDecision::Plan(question),
            choices,
            advice,
            standing.map(DecisionChoice::Plan),
        );
    }
}

/// Puts a question with the general's `advice` as its default. A player's force takes that advice unasked, if it has
/// a standing order on contact but no `standing` answer to this.
fn ask(
    t: &mut PhaseContext,
    id: ForceId,
    matter: ReasonForForceDecision,
    mut choices: Vec<DecisionChoice>,
    advice: DecisionChoice,
    standing: Option<DecisionChoice>,
) {
    let standing = standing.filter(|choice| choices.contains(choice));
    choices.sort_by_key(|&choice| choice != advice);
    let is_left_to_the_general = t.force(id).orders.on_contact != OnContact::Ask
        && t.staffs[id.country()].seat == CountryController::Player;
    t.ask_force(id, matter, choices, standing.or(is_left_to_the_general.then_some(advice)));
}

fn roll_and_ask_for_reserves(
    t: &mut PhaseContext,
    battle: &BattleInProgress,
    plans: [BattlePlan; 2],
) -> [ModifiedRoll; 2] {
    let board = t.board.clone();
    let tables = &board.tables;
    let field = field_facts(t, battle.hex, &battle.sides);
    let hosts = battle.sides.each_ref().map(|side| battle_side(t, side));
    let inputs = LandBattleInputs { tables, terrain: board.map.terrain(battle.hex), hosts: hosts.each_ref() };
    let rolls = ROLES.map(|role| {
        let mut modifiers = inputs.modifiers(role);
        modifiers.extend(field.modifiers(plans[role.index()], plans[role.other().index()], tables));
        modifiers.on(t.d10(RollPurpose::Battle, battle.sides[role.index()][0].country(), battle.hex))
    });
    for role in ROLES {
        let id = battle.sides[role.index()][0];
        let margin = (rolls[role.index()].total() - rolls[role.other().index()].total()) as i16;
        let enemy = battle.sides[role.other().index()][0].country();
        let question = ReserveQuestion { role, enemy, field: field.as_seen_by_both(), plans, margin };
        let advice = DecisionChoice::Reserve(question.generals_choice(tables));
        let choices = ReserveUse::ALL.iter().copied().map(DecisionChoice::Reserve).collect();
        let standing = t.force(id).orders.reserve.map(DecisionChoice::Reserve);
        ask(t, id, ReasonForForceDecision::Reserve(question), choices, advice, standing);
    }
    rolls
}

fn fight_it_out(
    t: &mut PhaseContext,
    battle: &BattleInProgress,
    plans: [BattlePlan; 2],
    mut rolls: [ModifiedRoll; 2],
    reserves: [ReserveUse; 2],
) {
    let board = t.board.clone();
    let tables = &board.tables;
    let BattleInProgress { hex, ref sides, .. } = *battle;
    let countries = sides.each_ref().map(|side| side[0].country());
    let committed = || ROLES.into_iter().filter(|role| reserves[role.index()] == ReserveUse::Commit);
    for role in committed() {
        let die = t.d10(RollPurpose::ReserveThrownIn, countries[role.index()], hex);
        let gain = tables.battle_plans.reserve[usize::from(die) - 1];
        rolls[role.index()].modifiers.add(ModifierCause::ReserveThrownIn, gain);
    }
    let hosts = sides.each_ref().map(|side| battle_side(t, side));
    let inputs = LandBattleInputs { tables, terrain: board.map.terrain(hex), hosts: hosts.each_ref() };
    let mut verdict =
        inputs.verdict(battle_plans::outcome(rolls[0].total() - rolls[1].total(), plans, tables));
    for role in committed() {
        let unrouted = hosts[role.index()].points.less(if role == verdict.loser {
            verdict.routed
        } else {
            Points::ZERO
        });
        let casualties = if role == verdict.loser {
            &mut verdict.losers_casualties
        } else {
            &mut verdict.winners_casualties
        };
        *casualties = casualties.share(tables.battle_plans.reserve_casualties).min(unrouted);
    }
    let conduct = ROLES.map(|role| BattleConduct {
        plan: plans[role.index()],
        foresaw: battle.foreseer == Some(role),
        reserve: reserves[role.index()],
    });
    let engaged = sides.each_ref().map(|side| t.side(side));
    let losses = Losses::of_each_side(&verdict, tables);
    let field = Some(field_facts(t, hex, sides).as_seen_by_both());
    t.tell(
        hex,
        &countries,
        Event::Battle { sides: engaged, rolls, verdict, losses, conduct: Some(conduct), field },
    );
    fight::conclude(t, hex, sides, verdict, Some(reserves), None);
}

//! What a player's orders and choices mean, in words.

use super::PlayerUiState;
use crate::campaign::CountryId;
use crate::files::english;
use crate::rules::bailey::View;
use crate::rules::bailey::decisions::{DecisionChoice, ForceQuestion, ReasonForForceDecision};
use crate::rules::bailey::kinds::{BattlePlan, ReserveUse};
use crate::rules::bailey::measures::Percent;
use crate::rules::bailey::orders::{DiplomaticLetter, Order};
use crate::rules::bailey::pieces::{Commander, Force, ForcedRetreatOrRest, Unit};
use crate::rules::bailey::reckoning::battle::BattleRole;
use crate::rules::bailey::reckoning::battle_plans::PlanQuestion;
use crate::rules::bailey::reckoning::levy::RecruitingBudget;
use crate::rules::bailey::reckoning::score::Scoreboard;
use crate::rules::bailey::roll::signed;
use crate::rules::bailey::tables::Tables;

pub fn meaning(order: Order) -> &'static str {
    match order {
        Order::Hold => "Stay here, and cancel any route.",
        Order::March => "Follow the route, and do nothing more at its end.",
        Order::Besiege => "Blockade the fortress where the route ends, and open trenches if strong enough.",
        Order::Inside => {
            "Keep inside the walls. It cannot be brought to battle there, but it can be besieged."
        }
        Order::Storm => "Assault the walls once, in place of a week's work. It is costly, win or lose.",
        Order::Sortie => "Come out, and meet whoever is at the gates.",
        Order::Intercept => "Wait until phase 6, and then roll to march on the nearest enemy in reach.",
        Order::Entrench => "A week's work for the engineers, which helps in defence until the force moves.",
        Order::BreakBridge => "A week's work. Then only pontoons cross there, for marches and for supply.",
        Order::RebuildBridge => "The force must hold here while the engineers work.",
        Order::Barge => "Go by river: click where it is to land. It does nothing else that week.",
        Order::Sail => {
            "Board the fleet: click where it is to land, next week at the soonest. It can board again only in a friendly port."
        }
        Order::Surrender => "Become prisoners of the enemy in this hex.",
    }
}

/// What the force is to do, such as "to Prague, 3 weeks", and whether that should be in red.
pub fn orders_in_words(player: &PlayerUiState, force: &Force) -> (String, bool) {
    let map = &player.view.board.map;
    let place = map.whereabouts(force.destination());
    let at = map.at(force.destination());
    let is_there = force.orders.route.is_empty();
    let is_besieged = player.view.war.besieged_fortress(&player.view.board, force.hex()).is_some();
    let task = match (force.condition.compulsion, force.orders.order) {
        (Some(ForcedRetreatOrRest::Reorganise), _) => return ("reorganising".into(), true),
        (Some(_), _) => return ("must fall back".into(), true),
        _ if player.forces.iter().any(|other| other.is_bound_by(force.id())) => {
            return ("carrying troops".into(), false);
        }
        _ if player.lacks_orders(force) => return ("needs orders".into(), true),
        (_, Order::Hold) if force.condition.is_entrenched => format!("entrenched {at}"),
        (_, Order::Hold) => format!("holds {at}"),
        (_, Order::March) => format!("to {place}"),
        (_, Order::Barge) => format!("by barge to {place}"),
        (_, Order::Sail) => format!("by sea to {place}"),
        (_, Order::Besiege) if is_there && is_besieged => format!("besieging {place}"),
        (_, Order::Besiege) => format!("to besiege {place}"),
        (_, Order::Storm) => format!("to storm {place}"),
        (_, Order::Inside) => format!("inside {place}"),
        (_, Order::Sortie) => format!("a sortie from {place}"),
        (_, Order::Intercept) => format!("on watch {at}"),
        (_, Order::Entrench) => format!("to entrench {at}"),
        (_, Order::BreakBridge) => format!("to break a bridge {at}"),
        (_, Order::RebuildBridge) => format!("to rebuild a bridge {at}"),
        (_, Order::Surrender) => return ("to surrender".into(), true),
    };
    match player.itinerary(force, &force.orders).weeks() {
        0 => (task, false),
        weeks => (
            format!(
                "{task}, {}",
                english::count(weeks as usize + usize::from(force.condition.is_resting), "week", "weeks")
            ),
            false,
        ),
    }
}

/// The label of a choice's button, and a sentence on what the choice leads to.
pub fn explain(view: &View, dilemma: &ForceQuestion, choice: DecisionChoice) -> (&'static str, String) {
    if let ReasonForForceDecision::RefugeAhead { fortress, beyond } = dilemma.matter {
        let [fortress, beyond] = [fortress, beyond].map(|hex| view.board.map.name_of(hex));
        return if choice == DecisionChoice::Withdraw {
            ("Stop at the fortress", format!("The retreat ends at {fortress}, where it can be besieged."))
        } else {
            ("Make the full retreat", format!("It goes on past {fortress}, towards {beyond}."))
        };
    }
    let has_walls = dilemma.choices.contains(&DecisionChoice::Leave);
    let risk = if dilemma.is_in_the_trenches {
        "It is in the trenches, so an enemy that fights is sure to catch it.".into()
    } else {
        let tables = &view.board.tables;
        let (kind, most) = if matches!(dilemma.matter, ReasonForForceDecision::SeaContact { .. }) {
            ("A fleet", tables.fleets.allowance)
        } else {
            ("An army", tables.march.allowance)
        };
        format!(
            "It is caught, and must fight, if the enemy seeks battle with more than {} MP left. {kind} begins a fair week with {most}.",
            dilemma.mp
        )
    };
    let is_beaten = dilemma.matter == ReasonForForceDecision::Refuge;
    match choice {
        DecisionChoice::Fight => {
            ("Fight", "There is a battle, unless the enemy withdraws and gets away.".into())
        }
        // Each of these has a panel of its own.
        DecisionChoice::Accept
        | DecisionChoice::Refuse
        | DecisionChoice::Plan(_)
        | DecisionChoice::Reserve(_) => ("", String::new()),
        DecisionChoice::Withdraw if matches!(dilemma.matter, ReasonForForceDecision::SeaContact { .. }) => {
            ("Withdraw", format!("Make for port. {risk}"))
        }
        DecisionChoice::Withdraw if has_walls => {
            ("Withdraw inside the walls", "It cannot be caught, but it can be besieged and starved.".into())
        }
        DecisionChoice::Withdraw => ("Withdraw", format!("Down the supply line. {risk}")),
        DecisionChoice::Leave if is_beaten => (
            "Leave the fortress",
            "It retreats towards the next fortress, and a faster winner may catch it.".into(),
        ),
        DecisionChoice::Leave => {
            ("Leave the fortress", format!("Fall back towards the next fortress. {risk}"))
        }
        DecisionChoice::Pass if !dilemma.choices.contains(&DecisionChoice::Fight) => {
            ("Stand", "It has been caught, and must fight again.".into())
        }
        DecisionChoice::Pass => {
            ("Pass", "Carry on with its orders. There is still a battle if the enemy fights.".into())
        }
        DecisionChoice::Surrender => {
            ("Surrender", "All its troops become prisoners, and its equipment is lost.".into())
        }
        DecisionChoice::CarryOn => ("Carry on", "With the orders that it had.".into()),
        DecisionChoice::Follow
            if matches!(dilemma.matter, ReasonForForceDecision::Pursuit { after_battle: true, .. }) =>
        {
            (
                "Follow",
                "Its orders are cancelled. With more MP left than the loser it can force a second battle."
                    .into(),
            )
        }
        DecisionChoice::Follow => {
            ("Follow", "Its orders are cancelled, and it stops a hex short of the enemy.".into())
        }
        DecisionChoice::Stay => {
            ("Stay", "It goes no further this week, and keeps its route for the next.".into())
        }
    }
}

fn merits(view: &View, question: &PlanQuestion, plan: BattlePlan) -> String {
    let table = &view.board.tables.battle_plans;
    let needs = match plan {
        BattlePlan::Assault => "more guns and sound foot",
        BattlePlan::Flank => "more horse and open ground",
        BattlePlan::Depth => "rough ground or works",
        BattlePlan::Extend => "more foot",
        BattlePlan::Probe | BattlePlan::Rearguard => {
            return format!(
                "{}, but the result is at most Minor, either way.",
                signed(table.cautious.into())
            );
        }
    };
    if question.field.suit(plan) {
        format!("{}, as you have {needs}.", signed(table.suits.into()))
    } else {
        format!("It would be better with {needs}.")
    }
}

/// How another country stands towards ours.
pub fn standing(view: &View, ours: CountryId, theirs: CountryId) -> String {
    let war = &view.war;
    let name = |country| &view.board.country(country).name;
    let allies = english::list(war.side_of(theirs).without(theirs).iter().map(name));
    let state = match () {
        () if war.is_out(theirs) => "is out of the war".into(),
        () if war.is_neutral(theirs) => {
            "is neutral, and will join the enemies of whoever enters its land".into()
        }
        () if war.are_allied(ours, theirs) => "is your ally".into(),
        () if allies.is_empty() => "is at war, and has no ally".into(),
        () => format!("is at war, in alliance with {allies}"),
    };
    let notice = war.notices.iter().find(|(country, _)| *country == theirs);
    let notice =
        notice.map(|(_, after)| format!(" It leaves its alliance after {after}.")).unwrap_or_default();
    let scores = [theirs, ours].map(|country| war.fortress_points(&view.board, country));
    let scores = if war.are_allied(ours, theirs) {
        format!("Your fortresses together score {}.", scores[1])
    } else {
        format!("Its side's fortresses score {}, and your side's {}.", scores[0], scores[1])
    };
    format!("{} {state}.{notice} {scores}", name(theirs))
}

pub fn describe_unit(unit: &Unit, tables: &Tables) -> String {
    let quality = unit.quality(tables);
    // Most units are line, so that goes without saying.
    let quality = quality.trim_end_matches("line").trim_end();
    let comma = if quality.is_empty() { "" } else { ", " };
    format!("{} ({}{comma}{quality})", unit.name, unit.points.rounded())
}

/// Such as "Main Army attacks, in woods. What is the plan?"
pub fn ask_for_the_plan(view: &View, asked: &ForceQuestion, question: &PlanQuestion) -> String {
    let verb = if question.role == BattleRole::Attacker { "attacks" } else { "defends" };
    format!("{} {verb}, in {}. What is the plan?", asked.name, view.board.map.terrain(asked.hex).name())
}

/// What a plan has in its favour, and its chances against each of the enemy's.
pub fn explain_the_plan(view: &View, question: &PlanQuestion, plan: BattlePlan) -> String {
    let chance = |theirs: BattlePlan| {
        format!("{}% if they {}", question.chances(plan, theirs, &view.board.tables).win, theirs.name())
    };
    let chances = english::list(question.enemys_plans().into_iter().map(chance));
    format!("{} You win {chances}.", merits(view, question, plan))
}

/// Each use of the reserve, with its button's label and what it leads to.
pub fn uses_of_the_reserve(tables: &Tables) -> [(ReserveUse, &'static str, String); 2] {
    let table = &tables.battle_plans;
    let most = table.reserve.iter().max().unwrap_or(&0);
    let dearer = Percent(table.reserve_casualties.0 - Percent::ALL.0);
    [
        (
            ReserveUse::Commit,
            "Throw in the reserve",
            format!("It adds up to {most}, and your casualties are {dearer}% heavier."),
        ),
        (
            ReserveUse::Keep,
            "Keep it back",
            "It covers your retreat if you lose, and its horse pursue if you win.".into(),
        ),
    ]
}

pub fn introduce_the_levy(budget: &RecruitingBudget) -> String {
    format!(
        "Your fortresses yield {} points, and the army has room for {} more. What is not spent is lost.",
        budget.points.rounded(),
        budget.room.rounded()
    )
}

pub fn offer_to_refill(budget: &RecruitingBudget) -> String {
    format!("Refill units with what is left over (they lack {})", budget.shortfall.rounded())
}

pub fn introduce_the_muster(budget: &RecruitingBudget) -> String {
    format!(
        "You have {} points, and may spend {} of them on guard. Take this standard army, or change it.",
        budget.points,
        budget.most_on_guard.unwrap_or_default()
    )
}

/// Such as "Daun (+1), stubborn: +1 when defending".
pub fn describe_general(general: &Commander, tables: &Tables) -> String {
    let rated = format!("{} ({})", general.name, signed(general.rating.into()));
    [rated, traits(general, tables)]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn traits(general: &Commander, tables: &Tables) -> String {
    let traits =
        general.traits.iter().map(|quality| format!("{}: {}", quality.name(), quality.effect(tables)));
    traits.collect::<Vec<_>>().join("; ")
}

/// A way to travel, as `choices::conveyances` gives it.
pub fn conveyance(conveyance: Option<Order>) -> &'static str {
    match conveyance {
        None => "On foot",
        Some(Order::Barge) => "By barge",
        Some(_) => "By sea",
    }
}

/// What would come of sending the letter.
pub fn effect_of(letter: &DiplomaticLetter, View { board, war, .. }: &View) -> String {
    match letter {
        DiplomaticLetter::Exchange { .. } => "A computer country accepts point for point, or better.".into(),
        DiplomaticLetter::Alliance(_) => {
            "It is put at the interphase, and every member of both sides must consent.".into()
        }
        DiplomaticLetter::Notice => {
            "After a season you would stand alone, at war with your present allies.".into()
        }
        DiplomaticLetter::Request(..) => "It answers this week, with its reason.".into(),
        DiplomaticLetter::Peace => {
            let terms = Scoreboard::of(board, war).outcome(board, war).describe(war);
            format!("If they agree, the war ends in {terms}.")
        }
        DiplomaticLetter::Concede => "It is a clear defeat, or worse.".into(),
    }
}

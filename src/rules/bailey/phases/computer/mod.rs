//! Gives each computer country its view and its memory, and passes what it decides through the players' checks.

pub mod generals;
mod marshal;

use bevy_ecs::world::World;

use crate::campaign::{ComputerLevel, CountryController, CountryId, CountrySet, Dice, Viewer};
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::{
    Decision, DecisionAnswer, DecisionChoice, DecisionSubject, PendingDecisions,
};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::npc::{ComputerDecisionInputs, book, general, tricks};
use crate::rules::bailey::orders::{ForceOrders, Refusal};
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::view::View;
use crate::rules::bailey::world::{self, BoardResource, CountryStates};

/// The countries still in the war that the computer plays at `level`.
pub fn seated(world: &World, level: ComputerLevel) -> Vec<CountryId> {
    countries_whose_seat(world, |seat| seat == CountryController::Computer(level))
}

/// The countries still in the war whose seat passes the test.
pub fn countries_whose_seat(world: &World, is_wanted: impl Fn(CountryController) -> bool) -> Vec<CountryId> {
    let staffs = world.resource::<CountryStates>();
    let countries = world.resource::<BoardResource>().country_ids();
    countries.filter(|&country| is_wanted(staffs[country].seat) && !staffs[country].is_out).collect()
}

/// Runs `think` for one country on that country's own view, and journals the rolls and intentions that it records.
pub fn convene<T>(
    world: &mut World,
    country: CountryId,
    think: impl FnOnce(&mut ComputerDecisionInputs) -> T,
) -> T {
    convene_over(world, &View::of(world, Viewer::of(country)), country, think)
}

/// Like [`convene`], but with a view that is already built, which must be the country's own or an ally's.
fn convene_over<T>(
    world: &mut World,
    view: &View,
    country: CountryId,
    think: impl FnOnce(&mut ComputerDecisionInputs) -> T,
) -> T {
    let mut memory = std::mem::take(&mut world.resource_mut::<CountryStates>()[country].memory);
    // A marshal's whims come from its own seed, so that nothing it does depends on the campaign's dice.
    let mut own_dice = memory.marshals_seed.map(|seed| Dice::new(seed, view.date.0));
    let dice = own_dice.as_mut().unwrap_or(world.resource_mut::<Dice>().into_inner());
    let mut council = ComputerDecisionInputs::new(view, country, &mut memory, dice);
    let conclusion = think(&mut council);
    for (hex, event) in council.into_events() {
        let audience = match event {
            Event::Intends { .. } => view.war.side_of(country),
            _ => CountrySet::one(country),
        };
        world::record(world, Some(hex), audience, event);
    }
    world.resource_mut::<CountryStates>()[country].memory = memory;
    conclusion
}

/// Runs `think` for every country at the `book` level. All decide before any acts, so going later is no advantage.
pub fn consult_book_countries<T>(
    world: &mut World,
    think: fn(&mut ComputerDecisionInputs) -> T,
) -> Vec<(CountryId, T)> {
    seated(world, ComputerLevel::Book)
        .into_iter()
        .map(|country| (country, convene(world, country, think)))
        .collect()
}

/// Gives the forces of every country at the `book` level the orders that `think` chooses for them.
pub fn give_book_orders(
    world: &mut World,
    think: fn(&mut ComputerDecisionInputs) -> Vec<(ForceId, ForceOrders)>,
) {
    for (country, orders) in consult_book_countries(world, think) {
        give_orders(world, country, &orders);
    }
}

fn give_orders(world: &mut World, country: CountryId, orders: &[(ForceId, ForceOrders)]) {
    if orders.is_empty() {
        return;
    }
    if let Err(refusal) = world::rearrange_forces(world, country, |working_copy| working_copy.give(orders)) {
        record_refusal(world, country, &refusal);
    }
}

/// Answers every open decision that no player has to answer.
pub fn answer_decisions(world: &mut World) {
    let board = world.resource::<BoardResource>().clone();
    for decision in world.resource::<PendingDecisions>().open().cloned().collect::<Vec<_>>() {
        let Decision { id, country, ref question, .. } = decision;
        if let Some(player) = player_in_the_battle(world, &decision) {
            for battle in world.resource_mut::<PendingDecisions>().0.iter_mut().filter(|it| it.id == id) {
                battle.country = player;
            }
            continue;
        }
        let Some(answer) = computers_answer(world, country, question) else { continue };
        let mut desk = world.resource_mut::<PendingDecisions>();
        if let Err(refusal) = desk.answer(country, id, answer, &board) {
            desk.answer(country, id, question.default_answer(&board), &board).ok();
            record_refusal(world, country, &refusal);
        }
    }
}

/// Returns `None` if the question must wait for a player.
fn computers_answer(
    world: &mut World,
    country: CountryId,
    question: &DecisionSubject,
) -> Option<DecisionAnswer> {
    let default = |world: &World| question.default_answer(world.resource::<BoardResource>());
    let CountryController::Computer(level) = world.resource::<CountryStates>()[country].seat else {
        // Nobody is at the keyboard for a country that has just gone out of the war.
        return world.resource::<War>().is_out(country).then(|| default(world));
    };
    Some(match (level, question) {
        (_, DecisionSubject::Force(dilemma)) if dilemma.is_in_a_battle() => {
            let fixed = general::fixed_answer(CountryController::Computer(level))
                .filter(|it| dilemma.choices.contains(it));
            fixed.map_or_else(|| default(world), DecisionAnswer::Choice)
        }
        (ComputerLevel::Book, _) => convene(world, country, |council| book::answer(council, question)),
        (ComputerLevel::Idle, DecisionSubject::Force(dilemma))
            if dilemma.choices.contains(&DecisionChoice::Pass) =>
        {
            DecisionAnswer::Choice(DecisionChoice::Pass)
        }
        (ComputerLevel::Idle | ComputerLevel::Caretaker, _) => default(world),
        _ if general::plans_for(CountryController::Computer(level)) => {
            generals::answer(world, country, question)
        }
        (trick, _) => convene(world, country, |council| tricks::answer(council, trick, question)),
    })
}

/// Finds a player on either side of a battle decision, since the battle must then wait for that player.
fn player_in_the_battle(world: &World, decision: &Decision) -> Option<CountryId> {
    let DecisionSubject::Battle(engagement) = &decision.question else { return None };
    let countries = engagement.arrays.iter().flat_map(|array| &array.forces).map(|force| force.country());
    [decision.country]
        .into_iter()
        .chain(countries)
        .find(|&country| world.resource::<CountryStates>()[country].seat == CountryController::Player)
}

/// Notes in the journal that a country's orders or answer failed the checks.
pub fn record_refusal(world: &mut World, country: CountryId, refusal: &Refusal) {
    let event = Event::OrdersRefused { country, reason: refusal.to_string() };
    world::record(world, None, CountrySet::one(country), event);
}

//! Computer countries. They see only their own view, and their orders go through the players' checks.

pub mod book;
pub mod general;
pub mod tricks;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::calendar::Date;
use super::decisions::{Answer, Choice, Desk, Question};
use super::events::{Event, Reply};
use super::measures::Points;
use super::orders::{Orders, Refusal, Wish};
use super::pieces::{Equipment, ForceId};
use super::roll::Purpose;
use super::view::View;
use super::world::{self, SharedBoard, Staffs};
use crate::campaign::{Controller, Countries, CountryId, Dice, Level, Occasion, Viewer};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::Decision;
use crate::rules::bailey::orders::Letter;

/// What a computer country keeps in mind from week to week.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    pub objectives: Vec<(ForceId, FortressId)>,
    /// Fortresses given up on, and when.
    pub abandoned: Vec<(FortressId, Date)>,
    /// Forces that have their task for this week.
    pub busy: Vec<ForceId>,
    /// Where it has sent armies this week to seek battle.
    pub attacking: Vec<Hex>,
    /// The latest contact, by its date, hex and two strengths, and whether it chose to fight.
    pub last_contact: Option<((Date, Hex, Points, Points), bool)>,
    #[serde(default)]
    pub favour: Option<Favour>,
    /// A force that wants a fleet, and the port where it will wait for one.
    #[serde(default)]
    pub rendezvous: Option<(ForceId, Hex)>,
    /// A `general` council's, kept by its first country.
    #[serde(default)]
    pub plan: general::Plan,
}

/// What it has promised an ally.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Favour {
    pub asker: CountryId,
    pub army: ForceId,
    pub wish: Wish,
    pub since: Date,
}

/// One country's turn to think.
pub struct Council<'a> {
    pub view: &'a View,
    pub country: CountryId,
    pub memory: &'a mut Memory,
    dice: &'a mut Dice,
    minutes: Vec<(Hex, Event)>,
}

impl Council<'_> {
    /// A die for its own tables. No other die can be seen from here.
    pub fn d10(&mut self, hex: Hex) -> u8 {
        self.dice.d10(Occasion { purpose: Purpose::Book as u16, country: self.country, hex })
    }

    pub fn minute(&mut self, hex: Hex, event: Event) {
        self.minutes.push((hex, event));
    }
}

fn seated(world: &World, level: Level) -> Vec<CountryId> {
    let staffs = world.resource::<Staffs>();
    let countries = world.resource::<SharedBoard>().country_ids();
    countries
        .filter(|&country| staffs[country].seat == Controller::Computer(level) && !staffs[country].is_out)
        .collect()
}

pub fn convene<T>(world: &mut World, country: CountryId, think: impl FnOnce(&mut Council) -> T) -> T {
    convene_over(world, &View::of(world, Viewer::of(country)), country, think)
}

/// `view` is its own or an ally's.
fn convene_over<T>(
    world: &mut World,
    view: &View,
    country: CountryId,
    think: impl FnOnce(&mut Council) -> T,
) -> T {
    let mut memory = std::mem::take(&mut world.resource_mut::<Staffs>()[country].memory);
    let dice = world.resource_mut::<Dice>().into_inner();
    let mut council = Council { view, country, memory: &mut memory, dice, minutes: Vec::new() };
    let conclusion = think(&mut council);
    for (hex, event) in council.minutes {
        let is_for_allies = matches!(event, Event::Intends { .. });
        world::record(
            world,
            Some(hex),
            if is_for_allies { view.war.side_of(country) } else { Countries::one(country) },
            event,
        );
    }
    world.resource_mut::<Staffs>()[country].memory = memory;
    conclusion
}

/// What each `book` country concludes. All think before any acts, so none gains by its turn.
pub fn consult<T>(world: &mut World, think: fn(&mut Council) -> T) -> Vec<(CountryId, T)> {
    seated(world, Level::Book).into_iter().map(|country| (country, convene(world, country, think))).collect()
}

/// A `general` writes the book's letters.
pub fn write_letters(world: &mut World) -> Vec<(CountryId, Vec<Letter>)> {
    let writers = [seated(world, Level::Book), seated(world, Level::General)].concat();
    writers.into_iter().map(|country| (country, convene(world, country, book::write_letters))).collect()
}

pub fn give_marching_orders(world: &mut World, think: fn(&mut Council) -> Vec<(ForceId, Orders)>) {
    for (country, orders) in consult(world, think) {
        give_orders(world, country, &orders);
    }
}

fn give_orders(world: &mut World, country: CountryId, orders: &[(ForceId, Orders)]) {
    if !orders.is_empty() {
        let given = world::remuster(world, country, |muster| muster.give(orders));
        note_refusal(world, country, given);
    }
}

pub fn hear_request(world: &mut World, by: CountryId, ally: CountryId, wish: Wish) {
    let reply = match world.resource::<Staffs>()[ally].seat {
        Controller::Computer(Level::Book) => {
            convene(world, ally, |council| book::answer_request(council, by, &wish))
        }
        Controller::Computer(Level::General) => {
            convene(world, ally, |council| general::answer_request(council, by, &wish))
        }
        _ => Reply::Idle,
    };
    world::record(
        world,
        None,
        Countries::one(by) | Countries::one(ally),
        Event::Requested { by, ally, wish, reply },
    );
}

pub fn answer_decisions(world: &mut World) {
    let board = world.resource::<SharedBoard>().clone();
    for decision in world.resource::<Desk>().open().cloned().collect::<Vec<_>>() {
        let country = decision.country;
        let question = &decision.question;
        if let Some(player) = player_in_the_battle(world, &decision) {
            let desk = world.resource_mut::<Desk>().into_inner();
            desk.0.iter_mut().filter(|it| it.id == decision.id).for_each(|it| it.country = player);
            continue;
        }
        let answer = match (world.resource::<Staffs>()[country].seat, question) {
            // Nobody is at the keyboard for a country that has just gone out of the war.
            (Controller::Player, _) if world.resource::<War>().is_out(country) => {
                question.default_answer(&board)
            }
            (Controller::Player, _) => continue,
            (Controller::Computer(Level::Book), _) => {
                convene(world, country, |council| book::answer(council, question))
            }
            (Controller::Computer(Level::Idle), Question::Force(dilemma))
                if dilemma.choices.contains(&Choice::Pass) =>
            {
                Answer::Choice(Choice::Pass)
            }
            (Controller::Computer(Level::Idle | Level::Caretaker), _) => question.default_answer(&board),
            (Controller::Computer(Level::General), _) => general::answer(world, country, question),
            (Controller::Computer(trick), _) => {
                convene(world, country, |council| tricks::answer(council, trick, question))
            }
        };
        let mut desk = world.resource_mut::<Desk>();
        let answered = desk.answer(country, decision.id, answer, &board);
        if answered.is_err() {
            desk.answer(country, decision.id, question.default_answer(&board), &board).ok();
        }
        note_refusal(world, country, answered);
    }
}

/// A battle waits for as long as either side has a player.
fn player_in_the_battle(world: &World, decision: &Decision) -> Option<CountryId> {
    let Question::Battle(engagement) = &decision.question else { return None };
    let countries = engagement.arrays.iter().flat_map(|array| &array.forces).map(|force| force.country());
    [decision.country]
        .into_iter()
        .chain(countries)
        .find(|&country| world.resource::<Staffs>()[country].seat == Controller::Player)
}

pub fn note_refusal(world: &mut World, country: CountryId, result: Result<(), Refusal>) {
    if let Err(refusal) = result {
        world::record(
            world,
            None,
            Countries::one(country),
            Event::OrdersRefused { country, reason: refusal.to_string() },
        );
    }
}

impl Council<'_> {
    /// How many such pieces the country has, wherever they are.
    fn owned(&self, kind: Equipment) -> usize {
        self.view.forces.iter().filter(|it| it.country() == self.country).map(|it| it.count(kind)).sum()
    }
}

pub fn check_seat(seat: Controller) -> Result<(), String> {
    let is_known = seat != Controller::Computer(Level::Random);
    is_known.then_some(()).ok_or("under the Horse & Musket rules there is no level \"random\"".into())
}

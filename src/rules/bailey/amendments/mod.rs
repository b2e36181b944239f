//! The umpire's changes to a campaign. Each is typed as a verb and its arguments, and is recorded in the journal.

mod forces;
mod war;

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use self::forces::{change_force, raise};
use self::war::{change_fortress, change_the_war};
use super::events::Event;
use super::measures::Points;
use super::phases::{self, alliances};
use super::step::WeekStep;
use super::view::View;
use super::world::{self, BoardResource, CountryStates, PhaseContext, TurnCursor};
use crate::campaign::{CountrySet, Viewer};
use crate::files::{english, names};
use crate::map::Hex;

/// One kind of change that the umpire can make to a campaign, with its help text.
pub struct UmpireChangeKind {
    pub name: &'static str,
    /// The names of the arguments that must follow the verb.
    pub needs: &'static [&'static str],
    pub meaning: &'static str,
}

const fn verb(name: &'static str, needs: &'static [&'static str], meaning: &'static str) -> UmpireChangeKind {
    UmpireChangeKind { name, needs, meaning }
}

pub const VERBS: [UmpireChangeKind; 18] = [
    verb("move", &["Force", "Place"], "Puts a force somewhere else."),
    verb(
        "raise",
        &["Country", "Name", "Place", "Pieces"],
        "A new force, of pieces such as: 6 foot, 2 horse, siege guns.",
    ),
    verb("add", &["Force", "Pieces"], "Gives a force pieces such as: 2 foot, supply train."),
    verb("take", &["Force", "Pieces"], "Takes from a force pieces such as: 1 horse, engineers."),
    verb("remove", &["Force"], "Takes a force off the map."),
    verb("points", &["Force", "Points"], "Sets a force's strength, spread over its units."),
    verb("supply", &["Force", "State"], "Sets a force's supply to full, half or out."),
    verb("release", &["Force"], "Frees a beaten force from its retreat."),
    verb("rename", &["Force", "Name"], "Gives a force a new name."),
    verb("commander", &["Force", "Commander"], "Adds or rates a commander, such as: Seydlitz +2."),
    verb(
        "holder",
        &["Place", "Country"],
        "Gives a fortress to a country, and disbands any enemy's garrison there.",
    ),
    verb("stores", &["Place", "Points"], "Sets a fortress's food, in point-weeks."),
    verb("damage", &["Place", "Steps"], "Sets the steps towards a breach."),
    verb(
        "bridge",
        &["Hexside", "State"],
        "Sets the bridge at a hexside, such as 0304/0305, to broken or whole.",
    ),
    verb("alliance", &["Country", "Alliance"], "Puts a country in an alliance, old or new."),
    verb(
        "seat",
        &["Country", "Seat"],
        "Gives a country to a player, the caretaker, or a level of the computer.",
    ),
    verb(
        "player",
        &["Force", "Name"],
        "Gives a force to one of its country's players. The chief goes by the country's name.",
    ),
    verb("rule", &["Rule", "Value"], "Sets an entry of the rules, such as march.allowance."),
];

const MOST_UNITS: usize = 500;

/// The countries to be told of an umpire's change, its hex and its description; or why the change was refused.
type UmpireChangeResult = Result<(CountrySet, Option<Hex>, String), String>;

/// Makes the change that the umpire has typed, and returns a description of it. A refused change alters nothing.
pub fn amend(world: &mut World, typed: &[&str]) -> Result<String, String> {
    let first = typed.first().copied().unwrap_or_default();
    let known = VERBS.iter().find(|verb| names::same(verb.name, first));
    let &UmpireChangeKind { name: verb, needs, .. } = known.ok_or_else(|| {
        format!("there is no change \"{first}\"; choose from {}", VERBS.map(|it| it.name).join(", "))
    })?;
    let given: Vec<_> = typed[1..].iter().map(|word| word.trim()).collect();
    if given.len() != needs.len() || given.contains(&"") {
        return Err(format!("\"{verb}\" takes: {}", needs.join("; ").to_lowercase()));
    }
    if world.resource::<TurnCursor>().step != WeekStep::Orders && !["seat", "rule"].contains(&verb) {
        return Err(
            "only a seat or a rule can be changed while a week is under way, or when the war is over".into(),
        );
    }
    let (audience, hex, what) = match (needs[0], verb) {
        ("Force", _) => change_force(world, verb, &given),
        ("Place", _) => change_fortress(world, verb, &given),
        (_, "raise") => raise(world, &given),
        _ => change_the_war(world, verb, &given),
    }?;
    world::record(world, hex, audience, Event::Amended { what: what.clone() });
    if verb == "seat" {
        phases::answer_decisions(world);
    } else if verb != "rule" {
        world.run_system_once(|mut t: PhaseContext| alliances::turn_out_strangers(&mut t)).ok();
        phases::look_round(world);
    }
    Ok(english::sentence(what) + &drop_spoilt_sheets(world))
}

/// Cancels each country's order sheet that the umpire's change has made illegal. Returns a sentence for each.
fn drop_spoilt_sheets(world: &mut World) -> String {
    let mut notes = String::new();
    if world.resource::<TurnCursor>().step != WeekStep::Orders {
        return notes;
    }
    for country in world.resource::<BoardResource>().country_ids() {
        let view = View::of(world, Viewer::of(country));
        if let Err(refusal) = view
            .working_copy(country)
            .apply(&view.sheet)
            .and(view.check_letters(country, &view.sheet.letters))
        {
            world.resource_mut::<CountryStates>()[country].sheet = Default::default();
            let what =
                format!("{}'s orders for this week are void, as {refusal}", view.board.country(country).name);
            notes += &format!(" {what}.");
            world::record(world, None, CountrySet::one(country), Event::Amended { what });
        }
    }
    notes
}

fn points(typed: &str) -> Result<Points, String> {
    let number = serde_json::from_str(&typed.replace(',', ""))
        .ok()
        .filter(|points| *points <= Points::whole(1_000_000));
    number.ok_or(format!("\"{typed}\" is not a number from 0 to 1,000,000"))
}

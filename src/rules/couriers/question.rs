//! What a commander is asked each morning.

use super::actions::Action;
use super::typed::parse;
use super::units::TroopArm;
use super::{War, town_name};
use crate::files::english;
use crate::rules::contest::{Board, OfferedAction, Question};

/// The morning's question. Only the commonest orders are offered; any other can be typed, as the rulebook explains.
pub fn question(war: &War, board: &Board<War>) -> Question<Action> {
    let wing = war.wing();
    let plain = |name: &str| name.replace(',', "");
    let chiefs = || war.own_units().filter(|unit| unit.staff.is_some());
    let offer = |typed: String, label: String| {
        let action = parse(war, board, &typed).ok()?;
        let cost = war.vet(board, &action).ok()?;
        let price = if cost == 0 { String::new() } else { english::count(cost as usize, "point", "points") };
        Some(OfferedAction::new(action, typed, label).hint(price))
    };
    let mut offers = Vec::new();
    if war.vet(board, &Action::RaiseTheArmy).is_ok() {
        offers.push(OfferedAction::new(Action::RaiseTheArmy, "army staff", "Have the staff raise the army"));
    }
    for unit in chiefs() {
        for &to in &board.ground.neighbours[unit.town] {
            let town = town_name(board, to);
            let typed = format!("order {}, {}", plain(&unit.name), plain(town));
            offers.extend(offer(typed, format!("March to {town}")).map(|march| march.by(unit.id.0)));
        }
    }
    if let Some(general) = wing.generals.first() {
        let label = format!("Form a corps under {}", general.name);
        offers.extend(offer(format!("corps {}", plain(&general.name)), label));
    }
    if let Some(unit) = chiefs().last() {
        for arm in TroopArm::OF_DIVISIONS {
            let arm = arm.spelling().to_lowercase();
            let label = format!("Raise a regular {arm} division for {}", unit.name);
            offers.extend(offer(format!("raise regular {arm}, {}", plain(&unit.name)), label));
        }
    }
    offers.extend(offer("accept".into(), "Vote for the treaty".into()));
    offers.extend([
        OfferedAction::new(Action::Wait, "wait", "Run until something arrives"),
        OfferedAction::new(Action::EndTheDay, "done", "End the day"),
    ]);
    let kind = if war.day == 0 { "raising" } else { "orders" };
    let title =
        if war.day == 0 && !war.has_an_army() { "Raise your army".into() } else { wing.name.to_string() };
    let headquarters_town = war.headquarters_town(war.own_wing_id());
    let free = english::count(wing.free.max(0) as usize, "point", "points");
    let text = format!(
        "You are at {}, with {free} to spend on your army. The weather: {}.",
        town_name(board, headquarters_town),
        war.state_of(headquarters_town).weather.name()
    );
    Question { kind, title, text, offers }
}

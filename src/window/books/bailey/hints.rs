//! The line at the foot of the map: what is under the pointer, and what a click would do.

use super::player_state::PlayerUiState;
use super::prospects;
use crate::campaign::Counter;
use crate::files::english;
use crate::map::{Hex, Terrain};
use crate::rules::bailey::orders::{ForceOrders, Order, Refusal};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::report;

pub fn hint(
    player: &PlayerUiState,
    hex: Option<Hex>,
    counter: Option<&Counter>,
    proposed: Option<Result<ForceOrders, Refusal>>,
    is_dragging: bool,
) -> String {
    let description =
        counter.map(|counter| counter.description.to_string()).or(hex.map(|hex| describe_hex(player, hex)));
    let advice = match (player.routable_force(), proposed) {
        (_, Some(Err(refusal))) => english::sentence(refusal),
        (Some(force), Some(Ok(orders))) => describe_orders(player, force, orders, is_dragging),
        (Some(force), None) if counter.is_some_and(|counter| counter.hex != force.hex()) => {
            "Click to select it; right-click to go there.".into()
        }
        (Some(_), None) if counter.is_some() => "Drag it to trace a route.".into(),
        (Some(force), None) => {
            let verb = match player.conveyance {
                Some(_) => "land",
                None if force.craft.is_vessel() => "sail",
                None => "march",
            };
            format!("Click where {} should {verb}. Drag the map to move it; scroll to zoom.", force.name())
        }
        (None, _) if description.is_some() => String::new(),
        (None, _) => "Click a counter to select it. Drag the map to move it; scroll to zoom.".into(),
    };
    description.map_or(advice.clone(), |description| format!("{description} {advice}"))
}

fn describe_orders(player: &PlayerUiState, force: &Force, orders: ForceOrders, is_dragging: bool) -> String {
    if player.is_extending && orders.route == force.orders.route && !is_dragging {
        return "The route ends here. Click on to extend it; Backspace undoes.".into();
    }
    let itinerary = player.itinerary(force, &orders);
    let when = match itinerary.weeks() {
        0 => return String::new(),
        1 => "this week".into(),
        weeks => format!("in {weeks} weeks"),
    };
    let instruction = match orders.order {
        _ if is_dragging => "Let go to order it",
        _ if player.is_extending => "Click to extend the route",
        Order::Barge => "Click to go by barge",
        Order::Sail => "Click to go by sea",
        Order::Besiege => "Click to besiege it",
        _ if force.craft.is_vessel() => "Click to sail here",
        _ => "Click to march here",
    };
    let odds = prospects::at_the_end_of(player, force, &orders.route).map(|it| it + " ").unwrap_or_default();
    let barred =
        itinerary.barred_by.map(|hex| format!("{} closes the river.", player.view.board.map.name_of(hex)));
    let warning = barred.or_else(|| report::trespass(&player.view, &Force { orders, ..force.clone() }));
    format!(
        "{} MP, {when} if fair. {odds}{}{instruction}.",
        itinerary.cost(),
        warning.map(|it| it + " ").unwrap_or_default()
    )
}

fn describe_hex(player: &PlayerUiState, hex: Hex) -> String {
    let view = &player.view;
    let board = &player.view.board;
    let number = board.map.number(hex);
    let terrain = board.map.terrain(hex);
    let holder = board.province(hex).map(|fortress| view.war.fortress(fortress).holder);
    let neutral = if holder.is_some_and(|holder| view.war.is_neutral(holder)) { "neutral " } else { "" };
    match (board.map.fortress_at(hex), holder.map(|holder| board.country(holder))) {
        (Some(id), Some(holder)) => {
            let fortress = board.map.fortress(id);
            let notes = report::fortress_notes(view, id, view.war.is_friendly(id, player.country));
            let notes = if notes.is_empty() { notes } else { format!("; {notes}") };
            let class = english::ordinal(fortress.class.number());
            format!("{} ({number}), {class} class, held by {neutral}{}{notes}.", fortress.name, holder.name)
        }
        _ if terrain == Terrain::Sea => format!("{number}, sea."),
        (_, holder) => {
            let town = board.map.place_at(hex).map(|name| format!("{name}, ")).unwrap_or_default();
            let land = holder
                .map_or("no country's land".into(), |holder| format!("{neutral}{} land", holder.adjective));
            format!("{town}{number}, {} in {land}.", terrain.name())
        }
    }
}

//! Washes over the map that show one thing at a time.

use super::seat::Seat;
use crate::chart::{self, Colour, Scene};
use crate::map::Hex;
use crate::rules::bailey::board::Territory;
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::marching::{Allowance, Marcher};
use crate::rules::bailey::{View, knowledge};
use crate::window::map_view::LayerChoice;
use crate::window::settings::Layer;

// Bright, since a thin wash of a dark colour looks grey on the paper.
const BLUE: Colour = Colour::rgb(0x00A6E8);
const GREEN: Colour = Colour::rgb(0x1FB04A);
const GOLD: Colour = Colour::rgb(0xF5A800);

pub const OFFERED: &[LayerChoice] = &[
    (Layer::Reach, "Blue: where the selected force can go this week, if it is fair."),
    (Layer::Supply, "Green: where your supply lines reach, if nothing unseen cuts them."),
    (Layer::Weather, "The last weather rolled. Blue is rain, and white snow."),
    (Layer::Territory, "Gold is home, and pale gold allied. Elsewhere more men desert."),
    (Layer::Sight, "Grey: where you would not see an enemy."),
];

pub fn scene(layer: Layer, seat: &Seat) -> Scene {
    let View { board, war, .. } = &seat.view;
    let map = &board.map;
    match layer {
        Layer::Reach => {
            let reach = seat.marcher().map(|force| reach(seat, force)).unwrap_or_default();
            chart::tint(map, |hex| reach.contains(&hex).then_some(BLUE.faded(58)))
        }
        Layer::Supply => {
            let lines = seat.view.supply_lines(seat.country);
            chart::tint(map, |hex| lines.reaches(hex).then_some(GREEN.faded(75)))
        }
        Layer::Weather => chart::tint(map, |hex| match seat.view.weather[board.weather_zone(hex)?.index()] {
            Weather::Fair => None,
            Weather::Rain => Some(BLUE.faded(85)),
            Weather::Snow => Some(Colour::rgb(0xFFFFFF).faded(190)),
        }),
        Layer::Territory => chart::tint(map, |hex| match war.territory(board, hex, seat.country) {
            Territory::Home => Some(GOLD.faded(140)),
            Territory::Allied => Some(GOLD.faded(55)),
            Territory::Enemy => None,
        }),
        Layer::Sight => {
            let lookouts = seat.view.lookouts();
            chart::tint(map, |hex| {
                (!knowledge::is_watched(board, war, seat.country, &lookouts, hex))
                    .then_some(Colour::INK.faded(120))
            })
        }
        Layer::Plain => Scene::default(),
    }
}

/// Where a click would take the force this week.
pub fn reach(seat: &Seat, force: &Force) -> Vec<Hex> {
    let View { board, war, .. } = &seat.view;
    let vessel =
        seat.conveyance.and_then(|order| seat.muster().vessels_at_hand(force, order).next().cloned());
    let Some(vessel) = vessel
        .or(force.post.aboard.and_then(|id| seat.force(id).cloned()))
        .or(force.craft.is_vessel().then(|| force.clone()))
    else {
        return Marcher::new(board, war, force)
            .within(force.hex(), Allowance::of(force, Weather::Fair, &board.tables).mp());
    };
    seat.muster().pilot().within(&vessel, Allowance::of(&vessel, Weather::Fair, &board.tables).mp())
}

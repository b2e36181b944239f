//! Coloured overlays on the map: marching reach, supply, weather, territory and sight.

use super::seat::PlayerState;
use crate::chart::{self, Colour, Scene};
use crate::map::Hex;
use crate::rules::bailey::board::Territory;
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::marching::{Allowance, Marcher};
use crate::rules::bailey::{View, knowledge};
use crate::window::map_view::LayerChoice;
use crate::window::settings::Layer;

// These colours are bright, since a translucent dark colour looks grey on the map's paper.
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

pub fn scene(layer: Layer, player: &PlayerState) -> Scene {
    let View { board, war, .. } = &player.view;
    let map = &board.map;
    match layer {
        Layer::Reach => {
            let reach = player.routable_force().map(|force| reach(player, force)).unwrap_or_default();
            chart::tint(map, |hex| reach.contains(&hex).then_some(BLUE.faded(58)))
        }
        Layer::Supply => {
            let lines = player.view.supply_lines(player.country);
            chart::tint(map, |hex| lines.reaches(hex).then_some(GREEN.faded(75)))
        }
        Layer::Weather => {
            chart::tint(map, |hex| match player.view.weather[board.weather_zone(hex)?.index()] {
                Weather::Fair => None,
                Weather::Rain => Some(BLUE.faded(85)),
                Weather::Snow => Some(Colour::rgb(0xFFFFFF).faded(190)),
            })
        }
        Layer::Territory => chart::tint(map, |hex| match war.territory(board, hex, player.country) {
            Territory::Home => Some(GOLD.faded(140)),
            Territory::Allied => Some(GOLD.faded(55)),
            Territory::Enemy => None,
        }),
        Layer::Sight => {
            let lookouts = player.view.lookouts();
            chart::tint(map, |hex| {
                (!knowledge::is_watched(board, war, player.country, &lookouts, hex))
                    .then_some(Colour::INK.faded(120))
            })
        }
        Layer::Plain => Scene::default(),
    }
}

/// The hexes that the force can reach this week in fair weather, on foot or by its chosen vessel.
pub fn reach(player: &PlayerState, force: &Force) -> Vec<Hex> {
    let View { board, war, .. } = &player.view;
    let vessel =
        player.conveyance.and_then(|order| player.muster().vessels_at_hand(force, order).next().cloned());
    let Some(vessel) = vessel
        .or(force.post.aboard.and_then(|id| player.force(id).cloned()))
        .or(force.craft.is_vessel().then(|| force.clone()))
    else {
        return Marcher::new(board, war, force)
            .within(force.hex(), Allowance::of(force, Weather::Fair, &board.tables).mp());
    };
    player.muster().pilot().within(&vessel, Allowance::of(&vessel, Weather::Fair, &board.tables).mp())
}

//! Coloured overlays on the map: marching reach, supply, weather, territory and sight.

use super::player_state::PlayerUiState;
use crate::chart::{self, Colour, MapDrawingLayer};
use crate::map::Hex;
use crate::rules::bailey::board::TerritoryKind;
use crate::rules::bailey::calendar::{SeaWeather, Weather};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::marching::{LandRouter, MarchAllowance};
use crate::rules::bailey::{View, knowledge};
use crate::window::map_view::OfferedTintLayer;
use crate::window::settings::TintLayer;

// These colours are bright, since a translucent dark colour looks grey on the map's paper.
const BLUE: Colour = Colour::rgb(0x00A6E8);
/// Its outline must not be taken for a river.
const INDIGO: Colour = Colour::rgb(0x3C46E0);
const GREEN: Colour = Colour::rgb(0x1FB04A);
const GOLD: Colour = Colour::rgb(0xF5A800);

pub const OFFERED: &[OfferedTintLayer] = &[
    (TintLayer::Reach, "Blue: where the selected force can go this week, if it is fair."),
    (TintLayer::Supply, "Green: where your supply lines reach, if nothing unseen cuts them."),
    (TintLayer::Weather, "The last weather rolled. Blue is rain, white snow, grey a storm and green a calm."),
    (TintLayer::Territory, "Gold is home, and pale gold allied. Elsewhere more men desert."),
    (TintLayer::Sight, "Grey: where you would not see an enemy."),
];

pub fn scene(layer: TintLayer, player: &PlayerUiState) -> MapDrawingLayer {
    let View { board, war, .. } = &player.view;
    let map = &board.map;
    match layer {
        TintLayer::Reach => {
            let reach = player.routable_force().map(|force| reach(player, force)).unwrap_or_default();
            chart::tint(map, |hex| reach.contains(&hex).then_some(INDIGO.faded(24)))
        }
        TintLayer::Supply => {
            let lines = player.view.supply_lines(player.country);
            chart::tint(map, |hex| lines.reaches(hex).then_some(GREEN.faded(75)))
        }
        TintLayer::Weather => {
            let at_sea = |hex| match war.sea_weather(board, hex) {
                SeaWeather::Fair => None,
                SeaWeather::Calm => Some(GREEN.faded(60)),
                SeaWeather::Storm => Some(Colour::INK.faded(110)),
            };
            chart::tint(map, |hex| match player.view.weather[board.weather_zone(hex)?.index()] {
                _ if map.is_sea(hex) && board.tables.switches.sea_weather => at_sea(hex),
                Weather::Fair => None,
                Weather::Rain => Some(BLUE.faded(85)),
                Weather::Snow => Some(Colour::rgb(0xFFFFFF).faded(190)),
            })
        }
        TintLayer::Territory => chart::tint(map, |hex| match war.territory(board, hex, player.country) {
            TerritoryKind::Home => Some(GOLD.faded(140)),
            TerritoryKind::Allied => Some(GOLD.faded(55)),
            TerritoryKind::Enemy => None,
        }),
        TintLayer::Sight => {
            let lookouts = player.view.lookouts();
            chart::tint(map, |hex| {
                (!knowledge::is_watched(board, war, player.country, &lookouts, hex))
                    .then_some(Colour::INK.faded(120))
            })
        }
        TintLayer::Plain => MapDrawingLayer::default(),
    }
}

/// The hexes that the force can reach this week in fair weather, on foot or by its chosen vessel.
pub fn reach(player: &PlayerUiState, force: &Force) -> Vec<Hex> {
    let View { board, war, .. } = &player.view;
    let vessel = player
        .conveyance
        .and_then(|order| player.working_copy().vessels_at_hand(force, order).next().cloned());
    let Some(vessel) = vessel
        .or(force.post.aboard.and_then(|id| player.force(id).cloned()))
        .or(force.craft.is_vessel().then(|| force.clone()))
    else {
        return LandRouter::new(board, war, force)
            .within(force.hex(), MarchAllowance::of(force, Weather::Fair, &board.tables).mp());
    };
    player
        .working_copy()
        .pilot()
        .within(&vessel, MarchAllowance::of(&vessel, Weather::Fair, &board.tables).mp())
}

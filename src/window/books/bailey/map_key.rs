//! The "Map key" dialog, which explains the map's counters, emblems, terrain and marks.

use egui::{Rect, Sense, Ui, vec2};

use super::player_state::PlayerUiState;
use crate::chart;
use crate::files::english;
use crate::map::{Hex, Terrain};
use crate::rules::bailey::counters;
use crate::rules::bailey::pieces::ForceKind;
use crate::window::map_view::counter_art;
use crate::window::theme;

const MARKS: [(&str, &str); 9] = [
    (
        "Fortress",
        "A star of eight, six or four bastions for the 1st, 2nd or 3rd class, round its holder's emblem.",
    ),
    (
        "Strength",
        "An enemy shows ? until it declares, or c. and your cavalry's guess. A figure in brackets is old. Enemies in one hex declare one total, and the rest of them are blank.",
    ),
    ("Pale", "Where an enemy was last seen, with the season and week."),
    ("Red mark", "The force is short of food, or must retreat. A pale disc gives the number in a stack."),
    (
        "Route",
        "The circle gives the MP left this week. Later weeks are dashed, and green dots are the supply line.",
    ),
    ("Red ring", "A siege. Each thick part is a step towards the breach."),
    ("Brown ring", "Entrenchments."),
    ("Yellow flag", "One of your aims, with its points."),
    ("Swords", "A battle was fought there."),
];

/// Returns whether the "Map key" dialog is still open.
pub fn show(ui: &Ui, player: &PlayerUiState) -> bool {
    let board = &player.view.board;
    theme::dialog(ui, "Map key", 860.0, |ui| {
        ui.columns(ForceKind::ALL.len(), |columns| {
            for (ui, &kind) in columns.iter_mut().zip(ForceKind::ALL) {
                let mut counter =
                    counters::plain(board, player.country, kind, Some("".into()), Hex::new(1, 1));
                let size = if matches!(kind, ForceKind::Garrison | ForceKind::Flotilla) {
                    vec2(44.0, 22.0)
                } else {
                    vec2(62.0, 62.0)
                };
                counter.strength = if kind == ForceKind::Garrison { "200" } else { "" }.into();
                let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 66.0), Sense::hover());
                counter_art::paint(
                    ui.painter(),
                    Rect::from_center_size(room.center(), size),
                    &counter,
                    board.country(player.country).livery(),
                    false,
                );
                ui.vertical_centered(|ui| ui.label(theme::aside(english::capitalise(kind.noun()))));
            }
        });
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            for country in board.listed_countries().into_iter().map(|id| board.country(id)) {
                theme::liveried(ui, country.livery(), &country.name, 20.0);
            }
        });
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            for terrain in Terrain::LETTERS.chars().filter_map(Terrain::from_letter) {
                let (swatch, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
                ui.painter().rect(
                    swatch,
                    3,
                    theme::colour(chart::wash(terrain)),
                    (1.0, theme::FADED),
                    egui::StrokeKind::Inside,
                );
                ui.label(english::capitalise(terrain.name()));
            }
        });
        ui.separator();
        for (mark, meaning) in MARKS {
            theme::fact(ui, mark, |ui| ui.label(meaning));
        }
    })
}

//! Dispatches as a list, in which a click leads to the place.

use egui::{RichText, Sense, Ui};

use super::chart_view::MapCamera;
use super::theme;
use crate::campaign::{Dispatch, DispatchKind, DispatchWeight};

/// Red for bad news, blue for other great news, and black for the rest.
pub fn ink(dispatch: &Dispatch) -> egui::Color32 {
    match dispatch.weight {
        _ if dispatch.is_a_setback => theme::RED,
        // Blue would tell the loser that the war's end is good news.
        DispatchWeight::Grave if dispatch.kind != DispatchKind::Victory => theme::NAVY,
        _ => theme::INK,
    }
}

/// Shows one dispatch, with the dice and figures behind it. Returns whether it was clicked.
fn entry(ui: &mut Ui, dispatch: &Dispatch, chart: &mut MapCamera) -> bool {
    let ink = ink(dispatch);
    let shown = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(&dispatch.text).color(ink));
        for why in &dispatch.why {
            ui.label(theme::aside(why).size(15.5));
        }
    });
    ui.add_space(2.0);
    let Some(hex) = dispatch.place else { return false };
    let mut response = shown.response.on_hover_cursor(egui::CursorIcon::PointingHand);
    if dispatch.has_battle_report {
        response = response.on_hover_text("Click for the battle report.");
    }
    if response.clicked() {
        chart.point_out(hex);
    }
    response.clicked()
}

/// Shows dispatches in full, under their dates if `is_dated`. Returns the one that was clicked.
pub fn show<'a>(
    ui: &mut Ui,
    dispatches: impl IntoIterator<Item = &'a Dispatch>,
    chart: &mut MapCamera,
    is_dated: bool,
) -> Option<&'a Dispatch> {
    let mut date = None;
    let mut clicked = None;
    for dispatch in dispatches {
        if is_dated && date.replace(&dispatch.date) != Some(&dispatch.date) {
            ui.label(theme::heading(&dispatch.date).size(17.0).color(theme::FADED));
        }
        if entry(ui, dispatch, chart) {
            clicked = Some(dispatch);
        }
    }
    clicked
}

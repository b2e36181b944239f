//! The order sheet: a line for each force in the field.

use egui::{Align2, Color32, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::player_state::PlayerUiState;
use crate::map::Map;
use crate::rules::bailey::pieces::{Force, ForcedRetreatOrRest};
use crate::rules::bailey::report;
use crate::window::chart_view::MapCamera;
use crate::window::{probe, theme};

const ROW_HEIGHT: f32 = 25.0;
/// Where each column of the order sheet starts, as a fraction of the sheet's width.
const COLUMNS: [f32; 5] = [0.0, 0.34, 0.48, 0.82, 1.0];
const SELECTED: Color32 = Color32::from_rgb(0xDD, 0xE1, 0xE4);

pub fn show(ui: &mut Ui, player: &mut PlayerUiState, chart: &mut MapCamera) {
    let title = |ui: &mut Ui| ui.label(theme::heading("Order sheet"));
    let history = |ui: &mut Ui| {
        let mut link = |label, key, is_possible| {
            ui.add_enabled_ui(is_possible, |ui| theme::link(ui, label)).inner.on_hover_text(key).clicked()
        };
        (link("Redo", "Ctrl+Y", player.can_redo()), link("Undo", "Backspace", player.can_undo()))
    };
    let (_, (redoes, undoes)) = egui::Sides::new().height(26.0).show(ui, title, history);
    if redoes {
        player.redo();
    } else if undoes {
        player.undo();
    }
    if !player.deputies().is_empty() {
        let chief = (None, format!("{}'s chief", player.view.board.country(player.country).name));
        let writers = [chief]
            .into_iter()
            .chain(player.deputies().into_iter().map(|name| (Some(name.clone()), name.to_string())));
        let mut deputy = player.deputy.clone();
        ui.horizontal_wrapped(|ui| theme::choice(ui, &mut deputy, writers));
        if deputy != player.deputy {
            player.pass_to(deputy);
        }
    }
    let mut picked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        row(
            ui,
            rect,
            ["Force", "Hex", "Route of march", "Order"].map(|text| (text.to_owned(), theme::FADED)),
            true,
        );
        let mut forces: Vec<_> = player.field_forces().collect();
        forces.sort_by_key(|force| force.craft.is_vessel());
        for force in forces {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
            let is_selected = player.selected().is_some_and(|selected| selected.id() == force.id());
            response.widget_info(|| {
                WidgetInfo::selected(
                    WidgetType::Button,
                    true,
                    is_selected,
                    format!("Select {}", force.name()),
                )
            });
            probe::mark(
                ui.ctx(),
                || {
                    format!(
                        "row {} at {} {} to {}",
                        force.name(),
                        player.view.board.map.number(force.hex()),
                        force.orders.order.spelling(),
                        player.view.board.map.number(force.destination())
                    )
                },
                rect.center(),
            );
            if is_selected || response.hovered() {
                ui.painter().rect_filled(rect, 0, if is_selected { SELECTED } else { theme::TINT });
            }
            row(ui, rect, cells(player, force), false);
            if response.clicked() {
                picked = Some((force.id(), force.hex()));
            }
        }
    });
    if let Some((force, hex)) = picked {
        player.select(Some(force));
        chart.reveal(hex);
    }
    for letter in &player.sheet.letters {
        ui.label(theme::aside(report::letter_in_brief(letter, &player.view)));
    }
    if player.field_forces().next().is_none() {
        ui.label(theme::aside("No force is in the field. Click a garrison's badge to draw troops from it."));
    }
}

fn cells(player: &PlayerUiState, force: &Force) -> [(String, Color32); 4] {
    let map = &player.view.board.map;
    let (route, order) = match force.condition.compulsion {
        Some(ForcedRetreatOrRest::Reorganise) => (("reorganising".into(), theme::RED), "Hold"),
        Some(_) => (("must fall back".into(), theme::RED), "Retreat"),
        None if player.forces.iter().any(|other| other.is_bound_by(force.id())) => {
            (("carrying troops".into(), theme::INK), "Sail")
        }
        None if player.lacks_orders(force) => (("no orders yet".into(), theme::RED), "Hold"),
        None => ((route_in_brief(force, map), theme::INK), force.name_of(force.orders.order)),
    };
    [
        (force.name().to_string(), theme::INK),
        (map.number(force.hex()), theme::INK),
        route,
        (order.into(), theme::INK),
    ]
}

fn route_in_brief(force: &Force, map: &Map) -> String {
    match force.orders.route[..] {
        [] => "—".into(),
        [only] => map.name_of(only),
        [first, last] => format!("{} {}", map.number(first), map.name_of(last)),
        [first, .., last] => format!("{} … {}", map.number(first), map.name_of(last)),
    }
}

fn row(ui: &Ui, rect: Rect, cells: [(String, Color32); 4], is_header: bool) {
    let font = if is_header { theme::italic_font(16.0) } else { theme::text_font(16.5) };
    for ((text, ink), span) in cells.into_iter().zip(COLUMNS.windows(2)) {
        let mut job = egui::text::LayoutJob::simple_singleline(text, font.clone(), ink);
        job.wrap = egui::text::TextWrapping::truncate_at_width((span[1] - span[0]) * rect.width() - 6.0);
        let galley = ui.painter().layout_job(job);
        let at = Align2::LEFT_CENTER
            .anchor_size(pos2(rect.left() + 4.0 + span[0] * rect.width(), rect.center().y), galley.size());
        ui.painter().galley(at.min, galley, ink);
    }
    ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, theme::RULE));
}

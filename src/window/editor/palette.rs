//! The controls in the editor's side panel for each step of drawing the map.

use egui::Ui;

use super::steps::EditorTab;
use super::tools::{BrushLineOrFill, EditorTools};
use crate::files::english;
use crate::map::{FortressClass, Hex, MapDraft, MapFeatureKind, River};
use crate::rules::editing::EditorDocument;
use crate::window::chart_view::{MapCamera, keys_are_free};
use crate::window::{fields, theme};

const MOST_RIVERS_LISTED: usize = 30;

pub fn show(
    ui: &mut Ui,
    step: EditorTab,
    tools: &mut EditorTools,
    document: &mut EditorDocument,
    chart: &MapCamera,
) {
    if step != EditorTab::Draw(MapFeatureKind::Bridges) {
        ui.horizontal(|ui| theme::choice(ui, &mut tools.rubs_out, [(false, "Draw"), (true, "Rub out")]));
    }
    match step {
        EditorTab::Draw(MapFeatureKind::Rivers) => river_list(ui, document.draft_mut(), chart),
        EditorTab::Draw(MapFeatureKind::Fortresses) => {
            let classes = FortressClass::ALL.iter().map(|&class| {
                let count = document.draft().sites.iter().filter(|site| site.class == Some(class)).count();
                (class, format!("{} class ({count})", english::ordinal(class.number())))
            });
            ui.horizontal(|ui| theme::choice(ui, &mut tools.class, classes));
            place_name_field(ui, tools.place, document);
        }
        EditorTab::Draw(MapFeatureKind::Roads) => {
            ui.horizontal(|ui| {
                theme::choice(ui, &mut tools.finds_the_way, [(false, "Hex by hex"), (true, "Find the way")])
            });
            if theme::button(ui, "Join all the places, with bridges").clicked() {
                document.draft_mut().join_places();
            }
            offer_bridges(ui, document.draft_mut());
        }
        EditorTab::Draw(MapFeatureKind::Bridges) => offer_bridges(ui, document.draft_mut()),
        EditorTab::Names => {
            fields::line(ui, "Map's name", &mut document.draft_mut().name);
            place_name_field(ui, tools.place, document);
        }
        _ => brush_choices(ui, tools),
    }
}

fn brush_choices(ui: &mut Ui, tools: &mut EditorTools) {
    let paint_tools = BrushLineOrFill::ALL.iter().map(|&tool| (tool, tool.spelling()));
    ui.horizontal(|ui| theme::choice(ui, &mut tools.paint_tool, paint_tools));
    let sizes = [(0, "Fine"), (1, "Broad"), (2, "Very broad")];
    ui.add_enabled_ui(tools.paint_tool != BrushLineOrFill::Fill, |ui| {
        ui.horizontal(|ui| theme::choice(ui, &mut tools.radius, sizes))
    });
}

fn place_name_field(ui: &mut Ui, place: Option<Hex>, document: &mut EditorDocument) {
    let Some(site) = place.and_then(|hex| document.draft().site_at(hex)).cloned() else { return };
    let field =
        fields::checked(ui, "Name", site.hex, &site.name, |name| document.rename_place(site.hex, name));
    // Typing just after selecting a place replaces its name, without a click in the name field.
    let typed = ui.input(text_typed_this_frame);
    if typed.starts_with(char::is_alphabetic)
        && keys_are_free(ui)
        && document.rename_place(site.hex, &typed).is_ok()
    {
        field.request_focus();
    }
    ui.label(theme::aside("Type to rename it, or drag to move it."));
}

fn text_typed_this_frame(input: &egui::InputState) -> String {
    let mut typed = String::new();
    for event in &input.events {
        if let egui::Event::Text(text) = event {
            typed += text;
        }
    }
    typed
}

fn offer_bridges(ui: &mut Ui, draft: &mut MapDraft) {
    let fords = draft.fords();
    if fords.is_empty() {
        return;
    }
    ui.label(format!(
        "Roads meet rivers with no bridge at {}.",
        english::count(fords.len(), "place", "places")
    ));
    if theme::button(ui, "Build the bridges").clicked() {
        draft.bridges.extend(fords);
    }
}

/// Lists only the rivers that are on screen, newest first, since a large map has hundreds.
fn river_list(ui: &mut Ui, draft: &mut MapDraft, chart: &MapCamera) {
    let is_in_view = |river: &River| {
        river.course.iter().any(|side| chart.area().contains(chart.centre_of(side.hexes()[0])))
    };
    let with_no_outlet = draft.rivers_with_no_outlet();
    let in_view = draft.rivers.iter_mut().enumerate().rev().filter(|(_, river)| is_in_view(river));
    let mut removed = None;
    for (index, river) in in_view.take(MOST_RIVERS_LISTED) {
        ui.horizontal(|ui| {
            let mut name = river.name.to_string();
            if fields::text(ui, &format!("River {}", index + 1), &mut name, 170.0).changed() {
                river.name = name.into();
            }
            if theme::link(ui, "Reverse").clicked() {
                river.course.reverse();
            }
            if theme::link(ui, "Remove").clicked() {
                removed = Some(index);
            }
        });
        if with_no_outlet.contains(&index) {
            ui.checkbox(&mut river.ends_dry, "It is meant to end on dry land");
        }
    }
    if let Some(index) = removed {
        let river = draft.rivers.remove(index);
        draft.bridges.retain(|side| !river.course.contains(side));
    }
}

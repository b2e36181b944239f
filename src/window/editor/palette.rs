//! The side panel's tools, for each step of the map.

use egui::Ui;

use super::steps::Step;
use super::tools::{Shape, Tools};
use crate::files::words;
use crate::map::{FortressClass, Hex, Layer};
use crate::rules::work::Work;
use crate::window::chart_view::{ChartView, keys_are_free};
use crate::window::{fields, theme};

pub fn show(ui: &mut Ui, step: Step, tools: &mut Tools, work: &mut Work, chart: &mut ChartView) {
    if step != Step::Draw(Layer::Bridges) {
        ui.horizontal(|ui| theme::choice(ui, &mut tools.rubs_out, [(false, "Draw"), (true, "Rub out")]));
    }
    match step {
        Step::Draw(Layer::Rivers) => rivers(ui, work, chart),
        Step::Draw(Layer::Fortresses) => {
            let classes = FortressClass::ALL.iter().map(|&class| {
                let count = work.map.sites.iter().filter(|site| site.class == Some(class)).count();
                (class, format!("{} class ({count})", words::ordinal(class.number())))
            });
            ui.horizontal(|ui| theme::choice(ui, &mut tools.class, classes));
            name(ui, tools.place, work);
        }
        Step::Draw(Layer::Roads) => {
            ui.horizontal(|ui| {
                theme::choice(ui, &mut tools.finds_the_way, [(false, "Hex by hex"), (true, "Find the way")])
            });
            if theme::button(ui, "Join all the places, with bridges").clicked() {
                work.map.join_places();
            }
            bridges(ui, work);
        }
        Step::Draw(Layer::Bridges) => bridges(ui, work),
        Step::Names => {
            fields::line(ui, "Map's name", &mut work.map.name);
            name(ui, tools.place, work);
        }
        _ => {
            ui.horizontal(|ui| {
                theme::choice(ui, &mut tools.shape, Shape::ALL.iter().map(|&shape| (shape, shape.spelling())))
            });
            ui.add_enabled_ui(tools.shape != Shape::Fill, |ui| {
                ui.horizontal(|ui| {
                    theme::choice(ui, &mut tools.radius, [(0, "Fine"), (1, "Broad"), (2, "Very broad")])
                })
            });
        }
    }
}

fn name(ui: &mut Ui, place: Option<Hex>, work: &mut Work) {
    let Some(site) = place.and_then(|hex| work.map.site_at(hex)).cloned() else { return };
    let field = fields::checked(ui, "Name", site.hex, &site.name, |name| work.rename_place(site.hex, name));
    // Typing straight after choosing a place begins its name afresh.
    let typed: String = ui.input(|input| {
        input
            .events
            .iter()
            .filter_map(|it| if let egui::Event::Text(text) = it { Some(&**text) } else { None })
            .collect()
    });
    if typed.starts_with(char::is_alphabetic)
        && keys_are_free(ui)
        && work.rename_place(site.hex, &typed).is_ok()
    {
        field.request_focus();
    }
    ui.label(theme::aside("Type to rename it, or drag to move it."));
}

fn bridges(ui: &mut Ui, work: &mut Work) {
    let fords = work.map.fords();
    if !fords.is_empty() {
        ui.label(format!(
            "Roads meet rivers with no bridge at {}.",
            words::count(fords.len(), "place", "places")
        ));
        work.map
            .bridges
            .extend(theme::button(ui, "Build the bridges").clicked().then_some(fords).into_iter().flatten());
    }
}

/// Those in view, since a large map has hundreds.
fn rivers(ui: &mut Ui, work: &mut Work, chart: &mut ChartView) {
    let mut removed = None;
    let area = chart.area();
    let is_in_view = |river: &crate::map::River| {
        river.course.iter().any(|side| area.contains(chart.centre_of(side.hexes()[0])))
    };
    for (at, river) in
        work.map.rivers.iter_mut().enumerate().rev().filter(|(_, river)| is_in_view(river)).take(30)
    {
        ui.horizontal(|ui| {
            let mut name = river.name.to_string();
            if fields::text(ui, &format!("River {}", at + 1), &mut name, 170.0).changed() {
                river.name = name.into();
            }
            if theme::link(ui, "Reverse").clicked() {
                river.course.reverse();
            }
            removed = theme::link(ui, "Remove").clicked().then_some(at).or(removed);
        });
    }
    if let Some(river) = removed.map(|at| work.map.rivers.remove(at)) {
        work.map.bridges.retain(|side| !river.course.contains(side));
    }
}

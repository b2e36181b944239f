//! The editor's steps for a scenario of any two-sided rule book, laid out by its schema.

mod forces;
mod regions;
mod seas;

use egui::{Color32, Painter, Rect, Stroke, Ui};

use crate::map::Draft;
use crate::rules::contest::{Role, Script};
use crate::window::chart_view::ChartView;
use crate::window::editor::steps::Step;
use crate::window::editor::tools::Tools;
use crate::window::{fields, theme};

pub fn show_script(ui: &mut Ui, step: Step, script: &mut Script, map: &Draft, tools: &mut Tools) {
    match step {
        Step::Countries => regions::show(ui, script, map, tools),
        Step::Forces => forces::show(ui, script, tools),
        _ => {
            terms(ui, script);
            script.rules.schema().has_pools_and_seas.then(|| seas::show(ui, &mut script.seas));
        }
    }
}

fn terms(ui: &mut Ui, script: &mut Script) {
    fields::line(ui, "Title", &mut script.name);
    theme::fact(ui, "Briefing", |ui| {
        ui.add(egui::TextEdit::multiline(&mut script.briefing).desired_width(f32::INFINITY))
    });
    for figure in script.rules.schema().figures {
        let given = script.figures.keys().find(|name| crate::files::words::same(name, figure.name)).cloned();
        let name = given.unwrap_or(figure.name.into());
        let mut value = script.figures.get(&name).copied().unwrap_or(figure.usual);
        ui.horizontal_wrapped(|ui| {
            if ui
                .add(
                    egui::DragValue::new(&mut value)
                        .range(figure.range.clone())
                        .clamp_existing_to_range(false),
                )
                .changed()
            {
                script.figures.insert(name, value);
            }
            ui.label(figure.meaning);
        });
    }
}

fn choose_role(ui: &mut Ui, roles: &[Role], chosen: &mut String) {
    theme::fact(ui, "Role", |ui| {
        ui.horizontal_wrapped(|ui| {
            for role in roles {
                if theme::option(ui, role.name, crate::files::words::same(role.name, chosen))
                    .on_hover_text(role.meaning)
                    .clicked()
                {
                    *chosen = role.name.into();
                }
            }
        });
    });
}

/// A tag for each force that has a place. Returns the room taken.
pub fn paint_script(
    painter: &Painter,
    chart: &ChartView,
    script: &Script,
    chosen: Option<usize>,
) -> Vec<Rect> {
    let mut taken = Vec::<Rect>::new();
    for (at, force) in script.forces.iter().enumerate() {
        let Some(hex) = chart.map.place_named(&force.place) else { continue };
        let galley = painter.layout_no_wrap(force.name.clone(), theme::text_font(14.0), Color32::WHITE);
        let mut tag = Rect::from_center_size(
            chart.centre_of(hex) - egui::vec2(0.0, 20.0),
            galley.size() + egui::vec2(8.0, 2.0),
        );
        while taken.iter().any(|other| other.intersects(tag)) {
            tag = tag.translate(egui::vec2(0.0, -10.0));
        }
        let edge =
            if chosen == Some(at) { Stroke::new(3.0, theme::AMBER) } else { Stroke::new(1.0, theme::PAPER) };
        let livery = script.livery(script.rules.schema().force_roles, &force.role);
        painter.rect(tag, 3, theme::colour(livery.colour), edge, egui::StrokeKind::Outside);
        painter.galley(tag.min + egui::vec2(4.0, 1.0), galley, Color32::WHITE);
        taken.push(tag);
    }
    taken
}

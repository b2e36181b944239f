//! The figures behind a battle: each die and modifier that the viewer may know, the losses, and the loser's escape.

use egui::{Color32, RichText, Sense, Stroke, Ui, Vec2};

use crate::files::english;
use crate::rules::bailey::battlefield::BattleStory;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::dispatches::{
    BattleSideDice, DispatchAnimation, DispatchWithAnimation, RollAsSeenByViewer,
};
use crate::rules::bailey::roll::{RollModifiers, signed};
use crate::window::theme;

pub fn show(ui: &mut Ui, board: &Board, BattleStory { summary, aftermath, .. }: &BattleStory) {
    ui.label(theme::aside(&summary.reading));
    for (side, role) in summary.sides.iter().zip(["Attacking", "Defending"]) {
        let country = board.country(side.country);
        theme::liveried(ui, country.livery(), &country.name, 22.0);
        let role = if summary.on_land.is_some() { role } else { "At sea" };
        ui.label(format!("{}. {role} with {}.", side.name, side.strength));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            match &side.dice {
                BattleSideDice::OwnDie(roll) => throw(ui, roll),
                BattleSideDice::SharedDie(modifiers) => share_of_the_die(ui, modifiers.as_ref()),
                BattleSideDice::OnTheTable => {}
            }
            ui.add_space(4.0);
            side.losses.iter().for_each(|(caption, figure)| figure_row(ui, caption, figure));
        });
        ui.separator();
    }
    aftermath.iter().for_each(|report| show_aftermath(ui, report));
}

fn figure_row(ui: &mut Ui, caption: &str, value: impl ToString) {
    ui.scope(|ui| {
        ui.set_max_width(240.0);
        egui::Sides::new().show(
            ui,
            |ui| ui.label(english::capitalise(caption)),
            |ui| ui.label(value.to_string()),
        );
    });
}

const WHY_SECRET: &str = "as they would show how good its troops are";

fn modifier_rows(ui: &mut Ui, modifiers: &RollModifiers) {
    for (cause, value) in modifiers.terms() {
        figure_row(ui, &cause.to_string(), signed((*value).into()));
    }
}

/// Shows what one side added to the one die of Bailey's table.
fn share_of_the_die(ui: &mut Ui, modifiers: Option<&RollModifiers>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    match modifiers {
        Some(modifiers) => {
            modifier_rows(ui, modifiers);
            figure_row(ui, "Added to the die", signed(modifiers.total()));
        }
        None => {
            ui.label(theme::aside(format!("An enemy's modifiers are secret, {WHY_SECRET}.")));
        }
    }
}

fn throw(ui: &mut Ui, throw: &RollAsSeenByViewer) {
    ui.horizontal_top(|ui| {
        die(ui, throw.roll.as_ref().map(|roll| roll.die));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            match &throw.roll {
                Some(roll) => {
                    figure_row(ui, "Die", roll.die);
                    modifier_rows(ui, &roll.modifiers);
                }
                None => {
                    ui.label(theme::aside(format!("An enemy's die and modifiers are secret, {WHY_SECRET}.")));
                }
            }
            figure_row(ui, "Total", throw.total);
        });
    });
}

/// Draws a ten-sided die, with a question mark if its face is secret.
fn die(ui: &mut Ui, face: Option<u8>) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(52.0), Sense::hover());
    let at = |(x, y): (f32, f32)| rect.lerp_inside(egui::vec2(x, y));
    let pen = Stroke::new(1.2, theme::INK);
    let outline = [(0.5, 0.0), (1.0, 0.42), (0.96, 0.68), (0.5, 1.0), (0.04, 0.68), (0.0, 0.42)];
    ui.painter().add(egui::Shape::convex_polygon(outline.map(at).to_vec(), theme::RULE, pen));
    ui.painter().add(egui::Shape::convex_polygon(
        [(0.5, 0.0), (0.84, 0.62), (0.5, 0.82), (0.16, 0.62)].map(at).to_vec(),
        Color32::WHITE,
        pen,
    ));
    let text = face.map_or("?".into(), |face| face.to_string());
    ui.painter().text(at((0.5, 0.5)), egui::Align2::CENTER_CENTER, text, theme::text_font(21.0), theme::INK);
}

fn show_aftermath(ui: &mut Ui, report: &DispatchWithAnimation) {
    ui.label(RichText::new(&report.dispatch.text));
    if let Some(DispatchAnimation::Extricated {
        roll: roll @ RollAsSeenByViewer { roll: Some(_), .. }, ..
    }) = &report.deed
    {
        ui.label(theme::aside("The roll to get away"));
        return throw(ui, roll);
    }
    for why in &report.dispatch.why {
        ui.label(theme::aside(why));
    }
}

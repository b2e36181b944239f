//! The dialog that reports a battle: each die and modifier, the losses, and how the loser got away.

use egui::{Color32, RichText, Sense, Stroke, Ui, Vec2};

use super::player_state::PlayerUiState;
use crate::campaign::DispatchKind;
use crate::files::english;
use crate::rules::bailey::dispatches::{
    BattleSideDice, BattleSummary, DispatchAnimation, DispatchWithAnimation, RollAsSeenByViewer,
};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::battle::DegreeOfVictory;
use crate::rules::bailey::roll::{RollModifiers, signed};
use crate::window::theme;

/// The kinds of dispatch that tell of a battle's aftermath, and so belong in the battle report.
const AFTERMATH: [DispatchKind; 7] = [
    DispatchKind::Career,
    DispatchKind::Extrication,
    DispatchKind::Equipment,
    DispatchKind::Prize,
    DispatchKind::Surrender,
    DispatchKind::Retreat,
    DispatchKind::Pursuit,
];

/// Shows the battle that the first of `reports` tells of. Returns whether the battle dialog is still open.
pub fn show(ui: &Ui, player: &PlayerUiState, reports: &[DispatchWithAnimation]) -> bool {
    let Some(report @ DispatchWithAnimation { deed: Some(DispatchAnimation::Fought(combat)), .. }) =
        reports.first()
    else {
        return false;
    };
    let place = report.dispatch.place.map(|hex| player.view.board.map.nearest_name(hex)).unwrap_or_default();
    let mut is_dismissed = false;
    let is_open = theme::dialog(ui, &format!("The battle of {place}"), 720.0, |ui| {
        let height = ui.ctx().content_rect().height() - 200.0;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            verdict(ui, player, combat);
            ui.columns(2, |columns| {
                for (ui, (side, role)) in
                    columns.iter_mut().zip(combat.sides.iter().zip(["Attacking", "Defending"]))
                {
                    let country = player.view.board.country(side.country);
                    theme::liveried(ui, country.livery(), &country.name, 22.0);
                    let role = if combat.verdict.is_some() { role } else { "At sea" };
                    ui.label(format!("{}. {role} with {}.", side.name, side.strength));
                    match &side.dice {
                        BattleSideDice::OwnDie(roll) => throw(ui, roll),
                        BattleSideDice::SharedDie(modifiers) => share_of_the_die(ui, modifiers.as_ref()),
                    }
                }
            });
            ui.separator();
            ui.columns(2, |columns| {
                for (ui, side) in columns.iter_mut().zip(&combat.sides) {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (heading, losses) in ["Losses", "What becomes of them"].into_iter().zip(&side.losses)
                    {
                        let losses: Vec<_> =
                            losses.iter().filter(|(_, points)| *points > Points::ZERO).collect();
                        if !losses.is_empty() {
                            ui.label(theme::aside(heading));
                        }
                        for (caption, points) in losses {
                            figure_row(ui, caption, points.rounded());
                        }
                    }
                }
            });
            ui.separator();
            let is_of_that_week =
                |it: &&DispatchWithAnimation| it.date == report.date && it.phase == report.phase;
            let here = reports[1..]
                .iter()
                .take_while(is_of_that_week)
                .filter(|it| it.dispatch.place == report.dispatch.place);
            for later in here.take_while(|it| it.dispatch.kind != DispatchKind::Battle) {
                if AFTERMATH.contains(&later.dispatch.kind) {
                    show_aftermath(ui, later);
                }
            }
        });
        is_dismissed = theme::wide_button(ui, "Continue", true).clicked()
            || ui.input(|input| input.key_pressed(egui::Key::Enter));
    });
    is_open && !is_dismissed
}

fn verdict(ui: &mut Ui, player: &PlayerUiState, combat: &BattleSummary) {
    let grade = combat.verdict.map(|verdict| verdict.grade);
    let winner = combat.winner.map(|side| combat.sides[side].country);
    let (text, ink) = match winner {
        None => (if grade.is_some() { "A Stand Off" } else { "A drawn battle" }.to_owned(), theme::INK),
        Some(winner) => {
            let has_won = player.view.war.are_allied(winner, player.country);
            let text = format!(
                "{} {}",
                grade.map_or("A", DegreeOfVictory::name),
                if has_won { "victory" } else { "defeat" }
            );
            (text, if has_won { theme::NAVY } else { theme::RED })
        }
    };
    ui.vertical_centered(|ui| {
        ui.label(theme::heading(text).size(32.0).color(ink));
        ui.label(theme::aside(&combat.reading));
    });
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
    if let Some(DispatchAnimation::Extricated(roll @ RollAsSeenByViewer { roll: Some(_), .. })) = &report.deed
    {
        ui.label(theme::aside("The roll to get away"));
        return throw(ui, roll);
    }
    for why in &report.dispatch.why {
        ui.label(theme::aside(why));
    }
}

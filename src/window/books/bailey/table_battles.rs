//! The battles that are waiting, each to be diced or fought with figures, in any order.

use std::collections::BTreeMap;

use egui::Ui;

use super::actions::Action;
use super::dialogs::Overlay;
use super::force_panel;
use super::seat::Seat;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::decisions::{Answer, Decision, Dilemma, Matter, Question};
use crate::rules::bailey::tabletop::Engagement;
use crate::window::chart_view::ChartView;
use crate::window::theme;

/// The house rules that stop a week for its battles.
pub const SWITCHES: [&str; 2] = ["table_battles", "real_dice"];
const USUAL_FIGURES: u16 = 120;

#[derive(Default)]
pub struct BattleList(BTreeMap<u32, Preparations>);

struct Preparations {
    /// The figures that each side owns, if the armies are to be scaled.
    owns: Option<[u16; 2]>,
    /// 0 for one that is still to be rolled.
    dice: [u8; 3],
}

pub fn switch(ui: &mut Ui, name: &str, mut is_on: bool, label: &str) -> Option<Action> {
    ui.checkbox(&mut is_on, label)
        .changed()
        .then(|| Action::Amend(vec!["rule".into(), format!("switches.{name}"), is_on.to_string()]))
}

/// At a contact, so that any battle can be taken to the table.
pub fn offer(ui: &mut Ui, seat: &Seat, dilemma: &Dilemma) -> Option<Action> {
    let is_on = seat.view.board.tables.switches.table_battles;
    let is_offered = matches!(dilemma.matter, Matter::Contact(_)) && !seat.is_by_post;
    is_offered
        .then(|| switch(ui, SWITCHES[0], is_on, "Stop at battles, to fight them with figures"))
        .flatten()
}

impl BattleList {
    pub fn show(&mut self, ui: &mut Ui, seat: &Seat, chart: &mut ChartView) -> Option<Action> {
        let board = &seat.view.board;
        let mut action = None;
        ui.label(theme::heading("The week's battles").color(theme::RED));
        for decision in &seat.view.battles {
            let Question::Battle(engagement) = &decision.question else { continue };
            ui.separator();
            if ui
                .add(
                    egui::Label::new(theme::heading(engagement.title(board)).size(20.0))
                        .sense(egui::Sense::click()),
                )
                .clicked()
            {
                chart.point_out(engagement.hex);
            }
            let [attacker, defender] = engagement.arrays.each_ref().map(|it| {
                format!("{}'s {}", board.country(it.declared.country).name, it.declared.points.rounded())
            });
            ui.label(format!("{attacker} points attack {defender}."));
            let preparations = self.0.entry(decision.id).or_insert_with(|| {
                let owns = engagement
                    .scale()
                    .map(|_| engagement.arrays.each_ref().map(|array| array.figures() as u16));
                Preparations { owns, dice: [0; 3] }
            });
            let on_the_table =
                engagement.is_tabled.then(|| on_the_table(ui, seat, decision, engagement)).flatten();
            let answer = preparations
                .for_the_table(ui, engagement, board)
                .or(preparations.for_the_dice(ui, engagement));
            action = answer
                .map(|answer| Action::Answer(decision.country, decision.id, answer))
                .or(on_the_table)
                .or(action);
        }
        action
    }
}

fn on_the_table(ui: &mut Ui, seat: &Seat, decision: &Decision, engagement: &Engagement) -> Option<Action> {
    let side = engagement.side_of(&seat.view.war, seat.country)?;
    ui.label(theme::aside("It is on the table. The campaign is saved, and waits as long as you like."));
    if let Some(wish) = engagement.wish_for_the_dice(&seat.view.board) {
        ui.label(theme::warning(wish));
    }
    let (reads, prints) = ui
        .horizontal(|ui| {
            (
                theme::button(ui, "Read your briefing").clicked(),
                theme::button(ui, "Print the briefings").clicked(),
            )
        })
        .inner;
    let enters = !seat.is_by_post && theme::wide_button(ui, "Enter the result…", true).clicked();
    let briefing =
        reads.then(|| Action::Open(Overlay::Document(engagement.briefing(side, &seat.view.board))));
    briefing
        .or(prints.then_some(Action::PrintBattles))
        .or(enters.then(|| Action::EnterResult(decision.clone())))
}

impl Preparations {
    fn for_the_table(&mut self, ui: &mut Ui, engagement: &Engagement, board: &Board) -> Option<Answer> {
        if !engagement.may_be_tabled {
            return None;
        }
        let mut is_scaled = self.owns.is_some();
        if ui.checkbox(&mut is_scaled, "Scale the armies to the figures owned").changed() {
            self.owns = is_scaled.then_some([USUAL_FIGURES; 2]);
        }
        if let Some(owns) = &mut self.owns {
            ui.horizontal(|ui| {
                for (figures, array) in owns.iter_mut().zip(&engagement.arrays) {
                    let caption = ui.label(&*board.country(array.declared.country).name);
                    ui.add(egui::DragValue::new(figures).range(1..=20_000).suffix(" figures"))
                        .labelled_by(caption.id);
                }
            });
        }
        let is_chosen = if engagement.is_tabled {
            (is_scaled || engagement.scale().is_some())
                && theme::button(ui, "Draw up the armies again").clicked()
        } else {
            theme::wide_button(ui, "Fight it on the table", true).clicked()
        };
        is_chosen.then_some(Answer::Table(self.owns))
    }

    fn for_the_dice(&mut self, ui: &mut Ui, engagement: &Engagement) -> Option<Answer> {
        let mut own = None;
        if engagement.is_tabled {
            // Kept behind a second click, as it cannot be taken back.
            egui::Popup::menu(&theme::link(ui, "Give up the table…")).show(|ui| {
                own = theme::button(ui, "Let the game roll for this battle")
                    .clicked()
                    .then_some(Answer::Dice(None));
            });
            return own;
        } else if engagement.takes_real_dice {
            ui.label(theme::aside("Roll three ten-sided dice. The last is for whoever loses."));
            for (die, caption) in self.dice.iter_mut().zip(["Attacker", "Defender", "Extrication"]) {
                force_panel::row(ui, caption, |ui| {
                    theme::choice(ui, die, (1..=10).map(|face| (face, face.to_string())))
                });
            }
            let button = ui.add_enabled_ui(!self.dice.contains(&0), |ui| {
                theme::wide_button(ui, "Use our dice", !engagement.may_be_tabled)
            });
            own = button.inner.clicked().then_some(Answer::Dice(Some(self.dice)));
        }
        own.or(theme::wide_button(ui, "Let the game roll", false).clicked().then_some(Answer::Dice(None)))
    }
}

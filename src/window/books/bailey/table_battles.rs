//! The panel of the week's waiting battles, each to be settled by dice or with miniatures, in any order.

use std::collections::BTreeMap;

use egui::Ui;

use super::actions::PanelAction;
use super::dialogs::ActiveCampaignDialog;
use super::force_panel;
use super::player_state::PlayerUiState;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::decisions::{
    Decision, DecisionAnswer, DecisionSubject, ForceQuestion, ReasonForForceDecision,
};
use crate::rules::bailey::tabletop::Engagement;
use crate::window::chart_view::MapCamera;
use crate::window::theme;

/// The house rules that stop a week for its battles.
pub const SWITCHES: [&str; 2] = ["table_battles", "real_dice"];
const USUAL_FIGURES: u16 = 120;

/// The side panel's list of waiting battles, with what has been entered for each, by decision number.
#[derive(Default)]
pub struct WaitingBattlesPanel(BTreeMap<u32, MiniaturesAndDiceForm>);

/// What the players have entered for a waiting battle: the miniatures that they own, or their own dice rolls.
struct MiniaturesAndDiceForm {
    /// How many miniatures each side owns, if the armies are to be scaled to fit.
    owns: Option<[u16; 2]>,
    /// The attacker's, the defender's and the extrication die. 0 means not yet rolled.
    dice: [u8; 3],
}

/// Shows a checkbox that turns the house rule `name` on or off.
pub fn switch(ui: &mut Ui, name: &str, mut is_on: bool, label: &str) -> Option<PanelAction> {
    ui.checkbox(&mut is_on, label)
        .changed()
        .then(|| PanelAction::Amend(vec!["rule".into(), format!("switches.{name}"), is_on.to_string()]))
}

/// On contact with the enemy, shows the checkbox that stops the week at battles to fight them with miniatures.
pub fn offer(ui: &mut Ui, player: &PlayerUiState, dilemma: &ForceQuestion) -> Option<PanelAction> {
    let is_on = player.view.board.tables.switches.table_battles;
    if !matches!(dilemma.matter, ReasonForForceDecision::Contact(_)) || player.is_by_post {
        return None;
    }
    switch(ui, SWITCHES[0], is_on, "Stop at battles, to fight them with figures")
}

impl WaitingBattlesPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        player: &PlayerUiState,
        chart: &mut MapCamera,
    ) -> Option<PanelAction> {
        let board = &player.view.board;
        let mut action = None;
        ui.label(theme::heading("The week's battles").color(theme::RED));
        for decision in &player.view.battles {
            let DecisionSubject::Battle(engagement) = &decision.question else { continue };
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
                MiniaturesAndDiceForm { owns, dice: [0; 3] }
            });
            if engagement.is_tabled
                && let Some(asked) = on_the_table(ui, player, decision, engagement)
            {
                action = Some(asked);
            }
            let for_the_table = preparations.for_the_table(ui, engagement, board);
            let for_the_dice = preparations.for_the_dice(ui, engagement, board);
            if let Some(answer) = for_the_table.or(for_the_dice) {
                action = Some(PanelAction::Answer(decision.country, decision.id, answer));
            }
        }
        action
    }
}

fn on_the_table(
    ui: &mut Ui,
    player: &PlayerUiState,
    decision: &Decision,
    engagement: &Engagement,
) -> Option<PanelAction> {
    let side = engagement.side_of(&player.view.war, player.country)?;
    ui.label(theme::aside("It is on the table. The campaign is saved, and waits as long as you like."));
    if let Some(wish) = engagement.wish_for_the_dice(&player.view.board) {
        ui.label(theme::warning(wish));
    }
    let mut action = None;
    ui.horizontal(|ui| {
        if theme::button(ui, "Read your briefing").clicked() {
            action = Some(PanelAction::Open(ActiveCampaignDialog::Document(
                engagement.briefing(side, &player.view.board),
            )));
        }
        if theme::button(ui, "Print the briefings").clicked() {
            action = Some(PanelAction::PrintBattles);
        }
    });
    if !player.is_by_post && theme::wide_button(ui, "Enter the result…", true).clicked() {
        action = Some(PanelAction::EnterResult(decision.clone().into()));
    }
    action
}

impl MiniaturesAndDiceForm {
    fn for_the_table(
        &mut self,
        ui: &mut Ui,
        engagement: &Engagement,
        board: &Board,
    ) -> Option<DecisionAnswer> {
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
        is_chosen.then_some(DecisionAnswer::Table(self.owns))
    }

    fn for_the_dice(
        &mut self,
        ui: &mut Ui,
        engagement: &Engagement,
        board: &Board,
    ) -> Option<DecisionAnswer> {
        let mut answer = None;
        if engagement.is_tabled {
            // Giving up the tabletop battle needs a second click, as it cannot be taken back.
            egui::Popup::menu(&theme::link(ui, "Give up the table…")).show(|ui| {
                if theme::button(ui, "Let the game roll for this battle").clicked() {
                    answer = Some(DecisionAnswer::Dice(None));
                }
            });
            return answer;
        } else if engagement.takes_real_dice {
            let has_one_die = board.tables.switches.printed_battle;
            let (count, rows): (_, &[_]) = if has_one_die {
                ("two", &[(0, "Battle"), (2, "Extrication")])
            } else {
                ("three", &[(0, "Attacker"), (1, "Defender"), (2, "Extrication")])
            };
            ui.label(theme::aside(format!("Roll {count} ten-sided dice. The last is for whoever loses.")));
            for &(die, caption) in rows {
                force_panel::row(ui, caption, |ui| {
                    theme::choice(ui, &mut self.dice[die], (1..=10).map(|face| (face, face.to_string())))
                });
            }
            if has_one_die {
                self.dice[1] = self.dice[0];
            }
            let button = ui.add_enabled_ui(!self.dice.contains(&0), |ui| {
                theme::wide_button(ui, "Use our dice", !engagement.may_be_tabled)
            });
            if button.inner.clicked() {
                answer = Some(DecisionAnswer::Dice(Some(self.dice)));
            }
        }
        if theme::wide_button(ui, "Let the game roll", false).clicked() {
            answer = Some(DecisionAnswer::Dice(None));
        }
        answer
    }
}

//! The panel on the right: the question or the battle in hand, and the button that goes on.

use egui::{Key, Ui};

use super::overlay::Overlay;
use super::session::{Session, Wish};
use super::{Desk, Panels, battle};
use crate::campaign::Campaign;
use crate::rules::contest::{Next, Offer, Side};
use crate::window::chart_view::keys_are_free;
use crate::window::settings::{Pace, Settings};
use crate::window::theme;

pub fn panel() -> egui::Panel {
    egui::Panel::right("side panel").resizable(false).exact_size(400.0).frame(theme::panel())
}

/// Enter presses it too.
fn main_button(ui: &mut Ui, label: &str) -> bool {
    let is_keyed = keys_are_free(ui)
        && ui.memory(|it| it.focused().is_none())
        && ui.input(|it| it.key_pressed(Key::Enter));
    theme::wide_button(ui, label, true).clicked() || is_keyed
}

impl<S: Panels> Session<S> {
    pub(super) fn side_panel(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Wish<S>> {
        let shown = panel().show(ui, |ui| {
            let foot = egui::Panel::bottom("foot")
                .frame(egui::Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() }));
            let from_foot = foot.show(ui, |ui| self.foot(ui, settings)).inner;
            let kind = self.question.as_ref().map(|question| question.kind);
            egui::ScrollArea::vertical()
                .id_salt(kind)
                .auto_shrink(false)
                .show(ui, |ui| self.body(ui))
                .inner
                .or(from_foot)
        });
        shown.inner
    }

    fn body(&mut self, ui: &mut Ui) -> Option<Wish<S>> {
        let board = self.game.board().clone();
        let is_playing = self.reel().is_playing();
        if is_playing || (self.question.is_none() && self.battle.is_none()) {
            let reel = self.reel();
            ui.label(theme::heading(&*reel.shown.war.date().label).color(theme::NAVY));
            reel.dispatches[..reel.shown.told]
                .last()
                .iter()
                .for_each(|it| drop(ui.label(egui::RichText::new(&it.text).size(20.0))));
            return None;
        } else if let Some((battle, _)) = &self.battle {
            battle::arrays(ui, &board, battle);
        }
        let question = self.question.as_ref()?;
        ui.label(theme::heading(&question.title).color(theme::NAVY));
        ui.label(&question.text);
        let war = &self.reels[self.eyes].shown.war;
        let chosen = &mut self.chosen;
        let chart = &mut self.table.chart;
        S::orders(
            ui,
            &mut Desk { board: &board, war, side: self.side, question, chosen, chart },
            &mut self.form,
        )
        .map(Wish::Act)
    }

    fn foot(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Wish<S>> {
        let board = self.game.board();
        if self.reel().is_playing() {
            ui.horizontal(|ui| {
                theme::choice(ui, &mut settings.pace, Pace::ALL.iter().map(|&pace| (pace, pace.spelling())))
            });
            let is_keyed = keys_are_free(ui) && ui.input(|input| input.key_pressed(Key::Space));
            return (theme::wide_button(ui, "Skip", false).clicked() || is_keyed).then_some(Wish::Skip);
        } else if let Some(next) = self.next_player {
            return main_button(ui, &format!("Pass to {}", board.name(next))).then_some(Wish::Pass);
        } else if let Some((battle, _)) = &self.battle {
            let to_the_table = theme::wide_button(ui, "Fight it on the table…", false).clicked();
            return main_button(ui, battle.by_dice)
                .then_some(Wish::Settle(None))
                .or(to_the_table.then_some(Wish::Open(Overlay::Result)));
        } else if let Some(question) = &self.question {
            let hint = "The computer answers for you, until the question changes.";
            let war = &self.reel().shown.war;
            let caution = war.caution(question);
            caution.iter().for_each(|it| drop(ui.label(theme::aside(it))));
            let (advice, own) = egui::Sides::new().show(
                ui,
                |ui| theme::button(ui, "Leave it to the staff").on_hover_text(hint),
                |ui| S::foot(ui, war),
            );
            let last = question.offers.last().filter(|offer| offer.hex.is_none());
            let is_pressed = |last: &&Offer<S::Action>| match caution {
                Some(_) => theme::wide_button(ui, &last.label, true).clicked(),
                None => main_button(ui, &last.label),
            };
            let act = last.filter(is_pressed).map(|last| Wish::Act(last.action.clone()));
            return act.or(own.map(Wish::Act)).or(advice.clicked().then_some(Wish::Delegate));
        }
        match Side::BOTH.into_iter().find(|&side| self.game.waits_for(side)) {
            _ if matches!(self.game.war.next(), Next::Over(_)) => {
                main_button(ui, "How it ended").then_some(Wish::Open(Overlay::Ending))
            }
            Some(side) => {
                ui.label(format!("The game waits for {}.", board.name(side)));
                None
            }
            None if self.game.briefed().is_some() => None,
            None => main_button(ui, "Play a turn").then_some(Wish::PlayOn),
        }
    }
}

//! The dialogs over a campaign.

use egui::Ui;

use super::Panels;
use super::battle::Entered;
use super::session::{Session, Wish};
use crate::campaign::earlier::Kept;
use crate::campaign::{Campaign, Weight};
use crate::paper::Document;
use crate::rules::contest::{Next, Side};
use crate::window::app::Request;
use crate::window::screens::print::PrintDialog;
use crate::window::screens::{earlier, setup};
use crate::window::settings::Settings;
use crate::window::{document, probe, theme};

pub enum Overlay {
    Document(Document),
    Print(PrintDialog),
    Earlier(Vec<Kept>),
    Players,
    Result,
    Ending,
}

impl<S: Panels> Session<S> {
    pub(super) fn show_overlay(&mut self, ui: &Ui, settings: &mut Settings) -> Option<Wish<S>> {
        let mut overlay = self.overlay.take()?;
        let mut wish = None;
        let mut request = None;
        let mut entered = None;
        let is_open = match &mut overlay {
            Overlay::Document(page) => document::show(ui, page),
            Overlay::Print(dialog) => dialog.show(ui, &self.game, &mut settings.paper, &mut request),
            Overlay::Earlier(turns) => earlier::show(ui, turns, &mut request),
            Overlay::Players => self.players(ui, &mut wish),
            Overlay::Result => {
                self.battle.as_mut().is_some_and(|(battle, form)| form.show(ui, battle, &mut entered))
            }
            Overlay::Ending => self.ending(ui, &mut wish),
        };
        self.overlay = is_open.then_some(overlay);
        (!is_open).then(|| ui.ctx().request_repaint());
        let entered = entered.map(|entered| match entered {
            Entered::Print => Wish::PrintBattle,
            Entered::Result(values) => Wish::Settle(Some(values)),
        });
        wish.or(entered).or(request.map(Wish::Ask))
    }

    fn players(&self, ui: &Ui, wish: &mut Option<Wish<S>>) -> bool {
        theme::dialog(ui, "Players", 560.0, |ui| {
            for (side, seating) in Side::BOTH.into_iter().zip(self.game.seats()) {
                theme::liveried(ui, self.game.board().livery(side), &seating.name, 22.0);
                ui.horizontal(|ui| {
                    for (seat, label, hint) in setup::CONTEST_SEATS {
                        if theme::option(ui, label, seating.seat == seat).on_hover_text(hint).clicked() {
                            *wish = Some(Wish::Seat(side, seat));
                        }
                    }
                });
            }
            ui.separator();
            let mut switch = self.game.switches()[0];
            if ui.checkbox(&mut switch.is_on, format!("{}. {}", switch.label, switch.meaning)).changed() {
                *wish = Some(Wish::OfferTable(switch.is_on));
            }
        })
    }

    fn ending(&self, ui: &Ui, wish: &mut Option<Wish<S>>) -> bool {
        let (Next::Over(victory), board) = (self.game.war.next(), self.game.board()) else { return false };
        theme::dialog(ui, "The campaign is over", 600.0, |ui| {
            probe::mark(ui.ctx(), || "ending".into(), ui.cursor().min);
            theme::liveried(
                ui,
                board.livery(victory.side),
                &format!("Victory for {}", board.name(victory.side)),
                32.0,
            );
            let last =
                self.reel().dispatches.iter().rfind(|it| it.weight == Weight::Grave && it.kind == "victory");
            last.iter()
                .flat_map(|it| [&it.text].into_iter().chain(&it.why))
                .for_each(|line| drop(ui.label(line)));
            let tally = self.game.tally();
            ui.label(theme::aside(format!(
                "It lasted {} {}, with {} fights.",
                tally.weeks,
                S::SCHEMA.turns,
                tally.battles
            )));
            ui.add_space(8.0);
            let choices = [
                ("Replay it", Wish::Replay),
                ("New campaign", Wish::Ask(Request::NewCampaign)),
                ("Title screen", Wish::Ask(Request::Title)),
            ];
            for (at, (label, chosen)) in choices.into_iter().enumerate() {
                *wish = theme::wide_button(ui, label, at == 0).clicked().then_some(chosen).or(wish.take());
            }
        })
    }
}

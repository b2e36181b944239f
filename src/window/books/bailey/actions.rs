//! Carrying out what the player or the umpire has asked for in a panel.

use std::convert::Infallible;

use egui::Ui;

use super::BaileyPanels;
use super::dialogs::Overlay;
use super::papers;
use super::result_form::ResultForm;
use crate::campaign::{CountryId, Dispatch, Host, RuleBook, Until, Viewer};
use crate::files::words;
use crate::rules::bailey::Game;
use crate::rules::bailey::decisions::{Answer, Decision};
use crate::window::app::Request;
use crate::window::session::{BookPanels, Keyboard, SessionParts, SessionRequest};

/// What a Horse & Musket panel asks for.
pub enum Action {
    SendOrders {
        until_news: bool,
    },
    /// Answers the decision with that owner and number.
    Answer(CountryId, u32, Answer),
    /// Makes one of the umpire's changes, given as a verb and its arguments.
    Amend(Vec<String>),
    Open(Overlay),
    ReadBattle(Box<Dispatch>),
    EnterResult(Decision),
    PrintBattles,
    Ending,
    Session(SessionRequest),
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Session(SessionRequest::App(request))
    }
}

/// For a change that the rules never refuse.
fn change(host: &mut Host, change: impl FnOnce(&mut Game)) {
    let Ok(()) = host.change_under(|game: &mut Game| {
        change(game);
        Ok::<_, Infallible>(())
    });
}

impl BaileyPanels {
    pub(super) fn act(
        &mut self,
        action: Action,
        ui: &Ui,
        parts: &mut SessionParts,
    ) -> Option<SessionRequest> {
        ui.ctx().request_repaint();
        self.try_to_act(action, ui, parts).unwrap_or_else(|refusal| Some(SessionRequest::complaint(refusal)))
    }

    fn try_to_act(
        &mut self,
        action: Action,
        ui: &Ui,
        parts: &mut SessionParts,
    ) -> Result<Option<SessionRequest>, String> {
        let host = &mut *parts.host;
        let country = self.seat.country;
        self.hand_in(host)?;
        match action {
            Action::Session(request) => return Ok(Some(request)),
            Action::Open(overlay) => self.overlay = Some(overlay),
            Action::ReadBattle(battle) => self.open_battle_report(host, &battle),
            Action::Ending => self.overlay = Some(Overlay::Ending(host.under::<Game>().strengths(country))),
            Action::EnterResult(decision) => {
                let reader = if parts.keyboard.is_umpire { decision.country } else { country };
                let form = ResultForm::new(decision, reader, host.under(), &host.home());
                self.overlay = form.map(|form| Overlay::Result(Box::new(form)));
            }
            Action::PrintBattles => {
                let request = papers::battle_briefings(host.under(), &self.seat, parts.settings.paper)?;
                return Ok(Some(SessionRequest::App(request)));
            }
            Action::SendOrders { .. } if self.seat.is_by_post => {
                host.keep_orders_in_the_briefing();
                return Ok(Some(SessionRequest::App(papers::order_sheet(host.under(), &self.seat)?)));
            }
            Action::SendOrders { until_news } => {
                return Ok(self.send_orders(host, parts.keyboard, until_news));
            }
            Action::Answer(_, id, answer) if self.seat.is_by_post => {
                ui.ctx().copy_text(self.seat.note_answer(id, &answer));
            }
            Action::Answer(owner, id, answer) => return self.answer(host, owner, id, answer).map(Some),
            Action::Amend(change) => {
                let change: Vec<_> = change.iter().map(String::as_str).collect();
                host.change(|campaign| campaign.amend(&change)).map_err(words::sentence)?;
                match &mut self.umpires_seat {
                    Some(umpire) => umpire.catch_up(host.under()),
                    None => self.seat.catch_up(host.under()),
                }
            }
        }
        Ok(None)
    }

    fn send_orders(
        &mut self,
        host: &mut Host,
        keyboard: &Keyboard,
        until_news: bool,
    ) -> Option<SessionRequest> {
        if keyboard.is_umpire {
            return Some(self.play(host, Until::TurnEnds));
        }
        if let Some(deputy) = self.seat.next_deputy() {
            self.seat.pass_to(Some(deputy));
            return None;
        }
        change(host, |game| game.set_orders_sent(self.seat.country, true));
        self.is_one_week_wanted |= !until_news;
        let is_writing =
            |player: &CountryId| host.awaits_orders() && !host.under::<Game>().has_sent_orders(*player);
        Some(match keyboard.players.iter().copied().find(is_writing) {
            Some(player) => SessionRequest::PassTo(player),
            None if self.is_one_week_wanted => self.play(host, Until::TurnEnds),
            None => self.play(host, Until::News),
        })
    }

    fn answer(
        &mut self,
        host: &mut Host,
        owner: CountryId,
        id: u32,
        answer: Answer,
    ) -> Result<SessionRequest, String> {
        let is_umpire = self.umpires_seat.is_some();
        let asks_for_the_dice = matches!(answer, Answer::Dice(_));
        let answered = host.change_under(|game: &mut Game| {
            if is_umpire {
                game.answer(owner, id, answer)
            } else {
                game.answer_as(self.seat.country, owner, id, answer)
            }
        });
        answered.map_err(words::sentence)?;
        self.forms.levy = None;
        if !is_umpire && host.waiting(Viewer::Umpire).is_empty() {
            return Ok(self.play(host, Until::TurnEnds));
        }
        // A battle that is still open after a request for the dice needs its other player's consent.
        let is_open_for = |player: &CountryId| {
            host.under::<Game>().view(Viewer::of(*player)).battles.iter().any(|it| it.id == id)
        };
        let consenting =
            self.seat.company.iter().copied().filter(|_| asks_for_the_dice && !is_umpire).find(is_open_for);
        Ok(consenting.map_or(SessionRequest::SeatNextPlayer, SessionRequest::PassTo))
    }

    fn play(&mut self, host: &mut Host, until: Until) -> SessionRequest {
        // This comes before the week is kept, so that going back to it gives everyone a turn again.
        change(host, Game::clear_orders_sent);
        self.is_one_week_wanted = false;
        SessionRequest::Play(until)
    }
}

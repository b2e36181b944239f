//! The country, the date, the menus, and the phases of the turn.

use egui::{RichText, Ui};

use super::{DateAndPhase, Session, SessionRequest, menu};
use crate::window::{probe, theme};

impl Session {
    /// `past` is the moment on the map, if that is not the present.
    pub(super) fn top_bar(&mut self, ui: &mut Ui, past: Option<DateAndPhase>) -> Option<SessionRequest> {
        let style = self.panels.style();
        let is_the_present = past.is_none();
        let moment = past.unwrap_or_else(|| self.panels.moment());
        let bar = egui::Panel::top("top bar").frame(theme::panel()).show(ui, |ui| {
            // The menus are laid out first, from the right, and the rest takes the room that they leave.
            let right_to_left = egui::Layout::right_to_left(egui::Align::Center);
            let row =
                ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 28.0), right_to_left, |ui| {
                    let request = self.menus(ui, is_the_present);
                    let left_to_right = egui::Layout::left_to_right(egui::Align::Center);
                    ui.with_layout(left_to_right, |ui| self.heading(ui, &moment.date, is_the_present));
                    request
                });
            phases(ui, style.phases, moment.phase);
            row.inner
        });
        bar.inner.or(menu::shortcuts(ui).map(SessionRequest::App))
    }

    fn heading(&mut self, ui: &mut Ui, date: &str, is_the_present: bool) {
        if self.keyboard.is_umpire {
            ui.label(theme::heading("The umpire").size(26.0));
        } else {
            let country = self.keyboard.country;
            theme::liveried(ui, self.map.livery(Some(country)), self.name_of(country), 26.0);
        }
        ui.add_space(10.0);
        let label = ui.label(RichText::new(self.panels.date_in_full(date)).size(21.0));
        if is_the_present {
            probe::mark(ui.ctx(), || format!("date {date}"), label.rect.center());
        }
        if self.replay.is_none() {
            ui.add_space(14.0);
            self.panels.standing(ui, self.playback.as_ref().and_then(|playback| playback.past_frame()));
        }
    }

    /// Anything that could show or change the present is left out while the past is on the map.
    fn menus(&mut self, ui: &mut Ui, is_the_present: bool) -> Option<SessionRequest> {
        let mut items = vec![("Print…", SessionRequest::Print)];
        if !self.is_a_briefing {
            items.insert(0, ("Go back…", SessionRequest::GoBack));
            items.push(("Players…", SessionRequest::Players));
            if self.panels.style().has_an_umpires_seat && !self.keyboard.is_umpire {
                items.push(("The umpire's seat…", SessionRequest::AskToTakeTheUmpiresSeat));
            }
        }
        let request = menu::show(ui, if is_the_present { items } else { Vec::new() });
        if let Some(host) = self.host.at_hand().filter(|_| !self.keyboard.is_umpire) {
            ui.add_enabled_ui(is_the_present, |ui| self.panels.links(ui, host));
        }
        request
    }
}

/// A phase that is not one of the turn's own, such as the interphase, is added at the end while it lasts.
fn phases(ui: &mut Ui, names: &[&str], now: Option<&str>) {
    let room_for_each = ui.available_width() / names.len().max(1) as f32;
    let size = if room_for_each < 114.0 { 13.0 } else { 15.0 };
    // In a narrow window only the present phase keeps its name.
    let is_cramped = room_for_each < 87.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (number, &name) in (1..).zip(names) {
            let is_now = now == Some(name);
            let text = if is_cramped && !is_now { number.to_string() } else { format!("{number} {name}") };
            theme::chip(ui, text, size, is_now).on_hover_text(name);
        }
        if let Some(other) = now.filter(|now| !names.contains(now)) {
            theme::chip(ui, other.into(), size, true);
        }
    });
}

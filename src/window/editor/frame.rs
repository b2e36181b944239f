//! The editor's top bar and side panel.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::dialogs::Dialog;
use super::steps::Step;
use super::{Editor, palette};
use crate::files::words;
use crate::map::Terrain;
use crate::window::app::Request;
use crate::window::chart_view::keys_are_free;
use crate::window::file_request::FileKind;
use crate::window::theme;

const PANEL_WIDTH: f32 = 430.0;
const MOST_LISTED: usize = 50;

impl Editor {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) -> Option<Request> {
        let mut request = None;
        egui::Panel::top("editor's bar").frame(theme::panel()).show(ui, |ui| {
            let title = format!("{}{}", self.work.title(), if self.is_saved() { "" } else { " (not saved)" });
            let heading = |ui: &mut Ui| ui.add(egui::Label::new(theme::heading(title).size(24.0)).truncate());
            egui::Sides::new().height(28.0).shrink_left().show(ui, heading, |ui| request = self.menu(ui));
            ui.spacing_mut().interact_size.y = 26.0;
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                ui.spacing_mut().button_padding.x = 5.0;
                ui.style_mut().text_styles.insert(egui::TextStyle::Button, theme::text_font(16.0));
                for (number, step) in (1..).zip(Step::all()) {
                    let label = if let Step::Draw(_) = step {
                        format!("{number} {}", step.title())
                    } else {
                        step.title().into()
                    };
                    ui.add_space(if matches!(step, Step::Names | Step::Countries) { 10.0 } else { 0.0 });
                    if theme::tab(ui, &label, step == self.step).clicked() {
                        self.go_to(step);
                    }
                }
            });
        });
        let pressed = |modifiers, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
        };
        if keys_are_free(ui)
            && (pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y))
        {
            self.travel(super::History::redo);
        } else if keys_are_free(ui) && pressed(Modifiers::COMMAND, Key::Z) {
            self.travel(super::History::undo);
        }
        request.or(pressed(Modifiers::COMMAND, Key::S).then_some(Request::Save))
    }

    /// Laid out from the right.
    fn menu(&mut self, ui: &mut Ui) -> Option<Request> {
        let mut request = None;
        egui::Popup::menu(&theme::link(ui, "Menu")).show(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(14.0, 5.0);
            let items = [
                "Save as…",
                "Resize…",
                "Trace a picture…",
                "Print or export…",
                "Another map…",
                "Title screen",
                "Quit",
            ];
            match items.map(|label| theme::link(ui, label).clicked()).iter().position(|&clicked| clicked) {
                Some(0) => request = Some(Request::SaveAs),
                Some(1) => self.dialog = Some(Dialog::Resize),
                Some(2) => {
                    request = Some(self.picture.ask("A picture to trace", FileKind::ANY_PICTURE).into())
                }
                Some(3) => self.dialog = Some(Dialog::Export),
                Some(4) => request = Some(Request::ChooseMap),
                Some(5) => request = Some(Request::Title),
                Some(_) => request = Some(Request::Quit),
                None => {}
            }
        });
        request = theme::link(ui, "Save").clicked().then_some(Request::Save).or(request);
        if ui
            .add_enabled_ui(self.history.can_redo(), |ui| theme::link(ui, "Redo"))
            .inner
            .on_hover_text("Ctrl+Y")
            .clicked()
        {
            self.travel(super::History::redo);
        }
        if ui
            .add_enabled_ui(self.history.can_undo(), |ui| theme::link(ui, "Undo"))
            .inner
            .on_hover_text("Ctrl+Z")
            .clicked()
        {
            self.travel(super::History::undo);
        }
        request
    }

    pub(super) fn side_panel(&mut self, ui: &mut Ui) -> Option<Request> {
        let panel = egui::Panel::right("editor's panel")
            .resizable(false)
            .exact_size(PANEL_WIDTH)
            .frame(theme::panel());
        let shown = panel.show(ui, |ui| {
            egui::Panel::bottom("editor's foot").frame(egui::Frame::new()).show(ui, |ui| {
                self.problems(ui);
                if let Some(next) = self.step.next().filter(|next| {
                    theme::wide_button(ui, &format!("Next: {}", next.title().to_lowercase()), false).clicked()
                }) {
                    self.go_to(next);
                }
            });
            let scroll = egui::ScrollArea::vertical().id_salt(self.step.title()).auto_shrink(false);
            scroll.show(ui, |ui| self.tools(ui)).inner
        });
        shown.inner
    }

    fn tools(&mut self, ui: &mut Ui) -> Option<Request> {
        ui.label(theme::heading(self.step.title()).color(theme::NAVY));
        if self.step.is_of_the_scenario() {
            return self.form.show(ui, self.step, &mut self.tools, &mut self.work);
        }
        ui.label(self.step.advice());
        palette::show(ui, self.step, &mut self.tools, &mut self.work, &mut self.easel.chart);
        if !self.hills.is_empty() {
            ui.label(format!("That went over {} of hills.", words::count(self.hills.len(), "hex", "hexes")));
            if theme::button(ui, "Make them hills and woods").clicked() {
                self.hills.drain(..).for_each(|hex| self.work.map.set(hex, Terrain::HillsAndWoods));
            }
        }
        if !self.work.has_a_scenario()
            && self.survey.findings.is_empty()
            && self.work.map.fortresses().count() >= 2
            && !self.work.map.roads.is_empty()
        {
            ui.separator();
            ui.label("The map can be played on as it is.");
            if theme::button(ui, "Go on to the countries").clicked() {
                self.go_to(Step::Countries);
            }
        }
        ui.label(theme::aside("The wheel zooms, and the right button or the arrow keys move the map."));
        self.tracing.take_if(|tracing| !tracing.controls(ui));
        None
    }

    fn problems(&mut self, ui: &mut Ui) {
        let findings = &self.survey.findings;
        ui.add_space(4.0);
        ui.label(theme::aside(if findings.is_empty() {
            "No problems.".into()
        } else {
            words::count(findings.len(), "problem:", "problems:")
        }));
        egui::ScrollArea::vertical().id_salt("problems").max_height(120.0).auto_shrink([false, true]).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for finding in findings.iter().take(MOST_LISTED) {
                    let label =
                        ui.add(egui::Label::new(theme::warning(&finding.text)).sense(egui::Sense::click()));
                    if let Some(hex) = finding
                        .hex
                        .filter(|_| label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked())
                    {
                        self.easel.chart.point_out(hex);
                    }
                }
            },
        );
    }
}

//! The editor's top bar and side panel.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::dialogs::EditorDialog;
use super::steps::EditorTab;
use super::{Editor, palette};
use crate::files::english;
use crate::map::Terrain;
use crate::window::app::AppRequest;
use crate::window::chart_view::keys_are_free;
use crate::window::file_request::FileKind;
use crate::window::theme;

const PANEL_WIDTH: f32 = 430.0;
const MOST_PROBLEMS_LISTED: usize = 50;

impl Editor {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) -> Option<AppRequest> {
        let mut request = None;
        egui::Panel::top("editor's bar").frame(theme::panel()).show(ui, |ui| {
            let title =
                format!("{}{}", self.document.title(), if self.is_saved() { "" } else { " (not saved)" });
            let heading = |ui: &mut Ui| ui.add(egui::Label::new(theme::heading(title).size(24.0)).truncate());
            egui::Sides::new()
                .height(28.0)
                .shrink_left()
                .show(ui, heading, |ui| request = self.bar_buttons(ui));
            ui.spacing_mut().interact_size.y = 26.0;
            ui.horizontal_wrapped(|ui| self.step_tabs(ui));
        });
        let from_keys = self.handle_shortcuts(ui);
        request.or(from_keys)
    }

    fn step_tabs(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        ui.style_mut().text_styles.insert(egui::TextStyle::Button, theme::text_font(16.0));
        for (number, step) in (1..).zip(EditorTab::all()) {
            let label = match step {
                EditorTab::Draw(_) => format!("{number} {}", step.title()),
                _ => step.title().into(),
            };
            ui.add_space(if matches!(step, EditorTab::Names | EditorTab::Countries) { 10.0 } else { 0.0 });
            if theme::tab(ui, &label, step == self.step).clicked() {
                self.go_to(step);
            }
        }
    }

    fn handle_shortcuts(&mut self, ui: &Ui) -> Option<AppRequest> {
        let pressed = |modifiers, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
        };
        if keys_are_free(ui) {
            if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
                self.redo();
            } else if pressed(Modifiers::COMMAND, Key::Z) {
                self.undo();
            }
        }
        pressed(Modifiers::COMMAND, Key::S).then_some(AppRequest::Save)
    }

    /// Shows Menu, Share, Save, Redo and Undo, in that order because the bar lays them out from right to left.
    fn bar_buttons(&mut self, ui: &mut Ui) -> Option<AppRequest> {
        let mut request = None;
        egui::Popup::menu(&theme::link(ui, "Menu")).show(|ui| request = self.menu_items(ui));
        let share = ui.add_enabled_ui(self.document.has_a_scenario(), |ui| theme::link(ui, "Share…")).inner;
        let share = share
            .on_hover_text("Save the scenario and its map as one file, to send to a friend")
            .on_disabled_hover_text("A map is shared with its scenario, so give it some countries first");
        if share.clicked() {
            request = Some(AppRequest::Share);
        }
        if theme::link(ui, "Save").clicked() {
            request = Some(AppRequest::Save);
        }
        let redo = ui.add_enabled_ui(self.history.can_redo(), |ui| theme::link(ui, "Redo")).inner;
        if redo.on_hover_text("Ctrl+Y").clicked() {
            self.redo();
        }
        let undo = ui.add_enabled_ui(self.history.can_undo(), |ui| theme::link(ui, "Undo")).inner;
        if undo.on_hover_text("Ctrl+Z").clicked() {
            self.undo();
        }
        request
    }

    fn menu_items(&mut self, ui: &mut Ui) -> Option<AppRequest> {
        ui.spacing_mut().button_padding = egui::vec2(14.0, 5.0);
        let mut request = None;
        if theme::link(ui, "Save as…").clicked() {
            request = Some(AppRequest::SaveAs);
        }
        if theme::link(ui, "Resize…").clicked() {
            self.dialog = Some(EditorDialog::Resize);
        }
        if theme::link(ui, "Trace a picture…").clicked() {
            request = Some(self.file_to_trace.ask("A picture to trace", FileKind::ANY_PICTURE).into());
        }
        if theme::link(ui, "Print or export…").clicked() {
            self.dialog = Some(EditorDialog::Export);
        }
        if theme::link(ui, "Another map…").clicked() {
            request = Some(AppRequest::ChooseMap);
        }
        if theme::link(ui, "Title screen").clicked() {
            request = Some(AppRequest::Title);
        }
        if theme::link(ui, "Quit").clicked() {
            request = Some(AppRequest::Quit);
        }
        request
    }

    pub(super) fn side_panel(&mut self, ui: &mut Ui) -> Option<AppRequest> {
        let panel = egui::Panel::right("editor's panel")
            .resizable(false)
            .exact_size(PANEL_WIDTH)
            .frame(theme::panel());
        let shown = panel.show(ui, |ui| {
            egui::Panel::bottom("editor's foot").frame(egui::Frame::new()).show(ui, |ui| {
                self.problem_list(ui);
                if let Some(next) = self.step.next()
                    && theme::wide_button(ui, &format!("Next: {}", next.title().to_lowercase()), false)
                        .clicked()
                {
                    self.go_to(next);
                }
            });
            let scroll = egui::ScrollArea::vertical().id_salt(self.step.title()).auto_shrink(false);
            scroll.show(ui, |ui| self.step_controls(ui)).inner
        });
        shown.inner
    }

    fn step_controls(&mut self, ui: &mut Ui) -> Option<AppRequest> {
        ui.label(theme::heading(self.step.title()).color(theme::NAVY));
        if self.step.is_of_the_scenario() {
            return self.scenario_panel.show(ui, self.step, &mut self.tools, &mut self.document);
        }
        ui.label(self.step.advice());
        palette::show(ui, self.step, &mut self.tools, &mut self.document, &self.canvas.chart);
        self.offer_wooded_hills(ui);
        let draft = self.document.draft();
        if !self.document.has_a_scenario()
            && self.check.problems.is_empty()
            && draft.fortresses().count() >= 2
            && !draft.roads.is_empty()
        {
            ui.separator();
            ui.label("The map can be played on as it is.");
            if theme::button(ui, "Go on to the countries").clicked() {
                self.go_to(EditorTab::Countries);
            }
        }
        ui.label(theme::aside("The wheel zooms, and the right button or the arrow keys move the map."));
        if let Some(image) = &mut self.tracing
            && !image.controls(ui)
        {
            self.tracing = None;
        }
        None
    }

    fn offer_wooded_hills(&mut self, ui: &mut Ui) {
        if self.hills_under_woods.is_empty() {
            return;
        }
        let hexes = english::count(self.hills_under_woods.len(), "hex", "hexes");
        ui.label(format!("That went over {hexes} of hills."));
        if theme::button(ui, "Make them hills and woods").clicked() {
            for hex in self.hills_under_woods.drain(..) {
                self.document.draft_mut().set(hex, Terrain::HillsAndWoods);
            }
        }
    }

    fn problem_list(&mut self, ui: &mut Ui) {
        let problems = &self.check.problems;
        ui.add_space(4.0);
        ui.label(theme::aside(if problems.is_empty() {
            "No problems.".into()
        } else {
            english::count(problems.len(), "problem:", "problems:")
        }));
        let scroll =
            egui::ScrollArea::vertical().id_salt("problems").max_height(120.0).auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for problem in problems.iter().take(MOST_PROBLEMS_LISTED) {
                let label =
                    ui.add(egui::Label::new(theme::warning(&problem.text)).sense(egui::Sense::click()));
                if let Some(hex) = problem.hex
                    && label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
                {
                    self.canvas.chart.point_out(hex);
                }
            }
        });
    }
}

//! The "Anywhere on Earth" tab, which cuts a map from a box at a chosen scale, with suggested or listed places.

use std::path::PathBuf;

use egui::Ui;

use crate::files::{Problems, SourceFile, english};
use crate::map::MapDraft;
use crate::map::earth::{self, CutMap};
use crate::window::app::AppRequest;
use crate::window::editor::world_picker::WorldPicker;
use crate::window::file_request::{FileKind, PendingFileChoice};
use crate::window::theme;

/// The scales that have a button, in miles to a hex. Any other can be typed.
const COMMON_SCALES: [u8; 4] = [10, 15, earth::USUAL_MILES, 50];
const MOST_REFUSALS_SHOWN: usize = 4;
const HEIGHT_OF_THE_CONTROLS: f32 = 370.0;

pub struct EarthTab {
    picker: WorldPicker,
    miles: u8,
    /// The user's list of places. It is read at each cut, so that it can be mended and tried again.
    list: Option<PathBuf>,
    chosen_list: PendingFileChoice,
    refusal: Problems,
    /// A map that waits for the user to read which places had to move.
    cut: Option<CutMap>,
}

impl EarthTab {
    pub fn new() -> Self {
        Self {
            picker: WorldPicker::new(),
            miles: earth::USUAL_MILES,
            list: None,
            chosen_list: PendingFileChoice::default(),
            refusal: Problems::default(),
            cut: None,
        }
    }

    /// Returns the map, once it is to be opened.
    pub fn show(&mut self, ui: &mut Ui, request: &mut Option<AppRequest>) -> Option<MapDraft> {
        if self.cut.is_some() {
            return self.moved_places(ui);
        }
        let refusal_lines = self.refusal.0.len().min(MOST_REFUSALS_SHOWN + 1) as f32;
        self.picker
            .show(ui, ui.ctx().content_rect().height() - HEIGHT_OF_THE_CONTROLS - 26.0 * refusal_lines);
        self.scale_choice(ui);
        self.places_choice(ui, request);
        if theme::wide_button(ui, "Cut the map", true).clicked() {
            match self.cut_the_map() {
                Ok(cut) if cut.moved.is_empty() => return Some(cut.draft),
                Ok(cut) => (self.cut, self.refusal) = (Some(cut), Problems::default()),
                Err(problems) => self.refusal = problems,
            }
        }
        for problem in self.refusal.0.iter().take(MOST_REFUSALS_SHOWN) {
            let line =
                problem.place.as_ref().map(|line| format!("In the list, {line}: ")).unwrap_or_default();
            ui.label(theme::warning(english::sentence(line + &problem.cause)));
        }
        if self.refusal.0.len() > MOST_REFUSALS_SHOWN {
            ui.label(theme::warning(format!("And {} more.", self.refusal.0.len() - MOST_REFUSALS_SHOWN)));
        }
        None
    }

    fn cut_the_map(&self) -> Result<CutMap, Problems> {
        let list = self.list.as_deref().map(SourceFile::read_sheet).transpose()?;
        earth::cut_at(self.picker.bounds, self.miles, list.as_ref())
    }

    fn scale_choice(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            let caption = ui.label("Miles to a hex");
            theme::choice(ui, &mut self.miles, COMMON_SCALES.map(|miles| (miles, miles.to_string())));
            ui.label("or");
            let field = egui::DragValue::new(&mut self.miles).range(earth::SCALES);
            ui.add(field).labelled_by(caption.id);
            ui.label(match self.picker.bounds.frame_at(self.miles) {
                Ok(frame) => theme::aside(format!(
                    "{} by {} hexes. Silesia and Bohemia, for four countries, is 23 by 19.",
                    frame.columns, frame.rows
                )),
                Err(refusal) => theme::warning(english::sentence(refusal)),
            });
        });
    }

    fn places_choice(&mut self, ui: &mut Ui, request: &mut Option<AppRequest>) {
        self.list = self.chosen_list.take().or(self.list.take());
        ui.horizontal_wrapped(|ui| {
            ui.label("Places");
            if theme::option(ui, "Those of the period", self.list.is_none()).clicked() {
                self.list = None;
            }
            if theme::option(ui, "A list of my own…", self.list.is_some()).clicked() {
                let file = self.chosen_list.ask("Open a list of places", FileKind::ANY_SHEET);
                *request =
                    Some(file.or_by_command("musket map from-earth --box BOX --places FILE -o MAP").into());
            }
            ui.label(theme::aside(match self.list.as_ref().and_then(|list| list.file_name()) {
                Some(name) => name.to_string_lossy(),
                None => "A list is a spreadsheet of Name, Latitude, Longitude and Class.".into(),
            }));
        });
    }

    fn moved_places(&mut self, ui: &mut Ui) -> Option<MapDraft> {
        ui.label("A hex holds one place, and rivers run between hexes, so not every place could stay just where it lies.");
        egui::ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]).show(ui, |ui| {
            for problem in self.cut.iter().flat_map(|cut| &cut.moved) {
                ui.label(english::sentence(&problem.cause));
            }
        });
        ui.label(theme::aside(
            "With fewer miles to a hex they move less. You can also drag any place in the editor.",
        ));
        if theme::wide_button(ui, "Open the map", true).clicked() {
            return self.cut.take().map(|cut| cut.draft);
        }
        if theme::wide_button(ui, "Go back", false).clicked() {
            self.cut = None;
        }
        None
    }
}

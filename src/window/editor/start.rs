//! Choosing what to begin from.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::globe::Globe;
use crate::campaign::recent::RecentFiles;
use crate::campaign::{fresh_seed, shelf};
use crate::files::{Problems, words};
use crate::map::tiled::{self, Import, TileName};
use crate::map::{Draft, Terrain, continent, earth};
use crate::rules::random;
use crate::rules::recovery::Recovery;
use crate::rules::work::{Files, Work};
use crate::window::app::Request;
use crate::window::file_request::{ChosenFile, FileKind};
use crate::window::{fields, theme};

enum Page {
    Earth(Box<Globe>),
    Blank,
    Random,
    Open,
    /// What each tile of a Tiled map is to be.
    Tiles(Box<Import>, Vec<(TileName, Terrain)>),
}

pub struct Beginning {
    pub work: Work,
    pub files: Files,
    pub is_saved: bool,
    /// The copy that it has been recovered from.
    pub recovery: Option<Recovery>,
}

impl Beginning {
    pub fn opened((work, files): (Work, Files)) -> Self {
        Self { work, files, is_saved: true, recovery: None }
    }

    fn new(map: Draft) -> Self {
        Self { is_saved: false, ..Self::opened((Work::of_a_map(map), Files::default())) }
    }
}

pub struct StartDialog {
    page: Page,
    recent: Vec<PathBuf>,
    /// To be opened.
    file: ChosenFile,
    unsaved: Vec<Recovery>,
    size: [u16; 2],
    countries: usize,
    refusal: Option<String>,
}

impl StartDialog {
    pub fn new(home: &Path) -> Self {
        Self {
            page: Page::Earth(Box::new(Globe::new())),
            recent: RecentFiles::under(home).ending_in(".ron"),
            file: ChosenFile::default(),
            unsaved: Recovery::all(home),
            size: [24, 18],
            countries: 4,
            refusal: None,
        }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, request: &mut Option<Request>) -> bool {
        theme::dialog(ui, "Make a map", 900.0, |ui| {
            let recovered = self.offer_recovery(ui);
            ui.horizontal(|ui| {
                let is_on = [
                    matches!(self.page, Page::Earth(_)),
                    matches!(self.page, Page::Blank),
                    matches!(self.page, Page::Random),
                    matches!(self.page, Page::Open | Page::Tiles(..)),
                ];
                let labels =
                    ["Anywhere on Earth", "A blank map", "A random continent", "Open a map or scenario"]
                        .into_iter()
                        .zip(is_on);
                match labels
                    .map(|(label, is_on)| theme::option(ui, label, is_on).clicked())
                    .collect::<Vec<_>>()[..]
                {
                    [true, ..] => self.page = Page::Earth(Box::new(Globe::new())),
                    [_, true, ..] => self.page = Page::Blank,
                    [.., true, _] => self.page = Page::Random,
                    [.., true] => self.page = Page::Open,
                    _ => {}
                }
            });
            ui.separator();
            let opened = self.file.take().and_then(|path| self.open(&path));
            match self.page(ui, request).or(recovered).or(opened) {
                Some(Ok(beginning)) => *request = Some(Request::Edit(Box::new(beginning))),
                Some(Err(problems)) => self.refusal = Some(problems.to_string()),
                None => {}
            }
            self.refusal.iter().for_each(|refusal| {
                drop(ui.label(theme::warning(refusal.lines().take(4).collect::<Vec<_>>().join("\n"))))
            });
        })
    }

    fn offer_recovery(&mut self, ui: &mut Ui) -> Option<Result<Beginning, Problems>> {
        // One at a time leaves room for the rest of the dialog.
        let (recovery, others) = self.unsaved.split_first()?;
        let more = if others.is_empty() { String::new() } else { format!(", with {} more", others.len()) };
        let [is_wanted, is_discarded, is_passed] = ui
            .horizontal(|ui| {
                ui.label(theme::warning(format!("{} was left unsaved{more}.", recovery.name)));
                [
                    theme::button(ui, "Recover it").clicked(),
                    theme::link(ui, "Discard it").clicked(),
                    !others.is_empty() && theme::link(ui, "The next").clicked(),
                ]
            })
            .inner;
        let recovered = is_wanted.then(|| {
            recovery.restore().map(|work| Beginning {
                work,
                files: Files::default(),
                is_saved: false,
                recovery: Some(recovery.clone()),
            })
        });
        if is_discarded {
            self.unsaved.remove(0).forget();
        } else if is_passed {
            self.unsaved.rotate_left(1);
        }
        recovered
    }

    fn open(&mut self, path: &Path) -> Option<Result<Beginning, Problems>> {
        if !tiled::is_tiled(path) {
            return Some(Work::open(&path.to_string_lossy()).map(Beginning::opened));
        }
        Import::read(path).map(|import| self.import(import)).map_err(Problems::from).transpose()
    }

    /// `None` if it must first ask what some of the tiles are.
    pub fn import(&mut self, import: Import) -> Option<Beginning> {
        if import.unknown.is_empty() {
            return Some(Beginning::new(import.finish(|_, _| Terrain::Open)));
        }
        let answers = import.unknown.keys().map(|tile| (tile.clone(), Terrain::Open)).collect();
        self.page = Page::Tiles(Box::new(import), answers);
        None
    }

    fn page(&mut self, ui: &mut Ui, request: &mut Option<Request>) -> Option<Result<Beginning, Problems>> {
        let new = Beginning::new;
        let open = |name: &str| Work::open(name).map(Beginning::opened);
        match &mut self.page {
            Page::Earth(globe) => {
                globe.show(ui);
                theme::wide_button(ui, "Cut the map", true)
                    .clicked()
                    .then(|| earth::cut(globe.bounds, None).map(new))
            }
            Page::Blank => {
                for (caption, side) in ["Columns", "Rows"].into_iter().zip(&mut self.size) {
                    theme::fact(ui, caption, |ui| ui.add(egui::Slider::new(side, 4..=400).logarithmic(true)));
                }
                ui.label(theme::aside(
                    "A hex is 25 miles. A country needs about a hundred hexes, and the map can be resized later.",
                ));
                theme::wide_button(ui, "Begin", true)
                    .clicked()
                    .then(|| Ok(new(Draft::new("A new map", self.size[0], self.size[1], |_| Terrain::Open))))
            }
            Page::Random => {
                theme::fact(ui, "Countries", |ui| {
                    ui.add(egui::Slider::new(&mut self.countries, continent::COUNTRIES))
                });
                theme::wide_button(ui, "Begin", true)
                    .clicked()
                    .then(|| open(&random::name(self.countries, fresh_seed() % 10_000)))
            }
            Page::Open => {
                let mut chosen = None;
                ui.horizontal_wrapped(|ui| {
                    for name in shelf::names() {
                        if theme::button(ui, &name).clicked() {
                            chosen = Some(name);
                        }
                    }
                    for path in &self.recent {
                        let label = path.file_name().unwrap_or_default().to_string_lossy();
                        if theme::button(ui, &label).on_hover_text(path.display().to_string()).clicked() {
                            chosen = Some(path.to_string_lossy().into());
                        }
                    }
                });
                if theme::wide_button(ui, "Open a file…", true).clicked() {
                    let file = self.file.ask("Open a map or a scenario", FileKind::ANY_DRAWING);
                    *request = Some(file.or_by_command("musket edit FILE").into());
                }
                chosen.map(|name| open(&name))
            }
            Page::Tiles(import, answers) => {
                ui.label("These tiles do not say what terrain they are. They go by their numbers in Tiled.");
                let terrains = Terrain::ALL.map(|terrain| (terrain, words::capitalise(terrain.word())));
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for ((tile, terrain), hexes) in answers.iter_mut().zip(import.unknown.values()).take(300)
                    {
                        ui.horizontal(|ui| {
                            fields::menu(ui, &*tile, terrain, &terrains);
                            ui.label(format!(
                                "Tile {} of {}, in {}",
                                tile.1,
                                tile.0,
                                words::count(hexes.len(), "hex", "hexes")
                            ));
                        });
                    }
                });
                let answer = |tile: &TileName, _| {
                    answers.iter().find(|it| it.0 == *tile).map_or(Terrain::Open, |it| it.1)
                };
                theme::wide_button(ui, "Import", true)
                    .clicked()
                    .then(|| Ok(new(import.clone().finish(answer))))
            }
        }
    }
}

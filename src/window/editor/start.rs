//! The dialog before the editor opens, where the user makes a new map, opens a file or recovers unsaved work.

mod earth_tab;

use std::path::{Path, PathBuf};

use egui::Ui;

use self::earth_tab::EarthTab;
use crate::campaign::recent::RecentFiles;
use crate::campaign::{fresh_seed, shelf};
use crate::files::{Problems, english};
use crate::map::tiled::{self, TiledImport, TilesetAndTileNumber};
use crate::map::{MapDraft, Terrain, continent};
use crate::rules::editing::{DocumentFiles, EditorDocument};
use crate::rules::random;
use crate::rules::recovery::RecoveryCopy;
use crate::window::app::AppRequest;
use crate::window::file_request::{FileKind, PendingFileChoice};
use crate::window::{fields, theme};

/// The tab of the "Make a map" dialog that is showing.
enum MakeAMapTab {
    Earth(Box<EarthTab>),
    Blank,
    Random,
    Open,
    /// Asks which terrain each unrecognised tile of a map from the Tiled editor stands for.
    Tiles(Box<TiledImport>, Vec<(TilesetAndTileNumber, Terrain)>),
}

/// What the editor opens with: a document, its files, and whether it is already saved in them.
pub struct EditorStart {
    pub document: EditorDocument,
    pub files: DocumentFiles,
    pub is_saved: bool,
    /// The recovery copy that the document was restored from, if it was.
    pub recovery: Option<RecoveryCopy>,
}

impl EditorStart {
    pub fn opened((document, files): (EditorDocument, DocumentFiles)) -> Self {
        Self { document, files, is_saved: true, recovery: None }
    }

    fn new_map(draft: MapDraft) -> Self {
        Self {
            document: EditorDocument::Map(draft),
            files: DocumentFiles::default(),
            is_saved: false,
            recovery: None,
        }
    }

    fn open(name: &str) -> Result<Self, Problems> {
        EditorDocument::open(name).map(Self::opened)
    }

    fn recover(recovery: &RecoveryCopy) -> Result<Self, Problems> {
        let document = recovery.restore()?;
        Ok(Self {
            document,
            files: DocumentFiles::default(),
            is_saved: false,
            recovery: Some(recovery.clone()),
        })
    }
}

/// The "Make a map" dialog, which chooses what the editor opens with.
pub struct MakeAMapDialog {
    tab: MakeAMapTab,
    recent: Vec<PathBuf>,
    /// Receives the map or scenario file that the user picks to open.
    file: PendingFileChoice,
    unsaved: Vec<RecoveryCopy>,
    /// The columns and rows for a blank map.
    size: [u16; 2],
    /// The number of countries for a random continent.
    countries: usize,
    refusal: Option<String>,
}

impl MakeAMapDialog {
    pub fn new(home: &Path) -> Self {
        Self {
            tab: MakeAMapTab::Earth(Box::new(EarthTab::new())),
            recent: RecentFiles::under(home).maps_and_scenarios(),
            file: PendingFileChoice::default(),
            unsaved: RecoveryCopy::all(home),
            size: [24, 18],
            countries: 4,
            refusal: None,
        }
    }

    /// Returns whether the dialog is still open.
    pub fn show(&mut self, ui: &Ui, request: &mut Option<AppRequest>) -> bool {
        theme::dialog(ui, "Make a map", 900.0, |ui| {
            let recovered = self.offer_recovery(ui);
            ui.horizontal(|ui| self.tab_buttons(ui));
            ui.separator();
            let opened = self.file.take().and_then(|path| self.open(&path));
            match self.show_tab(ui, request).or(recovered).or(opened) {
                Some(Ok(editor_start)) => *request = Some(AppRequest::Edit(Box::new(editor_start))),
                Some(Err(problems)) => self.refusal = Some(problems.to_string()),
                None => {}
            }
            if let Some(refusal) = &self.refusal {
                let first_lines: Vec<_> = refusal.lines().take(4).collect();
                ui.label(theme::warning(first_lines.join("\n")));
            }
        })
    }

    fn tab_buttons(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        if theme::option(ui, "Anywhere on Earth", matches!(self.tab, MakeAMapTab::Earth(_))).clicked() {
            chosen = Some(MakeAMapTab::Earth(Box::new(EarthTab::new())));
        }
        if theme::option(ui, "A blank map", matches!(self.tab, MakeAMapTab::Blank)).clicked() {
            chosen = Some(MakeAMapTab::Blank);
        }
        if theme::option(ui, "A random continent", matches!(self.tab, MakeAMapTab::Random)).clicked() {
            chosen = Some(MakeAMapTab::Random);
        }
        if theme::option(
            ui,
            "Open a map or scenario",
            matches!(self.tab, MakeAMapTab::Open | MakeAMapTab::Tiles(..)),
        )
        .clicked()
        {
            chosen = Some(MakeAMapTab::Open);
        }
        if let Some(tab) = chosen {
            self.tab = tab;
        }
    }

    fn offer_recovery(&mut self, ui: &mut Ui) -> Option<Result<EditorStart, Problems>> {
        // Only one recovery copy is offered at a time, to leave room for the rest of the dialog.
        let (recovery, others) = self.unsaved.split_first()?;
        let more = if others.is_empty() { String::new() } else { format!(", with {} more", others.len()) };
        let mut recovered = None;
        let mut is_discarded = false;
        let mut is_passed = false;
        ui.horizontal(|ui| {
            ui.label(theme::warning(format!("{} was left unsaved{more}.", recovery.name)));
            if theme::button(ui, "Recover it").clicked() {
                recovered = Some(EditorStart::recover(recovery));
            }
            is_discarded = theme::link(ui, "Discard it").clicked();
            is_passed = !others.is_empty() && theme::link(ui, "The next").clicked();
        });
        if is_discarded {
            self.unsaved.remove(0).forget();
        } else if is_passed {
            self.unsaved.rotate_left(1);
        }
        recovered
    }

    fn open(&mut self, path: &Path) -> Option<Result<EditorStart, Problems>> {
        if !tiled::is_tiled(path) {
            return Some(EditorStart::open(&path.to_string_lossy()));
        }
        match TiledImport::read(path) {
            Ok(import) => self.import(import).map(Ok),
            Err(problem) => Some(Err(problem.into())),
        }
    }

    /// Converts a map from the Tiled editor. Returns `None` if the user must first identify some of its tiles.
    pub fn import(&mut self, import: TiledImport) -> Option<EditorStart> {
        if import.unknown.is_empty() {
            return Some(EditorStart::new_map(import.finish(|_, _| Terrain::Open)));
        }
        let answers = import.unknown.keys().map(|tile| (tile.clone(), Terrain::Open)).collect();
        self.tab = MakeAMapTab::Tiles(Box::new(import), answers);
        None
    }

    fn show_tab(
        &mut self,
        ui: &mut Ui,
        request: &mut Option<AppRequest>,
    ) -> Option<Result<EditorStart, Problems>> {
        match &mut self.tab {
            MakeAMapTab::Earth(tab) => tab.show(ui, request).map(EditorStart::new_map).map(Ok),
            MakeAMapTab::Blank => self.blank_tab(ui).map(Ok),
            MakeAMapTab::Random => self.random_tab(ui),
            MakeAMapTab::Open => self.open_tab(ui, request),
            MakeAMapTab::Tiles(import, answers) => tiles_tab(ui, import, answers).map(Ok),
        }
    }

    fn blank_tab(&mut self, ui: &mut Ui) -> Option<EditorStart> {
        for (caption, length) in ["Columns", "Rows"].into_iter().zip(&mut self.size) {
            theme::fact(ui, caption, |ui| ui.add(egui::Slider::new(length, 4..=400).logarithmic(true)));
        }
        ui.label(theme::aside(
            "A hex is 25 miles. A country needs about a hundred hexes, and the map can be resized later.",
        ));
        let [columns, rows] = self.size;
        let is_begun = theme::wide_button(ui, "Begin", true).clicked();
        is_begun.then(|| EditorStart::new_map(MapDraft::new("A new map", columns, rows, |_| Terrain::Open)))
    }

    fn random_tab(&mut self, ui: &mut Ui) -> Option<Result<EditorStart, Problems>> {
        theme::fact(ui, "Countries", |ui| {
            ui.add(egui::Slider::new(&mut self.countries, continent::COUNTRIES))
        });
        let is_begun = theme::wide_button(ui, "Begin", true).clicked();
        is_begun.then(|| EditorStart::open(&random::name(self.countries, fresh_seed() % 10_000)))
    }

    fn open_tab(
        &self,
        ui: &mut Ui,
        request: &mut Option<AppRequest>,
    ) -> Option<Result<EditorStart, Problems>> {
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
        chosen.map(|name| EditorStart::open(&name))
    }
}

fn tiles_tab(
    ui: &mut Ui,
    import: &TiledImport,
    answers: &mut [(TilesetAndTileNumber, Terrain)],
) -> Option<EditorStart> {
    ui.label("These tiles do not say what terrain they are. They go by their numbers in Tiled.");
    let terrains = Terrain::ALL.map(|terrain| (terrain, english::capitalise(terrain.word())));
    egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        for ((tile, terrain), hexes) in answers.iter_mut().zip(import.unknown.values()).take(300) {
            ui.horizontal(|ui| {
                fields::menu(ui, &*tile, terrain, &terrains);
                let hexes = english::count(hexes.len(), "hex", "hexes");
                ui.label(format!("Tile {} of {}, in {hexes}", tile.1, tile.0));
            });
        }
    });
    let terrain_of = |tile: &TilesetAndTileNumber, _| {
        answers.iter().find(|(answered, _)| answered == tile).map_or(Terrain::Open, |&(_, terrain)| terrain)
    };
    let is_imported = theme::wide_button(ui, "Import", true).clicked();
    is_imported.then(|| EditorStart::new_map(import.clone().finish(terrain_of)))
}

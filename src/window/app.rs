//! Which screen is up, and going between them.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::chart_view::ChartView;
use super::editor::{Beginning, Editor, StartDialog};
use super::manual::Manual;
use super::saves::Saves;
use super::screens::leaving::Leaving;
use super::screens::load::LoadDialog;
use super::screens::save::SaveDialog;
use super::screens::setup::SetupScreen;
use super::screens::title::TitleScreen;
use super::settings::Settings;
use super::sitting::Sitting;
use super::{books, theme};
use crate::files::Problem;
use crate::rules::{Game, Launch, Opening};

/// What a screen asks of the app.
pub enum Request {
    Title,
    NewCampaign,
    Begin(Box<Opening>),
    ChooseSave,
    /// Something to draw or edit.
    ChooseMap,
    Edit(Box<Beginning>),
    Load(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
    /// To the week that is kept in this file.
    GoBack(PathBuf),
    SaveAndThen(Box<Request>),
    /// Leaves the campaign with no further warning.
    Anyway(Box<Request>),
    Manual,
    Keys,
    Settings,
    Guide,
    Complain(String),
    Quit,
}

pub enum Screen {
    Title(Box<TitleScreen>),
    Setup(Box<SetupScreen>),
    Campaign(Box<dyn Sitting>),
    Editor(Box<Editor>),
}

enum Dialog {
    Load(LoadDialog),
    Start(Box<StartDialog>),
    Save(SaveDialog),
    Manual(Manual),
    Settings,
    Leaving(Leaving),
}

pub struct App {
    pub screen: Screen,
    dialog: Option<Dialog>,
    complaint: Option<String>,
    pub settings: Settings,
    /// As they are on disk.
    remembered: Settings,
    settings_file: PathBuf,
    saves: Saves,
    home: PathBuf,
    /// The editor, while its scenario is being played.
    parked: Option<Screen>,
    pub wants_to_quit: bool,
}

impl App {
    /// `home` is where the saves and settings are kept.
    pub fn new(launch: Launch, home: PathBuf) -> Self {
        let (saves, settings_file) = (Saves(home.join("saves")), home.join("settings.ron"));
        let read = Settings::read(&settings_file);
        let complaint =
            read.as_ref().err().map(|problem| format!("{problem}\n\nThe usual settings are in use."));
        let settings = read.unwrap_or_default();
        let dialog =
            matches!(launch, Launch::Editor(None)).then(|| Dialog::Start(Box::new(StartDialog::new(&home))));
        let screen = match launch {
            Launch::Campaign(opening) => Screen::Campaign(books::open(*opening, saves.clone())),
            Launch::Editor(Some(opened)) => {
                Screen::Editor(Box::new(Editor::new(Beginning::opened(*opened), &home)))
            }
            Launch::Title | Launch::Editor(None) => Screen::Title(Box::new(TitleScreen::new(&saves))),
        };
        Self {
            screen,
            dialog,
            home,
            parked: None,
            complaint,
            settings,
            remembered: settings,
            settings_file,
            saves,

            wants_to_quit: false,
        }
    }

    pub fn chart(&self) -> Option<&ChartView> {
        match &self.screen {
            Screen::Title(title) => title.chart(),
            Screen::Setup(setup) => setup.chart(),
            Screen::Campaign(session) => Some(session.chart()),
            Screen::Editor(editor) => Some(editor.chart()),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if !theme::install(ui.ctx()) {
            return;
        }
        self.settings.apply_scale(ui.ctx());
        theme::spotlight(ui.ctx(), None);
        let mut request = match &mut self.screen {
            Screen::Title(title) => title.show(ui),
            Screen::Setup(setup) => setup.show(ui),
            Screen::Campaign(session) => session.show(ui, &mut self.settings),
            Screen::Editor(editor) => editor.show(ui, &mut self.settings),
        };
        self.dialog.take_if(|dialog| match dialog {
            Dialog::Load(load) => !load.show(ui, &mut request),
            Dialog::Save(save) => !save.show(ui, &self.saves, &mut request),
            Dialog::Manual(manual) => !manual.show(ui),
            Dialog::Settings => !self.settings.show(ui),
            Dialog::Start(start) => {
                let mut beginning = None;
                let is_open = start.show(ui, &mut beginning);
                request = beginning.map(|it| Request::Edit(Box::new(it))).or(request.take());
                !is_open
            }
            Dialog::Leaving(leaving) => !leaving.show(ui, &mut request),
        });
        self.complaint.take_if(|text| {
            !theme::dialog(ui, "That could not be done", 680.0, |ui| {
                egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| ui.label(text.as_str()));
            })
        });
        if let Some(request) = request {
            self.handle(request);
            ui.ctx().request_repaint();
        }
        // The window's size changes many times in one drag, so it waits for the next writing.
        let size = ui.ctx().viewport_rect().size() * ui.ctx().zoom_factor();
        self.settings.window = (size.x.round() as u16, size.y.round() as u16);
        if (Settings { window: self.remembered.window, ..self.settings }) != self.remembered {
            self.complaint = self.remember_settings().err().map(|problem| problem.to_string());
            ui.ctx().request_repaint();
        }
    }

    fn remember_settings(&mut self) -> Result<(), Problem> {
        if std::mem::replace(&mut self.remembered, self.settings) == self.settings {
            return Ok(());
        }
        self.settings.write(&self.settings_file)
    }

    pub fn handle(&mut self, request: Request) {
        self.complaint = self.grant(request).err();
    }

    fn go_to(&mut self, screen: impl FnOnce(&Saves) -> Screen) {
        (self.screen, self.dialog) = (screen(&self.saves), None);
    }

    fn grant(&mut self, request: Request) -> Result<(), String> {
        use Request::{Begin, Edit, GoBack, Load, NewCampaign, Quit, Title};
        let warning = match (&request, &mut self.screen) {
            (Title | NewCampaign | Begin(_) | Load(_) | GoBack(_) | Quit, Screen::Campaign(session)) => {
                session.finish()
            }
            (Title | Edit(_) | Quit, Screen::Editor(editor)) => editor.finish(),
            _ => None,
        };
        let Some(warning) = warning else { return self.carry_out(request) };
        self.dialog = Some(Dialog::Leaving(Leaving { warning, wish: Some(Box::new(request)) }));
        Ok(())
    }

    fn open(&mut self, file: &Path, path: Option<PathBuf>) -> Result<(), String> {
        let game = Game::load(file).map_err(|problems| problems.to_string())?;
        self.carry_out(Request::Begin(Box::new(Opening { game, path, players: Vec::new() })))
    }

    fn carry_out(&mut self, request: Request) -> Result<(), String> {
        match (request, &mut self.screen) {
            (Request::Title, _) => self.go_to(|saves| Screen::Title(Box::new(TitleScreen::new(saves)))),
            (Request::NewCampaign, _) => self.go_to(|_| Screen::Setup(Box::new(SetupScreen::new()))),
            (Request::Begin(opening), Screen::Editor(editor)) => {
                editor.finish();
                let campaign = Screen::Campaign(books::open(*opening, self.saves.clone()));
                self.parked = Some(std::mem::replace(&mut self.screen, campaign));
            }
            (Request::ChooseMap, _) => match self.parked.take() {
                Some(editor) => self.go_to(|_| editor),
                None => self.dialog = Some(Dialog::Start(Box::new(StartDialog::new(&self.home)))),
            },
            (Request::Edit(beginning), _) => {
                let editor = Editor::new(*beginning, &self.home);
                self.go_to(|_| Screen::Editor(Box::new(editor)));
            }
            (request @ (Request::Save | Request::SaveAs), Screen::Editor(editor)) => {
                editor.save(matches!(request, Request::SaveAs));
            }
            (Request::SaveAndThen(wish), Screen::Editor(editor)) => {
                if editor.save(false) {
                    self.grant(*wish)?;
                }
            }
            (Request::Begin(opening), _) => {
                self.go_to(|saves| Screen::Campaign(books::open(*opening, saves.clone())))
            }
            (Request::Anyway(wish), _) => self.carry_out(*wish)?,
            (Request::SaveAndThen(wish), _) => {
                self.carry_out(Request::Save)?;
                // Unless the campaign has to be given a name first.
                if self.dialog.is_none() {
                    self.grant(*wish)?;
                }
            }
            (Request::GoBack(week), _) => self.open(&week, None)?,
            (Request::ChooseSave, _) => self.dialog = Some(Dialog::Load(LoadDialog::new(&self.saves))),
            (Request::Load(path), _) => self.open(&path, Some(path.clone()))?,
            (Request::Save, Screen::Campaign(session)) => {
                let request = session.path().map_or(Request::SaveAs, Request::SaveTo);
                self.grant(request)?;
            }
            (Request::SaveAs, Screen::Campaign(session)) => {
                self.dialog = Some(Dialog::Save(SaveDialog::new(session.suggested_name())))
            }
            (Request::SaveTo(path), Screen::Campaign(session)) => {
                session.save_to(path)?;
                self.dialog = None;
            }
            (Request::Save | Request::SaveAs | Request::SaveTo(_), _) => {}
            (Request::Settings, _) => self.dialog = Some(Dialog::Settings),
            (Request::Guide, _) => self.grant(Request::Begin(Box::new(books::first_campaign()?)))?,
            (request @ (Request::Manual | Request::Keys), screen) => {
                let pages = if let Screen::Campaign(session) = screen {
                    session.manual()
                } else {
                    books::whole_manual()
                };
                self.dialog = Some(Dialog::Manual(Manual::new(pages, matches!(request, Request::Keys))));
            }
            (Request::Complain(text), _) => return Err(text),
            (Request::Quit, _) => {
                self.remember_settings().ok();
                self.wants_to_quit = true;
            }
        }
        Ok(())
    }
}

//! Which screen is up, and going between them.

use std::path::PathBuf;

use egui::Ui;

use super::{
    books::{self, Session},
    chart_view::ChartView,
    manual::Manual,
    saves::Saves,
    screens::{load::LoadDialog, save::SaveDialog, setup::SetupScreen, title::TitleScreen},
    settings::Settings,
    theme,
};
use crate::{
    files::Problem,
    rules::{Game, Opening},
};

/// What a screen asks of the app.
pub enum Request {
    Title,
    NewCampaign,
    Begin(Box<Opening>),
    ChooseSave,
    Load(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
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
    Campaign(Box<Session>),
}

enum Dialog {
    Load(LoadDialog),
    Save(SaveDialog),
    Manual(Manual),
    Settings,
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
    is_warned_of_loss: bool,
    pub wants_to_quit: bool,
}

impl App {
    /// `home` is where the saves and settings are kept.
    pub fn new(opening: Option<Opening>, home: PathBuf) -> Self {
        let (saves, settings_file) = (Saves(home.join("saves")), home.join("settings.ron"));
        let read = Settings::read(&settings_file);
        let complaint =
            read.as_ref().err().map(|problem| format!("{problem}\n\nThe usual settings are in use."));
        let settings = read.unwrap_or_default();
        let screen = match opening {
            Some(opening) => Screen::Campaign(Box::new(Session::open(opening, saves.clone()))),
            None => Screen::Title(Box::new(TitleScreen::new(&saves))),
        };
        Self {
            screen,
            dialog: None,
            complaint,
            settings,
            remembered: settings,
            settings_file,
            saves,
            is_warned_of_loss: false,
            wants_to_quit: false,
        }
    }

    pub fn chart(&self) -> Option<&ChartView> {
        match &self.screen {
            Screen::Title(title) => title.chart(),
            Screen::Setup(setup) => setup.chart(),
            Screen::Campaign(session) => Some(session.chart()),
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
        };
        self.dialog.take_if(|dialog| match dialog {
            Dialog::Load(load) => !load.show(ui, &mut request),
            Dialog::Save(save) => !save.show(ui, &self.saves, &mut request),
            Dialog::Manual(manual) => !manual.show(ui),
            Dialog::Settings => !self.settings.show(ui),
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

    /// A campaign that cannot be autosaved stays open, unless the player has been told so and still leaves.
    fn leave_campaign(&mut self) -> Result<(), String> {
        let Screen::Campaign(session) = &mut self.screen else { return Ok(()) };
        let was_warned = std::mem::take(&mut self.is_warned_of_loss);
        let Some(problem) = session.autosave().err().filter(|_| !was_warned) else { return Ok(()) };
        self.is_warned_of_loss = true;
        Err(format!(
            "{problem}\n\nSave the campaign somewhere else. If you leave again without doing so, it is lost."
        ))
    }

    fn go_to(&mut self, screen: impl FnOnce(&Saves) -> Screen) -> Result<(), String> {
        self.leave_campaign()?;
        (self.screen, self.dialog) = (screen(&self.saves), None);
        Ok(())
    }

    fn grant(&mut self, request: Request) -> Result<(), String> {
        match (request, &mut self.screen) {
            (Request::Title, _) => self.go_to(|saves| Screen::Title(Box::new(TitleScreen::new(saves))))?,
            (Request::NewCampaign, _) => self.go_to(|_| Screen::Setup(Box::new(SetupScreen::new())))?,
            (Request::Begin(opening), _) => {
                self.go_to(|saves| Screen::Campaign(Box::new(Session::open(*opening, saves.clone()))))?
            }
            (Request::ChooseSave, _) => self.dialog = Some(Dialog::Load(LoadDialog::new(&self.saves))),
            (Request::Load(path), _) => {
                let game = Game::load(&path).map_err(|problems| problems.to_string())?;
                self.grant(Request::Begin(Box::new(Opening {
                    game,
                    path: Some(path),
                    players: Vec::new(),
                })))?;
            }
            (Request::Save, Screen::Campaign(session)) => {
                let request = session.path().map_or(Request::SaveAs, Request::SaveTo);
                self.grant(request)?;
            }
            (Request::SaveAs, Screen::Campaign(session)) => {
                self.dialog = Some(Dialog::Save(SaveDialog::new(session.suggested_name())))
            }
            (Request::SaveTo(path), Screen::Campaign(session)) => {
                session.save_to(path).map_err(|problem| problem.to_string())?;
                self.dialog = None;
            }
            (Request::Save | Request::SaveAs | Request::SaveTo(_), _) => {}
            (Request::Settings, _) => self.dialog = Some(Dialog::Settings),
            (Request::Guide, _) => self.grant(Request::Begin(Box::new(books::first_campaign()?)))?,
            (request @ (Request::Manual | Request::Keys), screen) => {
                let session = if let Screen::Campaign(session) = screen { Some(&**session) } else { None };
                self.dialog = Some(Dialog::Manual(Manual::new(
                    books::rulebook(session),
                    matches!(request, Request::Keys),
                )));
            }
            (Request::Complain(text), _) => return Err(text),
            (Request::Quit, _) => {
                self.leave_campaign()?;
                self.remember_settings().ok();
                self.wants_to_quit = true;
            }
        }
        Ok(())
    }
}

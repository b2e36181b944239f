//! The guided first campaign: starting it, and showing each lesson's card.

mod lessons;

use egui::{Stroke, Ui};

pub use self::lessons::TutorialGuide;
use crate::campaign::{self, CampaignSetup, ComputerLevel, CounterId};
use crate::map::Hex;
use crate::rules::{CampaignToOpen, Scenario};
use crate::window::map_view::CampaignMapWidget;
use crate::window::{probe, theme};

const SCENARIO: &str = "first-campaign";
/// With this seed, the dice favour a player who does as the guide says.
const SEED: u64 = 1;
const CHAPTERS: [&str; 9] =
    ["Aims", "Marching", "Scouting", "Merging", "Supply", "Battle", "Siege", "Garrisons", "The capital"];

pub fn first_campaign() -> Result<CampaignToOpen, String> {
    let seats = [
        ("Aldland", campaign::CountryController::Player),
        ("Brenmark", campaign::CountryController::Computer(ComputerLevel::Idle)),
    ];
    let setup = CampaignSetup {
        seed: SEED,
        seats: seats.map(|(name, controller)| (name.into(), controller)).to_vec(),
        switches: Vec::new(),
    };
    let game = Scenario::find(SCENARIO).map_err(|problems| problems.to_string())?.start(&setup)?;
    Ok(CampaignToOpen { host: game, players: Vec::new() })
}

/// The hex, counter or button that a tutorial lesson asks the player to click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LessonTarget {
    /// A hex to click as the army's destination.
    Hex(Hex),
    /// A destination that must be right-clicked, since one of the player's own counters stands there.
    OccupiedHex(Hex),
    /// One of the player's own counters, with its hex.
    Counter(Hex, CounterId),
    Button(&'static str),
    /// Nothing, since the choice is the player's own.
    Nothing,
}

/// One step of the tutorial: an explanation, a task, and the thing to click.
pub struct TutorialLesson {
    chapter: usize,
    text: String,
    task: String,
    pub target: LessonTarget,
}

impl TutorialLesson {
    /// Highlights the button that the lesson asks for.
    pub fn highlight_button(&self, ui: &Ui) {
        let label = if let LessonTarget::Button(label) = self.target { Some(label) } else { None };
        theme::spotlight(ui.ctx(), label);
    }

    /// Shows the lesson's card. Returns whether the player still wants the guide.
    pub fn show(&self, ui: &Ui, map: &mut CampaignMapWidget, selected: Option<CounterId>) -> bool {
        let counter = match self.target {
            LessonTarget::Counter(_, id) => {
                map.place_counters(selected).into_iter().find(|it| it.counter.id == Some(id))
            }
            _ => None,
        };
        let chart = &mut map.chart;
        let ringed = match self.target {
            LessonTarget::Hex(hex) => Some((hex, "guide hex")),
            LessonTarget::OccupiedHex(hex) => Some((hex, "guide occupied hex")),
            LessonTarget::Counter(hex, _) => Some((hex, "guide counter")),
            LessonTarget::Button(_) | LessonTarget::Nothing => None,
        };
        if let Some((hex, mark)) = ringed {
            // The map scrolls to each target only once, so that the player can still look elsewhere.
            let id = egui::Id::new("guide's target");
            if ui.data(|data| data.get_temp(id)) != Some(hex) {
                ui.data_mut(|data| data.insert_temp(id, hex));
                chart.reveal(hex);
            }
            let (middle, radius) = match counter {
                Some(counter) => (counter.rect.center(), counter.rect.width() * 0.9),
                None => (chart.centre_of(hex), chart.scale() * 1.15),
            };
            ui.painter_at(chart.area()).circle_stroke(middle, radius, Stroke::new(5.0, theme::AMBER));
            probe::mark(ui.ctx(), || mark.into(), middle);
        }
        // Over a narrow map the card moves down, clear of the map's buttons and the line under them.
        let drop = if chart.area().width() < 900.0 { 80.0 } else { 10.0 };
        let corner = (egui::Align2::LEFT_TOP, chart.area().left_top() + egui::vec2(10.0, drop));
        let card = theme::over_the_map(ui, "guide", corner, 14, |ui| {
            ui.set_width(290.0);
            probe::mark(ui.ctx(), || format!("lesson {}", CHAPTERS[self.chapter]), ui.cursor().min);
            ui.label(theme::aside(format!("Lesson {} of {}", self.chapter + 1, CHAPTERS.len())));
            ui.label(theme::heading(CHAPTERS[self.chapter]).color(theme::NAVY));
            ui.label(&self.text);
            ui.label(egui::RichText::new(&self.task).size(19.0).color(theme::RED));
            !theme::link(ui, "Put the guide away").clicked()
        });
        card.inner
    }
}

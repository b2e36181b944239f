//! The editor's last step: playing the scenario, or having the computer play it many times to test its balance.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread::JoinHandle;

use egui::Ui;

use crate::campaign::simulate::{self, SimulatedCampaign};
use crate::campaign::{CampaignSetup, CountryController, fresh_seed};
use crate::rules::Scenario;
use crate::rules::editing::EditorDocument;
use crate::window::app::AppRequest;
use crate::window::theme;

const GAMES: u32 = 40;
const TURNS: u32 = 480;

/// The editor's panel for playing the scenario being edited, and for testing its balance.
#[derive(Default)]
pub struct PlaytestPanel {
    running: Option<BalanceTest>,
    /// The document as it was in the last balance test, and the outcome of each game of that test.
    last_test: Option<(EditorDocument, Vec<SimulatedCampaign>)>,
}

/// A batch of computer-played games of the scenario, running on another thread.
struct BalanceTest {
    tested: EditorDocument,
    thread: JoinHandle<Result<Vec<SimulatedCampaign>, String>>,
    games_played: Arc<AtomicU32>,
    _stop: StopOnDrop,
}

/// A flag that is raised when this value is dropped, which tells a balance test to start no more games.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl BalanceTest {
    fn start(tested: EditorDocument, scenario: Scenario) -> Self {
        let games_played = Arc::new(AtomicU32::new(0));
        let is_stopped = Arc::new(AtomicBool::new(false));
        let thread = {
            let games_played = games_played.clone();
            let is_stopped = is_stopped.clone();
            std::thread::spawn(move || play_games(&scenario, &games_played, &is_stopped))
        };
        Self { tested, thread, games_played, _stop: StopOnDrop(is_stopped) }
    }
}

fn play_games(
    scenario: &Scenario,
    games_played: &AtomicU32,
    is_stopped: &AtomicBool,
) -> Result<Vec<SimulatedCampaign>, String> {
    let start_a_game = |setup: &CampaignSetup| {
        if is_stopped.load(Relaxed) {
            return Err("stopped".into());
        }
        scenario.start(setup)
    };
    let count_a_game = || {
        games_played.fetch_add(1, Relaxed);
    };
    simulate::run(
        start_a_game,
        &CampaignSetup { seed: 1, ..CampaignSetup::default() },
        GAMES,
        TURNS,
        simulate::ExtraMeasures::default(),
        count_a_game,
    )
}

impl PlaytestPanel {
    pub fn show(&mut self, ui: &mut Ui, document: &EditorDocument) -> Option<AppRequest> {
        let mut request = None;
        for name in names_to_play_as(document) {
            if theme::wide_button(ui, &format!("Play it as {name}"), false).clicked() {
                request = Some(play_as(document, name).unwrap_or_else(AppRequest::Complain));
            }
        }
        ui.separator();
        self.collect_a_finished_test();
        if let Some(test) = &self.running {
            let played = test.games_played.load(Relaxed);
            ui.label(format!("{played} of {GAMES} games are played."));
            ui.add(egui::ProgressBar::new(played as f32 / GAMES as f32).desired_height(8.0));
            ui.ctx().request_repaint_after_secs(0.2);
            if theme::link(ui, "Stop").clicked() {
                self.running = None;
            }
        } else if theme::wide_button(ui, "Test the balance", true).clicked() {
            match playable(document) {
                Ok(scenario) => self.running = Some(BalanceTest::start(document.clone(), scenario)),
                Err(refusal) => request = Some(AppRequest::Complain(refusal)),
            }
            ui.ctx().request_repaint();
        }
        if let Some((tested, outcomes)) = &self.last_test {
            show_outcomes(ui, outcomes, turns_are_called(tested));
            if tested != document {
                ui.label(theme::warning("The scenario has changed since."));
            }
        }
        request
    }

    fn collect_a_finished_test(&mut self) {
        let Some(test) = self.running.take_if(|test| test.thread.is_finished()) else { return };
        self.last_test = match test.thread.join() {
            Ok(Ok(outcomes)) => Some((test.tested, outcomes)),
            _ => None,
        };
    }
}

fn names_to_play_as(document: &EditorDocument) -> Vec<&str> {
    match document {
        EditorDocument::Map(_) => Vec::new(),
        EditorDocument::HorseAndMusket { scenario, .. } => {
            scenario.countries.iter().map(|country| &*country.name).collect()
        }
        EditorDocument::TwoSided { scenario, .. } => scenario.sides.iter().map(|side| &*side.name).collect(),
    }
}

fn turns_are_called(document: &EditorDocument) -> &'static str {
    match document {
        EditorDocument::Map(_) | EditorDocument::HorseAndMusket { .. } => "weeks",
        EditorDocument::TwoSided { scenario, .. } => scenario.rules.schema().turns,
    }
}

fn playable(document: &EditorDocument) -> Result<Scenario, String> {
    match document.playable() {
        Some(Ok((scenario, _))) => Ok(scenario),
        _ => Err("The scenario cannot be played until the problems below are mended.".into()),
    }
}

fn play_as(document: &EditorDocument, country: &str) -> Result<AppRequest, String> {
    let seats = vec![(country.to_owned(), CountryController::Player)];
    let game =
        playable(document)?.start(&CampaignSetup { seed: fresh_seed(), seats, switches: Vec::new() })?;
    Ok(AppRequest::Begin(game.into()))
}

fn show_outcomes(ui: &mut Ui, outcomes: &[SimulatedCampaign], turns: &str) {
    let mut lengths_by_winner = BTreeMap::<_, Vec<_>>::new();
    for game in outcomes {
        lengths_by_winner.entry(game.tally.winner.clone()).or_default().push(game.tally.weeks);
    }
    for (winner, mut lengths) in lengths_by_winner.into_iter().rev() {
        lengths.sort();
        let games = lengths.len();
        let median = lengths[games / 2];
        ui.label(match winner {
            Some(winner) => format!("{winner} wins {games} of {GAMES}, in about {median} {turns}."),
            None => format!("{games} of {GAMES} are undecided after {TURNS} {turns}."),
        });
        ui.add(egui::ProgressBar::new(games as f32 / GAMES as f32).desired_height(8.0));
    }
    ui.label(theme::aside("Every country was played by the general. Unless one side wins twice as often as another, they may be evenly matched. To help a side, give it a better commander or more troops, or a capital farther from the frontier."));
}

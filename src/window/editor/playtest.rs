//! The editor's last step: playing the scenario, or having the computer play it many times to test its balance.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread::JoinHandle;

use egui::Ui;

use crate::campaign::simulate::{self, SimulatedCampaign};
use crate::campaign::{CampaignSetup, CountryController, fresh_seed};
use crate::files::english;
use crate::rules::Scenario;
use crate::rules::editing::EditorDocument;
use crate::rules::editing::par::FairPar;
use crate::window::app::AppRequest;
use crate::window::theme;

const GAMES: u32 = 40;
const TURNS: u32 = 480;

/// The editor's panel for playing the scenario being edited, and for testing its balance.
#[derive(Default)]
pub struct PlaytestPanel {
    running: Option<BalanceTest>,
    last_test: Option<BalanceReport>,
}

/// What came of a balance test.
struct BalanceReport {
    /// The document as it was in the test.
    tested: EditorDocument,
    games: Vec<SimulatedCampaign>,
    fair_par: Option<FairPar>,
    /// The document as it was just after it took the fair par.
    with_the_par: Option<EditorDocument>,
}

/// A batch of computer-played games of the scenario, running on another thread.
struct BalanceTest {
    thread: JoinHandle<Result<BalanceReport, String>>,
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
            std::thread::spawn(move || {
                let games = play_games(&scenario, &games_played, &is_stopped)?;
                Ok(BalanceReport {
                    tested,
                    fair_par: FairPar::of(&scenario, &games),
                    games,
                    with_the_par: None,
                })
            })
        };
        Self { thread, games_played, _stop: StopOnDrop(is_stopped) }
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
        simulate::ExtraMeasures { standings: true, ..Default::default() },
        count_a_game,
    )
}

impl PlaytestPanel {
    pub fn show(&mut self, ui: &mut Ui, document: &mut EditorDocument) -> Option<AppRequest> {
        let mut request = None;
        for name in names_to_play_as(document) {
            if theme::wide_button(ui, &format!("Play it as {name}"), false).clicked() {
                request = Some(play_as(document, name).unwrap_or_else(AppRequest::Complain));
            }
        }
        if theme::wide_button(ui, "Save one file to share…", false).clicked() {
            request = Some(AppRequest::Share);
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
        self.last_test.as_mut().and_then(|report| report.show(ui, document)).or(request)
    }

    fn collect_a_finished_test(&mut self) {
        let Some(test) = self.running.take_if(|test| test.thread.is_finished()) else { return };
        self.last_test = test.thread.join().ok().and_then(Result::ok);
    }
}

impl BalanceReport {
    fn show(&mut self, ui: &mut Ui, document: &mut EditorDocument) -> Option<AppRequest> {
        show_outcomes(ui, &self.games, turns_are_called(&self.tested));
        let mut request = None;
        if self.with_the_par.as_ref() == Some(document) {
            ui.label("The scenario now has the fair par. The computer plays with an eye on the score, so test it again.");
        } else if self.tested != *document {
            ui.label(theme::warning("The scenario has changed since."));
        } else if let Some(fair) = &self.fair_par {
            ui.separator();
            ui.label(in_words(fair));
            if !fair.is_the_present_one && theme::wide_button(ui, "Take this par", false).clicked() {
                match fair.write_into(document) {
                    Ok(()) => self.with_the_par = Some(document.clone()),
                    Err(problems) => request = Some(AppRequest::Complain(problems.to_string())),
                }
            }
        }
        ui.label(theme::aside("Every country was played by the general. Unless one side wins twice as often as another, they may be evenly matched. To help a side, give it a better commander or more troops, or a capital farther from the frontier."));
        request
    }
}

fn in_words(fair: &FairPar) -> String {
    if fair.is_the_present_one {
        return "No other par would have made these games more even.".into();
    }
    let handicapped = fair.alliances.iter().filter(|side| side.par != 0);
    let leads = english::list(handicapped.map(|side| format!("{} for {}", side.par, side.alliance)));
    let par = if leads.is_empty() { "0 for every side".into() } else { format!("a lead of {leads}") };
    let wins = english::list(fair.alliances.iter().map(|side| format!("{} to {}", side.wins, side.alliance)));
    format!("The fairest par is {par}. Of these games, it would have given {wins}.")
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
        let is_over = game.tally.winner.is_some() || game.tally.result.is_some();
        lengths_by_winner.entry((game.tally.winner.clone(), is_over)).or_default().push(game.tally.weeks);
    }
    for (winner, mut lengths) in lengths_by_winner.into_iter().rev() {
        lengths.sort();
        let games = lengths.len();
        let median = lengths[games / 2];
        ui.label(match winner {
            (Some(winner), _) => format!("{winner} wins {games} of {GAMES}, in about {median} {turns}."),
            (None, true) => format!("{games} of {GAMES} end in a draw."),
            (None, false) => format!("{games} of {GAMES} are undecided after {TURNS} {turns}."),
        });
        ui.add(egui::ProgressBar::new(games as f32 / GAMES as f32).desired_height(8.0));
    }
}

//! Playing the scenario, and testing its balance.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread::JoinHandle;

use egui::Ui;

use crate::campaign::simulate::{self, Outcome};
use crate::campaign::{Controller, Setup, fresh_seed};
use crate::rules::Scenario;
use crate::rules::work::Work;
use crate::window::app::Request;
use crate::window::theme;

const GAMES: u32 = 40;
const TURNS: u32 = 480;

#[derive(Default)]
pub struct Trial {
    running: Option<Run>,
    /// With the work that they are of.
    outcomes: Option<(Work, Vec<Outcome>)>,
}

struct Run {
    thread: JoinHandle<(Work, Result<Vec<Outcome>, String>)>,
    played: Arc<AtomicU32>,
    is_stopped: Stop,
}

/// Stops the games when the run is given up.
struct Stop(Arc<AtomicBool>);

impl Drop for Stop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Run {
    fn start(work: Work, scenario: Scenario) -> Self {
        let played = Arc::new(AtomicU32::new(0));
        let is_stopped = Arc::new(AtomicBool::new(false));
        let count = played.clone();
        let stop = is_stopped.clone();
        let thread = std::thread::spawn(move || {
            let start = |setup: &Setup| {
                if stop.load(Relaxed) { Err("stopped".into()) } else { scenario.start(setup) }
            };
            (
                work,
                simulate::run(start, &Setup { seed: 1, ..Setup::default() }, GAMES, TURNS, false, || {
                    _ = count.fetch_add(1, Relaxed)
                }),
            )
        });
        Self { thread, played, is_stopped: Stop(is_stopped) }
    }
}

impl Trial {
    pub fn show(&mut self, ui: &mut Ui, work: &Work) -> Option<Request> {
        let playable = || {
            work.playable()
                .and_then(Result::ok)
                .map(|(scenario, _)| scenario)
                .ok_or("The scenario cannot be played until the problems below are mended.".to_owned())
        };
        let mut request = None;
        let sides = work.script.iter().flat_map(|script| &script.sides).map(|side| &side.name);
        for name in
            work.scenario.iter().flat_map(|scenario| &scenario.countries).map(|it| &it.name).chain(sides)
        {
            if theme::wide_button(ui, &format!("Play it as {name}"), false).clicked() {
                let setup = Setup {
                    seed: fresh_seed(),
                    seats: vec![(name.clone(), Controller::Player)],
                    switches: Vec::new(),
                };
                let game = playable().and_then(|scenario| scenario.start(&setup));
                request = Some(game.map_or_else(Request::Complain, |game| Request::Begin(game.into())));
            }
        }
        ui.separator();
        if let Some(Run { thread, is_stopped: _kept, .. }) =
            self.running.take_if(|run| run.thread.is_finished())
        {
            self.outcomes = thread.join().ok().and_then(|(work, outcomes)| Some((work, outcomes.ok()?)));
        }
        if let Some(run) = &self.running {
            let played = run.played.load(Relaxed);
            ui.label(format!("{played} of {GAMES} games are played."));
            ui.add(egui::ProgressBar::new(played as f32 / GAMES as f32).desired_height(8.0));
            ui.ctx().request_repaint_after_secs(0.2);
            self.running.take_if(|_| theme::link(ui, "Stop").clicked());
        } else if theme::wide_button(ui, "Test the balance", true).clicked() {
            match playable() {
                Ok(scenario) => self.running = Some(Run::start(work.clone(), scenario)),
                Err(refusal) => request = Some(Request::Complain(refusal)),
            }
            ui.ctx().request_repaint();
        }
        if let Some((tested, outcomes)) = &self.outcomes {
            report(ui, outcomes, tested.script.as_ref().map_or("weeks", |it| it.rules.schema().turns));
            (tested != work).then(|| ui.label(theme::warning("The scenario has changed since.")));
        }
        request
    }
}

fn report(ui: &mut Ui, outcomes: &[Outcome], turns: &str) {
    let mut lengths = BTreeMap::<_, Vec<_>>::new();
    outcomes
        .iter()
        .for_each(|game| lengths.entry(game.tally.winner.clone()).or_default().push(game.tally.weeks));
    for (winner, mut weeks) in lengths.into_iter().rev() {
        weeks.sort();
        let games = weeks.len();
        let weeks = weeks[weeks.len() / 2];
        ui.label(match winner {
            Some(winner) => format!("{winner} wins {games} of {GAMES}, in about {weeks} {turns}."),
            None => format!("{games} of {GAMES} are undecided after {TURNS} {turns}."),
        });
        ui.add(egui::ProgressBar::new(games as f32 / GAMES as f32).desired_height(8.0));
    }
    ui.label(theme::aside("Every country was played by the general. Unless one side wins twice as often as another, they may be evenly matched. To help a side, give it a better commander or more troops, or a capital farther from the frontier."));
}

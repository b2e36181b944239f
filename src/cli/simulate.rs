use std::collections::BTreeMap;

use indicatif::ProgressBar;
use serde_json::json;

use super::arguments::SimulateArguments;
use super::{CliResult, DONE, print};
use crate::campaign::simulate::{self, ExtraMeasures, SimulatedCampaign};
use crate::campaign::{CampaignSetup, WarResult};
use crate::files::{Problem, english};
use crate::rules::Scenario;

pub fn run(options: &SimulateArguments) -> CliResult {
    let scenario = Scenario::find(&options.scenario)?;
    let setup = CampaignSetup {
        seed: options.seed,
        seats: options.seats.clone(),
        switches: options.house_rules.switches(),
    };
    let bar = ProgressBar::new(options.games.into());
    let start = |setup: &CampaignSetup| scenario.start(setup);
    let measures = ExtraMeasures { times: options.timing, blunders: options.blunders, standings: false };
    let games = simulate::run(start, &setup, options.games, options.weeks, measures, || bar.inc(1));
    bar.finish_and_clear();
    let games = games.map_err(|cause| Problem::new(&options.scenario, cause))?;
    let turns = scenario.turns_are_called();
    let mut times: Vec<_> =
        games.iter().flat_map(|game| &game.times).map(|time| time.as_secs_f64() * 1e3).collect();
    times.sort_by(f64::total_cmp);
    if let Some(worst) = times.last() {
        print::aside(format_args!(
            "A {}: median {:.3} ms, worst {worst:.1} ms, of {}",
            turns.trim_end_matches('s'),
            times[times.len() / 2],
            times.len()
        ));
    }
    if options.json {
        print::json(&json!({ "games": games }));
    } else {
        report(&games, turns);
        if options.blunders {
            list_blunders(&games);
        }
    }
    DONE
}

fn report(games: &[SimulatedCampaign], turns: &str) {
    let winner = |game: &SimulatedCampaign| {
        let nobody = if game.tally.result.is_some() { "(a draw)" } else { "(undecided)" };
        game.tally.winner.as_deref().unwrap_or(nobody).to_owned()
    };
    let row = |game: &SimulatedCampaign| {
        let [weeks, battles, taken] =
            [game.tally.weeks, game.tally.battles, game.tally.fortresses_taken].map(|it| it.to_string());
        let result = game.tally.result.map_or("", WarResult::name).to_owned();
        [game.seed.to_string(), weeks, battles, taken, winner(game), result]
    };
    print::table(
        ["Seed", &english::capitalise(turns), "Battles", "Fortresses taken", "Winner", "Result"],
        games.iter().map(row),
    );
    let mut lengths = BTreeMap::<_, Vec<_>>::new();
    for game in games {
        lengths.entry(winner(game)).or_default().push(game.tally.weeks);
    }
    print::line("");
    let summary = lengths.into_iter().map(|(winner, mut weeks)| {
        weeks.sort();
        [winner, format!("{} of {}", weeks.len(), games.len()), weeks[weeks.len() / 2].to_string()]
    });
    print::table(["Winner", "Games", &format!("Median {turns}")], summary);
}

fn list_blunders(games: &[SimulatedCampaign]) {
    let rows = games.iter().flat_map(|game| {
        game.blunders.iter().flatten().map(|it| {
            [
                game.seed.to_string(),
                it.turn.to_string(),
                it.country.to_string(),
                it.place.clone(),
                it.kind.into(),
            ]
        })
    });
    print::line("");
    print::table(["Seed", "Week", "Country", "Place", "Blunder"], rows);
}

//! Plays whole campaigns among computer countries, in parallel.

use rayon::prelude::*;
use serde::Serialize;
use std::time::{Duration, Instant};

use super::{Blunder, CampaignSetup, CampaignTotals, Host, PlayUntil, UmpireRunOptions, WhyPlayStopped};

/// How one simulated campaign ended.
#[derive(Clone, Debug, Serialize)]
pub struct SimulatedCampaign {
    pub seed: u64,
    #[serde(flatten)]
    pub tally: CampaignTotals,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blunders: Option<Vec<Blunder>>,
    /// How long each turn took.
    #[serde(skip)]
    pub times: Vec<Duration>,
}

/// What to note about each game besides its result.
#[derive(Clone, Copy, Default)]
pub struct ExtraMeasures {
    pub times: bool,
    pub blunders: bool,
}

/// Plays `games` campaigns of at most `turns` turns each. Game `i` has the setup's seed plus `i`.
pub fn run(
    start: impl Fn(&CampaignSetup) -> Result<Host, String> + Sync,
    setup: &CampaignSetup,
    games: u32,
    turns: u32,
    measures: ExtraMeasures,
    on_game_over: impl Fn() + Sync,
) -> Result<Vec<SimulatedCampaign>, String> {
    let play = |game: u32| {
        let seed = setup.seed.wrapping_add(game.into());
        let mut campaign = start(&CampaignSetup { seed, ..setup.clone() })?;
        let mut times = Vec::new();
        for _ in 0..turns {
            let start = Instant::now();
            let progress =
                campaign.play(UmpireRunOptions { auto: true, every_die: None }, PlayUntil::TurnEnds).0;
            times.push(start.elapsed());
            if progress == WhyPlayStopped::Over {
                break;
            }
        }
        on_game_over();
        Ok(SimulatedCampaign {
            seed,
            tally: campaign.tally(),
            blunders: measures.blunders.then(|| campaign.blunders()),
            times: if measures.times { times } else { Vec::new() },
        })
    };
    (0..games).into_par_iter().with_max_len(1).map(play).collect()
}

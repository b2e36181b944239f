//! Plays whole campaigns among computer countries, in parallel.

use rayon::prelude::*;
use serde::Serialize;
use std::time::{Duration, Instant};

use super::{CampaignSetup, CampaignTotals, Host, PlayUntil, UmpireRunOptions, WhyPlayStopped};

/// How one simulated campaign ended.
#[derive(Clone, Debug, Serialize)]
pub struct SimulatedCampaign {
    pub seed: u64,
    #[serde(flatten)]
    pub tally: CampaignTotals,
    /// How long each turn took.
    #[serde(skip)]
    pub times: Vec<Duration>,
}

/// Plays `games` campaigns of at most `turns` turns each. Game `i` has the setup's seed plus `i`.
pub fn run(
    start: impl Fn(&CampaignSetup) -> Result<Host, String> + Sync,
    setup: &CampaignSetup,
    games: u32,
    turns: u32,
    is_timed: bool,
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
            times: if is_timed { times } else { Vec::new() },
        })
    };
    (0..games).into_par_iter().with_max_len(1).map(play).collect()
}

//! Plays whole campaigns among computer countries, in parallel.

use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::{
    Blunder, CampaignSetup, CampaignTotals, Host, PlayUntil, UmpireRunOptions, Viewer, WhyPlayStopped,
};
use crate::files::names::Name;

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
    /// How each country stood at the end, by its name.
    #[serde(skip)]
    pub standings: BTreeMap<Name, FinalStanding>,
}

/// The alliance that a country ended a campaign in, and that alliance's score if it has one.
#[derive(Clone, Debug)]
pub struct FinalStanding {
    pub alliance: Name,
    pub score: Option<i32>,
}

/// What to note about each game besides its result.
#[derive(Clone, Copy, Default)]
pub struct ExtraMeasures {
    pub times: bool,
    pub blunders: bool,
    pub standings: bool,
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
            standings: if measures.standings { standings(&campaign) } else { BTreeMap::new() },
        })
    };
    (0..games).into_par_iter().with_max_len(1).map(play).collect()
}

fn standings(campaign: &Host) -> BTreeMap<Name, FinalStanding> {
    let position = campaign.position(Viewer::Umpire);
    let scores = position.standing.score.unwrap_or_default();
    let standing = |alliance: Name| FinalStanding { score: scores.get(&alliance).copied(), alliance };
    position.countries.into_iter().map(|country| (country.name, standing(country.alliance))).collect()
}

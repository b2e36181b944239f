//! Finding the par that would have made a balance test's games most even.

use super::EditorDocument;
use crate::campaign::EndedBy;
use crate::campaign::simulate::SimulatedCampaign;
use crate::files::Problems;
use crate::files::names::Name;
use crate::rules::Scenario;
use crate::rules::bailey::reckoning::score::Scoreboard;

/// With three alliances or more, each one's best par depends on the others', so they are all tried so many times over.
const ROUNDS: usize = 3;

/// The fairest par for a scenario, with what it would have made of the games that were played.
pub struct FairPar {
    pub alliances: Vec<AlliancePar>,
    /// Whether the scenario's own par is as fair as any.
    pub is_the_present_one: bool,
}

/// One alliance's part in a [`FairPar`].
pub struct AlliancePar {
    pub alliance: Name,
    /// The first of its countries, under whose name its par is written.
    country: Name,
    pub par: i32,
    pub wins: usize,
}

/// How a game ended, with the alliances numbered in the scenario's order.
enum GameEnding {
    /// Each alliance's score, which another par would judge differently.
    OnScore(Vec<i32>),
    /// The winner, if there was one, whatever the par.
    Outright(Option<usize>),
}

/// The games of a balance test, ready to be judged again under any par.
struct PlayedGames {
    endings: Vec<GameEnding>,
    /// The least lead over par that is not a draw.
    winning_lead: i32,
}

impl FairPar {
    /// `None` if the scenario has no aims, or no game ended on its score. The games must have recorded their scores.
    pub fn of(scenario: &Scenario, games: &[SimulatedCampaign]) -> Option<Self> {
        let Scenario::HorseAndMusket(scenario) = scenario else { return None };
        let (board, war) = (&scenario.board, &scenario.war);
        if !war.scoring.has_aims && !board.tables.switches.suggested_aims {
            return None;
        }
        let sides = Scoreboard::of(board, war).0;
        let countries: Vec<_> = sides.iter().map(|side| board.country(side.country).name.clone()).collect();
        let present: Vec<_> = sides.iter().map(|side| side.par).collect();
        let winning_lead = board.tables.aims.marginal.into();
        let endings =
            games.iter().map(|game| GameEnding::of(game, &countries, &present, winning_lead)).collect();
        let played = PlayedGames { endings, winning_lead };
        let fairest = played.fairest_par(sides.len())?;
        let is_the_present_one = played.unevenness(&present) <= played.unevenness(&fairest);
        let par = if is_the_present_one { present } else { fairest };
        let wins = played.wins(&par);
        let alliance = |at: usize| AlliancePar {
            alliance: sides[at].alliance.clone(),
            country: countries[at].clone(),
            par: par[at],
            wins: wins[at],
        };
        Some(Self { alliances: (0..sides.len()).map(alliance).collect(), is_the_present_one })
    }

    /// A par needs aims, so a scenario that was played with the suggested ones has them written in.
    pub fn write_into(&self, document: &mut EditorDocument) -> Result<(), Problems> {
        let EditorDocument::HorseAndMusket { draft, scenario } = document else { return Ok(()) };
        if scenario.aims.is_empty() {
            scenario.suggest_aims(draft)?;
        }
        let handicapped = self.alliances.iter().filter(|side| side.par != 0);
        scenario.par = handicapped
            .map(|side| (side.country.to_string(), side.par.try_into().unwrap_or(i16::MAX)))
            .collect();
        Ok(())
    }
}

impl GameEnding {
    fn of(game: &SimulatedCampaign, countries: &[Name], par: &[i32], winning_lead: i32) -> Self {
        let standings = || countries.iter().map(|country| game.standings.get(country));
        let winner =
            standings().position(|it| it.is_some_and(|it| Some(&it.alliance) == game.tally.winner.as_ref()));
        let scores: Option<Vec<_>> = standings().map(|standing| standing?.score).collect();
        let is_judged = matches!(game.tally.ended_by, Some(EndedBy::Deadline | EndedBy::Peace));
        // An alliance can also win by outlasting its enemies, whatever the score.
        match scores.filter(|scores| is_judged && winner_on_score(scores, par, winning_lead) == winner) {
            Some(scores) => Self::OnScore(scores),
            None => Self::Outright(winner),
        }
    }
}

fn winner_on_score(scores: &[i32], par: &[i32], winning_lead: i32) -> Option<usize> {
    let mut ranking: Vec<_> = scores.iter().zip(par).map(|(score, par)| score - par).zip(0..).collect();
    ranking.sort();
    let [.., (second, _), (first, leader)] = ranking[..] else { return None };
    (first - second >= winning_lead).then_some(leader)
}

impl PlayedGames {
    fn wins(&self, par: &[i32]) -> Vec<usize> {
        let winner = |ending: &GameEnding| match ending {
            GameEnding::OnScore(scores) => winner_on_score(scores, par, self.winning_lead),
            GameEnding::Outright(winner) => *winner,
        };
        let mut wins = vec![0; par.len()];
        self.endings.iter().filter_map(winner).for_each(|winner| wins[winner] += 1);
        wins
    }

    /// The differences in wins between every two alliances, added up.
    fn unevenness(&self, par: &[i32]) -> usize {
        let wins = self.wins(par);
        wins.iter().flat_map(|ours| wins.iter().map(|theirs| ours.saturating_sub(*theirs))).sum()
    }

    /// Starts from each alliance's median lead over the first, and moves a par only to make the wins more even.
    fn fairest_par(&self, alliances: usize) -> Option<Vec<i32>> {
        let leads_of = |alliance: usize| {
            let lead = |ending: &GameEnding| match ending {
                GameEnding::OnScore(scores) => Some(scores[alliance] - scores[0]),
                GameEnding::Outright(_) => None,
            };
            let mut leads: Vec<_> = self.endings.iter().filter_map(lead).collect();
            leads.sort();
            leads
        };
        let leads: Vec<_> = (0..alliances).map(leads_of).collect();
        let mut par =
            leads.iter().map(|leads| leads.get(leads.len() / 2).copied()).collect::<Option<Vec<_>>>()?;
        for alliance in (1..alliances).cycle().take(ROUNDS * alliances) {
            let usual = par[alliance];
            let near = |lead: &i32| lead - self.winning_lead..=lead + self.winning_lead;
            let best = leads[alliance].iter().flat_map(near).chain([usual]).min_by_key(|&tried| {
                par[alliance] = tried;
                (self.unevenness(&par), tried.abs_diff(usual))
            });
            par[alliance] = best.unwrap_or(usual);
        }
        let least = *par.iter().min()?;
        Some(par.iter().map(|par| par - least).collect())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn games(scores: impl IntoIterator<Item = Vec<i32>>) -> PlayedGames {
        PlayedGames { endings: scores.into_iter().map(GameEnding::OnScore).collect(), winning_lead: 2 }
    }

    #[test]
    fn the_stronger_side_must_lead_by_what_it_usually_does() {
        let played = games([3, 5, 7, 9, 11].map(|lead| vec![10 + lead, 10]));
        assert_eq!((played.fairest_par(2), played.wins(&[7, 0])), (Some(vec![7, 0]), vec![2, 2]));
        let played = games([vec![0, 7, 20], vec![0, 4, 23], vec![3, 4, 20]]);
        assert_eq!((played.fairest_par(3), played.wins(&[0, 4, 20])), (Some(vec![0, 4, 20]), vec![1, 1, 1]));
    }

    #[test]
    fn no_par_is_offered_for_games_that_were_all_won_outright() {
        assert_eq!(
            PlayedGames { endings: vec![GameEnding::Outright(Some(0))], winning_lead: 2 }.fairest_par(2),
            None
        );
    }

    #[test]
    fn between_two_sides_no_other_par_is_fairer() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..50 {
            let bias = rng.random_range(-15..15);
            let mut played =
                games((0..20).map(|_| vec![bias + rng.random_range(0..20), rng.random_range(0..20)]));
            played.endings.extend((0..rng.random_range(0..25)).map(|_| GameEnding::Outright(Some(0))));
            let best = (-60..=60).map(|par| played.unevenness(&[par, 0])).min();
            assert_eq!(played.fairest_par(2).map(|par| played.unevenness(&par)), best);
        }
    }
}

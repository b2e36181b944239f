//! The score, and the result that it would give if the war ended now.

use crate::campaign::{CountryId, WarResult};
use crate::files::names::Name;
use crate::rules::bailey::board::{Board, War};

/// One alliance's score, by its parts.
#[derive(Clone, Debug)]
pub struct AllianceScore {
    /// The first of its countries.
    pub country: CountryId,
    pub alliance: Name,
    pub is_at_war: bool,
    pub aims: i32,
    /// The points for fortresses won, less those for fortresses lost. In a war with no aims, for all that it holds.
    pub fortresses: i32,
    pub victories: i32,
    pub events: i32,
    pub par: i32,
}

impl AllianceScore {
    fn of(country: CountryId, board: &Board, war: &War) -> Self {
        let scoring = &war.scoring;
        let side = war.side_of(country);
        let table = &board.tables.aims;
        let first_held =
            board.map.fortress_ids().filter(|&id| scoring.has_aims && side.contains(board.first_owner(id)));
        let at_first: i32 =
            first_held.map(|id| i32::from(board.tables.score[board.map.fortress(id).class])).sum();
        let victories =
            scoring.great_victories.iter().filter(|&&victor| side.contains(victor)).count() as i32;
        let aims_met = scoring.aims.iter().filter(|aim| side.contains(aim.country) && aim.counts());
        let awards = scoring.awards.iter().filter(|award| side.contains(award.country));
        let pars = scoring.par.iter().filter(|(member, _)| side.contains(*member));
        Self {
            country,
            alliance: war.alliance(country).clone(),
            is_at_war: side.iter().any(|member| war.is_at_war(member)),
            aims: aims_met.map(|aim| i32::from(aim.points)).sum(),
            fortresses: war.fortress_points(board, country) as i32 - at_first,
            victories: victories
                .saturating_mul(table.great_victory.into())
                .min(table.most_for_victories.into()),
            events: awards.map(|award| i32::from(award.points)).sum(),
            par: pars.map(|&(_, lead)| i32::from(lead)).sum(),
        }
    }

    pub fn total(&self) -> i32 {
        self.aims + self.fortresses + self.victories + self.events
    }

    fn against_par(&self) -> i32 {
        self.total() - self.par
    }
}

/// Who wins a war, and how clearly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarOutcome {
    /// A country of the winning alliance, or `None` for a draw.
    pub winner: Option<CountryId>,
    pub result: WarResult,
}

impl WarOutcome {
    /// Such as "a clear victory for Prussia", or "a draw".
    pub fn describe(self, war: &War) -> String {
        describe_result(self.result, self.winner.map(|winner| &**war.alliance(winner)))
    }
}

pub fn describe_result(result: WarResult, winner: Option<&str>) -> String {
    winner.map_or("a draw".into(), |winner| format!("a {} victory for {winner}", result.name()))
}

/// The scores of all but the neutrals, in the order that the scenario lists their countries.
pub struct Scoreboard(pub Vec<AllianceScore>);

impl Scoreboard {
    pub fn of(board: &Board, war: &War) -> Self {
        let mut scores = Vec::<AllianceScore>::new();
        for country in board.listed_countries() {
            if !war.is_neutral(country) && scores.iter().all(|score| !war.are_allied(score.country, country))
            {
                scores.push(AllianceScore::of(country, board, war));
            }
        }
        Self(scores)
    }

    /// How far the country's alliance is ahead of the best of the others, against par. It is below 0 if it trails.
    pub fn lead_of(&self, country: CountryId, war: &War) -> i32 {
        let best = |are_ours: bool| {
            let scores = self.0.iter().filter(|score| war.are_allied(score.country, country) == are_ours);
            scores
                .max_by_key(|score| (score.is_at_war, score.against_par()))
                .map_or(0, AllianceScore::against_par)
        };
        best(true) - best(false)
    }

    pub fn outcome(&self, board: &Board, war: &War) -> WarOutcome {
        let leader =
            self.0.iter().max_by_key(|score| (score.is_at_war, score.against_par())).map(|it| it.country);
        let result = leader.map_or(WarResult::Draw, |leader| result_for(self.lead_of(leader, war), board));
        WarOutcome { winner: leader.filter(|_| result != WarResult::Draw), result }
    }
}

/// The grade of victory that a lead over par gives.
pub fn result_for(lead: i32, board: &Board) -> WarResult {
    let table = &board.tables.aims;
    let steps = [
        (table.decisive, WarResult::Decisive),
        (table.clear, WarResult::Clear),
        (table.marginal, WarResult::Marginal),
    ];
    steps.into_iter().find(|&(least, _)| lead >= least.into()).map_or(WarResult::Draw, |(_, result)| result)
}

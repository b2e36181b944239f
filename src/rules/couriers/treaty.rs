//! Peace: what terms cost, and when they are ratified.

use serde::{Deserialize, Serialize};

use super::{ALLIES, FRENCH, Stage, Standing, Umpire, War};
use crate::files::words;
use crate::rules::contest::{Board, Side, Topic, Victory};

const LONGEST_PEACE: u32 = 120;
const GREATEST_HANDICAP: i32 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub months_of_peace: u32,
    /// It keeps the enemy's power out of the next war.
    pub has_marriage: bool,
    /// Steps in the proposer's favour for the next war; below 0, a concession.
    pub handicap: i32,
    /// Until it is ratified.
    pub days: u32,
    /// Conquered states: a province is cut loose, and a free state changes sides.
    pub states: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Proposal {
    pub wing: usize,
    pub terms: Terms,
    pub value: i32,
    pub deadline: u32,
}

impl War {
    /// In political points.
    pub fn value_of(&self, board: &Board<Self>, side: Side, terms: &Terms) -> Result<i32, String> {
        let rules = &board.tables.politics;
        let deadlines = || words::list(rules.deadlines.iter().map(|it| it.0));
        let haste = rules
            .deadlines
            .iter()
            .find(|it| it.0 == terms.days)
            .ok_or_else(|| format!("the deadlines are {} days", deadlines()))?;
        if terms.months_of_peace > LONGEST_PEACE || terms.handicap.unsigned_abs() > GREATEST_HANDICAP as u32 {
            return Err(format!(
                "a peace lasts at most {LONGEST_PEACE} months, and a handicap is at most {GREATEST_HANDICAP} either way"
            ));
        }
        let mut value = haste.1
            + terms.handicap
            + (terms.months_of_peace / rules.months_of_peace_a_point) as i32
            + rules.marriage * i32::from(terms.has_marriage);
        for (listed, &at) in terms.states.iter().enumerate() {
            let state = &self.states[at];
            value += match state.standing {
                _ if state.conqueror.is_none() || self.ruler(at) != Some(side) => {
                    return Err(format!("{} is not conquered", state.name));
                }
                _ if terms.states[..listed].contains(&at) => 0,
                Standing::Power => {
                    return Err(format!("{} is a great power, and cannot change sides", state.name));
                }
                Standing::Province => rules.province,
                _ => rules.ally,
            };
        }
        Ok(value)
    }

    pub(super) fn vet_terms(&self, board: &Board<Self>, wing: usize, terms: &Terms) -> Result<i32, String> {
        let value = self.value_of(board, self.wings[wing].side, terms)?;
        let standing = self.treaty.as_ref();
        match standing.map_or(0, |it| it.value) {
            _ if standing.is_some_and(|it| it.wing == wing) => {
                Err("the standing proposal is your own".into())
            }
            _ if value > self.leverage(wing) => {
                Err(format!("it is worth {value} political points, and you have {}", self.leverage(wing)))
            }
            least if value <= least => {
                Err(format!("it is worth {value} political points, and must be worth more than {least}"))
            }
            _ => Ok(value),
        }
    }

    pub fn describe_terms(&self, board: &Board<Self>, proposal: &Proposal) -> String {
        let terms = &proposal.terms;
        let side = self.wings[proposal.wing].side;
        let state = |&at: &usize| match self.states[at].standing {
            Standing::Province => format!("{} to be a free state", self.states[at].name),
            _ => format!("{} to be an ally of {}", self.states[at].name, board.name(side)),
        };
        let favoured = board.name(if terms.handicap > 0 { side } else { side.other() });
        let articles = [
            (terms.months_of_peace > 0, format!("{} months of peace", terms.months_of_peace)),
            (terms.has_marriage, "a royal marriage".into()),
            (
                terms.handicap != 0,
                format!(
                    "{} more points for {favoured} in the next war",
                    terms.handicap.abs() * board.tables.politics.handicap_points
                ),
            ),
        ];
        let articles = words::list(
            terms.states.iter().map(state).chain(articles.into_iter().filter(|it| it.0).map(|it| it.1)),
        );
        if articles.is_empty() { "all to stand as it was".into() } else { articles }
    }

    pub(super) fn propose(&mut self, umpire: &mut Umpire, wing: usize, terms: &Terms) {
        let board = umpire.board.clone();
        let value = self.vet_terms(&board, wing, terms).unwrap_or_default();
        let proposal = Proposal { wing, terms: terms.clone(), value, deadline: self.day + terms.days };
        let side = self.wings[wing].side;
        let text = format!(
            "{} proposes a treaty worth {value}: {}. Unless it is outbid or undone, it is ratified on {}.",
            board.name(side),
            self.describe_terms(&board, &proposal),
            self.day_name(proposal.deadline)
        );
        self.treaty = Some(proposal);
        self.proclaim(umpire, board.provinces.at(board.sides[side].capital).unwrap_or_default(), text);
    }

    pub(super) fn weigh_the_treaty(&mut self, umpire: &mut Umpire) {
        if let Some(proposal) = self.treaty.clone().filter(|it| self.leverage(it.wing) < it.value) {
            self.treaty = None;
            let text = format!(
                "The treaty that {} proposed has lost its backing, and fails.",
                umpire.board.name(self.wings[proposal.wing].side)
            );
            umpire.tell(Topic::Politics, text).notable();
        }
        if self.treaty.as_ref().is_some_and(|it| it.deadline <= self.day) {
            self.ratify(umpire, "at its deadline");
        } else if self.day >= self.last_day {
            self.ratify(umpire, "as the time is up");
        }
    }

    pub(super) fn ratify(&mut self, umpire: &mut Umpire, how: &str) {
        let board = umpire.board.clone();
        let points = Side::BOTH.map(|side| self.political_points_of(side));
        let side = if points[FRENCH] > points[ALLIES] { FRENCH } else { ALLIES };
        let terms = self
            .treaty
            .as_ref()
            .map_or("all to stand as it was".into(), |it| self.describe_terms(&board, it));
        self.stage = Stage::Over(Victory { side, on_points: self.treaty.is_none() });
        let score =
            format!("political points at {} to {}", points[side], points[side.other()]).replace('-', "−");
        umpire
            .tell(
                Topic::Victory,
                format!("Peace is ratified {how}: {terms}. {} has won, with {score}.", board.name(side)),
            )
            .grave();
    }
}

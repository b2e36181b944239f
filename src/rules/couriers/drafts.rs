//! Replacements and trains on their way up from the depot, and the stragglers that they can become.

use serde::{Deserialize, Serialize};

use super::mind::Intelligence;
use super::pieces::{Arm, FRESH, Quality, Train, Unit};
use super::routes::Stride;
use super::{Town, Umpire, War, hex, name};
use crate::campaign::Weight;
use crate::rules::contest::Topic;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Load {
    Men(Arm, Quality),
    /// For that headquarters.
    Train(Train, u32),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub wing: usize,
    pub load: Load,
    /// The ally whose men they are.
    pub nation: Option<usize>,
    pub town: Town,
    pub is_straggling: bool,
}

impl Draft {
    fn suits(&self, unit: &Unit) -> bool {
        unit.wing == self.wing
            && unit.is_afield()
            && match self.load {
                Load::Men(arm, quality) => {
                    (unit.arm, unit.quality, unit.nation) == (arm, quality, self.nation) && unit.steps < FRESH
                }
                Load::Train(_, chief) => unit.id == chief,
            }
    }
}

impl War {
    pub(super) fn muster_point(&self, wing: usize) -> Town {
        self.wings[wing]
            .muster
            .or(self.headquarters(wing).map(|chief| self.centre_of(chief)))
            .unwrap_or_default()
    }

    pub(super) fn move_drafts(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let open = self.open_towns();
        for mut draft in std::mem::take(&mut self.drafts) {
            let wing = &self.wings[draft.wing];
            let side = self.wings[draft.wing].side;
            let depot = wing.home_depot().map(|depot| depot.town);
            let is_orphan = matches!(draft.load, Load::Train(_, chief) if self.unit(chief).is_none());
            if self.troops_at(draft.town, side.other()).next().is_some() {
                let fate = if draft.is_straggling {
                    "Stragglers are cut down"
                } else {
                    "Reinforcements are scattered"
                };
                umpire
                    .tell(Topic::Supply, format!("{fate} at {}.", name(&board, draft.town)))
                    .at(hex(&board, draft.town))
                    .only(None);
                if std::mem::replace(&mut draft.is_straggling, true) {
                    continue;
                }
            }
            if is_orphan
                || (draft.is_straggling && depot.is_none_or(|depot| depot == draft.town))
                || self.absorb(umpire, &draft)
            {
                continue;
            }
            let needy = self.units.iter().filter(|unit| draft.suits(unit) && !draft.is_straggling);
            let goal = needy.map(|unit| unit.town).min_by_key(|&town| board.ground.legs(draft.town, town));
            let centre = depot.filter(|_| draft.is_straggling).unwrap_or(self.muster_point(draft.wing));
            if goal != Some(draft.town)
                && let Some(Stride::Road(next)) =
                    self.stride(&board, (draft.town, side, &open[side]), [goal, None], &[], centre)
            {
                draft.town = next;
            }
            self.drafts.push(draft);
        }
    }

    /// Men join only a unit that has rested for the day.
    pub(super) fn absorb(&mut self, umpire: &mut Umpire, draft: &Draft) -> bool {
        let is_ready = |unit: &Unit| {
            unit.town == draft.town
                && draft.suits(unit)
                && (!unit.has_moved || matches!(draft.load, Load::Train(..)))
        };
        let Some(at) = self.those(is_ready).into_iter().min_by_key(|&at| self.units[at].steps) else {
            return false;
        };
        let unit = &mut self.units[at];
        let text = match (draft.load, &mut unit.staff) {
            (Load::Train(train, _), Some(staff)) => {
                staff.trains.push(train);
                format!("The {} has joined {}.", train.name(), unit.name)
            }
            _ => {
                unit.steps += 1;
                "Replacements have come in.".into()
            }
        };
        let unit = unit.clone();
        self.write_home(
            umpire,
            &unit,
            self.letter(&unit, Topic::Recruits, Weight::Routine, text),
            Intelligence::default(),
        );
        true
    }
}

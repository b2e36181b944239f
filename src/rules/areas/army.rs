//! Raising an army for one battle.

use serde::{Deserialize, Serialize};

use super::history::converted;
use super::tables::{Effect, Kind, Tables, Training};
use super::{PARLIAMENT, ROYALISTS, Roll, Stage, Umpire, War};
use crate::rules::contest::{Board, Month, Side, Topic};

#[derive(Clone, Serialize, Deserialize)]
pub struct Unit {
    pub kind: Kind,
    pub training: Training,
    pub points: u32,
    /// An event brought it, over and above the army's points.
    pub is_extra: bool,
    pub is_poorly_mounted: bool,
    pub is_untried: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Officer {
    pub is_general: bool,
    pub is_gallant: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Army {
    pub units: Vec<Unit>,
    /// One for each brigade, under the commanding general.
    pub officers: Vec<Officer>,
}

impl Unit {
    fn new(kind: Kind, training: Training, is_extra: bool) -> Self {
        Self { kind, training, points: 0, is_extra, is_poorly_mounted: false, is_untried: false }
    }

    /// Beside other units'.
    fn worth(&self, tables: &Tables) -> u32 {
        let kind = tables.kind_worth.iter().find(|(kind, _)| *kind == self.kind).map_or(1, |row| row.1);
        kind * tables.training_worth[self.training as usize]
    }
}

impl Army {
    pub fn points(&self) -> u32 {
        self.units.iter().map(|unit| unit.points).sum()
    }

    /// In hundredths, from 0 if all are raw to 200 if all are veterans.
    pub fn training(&self) -> usize {
        self.units.iter().map(|unit| 100 * unit.training as usize).sum::<usize>() / self.units.len().max(1)
    }

    fn convert(&mut self, from: Kind, to: Kind, per_cent: u32) {
        let count =
            (self.units.iter().filter(|unit| unit.kind == from).count() * per_cent as usize + 50) / 100;
        self.units.iter_mut().filter(|unit| unit.kind == from).take(count).for_each(|unit| unit.kind = to);
    }

    /// Changes one of the units that are `fit`, by lot.
    fn alter(&mut self, umpire: &mut Umpire, side: Side, fit: fn(&Unit) -> bool, change: fn(&mut Unit)) {
        let fit: Vec<_> = (0..self.units.len()).filter(|&at| fit(&self.units[at])).collect();
        umpire.pick(&fit, Roll::Target, side).into_iter().for_each(|at| change(&mut self.units[at]));
    }

    fn suffer(&mut self, umpire: &mut Umpire, side: Side, effect: Effect) {
        let is_horse = |unit: &Unit| matches!(unit.kind, Kind::DutchHorse | Kind::SwedishHorse);
        match effect {
            Effect::RawUnit => self.units.push(Unit::new(Kind::PikeAndShot, Training::Raw, true)),
            Effect::SeasonedUnit => self.units.push(Unit::new(Kind::PikeAndShot, Training::Seasoned, true)),
            Effect::Demotion | Effect::Promotion => {
                let is_promotion = effect == Effect::Promotion;
                let officer = self.officers.iter_mut().find(|officer| officer.is_general != is_promotion);
                officer.into_iter().for_each(|officer| officer.is_general = is_promotion);
            }
            Effect::Gallantry => {
                let chosen = umpire.die(self.officers.len() as u32, Roll::Target, side);
                self.officers[chosen as usize - 1].is_gallant = true;
            }
            Effect::PoorMounts => self.alter(umpire, side, is_horse, |unit| unit.is_poorly_mounted = true),
            Effect::Cuirassiers => self.alter(umpire, side, is_horse, |unit| {
                unit.kind = Kind::Cuirassiers;
                unit.training = Training::Seasoned;
            }),
            Effect::FaultyMuskets => self.alter(
                umpire,
                side,
                |unit| unit.kind == Kind::PikeAndShot,
                |unit| unit.kind = Kind::PikeHeavy,
            ),
            Effect::Untried => {
                let is_green = |unit: &Unit| unit.training == Training::Raw && unit.kind != Kind::Artillery;
                self.alter(umpire, side, is_green, |unit| unit.is_untried = true);
            }
            _ => {}
        }
    }
}

/// Whole shares in proportion to the weights, which add up to `total`.
fn share_out(total: u32, weights: &[u32]) -> Vec<u32> {
    let sum = weights.iter().sum::<u32>().max(1);
    let mut so_far = 0;
    let reached = |weight: u32| (total * weight + sum / 2) / sum;
    let share = |weight: &u32| {
        so_far += weight;
        reached(so_far) - reached(so_far - weight)
    };
    weights.iter().map(share).collect()
}

impl War {
    pub(super) fn budget(&self, board: &Board<Self>, side: Side) -> u32 {
        let lead = self.held(side).count().saturating_sub(self.held(side.other()).count()) as u32;
        board.tables.army_points
            + if self.battles == 0 { 0 } else { lead * board.tables.points_for_each_area_of_lead }
    }

    pub(super) fn muster(&mut self, umpire: &mut Umpire) {
        Side::BOTH.into_iter().for_each(|side| self.turn[side].army = self.raise(umpire, side));
        self.stage = Stage::Battle;
    }

    fn raise(&self, umpire: &mut Umpire, side: Side) -> Army {
        let board = umpire.board.clone();
        let tables = &board.tables;
        let history = &self.history;
        let effect = self.effect(&board, side);
        let kinds = match side {
            ROYALISTS if history.has_economy => &tables.recruiting.wealthy_royalists,
            ROYALISTS => &tables.recruiting.royalists,
            PARLIAMENT if history.has_scots => &tables.recruiting.with_scots,
            PARLIAMENT => &tables.recruiting.parliament,
        };
        let count = tables.fewest_units
            + umpire.die(tables.most_units - tables.fewest_units + 1, Roll::Units, side)
            - 1;
        let raised = (0..count).filter_map(|_| umpire.pick(kinds, Roll::Kind, side));
        let units = raised.map(|kind| Unit::new(kind, Training::Raw, false)).collect();
        let officer = |_| Officer {
            is_general: umpire.die(6, Roll::Officer, side) >= tables.general_on,
            is_gallant: false,
        };
        let mut army = Army { units, officers: (0..tables.brigades).map(officer).collect() };
        if side == PARLIAMENT {
            army.convert(
                Kind::DutchHorse,
                Kind::SwedishHorse,
                converted(history.swedish, &tables.conversion),
            );
            army.convert(
                Kind::PikeAndShot,
                Kind::ShotHeavy,
                converted(history.new_model, &tables.conversion),
            );
        }
        army.units
            .extend((effect == Some(Effect::Rabble)).then(|| Unit::new(Kind::Rabble, Training::Raw, true)));
        let training = self.train(umpire, side, &mut army);
        effect.into_iter().for_each(|effect| army.suffer(umpire, side, effect));
        army.units.sort_by_key(|unit| (unit.is_extra, unit.kind as u8, unit.training));

        let worths: Vec<_> =
            army.units.iter().filter(|unit| !unit.is_extra).map(|unit| unit.worth(tables)).collect();
        let budget = self.budget(&board, side);
        let whole = worths.iter().sum::<u32>();
        let mut shares = share_out(budget, &worths).into_iter();
        army.units.iter_mut().for_each(|unit| {
            unit.points = shares.next().unwrap_or((unit.worth(tables) * budget).div_ceil(whole))
        });
        let text = format!(
            "{}: an army of {} units, worth {} points.",
            board.name(side),
            army.units.len(),
            army.points()
        );
        let lead = budget - tables.army_points;
        (umpire.tell(Topic::Recruits, text))
            .whys(
                (lead > 0)
                    .then(|| format!("{} points, and {lead} for the lead in areas.", tables.army_points)),
            )
            .why(training);
        army
    }

    /// Returns how it was done.
    fn train(&self, umpire: &mut Umpire, side: Side, army: &mut Army) -> String {
        let board = umpire.board.clone();
        let periods = &board.tables.training;
        let period =
            periods.iter().rfind(|it| self.month >= Month::new(it.from.0, it.from.1)).unwrap_or(&periods[0]);
        let [first, second] = [0, 1].map(|_| umpire.die(6, Roll::Training, side));
        let (die, how) = match self.effect(&board, side) {
            Some(Effect::BestTraining) => (first.max(second), format!("the higher of {first} and {second}")),
            Some(Effect::WorstTraining) => (first.min(second), format!("the lower of {first} and {second}")),
            _ => (first, first.to_string()),
        };
        let ratio = period.ratios[die as usize - 1];
        let counts = share_out(army.units.len() as u32, &ratio);
        let mut levels: Vec<_> =
            Training::ALL.iter().zip(&counts).flat_map(|(&it, &count)| vec![it; count as usize]).collect();
        for unit in &mut army.units {
            unit.training =
                levels.remove(umpire.die(levels.len() as u32, Roll::Allocation, side) as usize - 1);
        }
        let [raw, seasoned, veteran] = ratio;
        format!(
            "Training, D6: {how}, which is {raw}/{seasoned}/{veteran}: {} raw, {} seasoned and {} veteran.",
            counts[0], counts[1], counts[2]
        )
    }
}

//! What becomes of lost troops, and the ledger that accounts for every one.

use serde::{Deserialize, Serialize};

use crate::campaign::CountryId;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Arm, Class, Troops, Unit};
use crate::rules::bailey::tables::Tables;

/// Points that leave the colours, by their fate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    pub dead: Points,
    /// Back at the interphase.
    pub wounded: Points,
    pub prisoners: Points,
    pub deserted: Points,
}

impl std::ops::Add for Losses {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            dead: self.dead + other.dead,
            wounded: self.wounded + other.wounded,
            prisoners: self.prisoners + other.prisoners,
            deserted: self.deserted + other.deserted,
        }
    }
}

impl Losses {
    /// The dead, wounded, prisoners and deserters, rounded so that they add up to the rounded total.
    pub fn in_whole_points(&self) -> [Points; 4] {
        let mut so_far = Points::ZERO;
        [self.dead, self.wounded, self.prisoners, self.deserted].map(|part| {
            so_far += part;
            so_far.rounded() - (so_far - part).rounded()
        })
    }

    /// The lightly wounded are back at once, so they are not here.
    pub fn from_casualties(casualties: Points, tables: &Tables) -> Self {
        let table = &tables.battle;
        Self {
            dead: casualties.share(table.dead),
            wounded: casualties.share(table.seriously_wounded),
            ..Self::default()
        }
    }

    /// The victor keeps the field, and with it the seriously wounded and some of the routed.
    pub fn from_defeat(casualties: Points, routed: Points, tables: &Tables) -> Self {
        let Self { dead, wounded, .. } = Self::from_casualties(casualties, tables);
        Self { dead, prisoners: wounded + routed.share(tables.battle.routed_captured), ..Self::default() }
    }

    pub fn total(self) -> Points {
        self.dead + self.wounded + self.prisoners + self.deserted
    }
}

/// Troops of one sort who are away from their units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub arm: Arm,
    pub class: Class,
    pub points: Points,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pool(pub Vec<Draft>);

impl Pool {
    pub fn points(&self) -> Points {
        self.0.iter().map(|draft| draft.points).sum()
    }

    pub fn add(&mut self, new: Draft) {
        match self.0.iter_mut().find(|draft| (draft.arm, draft.class) == (new.arm, new.class)) {
            Some(draft) => draft.points += new.points,
            None if new.points > Points::ZERO => self.0.push(new),
            None => {}
        }
    }
}

/// Every point that has left the colours, even if it has since come back, by where it was lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Causes {
    pub battle: Points,
    pub siege: Points,
    pub desertion: Points,
}

/// One country's troops, apart from those serving. Starting and raised equal serving and the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub starting: Points,
    pub raised: Points,
    pub wounded: Pool,
    /// By captor.
    pub prisoners: Vec<(CountryId, Pool)>,
    /// Prisoners who have been set free, and are back at the interphase.
    #[serde(default)]
    pub exchanged: Pool,
    #[serde(default)]
    pub causes: Causes,
    pub dead: Points,
    pub deserted: Points,
}

impl Ledger {
    /// What is left of all the points that there have been.
    pub fn serving(&self) -> Points {
        (self.starting + self.raised).less(self.wounded.points() + self.captive() + self.dead + self.deserted)
    }

    pub fn captive(&self) -> Points {
        self.prisoners.iter().map(|(_, pool)| pool.points()).sum::<Points>() + self.exchanged.points()
    }

    pub fn held_by(&self, captor: CountryId) -> Points {
        self.prisoners.iter().filter(|(holder, _)| *holder == captor).map(|(_, pool)| pool.points()).sum()
    }

    /// Frees up to `points` of those that `captor` holds, from every sort in proportion.
    pub fn release(&mut self, captor: CountryId, points: Points) {
        for (_, pool) in self.prisoners.iter_mut().filter(|(holder, _)| *holder == captor) {
            let sizes: Vec<_> = pool.0.iter().map(|draft| draft.points).collect();
            let shares = points.min(pool.points()).apportion(&sizes);
            for (draft, points) in pool.0.iter_mut().zip(shares) {
                draft.points -= points;
                self.exchanged.add(Draft { points, ..*draft });
            }
            pool.0.retain(|draft| draft.points > Points::ZERO);
        }
        self.prisoners.retain(|(_, pool)| !pool.0.is_empty());
    }

    pub fn imprison(&mut self, captor: CountryId, draft: Draft) {
        match self.prisoners.iter_mut().find(|(holder, _)| *holder == captor) {
            Some((_, pool)) => pool.add(draft),
            None if draft.points > Points::ZERO => self.prisoners.push((captor, Pool(vec![draft]))),
            None => {}
        }
    }
}

/// Takes `loss` from the units in proportion, and says who they were.
pub fn thin(troops: &mut Troops, loss: Points) -> Vec<Draft> {
    let strengths: Vec<_> = troops.0.iter().map(|unit| unit.points).collect();
    let shares = loss.min(troops.points()).apportion(&strengths);
    let take = |(unit, points): (&mut Unit, Points)| {
        unit.points -= points;
        Draft { arm: unit.arm, class: unit.class, points }
    };
    troops.0.iter_mut().zip(shares).map(take).collect()
}

/// Merges each unit that is too small into another of its arm. Returns the points with none to join.
pub fn close_ranks(troops: &mut Troops, tables: &Tables) -> Points {
    let mut disbanded = Points::ZERO;
    let is_remnant = |unit: &Unit| unit.points < tables.troops.smallest_unit || unit.points == Points::ZERO;
    while let Some(at) = troops.0.iter().rposition(is_remnant) {
        let remnant = troops.0.remove(at);
        let same_arm = troops.0.iter_mut().filter(|unit| unit.arm == remnant.arm);
        match same_arm.min_by_key(|unit| (unit.class != remnant.class, unit.points)) {
            Some(unit) => unit.points += remnant.points,
            None => disbanded += remnant.points,
        }
    }
    disbanded
}

//! Battalions, cavalry regiments and batteries, and the list of them that makes up a force's troops.

use crate::files::english;
use crate::files::names::Name;
use crate::rules::bailey::kinds::{Arm, TroopQualityClass};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::tables::Tables;
use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

/// One battalion, cavalry regiment or battery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// The unit's name, which is unique within its country.
    pub name: Name,
    pub arm: Arm,
    pub class: TroopQualityClass,
    pub points: Points,
    pub full_strength: Points,
}

/// All the units in one force.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Troops(pub Vec<Unit>);

impl Troops {
    pub fn points(&self) -> Points {
        self.0.iter().map(|unit| unit.points).sum()
    }

    pub fn fighting_value(&self, tables: &Tables) -> Points {
        self.0.iter().map(|unit| unit.points.share(tables.troops.fighting_value[unit.class])).sum()
    }

    pub fn points_of_class(&self, class: TroopQualityClass) -> Points {
        self.0.iter().filter(|unit| unit.class == class).map(|unit| unit.points).sum()
    }

    pub fn count(&self, arm: Arm) -> usize {
        self.0.iter().filter(|unit| unit.arm == arm).count()
    }

    pub fn are_a_cavalry_detachment(&self, tables: &Tables) -> bool {
        !self.0.is_empty()
            && self.count(Arm::Horse) == self.0.len()
            && self.points() <= tables.troops.largest_detachment
    }

    /// The units in the order that a field army can best spare them: foot first, and the lowest class first.
    pub fn best_spared(&self) -> Vec<&Unit> {
        let mut units: Vec<_> = self.0.iter().collect();
        units.sort_by_key(|unit| (unit.arm != Arm::Foot, unit.class));
        units
    }

    /// Chooses whole units to leave as a garrison, totalling as near to `wanted` points as possible.
    pub fn for_the_walls(&self, mut wanted: Points) -> Vec<Name> {
        let mut chosen = Vec::new();
        for unit in self.best_spared() {
            if wanted < unit.points.half() {
                break;
            }
            wanted = wanted.less(unit.points);
            chosen.push(unit.name.clone());
        }
        chosen
    }

    /// Counts the units in words, such as "16 battalions, 6 cavalry regiments and 2 batteries".
    pub fn describe(&self) -> String {
        let present = Arm::ALL.iter().filter(|&&arm| self.count(arm) > 0);
        let phrases = present.map(|&arm| english::count(self.count(arm), arm.units().0, arm.units().1));
        if self.0.is_empty() { "no troops".into() } else { english::list(phrases) }
    }
}

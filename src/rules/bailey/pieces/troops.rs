//! Units, and bodies of them.

use crate::files::words::{self, Name, spelt_enum};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::tables::Tables;
use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

spelt_enum! {
    Arm as "arm" { Foot, Horse, Guns }
}

impl Arm {
    /// What one unit is called, and several.
    pub fn units(self) -> (&'static str, &'static str) {
        match self {
            Self::Foot => ("battalion", "battalions"),
            Self::Horse => ("cavalry regiment", "cavalry regiments"),
            Self::Guns => ("battery", "batteries"),
        }
    }

    /// The name of a unit that nobody has named.
    pub fn numbered(self, number: u32) -> Name {
        let noun = if self == Self::Guns { "Battery" } else { self.spelling() };
        format!("{} {noun}", words::ordinal(number)).into()
    }
}

spelt_enum! {
    Class as "class" { Militia, Line, Guard }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// No other unit of its country has it.
    pub name: Name,
    pub arm: Arm,
    pub class: Class,
    pub points: Points,
    pub full_strength: Points,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Troops(pub Vec<Unit>);

impl Troops {
    pub fn points(&self) -> Points {
        self.0.iter().map(|unit| unit.points).sum()
    }

    pub fn fighting_value(&self, tables: &Tables) -> Points {
        self.0.iter().map(|unit| unit.points.share(tables.troops.fighting_value[unit.class])).sum()
    }

    pub fn count(&self, arm: Arm) -> usize {
        self.0.iter().filter(|unit| unit.arm == arm).count()
    }

    pub fn are_a_cavalry_detachment(&self, tables: &Tables) -> bool {
        !self.0.is_empty()
            && self.count(Arm::Horse) == self.0.len()
            && self.points() <= tables.troops.largest_detachment
    }

    /// Those best spared from the field come first.
    pub fn best_spared(&self) -> Vec<&Unit> {
        let mut units: Vec<_> = self.0.iter().collect();
        units.sort_by_key(|unit| (unit.arm != Arm::Foot, unit.class));
        units
    }

    /// Whole units for a garrison, as near to `wanted` as they come.
    pub fn for_the_walls(&self, mut wanted: Points) -> Vec<Name> {
        let is_wanted = |unit: &&Unit| {
            let is_wanted = wanted >= unit.points.half();
            wanted = wanted.less(unit.points);
            is_wanted
        };
        self.best_spared().into_iter().take_while(is_wanted).map(|unit| unit.name.clone()).collect()
    }

    /// "16 battalions, 6 cavalry regiments and 2 batteries"
    pub fn describe(&self) -> String {
        let present = Arm::ALL.iter().filter(|&&arm| self.count(arm) > 0);
        let phrases = present.map(|&arm| words::count(self.count(arm), arm.units().0, arm.units().1));
        if self.0.is_empty() { "no troops".into() } else { words::list(phrases) }
    }
}

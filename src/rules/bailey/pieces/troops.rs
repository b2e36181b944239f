//! Battalions, cavalry regiments and batteries, and the list of them that makes up a force's troops.

use std::sync::Arc;

use super::Brigade;
use crate::files::english;
use crate::files::names::Name;
use crate::rules::bailey::kinds::{Arm, Experience, TroopQualityClass};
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
    /// Its marks of experience, which make it raw, seasoned or veteran. Always 0 without the house rule `careers`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub marks: i8,
    /// The victories in which it bore the brunt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub honours: Vec<Name>,
    /// Shared, so that a unit stays cheap to clone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brigade: Option<Arc<Brigade>>,
}

fn is_zero(marks: &i8) -> bool {
    *marks == 0
}

impl Unit {
    /// A seasoned unit at full strength.
    pub fn new(name: Name, arm: Arm, class: TroopQualityClass, points: Points) -> Self {
        Self { name, arm, class, points, full_strength: points, marks: 0, honours: Vec::new(), brigade: None }
    }

    pub fn experience(&self, tables: &Tables) -> Experience {
        let table = &tables.careers.experience;
        match self.marks {
            0 => Experience::Seasoned,
            marks if marks >= table.veteran_from => Experience::Veteran,
            marks if marks >= table.seasoned_from => Experience::Seasoned,
            _ => Experience::Raw,
        }
    }

    pub fn fighting_value(&self, tables: &Tables) -> Points {
        let of_its_class = self.points.share(tables.troops.fighting_value[self.class]);
        if self.marks == 0 {
            return of_its_class;
        }
        of_its_class.share(tables.careers.fighting_value[self.experience(tables)])
    }

    /// Its class, with its experience unless it is seasoned, such as "veteran line".
    pub fn quality(&self, tables: &Tables) -> String {
        match self.experience(tables) {
            Experience::Seasoned => self.class.spelling().to_lowercase(),
            experience => format!("{} {}", experience.spelling(), self.class.spelling()).to_lowercase(),
        }
    }

    /// Its quality and its arm, such as "Veteran line foot".
    pub fn sort(&self, tables: &Tables) -> String {
        format!("{} {}", english::capitalise(&self.quality(tables)), self.arm.spelling().to_lowercase())
    }

    pub fn gain_marks(&mut self, marks: i8, tables: &Tables) {
        self.marks = self.marks.saturating_add(marks).min(tables.careers.experience.most);
    }

    /// Adds recruits, who dilute the unit's experience.
    pub fn refill(&mut self, recruits: Points, tables: &Tables) {
        if tables.switches.careers && recruits > Points::ZERO {
            let raw = i64::from(tables.careers.experience.start.raw);
            self.marks = ((i64::from(self.marks) * self.points.0 + raw * recruits.0)
                / (self.points + recruits).0) as i8;
        }
        self.points += recruits;
    }
}

/// All the units in one force.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Troops(pub Vec<Unit>);

impl Troops {
    pub fn points(&self) -> Points {
        self.0.iter().map(|unit| unit.points).sum()
    }

    pub fn fighting_value(&self, tables: &Tables) -> Points {
        self.0.iter().map(|unit| unit.fighting_value(tables)).sum()
    }

    pub fn points_of_class(&self, class: TroopQualityClass) -> Points {
        self.0.iter().filter(|unit| unit.class == class).map(|unit| unit.points).sum()
    }

    pub fn points_of_arm(&self, arm: Arm) -> Points {
        self.0.iter().filter(|unit| unit.arm == arm).map(|unit| unit.points).sum()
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

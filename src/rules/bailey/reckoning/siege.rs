//! The arithmetic of a siege.

use crate::map::FortressClass;
use crate::rules::bailey::calendar::{Season, Weather};
use crate::rules::bailey::kinds::GeneralTrait;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Equipment, Force};
use crate::rules::bailey::roll::{ModifierCause, RollModifiers};
use crate::rules::bailey::tables::{StormRow, Tables};

/// How closely an army can besiege a fortress: by blockade alone, or with trenches that work towards a breach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiegeCloseness {
    Blockade,
    Trenches,
}

pub fn investment(besiegers: Points, inside: Points, tables: &Tables) -> Option<SiegeCloseness> {
    if tables.siege.trench_odds.are_met(besiegers, inside) {
        Some(SiegeCloseness::Trenches)
    } else {
        tables.siege.blockade_odds.are_met(besiegers, inside).then_some(SiegeCloseness::Blockade)
    }
}

/// The besiegers' guns, engineers, supply and weather, which modify their weekly trench roll.
#[derive(Clone, Copy, Debug, Default)]
pub struct SiegeResources {
    pub siege_guns: usize,
    pub has_engineers: bool,
    pub is_led_by_an_engineer: bool,
    pub cut_off: bool,
    pub weather: Weather,
}

impl SiegeResources {
    /// Pools the besiegers' equipment. The weather and the supply line are those of the largest besieging force.
    pub fn of(besiegers: &[&Force]) -> Self {
        let largest = besiegers.iter().max_by_key(|force| force.points());
        Self {
            siege_guns: besiegers.iter().map(|force| force.count(Equipment::SiegeGuns)).sum(),
            has_engineers: besiegers.iter().any(|force| force.has(Equipment::Engineers)),
            is_led_by_an_engineer: besiegers
                .iter()
                .any(|force| force.banner.has_a_commander_who_is(GeneralTrait::Engineer)),
            cut_off: largest.is_some_and(|force| force.condition.cut_off),
            weather: largest.map(|force| force.march.weather).unwrap_or_default(),
        }
    }

    pub fn can_breach(self, class: FortressClass, tables: &Tables) -> bool {
        self.siege_guns > 0 || !tables.siege.needs_guns[class]
    }

    pub fn modifiers(self, season: Season, tables: &Tables) -> RollModifiers {
        let table = &tables.siege;
        let mut modifiers = RollModifiers::default();
        modifiers.add_each(
            ModifierCause::SiegeGuns,
            table.siege_guns,
            self.siege_guns.min(table.most_siege_guns.into()),
        );
        if self.has_engineers {
            modifiers.add(ModifierCause::Engineers, table.engineers);
        }
        if self.is_led_by_an_engineer {
            modifiers.add(ModifierCause::General(GeneralTrait::Engineer), tables.careers.traits.engineer);
        }
        match self.weather {
            Weather::Fair => {}
            Weather::Rain => modifiers.add(ModifierCause::Rain, table.rain),
            Weather::Snow => modifiers.add(ModifierCause::Snow, table.snow),
        }
        if season == Season::Winter {
            modifiers.add(ModifierCause::FrozenGround, table.winter);
        }
        if self.cut_off {
            modifiers.add(ModifierCause::NoSupplyLine, table.no_supply_line);
        }
        modifiers
    }
}

pub fn steps_gained(total: i32, tables: &Tables) -> u8 {
    let thresholds = [tables.siege.one_step_from, tables.siege.two_steps_from];
    thresholds.into_iter().filter(|&least| total >= least.into()).count() as u8
}

/// The highest die on which a garrison of `inside` points spoils a week's trench work by a sally.
pub fn sally_on(inside: Points, class: FortressClass, tables: &Tables) -> u8 {
    let faces = inside.0 / tables.siege.points_to_a_sally[class].0.max(1);
    faces.clamp(0, tables.siege.best_sally.min(10).into()) as u8
}

/// Whether the trenches are half way to a breach, so that a garrison will listen to the honours of war.
pub fn is_half_breached(steps_left: u8, class: FortressClass, tables: &Tables) -> bool {
    steps_left <= tables.siege.breach[class] / 2
}

/// The highest die on which a garrison surrenders, after refusing `refusals` earlier summonses.
pub fn surrender_on(refusals: u8, with_honours: bool, tables: &Tables) -> u8 {
    let usual = tables.siege.surrender_on.get(usize::from(refusals)).copied().unwrap_or(10);
    usual.saturating_add(if with_honours { tables.siege.honours } else { 0 }).min(10)
}

/// The die needed and the casualties for storming a fortress, or `None` if its walls must be breached first.
pub fn storm(class: FortressClass, is_breached: bool, tables: &Tables) -> Option<&StormRow> {
    if is_breached { Some(&tables.siege.storm_breach) } else { tables.siege.storm_walls[class].as_ref() }
}

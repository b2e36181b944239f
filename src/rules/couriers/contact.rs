//! Enemies meeting in a town: declining battle, and marching to the sound of the guns.

use super::battle::PendingBattle;
use super::dice::{RollPurpose, happens};
use super::ids::{TownId, UnitId, UnitIndex};
use super::knowledge::SightingSource;
use super::reports::men_in_words;
use super::units::{BROKEN, TroopArm, Unit};
use super::{Context, War, town_hex, town_name};
use crate::campaign::DispatchWeight;
use crate::rules::contest::{NewsTopic, Side};

impl War {
    pub(super) fn find_battles(&mut self, context: &mut Context) {
        let board = context.board.clone();
        for town in self.town_ids() {
            self.open_the_gates(context, town);
            if let Some(attacker) = self.make_contact(context, town) {
                self.battles.push(PendingBattle {
                    town,
                    attacker,
                    arrivals: Vec::new(),
                    musters: Vec::new(),
                    commanders: Vec::new(),
                });
            }
        }
        let mut battles = std::mem::take(&mut self.battles);
        let fields: Vec<_> = battles.iter().map(|battle| battle.town).collect();
        for battle in &mut battles {
            battle.arrivals = self.march_to_the_guns(context, battle.town, &fields);
            let mut dice = |purpose: RollPurpose| {
                let there = self.units.iter().filter(|unit| unit.town == battle.town);
                there
                    .map(|unit| (unit.id, context.roll(6, purpose, unit.side, town_hex(&board, unit.town))))
                    .collect()
            };
            let musters = dice(RollPurpose::Brigades);
            battle.commanders = dice(RollPurpose::DivisionalCommander);
            battle.musters = musters;
        }
        self.battles = battles;
        self.remove_destroyed_units(context);
    }

    /// Lets either side in the town decline battle. Returns the attacking side if both stand to fight.
    fn make_contact(&mut self, context: &mut Context, town: TownId) -> Option<Side> {
        let board = context.board.clone();
        let armies = Side::BOTH.map(|side| self.units_in_the_open(town, side));
        if armies.iter().any(Vec::is_empty) {
            return None;
        }
        let rules = &board.tables.battle;
        let strengths = Side::BOTH.map(|side| self.strength(&board, &armies[side]));
        let defender = self.towns[town].holder.unwrap_or(Side::Second);
        for side in [defender, defender.other()] {
            let units = || armies[side].iter().map(|&at| &self.units[at]);
            let is_led_in_person = units().any(|unit| self.wings[unit.wing].headquarters == unit.id);
            let limit =
                rules.declines_at_per_cent + rules.declines_for_aggression * self.aggression(&armies[side]);
            let is_outmatched =
                i64::from(strengths[side.other()]) * 100 > i64::from(strengths[side]) * i64::from(limit);
            let is_only_a_garrison =
                units().all(|unit| !unit.is_division()) && units().any(|unit| unit.arm == TroopArm::Garrison);
            let is_helpless =
                units().all(|unit| unit.staff.is_some() || (unit.is_division() && unit.steps <= BROKEN));
            let declines = if is_only_a_garrison {
                board.is_fortress(town)
            } else if is_helpless {
                strengths[side.other()] > 0 || side != defender
            } else {
                units().filter(|it| it.is_division()).all(|it| it.order().avoids_battle)
                    || (is_outmatched && !is_led_in_person)
            };
            if declines {
                self.decline(context, town, side, &armies, is_helpless);
                return None;
            }
        }
        (strengths.iter().all(|&strength| strength > 0)).then_some(defender.other())
    }

    /// The side gives up the town without a battle, and both sides report it. Broken divisions caught alone are
    /// destroyed.
    fn decline(
        &mut self,
        context: &mut Context,
        town: TownId,
        side: Side,
        armies: &[Vec<UnitIndex>; 2],
        is_helpless: bool,
    ) {
        let board = context.board.clone();
        let seen = Side::BOTH.map(|side| self.sighting(&board, town, side, SightingSource::Troops));
        let authors = Side::BOTH.map(|side| self.battle_reporters(&armies[side]));
        for &at in &armies[side] {
            if is_helpless && self.units[at].is_division() {
                self.units[at].steps = 0;
            }
        }
        let fate = self.retreat(context, town, side, None, self.barred_by(&board, town, side.other()));
        let size = |men_seen: u32| {
            if men_seen == 0 {
                "The enemy".into()
            } else {
                format!("The enemy, with {},", men_in_words(men_seen))
            }
        };
        let keeps_the_walls = self.besieged(town).iter().any(|&at| self.units[at].side == side);
        let outcome = if keeps_the_walls { "They still hold the fortress" } else { "We hold the town" };
        let texts = [
            format!("{} is upon us at {}. We {fate}.", size(seen[side].men), town_name(&board, town)),
            format!("{} would not stand. {outcome}.", size(seen[side.other()].men)),
        ];
        for (whose, text) in [side, side.other()].into_iter().zip(texts) {
            let left = if whose == side {
                seen[side]
            } else {
                self.sighting(&board, town, whose, SightingSource::Troops)
            };
            self.write_from_the_field(
                context,
                &authors[whose],
                (NewsTopic::Contact, DispatchWeight::Notable),
                &text,
                &[],
                left,
            );
        }
    }

    /// Units next door that are so ordered may join the battle. Returns each that does, with the round of its
    /// arrival.
    fn march_to_the_guns(
        &mut self,
        context: &mut Context,
        town: TownId,
        fields: &[TownId],
    ) -> Vec<(UnitId, u32)> {
        let board = context.board.clone();
        let mut arrivals = Vec::new();
        let rules = &board.tables.march;
        let hears = |it: &Unit| {
            it.order().marches_to_the_guns
                && it.is_afield()
                && it.arm != TroopArm::Garrison
                && self.wings[it.wing].headquarters != it.id
                && board.ground.legs(it.town, town) == 1
                && !fields.contains(&it.town)
        };
        for at in self.units_where(hears) {
            let unit = &self.units[at];
            let chief = self.headquarters_near(unit, 1, &board.ground).and_then(|chief| chief.staff.as_ref());
            let chance = rules.guns.saturating_add_signed(
                rules.guns_for_aggression * chief.map_or(0, |it| it.commander.aggression),
            );
            if self.has_room(&board, unit.town, town)
                && happens(context, chance, RollPurpose::Guns, unit.side, town)
            {
                self.take_the_road(context, at, town);
                let unit = &mut self.units[at];
                unit.is_fatigued |=
                    happens(context, rules.guns_fatigue, RollPurpose::Fatigue, unit.side, town);
                unit.mandate.waypoints = Vec::new();
                unit.mandate.order.via = None;
                arrivals.push((unit.id, if unit.is_fatigued { 3 } else { 2 }));
            }
        }
        arrivals
    }
}

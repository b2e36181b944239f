//! The day's marches: who goes first, which roads have room, and what the marching costs.

use std::collections::BTreeMap;

use super::dice::{RollPurpose, happens};
use super::ids::{TownId, UnitId, UnitIndex};
use super::letters::EnclosedNews;
use super::steering::MarchLeg;
use super::units::{TroopArm, Unit};
use super::{Context, War, town_name};
use crate::campaign::DispatchWeight;
use crate::files::english;
use crate::rules::contest::{Board, NewsTopic};

/// A road that divisions of one corps found full, and the town that they marched to instead, if any.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Holdup {
    corps: UnitId,
    from: TownId,
    missed: TownId,
    detour: Option<TownId>,
}

impl War {
    /// How many units can march along the road between two neighbouring towns in a day.
    pub fn capacity(board: &Board<Self>, a: TownId, b: TownId) -> usize {
        let road = board.ground.road(a, b);
        let rules = &board.tables.march;
        let capacity = if road.is_major { rules.major_road } else { rules.minor_road };
        if road.is_bridged { capacity / 2 } else { capacity }
    }

    pub(super) fn has_room(&self, board: &Board<Self>, a: TownId, b: TownId) -> bool {
        self.traffic.iter().filter(|&&road| road == (a.min(b), a.max(b))).count()
            < Self::capacity(board, a, b)
    }

    /// The legs that the unit marches in a day: at its normal pace, and on a forced march.
    pub fn pace(&self, board: &Board<Self>, unit: &Unit) -> (u32, u32) {
        let rules = &board.tables.march;
        let usual = rules.speed[unit.arm as usize];
        let speed = match &unit.staff {
            Some(staff) if !staff.trains.is_empty() => 1,
            // A corps commander keeps to his infantry's pace, unless he is told otherwise.
            Some(_) => unit.order().speed.unwrap_or(if self.wings[unit.wing].headquarters == unit.id {
                usual
            } else {
                1
            }),
            None => usual,
        };
        (speed, (2 * speed).min(rules.fastest_headquarters))
    }

    pub(super) fn march(&mut self, context: &mut Context) {
        let board = context.board.clone();
        let mut movers =
            self.units_where(|unit| unit.is_afield() && unit.arm != TroopArm::Garrison && !unit.has_landed);
        movers.sort_by_key(|&at| {
            let unit = &self.units[at];
            let priority = unit.order().priority.unwrap_or(board.tables.march.priority[unit.arm as usize]);
            (unit.mandate.lead.is_some_and(|lead| lead != unit.id), priority, at)
        });
        let mut holdups = BTreeMap::<Holdup, Vec<UnitIndex>>::new();
        for &at in &movers {
            if let Some(holdup) = self.move_a_unit(context, at).filter(|_| self.units[at].is_division()) {
                holdups.entry(holdup).or_default().push(at);
            }
        }
        for (holdup, divisions) in holdups {
            self.report_a_holdup(context, &holdup, &divisions);
        }
        for &at in &movers {
            self.halt(context, at);
        }
    }

    /// Returns the first full road that the unit met.
    fn move_a_unit(&mut self, context: &mut Context, at: UnitIndex) -> Option<Holdup> {
        let board = context.board.clone();
        let unit = &self.units[at];
        let rules = &board.tables.march;
        let side = unit.side;
        let was_fatigued = unit.is_fatigued;
        let (usual, forced) = self.pace(&board, unit);
        let mut points = if unit.order().is_forced && !was_fatigued { forced } else { usual };
        let mut legs = 0;
        let mut is_muddy = false;
        let mut holdup = None;
        while points > 0 && !self.is_pinned(&board, &self.units[at]) {
            let MarchLeg { to, missed } = self.march_leg(context, at);
            let Unit { corps, town: from, .. } = self.units[at];
            holdup = holdup.or(missed.map(|missed| Holdup { corps, from, missed, detour: to }));
            let Some(next) = to else { break };
            let is_heavy = self.state_of(next).weather.is_heavy_going();
            points -= 1;
            if is_heavy && happens(context, rules.mud_delay, RollPurpose::Mud, side, next) {
                points = points.saturating_sub(1);
            }
            legs += 1;
            is_muddy |= is_heavy;
            self.take_the_road(context, at, next);
        }
        let unit = &self.units[at];
        let relief = if unit.arm.has_horse() { rules.less_for_horse } else { 0 };
        let strain = rules.forced_fatigue[unit.quality as usize].saturating_sub(relief);
        let tires = (legs > usual && happens(context, strain, RollPurpose::Fatigue, side, unit.town))
            || (legs > 1
                && is_muddy
                && happens(context, rules.mud_fatigue, RollPurpose::Fatigue, side, unit.town));
        self.units[at].is_fatigued |= tires;
        if legs > 0 && was_fatigued {
            self.roll_attrition(context, at);
        }
        holdup
    }

    fn report_a_holdup(&mut self, context: &mut Context, holdup: &Holdup, divisions: &[UnitIndex]) {
        let board = context.board.clone();
        let name = |town| town_name(&board, town);
        let text = format!(
            "The road from {} to {} was full, so {} {}.",
            name(holdup.from),
            name(holdup.missed),
            english::list(divisions.iter().map(|&at| &self.units[at].name)),
            holdup.detour.map_or("had to wait".into(), |town| format!("went by way of {}", name(town)))
        );
        let author = self.units[divisions[0]].clone();
        let letter = self.letter(&author, NewsTopic::March, DispatchWeight::Routine, text);
        self.send_report(context, &author, letter, EnclosedNews::default());
    }

    /// Whether enemy troops in the town stop the unit. A fortress's garrison stops only a unit that arrived today.
    fn is_pinned(&self, board: &Board<Self>, unit: &Unit) -> bool {
        let is_walled = board.is_fortress(unit.town);
        self.troops_at(unit.town, unit.side.other())
            .any(|enemy| unit.has_moved || !is_walled || enemy.arm != TroopArm::Garrison)
    }

    pub(super) fn take_the_road(&mut self, context: &mut Context, at: UnitIndex, to: TownId) {
        let unit = &mut self.units[at];
        self.traffic.push((unit.town.min(to), unit.town.max(to)));
        unit.came_from = Some(unit.town);
        unit.town = to;
        unit.has_moved = true;
        if let Some(staff) = &mut unit.staff {
            staff.works = 0;
        }
        if let Some(passed) = unit.mandate.waypoints.iter().position(|&town| town == to) {
            unit.mandate.waypoints.drain(..=passed);
        }
        let side = unit.side;
        let is_division = unit.is_division();
        if is_division {
            self.violate_neutrality(context, to, side);
        }
    }

    /// Ends the march of a unit that has reached its destination. A corps commander, or a division on its own,
    /// reports the arrival.
    fn halt(&mut self, context: &mut Context, at: UnitIndex) {
        let unit = &mut self.units[at];
        if unit.order().to != Some(unit.town) || !unit.mandate.waypoints.is_empty() {
            return;
        }
        let order = &mut unit.mandate.order;
        order.to = None;
        order.via = None;
        order.priority = None;
        unit.mandate.lead = None;
        let unit = unit.clone();
        if unit.has_moved
            && self.troops_at(unit.town, unit.side.other()).next().is_none()
            && self.wings[unit.wing].headquarters != unit.id
            && self.headquarters_near(&unit, 1, &context.board.ground).is_none_or(|it| it.id == unit.id)
        {
            let text = format!(
                "{} has reached {}, and awaits orders.",
                unit.name,
                town_name(&context.board, unit.town)
            );
            let letter = self.letter(&unit, NewsTopic::March, DispatchWeight::Notable, text);
            self.send_report(context, &unit, letter, EnclosedNews::default());
        }
    }
}

//! The day's marches: who goes first, which roads have room, and what the marching costs.

use super::mind::Intelligence;
use super::network::FAR;
use super::pieces::{Arm, Garrisons, Quality, Train, Unit};
use super::{Roll, Standing, Town, Umpire, War, happens, name};
use crate::campaign::Weight;
use crate::rules::contest::{Board, Season, Topic};

/// Robots stay where they are below this, unless they are guerrillas.
const WORN: u8 = 3;

impl War {
    pub fn capacity(board: &Board<Self>, a: Town, b: Town) -> usize {
        let road = board.ground.road(a, b);
        let rules = &board.tables.march;
        (if road.is_major { rules.major_road } else { rules.minor_road }) / (1 + usize::from(road.is_bridged))
    }

    pub(super) fn has_room(&self, board: &Board<Self>, a: Town, b: Town) -> bool {
        self.traffic.iter().filter(|&&road| road == (a.min(b), a.max(b))).count()
            < Self::capacity(board, a, b)
    }

    /// Legs a day, unforced and forced.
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

    pub(super) fn march(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let mut movers = self.those(|unit| unit.is_afield() && unit.arm != Arm::Garrison && !unit.has_landed);
        movers.sort_by_key(|&at| {
            let unit = &self.units[at];
            let priority = unit.order().priority.unwrap_or(board.tables.march.priority[unit.arm as usize]);
            (unit.mandate.lead.is_some_and(|lead| lead != unit.id), priority, at)
        });
        movers.iter().for_each(|&at| self.move_a_unit(umpire, at));
        movers.iter().for_each(|&at| self.halt(umpire, at));
    }

    fn move_a_unit(&mut self, umpire: &mut Umpire, at: usize) {
        let board = umpire.board.clone();
        let unit = &self.units[at];
        let rules = &board.tables.march;
        let side = unit.side;
        let was_fatigued = unit.is_fatigued;
        let (usual, forced) = self.pace(&board, unit);
        let mut points = if unit.order().is_forced && !was_fatigued { forced } else { usual };
        let mut legs = 0;
        let mut is_muddy = false;
        while points > 0 && !self.is_pinned(&board, &self.units[at]) {
            let Some(next) = self.next_town(umpire, at) else { break };
            let is_heavy = self.state_of(next).weather.is_heavy_going();
            points = (points - 1)
                .saturating_sub((is_heavy && happens(umpire, rules.mud_delay, Roll::Mud, side, next)).into());
            legs = legs + 1;
            is_muddy = is_muddy || is_heavy;
            self.take_the_road(umpire, at, next);
        }
        let unit = &self.units[at];
        let strain = rules.forced_fatigue[unit.quality as usize].saturating_sub(if unit.arm.has_horse() {
            rules.less_for_horse
        } else {
            0
        });
        let tires = (legs > usual && happens(umpire, strain, Roll::Fatigue, side, unit.town))
            || (legs > 1 && is_muddy && happens(umpire, rules.mud_fatigue, Roll::Fatigue, side, unit.town));
        self.units[at].is_fatigued |= tires;
        if legs > 0 && was_fatigued {
            self.wear_down(umpire, at);
        }
    }

    /// By an enemy in the open. A garrison behind walls stops only those who have just come up to it.
    fn is_pinned(&self, board: &Board<Self>, unit: &Unit) -> bool {
        let is_walled = board.is_fortress(unit.town);
        self.troops_at(unit.town, unit.side.other())
            .any(|enemy| unit.has_moved || !is_walled || enemy.arm != Arm::Garrison)
    }

    pub(super) fn take_the_road(&mut self, umpire: &mut Umpire, at: usize, to: Town) {
        let unit = &mut self.units[at];
        self.traffic.push((unit.town.min(to), unit.town.max(to)));
        unit.came_from = Some(unit.town);
        unit.town = to;
        unit.has_moved = true;
        unit.staff.iter_mut().for_each(|staff| staff.works = 0);
        if let Some(passed) = unit.mandate.waypoints.iter().position(|&town| town == to) {
            unit.mandate.waypoints.drain(..=passed);
        }
        let side = unit.side;
        let is_division = unit.is_division();
        if is_division {
            self.violate(umpire, to, side);
        }
    }

    /// It sees only three legs: its leader, its next waypoint, its corps, or its centre of communications.
    fn next_town(&self, umpire: &mut Umpire, at: usize) -> Option<Town> {
        let board = umpire.board.clone();
        let unit = &self.units[at];
        let is_in_sight = |&town: &Town| board.ground.legs(unit.town, town) <= board.tables.post.sight;
        let lead = unit
            .mandate
            .lead
            .and_then(|lead| self.unit(lead))
            .filter(|lead| lead.is_afield() && lead.mandate.written == unit.mandate.written);
        let chief = self
            .unit(unit.corps)
            .filter(|chief| chief.is_afield() && chief.id != unit.id)
            .map(|chief| chief.town)
            .filter(is_in_sight);
        let goal = match (unit.order().to, lead) {
            (None, _) => self.robots_aim(umpire, unit, chief)?,
            // The head of a column waits for the corps commander to come up.
            (_, Some(lead))
                if lead.id == unit.id
                    && unit.came_from.is_none()
                    && chief.is_some_and(|town| town != unit.town) =>
            {
                return None;
            }
            (Some(to), Some(lead))
                if lead.id != unit.id
                    && to != unit.town
                    && is_in_sight(&lead.town)
                    && !self.is_ahead(&board, unit, lead, to) =>
            {
                lead.town
            }
            (Some(to), _) => {
                let waypoints = &unit.mandate.waypoints;
                let next = waypoints.first().copied().filter(is_in_sight).or(waypoints
                    .iter()
                    .copied()
                    .chain([to])
                    .find(is_in_sight));
                next.or(chief).or(Some(self.centre_of(unit)).filter(is_in_sight))?
            }
        };
        let is_shy = unit.staff.is_some() || unit.order().avoids_battle;
        let is_safe = |town: Town| {
            !is_shy
                || self.troops_at(town, unit.side.other()).next().is_none()
                || self.troops_at(town, unit.side).next().is_some()
        };
        let is_allowed = |town: Town| self.state_of(town).standing != Standing::Neutral && is_safe(town);
        let legs = Some(board.ground.spread(goal, is_allowed))
            .filter(|legs| legs[unit.town] < FAR)
            .unwrap_or_else(|| board.ground.spread(goal, |_| true));
        let ways = board.ground.neighbours[unit.town].iter().copied();
        // When the best road is full, it will take another that loses no ground.
        let ways = ways.filter(|&next| {
            is_safe(next)
                && self.has_room(&board, unit.town, next)
                && legs[next] <= legs[unit.town]
                && unit.town != goal
        });
        let ways = ways.filter(|&next| {
            legs[next] < legs[unit.town]
                || (lead.is_none() && is_allowed(next) && unit.came_from != Some(next))
        });
        ways.min_by_key(|&next| (legs[next], !is_allowed(next), self.risk(&board, unit.side, next)))
    }

    /// A corps commander goes back for a leader that is waiting; nobody else turns round.
    fn is_ahead(&self, board: &Board<Self>, unit: &Unit, lead: &Unit, to: Town) -> bool {
        board.ground.legs(unit.town, to) < board.ground.legs(lead.town, to)
            && (unit.staff.is_none() || lead.came_from.is_some())
    }

    /// Allies and guerrillas with no orders and no commander near make for their capital, or else wander at home.
    fn robots_aim(&self, umpire: &mut Umpire, unit: &Unit, chief: Option<Town>) -> Option<Town> {
        let board = umpire.board.clone();
        let is_guerrilla = unit.quality == Quality::Guerrilla;
        let nation = unit
            .nation
            .filter(|_| !unit.has_moved && (is_guerrilla || (chief.is_none() && unit.steps >= WORN)))?;
        let state = &self.states[nation];
        let near = &board.ground.neighbours[unit.town];
        let is_guarded = |town: Town| self.troops_at(town, unit.side.other()).any(Unit::is_division);
        let prey = self.drafts.iter().find(|it| {
            is_guerrilla
                && self.wings[it.wing].side != unit.side
                && near.contains(&it.town)
                && !is_guarded(it.town)
        });
        // Or they would run into the same army every morning.
        let is_barred = near.iter().any(|&next| {
            board.ground.legs(next, state.capital) < board.ground.legs(unit.town, state.capital)
                && is_guarded(next)
        });
        let is_held_strongly =
            is_guerrilla && (is_barred || self.men_at(&board, state.capital, unit.side.other()) > 0);
        let capital = (state.conqueror.is_some() && !is_held_strongly).then_some(state.capital);
        let is_quiet = |&town: &Town| {
            self.towns[town].state == nation && self.troops_at(town, unit.side.other()).next().is_none()
        };
        let quiet: Vec<_> = near.iter().copied().filter(is_quiet).collect();
        prey.map(|it| it.town).or(capital).or_else(|| umpire.pick(&quiet, Roll::Lot, unit.side))
    }

    /// Per cent, for a fatigued unit that marches.
    pub(super) fn attrition(&self, board: &Board<Self>, unit: &Unit) -> u32 {
        let rules = &board.tables.camp;
        let state = self.state_of(unit.town);
        let staff = self.chief_of(unit, 1, &board.ground).and_then(|chief| chief.staff.as_ref());
        let chance =
            rules.attrition - state.forage as i32 - staff.map_or(0, |it| it.commander.administration)
                + rules.attrition_in_winter * i32::from(self.season() == Season::Winter)
                + rules.attrition_in_foul_weather * i32::from(state.weather.is_heavy_going());
        chance.clamp(1, rules.worst_attrition) as u32
    }

    fn wear_down(&mut self, umpire: &mut Umpire, at: usize) {
        let board = umpire.board.clone();
        let unit = self.units[at].clone();
        let rules = &board.tables.camp;
        let chance = self.attrition(&board, &unit);
        let side = unit.side;
        let town = unit.town;
        if unit.steps <= 1 || !happens(umpire, chance, Roll::Attrition, side, town) {
            return;
        }
        let wagons = self
            .chief_of(&unit, 1, &board.ground)
            .filter(|chief| chief.has(Train::Supply))
            .map(|chief| chief.id);
        if let Some(chief) = wagons.filter(|_| happens(umpire, rules.wagons_save, Roll::Wagons, side, town)) {
            self.draw_on_the_wagons(umpire, chief);
        } else if self.towns[town].has_forage && happens(umpire, rules.forage_saves, Roll::Forage, side, town)
        {
            self.towns[town].has_forage = !happens(umpire, rules.forage_used, Roll::Forage, side, town);
        } else {
            self.units[at].lose_a_step();
            let mut letter = self.letter(
                &unit,
                Topic::Supply,
                Weight::Routine,
                "Tired men are falling out on the road.".into(),
            );
            letter
                .why
                .push(format!("Attrition had a {chance}% chance, and neither wagons nor forage saved it."));
            self.write_home(umpire, &unit, letter, Intelligence::default());
        }
    }

    /// A unit that has arrived is free of its march, and its commander says so.
    fn halt(&mut self, umpire: &mut Umpire, at: usize) {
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
            && self.chief_of(&unit, 1, &umpire.board.ground).is_none_or(|it| it.id == unit.id)
        {
            let text =
                format!("{} has reached {}, and awaits orders.", unit.name, name(&umpire.board, unit.town));
            let letter = self.letter(&unit, Topic::March, Weight::Notable, text);
            self.write_home(umpire, &unit, letter, Intelligence::default());
        }
    }

    /// Whether the unit should leave a garrison where it stands tonight.
    pub(super) fn wants_a_garrison(&self, board: &Board<Self>, unit: &Unit) -> bool {
        let is_friendly = |town: Town| {
            self.ruler(self.towns[town].state) == Some(unit.side)
                || self.garrison_at(town).is_some_and(|it| it.side == unit.side)
        };
        let is_gap = || {
            (0..self.towns.len()).all(|town| {
                board.ground.legs(town, unit.town) >= board.tables.post.sight || !is_friendly(town)
            })
        };
        let is_home = unit.nation.is_some_and(|nation| self.states[nation].capital == unit.town);
        unit.arm == Arm::Infantry
            && unit.steps >= board.tables.camp.steps_to_garrison
            && self.garrison_at(unit.town).is_none()
            && (is_home
                || (unit.order().garrisons != Garrisons::None && unit.order().to.is_none())
                || (unit.order().garrisons == Garrisons::Along && is_gap()))
    }
}

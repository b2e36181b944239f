//! The evening: rest, wagons, forage, field works, garrisons, and the dead.

use super::mind::Intelligence;
use super::pieces::{Arm, Garrisons, Quality, Train};
use super::{FRENCH, Roll, Umpire, War, happens, hex, name};
use crate::campaign::Weight;
use crate::rules::contest::Topic;

impl War {
    pub(super) fn make_camp(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let rules = &board.tables.camp;
        let mut fed = Vec::new();
        for at in self.those(|unit| unit.is_fatigued && !unit.has_moved && unit.steps > 0) {
            let unit = &self.units[at];
            let wagons = self
                .chief_of(unit, 1, &board.ground)
                .filter(|chief| chief.has(Train::Supply))
                .map(|chief| chief.id);
            fed.extend(wagons.filter(|chief| !fed.contains(chief)));
            let rests = wagons.is_some()
                || happens(
                    umpire,
                    board.tables.march.rest[unit.quality as usize],
                    Roll::Rest,
                    unit.side,
                    unit.town,
                );
            self.units[at].is_fatigued = !rests;
        }
        fed.into_iter().for_each(|chief| self.draw_on_the_wagons(umpire, chief));
        for at in self.those(|unit| unit.staff.is_some() && !unit.has_moved && unit.is_afield()) {
            let unit = &mut self.units[at];
            let town = unit.town;
            let is_digging = unit.has(Train::Engineering);
            let requisitions = unit.order().requisitions && !unit.has(Train::Supply);
            let Some(staff) = &mut unit.staff else { continue };
            let chance = rules
                .works
                .saturating_add_signed(rules.works_for_administration * staff.commander.administration);
            staff.works += u32::from(
                is_digging
                    && staff.works < rules.works_needed
                    && happens(umpire, chance, Roll::Works, unit.side, town),
            );
            let price = board.tables.points.train[Train::Supply as usize] as i32;
            if requisitions && self.towns[town].has_forage && self.wings[unit.wing].free >= price {
                staff.trains.push(Train::Supply);
                (self.towns[town].has_forage, self.wings[unit.wing].free) =
                    (false, self.wings[unit.wing].free - price);
            }
        }
        for town in (0..self.towns.len()).filter(|&town| !self.towns[town].has_forage).collect::<Vec<_>>() {
            let chance = rules.forage_returns[self.season() as usize] * self.state_of(town).forage;
            self.towns[town].has_forage = happens(umpire, chance, Roll::Forage, FRENCH, town);
        }
        self.leave_garrisons(umpire);
    }

    pub(super) fn draw_on_the_wagons(&mut self, umpire: &mut Umpire, chief: u32) {
        let Some(unit) = self.unit_mut(chief) else { return };
        if happens(umpire, umpire.board.tables.camp.wagons_lost, Roll::Wagons, unit.side, unit.town) {
            unit.give_up(Train::Supply);
        }
    }

    fn leave_garrisons(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let mut divisions = self.those(|unit| unit.is_afield() && unit.arm == Arm::Infantry);
        divisions.sort_by_key(|&at| std::cmp::Reverse(self.units[at].steps));
        for at in divisions {
            let unit = self.units[at].clone();
            if self.wants_a_garrison(&board, &unit)
                && self.troops_at(unit.town, unit.side.other()).next().is_none()
            {
                self.units[at].lose_a_step();
                self.enlist(
                    unit.wing,
                    &format!("{} Garrison", name(&board, unit.town)),
                    Arm::Garrison,
                    Quality::Regular,
                    unit.town,
                );
                let letter =
                    self.letter(&unit, Topic::Territory, Weight::Routine, "A garrison is left here.".into());
                self.write_home(umpire, &unit, letter, Intelligence::default());
            }
            if unit.order().to.is_none() && self.garrison_at(unit.town).is_some_and(|it| it.side == unit.side)
            {
                self.units[at].mandate.order.garrisons = Garrisons::None;
            }
        }
    }

    /// Takes away the units that are destroyed. Word of each goes to its commander, who is never one of them.
    pub(super) fn bury(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for at in self.those(|unit| unit.steps == 0 && self.wings[unit.wing].headquarters == unit.id) {
            let wing = &self.wings[self.units[at].wing];
            let side = self.units[at].side;
            let is_safe = |&town: &usize| self.is_open_to(town, side);
            let friendly = (0..self.towns.len()).filter(is_safe).min_by_key(|&town| {
                (self.towns[town].holder.is_none(), board.ground.legs(town, self.units[at].town))
            });
            let refuge = wing
                .depots
                .iter()
                .map(|depot| depot.town)
                .find(is_safe)
                .or(friendly)
                .unwrap_or(self.units[at].town);
            let unit = &mut self.units[at];
            unit.steps = 1;
            unit.town = refuge;
            unit.is_inside = false;
            unit.aboard = None;
            unit.mandate.order.to = None;
            unit.staff.iter_mut().for_each(|staff| staff.trains.clear());
            let unit = unit.clone();
            self.acquaint(unit.wing, unit.id);
            let text = format!(
                "The headquarters is overrun, and its commander escapes to {}.",
                name(&board, refuge)
            );
            self.read(
                umpire,
                unit.wing,
                self.letter(&unit, Topic::Battle, Weight::Grave, text),
                Intelligence::default(),
            );
        }
        let dead: Vec<_> = self.units.extract_if(.., |unit| unit.steps == 0).collect();
        for unit in &dead {
            let chief = self.wings[unit.wing].headquarters;
            self.units.iter_mut().filter(|it| it.corps == unit.id).for_each(|it| it.corps = chief);
            umpire
                .tell(Topic::Surrender, format!("{} is no more.", unit.name))
                .at(hex(&board, unit.town))
                .only(None);
            let letter = self.letter(
                unit,
                Topic::Surrender,
                Weight::Notable,
                format!("{} is destroyed or taken.", unit.name),
            );
            let letter = super::Letter { from: "A fugitive".into(), ..letter };
            let fugitive = super::Unit { is_inside: false, aboard: None, corps: chief, ..unit.clone() };
            self.write_home(
                umpire,
                &fugitive,
                letter,
                Intelligence { units: vec![self.snapshot(unit)], ..Intelligence::default() },
            );
        }
    }
}

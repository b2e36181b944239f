//! Sieges: the daily wearing down, sallies, assaults and capitulation.

use super::mind::Witness;
use super::pieces::{Arm, Train};
use super::{Roll, Town, Umpire, War, happens, hex, name};
use crate::campaign::Weight;
use crate::rules::contest::Topic;

impl War {
    fn besieged(&self, town: Town) -> Vec<usize> {
        self.those(|unit| unit.town == town && unit.is_inside && unit.steps > 0)
    }

    /// The besieged come out if the besiegers have gone, if help has come, or to sally.
    pub(super) fn open_the_gates(&mut self, umpire: &mut Umpire, town: Town) {
        let board = umpire.board.clone();
        let inside = self.besieged(town);
        let Some(side) = inside.first().map(|&at| self.units[at].side) else { return };
        let rules = &board.tables.siege;
        let besiegers = self.strength(&board, &self.host(town, side.other()));
        let divisions: Vec<_> =
            inside.iter().copied().filter(|&at| self.units[at].arm != Arm::Garrison).collect();
        let needed = rules.sally_at_per_cent + rules.sally_for_aggression * self.aggression(&inside);
        let sallies = besiegers > 0
            && i64::from(self.strength(&board, &divisions)) * 100 >= i64::from(besiegers) * i64::from(needed);
        if besiegers == 0 || sallies || self.troops_at(town, side).next().is_some() {
            inside.iter().for_each(|&at| self.units[at].is_inside = false);
        }
        if sallies {
            umpire
                .tell(Topic::Siege, format!("The defenders of {} sally out.", name(&board, town)))
                .at(hex(&board, town))
                .only(None);
            let garrison = inside.into_iter().find(|at| !divisions.contains(at) && self.units[*at].steps > 1);
            garrison
                .filter(|_| happens(umpire, rules.sally_hurts_garrison, Roll::Assault, side, town))
                .into_iter()
                .for_each(|at| self.units[at].lose_a_step());
        }
    }

    pub(super) fn press_sieges(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for town in 0..board.map.fortresses.len() {
            let inside = self.besieged(town);
            let Some(side) = inside.first().map(|&at| self.units[at].side) else { continue };
            let rules = &board.tables.siege;
            let outside = self.host(town, side.other());
            let divisions: Vec<_> =
                outside.iter().copied().filter(|&at| self.units[at].is_division()).collect();
            if divisions.is_empty() {
                inside.into_iter().for_each(|at| self.units[at].is_inside = false);
                continue;
            }
            let has_train = outside.iter().any(|&at| self.units[at].has(Train::Siege));
            let has_sea = self.has_open_water(town, side) && self.is_unblockaded_port(town, side);
            let days = rules.one_day_in[usize::from(has_train) + 2 * usize::from(has_sea)];
            let mut why = vec![format!("Each defending unit loses a step on one day in {days}.")];
            let troops: Vec<_> =
                inside.iter().copied().filter(|&at| self.units[at].staff.is_none()).collect();
            for &at in &troops {
                (umpire.roll(days, Roll::Siege, side, hex(&board, town)) == 1)
                    .then(|| self.units[at].lose_a_step());
            }
            let needed = rules.assault_at_per_cent + rules.assault_for_aggression * self.aggression(&outside);
            let is_assault = i64::from(self.strength(&board, &outside)) * 100
                >= i64::from(self.strength(&board, &inside)) * i64::from(needed);
            if is_assault {
                let (ours, theirs) = rules.assault_losses;
                // Only so many can be brought to the breach.
                let stormers = divisions
                    .iter()
                    .copied()
                    .filter(|&at| self.units[at].steps > 1)
                    .take(troops.len() + 1)
                    .map(|at| (at, ours));
                for (at, chance) in stormers.chain(troops.iter().map(|&at| (at, theirs))).collect::<Vec<_>>()
                {
                    happens(umpire, chance, Roll::Assault, self.units[at].side, town)
                        .then(|| self.units[at].lose_a_step());
                }
                why.push(format!("An assault: {ours}% of a step for each storming division, and {theirs}% for each defender."));
            }
            let is_hopeless = troops.len() == 1 && divisions.len() >= rules.capitulation_divisions;
            why.extend(is_hopeless.then(|| {
                format!("A lone garrison has a {}% chance a day of capitulating.", rules.capitulation)
            }));
            let has_fallen = self.garrison_at(town).is_none()
                || (is_hopeless && happens(umpire, rules.capitulation, Roll::Capitulation, side, town));
            let place = name(&board, town);
            let authors = self.authors(&outside);
            let (news, text) = if has_fallen {
                inside.into_iter().for_each(|at| self.units[at].steps = 0);
                umpire.record.places_taken += 1;
                ((Topic::Surrender, Weight::Grave), format!("{place} has surrendered."))
            } else if is_assault {
                ((Topic::Siege, Weight::Routine), format!("We have assaulted {place}, but it holds out."))
            } else {
                continue;
            };
            umpire
                .tell(news.0, text.replace("We have", "The besiegers have"))
                .at(hex(&board, town))
                .weight(news.1)
                .only(None);
            let seen = self.sighting(&board, town, side.other(), Witness::Troops);
            self.write_from_the_field(umpire, &authors, news, &text, &why, seen);
        }
    }
}

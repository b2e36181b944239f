//! Sieges: the daily wearing down, sallies, assaults and capitulation.

use super::dice::{RollPurpose, happens};
use super::ids::{TownId, UnitIndex};
use super::knowledge::SightingSource;
use super::units::{TrainKind, TroopArm};
use super::{Context, War, town_hex, town_name};
use crate::campaign::DispatchWeight;
use crate::rules::contest::NewsTopic;

impl War {
    pub(super) fn besieged(&self, town: TownId) -> Vec<UnitIndex> {
        self.units_where(|unit| unit.town == town && unit.is_inside && unit.steps > 0)
    }

    /// Besieged units leave their fortress if the besiegers have gone, if relief has come, or to sally.
    pub(super) fn open_the_gates(&mut self, context: &mut Context, town: TownId) {
        let board = context.board.clone();
        let inside = self.besieged(town);
        let Some(side) = inside.first().map(|&at| self.units[at].side) else { return };
        let rules = &board.tables.siege;
        let besiegers = self.strength(&board, &self.units_in_the_open(town, side.other()));
        let divisions: Vec<_> =
            inside.iter().copied().filter(|&at| self.units[at].arm != TroopArm::Garrison).collect();
        let needed = rules.sally_at_per_cent + rules.sally_for_aggression * self.aggression(&inside);
        let sallies = besiegers > 0
            && i64::from(self.strength(&board, &divisions)) * 100 >= i64::from(besiegers) * i64::from(needed);
        if besiegers == 0 || sallies || self.troops_at(town, side).next().is_some() {
            for &at in &inside {
                self.units[at].is_inside = false;
            }
        }
        if sallies {
            context
                .tell(NewsTopic::Siege, format!("The defenders of {} sally out.", town_name(&board, town)))
                .at(town_hex(&board, town))
                .only(None);
            let garrison = inside.into_iter().find(|at| !divisions.contains(at) && self.units[*at].steps > 1);
            if let Some(at) = garrison
                && happens(context, rules.sally_hurts_garrison, RollPurpose::Assault, side, town)
            {
                self.units[at].lose_a_step();
            }
        }
    }

    pub(super) fn press_sieges(&mut self, context: &mut Context) {
        for town in context.board.fortress_towns() {
            self.press_the_siege(context, town);
        }
    }

    /// Rolls the losses of an assault, on the storming divisions and then on the defenders.
    fn assault(
        &mut self,
        context: &mut Context,
        town: TownId,
        besiegers: &[UnitIndex],
        defenders: &[UnitIndex],
    ) {
        let (ours, theirs) = context.board.tables.siege.assault_losses;
        // The breach has room for only one more division than there are defending units.
        let stormers = besiegers.iter().filter(|&&at| self.units[at].steps > 1).take(defenders.len() + 1);
        let risks: Vec<_> =
            stormers.map(|&at| (at, ours)).chain(defenders.iter().map(|&at| (at, theirs))).collect();
        for (at, chance) in risks {
            if happens(context, chance, RollPurpose::Assault, self.units[at].side, town) {
                self.units[at].lose_a_step();
            }
        }
    }

    /// Plays one day of the siege of a fortress, if there is a siege: wastage, any assault, and any surrender.
    fn press_the_siege(&mut self, context: &mut Context, town: TownId) {
        let board = context.board.clone();
        let inside = self.besieged(town);
        let Some(side) = inside.first().map(|&at| self.units[at].side) else { return };
        let rules = &board.tables.siege;
        let outside = self.units_in_the_open(town, side.other());
        let divisions: Vec<_> = outside.iter().copied().filter(|&at| self.units[at].is_division()).collect();
        if divisions.is_empty() {
            for at in inside {
                self.units[at].is_inside = false;
            }
            return;
        }
        let has_train = outside.iter().any(|&at| self.units[at].has(TrainKind::Siege));
        let has_sea = self.has_open_water(town, side) && self.is_unblockaded_port(town, side);
        let [usual, with_train, with_sea, with_both] = rules.one_day_in;
        let days = match (has_train, has_sea) {
            (false, false) => usual,
            (true, false) => with_train,
            (false, true) => with_sea,
            (true, true) => with_both,
        };
        let mut why = vec![format!("Each defending unit loses a step on one day in {days}.")];
        let troops: Vec<_> = inside.iter().copied().filter(|&at| self.units[at].staff.is_none()).collect();
        for &at in &troops {
            if context.roll(days, RollPurpose::Siege, side, town_hex(&board, town)) == 1 {
                self.units[at].lose_a_step();
            }
        }
        let needed = rules.assault_at_per_cent + rules.assault_for_aggression * self.aggression(&outside);
        let is_assault = i64::from(self.strength(&board, &outside)) * 100
            >= i64::from(self.strength(&board, &inside)) * i64::from(needed);
        if is_assault {
            self.assault(context, town, &divisions, &troops);
            let (ours, theirs) = rules.assault_losses;
            why.push(format!(
                "An assault: {ours}% of a step for each storming division, and {theirs}% for each defender."
            ));
        }
        let is_hopeless = troops.len() == 1 && divisions.len() >= rules.capitulation_divisions;
        if is_hopeless {
            why.push(format!("A lone garrison has a {}% chance a day of capitulating.", rules.capitulation));
        }
        let has_fallen = self.garrison_at(town).is_none()
            || (is_hopeless && happens(context, rules.capitulation, RollPurpose::Capitulation, side, town));
        let place = town_name(&board, town);
        let authors = self.battle_reporters(&outside);
        let (topic, weight, text) = if has_fallen {
            for at in inside {
                self.units[at].steps = 0;
            }
            context.record.places_taken += 1;
            (NewsTopic::Surrender, DispatchWeight::Grave, format!("{place} has surrendered."))
        } else if is_assault {
            (
                NewsTopic::Siege,
                DispatchWeight::Routine,
                format!("We have assaulted {place}, but it holds out."),
            )
        } else {
            return;
        };
        context
            .tell(topic, text.replace("We have", "The besiegers have"))
            .at(town_hex(&board, town))
            .weight(weight)
            .only(None);
        let seen = self.sighting(&board, town, side.other(), SightingSource::Troops);
        self.write_from_the_field(context, &authors, (topic, weight), &text, &why, seen);
    }
}

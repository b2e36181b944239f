//! Contact, the sound of the guns, and the three rounds of a battle.

use serde::{Deserialize, Serialize};

use super::intelligence::men;
use super::mind::{Intelligence, Witness};
use super::pieces::{Arm, BROKEN, Quality, Train, Unit};
use super::{Roll, Town, Umpire, War, happens, hex, name};
use crate::campaign::Weight;
use crate::files::words;
use crate::rules::contest::{Board, Side, Topic};

#[derive(Clone, Serialize, Deserialize)]
pub struct Battle {
    pub town: Town,
    pub attacker: Side,
    /// Units that marched to the guns, each with the round in which it arrives.
    pub arrivals: Vec<(u32, u32)>,
    /// A die for each unit, which sets its brigades on the table.
    pub musters: Vec<(u32, u32)>,
}

/// How a battle came out.
pub struct Verdict {
    pub winner: Side,
    /// Where the loser goes, if the players have said.
    pub road: Option<Town>,
    pub why: Vec<String>,
}

impl War {
    /// Troops and headquarters in the open.
    pub(super) fn host(&self, town: Town, side: Side) -> Vec<usize> {
        self.those(|unit| unit.town == town && unit.side == side && unit.is_afield())
    }

    pub(super) fn aggression(&self, host: &[usize]) -> i32 {
        host.iter()
            .filter_map(|&at| self.units[at].staff.as_ref())
            .map(|staff| staff.commander.aggression)
            .max()
            .unwrap_or(0)
    }

    /// In hundredths, so that a fresh regular infantry division is 1,000.
    pub(super) fn worth(&self, board: &Board<Self>, unit: &Unit) -> u32 {
        let rules = &board.tables.battle;
        let chief = self.chief_of(unit, 0, &board.ground).and_then(|chief| chief.staff.as_ref());
        let factors = [
            (true, rules.quality_per_cent[unit.quality as usize]),
            (true, rules.condition_per_cent[usize::from(unit.steps)]),
            (true, self.strengths[unit.side]),
            (unit.is_fatigued, rules.fatigued_per_cent),
            (unit.has_landed, rules.landed_per_cent),
            (
                unit.arm != Arm::Cavalry
                    && chief.is_some_and(|it| it.works >= board.tables.camp.works_needed),
                rules.works_per_cent,
            ),
            (unit.arm == Arm::Garrison && board.is_fortress(unit.town), rules.fortress_per_cent),
        ];
        factors
            .into_iter()
            .filter(|it| it.0)
            .fold(100 * rules.strength[unit.arm as usize], |worth, (_, per_cent)| worth * per_cent / 100)
    }

    pub(super) fn strength(&self, board: &Board<Self>, host: &[usize]) -> u32 {
        let rules = &board.tables.battle;
        let units = || host.iter().map(|&at| &self.units[at]);
        let battery = if units().any(|unit| unit.has(Train::Battery)) { rules.battery_per_cent } else { 0 };
        let per_cent =
            (100 + battery).saturating_add_signed(rules.aggression_per_cent * self.aggression(host));
        units().map(|unit| self.worth(board, unit)).sum::<u32>() * per_cent / 100
    }

    pub(super) fn find_battles(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for town in 0..self.towns.len() {
            self.open_the_gates(umpire, town);
            if let Some(attacker) = self.make_contact(umpire, town) {
                self.battles.push(Battle { town, attacker, arrivals: Vec::new(), musters: Vec::new() });
            }
        }
        let mut battles = std::mem::take(&mut self.battles);
        let fields: Vec<_> = battles.iter().map(|battle| battle.town).collect();
        for battle in &mut battles {
            battle.arrivals = self.march_to_the_guns(umpire, battle.town, &fields);
            let there = self.units.iter().filter(|unit| unit.town == battle.town);
            battle.musters = there
                .map(|unit| (unit.id, umpire.roll(6, Roll::Brigades, unit.side, hex(&board, unit.town))))
                .collect();
        }
        self.battles = battles;
        self.bury(umpire);
    }

    /// Returns the attacker, if both sides stand to fight.
    fn make_contact(&mut self, umpire: &mut Umpire, town: Town) -> Option<Side> {
        let board = umpire.board.clone();
        let hosts = Side::BOTH.map(|side| self.host(town, side));
        if hosts.iter().any(Vec::is_empty) {
            return None;
        }
        let rules = &board.tables.battle;
        let strengths = Side::BOTH.map(|side| self.strength(&board, &hosts[side]));
        let defender = self.towns[town].holder.unwrap_or(Side::Second);
        for side in [defender, defender.other()] {
            let units = || hosts[side].iter().map(|&at| &self.units[at]);
            let is_led_in_person = units().any(|unit| self.wings[unit.wing].headquarters == unit.id);
            let limit =
                rules.declines_at_per_cent + rules.declines_for_aggression * self.aggression(&hosts[side]);
            let is_outmatched =
                i64::from(strengths[side.other()]) * 100 > i64::from(strengths[side]) * i64::from(limit);
            let is_only_a_garrison =
                units().all(|unit| !unit.is_division()) && units().any(|unit| unit.arm == Arm::Garrison);
            let is_helpless =
                units().all(|unit| unit.staff.is_some() || (unit.is_division() && unit.steps <= BROKEN));
            let declines = match () {
                () if is_only_a_garrison => board.is_fortress(town),
                () if is_helpless => strengths[side.other()] > 0 || side != defender,
                () => {
                    units().filter(|it| it.is_division()).all(|it| it.order().avoids_battle)
                        || (is_outmatched && !is_led_in_person)
                }
            };
            if declines {
                self.decline(umpire, town, side, &hosts, is_helpless);
                return None;
            }
        }
        (strengths.iter().all(|&strength| strength > 0)).then_some(defender.other())
    }

    fn decline(
        &mut self,
        umpire: &mut Umpire,
        town: Town,
        side: Side,
        hosts: &[Vec<usize>; 2],
        is_helpless: bool,
    ) {
        let board = umpire.board.clone();
        let seen = Side::BOTH.map(|side| self.sighting(&board, town, side, Witness::Troops));
        let authors = Side::BOTH.map(|side| self.authors(&hosts[side]));
        hosts[side]
            .iter()
            .filter(|&&at| is_helpless && self.units[at].is_division())
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|at| self.units[at].steps = 0);
        let fate = self.retreat(umpire, town, side, None);
        let size = |men_seen: u32| {
            if men_seen == 0 { "The enemy".into() } else { format!("The enemy, with {},", men(men_seen)) }
        };
        let texts = [
            format!("{} is upon us at {}. We {fate}.", size(seen[side].men), name(&board, town)),
            format!("{} would not stand.", size(seen[side.other()].men)),
        ];
        for (whose, text) in [side, side.other()].into_iter().zip(texts) {
            let left =
                if whose == side { seen[side] } else { self.sighting(&board, town, whose, Witness::Troops) };
            self.write_from_the_field(
                umpire,
                &authors[whose],
                (Topic::Contact, Weight::Notable),
                &text,
                &[],
                left,
            );
        }
    }

    /// The senior unit of each wing.
    pub(super) fn authors(&self, host: &[usize]) -> Vec<usize> {
        let mut authors = host.to_vec();
        authors.sort_by_key(|&at| {
            (
                self.units[at].wing,
                self.units[at].staff.is_none(),
                self.units[at].id == self.wings[self.units[at].wing].headquarters,
                self.units[at].arm,
            )
        });
        authors.dedup_by_key(|at| self.units[*at].wing);
        authors
    }

    pub(super) fn write_from_the_field(
        &mut self,
        umpire: &mut Umpire,
        authors: &[usize],
        (topic, weight): (Topic, Weight),
        text: &str,
        why: &[String],
        seen: super::mind::Sighting,
    ) {
        for author in authors.iter().map(|&at| self.units[at].clone()).collect::<Vec<_>>() {
            let letter =
                super::Letter { why: why.into(), ..self.letter(&author, topic, weight, text.into()) };
            self.write_home(
                umpire,
                &author,
                letter,
                Intelligence { sightings: vec![seen], ..Intelligence::default() },
            );
        }
    }

    fn march_to_the_guns(&mut self, umpire: &mut Umpire, town: Town, fields: &[Town]) -> Vec<(u32, u32)> {
        let board = umpire.board.clone();
        let mut arrivals = Vec::new();
        let rules = &board.tables.march;
        let hears = |it: &Unit| {
            it.order().marches_to_the_guns
                && it.is_afield()
                && it.arm != Arm::Garrison
                && self.wings[it.wing].headquarters != it.id
                && board.ground.legs(it.town, town) == 1
                && !fields.contains(&it.town)
        };
        for at in self.those(hears) {
            let unit = &self.units[at];
            let chief = self.chief_of(unit, 1, &board.ground).and_then(|chief| chief.staff.as_ref());
            let chance = rules.guns.saturating_add_signed(
                rules.guns_for_aggression * chief.map_or(0, |it| it.commander.aggression),
            );
            if self.has_room(&board, unit.town, town) && happens(umpire, chance, Roll::Guns, unit.side, town)
            {
                self.take_the_road(umpire, at, town);
                let unit = &mut self.units[at];
                unit.is_fatigued |= happens(umpire, rules.guns_fatigue, Roll::Fatigue, unit.side, town);
                unit.mandate.waypoints = Vec::new();
                unit.mandate.order.via = None;
                arrivals.push((unit.id, 2 + u32::from(unit.is_fatigued)));
            }
        }
        arrivals
    }

    fn fight_three_rounds(&mut self, umpire: &mut Umpire, battle: &Battle) -> Verdict {
        let board = umpire.board.clone();
        let mut why = Vec::new();
        let rules = &board.tables.battle;
        for round in 1..=rules.rounds {
            let is_up = |&at: &usize| {
                battle.arrivals.iter().all(|&(id, arrives)| id != self.units[at].id || arrives <= round)
            };
            let hosts = Side::BOTH
                .map(|side| self.host(battle.town, side).into_iter().filter(is_up).collect::<Vec<_>>());
            let strengths = Side::BOTH.map(|side| self.strength(&board, &hosts[side]));
            let [first, second] = Side::BOTH.map(|side| {
                let chance = (rules.loss * strengths[side.other()] / strengths[side].max(1))
                    .clamp(rules.loss_limits.0, rules.loss_limits.1);
                let is_hit = |&&at: &&usize| {
                    let unit = &self.units[at];
                    let chance =
                        chance + if unit.quality == Quality::Conscript { rules.conscript_loss } else { 0 };
                    unit.staff.is_none()
                        && strengths[side.other()] > 0
                        && happens(umpire, chance, Roll::Loss, side, battle.town)
                };
                let hit: Vec<_> = hosts[side].iter().filter(is_hit).copied().collect();
                // Battle breaks a division, but does not destroy it.
                hit.iter().for_each(|&at| {
                    self.units[at].steps = (self.units[at].steps - 1).max(self.units[at].is_division().into())
                });
                format!(
                    "{} at strength {} loses {}, at {chance}% a division",
                    board.name(side),
                    strengths[side].div_ceil(100),
                    words::count(hit.len(), "step", "steps")
                )
            });
            why.push(format!("Round {round}: {first}; {second}."));
        }
        let [first, second] = Side::BOTH.map(|side| {
            let strength = self.strength(&board, &self.host(battle.town, side));
            let die = umpire.roll(6, Roll::Luck, side, hex(&board, battle.town));
            why.push(format!(
                "{} ends at {}, and a D6 of {die} adds {}%.",
                board.name(side),
                strength.div_ceil(100),
                die * rules.luck_per_cent
            ));
            strength * (100 + die * rules.luck_per_cent)
        });
        let winner =
            if first == second { battle.attacker.other() } else { Side::BOTH[usize::from(second > first)] };
        Verdict { winner, road: None, why }
    }

    pub(super) fn fight(&mut self, umpire: &mut Umpire, result: Option<&[u32]>) -> Result<(), String> {
        let board = umpire.board.clone();
        let battle = self.battles.first().cloned().ok_or("no battle is waiting")?;
        let town = battle.town;
        let hosts = Side::BOTH.map(|side| self.host(battle.town, side));
        let count = |war: &Self, side: Side| {
            hosts[side].iter().map(|&at| war.units[at].men(&board.tables)).sum::<u32>()
        };
        let before = Side::BOTH.map(|side| count(self, side));
        let Verdict { winner, road, why } = match result {
            Some(values) => self.take_from_the_table(&board, &battle, values)?,
            None => self.fight_three_rounds(umpire, &battle),
        };
        self.battles.remove(0);
        umpire.record.battles += 1;
        self.score_the_battle(umpire, &hosts, winner);
        let loser = winner.other();
        let authors = Side::BOTH.map(|side| self.authors(&hosts[side]));
        let fate = self.retreat(umpire, town, loser, road);
        let lost = Side::BOTH
            .map(|side| before[side] - count(self, side))
            .map(|lost| if lost == 0 { "few men".into() } else { men(lost) });
        let place = name(&board, town);
        let truth = format!(
            "{} wins at {place}, with {} against {}, losing {} and costing the enemy {}.",
            board.name(winner),
            men(before[winner]),
            men(before[loser]),
            lost[winner],
            lost[loser]
        );
        umpire.tell(Topic::Battle, truth).at(hex(&board, town)).grave().whys(why.clone()).only(None);
        for side in Side::BOTH {
            let text = if side == winner {
                format!(
                    "A victory at {place}, against {}. We have lost {}, and they {}.",
                    men(before[loser]),
                    lost[side],
                    lost[loser]
                )
            } else {
                format!(
                    "We are beaten at {place} by {}, and have lost {}. We {fate}.",
                    men(before[winner]),
                    lost[side]
                )
            };
            let seen = self.sighting(&board, town, side, Witness::Troops);
            self.write_from_the_field(
                umpire,
                &authors[side],
                (Topic::Battle, Weight::Grave),
                &text,
                &why,
                seen,
            );
        }
        self.bury(umpire);
        Ok(())
    }
}

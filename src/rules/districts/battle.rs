//! A battle in the field: its odds, its dice, and what follows.

use super::army::{self, Leader, Rank};
use super::tables::Weather;
use super::{Arm, Army, Clash, Posture, Roll, Stage, Umpire, War, name, seat};
use crate::files::words;
use crate::rules::contest::{Board, Side, Sum, Topic, Victory, chances};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Safe,
    Killed,
    Captured,
}

/// What a battle cost one side.
#[derive(Default)]
pub(super) struct Toll {
    pub points: u32,
    pub standards: u32,
    pub key_units: u32,
    pub veteran_units: u32,
    /// For its leaders, army by army.
    pub fates: Vec<Fate>,
}

pub(super) struct Outcome {
    pub winner: Side,
    pub is_major: bool,
    pub tolls: [Toll; 2],
}

impl War {
    /// Each side's armies, by their places in the list. Neutrals stand in the defender's place.
    pub(super) fn hosts(&self, Clash { attacker, district }: Clash) -> [Vec<usize>; 2] {
        let is_with = |army: &Army, side| {
            army.district == district && (army.side == Some(attacker)) == (side == attacker)
        };
        Side::BOTH.map(|side| (0..self.armies.len()).filter(|&at| is_with(&self.armies[at], side)).collect())
    }

    pub(super) fn those<'a>(&'a self, host: &'a [usize]) -> impl Iterator<Item = &'a Army> {
        host.iter().map(|&at| &self.armies[at])
    }

    fn modifiers(
        &self,
        board: &Board<Self>,
        ours: &[usize],
        theirs: &[usize],
        attacks: Option<usize>,
    ) -> Sum {
        let [strength, enemy] =
            [ours, theirs].map(|host| self.those(host).map(Army::strength).sum::<u32>().max(1));
        let Some(main) = self.those(ours).max_by_key(|army| army.points()) else { return Sum::default() };
        let rules = &board.tables.battle;
        let numbers = (strength.saturating_sub(enemy) * 100 / enemy / rules.per_cent_for_a_modifier)
            .min(rules.most_for_numbers);
        let green: u32 = self
            .those(ours)
            .flat_map(|army| &army.units)
            .filter(|unit| unit.is_green)
            .map(|unit| unit.left)
            .sum();
        let is_foul =
            attacks.is_some_and(|at| !matches!(self.region_of(at).weather, Weather::Clear | Weather::Cold));
        let chief = main.leaders.first();
        Sum::default()
            .plus(numbers as i32, "numbers")
            .plus(chief.map_or(0, |it| it.rating), chief.map_or("", |it| &it.name))
            .plus(i32::from(main.condition == 6) - i32::from(main.condition == 1), "condition")
            .plus(-(main.months_hungry as i32), "hunger")
            .plus(-i32::from(green * 3 >= strength), "untried levies")
            .plus(-i32::from(is_foul), "attacking in foul weather")
    }

    /// Per cent, if `column` attacks there.
    pub(super) fn chance_in_battle(
        &self,
        board: &Board<Self>,
        side: Side,
        column: &[usize],
        district: usize,
    ) -> u32 {
        let theirs = &self.hosts(Clash { attacker: side, district })[side.other()];
        self.chance_against(board, column, theirs, district)
    }

    pub(super) fn chance_against(
        &self,
        board: &Board<Self>,
        attackers: &[usize],
        defenders: &[usize],
        district: usize,
    ) -> u32 {
        let ours = self.modifiers(board, attackers, defenders, Some(district)).total();
        chances(2, 2, ours - self.modifiers(board, defenders, attackers, None).total())[0]
    }

    pub(super) fn modifiers_in(&self, board: &Board<Self>, clash: Clash, side: Side) -> Sum {
        let hosts = self.hosts(clash);
        self.modifiers(
            board,
            &hosts[side],
            &hosts[side.other()],
            (side == clash.attacker).then_some(clash.district),
        )
    }

    pub(super) fn host_name(&self, board: &Board<Self>, host: &[usize], side: Side) -> String {
        if self.those(host).all(|army| army.side.is_none()) { "The Scots" } else { board.name(side) }.into()
    }

    /// Rolls the battle, and takes its losses from the armies.
    fn dice_for_it(&mut self, umpire: &mut Umpire, clash: Clash, why: &mut Vec<String>) -> Outcome {
        let board = umpire.board.clone();
        let hosts = self.hosts(clash);
        let rules = &board.tables.battle;
        let hex = seat(&board, clash.district);
        let throws = Side::BOTH.map(|side| {
            umpire.throw(2, Roll::Battle, side, hex).with(self.modifiers_in(&board, clash, side))
        });
        let margin = throws[clash.attacker].total() - throws[clash.attacker.other()].total();
        let winner = if margin > 0 { clash.attacker } else { clash.attacker.other() };
        let is_major = margin.abs() >= rules.major_from;
        let smaller =
            hosts.iter().map(|host| self.those(host).map(Army::points).sum::<u32>()).min().unwrap_or(0);
        let tolls = Side::BOTH.map(|side| {
            let row = if side == winner { 0 } else { 1 + usize::from(is_major) };
            let die = umpire.roll(6, Roll::Loss, side, hex);
            let (base, each) = rules.losses[row];
            // A host loses little in brushing aside a handful.
            let engaged = self.those(&hosts[side]).map(Army::points).sum::<u32>().min(2 * smaller);
            let mut toll = Toll { points: (engaged * (base + each * die)).div_ceil(100), ..Toll::default() };
            let who = self.host_name(&board, &hosts[side], side);
            why.push(format!(
                "{who}, 2D6: {}. D6 for losses: {die}, or {}% of {engaged} BP.",
                throws[side],
                base + each * die
            ));
            let mut due = toll.points;
            while due > 0 {
                let units = hosts[side]
                    .iter()
                    .flat_map(|&at| (0..self.armies[at].units.len()).map(move |unit| (at, unit)));
                let Some((at, unit)) = umpire.pick(&units.collect::<Vec<_>>(), Roll::Broken, side) else {
                    break;
                };
                let hit = &mut self.armies[at].units[unit];
                let part = hit.left.min(due);
                hit.left = hit.left - part;
                due = due - part;
                if hit.left == 0 {
                    let value = self.armies[at].units.remove(unit).value;
                    toll.veteran_units += u32::from(value >= rules.veteran_value);
                    toll.key_units += u32::from((rules.key_value..rules.veteran_value).contains(&value));
                    toll.standards += u32::from(
                        side != winner && umpire.roll(6, Roll::Standard, side, hex) >= rules.standard_on,
                    );
                }
            }
            for leader in self.those(&hosts[side]).flat_map(|army| &army.leaders) {
                let die = umpire.roll(100, Roll::Fate, side, hex);
                let killed = rules.killed_per_cent[row];
                let risk = killed + rules.captured_per_cent[row];
                toll.fates.push(if die <= killed {
                    Fate::Killed
                } else if die <= risk {
                    Fate::Captured
                } else {
                    Fate::Safe
                });
                why.extend(
                    (die <= risk).then(|| format!("D100 for {}: {die}, with {risk}% at risk.", leader.name)),
                );
            }
            toll
        });
        Outcome { winner, is_major, tolls }
    }

    pub(super) fn fight(&mut self, umpire: &mut Umpire, result: Option<&[u32]>) -> Result<(), String> {
        let board = umpire.board.clone();
        let clash = *self.clashes.first().ok_or("no battle is waiting")?;
        let hosts = self.hosts(clash);
        let mut why = Vec::new();
        let outcome = match result.map(|values| self.read_the_table(&hosts, values)) {
            None => self.dice_for_it(umpire, clash, &mut why),
            Some(outcome) => {
                if outcome.tolls[outcome.winner].points
                    >= self.those(&hosts[outcome.winner]).map(Army::points).sum()
                {
                    return Err("the winner cannot have lost every BP".into());
                }
                why.push("Fought on the table.".into());
                for side in Side::BOTH {
                    hosts[side].iter().fold(outcome.tolls[side].points, |due, &at| {
                        due - self.armies[at].lose(due, Arm::Foot)
                    });
                }
                outcome
            }
        };
        self.clashes.retain(|other| other.district != clash.district);
        umpire.record.battles += 1;
        let winner = outcome.winner;
        let loser = outcome.winner.other();
        let text = format!(
            "In {}, {} {} {}, losing {} BP and costing the enemy {}.",
            name(&board, clash.district),
            words::list(self.those(&hosts[winner]).map(|army| &army.name)),
            [["defeats", "routs"], ["defeat", "rout"]][usize::from(hosts[winner].len() > 1)]
                [usize::from(outcome.is_major)],
            words::list(self.those(&hosts[loser]).map(|army| &army.name)),
            outcome.tolls[winner].points,
            outcome.tolls[loser].points
        );
        umpire.tell(Topic::Battle, text).at(seat(&board, clash.district)).grave().whys(why);
        for side in [loser, winner] {
            let is_scored = self.those(&hosts[side.other()]).any(|army| army.side.is_some());
            self.count_the_cost(umpire, &hosts[side], side, &outcome, is_scored);
        }
        let barred: Vec<_> = self
            .those(&hosts[winner])
            .filter(|_| winner == clash.attacker)
            .filter_map(|it| it.came_from)
            .collect();
        let victors = hosts[winner]
            .iter()
            .copied()
            .filter(|&at| !self.armies[at].units.is_empty() && winner == clash.attacker);
        let (sallying, staying): (Vec<_>, Vec<_>) = victors.partition(|&at| self.armies[at].is_sallying);

        for at in sallying {
            self.armies[at]
                .came_from
                .into_iter()
                .for_each(|back| self.withdraw(umpire, at, back, "returns to"));
        }
        for &at in &hosts[loser] {
            self.retreat(umpire, at, &barred);
            let taken = self.armies[at].leaders.iter().filter(|_| self.armies[at].units.is_empty());
            let deeds: Vec<_> = taken
                .map(|it| (board.tables.points.captured[it.rank as usize], format!("{} captured", it.name)))
                .collect();
            self.score(umpire, winner, &deeds);
        }
        let is_invasion = self.those(&staying).any(|army| army.posture == Posture::Offensive);
        if is_invasion
            && self.districts[clash.district].holder != Some(winner)
            && !matches!(self.stage, Stage::Over(_))
        {
            self.subjugate(umpire, &staying, winner);
        }
        Ok(())
    }

    fn count_the_cost(
        &mut self,
        umpire: &mut Umpire,
        host: &[usize],
        side: Side,
        outcome: &Outcome,
        is_scored: bool,
    ) {
        let board = umpire.board.clone();
        let points = &board.tables.points;
        let toll = &outcome.tolls[side];
        let counted =
            |count: u32, each: u32, one, many| (count * each, words::count(count as usize, one, many));
        let mut deeds = vec![
            match (side == outcome.winner, outcome.is_major) {
                (true, _) => (0, String::new()),
                (false, true) => (points.major_defeat, "a major defeat".into()),
                (false, false) => (points.defeat, "an army defeated".into()),
            },
            counted(toll.standards, points.standard, "standard", "standards"),
            counted(toll.key_units, points.key_unit, "key unit broken", "key units broken"),
            counted(toll.veteran_units, points.veteran_unit, "veteran unit broken", "veteran units broken"),
        ];
        let mut fates = toll.fates.iter();
        let mut fallen = Vec::<(Leader, Fate)>::new();
        for &at in host {
            self.armies[at].units.iter_mut().for_each(|unit| unit.is_green = false);
            self.armies[at].leaders.retain(|leader| {
                let fate = fates.next().copied().filter(|&fate| fate != Fate::Safe);
                fallen.extend(fate.map(|fate| (leader.clone(), fate)));
                fate.is_none()
            });
        }
        let mut end = None;
        for (leader, fate) in fallen {
            let (row, word) =
                if fate == Fate::Killed { (points.killed, "killed") } else { (points.captured, "captured") };
            umpire.tell(Topic::Battle, format!("{} is {word}.", leader.name)).grave();
            deeds.push((row[leader.rank as usize], format!("{} {word}", leader.name)));
            end = (leader.rank == Rank::Claimant)
                .then(|| format!("The cause of {} is lost.", leader.name))
                .or(end);
        }
        self.score(umpire, side.other(), if is_scored { &deeds } else { &[] });
        end.into_iter()
            .for_each(|cause| self.end(umpire, Victory { side: side.other(), on_points: false }, cause));
    }

    /// To a district next door that no enemy is in: towards friendly country, and the way that it came if it can.
    fn retreat(&mut self, umpire: &mut Umpire, at: usize, barred: &[usize]) {
        let board = umpire.board.clone();
        let army = &self.armies[at];
        let is_clear = |&district: &usize| {
            self.armies.iter().all(|other| other.district != district || other.side == army.side)
        };
        let friendly = (0..self.districts.len())
            .filter(|&at| at != army.district && self.districts[at].holder == army.side);
        let away = board.provinces.distances(friendly, |_| true);
        let ways = board.provinces.neighbours[army.district]
            .iter()
            .copied()
            .filter(is_clear)
            .filter(|to| !barred.contains(to));
        match ways.min_by_key(|&to| (away[to].unwrap_or(u32::MAX), army.came_from != Some(to))) {
            _ if army::points(&army.units) == 0 => {}
            Some(to) => self.withdraw(umpire, at, to, "falls back to"),
            None => {
                umpire
                    .tell(Topic::Surrender, format!("{} has nowhere to go, and surrenders.", army.name))
                    .grave();
                self.armies[at].units.clear();
            }
        }
    }
}

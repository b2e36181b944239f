//! The computer's choice: the order that promises most victory points, less what it risks.

use super::{Action, Arm, Army, Posture, QUEEN, War, seat};
use crate::rules::contest::{Board, Season, Side};

/// Merits are in hundredths of a victory point.
const POINT: i32 = 100;
/// What winning the war outright is worth.
const THE_WAR: i32 = 300;
/// What a battle puts at stake for either side.
const BATTLE: i32 = 40;

struct Staff<'a> {
    war: &'a War,
    board: &'a Board<War>,
    side: Side,
}

pub fn choose(war: &War, board: &Board<War>, side: Side) -> Action {
    let staff = Staff { war, board, side };
    let best = war.allowed(board, side).into_iter().map(|action| (staff.merit(action), action));
    best.max_by_key(|(merit, _)| *merit).map_or(Action::Done, |(_, action)| action)
}

impl Staff<'_> {
    fn merit(&self, action: Action) -> i32 {
        let Self { war, board, side } = *self;
        let army = |id| &war.armies[war.find(id).unwrap_or_default()];
        let (income, cost) = war.budget(board, side);
        match action {
            // Foot give most BP for their keep.
            Action::Buy(row) => {
                board.tables.recruits[row].1 as i32
                    * if board.tables.recruits[row].0.arm() == Arm::Foot { 3 } else { 1 }
            }
            Action::Pay(id) if army(id).posture == Posture::Offensive => 1_000 * POINT,
            Action::Join { .. } | Action::Repair(_) => 1_000 * POINT,
            Action::March { army, to, together } => self.march(&war.column(board, army, to, together), to),
            Action::Subjugate(id) => {
                self.worth(army(id).district, side) * war.chance_to_subjugate(board, army(id).district) as i32
                    + 1
            }
            Action::Assault(at) if war.is_capital(at) || war.month >= war.last_month => POINT,
            Action::Muster(_) if income + war.stores(board, side) / 4 > cost + 10 => POINT,
            Action::BuildDepot(_)
                if war
                    .depots
                    .iter()
                    .all(|it| it.side != side || !war.hinterland(board, side).contains(&it.district)) =>
            {
                1
            }
            Action::SeekBattle
                if !war.convoys.is_empty() && war.causes[side].ships > war.causes[side.other()].ships =>
            {
                1
            }
            Action::Done => 0,
            _ => -1,
        }
    }

    /// In points, what that side gains by taking the district.
    fn worth(&self, district: usize, side: Side) -> i32 {
        let Self { war, board, .. } = *self;
        if war.districts[district].holder == Some(side) {
            return 0;
        }
        let region = Some(war.districts[district].region).filter(|_| war.is_capital(district));
        let disbanded = war
            .armies
            .iter()
            .filter(|army| region.is_some() && army.home == region && army.side != Some(side));
        let is_the_war = side != QUEEN && seat(board, district) == board.sides[QUEEN].capital;
        let supply = if war.districts[district].holder.is_some() { 12 } else { 4 };
        war.prize(board, district, side).0 as i32
            + supply
            + disbanded.map(|it| it.points() as i32 / 2).sum::<i32>()
            + THE_WAR * i32::from(is_the_war)
    }

    /// What standing in a district promises those armies for the months to come.
    fn prospects(&self, column: &[usize], district: usize) -> i32 {
        let Self { war, board, side } = *self;
        let lead = &war.armies[column[0]];
        let away = board.provinces.distances([district], |_| true);
        let fade = |at: usize| away[at].map_or(0, |steps| 60 / (2 + steps as i32).pow(2));
        if lead.is_minor && (lead.leaders.is_empty() || self.danger(column, lead.district) > 0) {
            let hosts = war.armies.iter().filter(|it| {
                it.side == Some(side) && !it.is_minor && it.nation != super::army::Nation::French
            });
            return hosts.map(|host| 10 * fade(host.district)).max().unwrap_or(0)
                - self.danger(column, district);
        }
        let lure = |at: usize| {
            let chance = if war.enemies_in(at, side).next().is_some() {
                war.chance_in_battle(board, side, column, at)
            } else {
                100
            };
            self.worth(at, side).min(80) * chance as i32 / 100 * fade(at) * 3
        };
        let is_offensive = lead.posture == Posture::Offensive && !lead.is_minor;
        let lure = (0..away.len()).filter(|_| is_offensive).map(lure).max().unwrap_or(0);
        let is_cold = war.month.plus(1).season() == Season::Winter;
        let homes = war.held(side).filter(|&at| war.is_home(at, side));
        let quarters = homes
            .filter(|_| is_cold)
            .map(|at| fade(at) * 6 * lead.cost(&board.tables) as i32)
            .max()
            .unwrap_or(0);
        let is_fed = War::is_on_the_line(board, &war.hinterland(board, side), district);
        lure + quarters - self.danger(column, district) - if is_fed { 0 } else { 25 * POINT }
            + self.cover(column, fade)
    }

    fn enemies_within(&self, steps: u32, district: usize) -> Vec<usize> {
        let away = self.board.provinces.distances([district], |_| true);
        let is_near = |&at: &usize| {
            away[self.war.armies[at].district].is_some_and(|it| it <= steps) && !self.war.armies[at].is_minor
        };
        self.war.armies_of(self.side.other()).into_iter().filter(is_near).collect()
    }

    fn friends_in(&self, column: &[usize], district: usize) -> Vec<usize> {
        let armies = self.war.armies_of(self.side).into_iter();
        armies.filter(|at| column.contains(at) || self.war.armies[*at].district == district).collect()
    }

    /// Of being attacked there.
    fn danger(&self, column: &[usize], district: usize) -> i32 {
        let near = self.enemies_within(2, district);
        let friends = self.friends_in(column, district);
        let threat = |&at: &usize| {
            let stack: Vec<_> = near
                .iter()
                .copied()
                .filter(|&it| self.war.armies[it].district == self.war.armies[at].district)
                .collect();
            self.war.chance_against(self.board, &stack, &friends, district) as i32
        };
        (near.iter().map(threat).max().unwrap_or(0) - 50).max(0) * self.stakes(column) / 2
    }

    /// For standing in or near a capital that has no other army, and that the enemy may come at.
    fn cover(&self, column: &[usize], fade: impl Fn(usize) -> i32) -> i32 {
        let Self { war, board, side } = *self;
        let landings =
            war.convoys.iter().filter(|it| side == QUEEN && it.turns < 4).map(|it| it.army.district);
        let enemies = war
            .armies
            .iter()
            .filter(|it| it.side == Some(side.other()) && !it.is_minor)
            .map(|it| it.district);
        let away = board.provinces.distances(enemies.chain(landings), |_| true);
        let is_guard = |&at: &usize| !column.contains(&at) && !war.armies[at].is_minor;
        let guarded: Vec<_> =
            war.armies_of(side).into_iter().filter(is_guard).map(|at| war.armies[at].district).collect();
        let capitals = war
            .regions
            .iter()
            .map(|it| it.capital)
            .filter(|at| war.is_home(*at, side) && !guarded.contains(at));
        // A season can pass before it may move again, so even a distant enemy counts.
        let need = |at: usize| {
            self.worth(at, side.other()).min(150) * (5 - away[at].unwrap_or(5).clamp(1, 5) as i32) * fade(at)
        };
        capitals.map(need).max().unwrap_or(0)
    }

    fn stakes(&self, column: &[usize]) -> i32 {
        BATTLE
            + if column.iter().map(|&at| &self.war.armies[at]).any(Army::has_claimant) {
                THE_WAR / 10
            } else {
                0
            }
    }

    fn march(&self, column: &[usize], to: usize) -> i32 {
        let Self { war, board, side } = *self;
        let lead = &war.armies[column[0]];
        let gain = self.worth(to, side) * war.chance_to_subjugate(board, to) as i32;
        let change = self.prospects(column, to) - self.prospects(column, lead.district);
        let company = column.len() as i32 - 2;
        if war.enemies_in(to, side).next().is_none() {
            // Where there is no enemy to fight, two armies do more apart.
            return (gain + change) / column.len() as i32 - POINT / 10;
        }
        let chance = war.chance_in_battle(board, side, column, to) as i32;
        let afterwards = if lead.posture == Posture::Offensive { gain + change.min(0) / 2 } else { 0 };
        chance * (BATTLE * POINT + afterwards) / 100 - (100 - chance) * self.stakes(column) + company
    }
}

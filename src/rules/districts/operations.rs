//! Step 6: carrying out a side's orders.

use super::army::Rank;
use super::{Action, Clash, Posture, Stage, Umpire, War, name, seat};
use crate::files::words;
use crate::rules::contest::{Side, Topic};

impl War {
    /// It must be one that is allowed.
    pub(super) fn carry_out(&mut self, umpire: &mut Umpire, side: Side, action: Action) {
        let board = umpire.board.clone();
        let at = |war: &Self, army| war.find(army).unwrap_or_default();
        match action {
            Action::Buy(row) => self.buy(&board.tables, side, row),
            Action::March { army, to, together } => {
                let column = self.column(&board, army, to, together);
                for &at in &column {
                    let army = &mut self.armies[at];
                    (army.came_from, army.district, army.moves) = (Some(army.district), to, army.moves - 1);
                    army.is_sallying = army.posture == Posture::Active;
                    army.is_baulked = false;
                }
                let who = words::list(column.iter().map(|&at| &self.armies[at].name));
                let verb = if column.len() > 1 { "march" } else { "marches" };
                umpire
                    .tell(Topic::March, format!("{who} {verb} into {}.", name(&board, to)))
                    .at(seat(&board, to));
                self.arrive(umpire, &column, side);
            }
            Action::Subjugate(army) => {
                let at = at(self, army);
                self.armies[at].moves -= 1;
                self.subjugate(umpire, &[at], side);
            }
            Action::TurnBack(army) => {
                let at = at(self, army);
                self.armies[at]
                    .came_from
                    .into_iter()
                    .for_each(|back| self.withdraw(umpire, at, back, "turns back to"));
            }
            Action::Join { army, host } => self.join(umpire, at(self, army), at(self, host)),
            Action::Pay(army) | Action::Repair(army) => {
                let at = at(self, army);
                let army = &mut self.armies[at];
                let (points, deed) = if action == Action::Pay(army.id) {
                    army.is_unpaid = false;
                    (army.cost(&board.tables).div_ceil(2), "is paid")
                } else {
                    army.idle_batteries -= 1;
                    (board.tables.repair_cost, "has new shot")
                };
                umpire.tell(Topic::Supply, format!("{} {deed}, for {points} supply points.", army.name));
                self.spend(&board, side, points);
            }
            Action::BuildDepot(army) => {
                self.build_a_depot(umpire, side, self.armies[at(self, army)].district)
            }
            Action::Assault(district) => self.finish_the_siege(umpire, district, true),
            Action::Muster(region) => self.muster(umpire, region, side),
            Action::Shed(arm) => self.causes[side].sheds = arm,
            Action::SeekBattle => {
                self.causes[side].has_sailed = true;
                self.fight_at_sea(umpire);
            }
            Action::Done => match self.stage {
                Stage::Operations { is_first: true, .. } => {
                    self.stage = Stage::Operations { side: side.other(), is_first: false }
                }
                Stage::Operations { .. } => self.stage = Stage::Reckoning,
                _ => self.raise_the_levy(umpire, side),
            },
        }
    }

    /// Armies that have come into a district fight for it, or set about its garrison.
    pub(super) fn arrive(&mut self, umpire: &mut Umpire, column: &[usize], side: Side) {
        let district = self.armies[column[0]].district;
        if self.enemies_in(district, side).next().is_some() {
            column.iter().for_each(|&at| self.armies[at].moves = 0);
            self.clashes.push(Clash { attacker: side, district });
        } else if self.districts[district].holder != Some(side) {
            self.subjugate(umpire, column, side);
        }
    }

    pub(super) fn withdraw(&mut self, umpire: &mut Umpire, at: usize, to: usize, verb: &str) {
        let board = umpire.board.clone();
        let army = &mut self.armies[at];
        army.district = to;
        army.came_from = None;
        army.moves = 0;
        army.is_baulked = false;
        army.is_sallying = false;
        umpire.tell(Topic::March, format!("{} {verb} {}.", army.name, name(&board, to))).at(seat(&board, to));
    }

    fn join(&mut self, umpire: &mut Umpire, minor: usize, host: usize) {
        let mut joining = self.armies[minor].clone();
        let army = &mut self.armies[host];
        umpire.tell(Topic::Recruits, format!("{} joins {}.", joining.name, army.name));
        joining.leaders.iter_mut().for_each(|leader| leader.rank = Rank::Alternate);
        army.leaders.extend(joining.leaders);
        army.units.extend(joining.units);
        (army.sick, army.idle_batteries) =
            (army.sick + joining.sick, army.idle_batteries + joining.idle_batteries);
        army.is_unpaid |= joining.is_unpaid;
        (army.moves, army.besieging) = (army.moves.min(joining.moves), army.besieging + joining.besieging);
        let sieges = self.districts.iter_mut().filter_map(|district| district.siege.as_mut());
        sieges.filter(|siege| siege.army == joining.id).for_each(|siege| siege.army = army.id);
        self.armies.remove(minor);
    }
}

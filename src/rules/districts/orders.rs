//! The orders that a side can give, and which of them the rules allow now.

use super::supply::SupplyNetwork;
use super::{
    Army, ArmyId, ArmyPosture, CombatArm, DistrictId, LevyBeingBought, RegionId, SeasonsChosenActivity,
    TurnStage, War,
};
use crate::rules::contest::{Board, Season, Side};

/// One order that a side gives while recruiting or during its operations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Buys the unit in this row of `Tables::recruits`.
    Buy(usize),
    /// With `together`, every other army in the same district that may make the march goes too.
    March {
        army: ArmyId,
        to: DistrictId,
        together: bool,
    },
    Subjugate(ArmyId),
    TurnBack(ArmyId),
    Join {
        army: ArmyId,
        host: ArmyId,
    },
    Pay(ArmyId),
    /// Replaces the bad shot of one of the army's batteries.
    Repair(ArmyId),
    BuildDepot(ArmyId),
    Assault(DistrictId),
    Muster(RegionId),
    /// Chooses the arm that takes the losses first when supply runs short.
    Shed(CombatArm),
    /// Sends the fleet out to fight.
    SeekBattle,
    Done,
}

impl War {
    fn may_march(&self, board: &Board<Self>, army: &Army, side: Side, to: DistrictId) -> bool {
        if army.moves == 0 || army.is_unpaid || !army.district.borders(board, to) {
            return false;
        }
        let is_guarded = self.has_enemy_in(to, side);
        let seeks_winter_quarters =
            self.month.season() == Season::Winter && !self.is_home(army.district, side);
        match army.posture {
            ArmyPosture::Offensive => {
                self.holds(side, army.district) || self.holds(side, to) || army.came_from == Some(to)
            }
            ArmyPosture::Active if is_guarded => true,
            _ => self.holds(side, to) && !is_guarded && (seeks_winter_quarters || army.is_minor),
        }
    }

    /// The armies that a march order moves: `first`, followed by any that go together with it.
    pub(super) fn column(
        &self,
        board: &Board<Self>,
        side: Side,
        first: ArmyId,
        to: DistrictId,
        together: bool,
    ) -> Vec<ArmyId> {
        let mut column = vec![first];
        if together {
            let from = self.armies[first].district;
            let follows = |army: &&Army| {
                army.id != first && army.district == from && self.may_march(board, army, side, to)
            };
            column.extend(self.armies_of(side).filter(follows).map(|army| army.id));
        }
        column
    }

    /// The levy that `side` is buying, if the turn is at that side's recruiting.
    pub(super) fn open_levy(&self, side: Side) -> Option<&LevyBeingBought> {
        self.causes[side].levy.as_ref().filter(|_| self.stage == TurnStage::Recruiting(side))
    }

    /// Every order that `side` may give now, ending with `Action::Done`.
    pub(super) fn allowed(&self, board: &Board<Self>, side: Side) -> Vec<Action> {
        let tables = &board.tables;
        if let Some(levy) = self.open_levy(side) {
            let rows = (0..tables.recruits.len()).filter(|&row| levy.affords(tables, row));
            return rows.map(Action::Buy).chain([Action::Done]).collect();
        }
        let cause = &self.causes[side];
        let network = self.supply_network(board, side);
        let funds = cause.surplus + self.stores(board, side);
        let mut actions = Vec::new();
        for army in self.armies_of(side) {
            self.add_movement_orders(&mut actions, board, army, side);
            self.add_supply_orders(&mut actions, board, army, side, &network, funds);
            if army.is_minor {
                let is_host = |host: &&Army| host.district == army.district && host.accepts_reinforcements();
                let hosts = self.armies_of(side).filter(is_host);
                actions.extend(hosts.map(|host| Action::Join { army: army.id, host: host.id }));
            }
        }
        let is_besieged = |&district: &DistrictId| {
            self.districts[district].siege.is_some_and(|siege| self.has_army(siege.army))
        };
        actions.extend(self.held(side).filter(is_besieged).map(Action::Assault));
        actions.extend(self.region_ids().filter(|&region| self.may_muster(region, side)).map(Action::Muster));
        let both_have_ships = self.causes.iter().all(|cause| cause.ships > 0);
        if cause.activity == SeasonsChosenActivity::Offensive && both_have_ships && !cause.has_sailed {
            actions.push(Action::SeekBattle);
        }
        actions.extend(CombatArm::ALL.iter().copied().filter(|&arm| arm != cause.sheds).map(Action::Shed));
        actions.push(Action::Done);
        actions
    }

    fn add_movement_orders(&self, actions: &mut Vec<Action>, board: &Board<Self>, army: &Army, side: Side) {
        for to in army.district.neighbours(board).filter(|&to| self.may_march(board, army, side, to)) {
            actions.push(Action::March { army: army.id, to, together: false });
            if self.column(board, side, army.id, to, true).len() > 1 {
                actions.push(Action::March { army: army.id, to, together: true });
            }
        }
        let may_attack = army.posture == ArmyPosture::Offensive && army.moves > 0 && !army.is_unpaid;
        if may_attack && !self.holds(side, army.district) {
            actions.push(Action::Subjugate(army.id));
        }
        if army.is_baulked && army.came_from.is_some_and(|back| !self.has_enemy_in(back, side)) {
            actions.push(Action::TurnBack(army.id));
        }
    }

    /// `funds` is the side's surplus and stores, which only an army with a supply line can draw on.
    fn add_supply_orders(
        &self,
        actions: &mut Vec<Action>,
        board: &Board<Self>,
        army: &Army,
        side: Side,
        network: &SupplyNetwork,
        funds: u32,
    ) {
        let tables = &board.tables;
        let has_supply_line = network.reaches(board, army.district);
        let funds = if has_supply_line { funds } else { 0 };
        if army.is_unpaid && funds >= army.back_pay(tables) {
            actions.push(Action::Pay(army.id));
        }
        if army.idle_batteries > 0 && funds >= tables.repair_cost {
            actions.push(Action::Repair(army.id));
        }
        let has_depot = self.depots.iter().any(|depot| depot.district == army.district && depot.side == side);
        let is_good_site = self.holds(side, army.district) && has_supply_line && !has_depot;
        if is_good_site && self.causes[side].surplus >= tables.depot_cost {
            actions.push(Action::BuildDepot(army.id));
        }
    }

    fn may_muster(&self, id: RegionId, side: Side) -> bool {
        let region = &self.regions[id];
        let mut held = self.held(side).map(|district| &self.districts[district]);
        !region.has_mustered
            && held.any(|district| district.region == id && !district.garrison.is_empty())
            && self.is_home(region.capital, side)
            && !self.has_enemy_in(region.capital, side)
    }
}

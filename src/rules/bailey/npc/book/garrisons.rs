//! How the computer's `book` level regroups: forces in one hex merge, and each fortress keeps a standard garrison.

use super::appreciation::is_shut_in;
use super::{light_troops, shipping};
use crate::map::FortressId;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::orders::{Transfer, TransferRecipient, WorkingCopyOfForces};
use crate::rules::bailey::pieces::{Force, ForceId};

/// The transfers of troops that a computer country has chosen so far this week, and its forces as they will be
/// afterwards.
pub struct ComputerTroopTransfers<'a> {
    pub working_copy: WorkingCopyOfForces<'a>,
    pub transfers: Vec<Transfer>,
}

/// Chooses this week's transfers of troops. Returns them with the country's forces as they will be afterwards.
pub fn regroup<'a>(council: &ComputerDecisionInputs<'a>) -> (Vec<Transfer>, WorkingCopyOfForces<'a>) {
    let view = council.view;
    let mut plan = ComputerTroopTransfers::new(council);
    let scouts = light_troops::detachment(council).map(Force::id);
    let leaders = plan.merge(council, |force| Some(force.id()) == scouts);
    for fortress in view.board.map.fortress_ids() {
        let hex = view.board.map.fortress(fortress).hex;
        let holder = view.war.fortress(fortress).holder;
        // The country garrisons an ally's fortress only while that ally has no force there.
        let is_its_business = holder == council.country
            || !view.forces.iter().any(|it| (it.country(), it.hex()) == (holder, hex));
        if is_its_business
            && view.war.is_friendly(fortress, council.country)
            && !view.war.is_besieged(fortress)
        {
            let visitor = leaders.iter().find(|leader| leader.hex() == hex).map(|leader| leader.id());
            plan.set_garrison(council, fortress, visitor);
        }
    }
    for leader in &leaders {
        let choosers = [light_troops::detach, light_troops::send_back_trains, shipping::lighten];
        for choose_transfer in choosers {
            if let Ok(force) = plan.working_copy.force(leader.id())
                && let Some(transfer) = choose_transfer(council, &plan.working_copy, force)
            {
                plan.make(transfer);
            }
        }
    }
    for transfer in shipping::gather_fleets(council) {
        plan.make(transfer);
    }
    (plan.transfers, plan.working_copy)
}

impl<'a> ComputerTroopTransfers<'a> {
    pub fn new(council: &ComputerDecisionInputs<'a>) -> Self {
        Self { working_copy: council.view.working_copy(council.country), transfers: Vec::new() }
    }

    /// Merges the field forces in each hex into the largest that a supply line could still feed, and returns the
    /// forces that are left.
    pub fn merge(
        &mut self,
        council: &ComputerDecisionInputs<'a>,
        keeps_apart: impl Fn(&Force) -> bool,
    ) -> Vec<&'a Force> {
        let mut leaders: Vec<&Force> = Vec::new();
        for force in council.field_forces() {
            if force.condition.compulsion.is_some() || is_shut_in(council.view, force) || keeps_apart(force) {
                continue;
            }
            let has_room = |leader: &Force| {
                let grown = self.working_copy.force(leader.id()).map_or(Points::ZERO, Force::points);
                !council.is_army(force) || grown + force.points() <= council.view.board.tables.supply.most_fed
            };
            match leaders.iter().find(|leader| leader.hex() == force.hex() && has_room(leader)) {
                Some(leader) => self.make(Transfer::everything(force, TransferRecipient::Force(leader.id()))),
                None => leaders.push(force),
            }
        }
        leaders
    }

    /// Adds the transfer if the rules allow it, and otherwise drops it.
    pub fn make(&mut self, transfer: Transfer) {
        if self.working_copy.transfer(&transfer).is_ok() {
            self.transfers.push(transfer);
        }
    }

    fn set_garrison(
        &mut self,
        council: &ComputerDecisionInputs,
        fortress: FortressId,
        visitor: Option<ForceId>,
    ) {
        let view = council.view;
        let table = council.table();
        let place = view.board.map.fortress(fortress);
        let garrisons =
            view.forces.iter().filter(|force| force.banner.is_garrison && force.hex() == place.hex);
        let held = garrisons.map(Force::points).sum::<Points>();
        let standard = table.garrison[place.class];
        if let Some(visitor) = visitor.and_then(|id| self.working_copy.force(id).ok()) {
            // A visiting army keeps enough troops to invade with, but always leaves one unit in a fortress that
            // has none.
            let spare = visitor.points().less(table.smallest_invader);
            let mut units = visitor.troops.for_the_walls(standard.less(held).min(spare));
            if held == Points::ZERO && units.is_empty() {
                units.extend(visitor.troops.best_spared().first().map(|unit| unit.name.clone()));
            }
            self.make(Transfer { units, ..Transfer::nothing(visitor.id(), TransferRecipient::Garrison) });
        }

        let Some(garrison) = self.working_copy.garrison_at(place.hex) else { return };
        let surplus = held.less(standard).min(garrison.points());
        let kept = garrison.troops.for_the_walls(garrison.points() - surplus);
        let sets_out = view.date.season() != Season::Winter
            && (surplus >= table.smallest_column || !garrison.baggage.is_empty());
        let to = match visitor.filter(|&id| self.working_copy.force(id).is_ok()) {
            Some(id) => TransferRecipient::Force(id),
            None if sets_out => {
                TransferRecipient::New(self.working_copy.free_name(&format!("{} Corps", place.name)))
            }
            None => return,
        };
        let mut transfer = Transfer::everything(garrison, to);
        transfer.units.retain(|name| surplus > Points::ZERO && !kept.contains(name));
        self.make(transfer);
    }
}

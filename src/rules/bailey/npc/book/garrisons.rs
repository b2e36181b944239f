//! The book's regrouping: forces in one hex merge, and each fortress keeps its standard garrison.

use super::appreciation::is_shut_in;
use super::{light_troops, shipping};
use crate::map::FortressId;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::Council;
use crate::rules::bailey::orders::{Muster, Recipient, Transfer};
use crate::rules::bailey::pieces::{Force, ForceId};

pub struct Regrouping<'a> {
    pub muster: Muster<'a>,
    pub transfers: Vec<Transfer>,
}

/// The transfers, and the forces as they leave them.
pub fn regroup<'a>(council: &Council<'a>) -> (Vec<Transfer>, Muster<'a>) {
    let view = council.view;
    let mut plan = Regrouping::new(council);
    let scouts = light_troops::of(council).map(Force::id);
    let leaders = plan.merge(council, |force| Some(force.id()) == scouts);
    for fortress in view.board.map.fortress_ids() {
        let hex = view.board.map.fortress(fortress).hex;
        let holder = view.war.fortress(fortress).holder;
        // An ally's fortress is its business only while the ally has nobody there.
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
        let errands = [light_troops::detach, light_troops::send_back_trains, shipping::lighten];
        for errand in errands {
            let transfer =
                plan.muster.force(leader.id()).ok().and_then(|force| errand(council, &plan.muster, force));
            transfer.into_iter().for_each(|transfer| plan.make(transfer));
        }
    }
    for transfer in shipping::gather_fleets(council) {
        plan.make(transfer);
    }
    (plan.transfers, plan.muster)
}

impl<'a> Regrouping<'a> {
    pub fn new(council: &Council<'a>) -> Self {
        Self { muster: council.view.muster(council.country), transfers: Vec::new() }
    }

    /// Returns the largest force in each hex, which has taken in the others.
    pub fn merge(&mut self, council: &Council<'a>, keeps_apart: impl Fn(&Force) -> bool) -> Vec<&'a Force> {
        let mut leaders: Vec<&Force> = Vec::new();
        for force in council.field_forces() {
            if force.condition.compulsion.is_some() || is_shut_in(council.view, force) || keeps_apart(force) {
                continue;
            }
            match leaders.iter().find(|leader| leader.hex() == force.hex()) {
                Some(leader) => self.make(Transfer::everything(force, Recipient::Force(leader.id()))),
                None => leaders.push(force),
            }
        }
        leaders
    }

    pub fn make(&mut self, transfer: Transfer) {
        if self.muster.transfer(&transfer).is_ok() {
            self.transfers.push(transfer);
        }
    }

    fn set_garrison(&mut self, council: &Council, fortress: FortressId, visitor: Option<ForceId>) {
        let view = council.view;
        let table = council.table();
        let place = view.board.map.fortress(fortress);
        let garrisons =
            view.forces.iter().filter(|force| force.banner.is_garrison && force.hex() == place.hex);
        let held = garrisons.map(Force::points).sum::<Points>();
        let standard = table.garrison[place.class];
        if let Some(visitor) = visitor.and_then(|id| self.muster.force(id).ok()) {
            // It never gives up so much that it could no longer invade, unless the walls are bare.
            let spare = visitor.points().less(table.smallest_invader);
            let mut units = visitor.troops.for_the_walls(standard.less(held).min(spare));
            if held == Points::ZERO && units.is_empty() {
                units.extend(visitor.troops.best_spared().first().map(|unit| unit.name.clone()));
            }
            self.make(Transfer { units, ..Transfer::nothing(visitor.id(), Recipient::Garrison) });
        }

        let Some(garrison) = self.muster.garrison_at(place.hex) else { return };
        let surplus = held.less(standard).min(garrison.points());
        let kept = garrison.troops.for_the_walls(garrison.points() - surplus);
        let sets_out = view.date.season() != Season::Winter
            && (surplus >= table.smallest_column || !garrison.baggage.is_empty());
        let to = match visitor.filter(|&id| self.muster.force(id).is_ok()) {
            Some(id) => Recipient::Force(id),
            None if sets_out => Recipient::New(self.muster.free_name(&format!("{} Corps", place.name))),
            None => return,
        };
        let mut transfer = Transfer::everything(garrison, to);
        transfer.units.retain(|name| surplus > Points::ZERO && !kept.contains(name));
        self.make(transfer);
    }
}

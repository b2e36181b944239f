//! Taking losses from units, and recording them in their countries' ledgers.

use super::PhaseContext;
use crate::campaign::CountryId;
use crate::files::names::Name;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::reckoning::losses::{self, Losses, TroopLedger, WoundedOrCapturedTroops};
use crate::rules::bailey::step::WeekStep;

/// A function that records lost troops in a ledger, given the country that would hold them prisoner.
type LossRecorder = fn(&mut TroopLedger, CountryId, WoundedOrCapturedTroops);

/// Splits losses into dead, wounded, prisoners and deserters, each with the function that records them.
fn fates(losses: Losses) -> impl Iterator<Item = (Points, LossRecorder)> {
    let fates: [(Points, LossRecorder); 4] = [
        (losses.dead, |ledger, _, draft| ledger.dead += draft.points),
        (losses.wounded, |ledger, _, draft| ledger.wounded.add(draft)),
        (losses.prisoners, TroopLedger::imprison),
        (losses.deserted, |ledger, _, draft| ledger.deserted += draft.points),
    ];
    fates.into_iter().filter(|(points, _)| *points > Points::ZERO)
}

impl PhaseContext<'_, '_> {
    /// Takes `losses` from the forces in proportion to their strength. Any prisoners go to `captor`.
    pub fn inflict(&mut self, ids: &[ForceId], losses: Losses, captor: CountryId) {
        let before = self.strengths(ids);
        for (points, enter) in fates(losses) {
            for (&id, share) in ids.iter().zip(points.apportion(&self.strengths(ids))) {
                for draft in losses::thin(&mut self.force_mut(id).troops, share) {
                    enter(&mut self.staffs[id.country()].ledger, captor, draft);
                }
            }
        }
        self.close_ranks(ids, before);
    }

    /// Takes all of a force's troops out of the war until the next interphase.
    pub fn parole(&mut self, id: ForceId) {
        for unit in std::mem::take(&mut self.force_mut(id).troops.0) {
            let troops = WoundedOrCapturedTroops { arm: unit.arm, class: unit.class, points: unit.points };
            self.staffs[id.country()].ledger.exchanged.add(troops);
        }
    }

    /// Moves the force's generals to their country's largest land force that is not among `others`.
    pub fn send_generals_to_the_main_army(&mut self, id: ForceId, others: &[ForceId]) {
        let mut forces = self.present(&self.ids());
        forces.retain(|other| other.country() == id.country() && !others.contains(other));
        let Some(&army) = forces.first() else { return };
        for general in std::mem::take(&mut self.force_mut(id).banner.commanders) {
            self.force_mut(army).banner.add_general(general);
        }
    }

    /// Takes the losses of a tabletop battle, where each named unit has its own. Any prisoners go to `captor`.
    pub fn inflict_by_unit<'a>(
        &mut self,
        ids: &[ForceId],
        units: impl Iterator<Item = (ForceId, &'a Name, Losses)>,
        captor: CountryId,
    ) {
        let before = self.strengths(ids);
        for (id, name, losses) in units.filter(|(id, ..)| ids.contains(id)) {
            for (points, enter) in fates(losses) {
                let mut troops = self.force_mut(id).troops;
                let Some(unit) = troops.0.iter_mut().find(|unit| unit.name == *name) else { continue };
                let draft = WoundedOrCapturedTroops {
                    arm: unit.arm,
                    class: unit.class,
                    points: points.min(unit.points),
                };
                unit.points -= draft.points;
                enter(&mut self.staffs[id.country()].ledger, captor, draft);
            }
        }
        self.close_ranks(ids, before);
    }

    fn strengths(&self, ids: &[ForceId]) -> Vec<Points> {
        ids.iter().map(|&id| self.points(id)).collect()
    }

    /// Merges units that have become too small, and records the points lost as due to battle, siege or desertion.
    fn close_ranks(&mut self, ids: &[ForceId], before: Vec<Points>) {
        let board = self.board.clone();
        for (&id, before) in ids.iter().zip(before) {
            let party = self.party(id);
            let disbanded = losses::close_ranks(&mut self.force_mut(id).troops, &board.tables);
            let lost = before - self.points(id);
            let ledger = &mut self.staffs[id.country()].ledger;
            ledger.deserted += disbanded;
            let cause = match self.cursor.step {
                WeekStep::Battle | WeekStep::Field | WeekStep::Retreat => &mut ledger.causes.battle,
                WeekStep::Siege => &mut ledger.causes.siege,
                _ => &mut ledger.causes.desertion,
            };
            *cause += lost;
            if disbanded > Points::ZERO && !self.has_troops(id) {
                self.tell(self.hex(id), &[id.country()], Event::Disbanded { force: party });
            }
        }
    }
}

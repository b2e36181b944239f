//! Taking troops from their units, and entering them in the ledgers.

use super::Theatre;
use crate::campaign::CountryId;
use crate::files::words::Name;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::phases::Step;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::reckoning::losses::{self, Draft, Ledger, Losses};

type Entry = fn(&mut Ledger, CountryId, Draft);

/// The points that meet each fate, and how that is entered, given their captor.
fn fates(losses: Losses) -> impl Iterator<Item = (Points, Entry)> {
    let fates: [(Points, Entry); 4] = [
        (losses.dead, |ledger, _, draft| ledger.dead += draft.points),
        (losses.wounded, |ledger, _, draft| ledger.wounded.add(draft)),
        (losses.prisoners, Ledger::imprison),
        (losses.deserted, |ledger, _, draft| ledger.deserted += draft.points),
    ];
    fates.into_iter().filter(|(points, _)| *points > Points::ZERO)
}

impl Theatre<'_, '_> {
    /// Spreads `losses` over the forces by their strength.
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

    /// Each of `units` is one of the forces', by name, with its own losses.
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
                let draft = Draft { arm: unit.arm, class: unit.class, points: points.min(unit.points) };
                unit.points -= draft.points;
                enter(&mut self.staffs[id.country()].ledger, captor, draft);
            }
        }
        self.close_ranks(ids, before);
    }

    fn strengths(&self, ids: &[ForceId]) -> Vec<Points> {
        ids.iter().map(|&id| self.points(id)).collect()
    }

    /// Merges the remnants of units, and books all that has been lost since `before` to the present phase.
    fn close_ranks(&mut self, ids: &[ForceId], before: Vec<Points>) {
        let board = self.board.clone();
        for (&id, before) in ids.iter().zip(before) {
            let party = self.party(id);
            let disbanded = losses::close_ranks(&mut self.force_mut(id).troops, &board.tables);
            let lost = before - self.points(id);
            let ledger = &mut self.staffs[id.country()].ledger;
            ledger.deserted += disbanded;
            *match self.cursor.step {
                Step::Battle | Step::Field | Step::Retreat => &mut ledger.causes.battle,
                Step::Siege => &mut ledger.causes.siege,
                _ => &mut ledger.causes.desertion,
            } += lost;
            if disbanded > Points::ZERO && !self.has_troops(id) {
                self.tell(self.hex(id), &[id.country()], Event::Disbanded { force: party });
            }
        }
    }
}

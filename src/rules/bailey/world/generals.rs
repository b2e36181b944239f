//! Moving generals to and from their forces.

use super::PhaseContext;
use crate::campaign::CountryId;
use crate::rules::bailey::events::{Event, NewsOfAGeneral};
use crate::rules::bailey::generals::{Absence, AbsentGeneral};
use crate::rules::bailey::pieces::ForceId;

impl PhaseContext<'_, '_> {
    /// Moves the force's generals to their country's largest land force that is not among `others`.
    pub fn send_generals_to_the_main_army(&mut self, id: ForceId, others: &[ForceId]) {
        let mut forces = self.present(&self.ids());
        forces.retain(|other| other.country() == id.country() && !others.contains(other));
        let Some(&army) = forces.first() else { return };
        for general in std::mem::take(&mut self.force_mut(id).banner.commanders) {
            self.force_mut(army).banner.add_general(general);
        }
    }

    /// Takes its generals from a force that is about to be removed. Without careers they are lost with it.
    pub(super) fn remove_generals(&mut self, id: ForceId, absence: Absence) {
        if self.board.tables.switches.careers {
            let generals = std::mem::take(&mut self.force_mut(id).banner.commanders);
            let absent =
                generals.into_iter().map(|general| AbsentGeneral { country: id.country(), general, absence });
            self.war.absent_generals.extend(absent);
        }
    }

    pub(super) fn capture_generals(&mut self, id: ForceId, by: CountryId) {
        let already_absent = self.war.absent_generals.len();
        self.remove_generals(id, Absence::Captive { of: by });
        let country = id.country();
        let captives = self.war.absent_generals[already_absent..].iter().map(|it| it.general.name.clone());
        for name in captives.collect::<Vec<_>>() {
            let event = Event::General { country, name, news: NewsOfAGeneral::Captured { by } };
            self.tell(self.hex(id), &[country, by], event);
        }
    }
}

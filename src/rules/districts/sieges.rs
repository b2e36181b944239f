//! Sieges of the strongholds that hold out in subjugated districts.

use serde::{Deserialize, Serialize};

use super::{ArmyId, CombatArm, Context, DistrictId, RollPurpose, War};
use crate::files::english;
use crate::rules::contest::{NewsTopic, Side};

/// The siege of a stronghold. The district scores no victory points until the siege is over.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Siege {
    /// The army that detached the besiegers. It may have marched on, or been destroyed.
    pub army: ArmyId,
    /// The months until the stronghold is starved out.
    pub months: u32,
}

/// How a besieged stronghold is taken.
#[derive(Clone, Copy)]
pub enum SiegeEnding {
    Assault,
    Starvation,
}

impl War {
    pub(super) fn lay_siege(&mut self, context: &mut Context, besieger: ArmyId, side: Side) {
        let board = context.board.clone();
        let tables = &board.tables;
        let district = self.armies[besieger].district;
        let hex = district.seat(&board);
        let die = context.roll(6, RollPurpose::SiegeLength, side, hex);
        let months = tables.siege_months[die as usize - 1];
        self.armies[besieger].besieging += tables.besiegers;
        self.districts[district].siege = Some(Siege { army: besieger, months });
        let text = format!(
            "A stronghold in {} holds out, and ties up {} BP of foot for {}.",
            district.name(&board),
            tables.besiegers,
            english::count(months as usize, "month", "months")
        );
        context.tell(NewsTopic::Siege, text).at(hex).notable().why(format!("D6: {die}."));
    }

    /// Ends any siege in the district, and frees the besiegers. Returns their army, if it still exists.
    pub(super) fn call_off_the_siege(&mut self, district: DistrictId) -> Option<ArmyId> {
        let besieger = self.districts[district].siege.take()?.army;
        if !self.has_army(besieger) {
            return None;
        }
        let sieges = self.districts.iter().filter_map(|district| district.siege);
        let other_sieges = sieges.filter(|siege| siege.army == besieger).count() as u32;
        let army = &mut self.armies[besieger];
        army.besieging = army.besieging * other_sieges / (other_sieges + 1);
        Some(besieger)
    }

    pub(super) fn finish_the_siege(
        &mut self,
        context: &mut Context,
        district: DistrictId,
        ending: SiegeEnding,
    ) {
        let board = context.board.clone();
        let besieger = self.call_off_the_siege(district);
        let Some(side) = self.districts[district].holder else { return };
        let place = district.name(&board);
        let hex = district.seat(&board);
        let Some(besieger) = besieger.filter(|&id| self.armies[id].side == Some(side)) else {
            self.districts[district].holder = self.region_of(district).allegiance;
            let text = format!("With its besiegers gone, {place} is free again.");
            context.tell(NewsTopic::Siege, text).at(hex).notable();
            return;
        };
        let (losses, how) = match ending {
            SiegeEnding::Assault => (board.tables.assault_loss, "is stormed"),
            SiegeEnding::Starvation => (board.tables.siege_loss, "is starved out"),
        };
        let die = context.roll(6, RollPurpose::SiegeLoss, side, hex);
        let lost = self.armies[besieger].lose(losses[die as usize - 1], CombatArm::Foot);
        let text = format!("The stronghold in {place} {how}, at a cost of {lost} BP.");
        context.tell(NewsTopic::Siege, text).at(hex).notable().why(format!("D6: {die}."));
        self.complete_the_conquest(context, district, side);
    }

    /// Counts every siege down by a month, and ends those whose time is up.
    pub(super) fn press_sieges(&mut self, context: &mut Context) {
        for district in self.district_ids() {
            match &mut self.districts[district].siege {
                Some(Siege { months: 1, .. }) => {
                    self.finish_the_siege(context, district, SiegeEnding::Starvation)
                }
                Some(Siege { months, .. }) => *months -= 1,
                None => {}
            }
        }
    }
}

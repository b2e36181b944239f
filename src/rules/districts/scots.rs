//! Step 5: the Queen's talks with the Scots, who may turn neutral or change sides.

use super::army::Nationality;
use super::district::{DistrictDistances, RegionLoyaltyRule};
use super::{
    Activity, ArmyId, ArmyPosture, Context, DistrictId, PRINCE, PendingBattle, QUEEN, RollPurpose, War,
};
use crate::rules::contest::{NewsTopic, Side};

impl War {
    pub(super) fn court_the_scots(&mut self, context: &mut Context) {
        let board = context.board.clone();
        let Some(scots) = self.regions.iter().find(|region| region.temper == RegionLoyaltyRule::Scots) else {
            return;
        };
        let before = scots.allegiance;
        let hex = scots.capital.seat(&board);
        if self.causes[QUEEN].activity != Activity::Political || before == Some(QUEEN) {
            return;
        }
        let throw = context.throw(3, RollPurpose::Scots, QUEEN, hex);
        let tables = &board.tables;
        let (after, text) = match throw.total() {
            total if total >= tables.scots_change_from => (Some(QUEEN), "The Scots change sides."),
            total if total >= tables.scots_neutral_from && before.is_some() => {
                (None, "The Scots declare themselves neutral.")
            }
            _ => (before, "Talks with the Scots come to nothing."),
        };
        let why = format!(
            "3D6: {throw}. They are neutral on {}, and change sides on {}.",
            tables.scots_neutral_from, tables.scots_change_from
        );
        let telling = context.tell(NewsTopic::Politics, text).at(hex).why(why);
        if after != before {
            telling.grave();
            self.turn_the_scots(context, before, after);
        }
    }

    /// Moves Scotland's districts, depots, ships and armies to a new allegiance. `None` is neutrality.
    fn turn_the_scots(&mut self, context: &mut Context, before: Option<Side>, after: Option<Side>) {
        let is_scottish = |&district: &DistrictId| {
            self.is_in_scotland(district) && self.districts[district].holder == before
        };
        let scotland: Vec<_> = self.district_ids().filter(is_scottish).collect();
        for &district in &scotland {
            self.districts[district].holder = after;
        }
        for region in self.regions.iter_mut().filter(|region| region.temper == RegionLoyaltyRule::Scots) {
            region.allegiance = after;
        }
        let ships = context.board.tables.provincial_ships;
        if let Some(side) = before {
            self.causes[side].ships = self.causes[side].ships.saturating_sub(ships);
        }
        if let Some(side) = after {
            self.causes[side].ships += ships;
            // The French store their supply where they landed, at the Prince's capital.
            let landing = context.board.sides[PRINCE].capital;
            for depot in &mut self.depots {
                let is_on_scottish_land =
                    scotland.contains(&depot.district) && depot.district.seat(&context.board) != landing;
                if depot.is_scottish.unwrap_or(is_on_scottish_land) {
                    depot.side = side;
                }
            }
        }
        let scots = self.army_ids_where(|army| army.nation == Nationality::Scots);
        for &id in &scots {
            self.armies[id].side = after;
            self.armies[id].posture = ArmyPosture::Passive;
            // Neutral Scots are fed free.
            if after.is_none() {
                self.armies[id].months_hungry = 0;
            }
        }
        for id in scots {
            let district = self.armies[id].district;
            if self.is_clear_for(after, district) {
                continue;
            }
            match after {
                Some(attacker) => self.clashes.push(PendingBattle { attacker, district }),
                None => self.part_from_allies(context, id, &scotland),
            }
        }
    }

    /// Whether every army in the district has the given allegiance. `None` is the neutral Scots.
    pub(super) fn is_clear_for(&self, side: Option<Side>, district: DistrictId) -> bool {
        self.armies.iter().all(|army| army.district != district || army.side == side)
    }

    /// Moves a newly neutral army to the nearest district free of both sides, or disbands it if there is
    /// none.
    fn part_from_allies(&mut self, context: &mut Context, id: ArmyId, scotland: &[DistrictId]) {
        let distances = DistrictDistances::new(&context.board, [self.armies[id].district]);
        let free =
            self.district_ids().filter(|&to| distances.to(to).is_some() && self.is_clear_for(None, to));
        match free.min_by_key(|&to| (distances.to(to), !scotland.contains(&to))) {
            Some(to) => self.withdraw(context, id, to, "parts from its allies, for"),
            None => self.armies[id].units.clear(),
        }
    }
}

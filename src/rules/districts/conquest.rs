//! Subjugating a district, and the sieges that can follow.

use super::{Arm, QUEEN, Roll, Siege, Umpire, War, army, name, seat};
use crate::files::words;
use crate::rules::contest::{Board, Side, Topic, Victory};

impl War {
    /// `None` if it has no garrison.
    pub(super) fn garrison_dice(&self, board: &Board<Self>, district: usize) -> Option<u32> {
        let dice =
            if self.is_capital(district) { board.tables.capital_dice } else { board.tables.garrison_dice };
        (!self.districts[district].garrison.is_empty()).then_some(dice)
    }

    /// The victory points for taking it, and what for.
    pub(super) fn prize(&self, board: &Board<Self>, district: usize, side: Side) -> (u32, &'static str) {
        let points = &board.tables.points;
        let allegiance = self.region_of(district).allegiance;
        match allegiance {
            _ if allegiance == Some(side) || self.districts[district].has_scored[side] => (0, ""),
            None => (points.non_aligned_district, "a non-aligned district"),
            Some(_) if self.is_capital(district) => (points.enemy_capital, "an enemy capital district"),
            Some(_) => (points.enemy_district, "an enemy district"),
        }
    }

    /// `column` is the armies that make the attempt, by their places in the list.
    pub(super) fn subjugate(&mut self, umpire: &mut Umpire, column: &[usize], side: Side) {
        let board = umpire.board.clone();
        let district = self.armies[column[0]].district;
        let who = self.armies[column[0]].name.clone();
        let tables = &board.tables;
        let place = name(&board, district);
        let hex = seat(&board, district);
        let mut why = vec!["It has no garrison.".to_owned()];
        if let Some(dice) = self.garrison_dice(&board, district) {
            let ours = umpire.throw(tables.attacking_dice, Roll::Subjugation, side, hex);
            let theirs = umpire.throw(dice, Roll::Subjugation, side.other(), hex);
            why = vec![format!(
                "{}D6: {ours}, against the garrison's {dice}D6: {theirs}.",
                tables.attacking_dice
            )];
            if ours.total() <= theirs.total() {
                column.iter().for_each(|&at| (self.armies[at].moves, self.armies[at].is_baulked) = (0, true));
                umpire
                    .tell(Topic::Territory, format!("{who} is tied up by the local garrison of {place}."))
                    .at(hex)
                    .notable()
                    .whys(why);
                return;
            }
            let die = umpire.roll(6, Roll::GarrisonLoss, side, hex);
            why.push(format!(
                "D6: the garrison loses {die} BP, and {}.",
                self.rout_the_garrison(&board, district, die)
            ));
        }
        self.call_off_the_siege(district);
        let was_ours = self.region_of(district).allegiance == Some(side);
        self.districts[district].holder = Some(side);
        let depots = self.depots.iter_mut().filter(|depot| depot.district == district && depot.side != side);
        let seized: u32 = depots.map(|depot| (depot.side = side, depot.points).1).sum();
        why.extend((seized > 0).then(|| format!("{seized} supply points are seized in its depots.")));
        let die = umpire.roll(6, Roll::Siege, side, hex);
        let is_siege = die == tables.siege_on && !was_ours;
        why.extend((!was_ours).then(|| format!("D6: {die}; on {} a stronghold holds out.", tables.siege_on)));
        let verb = if was_ours { "frees" } else { "subjugates" };
        umpire.tell(Topic::Territory, format!("{who} {verb} {place}.")).at(hex).notable().whys(why);
        if !is_siege {
            return self.secure(umpire, district, side);
        }
        let die = umpire.roll(6, Roll::SiegeLength, side, hex);
        let army = &mut self.armies[column[0]];
        let months = tables.siege_months[die as usize - 1];
        army.besieging += tables.besiegers;
        self.districts[district].siege = Some(Siege { army: army.id, months });
        let length = words::count(months as usize, "month", "months");
        (umpire.tell(
            Topic::Siege,
            format!(
                "A stronghold in {place} holds out, and ties up {} BP of foot for {length}.",
                tables.besiegers
            ),
        ))
        .at(hex)
        .notable()
        .why(format!("D6: {die}."));
    }

    /// Says where it goes.
    fn rout_the_garrison(&mut self, board: &Board<Self>, district: usize, loss: u32) -> String {
        let mut garrison = std::mem::take(&mut self.districts[district].garrison);
        army::take(&mut garrison, loss, |_| true);
        let away = board.provinces.distances([district], |_| true);
        let lost = &self.districts[district];
        let is_friendly = |&at: &usize| {
            let other = &self.districts[at];
            at != district
                && away[at].is_some()
                && other.holder == lost.holder
                && (lost.holder.is_some() || other.region == lost.region)
        };
        match (0..away.len()).filter(is_friendly).min_by_key(|&at| away[at]).filter(|_| !garrison.is_empty())
        {
            Some(refuge) => {
                self.districts[refuge].garrison.extend(garrison);
                format!("retires to {}", name(board, refuge))
            }
            None => "disperses".into(),
        }
    }

    /// A district that is wholly subjugated.
    fn secure(&mut self, umpire: &mut Umpire, district: usize, side: Side) {
        let board = umpire.board.clone();
        let (points, deed) = self.prize(&board, district, side);
        self.districts[district].has_scored[side] |= points > 0;
        umpire.record.places_taken += u32::from(points > 0);
        self.score(umpire, side, &[(points, deed.into())]);
        let place = name(&board, district);
        let hex = seat(&board, district);
        if hex == board.sides[QUEEN].capital && side != QUEEN {
            return self.end(umpire, Victory { side, on_points: false }, format!("{place} has fallen."));
        }
        let region = Some(self.districts[district].region).filter(|_| self.is_capital(district));
        for army in self
            .armies
            .iter_mut()
            .filter(|army| region.is_some() && army.home == region && army.side != Some(side))
        {
            army.units.clear();
            umpire
                .tell(Topic::Surrender, format!("With {place} lost, {} lays down its arms.", army.name))
                .at(hex)
                .grave();
        }
    }

    /// Returns the besieging army's place in the list.
    fn call_off_the_siege(&mut self, district: usize) -> Option<usize> {
        let siege = self.districts[district].siege.take()?;
        let at = self.find(siege.army)?;
        let others =
            self.districts.iter().filter(|it| it.siege.is_some_and(|it| it.army == siege.army)).count()
                as u32;
        self.armies[at].besieging = self.armies[at].besieging * others / (others + 1);
        Some(at)
    }

    pub(super) fn finish_the_siege(&mut self, umpire: &mut Umpire, district: usize, is_assault: bool) {
        let board = umpire.board.clone();
        let (besieger, Some(side)) = (self.call_off_the_siege(district), self.districts[district].holder)
        else {
            return;
        };
        let place = name(&board, district);
        let hex = seat(&board, district);
        let Some(at) = besieger.filter(|&at| self.armies[at].side == Some(side)) else {
            self.districts[district].holder = self.region_of(district).allegiance;
            umpire
                .tell(Topic::Siege, format!("With its besiegers gone, {place} is free again."))
                .at(hex)
                .notable();
            return;
        };
        let die = umpire.roll(6, Roll::SiegeLoss, side, hex);
        let losses = if is_assault { board.tables.assault_loss } else { board.tables.siege_loss };
        let lost = self.armies[at].lose(losses[die as usize - 1], Arm::Foot);
        let how = if is_assault { "is stormed" } else { "is starved out" };
        umpire
            .tell(Topic::Siege, format!("The stronghold in {place} {how}, at a cost of {lost} BP."))
            .at(hex)
            .notable()
            .why(format!("D6: {die}."));
        self.secure(umpire, district, side);
    }

    pub(super) fn press_sieges(&mut self, umpire: &mut Umpire) {
        for district in 0..self.districts.len() {
            match &mut self.districts[district].siege {
                Some(Siege { months: 1, .. }) => self.finish_the_siege(umpire, district, false),
                Some(Siege { months, .. }) => *months -= 1,
                None => {}
            }
        }
    }
}

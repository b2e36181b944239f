//! The mishaps of an army's month.

use super::{Arm, Roll, Umpire, War, army, name, seat};
use crate::rules::contest::{Board, Side, Topic};

impl War {
    pub(super) fn look_for_an_incident(&mut self, umpire: &mut Umpire, at: usize, side: Side) {
        let board = umpire.board.clone();
        let hex = seat(&board, self.armies[at].district);
        if umpire.throw(2, Roll::Incident, side, hex).total() != board.tables.incident_on {
            return;
        }
        let kind = umpire.throw(2, Roll::IncidentKind, side, hex);
        let mut why = vec![format!("2D6: {}, an incident; then {kind}.", board.tables.incident_on)];
        let mut size = |dice: u32| {
            let throw = umpire.throw(dice, Roll::IncidentSize, side, hex);
            why.push(format!("{dice}D6: {throw}."));
            throw.total() as u32
        };
        let army = &mut self.armies[at];
        let mishap = match kind.total() {
            ..=2 => {
                let lost = army.lose(size(1), Arm::Foot);
                army.sick += size(2);
                format!("Disease kills {lost} BP, and {} are unfit this month", army.sick)
            }
            3 => {
                let lost = army.lose_only(size(1), Arm::Horse);
                army.sick += size(1).min(army.of_arm(Arm::Horse).map(|unit| unit.left).sum());
                format!("Mange kills {lost} BP of horse, and {} are unfit this month", army.sick)
            }
            4..=5 => {
                let stolen = size(3).min(self.causes[side].surplus + self.stores(&board, side));
                self.spend(&board, side, stolen);
                format!("Brigands carry off {stolen} supply points")
            }
            6..=7 => {
                army.is_unpaid = true;
                format!(
                    "Pay is late, and the men will not march without {} supply points",
                    army.cost(&board.tables).div_ceil(2)
                )
            }
            8..=9 if army.of_arm(Arm::Guns).count() > army.idle_batteries => {
                army.idle_batteries += 1;
                format!(
                    "A battery has bad shot, and is useless until {} supply points are paid",
                    board.tables.repair_cost
                )
            }
            8..=9 => "Bad shot is delivered, but there are no guns to spoil".into(),
            10..=11 => {
                let turncoats = [Arm::Foot, Arm::Horse]
                    .map(|arm| army::take(&mut army.units, size(1), |it| it.kind.arm() == arm))
                    .concat();
                let points = army::points(&turncoats);
                let district = army.district;
                format!("{points} BP change sides{}", self.receive(&board, side.other(), district, turncoats))
            }
            _ => {
                let lost = army.lose_only(board.tables.uprising_loss[size(1) as usize - 1], Arm::Foot);
                format!("The peasants rise, and kill {lost} BP of foot")
            }
        };
        umpire
            .tell(
                Topic::Event,
                format!("{}: {}.", self.armies[at].name, mishap[..1].to_lowercase() + &mishap[1..]),
            )
            .at(hex)
            .notable()
            .whys(why);
    }

    /// The side's nearest army or garrison takes them in. Says which.
    fn receive(&mut self, board: &Board<Self>, side: Side, from: usize, units: Vec<army::Unit>) -> String {
        let away = board.provinces.distances([from], |_| true);
        let armies = self.armies_of(side).into_iter().map(|at| (self.armies[at].district, Some(at)));
        let garrisons =
            self.held(side).filter(|&at| !self.districts[at].garrison.is_empty()).map(|at| (at, None));
        match armies.chain(garrisons).min_by_key(|(district, _)| away[*district].unwrap_or(u32::MAX)) {
            Some((_, Some(at))) => {
                self.armies[at].units.extend(units);
                format!(", and join {}", self.armies[at].name)
            }
            Some((district, None)) => {
                self.districts[district].garrison.extend(units);
                format!(", and join the garrison of {}", name(board, district))
            }
            None => String::new(),
        }
    }
}

//! Couriers: how they find their way, and what happens when they arrive.

use serde::{Deserialize, Serialize};

use super::mind::{Intelligence, Letter};
use super::network::FAR;
use super::pieces::{Arm, Garrisons, Mandate, Order, Quality, Unit};
use super::routes::Stride;
use super::{Roll, Standing, Town, Umpire, War, between};
use crate::campaign::Weight;
use crate::rules::contest::{Board, Topic};

/// How a corps commander is to pass an order down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relay {
    pub in_column: bool,
    pub except: Vec<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Mail {
    Order(Mandate, Option<Relay>),
    Letter(Box<(Letter, Intelligence)>),
    /// All that a commander is shown of a lost courier's bag.
    Sealed,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Courier {
    pub id: u32,
    /// Who can nudge it, if it is lost.
    pub wing: usize,
    pub town: Town,
    /// The unit that it looks for.
    pub seeks: u32,
    pub waypoints: Vec<Town>,
    pub mail: Mail,
    /// It is at sea until this day; or, if it is a spy, on his way.
    pub lands: u32,
    pub days_lost: u32,
    /// It gives up after this day.
    pub patience: Option<u32>,
}

impl Courier {
    /// Only those with orders are missed.
    pub(super) fn as_lost_by(&self, wing: usize) -> Option<Self> {
        let is_missed = self.wing == wing && self.days_lost > 0 && matches!(self.mail, Mail::Order(..));
        is_missed.then(|| Self { mail: Mail::Sealed, waypoints: Vec::new(), ..*self })
    }
}

impl War {
    /// When an order that is written now should reach that town, if nothing stops it.
    pub fn due(&self, board: &Board<Self>, town: Town) -> Option<u32> {
        let legs = board.ground.legs(self.seat(self.eyes?), town);
        (legs < FAR).then(|| self.day + legs.saturating_sub(1) / board.tables.post.legs_a_day)
    }

    pub(super) fn dispatch(
        &mut self,
        wing: usize,
        town: Town,
        seeks: u32,
        waypoints: Vec<Town>,
        mail: Mail,
    ) -> &mut Courier {
        let id = self.new_id(wing);
        self.couriers.push_mut(Courier {
            id,
            wing,
            town,
            seeks,
            waypoints,
            mail,
            lands: 0,
            days_lost: 0,
            patience: None,
        })
    }

    /// A report to the author's wing commander, with news of its corps there and next door.
    pub(super) fn write_home(
        &mut self,
        umpire: &mut Umpire,
        author: &Unit,
        letter: Letter,
        mut news: Intelligence,
    ) {
        let board = umpire.board.clone();
        let wing = author.wing;
        let state = self.state_of(author.town);
        if author.arm == Arm::Garrison
            && state.standing == Standing::Ally
            && state.side == Some(author.side)
            && state.governor.is_none()
        {
            return;
        }
        let is_known = |it: &&Unit| {
            it.wing == wing
                && (it.town == author.town
                    || (it.corps == author.corps && board.ground.legs(it.town, author.town) <= 1))
        };
        news.units.extend(self.units.iter().filter(is_known).map(|unit| self.snapshot(unit)));
        let chief = self
            .headquarters(wing)
            .filter(|chief| chief.aboard == author.aboard && chief.is_inside == author.is_inside);
        if chief.is_some_and(|chief| board.ground.legs(chief.town, author.town) <= 1) {
            return self.read(umpire, wing, letter, news);
        }
        let voyage = author.aboard.map(|squadron| self.delay_to(umpire, squadron));
        let town = if voyage.is_some() { self.centre_of(author) } else { author.town };
        let day = self.day;
        let seeks = self.wings[wing].headquarters;
        let courier = self.dispatch(wing, town, seeks, Vec::new(), Mail::Letter(Box::new((letter, news))));
        courier.lands = voyage.map_or(0, |days| day + 1 + days);
        courier.patience = (author.quality == Quality::Guerrilla).then_some(day + 1);
    }

    /// In the unit's own name, or its commander's.
    pub(super) fn letter(&self, author: &Unit, topic: Topic, weight: Weight, text: String) -> Letter {
        Letter::new(author.spokesman().clone(), self.day, author.town, topic, weight, text)
    }

    pub(super) fn ride(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let open = self.open_towns();
        let rules = &board.tables.post;
        let mut riders: Vec<_> =
            std::mem::take(&mut self.couriers).into_iter().map(|it| (it, rules.legs_a_day)).rev().collect();
        let mut resting = Vec::new();
        while let Some((mut courier, mut legs)) = riders.pop() {
            if !self.gallop(umpire, &mut courier, &mut legs, &open) {
                let is_patient =
                    courier.days_lost <= rules.days_lost && courier.patience.is_none_or(|day| day > self.day);
                resting.extend(is_patient.then_some(courier));
                continue;
            }
            match courier.mail {
                Mail::Order(mandate, relay) => self.hand_over(umpire, courier.seeks, mandate, relay),
                Mail::Letter(mail) => self
                    .unit(courier.seeks)
                    .map(|it| it.wing)
                    .into_iter()
                    .zip([*mail])
                    .for_each(|(wing, mail)| self.read(umpire, wing, mail.0, mail.1)),
                Mail::Sealed => {}
            }
            // Those that a corps commander sends on have what is left of the day.
            let (relays, reports): (Vec<_>, Vec<_>) =
                self.couriers.drain(..).partition(|it| matches!(it.mail, Mail::Order(..)));
            riders.extend(relays.into_iter().map(|relay| (relay, legs)));
            resting.extend(reports);
        }
        self.couriers = resting;
    }

    /// Returns whether it has arrived.
    fn gallop(
        &self,
        umpire: &mut Umpire,
        courier: &mut Courier,
        legs: &mut u32,
        open: &[Vec<bool>; 2],
    ) -> bool {
        let board = umpire.board.clone();
        let side = self.wings[courier.wing].side;
        let Some(sought) = self.unit(courier.seeks) else {
            // He rides to where it should be before he can know that it is gone.
            let is_open = |town: Town| open[side][town];
            let way = courier
                .waypoints
                .first()
                .map_or(Vec::new(), |&to| board.ground.way(courier.town, to, is_open));
            match way.into_iter().take(*legs as usize).take_while(|&town| is_open(town)).last() {
                _ if courier.lands > self.day => {}
                Some(town) => courier.town = town,
                None => courier.days_lost += 1,
            }
            courier.waypoints.retain(|&town| town != courier.town);
            return false;
        };
        let centre = self.centre_of(sought);
        let is_ashore = sought.aboard.is_none();
        let is_spy = matches!(&courier.mail, Mail::Letter(mail) if !mail.0.is_by_courier);
        while courier.lands <= self.day {
            if is_spy
                || (is_ashore && courier.town == sought.town)
                || (!is_ashore && courier.lands > 0 && courier.town == centre)
            {
                return true;
            } else if let Some(squadron) =
                sought.aboard.filter(|_| courier.town == centre && self.is_unblockaded_port(centre, side))
            {
                courier.lands = self.day + self.delay_to(umpire, squadron).max(1);
                continue;
            } else if *legs == 0 {
                break;
            }
            let goals = [
                Some(sought.town).filter(|_| is_ashore),
                self.unit(sought.corps).map(|chief| chief.town).filter(|_| courier.town == centre),
            ];
            match self.stride(&board, (courier.town, side, &open[side]), goals, &courier.waypoints, centre) {
                Some(Stride::Road(next)) => (courier.town, *legs) = (next, *legs - 1),
                Some(Stride::Sea(port)) => {
                    let mut seas: Vec<_> =
                        [courier.town, port].iter().filter_map(|&port| self.sea_off(port)).collect();
                    seas.dedup();
                    let days: u32 = seas
                        .into_iter()
                        .map(|sea| between(umpire, self.seas[sea].days, Roll::Passage, side) - 1)
                        .sum();
                    courier.town = port;
                    courier.lands = self.day + days;
                    *legs = *legs - 1;
                }
                None => {
                    courier.days_lost += 1;
                    return false;
                }
            }
            courier.days_lost = 0;
            if let Some(passed) = courier.waypoints.iter().position(|&town| town == courier.town) {
                courier.waypoints.drain(..=passed);
            }
        }
        false
    }

    fn hand_over(&mut self, umpire: &mut Umpire, id: u32, mandate: Mandate, relay: Option<Relay>) {
        let board = umpire.board.clone();
        let Some(unit) = self.unit(id).filter(|unit| unit.mandate.written <= mandate.written).cloned() else {
            return;
        };
        let mut lead = None;
        if let Some(Relay { in_column, except }) = &relay {
            let is_told = |it: &&Unit| it.corps == id && it.is_division() && !except.contains(&it.id);
            let divisions: Vec<_> = self.units.iter().filter(is_told).cloned().collect();
            let nearest = divisions
                .iter()
                .min_by_key(|it| (board.ground.legs(it.town, unit.town), it.arm != Arm::Mixed, it.arm));
            lead = nearest.map(|it| it.id).filter(|_| *in_column);
            for division in divisions {
                let mandate = Mandate { lead, ..mandate.clone() };
                self.dispatch(
                    unit.wing,
                    unit.town,
                    division.id,
                    self.waypoints(&board, unit.side, unit.town, division.town),
                    Mail::Order(mandate, None),
                );
            }
        }
        let order = &mandate.order;
        let stops = [Some(unit.town), mandate.order.via, mandate.order.to];
        let stops: Vec<_> = stops.into_iter().flatten().collect();
        let waypoints =
            stops.windows(2).flat_map(|pair| self.waypoints(&board, unit.side, pair[0], pair[1])).collect();
        let garrisons = if unit.arm == Arm::Infantry { order.garrisons } else { Garrisons::None };
        let mandate = Mandate {
            waypoints,
            lead: lead.or(mandate.lead),
            order: Order { garrisons, ..order.clone() },
            ..mandate
        };
        let aim = mandate.order.aim(&board, unit.town);
        self.unit_mut(id).into_iter().zip([mandate]).for_each(|(unit, mandate)| unit.mandate = mandate);
        if relay.is_some() && board.ground.legs(unit.town, self.seat(unit.wing)) > 1 {
            let letter = self.letter(
                &unit,
                Topic::Orders,
                Weight::Routine,
                format!("Your order is received, and {} will {aim}.", unit.name),
            );
            self.write_home(umpire, &unit, letter, Intelligence::default());
        }
    }
}

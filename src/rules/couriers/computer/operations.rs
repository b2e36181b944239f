//! Where to send the corps, going by reports that are days old.

use super::Desk;
use crate::rules::couriers::mind::Witness;
use crate::rules::couriers::network::FAR;
use crate::rules::couriers::pieces::{Arm, FRESH, Garrisons, Order, Piquets, Quality, Unit};
use crate::rules::couriers::{Action, Relay, Standing, Town};

/// News of the enemy that is older than this is not acted on.
const STALE: u32 = 5;
/// An order that has had no effect in so many days is sent again.
const PATIENCE: u32 = 6;
/// From within so many legs, saving a capital counts for twice as much as taking one.
const RESCUE: u32 = 5;

impl Desk<'_> {
    /// The most that any one day's reports put within so many legs.
    pub(super) fn enemy_near(self, town: Town, legs: u32) -> u32 {
        let near = || {
            self.war
                .wing()
                .mind
                .sightings
                .values()
                .filter(|it| it.day + STALE >= self.war.day && self.legs(it.town, town) <= legs)
        };
        near().map(|one| near().filter(|it| it.day == one.day).map(|it| it.men).sum()).max().unwrap_or(0)
    }

    fn men(self, corps: u32) -> u32 {
        self.divisions(corps).filter(|it| it.steps > 1).map(|it| it.men(&self.board.tables)).sum()
    }

    /// What it is worth to stand there with that many men.
    fn worth(self, town: Town, men: u32) -> i32 {
        let war = self.war;
        let side = self.war.wing().side;
        let state = war.state_of(town);
        let mind = &war.wing().mind;
        let [there, near] = [0, 1].map(|legs| self.enemy_near(town, legs));
        let is_capital = state.capital == town && state.standing != Standing::Neutral;
        let prize = if state.standing == Standing::Power { 50 } else { 14 };
        let is_seen = mind.sightings.get(&town).is_some_and(|it| it.witness != Witness::Rumour);
        let is_ours = war.ruler(war.towns[town].state) == Some(side);
        let threat = self.enemy_near(town, 3);
        let is_at_hand = war.headquarters(self.me).is_none_or(|it| self.legs(it.town, town) <= RESCUE);
        let gains = [
            (is_capital && !is_ours, prize),
            (is_capital && is_ours && threat > 0 && threat < 2 * men, prize * (1 + i32::from(is_at_hand))),
            (there >= 20_000 && men * 10 >= near * 13, if is_seen { 26 } else { 16 }),
            (mind.request.is_some_and(|(aim, day)| aim == town && day + 15 >= war.day), 30),
        ];
        let gain: i32 = gains.into_iter().filter(|it| it.0).map(|it| it.1).sum();
        if near * 10 > men * 12 && !(is_capital && is_ours) { 0 } else { gain }
    }

    /// The best town for so many men who are at `from`. An aim that is already set has the benefit of the doubt.
    fn aim(self, from: Town, men: u32, set: Option<Town>, taken: Option<Town>) -> Town {
        let is_outmatched = self.enemy_near(from, 2) * 10 > men * 15;
        let merit = |&town: &Town| {
            self.worth(town, men) * if set == Some(town) { 130 } else { 100 }
                / (3 + self.legs(from, town)) as i32
        };
        let towns =
            (0..self.war.towns.len()).filter(|&town| self.legs(from, town) < FAR && Some(town) != taken);
        let home = self
            .war
            .wing()
            .home_depot()
            .map(|depot| depot.town)
            .filter(|&town| is_outmatched && self.legs(from, town) < FAR);
        home.or(towns.max_by_key(merit).filter(|town| merit(town) > 0)).unwrap_or(from)
    }

    /// The aim, unless an enemy bars the way that those who are up with it cannot beat; then the town before him.
    fn staging(self, from: Town, aim: Town) -> Town {
        let way: Vec<_> =
            [from].into_iter().chain(self.war.route(self.board, self.war.wing().side, from, aim)).collect();
        let is_barred = |pair: &&[Town]| {
            // Allies are left out, since they may not attack on the same day.
            let up = self.war.own_units().filter(|it| {
                it.is_division() && it.steps > 1 && (it.town == pair[0] || self.legs(it.town, pair[1]) <= 1)
            });
            let enemy = self.enemy_near(pair[1], 1);
            let tenths = if self.was_repulsed(pair[1]) { 16 } else { 11 };
            enemy >= 15_000 && up.map(|it| it.men(&self.board.tables)).sum::<u32>() * 10 < enemy * tenths
        };
        way.windows(2).find(is_barred).map_or(aim, |pair| pair[0])
    }

    /// The troops have lately met the enemy there, and stand next door, tired and the worse for it.
    fn was_repulsed(self, town: Town) -> bool {
        let sighting = self.war.wing().mind.sightings.get(&town);
        let is_mauled = |it: &Unit| it.is_division() && it.steps < FRESH && it.is_fatigued;
        sighting.is_some_and(|it| it.witness == Witness::Troops && it.day + 3 >= self.war.day)
            && self.war.own_units().any(|it| is_mauled(it) && self.legs(it.town, town) == 1)
    }

    fn sent_to(self, unit: &Unit) -> Option<Town> {
        self.war.wing().mind.sent.get(&unit.id).and_then(|sent| sent.mandate.order.to)
    }

    /// Unless the same is on its way, or is being done.
    fn send(self, unit: &Unit, order: Order, relay: Option<Relay>) -> Option<Action> {
        let day = self.war.day;
        let last = self.war.wing().mind.sent.get(&unit.id);
        let is_due = last.is_none_or(|sent| {
            let is_stopped = unit.seen > sent.due && unit.order().to.is_none() && Some(unit.town) != order.to;
            let days = if sent.mandate.order.to != order.to || is_stopped {
                1 + u32::from(is_stopped)
            } else {
                PATIENCE
            };
            sent.mandate.written + days <= day
        });
        is_due.then_some(Action::Order { unit: unit.id, order, relay })
    }

    pub(super) fn operations(self) -> Vec<Action> {
        let war = self.war;
        let wing = self.war.wing();
        let mut wishes: Vec<_> = war.couriers.iter().map(|courier| Action::Recall(courier.id)).collect();
        let chiefs: Vec<_> = war
            .own_units()
            .filter(|it| it.staff.is_some() && it.aboard.is_none() && self.men(it.id) > 0)
            .collect();

        let Some(&main) =
            chiefs.iter().min_by_key(|a| chiefs.iter().map(|b| self.legs(a.town, b.town)).sum::<u32>())
        else {
            return wishes;
        };
        let army =
            chiefs.iter().filter(|it| self.legs(it.town, main.town) <= 3).map(|it| self.men(it.id)).sum();
        let aim = self.aim(main.town, army, self.sent_to(main), None);
        let is_quiet = self.enemy_near(main.town, 4) * 2 < army && self.enemy_near(aim, 3) * 2 < army;
        for (at, chief) in chiefs.iter().enumerate() {
            // With no enemy about, the last of a large army goes for a second prize.
            let is_spare = is_quiet && at >= 2 && at + 1 == chiefs.len() && chief.id != main.id;
            let to = if is_spare {
                self.aim(chief.town, self.men(chief.id), self.sent_to(chief), Some(aim))
            } else {
                aim
            };
            let to = self.staging(chief.town, to);
            let order = Order {
                to: Some(to),
                is_forced: self.enemy_near(to, 0) > 0 && self.legs(chief.town, to) == 2 && !chief.is_fatigued,
                marches_to_the_guns: true,
                piquets: Piquets::Advance,
                garrisons: if war.ruler(war.towns[to].state) == Some(wing.side) {
                    Garrisons::None
                } else {
                    Garrisons::Along
                },
                requisitions: at == 0,
                ..Order::default()
            };
            let except = war
                .squadrons
                .iter()
                .flat_map(|it| &it.cargo)
                .copied()
                .take(self.board.tables.post.exempt_divisions)
                .collect();
            wishes.extend(self.send(chief, order, Some(Relay { in_column: at % 2 == 1, except })));
        }
        let strays = war.own_units().filter(|it| {
            it.is_division() && it.quality != Quality::Guerrilla && war.unit(it.corps).is_none()
        });
        wishes.extend(strays.map(|it| Action::Transfer { unit: it.id, to: main.id }));
        if let Some(own) =
            war.headquarters(self.me).filter(|it| self.men(it.id) == 0 && it.arm == Arm::Headquarters)
        {
            let to = war
                .route(self.board, wing.side, main.town, aim)
                .first()
                .copied()
                .filter(|&next| self.enemy_near(next, 0) == 0)
                .unwrap_or(main.town);
            wishes.extend(self.send(own, Order { to: Some(to), ..Order::default() }, None));
        }
        let is_time_to_write = wing.mind.last_letter.is_none_or(|day| day + 12 <= war.day) && war.day > 0;
        let ally =
            war.allies().min_by_key(|&ally| self.legs(war.seat(ally), aim)).filter(|_| is_time_to_write);
        wishes.extend(ally.map(|wing| Action::Write {
            wing,
            aim: (!is_quiet).then_some(aim),
            text: String::new(),
        }));
        wishes
    }
}

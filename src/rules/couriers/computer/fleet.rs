//! A wing by the sea keeps a few squadrons, to blockade and to raid.

use super::Desk;
use crate::rules::couriers::pieces::{Arm, Garrisons, Order};
use crate::rules::couriers::{Action, Berth, Course, Rate};

impl Desk<'_> {
    pub(super) fn fleet(self) -> Vec<Action> {
        let war = self.war;
        let wing = self.war.wing();
        let own: Vec<_> = war.squadrons.iter().filter(|it| it.wing == self.me).collect();
        let depot = wing.home_depot().map(|depot| depot.town);
        let yard = war
            .yards(self.board)
            .into_iter()
            .filter(|&port| depot.is_some_and(|it| self.legs(it, port) <= 4))
            .min_by_key(|&port| depot.map(|it| self.legs(it, port)));
        let lacking = [Rate::Patrol, Rate::Transport]
            .into_iter()
            .find(|&rate| own.iter().all(|it| it.rate != rate) && war.day.is_multiple_of(20));
        let mut wishes = Vec::from_iter(yard.zip(lacking).map(|(port, rate)| Action::Assemble {
            rate,
            port,
            is_fast: wing.fast_fleets > 0,
        }));
        let ports = war
            .seas
            .iter()
            .flat_map(|sea| &sea.ports)
            .copied()
            .filter(|&port| war.towns[port].holder == Some(wing.side.other()));
        let Some(prey) = ports.max_by_key(|&port| (self.enemy_near(port, 1) == 0, port)) else {
            return wishes;
        };
        for squadron in
            own.into_iter().filter(|it| it.signal.is_none() && it.course.is_none() && it.ready <= war.day)
        {
            let sail = |to, lands_troops| {
                (squadron.berth != to).then_some(Action::Sail(squadron.id, Course { to, lands_troops }))
            };
            match (squadron.rate, squadron.berth, squadron.cargo.first().and_then(|&id| war.unit(id))) {
                (Rate::Transport, Berth::Port(port), None) if war.towns[port].holder == Some(wing.side) => {
                    let is_spare = |it: &&super::Unit| {
                        it.arm == Arm::Infantry && self.legs(it.town, port) <= 4 && it.seen == war.day
                    };
                    let has_enough =
                        war.own_units().filter(|it| it.is_division()).count() >= 7 && squadron.came.is_none();
                    wishes.extend(
                        war.own_units()
                            .filter(is_spare)
                            .last()
                            .filter(|_| has_enough)
                            .map(|it| Action::Embark { squadron: squadron.id, unit: it.id }),
                    );
                }
                (Rate::Transport, Berth::Port(port), Some(unit)) if squadron.came.is_none() => {
                    let is_called = wing.mind.sent.contains_key(&unit.id);
                    let order = Order { to: Some(port), garrisons: Garrisons::There, ..Order::default() };
                    wishes.extend(if is_called {
                        sail(Berth::Port(prey), true)
                    } else {
                        Some(Action::Order { unit: unit.id, order, relay: None })
                    });
                }
                (Rate::Transport, ..) => {}
                // It cruises for a week, and then blockades for a week.
                _ if (war.day / 7).is_multiple_of(2) => {
                    wishes.extend(war.sea_off(prey).and_then(|sea| sail(Berth::Sea(sea), false)))
                }
                _ => wishes.extend(sail(Berth::Port(prey), false)),
            }
        }
        wishes
    }
}

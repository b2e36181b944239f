//! Spending the pool.

use super::Desk;
use crate::rules::couriers::drafts::Load;
use crate::rules::couriers::pieces::{Arm, FRESH, Quality, Train};
use crate::rules::couriers::{Action, Levy, Standing};

/// What a corps is given, in order.
const ESTABLISHMENT: [Arm; 6] =
    [Arm::Infantry, Arm::Infantry, Arm::Mixed, Arm::Infantry, Arm::Cavalry, Arm::Infantry];
/// About what a corps of four divisions costs.
const A_CORPS: i32 = 42;
const MOST_DRAFTS: usize = 4;

impl Desk<'_> {
    pub(super) fn raising(self) -> Vec<Action> {
        let war = self.war;
        let wing = self.war.wing();
        let reserve = if war.day == 0 { wing.pool / 9 } else { 8 };
        let mut wishes = self.governing();
        let best = (0..wing.generals.len()).max_by_key(|&at| (wing.generals[at].cost, std::cmp::Reverse(at)));
        let corps: Vec<_> = war.corps().collect();
        wishes.extend(
            best.into_iter()
                .flat_map(|general| corps.iter().map(move |it| Action::Appoint { general, corps: it.id })),
        );
        let smallest =
            corps.iter().min_by_key(|it| self.divisions(it.id).count()).map_or(wing.headquarters, |it| it.id);
        let size = self.divisions(smallest).count();
        let wants_a_corps = corps.is_empty() || size >= 4;
        let mut purchases = Vec::from_iter(
            best.map(|general| Action::FormCorps { general })
                .filter(|it| wants_a_corps && self.leaves(it, reserve + A_CORPS / 2)),
        );
        if let (Some(general), true) = (best, war.day > 0 && wing.free > 80) {
            purchases.push(Action::Subordinate { general, corps: None });
        }
        purchases.extend(self.replacements());
        let is_bare = |train: Train| {
            war.own_units().all(|it| !it.has(train))
                && wing.on_the_road.iter().all(|load| !matches!(load, Load::Train(it, _) if *it == train))
        };
        let trains =
            [(Train::Supply, 0), (Train::Engineering, 1), (Train::Battery, 3), (Train::Siege, 3)].into_iter();
        let wanted = trains
            .filter(|&(train, at)| size >= 4 && is_bare(train) && (at < 3 || train == self.heavy_train()));
        purchases.extend(wanted.filter_map(|(train, at)| Some(Action::Equip(train, corps.get(at)?.id))));
        if !wants_a_corps || purchases.is_empty() {
            let quality = if wing.home_depot().is_some_and(|depot| depot.is_threatened) {
                Quality::Conscript
            } else {
                Quality::Regular
            };
            let arm = if war.day > 0 { Arm::Infantry } else { ESTABLISHMENT[size % ESTABLISHMENT.len()] };
            let ally = (0..war.states.len()).find(|&at| {
                war.states[at].standing == Standing::Ally
                    && war.states[at].governor == Some(self.me)
                    && war.own_units().all(|it| it.nation != Some(at))
            });
            let is_far = |state: usize| self.legs(war.seat(self.me), war.states[state].capital) > 2;
            let levy = ally
                .filter(|_| arm == Arm::Infantry && war.day == 0)
                .map(|state| Levy { state, is_at_the_depot: is_far(state) });
            purchases.extend([levy, None].map(|levy| Action::Raise { arm, quality, corps: smallest, levy }));
            purchases.extend((war.day == 0).then_some(Action::Raise {
                arm: Arm::Infantry,
                quality,
                corps: smallest,
                levy: None,
            }));
        }
        wishes.extend(purchases.into_iter().filter(|it| self.leaves(it, reserve)));
        wishes
    }

    /// It has either a grand battery or a siege train, by whether fortresses or armies lie ahead.
    fn heavy_train(self) -> Train {
        let is_enemys = |&town: &usize| self.war.towns[town].holder == Some(self.war.wing().side.other());
        if (0..self.board.map.fortresses.len()).filter(is_enemys).count() > 7 {
            Train::Siege
        } else {
            Train::Battery
        }
    }

    fn replacements(self) -> Option<Action> {
        let war = self.war;
        let on_the_road = &self.war.wing().on_the_road;
        let is_short = |it: &&super::Unit| {
            it.is_division()
                && it.quality == Quality::Regular
                && it.nation.is_none_or(|at| war.states[at].governor == Some(self.me))
                && it.steps + 2 <= FRESH
        };
        let short: Vec<_> = war.own_units().filter(is_short).collect();
        let unit = short.get(on_the_road.len()).filter(|_| on_the_road.len() < MOST_DRAFTS)?;
        let levy = unit.nation.map(|state| Levy { state, is_at_the_depot: false });
        Some(Action::Replace { arm: unit.arm, quality: Quality::Regular, levy })
    }

    /// Allies, guerrillas, spies and depots.
    fn governing(self) -> Vec<Action> {
        let war = self.war;
        let wing = self.war.wing();
        let seat = self.war.seat(self.me);
        let mut states: Vec<_> = (0..war.states.len()).collect();
        states.sort_by_key(|&at| self.legs(seat, war.states[at].capital));
        let is_near = |&at: &usize| {
            war.states[at].standing == Standing::Ally && self.legs(seat, war.states[at].capital) <= 6
        };
        let mut wishes: Vec<_> = states.iter().copied().filter(is_near).map(Action::Govern).collect();
        let has_risen = |&at: &usize| {
            wing.mind.units.iter().any(|it| it.nation == Some(at) && it.quality == Quality::Guerrilla)
        };
        wishes.extend(states.iter().copied().filter(|at| !has_risen(at)).map(Action::Guerrillas));
        let enemies =
            states.iter().map(|&at| &war.states[at]).filter(|state| state.side == Some(wing.side.other()));
        let spies = enemies.map(|state| Action::Spy { town: state.capital, divisions: 4, watches: None });
        wishes.extend(spies.filter(|_| wing.spies.len() < self.board.tables.points.free_spies));
        let is_far = wing.depots.len() == 1 && self.legs(wing.depots[0].town, seat) >= 6;
        let mut sites: Vec<_> =
            if wing.depots.is_empty() { (0..war.towns.len()).collect() } else { war.nodes(self.me) };
        sites.retain(|&town| {
            (is_far || wing.depots.is_empty())
                && self.enemy_near(town, 3) == 0
                && wing.depots.iter().all(|it| self.legs(it.town, town) > 2)
        });
        sites.sort_by_key(|&town| self.legs(seat, town));
        wishes.extend(sites.into_iter().map(Action::Depot));
        let is_waiting = |it: &&super::Unit| {
            wing.home_depot().is_some_and(|depot| depot.town == it.town)
                && it.seen == war.day
                && wing.field_depot().is_some()
        };
        wishes.extend(
            war.own_units()
                .filter(is_waiting)
                .filter(|it| it.steps == FRESH && it.is_division())
                .map(|it| Action::Forward(it.id)),
        );
        wishes
    }
}

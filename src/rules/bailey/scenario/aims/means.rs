//! The most that a side can have, and the soonest that it can be somewhere, if nothing hinders it.
//!
//! Every figure errs in the side's favour: the weather is fair, the enemy stays away, and each event comes as soon as
//! it may. Conquests, captures and alliances that are made in play are left out. Weeks are counted from 1.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::campaign::CountrySet;
use crate::map::{Hex, HexsideFeatures, ReachedHexes};
use crate::rules::bailey::board::Board;
use crate::rules::bailey::calendar::WEEKS_IN_SEASON;
use crate::rules::bailey::decisions;
use crate::rules::bailey::measures::{Mp, Points};
use crate::rules::bailey::pieces::{Arm, Equipment, Force};
use crate::rules::bailey::reckoning::levy::LevyItem;
use crate::rules::bailey::reckoning::marching::ground_cost;
use crate::rules::bailey::scenario_events::{EventEffect, ScenarioEvent};

/// Journeys are timed in so many parts of a week.
const PARTS_OF_A_WEEK: u32 = 10_000;

/// Troops and equipment that a side starts with, or that an event brings it.
struct Contingent {
    first_week: u32,
    /// `None` if it comes to wherever the side's armies or fortresses then are.
    hex: Option<Hex>,
    points: Points,
    pieces: Vec<LevyItem>,
}

/// What a side has that speeds a journey, or opens a way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Transport {
    horse: bool,
    pontoons: bool,
    barges: bool,
    ships: bool,
}

/// What some countries have between them, and will be given.
pub struct SideMeans<'a> {
    board: &'a Board,
    pub countries: CountrySet,
    contingents: Vec<Contingent>,
    starting_troops: Points,
    /// What its own fortresses yield in each interphase.
    levy: Points,
    subsidies: Points,
    journeys: RefCell<BTreeMap<Transport, Rc<ReachedHexes<'a>>>>,
    voyages: OnceCell<ReachedHexes<'a>>,
}

/// The first week at whose end the event can happen.
pub fn first_week_of(event: &ScenarioEvent, board: &Board) -> u32 {
    let from = event.when.from.and_then(|from| from.checked().ok());
    from.map_or(0, |from| from.weeks_since(board.start)) + 1
}

/// The time taken by a step that costs `cost`. One step a week is always allowed.
fn time_of(cost: Mp, allowance: Mp) -> u32 {
    let whole_march = PARTS_OF_A_WEEK - 1;
    (cost.quarters() * whole_march / allowance.quarters().max(1)).min(whole_march)
}

/// The week in which a journey of that search ends at `hex`.
pub fn week_of_arrival(journeys: &ReachedHexes, hex: Hex) -> Option<u32> {
    journeys.cost(hex).map(|time| time.div_ceil(PARTS_OF_A_WEEK))
}

/// A journey begins one part into its week, so that troops who need not move arrive in that week too.
fn start_of(week: u32) -> u32 {
    (week - 1).saturating_mul(PARTS_OF_A_WEEK).saturating_add(1)
}

impl Contingent {
    fn at_the_start(force: &Force) -> Self {
        let units = force.troops.0.iter().map(|unit| LevyItem::Unit(unit.arm));
        let equipment = force.equipment().into_iter().map(LevyItem::Equipment);
        let vessel = if force.craft.is_fleet() { LevyItem::Ship } else { LevyItem::Flotilla };
        let pieces = units.chain(equipment).chain(force.craft.is_vessel().then_some(vessel)).collect();
        Self { first_week: 1, hex: Some(force.hex()), points: force.points(), pieces }
    }

    fn brought_by(effect: &EventEffect, first_week: u32, board: &Board, side: CountrySet) -> Option<Self> {
        let EventEffect::Arrive { pieces, units, at, name, .. } = effect else { return None };
        let mut pieces = decisions::parse_pieces(pieces).unwrap_or_default();
        let unnamed = pieces.iter().filter_map(|piece| piece.troops());
        let unnamed = unnamed.map(|(arm, _)| board.tables.troops.full_strength[arm]);
        let points = unnamed.chain(units.iter().map(|unit| unit.points(&board.tables))).sum();
        pieces.extend(units.iter().map(|unit| LevyItem::Unit(unit.arm)));
        // Only a force of its own comes to open country. Other troops go to the nearest garrison.
        let is_open = |&hex: &Hex| match board.map.fortress_at(hex) {
            Some(id) => side.contains(board.first_owner(id)),
            None => name.is_some(),
        };
        let hex = at.as_ref().and_then(|place| board.map.find(place).ok()).filter(is_open);
        Some(Self { first_week, hex, points, pieces })
    }
}

impl<'a> SideMeans<'a> {
    pub fn of(countries: CountrySet, board: &'a Board, forces: &[Force], events: &[ScenarioEvent]) -> Self {
        let own_forces = forces.iter().filter(|force| countries.contains(force.country()));
        let mut contingents: Vec<_> = own_forces.map(Contingent::at_the_start).collect();
        let starting_troops = contingents.iter().map(|contingent| contingent.points).sum();
        let mut subsidies = Points::ZERO;
        let is_own = |event: &&ScenarioEvent| {
            board.country_named(&event.country).is_ok_and(|it| countries.contains(it))
        };
        for event in events.iter().filter(is_own) {
            for effect in event.all_effects() {
                contingents.extend(Contingent::brought_by(
                    effect,
                    first_week_of(event, board) + 1,
                    board,
                    countries,
                ));
                if let EventEffect::Subsidy(points @ 1..) = *effect {
                    subsidies += Points::whole(points.into());
                }
            }
        }
        let fortresses = board.map.fortress_ids().filter(|&id| countries.contains(board.first_owner(id)));
        let levy = fortresses.map(|id| board.tables.interphase.levy[board.map.fortress(id).class]).sum();
        Self {
            board,
            countries,
            contingents,
            starting_troops,
            levy,
            subsidies,
            journeys: RefCell::default(),
            voyages: OnceCell::new(),
        }
    }

    fn fortresses(&self) -> impl Iterator<Item = Hex> {
        let own =
            self.board.map.fortress_ids().filter(|&id| self.countries.contains(self.board.first_owner(id)));
        own.map(|id| self.board.map.fortress(id).hex)
    }

    fn week_after_the_first_levy(&self) -> u32 {
        self.board.start.last_of_season().weeks_since(self.board.start) + 2
    }

    /// The most points that the side can have in that week, garrisons and all.
    pub fn most_troops(&self, week: u32) -> Points {
        let present = self.contingents.iter().filter(|contingent| contingent.first_week <= week);
        let present: Points = present.map(|contingent| contingent.points).sum();
        let Some(since) = week.checked_sub(self.week_after_the_first_levy()) else { return present };
        let room =
            self.starting_troops.share(self.board.tables.interphase.ceiling).less(self.starting_troops);
        let levies = self.levy.0.saturating_mul(i64::from(since / WEEKS_IN_SEASON + 1));
        present + room.min(Points(levies)) + self.subsidies
    }

    /// The first week in which the side can have bought such a piece with a levy.
    fn first_week_to_buy(&self, piece: LevyItem) -> Option<u32> {
        let map = &self.board.map;
        let can_build = |hex| match piece {
            LevyItem::Ship => map.is_coast(hex),
            LevyItem::Flotilla => map.riversides(hex).next().is_some(),
            _ => true,
        };
        let can_pay = piece.price(&self.board.tables) <= self.levy + self.subsidies;
        (can_pay && self.fortresses().any(can_build)).then(|| self.week_after_the_first_levy())
    }

    pub fn first_week_with(&self, piece: LevyItem) -> Option<u32> {
        let is_such =
            |other: &LevyItem| other.troops().map_or(*other, |(arm, _)| LevyItem::Unit(arm)) == piece;
        let given = self.contingents.iter().filter(|contingent| contingent.pieces.iter().any(is_such));
        given.map(|contingent| contingent.first_week).chain(self.first_week_to_buy(piece)).min()
    }

    /// The quickest journey of any of its troops to each hex, with whatever it can have by `last_week`.
    pub fn journeys(&self, last_week: u32) -> Rc<ReachedHexes<'a>> {
        let has = |piece| self.first_week_with(piece).is_some_and(|week| week <= last_week);
        let transport = Transport {
            horse: has(LevyItem::Unit(Arm::Horse)),
            pontoons: has(LevyItem::Equipment(Equipment::PontoonTrain)),
            barges: has(LevyItem::Flotilla),
            ships: has(LevyItem::Ship),
        };
        self.journeys.borrow_mut().entry(transport).or_insert_with(|| self.search(transport).into()).clone()
    }

    fn search(&self, transport: Transport) -> ReachedHexes<'a> {
        let troops = || self.contingents.iter().filter(|contingent| contingent.points > Points::ZERO);
        let placed = troops().filter_map(|it| Some((it.hex?, start_of(it.first_week))));
        let unplaced = troops().filter(|it| it.hex.is_none()).map(|it| it.first_week);
        let at_the_fortresses = start_of(unplaced.fold(self.week_after_the_first_levy(), u32::min));
        let starts = placed.chain(self.fortresses().map(|hex| (hex, at_the_fortresses)));
        let step = |from, to, crossing| {
            let by_water = [self.by_sea(from, to, transport), self.by_river(from, to, transport)];
            by_water.into_iter().flatten().chain(self.by_land(to, crossing, transport)).min()
        };
        self.board.map.explore_at_a_price(starts, u32::MAX, step, |_| false)
    }

    fn by_land(&self, to: Hex, crossing: HexsideFeatures, transport: Transport) -> Option<u32> {
        let tables = &self.board.tables;
        let march = &tables.march;
        let bridge = crossing.bridge.then_some(march.bridge);
        let over_the_river = bridge.into_iter().chain(transport.pontoons.then_some(march.pontoons)).min();
        let cost = ground_cost(self.board, to, crossing).ok()?
            + if crossing.river { over_the_river? } else { Mp::ZERO };
        let pace =
            if transport.horse { march.allowance.max(march.cavalry_allowance) } else { march.allowance };
        let urging = if tables.switches.careers { tables.careers.traits.hard_marcher } else { Mp::ZERO };
        Some(time_of(cost, pace + urging.max(Mp::ZERO)))
    }

    fn by_sea(&self, from: Hex, to: Hex, transport: Transport) -> Option<u32> {
        let Board { map, setting, .. } = self.board;
        let is_possible = if map.is_sea(to) {
            map.is_sea(from) || map.fortress_at(from).is_some()
        } else {
            let is_passable = ground_cost(self.board, to, HexsideFeatures::default()).is_ok()
                || map.fortress_at(to).is_some()
                || map.neighbours(to).any(|(_, crossing)| crossing.road);
            map.is_sea(from) && is_passable
        };
        let fleets = &setting.tables.fleets;
        (transport.ships && is_possible).then(|| time_of(fleets.sea_hex, fleets.allowance))
    }

    fn by_river(&self, from: Hex, to: Hex, transport: Transport) -> Option<u32> {
        let barges = &self.board.tables.barges;
        let is_on_a_river = |hex| self.board.map.riversides(hex).next().is_some();
        (transport.barges && is_on_a_river(from) && is_on_a_river(to))
            .then(|| time_of(barges.downstream.min(barges.upstream), barges.allowance))
    }

    /// The first week at whose end it can have a fleet at sea next to the port.
    pub fn first_week_off(&self, port: Hex) -> Option<u32> {
        let Board { map, setting, .. } = self.board;
        let voyages = self.voyages.get_or_init(|| {
            let fleets = self.contingents.iter().filter(|it| it.pieces.contains(&LevyItem::Ship));
            let launched = self.first_week_to_buy(LevyItem::Ship).map(start_of);
            let yards =
                self.fortresses().filter(|&hex| map.is_coast(hex)).filter_map(|hex| Some((hex, launched?)));
            let time = time_of(setting.tables.fleets.sea_hex, setting.tables.fleets.allowance);
            let is_a_port = |hex| map.fortress_at(hex).is_some() && map.is_shore(hex);
            let step = |_, to, _| (map.is_sea(to) || is_a_port(to)).then_some(time);
            let starts = fleets.filter_map(|fleet| Some((fleet.hex?, start_of(1)))).chain(yards);
            map.explore_at_a_price(starts, u32::MAX, step, |_| false)
        });
        let offing = port.neighbours().into_iter().filter(|&hex| map.is_sea(hex));
        offing.filter_map(|hex| week_of_arrival(voyages, hex)).min()
    }
}

//! Tracing supply lines, and feeding a force that has none.

use std::collections::{BTreeMap, BTreeSet};

use super::marching::ground_cost;
use super::voyage::{self, Berth, WaterRouter};
use crate::campaign::CountryId;
use crate::map::{Hex, Hexside, HexsideFeatures, ReachedHexes};
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{ForcePosition, RationLevel, SupplyState, VesselKind};
use crate::rules::bailey::tables::Tables;

/// The positions of the friendly and enemy forces that help or cut one side's supply lines.
#[derive(Default)]
pub struct ForcesAffectingSupply {
    /// Hexes with enough enemy troops outside walls to cut a line.
    pub blocked: BTreeSet<Hex>,
    /// The sea hexes that hold an enemy fleet.
    pub enemy_fleets: BTreeSet<Hex>,
    /// Hexes with enough enemy troops outside walls to cut an invader's communications from behind it.
    pub large_enemies: BTreeSet<Hex>,
    /// The points of the side's own troops in the field, for each hex that has any.
    pub friends: BTreeMap<Hex, Points>,
    pub pontoons: BTreeSet<Hex>,
    pub vessels: Vec<Berth>,
}

impl ForcesAffectingSupply {
    pub fn add_enemy_troops(&mut self, hex: Hex, points: Points, tables: &Tables) {
        if points >= tables.supply.blocking_points {
            self.blocked.insert(hex);
        }
        if points >= tables.supply.rear_points {
            self.large_enemies.insert(hex);
        }
    }

    pub fn add_friend(
        &mut self,
        post: &ForcePosition,
        craft: VesselKind,
        points: Points,
        has_pontoons: bool,
    ) {
        if craft.is_vessel() {
            self.vessels.push(Berth::of(craft, post.hex));
        } else if post.aboard.is_none() {
            if has_pontoons {
                self.pontoons.insert(post.hex);
            }
            if points > Points::ZERO && !post.inside_walls {
                *self.friends.entry(post.hex).or_default() += points;
            }
        }
    }

    pub fn is_blockaded(&self, port: Hex) -> bool {
        port.neighbours().iter().any(|hex| self.enemy_fleets.contains(hex))
    }
}

/// What a supply line draws its food from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SupplySource {
    Fortress,
    Flotilla,
    Fleet,
}

/// Every hex that one side's supply lines reach.
pub struct HexesInSupply<'a> {
    reach: ReachedHexes<'a>,
    /// The hexes where a line starts from a vessel: each shore that one unloads onto, and each fleet's own hex.
    quays: BTreeMap<Hex, SupplySource>,
}

impl HexesInSupply<'_> {
    pub fn reaches(&self, hex: Hex) -> bool {
        self.reach.cost(hex).is_some()
    }

    /// The supply line of `hex`, from that hex back to the line's source, both included.
    pub fn way_back(&self, hex: Hex) -> Option<Vec<Hex>> {
        self.reach.way_back(hex)
    }

    /// Whether a fleet feeds `hex`, or lies beside it and could.
    pub fn is_fed_from_the_sea(&self, hex: Hex) -> bool {
        self.quays.get(&hex) == Some(&SupplySource::Fleet)
            || self.source(hex).is_some_and(|(_, source)| source == SupplySource::Fleet)
    }

    pub fn source(&self, hex: Hex) -> Option<(Hex, SupplySource)> {
        let start = *self.way_back(hex)?.last()?;
        Some((start, self.quays.get(&start).copied().unwrap_or(SupplySource::Fortress)))
    }
}

/// Traces all of a country's supply lines. A line may end in an enemy-held hex but not pass through, and never
/// enters neutral land.
pub fn lines<'a>(
    board: &'a Board,
    war: &War,
    country: CountryId,
    traffic: &ForcesAffectingSupply,
) -> HexesInSupply<'a> {
    trace(board, war, country, traffic, |_| true)
}

/// Traces only the supply lines that could reach `hex`, to save time on a large map. The result is valid for `hex`
/// alone.
pub fn lines_to<'a>(
    hex: Hex,
    board: &'a Board,
    war: &War,
    country: CountryId,
    traffic: &ForcesAffectingSupply,
) -> HexesInSupply<'a> {
    // The most hexes from a source to `hex`: every step costs at least a quarter MP, and a vessel may lie off the
    // shore.
    let farthest = board.tables.supply.line.quarters() + 2;
    trace(board, war, country, traffic, |start| start.is_within(farthest, hex))
}

fn trace<'a>(
    board: &'a Board,
    war: &War,
    country: CountryId,
    traffic: &ForcesAffectingSupply,
    is_wanted: impl Fn(Hex) -> bool,
) -> HexesInSupply<'a> {
    let map = &board.map;
    let is_magazine = |hex| war.friendly_fortress(board, hex, country).is_some_and(|id| !war.is_besieged(id));
    let is_open = |hex| war.trespass(board, hex, country).is_none();
    let mut starts: Vec<_> = map
        .fortresses
        .iter()
        .filter(|it| is_wanted(it.hex) && is_magazine(it.hex))
        .map(|it| (it.hex, 0))
        .collect();
    let mut quays = BTreeMap::new();
    let pilot = WaterRouter { board, war, country };
    let lies_near = |berth: &&Berth| match **berth {
        Berth::River(side) => is_wanted(side.hexes()[0]),
        Berth::Sea(hex) => is_wanted(hex),
    };
    for &berth in traffic.vessels.iter().filter(lies_near) {
        if !is_served(pilot, berth, traffic, is_magazine) {
            continue;
        }
        let (shores, source) = match berth {
            Berth::River(side) => (side.hexes().to_vec(), SupplySource::Flotilla),
            Berth::Sea(hex) => {
                starts.push((hex, 0));
                quays.insert(hex, SupplySource::Fleet);
                (hex.neighbours().to_vec(), SupplySource::Fleet)
            }
        };
        for shore in shores.into_iter().filter(|&shore| !is_magazine(shore) && is_open(shore)) {
            if let Ok(cost) = voyage::landing_cost(board, shore) {
                starts.push((shore, cost.quarters()));
                quays.insert(shore, source);
            }
        }
    }
    let step = |from: Hex, to: Hex, crossing: HexsideFeatures| {
        let walls_bar = war.enemy_fortress(board, from, country).is_some_and(|id| !war.is_besieged(id));
        let river_bars = crossing.river
            && (!crossing.bridge || war.is_broken(from, to))
            && !traffic.pontoons.contains(&from)
            && !traffic.pontoons.contains(&to);
        if walls_bar || river_bars || traffic.blocked.contains(&from) || map.is_sea(from) || !is_open(to) {
            return None;
        }
        Some(ground_cost(board, to, crossing).ok()?.quarters())
    };
    HexesInSupply {
        reach: map.explore_at_a_price(starts, board.tables.supply.line.quarters(), step, |_| false),
        quays,
    }
}

/// Whether a vessel at `berth` has an open route by water to a friendly fortress that is not under siege.
fn is_served(
    pilot: WaterRouter,
    berth: Berth,
    traffic: &ForcesAffectingSupply,
    is_magazine: impl Fn(Hex) -> bool,
) -> bool {
    let map = &pilot.board.map;
    match berth {
        Berth::River(from) => {
            let is_closed = |side: Hexside| {
                let [a, b] = side.hexes();
                let is_held = [a, b].iter().any(|bank| traffic.blocked.contains(bank))
                    && ![a, b].iter().any(|bank| traffic.friends.contains_key(bank));
                (is_held && map.is_bridge(side) && !pilot.war.is_broken(a, b))
                    || pilot.closing_fortress(side).is_some()
            };
            let price = |_, side, _| (!is_closed(side)).then_some(1);
            map.navigate(from, price, |side| side.hexes().into_iter().any(&is_magazine)).is_some()
        }
        Berth::Sea(hex) => {
            let is_open_port = |port| map.is_coast(port) && is_magazine(port) && !traffic.is_blockaded(port);
            map.is_sea(hex)
                && pilot.by_sea(hex, |hex| traffic.enemy_fleets.contains(&hex), is_open_port).is_some()
        }
    }
}

/// The most food that a line brings to one side in `hex` in a week. `None` at a friendly fortress, which feeds any
/// number.
pub fn most_fed(board: &Board, war: &War, country: CountryId, hex: Hex) -> Option<Points> {
    let is_ashore = !board.map.is_sea(hex);
    (is_ashore && war.friendly_fortress(board, hex, country).is_none())
        .then_some(board.tables.supply.most_fed)
}

pub fn can_forage(points: Points, is_alone: bool, season: Season, tables: &Tables) -> bool {
    is_alone && points <= tables.supply.largest_forager && season != Season::Winter
}

impl RationLevel {
    /// The supply state of a force that gets these rations in full.
    pub fn supply(self) -> SupplyState {
        if self == Self::Half { SupplyState::HalfRations } else { SupplyState::Full }
    }

    pub fn need(self, points: Points) -> Points {
        if self == Self::Half { points.half() } else { points }
    }
}

/// Feeds `points` of troops, whose rations come to `need`, from `food` for a week. Returns their supply state and
/// the food eaten.
pub fn meal(points: Points, need: Points, food: Points) -> (SupplyState, Points) {
    if food >= need {
        (SupplyState::Full, need)
    } else if food >= points.half() {
        (SupplyState::HalfRations, points.half())
    } else {
        (SupplyState::Out, food)
    }
}

/// How many weeks `food` keeps a force from being out of supply, if the force loses no troops.
pub fn weeks_of_food(points: Points, rations: RationLevel, food: Points) -> i64 {
    let need = rations.need(points);
    let Some(weeks) = food.0.checked_div(need.0) else { return 0 };
    let (on_the_leftovers, _) = meal(points, need, food - need * weeks);
    if on_the_leftovers == SupplyState::Out { weeks } else { weeks + 1 }
}

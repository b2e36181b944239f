//! Giving each place a hex of its own, once the rivers are drawn.
//!
//! A hex costs a place the square of its distance from the true position, and more for each thing that it gets wrong.
//! The places take their cheapest hexes in turn, and then move in pairs for as long as that lowers the total.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_4;

use glam::DVec2;

use super::data;
use super::frame::MapProjection;
use super::line::{self, Bank};
use super::places::WantedPlace;
use super::riversides::Riverside;
use crate::map::{FortressClass, Hex, MapDraft, Terrain};

/// The cost of the wrong bank, of a river that the place stands on.
const WRONG_BANK: f64 = 8.0;
/// The cost of the wrong side of a river that is only near the place.
const WRONG_SIDE: f64 = 1.5;
/// The cost of a hex that is not beside the place's river.
const OFF_THE_RIVER: f64 = 1.0;
/// The cost to a port of a hex that is not on the coast.
const OFF_THE_COAST: f64 = 0.7;
/// The cost of each hex of real water between a place and its hex, so that it keeps to its own shore.
const OVER_WATER: f64 = 3.0;
/// The cost of two places being in the wrong order along their river.
const OUT_OF_ORDER: f64 = 6.0;
/// The cost of two neighbours lying at right angles to their true bearing. The opposite bearing costs double.
const OFF_BEARING: f64 = 0.3;
/// A place within this many miles of real water is a port.
const PORT_MILES: f64 = 4.0;
/// Places that are fewer miles than this apart along a river are level with each other.
const LEVEL_MILES: f64 = 2.0;
/// Places within this many hexes of each other are neighbours.
const NEIGHBOURLY: f64 = 2.5;
/// Where places are crowded, each looks only at this many of its neighbours, to keep the search short.
const MOST_NEIGHBOURS: usize = 12;
/// A place that the user did not list is left out rather than moved more hexes than this.
const FARTHEST_SUGGESTED: f64 = 1.5;
const MOST_ROUNDS: usize = 10;

/// The ground and the rivers that the places are to be sited among.
pub struct SitingGround<'a> {
    pub draft: &'a MapDraft,
    pub frame: MapProjection,
    /// For each reach, its corners as they were drawn. Empty for one that was left out.
    pub courses: &'a [Vec<DVec2>],
}

impl SitingGround<'_> {
    /// The true bank, if `hex` is on the other one.
    pub fn bank_missed(&self, hex: Hex, riverside: &Riverside) -> Option<Bank> {
        let nearest = line::nearest_on(&self.courses[riverside.reach], hex.point().into())?;
        riverside.bank.filter(|&bank| bank != nearest.bank && !nearest.is_the_source)
    }

    pub fn is_off_the_river(&self, hex: Hex, riverside: &Riverside) -> bool {
        // A hex's sides are half a hex from its middle, and its corners are 0.58.
        let nearest = line::nearest_on(&self.courses[riverside.reach], hex.point().into());
        riverside.stands_on_it && nearest.is_some_and(|nearest| nearest.distance > 0.55)
    }

    fn is_water(&self, point: DVec2) -> bool {
        !data::is_land(self.frame.spot(point.into()))
    }

    /// The hexes that a place could have, each with its cost, the cheapest first.
    fn choices(&self, place: &WantedPlace, riversides: &[Riverside]) -> Vec<(Hex, f64)> {
        let to_the_water = PORT_MILES / self.frame.miles_to_a_hex();
        let is_port = (0..8).any(|turn| {
            self.is_water(place.point + DVec2::from_angle(f64::from(turn) * FRAC_PI_4) * to_the_water)
        });
        let cost = |hex: Hex| {
            let middle = DVec2::from(hex.point());
            let water = line::steps(place.point, middle, 0.1).filter(|&point| self.is_water(point)).count();
            let is_coast = hex.neighbours().iter().any(|&next| self.draft.terrain(next) == Terrain::Sea);
            let of_a_river = |riverside: &Riverside| {
                let wrong_bank = if riverside.stands_on_it { WRONG_BANK } else { WRONG_SIDE };
                wrong_bank * f64::from(self.bank_missed(hex, riverside).is_some())
                    + OFF_THE_RIVER * f64::from(self.is_off_the_river(hex, riverside))
            };
            middle.distance_squared(place.point)
                + OVER_WATER * 0.1 * water as f64
                + OFF_THE_COAST * f64::from(is_port && !is_coast)
                + riversides.iter().map(of_a_river).sum::<f64>()
        };
        let mut hexes: Vec<_> = place.own_hex().neighbours().into_iter().flat_map(Hex::neighbours).collect();
        hexes.sort();
        hexes.dedup();
        hexes.retain(|&hex| self.draft.terrain(hex) != Terrain::Sea);
        hexes.retain(|hex| {
            place.line.is_some() || place.point.distance(hex.point().into()) <= FARTHEST_SUGGESTED
        });
        let mut choices: Vec<_> = hexes.into_iter().map(|hex| (hex, cost(hex))).collect();
        // A lesser place is better left out than put on the wrong bank.
        let is_needed = place.line.is_some() || place.class == Some(FortressClass::First);
        choices.retain(|&(_, cost)| is_needed || cost < WRONG_BANK);
        choices.sort_by(|a, b| a.1.total_cmp(&b.1));
        choices
    }

    /// A hex for each place, or `None` for one that there is no room for.
    pub fn site(&self, places: &[WantedPlace], riversides: &[Vec<Riverside>]) -> Vec<Option<Hex>> {
        let mut siting = Siting {
            choices: places.iter().zip(riversides).map(|(place, near)| self.choices(place, near)).collect(),
            neighbours: neighbours(places, riversides, LEVEL_MILES / self.frame.miles_to_a_hex()),
            sites: vec![None; places.len()],
            occupants: HashMap::new(),
        };
        for place in 0..places.len() {
            siting.put(place, siting.free_choices(place).next());
        }
        for _ in 0..MOST_ROUNDS {
            if (0..places.len()).filter(|&place| siting.improve(place)).count() == 0 {
                break;
            }
        }
        siting.sites.into_iter().map(|site| site.map(|(hex, _)| hex)).collect()
    }
}

/// How another place truly lies from a place near it.
#[derive(Clone)]
struct Neighbour {
    place: usize,
    bearing: DVec2,
    /// The way from the one to the other along a river that both stand on, if they are not level.
    along_a_river: Option<DVec2>,
}

fn neighbours(places: &[WantedPlace], riversides: &[Vec<Riverside>], level: f64) -> Vec<Vec<Neighbour>> {
    let on_a_river = |place: usize| riversides[place].iter().filter(|riverside| riverside.stands_on_it);
    let mut neighbours = vec![Vec::new(); places.len()];
    for (one, place) in places.iter().enumerate() {
        let offset = |other: usize| places[other].point - place.point;
        let mut earlier: Vec<_> = (0..one).filter(|&other| offset(other).length() < NEIGHBOURLY).collect();
        earlier.sort_by(|&a, &b| offset(a).length().total_cmp(&offset(b).length()));
        for other in earlier.into_iter().take(MOST_NEIGHBOURS) {
            let along_a_river = on_a_river(one)
                .find_map(|ours| {
                    Some(on_a_river(other).find(|theirs| theirs.reach == ours.reach)?.abreast - ours.abreast)
                })
                .filter(|way| way.length() > level)
                .map(DVec2::normalize);
            let bearing = offset(other).normalize_or_zero();
            neighbours[one].push(Neighbour { place: other, bearing, along_a_river });
            neighbours[other].push(Neighbour {
                place: one,
                bearing: -bearing,
                along_a_river: along_a_river.map(|way| -way),
            });
        }
    }
    neighbours
}

/// A hex, and what it costs a place apart from its neighbours.
type Site = (Hex, f64);

/// The hexes that the places have so far.
struct Siting {
    choices: Vec<Vec<Site>>,
    neighbours: Vec<Vec<Neighbour>>,
    sites: Vec<Option<Site>>,
    occupants: HashMap<Hex, usize>,
}

impl Siting {
    fn put(&mut self, place: usize, site: Option<Site>) {
        if let Some((left, _)) = std::mem::replace(&mut self.sites[place], site) {
            self.occupants.remove(&left);
        }
        self.occupants.extend(site.map(|(hex, _)| (hex, place)));
    }

    fn free_choices(&self, place: usize) -> impl Iterator<Item = Site> + use<> {
        let free = self.choices[place].iter().copied().filter(|(hex, _)| !self.occupants.contains_key(hex));
        free.collect::<Vec<_>>().into_iter()
    }

    /// What a site would cost a place, with its neighbours where they now are.
    fn cost(&self, place: usize, (hex, own_cost): Site) -> f64 {
        let of_a_neighbour = |neighbour: &Neighbour| {
            let (theirs, _) = self.sites[neighbour.place]?;
            let bearing = (DVec2::from(theirs.point()) - DVec2::from(hex.point())).normalize_or_zero();
            let is_out_of_order = neighbour.along_a_river.is_some_and(|way| way.dot(bearing) < 0.2);
            Some(
                OFF_BEARING * (1.0 - bearing.dot(neighbour.bearing))
                    + OUT_OF_ORDER * f64::from(is_out_of_order),
            )
        };
        own_cost + self.neighbours[place].iter().filter_map(of_a_neighbour).sum::<f64>()
    }

    /// Moves the place and each of its neighbours in turn to the best pair of hexes. Returns whether any moved.
    fn improve(&mut self, place: usize) -> bool {
        let others: Vec<_> =
            self.neighbours[place].iter().map(|it| it.place).filter(|&other| other < place).collect();
        others.into_iter().filter(|&other| self.improve_pair(place, other)).count() > 0
    }

    fn improve_pair(&mut self, one: usize, other: usize) -> bool {
        let (Some(ones), Some(others)) = (self.sites[one], self.sites[other]) else { return false };
        self.put(other, None);
        let mut least = self.cost(one, ones);
        least += self.cost(other, others) - 1e-9;
        let mut best = (ones, others);
        self.put(one, None);
        let open_to_the_other: Vec<_> = self.free_choices(other).collect();
        for first in self.free_choices(one) {
            let first_cost = self.cost(one, first);
            self.sites[one] = Some(first);
            for &second in open_to_the_other.iter().filter(|second| second.0 != first.0) {
                if first_cost + second.1 >= least {
                    break;
                }
                let total = first_cost + self.cost(other, second);
                if total < least {
                    (least, best) = (total, (first, second));
                }
            }
        }
        self.sites[one] = None;
        self.put(one, Some(best.0));
        self.put(other, Some(best.1));
        best != (ones, others)
    }
}

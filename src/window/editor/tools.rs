//! What a stroke of the pointer does to the work, in each step.

use super::steps::Step;
use crate::files::words::spelt_enum;
use crate::map::corner::{self, gap};
use crate::map::draft::roads;
use crate::map::{Corner, Draft, FortressClass, Hex, Hexside, Layer, Site, Terrain};
use crate::rules::contest::Seats;
use crate::rules::work::Work;

spelt_enum! {
    #[derive(Default)]
    Shape as "tool" { #[default] Brush, Line, Fill }
}

#[derive(Clone)]
pub struct Tools {
    pub shape: Shape,
    /// In hexes round the pointer.
    pub radius: u32,
    pub rubs_out: bool,
    pub finds_the_way: bool,
    pub class: FortressClass,
    /// The place that is being named, or whose province is being painted.
    pub place: Option<Hex>,
    /// As that was when the stroke began.
    pub was_chosen: Option<Hex>,
    /// By their places in the scenario's lists.
    pub country: usize,
    pub force: Option<usize>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            shape: Shape::Brush,
            radius: 0,
            rubs_out: false,
            finds_the_way: false,
            class: FortressClass::Third,
            place: None,
            was_chosen: None,
            country: 0,
            force: None,
        }
    }
}

/// Where the pointer has been since it was pressed, as `Hex::point` gives places.
pub struct Stroke(pub Vec<[f64; 2]>);

impl Stroke {
    fn ends(&self) -> [Hex; 2] {
        [self.0[0], self.0[self.0.len() - 1]].map(Hex::nearest)
    }

    /// Going back over its own track shortens it if it `retracts`.
    fn hexes(&self, retracts: bool) -> Vec<Hex> {
        let mut track = vec![self.ends()[0]];
        for &point in &self.0 {
            for hex in track[track.len() - 1].line_to(Hex::nearest(point)).skip(1) {
                track.truncate(
                    retracts
                        .then(|| track.iter().position(|&known| known == hex))
                        .flatten()
                        .unwrap_or(track.len()),
                );
                track.push(hex);
            }
        }
        track
    }
}

/// The hexside of a river that is nearest to the point, if any is near.
fn riverside(draft: &Draft, point: [f64; 2]) -> Option<Hexside> {
    let away = |side: &Hexside| side.hexes().iter().map(|hex| gap(hex.point(), point)).sum::<f64>();
    draft
        .river_sides()
        .into_iter()
        .filter(|side| side.touches(Hex::nearest(point)))
        .min_by(|a, b| away(a).total_cmp(&away(b)))
}

impl Tools {
    pub fn under_the_brush(&self, hex: Hex) -> Vec<Hex> {
        let mut hexes = vec![hex];
        for _ in 0..if self.shape == Shape::Fill { 0 } else { self.radius } {
            hexes.extend(hexes.clone().into_iter().flat_map(Hex::neighbours));
            hexes.sort();
            hexes.dedup();
        }
        hexes
    }

    pub fn covered(&self, draft: &Draft, stroke: &Stroke) -> Vec<Hex> {
        let [from, to] = stroke.ends();
        let track = match self.shape {
            Shape::Brush => stroke.hexes(false),
            Shape::Line => from.line_to(to).collect(),
            Shape::Fill => draft.patch(from),
        };
        track
            .into_iter()
            .flat_map(|hex| self.under_the_brush(hex))
            .filter(|&hex| draft.contains(hex))
            .collect()
    }

    /// `work` is as it was before the stroke began.
    pub fn apply(&mut self, step: Step, stroke: &Stroke, work: &mut Work) {
        let map = &mut work.map;
        let [first, last] = stroke.ends();
        let is_land = map.terrain(last) != Terrain::Sea;
        match step {
            Step::Draw(Layer::Rivers) if self.rubs_out => stroke
                .0
                .iter()
                .take(1)
                .for_each(|&point| riverside(map, point).into_iter().for_each(|side| map.dry_up(side))),
            Step::Draw(Layer::Rivers) => {
                let mut chain = Vec::new();
                stroke.0.iter().for_each(|&point| corner::lead(&mut chain, Corner::nearest(point)));
                map.draw_river(&chain);
            }
            Step::Draw(Layer::Roads) if self.rubs_out => {
                stroke.hexes(false).into_iter().for_each(|hex| map.take_up_roads(hex))
            }
            Step::Draw(Layer::Roads) if self.finds_the_way => {
                map.draw_road(&roads::survey(&map.map(), first, last, &map.road_sides().collect()))
            }
            Step::Draw(Layer::Roads) => map.draw_road(&stroke.hexes(true)),
            Step::Draw(Layer::Bridges) => {
                let stranded = map.bridges.iter().copied().find(|side| side.touches(first));
                match riverside(map, stroke.0[0]).or(stranded) {
                    Some(side) if map.bridges.contains(&side) => map.bridges.retain(|&known| known != side),
                    side => map.bridges.extend(side),
                }
            }
            Step::Draw(Layer::Fortresses) | Step::Names if self.rubs_out => map.raze(last),
            // A place is moved by dragging it.
            Step::Draw(Layer::Fortresses) | Step::Names if first != last && map.site_at(first).is_some() => {
                if is_land && map.site_at(last).is_none() {
                    map.sites.iter_mut().filter(|site| site.hex == first).for_each(|site| site.hex = last);
                    map.provinces.values_mut().filter(|seat| **seat == first).for_each(|seat| *seat = last);
                    self.place = Some(last);
                }
            }
            Step::Draw(Layer::Fortresses) | Step::Names => {
                // A first click on a fortress only chooses it, so that naming a capital does not demote it.
                let is_free = map.site_at(last).is_none_or(|site| {
                    step != Step::Names && (site.class.is_none() || self.was_chosen == Some(last))
                });
                if is_land && is_free {
                    let class = Some(self.class).filter(|_| step != Step::Names);
                    map.found(if class.is_some() { "Fort" } else { "Town" }, last, class);
                }
                self.place = Some(last);
            }
            Step::Draw(layer) => {
                for (hex, terrain) in
                    self.covered(map, stroke).into_iter().filter_map(|hex| Some((hex, layer.terrain()?)))
                {
                    if !self.rubs_out {
                        map.paint(hex, terrain);
                    } else if map.terrain(hex) == terrain {
                        map.set(hex, Terrain::Open);
                    }
                }
            }
            Step::Provinces => {
                self.place = map.fortresses().map(|site| site.hex).find(|&hex| hex == first).or(self.place);
                let seat =
                    self.place.filter(|&hex| !self.rubs_out && map.fortresses().any(|site| site.hex == hex));
                for hex in self.covered(map, stroke) {
                    if self.rubs_out {
                        map.provinces.remove(&hex);
                    } else if map.terrain(hex) != Terrain::Sea && map.fortresses().all(|site| site.hex != hex)
                    {
                        map.provinces.extend(seat.map(|seat| (hex, seat)));
                    }
                }
            }
            Step::Countries if let Some(script) = &mut work.script => {
                let track = stroke.hexes(false);
                let to = Some(self.country).filter(|&at| !self.rubs_out && at < script.regions.len());
                let seats = script.rules.schema().seats_of_provinces;
                let is_seat = |site: &&Site| {
                    seats == Seats::EveryPlace || (seats == Seats::Fortresses && site.class.is_some())
                };
                map.sites
                    .iter()
                    .filter(is_seat)
                    .filter(|site| track.contains(&site.hex))
                    .for_each(|site| script.cede(&site.name, to));
            }
            Step::Forces if let Some(script) = &mut work.script => {
                if let Some((force, site)) =
                    self.force.and_then(|at| script.forces.get_mut(at)).zip(map.site_at(last))
                {
                    force.place = site.name.to_string();
                }
            }
            Step::Countries => {
                let (track, Some(scenario)) = (stroke.hexes(false), &mut work.scenario) else { return };
                let to = Some(self.country)
                    .filter(|&country| !self.rubs_out && country < scenario.countries.len());
                map.fortresses()
                    .filter(|site| track.contains(&site.hex))
                    .for_each(|site| scenario.cede(&site.name, to));
            }
            Step::Forces => {
                if let Some(force) = work
                    .scenario
                    .as_mut()
                    .zip(self.force)
                    .and_then(|(scenario, at)| scenario.forces.get_mut(at))
                    .filter(|_| map.contains(last))
                {
                    force.hex = map.site_at(last).map_or(map.number(last), |site| site.name.to_string());
                }
            }
            Step::Terms | Step::Trial => {}
        }
    }
}

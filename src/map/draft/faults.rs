//! What is wrong with a draft, and where.

use std::collections::BTreeSet;

use super::{Draft, Layer, Site};
use crate::files::words;
use crate::map::{Crossing, Hex, Map, Terrain};

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub hex: Hex,
    /// That of the thing that suffers.
    pub layer: Layer,
    pub cause: String,
}

impl Draft {
    /// Those that can be found without a search of the map.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut note = |hex, layer, cause| faults.push(Fault { hex, layer, cause });
        let is_sea = |hex| self.terrain(hex) == Terrain::Sea;
        for river in &self.rivers {
            let gaps = river
                .course
                .windows(2)
                .filter(|pair| !pair[0].meets(pair[1]))
                .map(|pair| (pair[0], "is broken"));
            let drowned = river
                .course
                .iter()
                .find(|side| side.hexes().into_iter().all(is_sea))
                .map(|&side| (side, "runs under the sea"));
            let nameless = river
                .course
                .first()
                .filter(|_| words::check_name(&river.name).is_err())
                .map(|&side| (side, "needs a name"));
            let forks = river
                .course
                .windows(3)
                .filter(|three| three[0].meets(three[2]))
                .map(|three| (three[1], "forks"));
            for (side, cause) in gaps.chain(forks).chain(drowned).chain(nameless) {
                note(side.hexes()[0], Layer::Rivers, format!("the river {} {cause}", river.name));
            }
        }
        let mut names = BTreeSet::new();
        let mut hexes = BTreeSet::new();
        for Site { name, hex, class } in &self.sites {
            let causes = [
                (is_sea(*hex), "is in the sea"),
                (class.is_some() && self.terrain(*hex) == Terrain::Forest, "is a fortress in a forest"),
                (
                    !names.insert(words::fold(name)) || words::check_name(name).is_err(),
                    "needs a name of its own",
                ),
                (!hexes.insert(*hex), "shares its hex with another place"),
            ];
            causes
                .into_iter()
                .filter(|it| it.0)
                .for_each(|(_, cause)| note(*hex, Layer::Fortresses, format!("{name} {cause}")));
        }
        let drowned: BTreeSet<_> = self.roads.iter().flatten().copied().filter(|&hex| is_sea(hex)).collect();
        drowned.into_iter().for_each(|hex| note(hex, Layer::Roads, "a road runs into the sea".into()));
        let gaps =
            self.roads.iter().flat_map(|road| road.windows(2)).filter(|pair| pair[0].distance(pair[1]) != 1);
        gaps.for_each(|pair| note(pair[0], Layer::Roads, "a road is broken".into()));
        self.fords().into_iter().for_each(|side| {
            note(side.hexes()[0], Layer::Roads, "a road crosses a river with no bridge".into())
        });
        let rivers = self.river_sides();
        self.bridges
            .iter()
            .filter(|side| !rivers.contains(side))
            .for_each(|side| note(side.hexes()[0], Layer::Bridges, "a bridge has no river".into()));
        faults
    }
}

impl Map {
    /// Fortresses that no army could march to from another, or from a coast.
    pub fn fortresses_out_of_reach(&self) -> Vec<Fault> {
        let step = |_, to, crossing: Crossing| {
            let is_open = crossing.road || !matches!(self.terrain(to), Terrain::Forest | Terrain::Mountains);
            (is_open && self.terrain(to) != Terrain::Sea && (crossing.bridge || !crossing.river)).then_some(1)
        };
        let is_reached = |from: Hex| {
            let is_a_start = |hex| {
                (hex != from && self.fortress_at(hex).is_some())
                    || (self.is_coast(hex) && from.distance(hex) <= 2)
            };
            let can_be_entered =
                self.neighbours(from).any(|(_, crossing)| step(from, from, crossing).is_some());
            can_be_entered && self.explore([from], u32::MAX, step, is_a_start).found.is_some()
        };
        let stranded = self
            .fortresses
            .iter()
            .filter(|it| self.fortresses.len() > 1 && !self.is_sea(it.hex) && !is_reached(it.hex));
        stranded
            .map(|it| Fault {
                hex: it.hex,
                layer: Layer::Fortresses,
                cause: format!("{} is out of reach; it needs a road or a bridge", it.name),
            })
            .collect()
    }
}

//! Finding the mistakes in a map that is being drawn, so that the editor can point to them.

use std::collections::BTreeSet;

use super::{DraftPlace, MapDraft, MapFeatureKind};
use crate::files::names;
use crate::map::{Hex, Hexside, HexsideFeatures, Map, River, Terrain};

/// A mistake in a map that is being drawn, such as a broken river, and the hex where the mistake is.
#[derive(Clone, Debug, PartialEq)]
pub struct MapFault {
    pub hex: Hex,
    /// The layer of the map that the faulty river, road, bridge or place is on.
    pub layer: MapFeatureKind,
    pub cause: String,
}

impl MapDraft {
    /// The mistakes that can be found without searching for routes across the map.
    pub fn faults(&self) -> Vec<MapFault> {
        [self.river_faults(), self.place_faults(), self.road_faults(), self.bridge_faults()].concat()
    }

    fn river_faults(&self) -> Vec<MapFault> {
        let is_sea = |hex| self.terrain(hex) == Terrain::Sea;
        let mut faults = Vec::new();
        let with_no_outlet = self.rivers_with_no_outlet();
        for (index, River { name, course, ends_dry }) in self.rivers.iter().enumerate() {
            let mut note = |side: Hexside, cause| {
                let cause = format!("the river {name} {cause}");
                faults.push(MapFault { hex: side.hexes()[0], layer: MapFeatureKind::Rivers, cause });
            };
            for pair in course.windows(2).filter(|pair| !pair[0].meets(pair[1])) {
                note(pair[0], "is broken");
            }
            for three in course.windows(3).filter(|three| three[0].meets(three[2])) {
                note(three[1], "forks");
            }
            if let Some(&side) = course.iter().find(|side| side.hexes().into_iter().all(is_sea)) {
                note(side, "runs under the sea");
            }
            if let Some(&mouth) = course.last()
                && !ends_dry
                && with_no_outlet.contains(&index)
            {
                note(mouth, "ends on dry land");
            }
            if let Some(&source) = course.first()
                && names::check_name(name).is_err()
            {
                note(source, "needs a name");
            }
        }
        faults
    }

    fn place_faults(&self) -> Vec<MapFault> {
        let mut faults = Vec::new();
        let mut names_taken = BTreeSet::new();
        let mut hexes_taken = BTreeSet::new();
        for &DraftPlace { ref name, hex, class } in &self.sites {
            let mut note = |cause| {
                faults.push(MapFault {
                    hex,
                    layer: MapFeatureKind::Fortresses,
                    cause: format!("{name} {cause}"),
                })
            };
            if self.terrain(hex) == Terrain::Sea {
                note("is in the sea");
            }
            if class.is_some() && self.terrain(hex) == Terrain::Forest {
                note("is a fortress in a forest");
            }
            if !names_taken.insert(names::fold(name)) || names::check_name(name).is_err() {
                note("needs a name of its own");
            }
            if !hexes_taken.insert(hex) {
                note("shares its hex with another place");
            }
        }
        faults
    }

    fn road_faults(&self) -> Vec<MapFault> {
        let mut faults = Vec::new();
        let mut note = |hex, cause: &str| {
            faults.push(MapFault { hex, layer: MapFeatureKind::Roads, cause: cause.into() })
        };
        let road_hexes: BTreeSet<_> = self.roads.iter().flatten().copied().collect();
        for hex in road_hexes.into_iter().filter(|&hex| self.terrain(hex) == Terrain::Sea) {
            note(hex, "a road runs into the sea");
        }
        for pair in self.roads.iter().flat_map(|road| road.windows(2)) {
            if pair[0].distance(pair[1]) != 1 {
                note(pair[0], "a road is broken");
            }
        }
        for side in self.fords() {
            note(side.hexes()[0], "a road crosses a river with no bridge");
        }
        faults
    }

    fn bridge_faults(&self) -> Vec<MapFault> {
        let rivers = self.river_sides();
        let fault = |side: &Hexside| MapFault {
            hex: side.hexes()[0],
            layer: MapFeatureKind::Bridges,
            cause: "a bridge has no river".into(),
        };
        self.bridges.iter().filter(|side| !rivers.contains(side)).map(fault).collect()
    }
}

impl Map {
    /// A fault for each fortress that no army could march to, either from another fortress or from a nearby
    /// coast.
    pub fn fortresses_out_of_reach(&self) -> Vec<MapFault> {
        let step = |_, to, crossing: HexsideFeatures| {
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
            .map(|it| MapFault {
                hex: it.hex,
                layer: MapFeatureKind::Fortresses,
                cause: format!("{} is out of reach; it needs a road or a bridge", it.name),
            })
            .collect()
    }
}

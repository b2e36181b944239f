//! Seas, lakes and their coasts.

use super::{Hex, Map, Terrain};
use crate::files::names::Name;

/// In hexes. Enclosed water that is larger is an inland sea, with ports and fleets.
const LARGEST_LAKE: usize = 20;

/// A name that the map's author gives to the water nearest a hex.
#[derive(Clone, Debug, PartialEq)]
pub struct SeaName {
    pub name: Name,
    pub hex: Hex,
}

/// One sea: the water that is nearest to a name, or else a whole body of water that has no name in it.
#[derive(Clone, Debug)]
pub struct Sea {
    pub name: Option<Name>,
    /// One of its hexes.
    pub hex: Hex,
}

impl Map {
    /// Whether `hex` is sea and on the map. Unlike [`Map::terrain`], this does not count hexes off the map as
    /// sea.
    pub fn is_sea(&self, hex: Hex) -> bool {
        self.contains(hex) && self.terrain(hex) == Terrain::Sea
    }

    /// Whether `hex` is land beside water, be it the sea or a lake.
    pub fn is_shore(&self, hex: Hex) -> bool {
        self.terrain(hex) != Terrain::Sea && hex.neighbours().into_iter().any(|next| self.is_sea(next))
    }

    /// Whether `hex` is land beside the sea. A lake's shore is no coast.
    pub fn is_coast(&self, hex: Hex) -> bool {
        let is_open_sea = |next| self.is_sea(next) && !self.is_lake(next);
        self.terrain(hex) != Terrain::Sea && hex.neighbours().into_iter().any(is_open_sea)
    }

    /// Whether `hex` is in a lake, or on a lake's shore and no coast.
    pub fn is_on_a_lake(&self, hex: Hex) -> bool {
        self.is_lake(hex) || (self.is_shore(hex) && !self.is_coast(hex))
    }

    fn is_lake(&self, hex: Hex) -> bool {
        self.is_sea(hex) && self.contents_of(hex).is_some_and(|contents| contents.sea.is_none())
    }

    /// The index in `seas` of the sea that `hex` is in or, for a coast, beside.
    pub fn sea_at(&self, hex: Hex) -> Option<usize> {
        let sea_of = |hex| Some(usize::from(self.contents_of(hex)?.sea?));
        sea_of(hex).or_else(|| hex.neighbours().into_iter().find_map(sea_of))
    }

    /// The best fortress on the coast of a sea, if it has any.
    pub fn chief_port(&self, sea: usize) -> Option<Hex> {
        self.fortresses.iter().map(|fortress| fortress.hex).find(|&hex| self.sea_at(hex) == Some(sea))
    }

    /// Says where a sea is, such as "on the North Sea" or "off Riga".
    pub fn where_is_sea(&self, sea: usize) -> String {
        match &self.seas[sea] {
            Sea { name: Some(name), .. } => format!("on the {}", name.strip_prefix("The ").unwrap_or(name)),
            Sea { hex, .. } => format!("off {}", self.name_of(self.chief_port(sea).unwrap_or(*hex))),
        }
    }

    /// Divides the water into seas. A small body that does not reach the edge of the map is a lake, and in none.
    pub(super) fn find_seas(&mut self, names: &[SeaName]) {
        let names: Vec<_> = names.iter().filter(|name| self.is_sea(name.hex)).collect();
        self.seas = names.iter().map(|it| Sea { name: Some(it.name.clone()), hex: it.hex }).collect();
        let nearest_name =
            self.nearest_sources(names.iter().map(|it| it.hex), u32::MAX, |hex| self.is_sea(hex));
        let mut is_seen = vec![false; self.contents.len()];
        for start in self.hexes() {
            let water = self.body_of_water(start, &mut is_seen);
            if water.len() <= LARGEST_LAKE && water.iter().all(|&hex| self.neighbours(hex).count() == 6) {
                continue;
            }
            let indexes: Vec<_> = water.into_iter().filter_map(|hex| self.index(hex)).collect();
            let unnamed = self.seas.len() as u16;
            if nearest_name[indexes[0]].is_none() {
                self.seas.push(Sea { name: None, hex: start });
            }
            for index in indexes {
                self.contents[index].sea = Some(nearest_name[index].map_or(unnamed, |(sea, _)| sea));
            }
        }
    }

    /// The water that is joined to `start`, which is then marked as seen. Empty if `start` is land, or seen already.
    fn body_of_water(&self, start: Hex, is_seen: &mut [bool]) -> Vec<Hex> {
        let mut is_new_water = |hex| {
            self.is_sea(hex)
                && self.index(hex).is_some_and(|index| !std::mem::replace(&mut is_seen[index], true))
        };
        let mut water = Vec::from_iter(is_new_water(start).then_some(start));
        let mut searched = 0;
        while let Some(&hex) = water.get(searched) {
            water.extend(hex.neighbours().into_iter().filter(|&next| is_new_water(next)));
            searched += 1;
        }
        water
    }
}

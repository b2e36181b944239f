//! A map that is being drawn. Unlike a [`Map`], a draft may be unfinished or have mistakes.

mod faults;
mod resize;
mod rivers;
pub mod roads;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

use pathfinding::prelude::bfs_reach;
pub use resize::MapEdge;

use super::{Fortress, FortressClass, Hex, Hexside, Map, River, SeaName, Terrain, Town};
use crate::files::names::{self, Name};

/// One kind of feature that is drawn on a map, in the order that the printed rules draw them. Terrain of a
/// later layer is not painted over terrain of an earlier layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MapFeatureKind {
    Sea,
    Mountains,
    Hills,
    HillsAndWoods,
    Rivers,
    Fortresses,
    Roads,
    Bridges,
    Forests,
    Woods,
}

impl MapFeatureKind {
    pub const ALL: [Self; 10] = [
        Self::Sea,
        Self::Mountains,
        Self::Hills,
        Self::HillsAndWoods,
        Self::Rivers,
        Self::Fortresses,
        Self::Roads,
        Self::Bridges,
        Self::Forests,
        Self::Woods,
    ];

    pub fn terrain(self) -> Option<Terrain> {
        Some(match self {
            Self::Sea => Terrain::Sea,
            Self::Mountains => Terrain::Mountains,
            Self::Hills => Terrain::Hills,
            Self::HillsAndWoods => Terrain::HillsAndWoods,
            Self::Forests => Terrain::Forest,
            Self::Woods => Terrain::Woods,
            Self::Rivers | Self::Fortresses | Self::Roads | Self::Bridges => return None,
        })
    }

    /// The layer that `terrain` is painted on, or `None` for open ground.
    fn of(terrain: Terrain) -> Option<Self> {
        Self::ALL.into_iter().find(|layer| layer.terrain() == Some(terrain))
    }
}

/// A named place on a map that is being drawn: a fortress if it has a class, or else a town.
#[derive(Clone, Debug, PartialEq)]
pub struct DraftPlace {
    pub name: Name,
    pub hex: Hex,
    pub class: Option<FortressClass>,
}

/// A map in the form that the editor and the generators change, which may be unfinished or have mistakes.
#[derive(Clone, Debug, PartialEq)]
pub struct MapDraft {
    /// The comments at the top of the map's file, which hold the credits for its data.
    pub notes: String,
    pub name: String,
    pub columns: u16,
    pub rows: u16,
    /// The terrain of each hex, column by column.
    terrain: Vec<Terrain>,
    pub rivers: Vec<River>,
    pub sites: Vec<DraftPlace>,
    pub roads: Vec<Vec<Hex>>,
    pub bridges: Vec<Hexside>,
    /// Maps each hex that is painted into a province to the hex of that province's fortress.
    pub provinces: BTreeMap<Hex, Hex>,
    pub seas: Vec<SeaName>,
}

impl MapDraft {
    pub fn new(name: &str, columns: u16, rows: u16, terrain: impl FnMut(Hex) -> Terrain) -> Self {
        Self {
            notes: String::new(),
            name: name.into(),
            columns,
            rows,
            terrain: super::hex::all(columns, rows).map(terrain).collect(),
            rivers: Vec::new(),
            sites: Vec::new(),
            roads: Vec::new(),
            bridges: Vec::new(),
            provinces: BTreeMap::new(),
            seas: Vec::new(),
        }
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        super::hex::all(self.columns, self.rows)
    }

    pub fn contains(&self, hex: Hex) -> bool {
        hex.index(self.columns, self.rows).is_some()
    }

    pub fn number(&self, hex: Hex) -> String {
        hex.number(self.columns, self.rows)
    }

    /// The terrain of `hex`. A hex off the map counts as sea.
    pub fn terrain(&self, hex: Hex) -> Terrain {
        hex.index(self.columns, self.rows).map_or(Terrain::Sea, |index| self.terrain[index])
    }

    pub fn set(&mut self, hex: Hex, terrain: Terrain) {
        if let Some(index) = hex.index(self.columns, self.rows) {
            self.terrain[index] = terrain;
        }
    }

    /// Sets a hex's terrain, unless the hex has terrain of an earlier layer, or a fortress would end up in
    /// forest.
    pub fn paint(&mut self, hex: Hex, terrain: Terrain) {
        let is_free = MapFeatureKind::of(self.terrain(hex))
            .is_none_or(|present| Some(present) > MapFeatureKind::of(terrain));
        if is_free
            && !(terrain == Terrain::Forest && self.site_at(hex).is_some_and(|site| site.class.is_some()))
        {
            self.set(hex, terrain);
        }
    }

    /// The area that a flood fill from `from` covers: joined hexes of the same terrain, with no river between
    /// them.
    pub fn patch(&self, from: Hex) -> Vec<Hex> {
        let rivers = self.river_sides();
        let is_joined = |hex, next| {
            self.contains(next)
                && self.terrain(next) == self.terrain(from)
                && Hexside::between(hex, next).is_some_and(|side| !rivers.contains(&side))
        };
        let joined_to = |&hex: &Hex| hex.neighbours().into_iter().filter(move |&next| is_joined(hex, next));
        let mut patch: Vec<_> = bfs_reach(from, joined_to).collect();
        patch.sort();
        patch
    }

    /// The hexes whose terrain differs between this draft and `other`, which must be of the same size.
    pub fn repainted<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Hex> + 'a {
        let rows = usize::from(self.rows);
        let differs = (0..self.terrain.len()).filter(|&index| self.terrain[index] != other.terrain[index]);
        differs.map(move |index| Hex::new((index / rows + 1) as u16, (index % rows + 1) as u16))
    }

    pub fn site_at(&self, hex: Hex) -> Option<&DraftPlace> {
        self.sites.iter().find(|site| site.hex == hex)
    }

    pub fn site_named(&self, name: &str) -> Option<&DraftPlace> {
        self.sites
            .iter()
            .find(|site| *site.name == *name)
            .or_else(|| self.sites.iter().find(|site| names::same(&site.name, name)))
    }

    pub fn fortresses(&self) -> impl Iterator<Item = &DraftPlace> {
        self.sites.iter().filter(|site| site.class.is_some())
    }

    /// Adds a town or fortress, or changes the class of the place already in `hex`. A number is added to
    /// `name` if the name is taken.
    pub fn found(&mut self, name: &str, hex: Hex, class: Option<FortressClass>) {
        if class.is_some() && self.terrain(hex) == Terrain::Forest {
            self.set(hex, Terrain::Woods);
        }
        self.provinces.retain(|_, seat| *seat != hex || class.is_some());
        match self.sites.iter().position(|site| site.hex == hex) {
            Some(at) => self.sites[at].class = class,
            None => self.sites.push(DraftPlace {
                name: names::free_name(name, |name| self.site_named(name).is_some()),
                hex,
                class,
            }),
        }
    }

    /// Removes the town or fortress in `hex`, and its painted province.
    pub fn raze(&mut self, hex: Hex) {
        self.sites.retain(|site| site.hex != hex);
        self.provinces.retain(|_, seat| *seat != hex);
    }

    /// Builds a [`Map`] from the draft without checking it, for drawing and for finding routes.
    pub fn map(&self) -> Map {
        let mut map = Map::of_bare_ground(self.columns, self.rows, self.terrain.iter().copied());
        for &side in self.rivers.iter().flat_map(|river| &river.course) {
            map.mark(side, |crossing| crossing.river = true);
        }
        for &side in &self.bridges {
            map.mark(side, |crossing| crossing.bridge = true);
        }
        for side in self.road_sides() {
            map.mark(side, |crossing| crossing.road = true);
        }
        for DraftPlace { name, hex, class } in self.sites.iter().cloned() {
            match class {
                Some(class) => map.fortresses.push(Fortress { name, hex, class }),
                None => map.towns.push(Town { name, hex }),
            }
        }
        map.rivers = self.rivers.clone();
        map.finish(&self.provinces, &self.seas);
        map
    }
}

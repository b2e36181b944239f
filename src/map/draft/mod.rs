//! A map that is being drawn. Unlike a [`Map`], it may be unfinished or wrong.

mod faults;
mod resize;
mod rivers;
pub mod roads;
#[cfg(test)]
mod tests;
mod text;

use std::collections::{BTreeMap, BTreeSet};

pub use resize::Edge;

use super::{Fortress, FortressClass, Hex, Hexside, Map, River, Terrain, Town};
use crate::files::words::{self, Name};

/// The steps of drawing a map, in their printed order. A later one does not paint over an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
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

impl Layer {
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

    /// Open ground is on none.
    fn of(terrain: Terrain) -> Option<Self> {
        Self::ALL.into_iter().find(|layer| layer.terrain() == Some(terrain))
    }
}

/// A fortress, or a town if it has no class.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub name: Name,
    pub hex: Hex,
    pub class: Option<FortressClass>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The comments at the head of its file, which hold its credits.
    pub notes: String,
    pub name: String,
    pub columns: u16,
    pub rows: u16,
    /// Column by column.
    terrain: Vec<Terrain>,
    pub rivers: Vec<River>,
    pub sites: Vec<Site>,
    pub roads: Vec<Vec<Hex>>,
    pub bridges: Vec<Hexside>,
    /// Hexes that are painted into a province, each with the hex of its fortress.
    pub provinces: BTreeMap<Hex, Hex>,
}

impl Draft {
    pub fn new(name: &str, columns: u16, rows: u16, terrain: impl FnMut(Hex) -> Terrain) -> Self {
        let (notes, rivers, sites, roads, bridges, provinces) = Default::default();
        let terrain = super::hex::all(columns, rows).map(terrain).collect();
        Self { notes, name: name.into(), columns, rows, terrain, rivers, sites, roads, bridges, provinces }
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

    /// Beyond the edge there is only sea.
    pub fn terrain(&self, hex: Hex) -> Terrain {
        hex.index(self.columns, self.rows).map_or(Terrain::Sea, |index| self.terrain[index])
    }

    pub fn set(&mut self, hex: Hex, terrain: Terrain) {
        if let Some(index) = hex.index(self.columns, self.rows) {
            self.terrain[index] = terrain;
        }
    }

    /// Sets the terrain, unless an earlier layer is there or it would put forest on a fortress.
    pub fn paint(&mut self, hex: Hex, terrain: Terrain) {
        let is_free = Layer::of(self.terrain(hex)).is_none_or(|present| Some(present) > Layer::of(terrain));
        if is_free
            && !(terrain == Terrain::Forest && self.site_at(hex).is_some_and(|site| site.class.is_some()))
        {
            self.set(hex, terrain);
        }
    }

    /// The hexes of one terrain that are joined to `from`, with no river between.
    pub fn patch(&self, from: Hex) -> Vec<Hex> {
        let banks: BTreeSet<_> = self.rivers.iter().flat_map(|river| &river.course).copied().collect();
        let mut patch = BTreeSet::from([from]);
        let mut frontier = vec![from];
        while let Some(hex) = frontier.pop() {
            let is_joined = |&next: &Hex| {
                self.contains(next)
                    && self.terrain(next) == self.terrain(from)
                    && Hexside::between(hex, next).is_some_and(|side| !banks.contains(&side))
            };
            frontier
                .extend(hex.neighbours().into_iter().filter(is_joined).filter(|&next| patch.insert(next)));
        }
        patch.into_iter().collect()
    }

    /// The hexes whose terrain differs, in a draft of the same size.
    pub fn repainted<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Hex> + 'a {
        let rows = usize::from(self.rows);
        let differs = (0..self.terrain.len()).filter(|&index| self.terrain[index] != other.terrain[index]);
        differs.map(move |index| Hex::new((index / rows + 1) as u16, (index % rows + 1) as u16))
    }

    pub fn site_at(&self, hex: Hex) -> Option<&Site> {
        self.sites.iter().find(|site| site.hex == hex)
    }

    pub fn site_named(&self, name: &str) -> Option<&Site> {
        self.sites
            .iter()
            .find(|site| *site.name == *name)
            .or_else(|| self.sites.iter().find(|site| words::same(&site.name, name)))
    }

    pub fn fortresses(&self) -> impl Iterator<Item = &Site> {
        self.sites.iter().filter(|site| site.class.is_some())
    }

    /// Founds a place, or changes the class of the one that is there. `name` is numbered if it is taken.
    pub fn found(&mut self, name: &str, hex: Hex, class: Option<FortressClass>) {
        if class.is_some() && self.terrain(hex) == Terrain::Forest {
            self.set(hex, Terrain::Woods);
        }
        self.provinces.retain(|_, seat| *seat != hex || class.is_some());
        match self.sites.iter().position(|site| site.hex == hex) {
            Some(at) => self.sites[at].class = class,
            None => self.sites.push(Site {
                name: words::free_name(name, |name| self.site_named(name).is_some()),
                hex,
                class,
            }),
        }
    }

    pub fn raze(&mut self, hex: Hex) {
        self.sites.retain(|site| site.hex != hex);
        self.provinces.retain(|_, seat| *seat != hex);
    }

    /// As it stands, faults and all, for drawing and for finding ways.
    pub fn map(&self) -> Map {
        let mut map = Map::of_bare_ground(self.columns, self.rows, self.terrain.iter().copied());
        self.rivers
            .iter()
            .flat_map(|river| &river.course)
            .for_each(|&side| map.mark(side, |crossing| crossing.river = true));
        self.bridges.iter().for_each(|&side| map.mark(side, |crossing| crossing.bridge = true));
        self.road_sides().for_each(|side| map.mark(side, |crossing| crossing.road = true));
        for Site { name, hex, class } in self.sites.iter().cloned() {
            match class {
                Some(class) => map.fortresses.push(Fortress { name, hex, class }),
                None => map.towns.push(Town { name, hex }),
            }
        }
        map.rivers = self.rivers.clone();
        map.finish(&self.provinces);
        map
    }
}

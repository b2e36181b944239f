//! Units of five men, and the bands that they march in.

use serde::{Deserialize, Serialize};

use super::War;
use super::tables::Tables;
use crate::files::words::{self, Name};
use crate::map::Hex;
use crate::rules::contest::Side;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Troops {
    Foot,
    /// Elite.
    Horse,
    Villagers,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Squad {
    pub troops: Troops,
    pub men: u32,
    pub markers: u32,
    /// In an encounter, inches from where the King's side began.
    pub inches: i32,
}

impl Squad {
    pub fn new(troops: Troops, men: u32) -> Self {
        Self { troops, men, markers: 0, inches: 0 }
    }

    /// Per cent, before any officer helps.
    pub fn morale(&self, tables: &Tables) -> i32 {
        tables.morale[self.troops as usize]
            + tables.morale_for_a_marker * self.markers as i32
            + tables.morale_for_a_man * (tables.unit_size - self.men) as i32
    }

    pub fn describe(&self) -> String {
        let troops = ["foot", "horse", "villagers"][self.troops as usize];
        let markers = words::count(self.markers as usize, "marker", "markers");
        if self.markers == 0 {
            format!("{} {troops}", self.men)
        } else {
            format!("{} {troops} ({markers})", self.men)
        }
    }
}

/// Fills up the units that are short, and then makes new ones.
pub fn add_men(squads: &mut Vec<Squad>, troops: Troops, men: u32, size: u32) {
    for _ in 0..men {
        match squads.iter_mut().find(|squad| squad.troops == troops && squad.men < size) {
            Some(squad) => squad.men += 1,
            None => squads.push(Squad::new(troops, 1)),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Band {
    pub id: u32,
    pub name: Name,
    pub side: Side,
    /// `None` until it is placed.
    pub hex: Option<Hex>,
    /// The hex that it last stepped out of.
    pub came_from: Option<Hex>,
    pub squads: Vec<Squad>,
    pub is_hidden: bool,
    pub has_moved: bool,
}

impl Band {
    pub fn men(&self) -> u32 {
        self.squads.iter().map(|squad| squad.men).sum()
    }

    pub fn is_mounted(&self) -> bool {
        self.squads.iter().all(|squad| squad.troops == Troops::Horse)
    }

    pub fn hexes_a_turn(&self, tables: &Tables) -> u32 {
        if self.is_mounted() { tables.horse_hexes } else { tables.foot_hexes }
    }

    pub fn describe(&self) -> String {
        words::list(self.squads.iter().map(Squad::describe))
    }
}

impl War {
    /// Under a name that none of its side has.
    pub(super) fn form_band(
        &mut self,
        name: &str,
        side: Side,
        hex: Option<Hex>,
        squads: Vec<Squad>,
    ) -> &mut Band {
        let name =
            words::free_name(name, |name| self.bands_of(side).any(|band| words::same(&band.name, name)));
        self.next_band[side] += 1;
        let id = 2 * self.next_band[side] + side as u32;
        self.bands.push_mut(Band {
            id,
            name,
            side,
            hex,
            came_from: None,
            squads,
            is_hidden: false,
            has_moved: false,
        })
    }

    pub(super) fn bands_at(&self, hex: Hex, side: Side) -> impl Iterator<Item = &Band> {
        self.bands_of(side).filter(move |band| band.hex == Some(hex))
    }

    pub(super) fn index_of(&self, band: u32) -> usize {
        self.bands.iter().position(|it| it.id == band).unwrap_or_default()
    }
}

//! Where a band can go, and going there.

use std::collections::{BTreeMap, VecDeque};

use super::{Band, KING, Umpire, War};
use crate::map::{Hex, Map, Terrain};
use crate::rules::contest::{Board, Side, Topic};

pub struct Ground {
    size: (u16, u16),
    is_land: Vec<bool>,
    pub towns: Vec<Hex>,
}

impl Ground {
    pub fn of(map: &Map) -> Self {
        let is_land = map.hexes().map(|hex| map.terrain(hex) != Terrain::Sea).collect();
        Self { size: (map.columns, map.rows), is_land, towns: map.places().map(|place| place.1).collect() }
    }

    pub fn is_land(&self, hex: Hex) -> bool {
        hex.index(self.size.0, self.size.1).is_some_and(|at| self.is_land[at])
    }

    /// Each hex within `most` steps over land, with its distance and the hex before it. One that `stops` is not gone through.
    pub fn spread(&self, from: Hex, most: u32, stops: impl Fn(Hex) -> bool) -> BTreeMap<Hex, (u32, Hex)> {
        let mut found = BTreeMap::from([(from, (0, from))]);
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((hex, steps)) = queue.pop_front().filter(|(_, steps)| *steps < most) {
            for next in hex.neighbours().into_iter().filter(|&next| self.is_land(next)) {
                found.entry(next).or_insert_with(|| {
                    queue.extend((!stops(next)).then_some((next, steps + 1)));
                    (steps + 1, hex)
                });
            }
        }
        found
    }
}

impl War {
    /// The northernmost land of each column, and the ends of each row, leaving out the south coast.
    pub(super) fn beaches(&self, board: &Board<Self>) -> Vec<Hex> {
        let ground = &board.ground;
        let (columns, rows) = board.ground.size;
        let is_open =
            |mut hexes: Box<dyn Iterator<Item = (u16, u16)>>| hexes.all(|hex| !ground.is_land(hex.into()));
        let is_beach = |Hex { column, row }: Hex| {
            let north = is_open(Box::new((1..row).map(move |row| (column, row))));
            let south = is_open(Box::new((row + 1..=rows).map(move |row| (column, row))));
            let west = is_open(Box::new((1..column).map(move |column| (column, row))));
            !south
                && (north
                    || west
                    || is_open(Box::new((column + 1..=columns).map(move |column| (column, row)))))
        };
        let inland = ground.spread(board.sides[KING].capital, u32::MAX, |_| false);
        let beaches = inland.into_iter().filter(|&(hex, _)| is_beach(hex) && !ground.towns.contains(&hex));
        let (far, near): (Vec<_>, Vec<_>) =
            beaches.partition(|(_, (steps, _))| *steps >= board.tables.towns_apart);
        if far.is_empty() { near } else { far }.into_iter().map(|(hex, _)| hex).collect()
    }

    /// A town or a known enemy ends a march.
    pub(super) fn reach(&self, board: &Board<Self>, band: &Band) -> BTreeMap<Hex, (u32, Hex)> {
        let stops =
            |hex| board.ground.towns.contains(&hex) || self.bands_at(hex, band.side.other()).next().is_some();
        let Some(from) = band.hex.filter(|_| !band.has_moved) else { return BTreeMap::new() };
        let mut reach = board.ground.spread(from, band.hexes_a_turn(&board.tables), stops);
        reach.remove(&from);
        reach
    }

    pub(super) fn march(&mut self, umpire: &mut Umpire, id: u32, side: Side, to: Hex) {
        let board = umpire.board.clone();
        let at = self.index_of(id);
        let came_from = self.reach(&board, &self.bands[at]).get(&to).map(|step| step.1);
        let band = &mut self.bands[at];
        band.hex = Some(to);
        band.came_from = came_from;
        band.has_moved = true;
        band.is_hidden = false;
        umpire.tell(Topic::March, format!("{}: now {}.", band.name, whereabouts(&board, to))).at(to);
        if self.bands_at(to, side.other()).next().is_some() {
            self.open_an_encounter(umpire, to, side, Vec::new());
        } else if board.ground.towns.contains(&to) {
            self.enter_town(umpire, id, to);
        }
    }

    /// One hex: back the way that it came if it can, and else away from the enemy. With nowhere to go, it scatters.
    pub(super) fn fall_back(&mut self, umpire: &mut Umpire, side: Side, from: Hex, is_attacker: bool) {
        let board = umpire.board.clone();
        let threat = self.bands_at(from, side.other()).find_map(|band| band.came_from).unwrap_or(from);
        let is_free = |hex: &Hex| {
            board.ground.is_land(*hex)
                && !board.ground.towns.contains(hex)
                && self.bands_at(*hex, side.other()).next().is_none()
        };
        let back = self
            .bands_at(from, side)
            .find_map(|band| band.came_from)
            .filter(|hex| is_attacker && from.distance(*hex) == 1);
        let to = back.filter(is_free).or(from
            .neighbours()
            .into_iter()
            .filter(is_free)
            .max_by_key(|hex| hex.distance(threat)));
        for band in self.bands.iter_mut().filter(|band| band.side == side && band.hex == Some(from)) {
            match to {
                Some(to) => (band.hex, band.came_from) = (Some(to), None),
                None => band.squads.clear(),
            }
        }
    }
}

/// The nearest town's name.
pub fn near(board: &Board<War>, hex: Hex) -> String {
    board.map.name_of(board.ground.towns.iter().copied().min_by_key(|town| town.distance(hex)).unwrap_or(hex))
}

/// Such as "at Tansy" or "near Tansy".
pub fn whereabouts(board: &Board<War>, hex: Hex) -> String {
    format!("{} {}", if board.ground.towns.contains(&hex) { "at" } else { "near" }, near(board, hex))
}

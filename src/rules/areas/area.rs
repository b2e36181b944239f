//! The areas that the country is divided into.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::War;
use crate::map::Hex;
use crate::rules::contest::{Board, Side};

/// An area's index in `War::areas`, and among the board's provinces and the map's fortresses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AreaId(pub usize);

/// The land round one fortress on the map, which either side can hold and fortify.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Area {
    /// `None` if the area is neutral.
    pub holder: Option<Side>,
    /// The level of fortification: 0 for open country, 1 if fortified, and 2 for a fortress.
    pub works: u8,
}

/// How many borders lie between each area and the nearest of some starting areas.
pub struct AreaDistances(Vec<Option<u32>>);

impl AreaDistances {
    pub fn new(board: &Board<War>, starts: impl IntoIterator<Item = AreaId>) -> Self {
        Self(board.provinces.distances(starts.into_iter().map(|area| area.0), |_| true))
    }

    /// `None` if no route over land reaches the area.
    pub fn to(&self, area: AreaId) -> Option<u32> {
        self.0[area.0]
    }
}

impl AreaId {
    /// The area that a hex is part of, if any.
    pub fn at(board: &Board<War>, hex: Hex) -> Option<Self> {
        board.provinces.at(hex).map(Self)
    }

    pub(super) fn capital(board: &Board<War>, side: Side) -> Self {
        Self::at(board, board.sides[side].capital)
            .expect("a capital is a fortress, and so the seat of an area")
    }

    pub(super) fn name(self, board: &Board<War>) -> &str {
        &board.map.fortresses[self.0].name
    }

    /// The hex of the area's fortress.
    pub(super) fn seat(self, board: &Board<War>) -> Hex {
        board.provinces.seats[self.0]
    }

    pub(super) fn neighbours(self, board: &Board<War>) -> impl Iterator<Item = Self> {
        board.provinces.neighbours[self.0].iter().map(|&index| Self(index))
    }
}

impl Index<AreaId> for Vec<Area> {
    type Output = Area;
    fn index(&self, area: AreaId) -> &Area {
        &self[area.0]
    }
}

impl IndexMut<AreaId> for Vec<Area> {
    fn index_mut(&mut self, area: AreaId) -> &mut Area {
        &mut self[area.0]
    }
}

impl War {
    pub(super) fn area_ids(&self) -> impl Iterator<Item = AreaId> + use<> {
        (0..self.areas.len()).map(AreaId)
    }

    pub(super) fn held(&self, side: Side) -> impl Iterator<Item = AreaId> {
        self.area_ids().filter(move |&area| self.areas[area].holder == Some(side))
    }

    pub(super) fn neighbours_held(&self, board: &Board<Self>, area: AreaId, side: Side) -> i32 {
        area.neighbours(board).filter(|&next| self.areas[next].holder == Some(side)).count() as i32
    }
}

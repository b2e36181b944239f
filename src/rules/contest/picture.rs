//! A position as the map shows it, in the window and on paper.

use serde::{Deserialize, Serialize};

use super::{Board, Side, System};
use crate::chart::{self, Device, Holder, Lettering, Scene};
use crate::files::words::Name;
use crate::map::Hex;

#[derive(Clone, Default, PartialEq)]
pub struct Picture {
    /// Which of the rule book's stages the turn has reached.
    pub stage: usize,
    pub holdings: Vec<Holding>,
    pub counters: Vec<Counter>,
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub hex: Hex,
    pub side: Option<Side>,
    /// 0 for an open town, 1 if it is fortified, and 2 for a fortress.
    pub works: u8,
    pub is_capital: bool,
    /// A heavy line runs between provinces of different regions.
    pub region: usize,
    #[serde(skip)]
    pub note: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Counter {
    /// The same from one picture to the next.
    pub id: u32,
    pub side: Option<Side>,
    pub hex: Hex,
    pub name: Name,
    pub device: Device,
    pub points: Option<u32>,
    /// How old the news of it is, if it is out of sight.
    pub age: Option<Name>,
    /// Its `kind` in the commands' JSON.
    #[serde(skip)]
    pub kind: &'static str,
    #[serde(skip)]
    pub is_in_trouble: bool,
    #[serde(skip)]
    pub note: String,
}

#[derive(Clone, PartialEq)]
pub struct Arrow {
    pub side: Side,
    pub through: Vec<Hex>,
    /// Something that is meant, and not known to be under way.
    pub is_dashed: bool,
}

impl Counter {
    pub fn new(id: u32, side: impl Into<Option<Side>>, hex: Hex, name: &Name, device: Device) -> Self {
        let side = side.into();
        let name = name.clone();
        let note = String::new();
        Self {
            id,
            side,
            hex,
            name,
            device,
            points: None,
            age: None,
            kind: "Army",
            is_in_trouble: false,
            note,
        }
    }

    /// What there is room for on its face.
    pub fn caption(&self) -> &str {
        self.age.as_ref().unwrap_or(&self.name)
    }

    pub fn strength(&self) -> String {
        self.points.map(|points| points.to_string()).unwrap_or_default()
    }
}

pub fn scene<S: System>(board: &Board<S>, holdings: &[Holding]) -> Scene {
    let holder = |holding: &Holding| Holder {
        hex: holding.hex,
        livery: board.livery(holding.side),
        is_held: holding.side.is_some(),
        works: holding.works,
        lettering: if holding.is_capital { Lettering::Capital } else { Lettering::Seat },
        region: holding.region,
    };
    let holders: Vec<_> = holdings.iter().map(holder).collect();
    chart::holdings(&board.map, &board.provinces, &holders, S::highways(&board.ground))
}

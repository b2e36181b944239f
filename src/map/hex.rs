//! Hexes, and the hexsides between them.

use serde::{Deserialize, Serialize};

use super::corner::distance_squared;

/// The distance between the centres of adjacent columns, in hex heights.
pub const COLUMN_WIDTH: f64 = 0.866_025_4;

/// Every hex of a map of the given size, column by column.
pub fn all(columns: u16, rows: u16) -> impl Iterator<Item = Hex> {
    (1..=columns).flat_map(move |column| (1..=rows).map(move |row| Hex::new(column, row)))
}

/// One hex of the map, by column and row, counted from 1. Hexes have flat tops, and even columns sit half a
/// hex lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
pub struct Hex {
    pub column: u16,
    pub row: u16,
}

impl Hex {
    pub const fn new(column: u16, row: u16) -> Self {
        Self { column, row }
    }

    pub fn distance(self, other: Self) -> u32 {
        self.axial().unsigned_distance_to(other.axial())
    }

    /// This hex's position in the column-by-column order of [`all`], or `None` if the hex is off a map of the
    /// given size.
    pub fn index(self, columns: u16, rows: u16) -> Option<usize> {
        let is_on_it = (1..=columns).contains(&self.column) && (1..=rows).contains(&self.row);
        is_on_it.then(|| usize::from(self.column - 1) * usize::from(rows) + usize::from(self.row - 1))
    }

    /// This hex's number, such as "0304", as printed on a map of the given size.
    pub fn number(self, columns: u16, rows: u16) -> String {
        format!("{:0width$}{:0width$}", self.column, self.row, width = digits(columns, rows))
    }

    /// The position of this hex's centre, across and down, in hex heights.
    pub fn point(self) -> [f64; 2] {
        [f64::from(self.column) * COLUMN_WIDTH, f64::from(self.row) + f64::from(1 - self.column % 2) / 2.0]
    }

    /// The hex that contains `point`, which is in the coordinates of [`Hex::point`].
    pub fn nearest(point: [f64; 2]) -> Self {
        let guess = Self::new((point[0] / COLUMN_WIDTH).round() as u16, point[1].round() as u16);
        let away = |hex: &Self| distance_squared(hex.point(), point);
        guess
            .neighbours()
            .into_iter()
            .chain([guess])
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .unwrap_or(guess)
    }

    /// The hexes on a straight line from this hex to `other`, with both ends included.
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> {
        self.axial()
            .line_to(other.axial())
            .map(|hex| Self::new(hex.x as u16, (hex.y + (hex.x + 1) / 2).max(0) as u16))
    }

    /// Whether `other` is no more than `hexes` away. This is quicker than `distance` when most hexes tested
    /// are far off.
    pub fn is_within(self, hexes: u32, other: Self) -> bool {
        u32::from(self.column.abs_diff(other.column)) <= hexes && self.distance(other) <= hexes
    }

    /// The six adjacent hexes, clockwise from north, including any that are off the map.
    pub fn neighbours(self) -> [Self; 6] {
        let column = self.column;
        let row = self.row;
        let left = column.saturating_sub(1);
        let right = column.saturating_add(1);
        let above = row.saturating_sub(1);
        let below = row.saturating_add(1);
        let (upper, lower) = if column.is_multiple_of(2) { (row, below) } else { (above, row) };
        [(column, above), (right, upper), (right, lower), (column, below), (left, lower), (left, upper)]
            .map(Self::from)
    }

    /// The index of `other` in this hex's [`Hex::neighbours`], or `None` if the two hexes are not adjacent.
    pub fn direction_to(self, other: Self) -> Option<usize> {
        self.neighbours().iter().position(|&neighbour| neighbour == other)
    }

    /// The point of the compass at which `other` lies, such as "north-east".
    pub fn bearing_of(self, other: Self) -> &'static str {
        let [across, down] = [0, 1].map(|axis| other.point()[axis] - self.point()[axis]);
        // The tangent of 22.5 degrees parts each of the four chief points from the ones beside it.
        let is_slight = |part: f64, beside: f64| part.abs() < beside.abs() * 0.414;
        match (across > 0.0, down > 0.0) {
            (_, false) if is_slight(across, down) => "north",
            (_, true) if is_slight(across, down) => "south",
            (true, _) if is_slight(down, across) => "east",
            (false, _) if is_slight(down, across) => "west",
            (true, false) => "north-east",
            (true, true) => "south-east",
            (false, true) => "south-west",
            (false, false) => "north-west",
        }
    }

    fn axial(self) -> hexx::Hex {
        let column = i32::from(self.column);
        hexx::Hex::new(column, i32::from(self.row) - (column + 1) / 2)
    }
}

/// How many digits the column and the row each take in a hex number, on a map of the given size.
pub fn digits(columns: u16, rows: u16) -> usize {
    if columns.max(rows) > 99 { 3 } else { 2 }
}

impl From<(u16, u16)> for Hex {
    fn from((column, row): (u16, u16)) -> Self {
        Self { column, row }
    }
}

impl From<Hex> for (u16, u16) {
    fn from(hex: Hex) -> Self {
        (hex.column, hex.row)
    }
}

/// The edge between two adjacent hexes. The order in which the hexes are given does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hexside(Hex, Hex);

impl Hexside {
    pub fn between(a: Hex, b: Hex) -> Option<Self> {
        (a.distance(b) == 1).then(|| Self(a.min(b), a.max(b)))
    }

    pub fn hexes(self) -> [Hex; 2] {
        [self.0, self.1]
    }

    pub fn touches(self, hex: Hex) -> bool {
        self.hexes().contains(&hex)
    }

    /// The two hexes that touch this hexside only at its ends. Either may be off the map.
    pub fn ends(self) -> [Hex; 2] {
        let around = self.0.neighbours();
        let towards = self.0.direction_to(self.1).unwrap_or(0);
        [around[(towards + 5) % 6], around[(towards + 1) % 6]]
    }

    /// Whether two different hexsides meet at a corner.
    pub fn meets(self, other: Self) -> bool {
        let pairs = self.hexes().into_iter().flat_map(|a| other.hexes().map(|b| a.distance(b)));
        self != other && pairs.max() == Some(1) && other.hexes().iter().any(|hex| self.hexes().contains(hex))
    }
}

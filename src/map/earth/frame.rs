//! A box on the Earth, and laying it flat at 25 miles to a hex.

use std::str::FromStr;

use super::data::{NORTH, SOUTH, Spot};
use crate::map::hex::COLUMN_WIDTH;

/// The Earth's radius, in hexes.
const RADIUS: f64 = 3_958.8 / 25.0;
const MOST_HEXES: usize = 40_000;
const WIDEST: f64 = 120.0;

/// In degrees. One whose west is east of its east lies across the date line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub west: f64,
    pub south: f64,
    pub east: f64,
    pub north: f64,
}

impl FromStr for Bounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|number| number.trim().replace('−', "-").parse()).collect();
        match numbers.as_deref() {
            Ok(&[west, south, east, north]) => Ok(Self { west, south, east, north }),
            _ => Err("write it as WEST,SOUTH,EAST,NORTH in degrees, such as 6.5,43.5,14,47".into()),
        }
    }
}

/// The azimuthal equidistant projection about the middle of a box.
#[derive(Clone, Copy)]
pub struct Frame {
    pub columns: u16,
    pub rows: u16,
    longitude: f64,
    /// The sine and cosine of the middle's latitude.
    tilt: (f64, f64),
}

impl Bounds {
    pub fn frame(self) -> Result<Frame, String> {
        let Self { west, south, east, north } = self;
        let (width, middle) =
            (if west > east { east - west + 360.0 } else { east - west }, south.midpoint(north).to_radians());
        let [columns, rows] = [width * middle.cos() / COLUMN_WIDTH, north - south]
            .map(|degrees| (degrees.to_radians() * RADIUS).round() as usize);
        if ![west, east].iter().all(|it| (-180.0..=180.0).contains(it))
            || ![south, north].iter().all(|it| (SOUTH..=NORTH).contains(it))
        {
            Err(format!("longitudes run from -180 to 180, and latitudes from {SOUTH} to {NORTH}"))
        } else if south > north {
            Err("the box is reversed: its south is north of its north".into())
        } else if west > east && width > 180.0 {
            Err("the box is reversed: its west is east of its east".into())
        } else if columns.min(rows) < 3 {
            Err("the box is empty or too small: it must be 3 hexes, or 75 miles, each way".into())
        } else if width > WIDEST || columns * rows > MOST_HEXES {
            Err(format!(
                "the box is too large: it has {} hexes over {width:.0} degrees of longitude, and the most are {MOST_HEXES} and {WIDEST}",
                columns * rows
            ))
        } else {
            Ok(Frame {
                columns: columns as u16,
                rows: rows as u16,
                longitude: west + width / 2.0,
                tilt: middle.sin_cos(),
            })
        }
    }
}

impl Frame {
    fn middle(self) -> [f64; 2] {
        [f64::from(self.columns + 1) / 2.0 * COLUMN_WIDTH, f64::from(self.rows + 1) / 2.0 + 0.25]
    }

    /// The spot at a point, as `Hex::point` gives those.
    pub fn spot(self, [x, y]: [f64; 2]) -> Spot {
        let (east, north) = ((x - self.middle()[0]) / RADIUS, (self.middle()[1] - y) / RADIUS);
        let arc = east.hypot(north).max(1e-12);
        let ((sin, cos), (tilt_sin, tilt_cos)) = (arc.sin_cos(), self.tilt);
        let longitude = (east * sin).atan2(arc * tilt_cos * cos - north * tilt_sin * sin);
        [
            self.longitude + longitude.to_degrees(),
            (cos * tilt_sin + north * sin * tilt_cos / arc).asin().to_degrees(),
        ]
    }

    /// `None` if it is well off the map.
    pub fn point(self, [longitude, latitude]: Spot) -> Option<[f64; 2]> {
        let ((sin, cos), (turn_sin, turn_cos)) =
            (latitude.to_radians().sin_cos(), (longitude - self.longitude).to_radians().sin_cos());
        let arc = (self.tilt.0 * sin + self.tilt.1 * cos * turn_cos).clamp(-1.0, 1.0).acos().max(1e-12);
        let (stretch, [x, y]) = (RADIUS * arc / arc.sin(), self.middle());
        let point =
            [x + stretch * cos * turn_sin, y - stretch * (self.tilt.1 * sin - self.tilt.0 * cos * turn_cos)];
        Some(point).filter(|point| {
            (0.6..2.0 * x - 0.6).contains(&point[0]) && (0.8..2.0 * y - 0.8).contains(&point[1])
        })
    }
}

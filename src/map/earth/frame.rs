//! Choosing a box of longitude and latitude, and projecting it onto a flat hex map.

use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::DVec2;

use super::data::{EarthPosition, NORTH, SOUTH};
use crate::map::file::LONGEST_SIDE;
use crate::map::hex::COLUMN_WIDTH;

const EARTH_RADIUS_MILES: f64 = 3_958.8;
pub const USUAL_MILES: u8 = 25;
/// The scales that a map may be cut at, in miles to a hex.
pub const SCALES: RangeInclusive<u8> = 5..=100;
const MOST_HEXES: usize = 40_000;
/// The most degrees of longitude that a map cut from the Earth may span.
const WIDEST: f64 = 120.0;

/// A box of longitude and latitude to cut a map from, in degrees. If `west` is greater than `east`, the box
/// crosses the date line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EarthBox {
    pub west: f64,
    pub south: f64,
    pub east: f64,
    pub north: f64,
}

impl FromStr for EarthBox {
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

/// Converts between positions on the Earth and on a hex map, by the azimuthal equidistant projection about
/// the middle of a box.
#[derive(Clone, Copy)]
pub struct MapProjection {
    pub columns: u16,
    pub rows: u16,
    /// The Earth's radius, in hexes.
    radius: f64,
    /// The longitude of the middle of the box, in degrees.
    longitude: f64,
    /// The sine and cosine of the latitude of the middle of the box.
    tilt: (f64, f64),
    /// Where the middle of the box lies on the map, in the coordinates of `Hex::point`.
    middle: [f64; 2],
}

impl EarthBox {
    /// The projection for this box at a scale of `miles` to a hex, or the reason that the box is refused.
    pub fn frame_at(self, miles: u8) -> Result<MapProjection, String> {
        let radius = EARTH_RADIUS_MILES / f64::from(miles);
        let Self { west, south, east, north } = self;
        let width = if west > east { east - west + 360.0 } else { east - west };
        let latitude = south.midpoint(north).to_radians();
        if ![west, east].iter().all(|it| (-180.0..=180.0).contains(it))
            || ![south, north].iter().all(|it| (SOUTH..=NORTH).contains(it))
        {
            return Err(format!("longitudes run from -180 to 180, and latitudes from {SOUTH} to {NORTH}"));
        } else if south > north {
            return Err("the box is reversed: its south is north of its north".into());
        } else if west > east && width > 180.0 {
            return Err("the box is reversed: its west is east of its east".into());
        } else if (width * latitude.cos()).min(north - south).to_radians() * radius < 2.5 {
            return Err(format!(
                "the box is empty or too small: it must be 3 hexes, or {} miles, each way",
                3 * u32::from(miles)
            ));
        } else if width > WIDEST {
            return Err(format!(
                "the box is too large: it spans {width:.0} degrees of longitude, and the most is {WIDEST}"
            ));
        }
        let longitude = west + width / 2.0;
        let tilt = latitude.sin_cos();
        let frame =
            MapProjection { columns: 0, rows: 0, radius, longitude, tilt, middle: [0.0; 2] }.fitted_to(self);
        let longest = usize::from(frame.columns.max(frame.rows));
        if longest > LONGEST_SIDE {
            return Err(format!(
                "the box is too large: it is {longest} hexes long, and the most is {LONGEST_SIDE}"
            ));
        }
        match usize::from(frame.columns) * usize::from(frame.rows) {
            ..=MOST_HEXES => Ok(frame),
            hexes => Err(format!("the box is too large: it has {hexes} hexes, and the most is {MOST_HEXES}")),
        }
    }
}

impl MapProjection {
    /// Sizes the map to hold the whole box. The box's edges curve when projected, so the map's corners show
    /// some ground outside the box.
    fn fitted_to(self, EarthBox { west, south, north, .. }: EarthBox) -> Self {
        let latitudes = (0..=16).map(|step| south + (north - south) * f64::from(step) / 16.0);
        let rim = latitudes.flat_map(|latitude| [[west, latitude], [self.longitude, latitude]]);
        let (half_width, top, bottom) = rim
            .map(|spot| self.offset(spot))
            .fold((0.0_f64, 0.0_f64, 0.0_f64), |(half_width, top, bottom), [x, y]| {
                (half_width.max(x.abs()), top.min(y), bottom.max(y))
            });
        let [columns, rows] = [2.0 * half_width / COLUMN_WIDTH, bottom - top].map(f64::ceil);
        let middle = [(columns + 1.0) / 2.0 * COLUMN_WIDTH, (rows + 1.0) / 2.0 + 0.25 - top.midpoint(bottom)];
        Self { columns: columns as u16, rows: rows as u16, middle, ..self }
    }

    /// The longitude and latitude of a point on the map, which is in the coordinates of `Hex::point`.
    pub fn spot(self, [x, y]: [f64; 2]) -> EarthPosition {
        let east = (x - self.middle[0]) / self.radius;
        let north = (self.middle[1] - y) / self.radius;
        let arc = east.hypot(north).max(1e-12);
        let (sin, cos) = arc.sin_cos();
        let (tilt_sin, tilt_cos) = self.tilt;
        let longitude = (east * sin).atan2(arc * tilt_cos * cos - north * tilt_sin * sin);
        [
            self.longitude + longitude.to_degrees(),
            (cos * tilt_sin + north * sin * tilt_cos / arc).asin().to_degrees(),
        ]
    }

    /// How far across and down a position on the Earth is from the middle of the box, in hexes.
    fn offset(self, [longitude, latitude]: EarthPosition) -> [f64; 2] {
        let (sin, cos) = latitude.to_radians().sin_cos();
        let (turn_sin, turn_cos) = (longitude - self.longitude).to_radians().sin_cos();
        let arc = (self.tilt.0 * sin + self.tilt.1 * cos * turn_cos).clamp(-1.0, 1.0).acos().max(1e-12);
        let stretch = self.radius * arc / arc.sin();
        [stretch * cos * turn_sin, -stretch * (self.tilt.1 * sin - self.tilt.0 * cos * turn_cos)]
    }

    pub fn miles_to_a_hex(self) -> f64 {
        EARTH_RADIUS_MILES / self.radius
    }

    /// Whether anything within `degrees` of a position could be on the map.
    pub fn is_within(self, degrees: f64, spot: EarthPosition) -> bool {
        let half_diagonal = DVec2::new(self.columns.into(), self.rows.into()).length() / 2.0 + 1.0;
        DVec2::from(self.offset(spot)).length() < half_diagonal + degrees.to_radians() * self.radius
    }

    /// The point for a position on the Earth, in the coordinates of `Hex::point`. It may be off the map.
    pub fn project(self, spot: EarthPosition) -> DVec2 {
        DVec2::from(self.middle) + DVec2::from(self.offset(spot))
    }

    /// The point on the map for a position on the Earth, or `None` if the position is off the map.
    pub fn point(self, spot: EarthPosition) -> Option<[f64; 2]> {
        let DVec2 { x, y } = self.project(spot);
        let is_on = (0.5..=f64::from(self.columns) + 0.5).contains(&(x / COLUMN_WIDTH))
            && (0.75..=f64::from(self.rows) + 0.75).contains(&y);
        is_on.then_some([x, y])
    }
}

//! The real geography in `assets/earth`. Each data set is unpacked when it is first used.

use std::io::Read;
use std::sync::LazyLock;

use glam::DVec2;

pub const NORTH: f64 = 80.0;
pub const SOUTH: f64 = -60.0;
const METRES_A_STEP: u16 = 56;
/// The coast is known to this many cells to a degree.
pub const LAND_CELLS: f64 = 24.0;
/// A river's course is stored in this many steps to a degree.
const RIVER_STEPS: f64 = 500.0;

/// A position on the Earth: longitude and latitude, in degrees.
pub type EarthPosition = [f64; 2];

/// Where a real river ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mouth {
    Sea,
    /// In the river with this index in [`RIVERS`].
    River(usize),
    /// In sand, a marsh or a lake with no outlet.
    Inland,
}

/// A real river, or the waterway down the length of a lake.
pub struct EarthRiver {
    pub name: String,
    pub mouth: Mouth,
    /// The index in [`RIVERS`] of the river that it leaves, if it is a branch such as an arm of a delta.
    pub branches_from: Option<usize>,
    /// From the source to the mouth. It carries on through lakes, and down its estuary to the open sea.
    pub course: Vec<EarthPosition>,
    /// No part of it is more degrees than this from its source.
    pub extent: f64,
}

impl EarthRiver {
    /// A line holds the name, the mouth, the river that it leaves, and the change from each point to the next.
    fn parse(line: &str) -> Option<Self> {
        let [name, mouth, branches_from, changes] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let changes: Vec<_> =
            changes.split(' ').map(|it| it.parse::<i32>().ok().map(f64::from)).collect::<Option<_>>()?;
        let mut here = DVec2::ZERO;
        let mut course = Vec::new();
        for &change in changes.as_chunks().0 {
            here += DVec2::from_array(change);
            course.push((here / RIVER_STEPS).to_array());
        }
        let source = DVec2::from(*course.first()?);
        Some(Self {
            name: name.into(),
            mouth: match mouth {
                "sea" => Mouth::Sea,
                "inland" => Mouth::Inland,
                parent => Mouth::River(parent.parse().ok()?),
            },
            branches_from: branches_from.parse().ok(),
            extent: course.iter().map(|&spot| source.distance(spot.into())).fold(0.0, f64::max),
            course,
        })
    }

    /// The indexes in [`RIVERS`] of the rivers that its water goes on to, in order.
    pub fn downstream(&self) -> impl Iterator<Item = usize> {
        let parent = |river: &Self| if let Mouth::River(parent) = river.mouth { Some(parent) } else { None };
        std::iter::successors(parent(self), move |&river| parent(&RIVERS[river]))
    }
}

fn unpack(bytes: &[u8]) -> Vec<u8> {
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(bytes).read_to_end(&mut unpacked).expect("the asset is sound");
    unpacked
}

/// Parses a list of named features. Each line holds a name, a tab, and pairs of longitude and latitude.
fn named_positions(text: &[u8]) -> Vec<(String, Vec<EarthPosition>)> {
    let entry = |line: &str| {
        let (name, numbers) = line.split_once('\t')?;
        let numbers: Vec<f64> = numbers.split(' ').filter_map(|number| number.parse().ok()).collect();
        Some((name.to_owned(), numbers.as_chunks().0.to_vec()))
    };
    String::from_utf8_lossy(text).lines().filter_map(entry).collect()
}

static LAND: LazyLock<Vec<u8>> = LazyLock::new(|| unpack(include_bytes!("../../../assets/earth/land.gz")));
static TREES: LazyLock<Vec<u8>> = LazyLock::new(|| unpack(include_bytes!("../../../assets/earth/trees.gz")));
static HEIGHTS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut heights = unpack(include_bytes!("../../../assets/earth/heights.gz"));
    let mut height = 0_u8;
    for cell in &mut heights {
        height = height.wrapping_add(*cell);
        *cell = height;
    }
    heights
});
/// The Earth's rivers, the greatest first. Each comes after the river that it joins or leaves.
pub static RIVERS: LazyLock<Vec<EarthRiver>> = LazyLock::new(|| {
    let text = unpack(include_bytes!("../../../assets/earth/rivers.gz"));
    String::from_utf8_lossy(&text)
        .lines()
        .map(|line| EarthRiver::parse(line).expect("the asset is sound"))
        .collect()
});
/// Straits and sounds that are narrower than a hex, each as a line along its middle.
pub static STRAITS: LazyLock<Vec<(String, Vec<EarthPosition>)>> =
    LazyLock::new(|| named_positions(include_bytes!("../../../assets/earth/straits.txt")));
/// The Earth's towns, the largest first.
pub static TOWNS: LazyLock<Vec<(String, EarthPosition)>> = LazyLock::new(|| {
    named_positions(&unpack(include_bytes!("../../../assets/earth/towns.gz")))
        .into_iter()
        .filter_map(|(name, spots)| Some((name, *spots.first()?)))
        .collect()
});

/// The index of a position in a grid of the Earth that has `cells` cells to a degree. A latitude beyond the
/// grid uses the nearest row.
fn cell([longitude, latitude]: EarthPosition, cells: f64) -> usize {
    let row = ((NORTH - latitude.clamp(SOUTH + 1e-6, NORTH)) * cells) as usize;
    let width = (360.0 * cells) as usize;
    row * width + ((longitude + 180.0).rem_euclid(360.0) * cells) as usize % width
}

fn bit(raster: &[u8], cell: usize) -> bool {
    raster[cell / 8] & (0x80 >> (cell % 8)) != 0
}

pub fn is_land(spot: EarthPosition) -> bool {
    bit(&LAND, cell(spot, LAND_CELLS))
}

pub fn is_wooded(spot: EarthPosition) -> bool {
    bit(&TREES, cell(spot, 20.0))
}

pub fn metres(spot: EarthPosition) -> u16 {
    u16::from(HEIGHTS[cell(spot, 12.0)]) * METRES_A_STEP
}

//! The real geography in `assets/earth`. Each data set is unpacked when it is first used.

use std::io::Read;
use std::sync::LazyLock;

pub const NORTH: f64 = 80.0;
pub const SOUTH: f64 = -60.0;
const METRES_A_STEP: u16 = 56;

/// A position on the Earth: longitude and latitude, in degrees.
pub type EarthPosition = [f64; 2];

fn unpack(bytes: &[u8]) -> Vec<u8> {
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(bytes).read_to_end(&mut unpacked).expect("the asset is sound");
    unpacked
}

/// Parses a list of named features. Each line holds a name, a tab, and pairs of longitude and latitude.
fn gazetteer(text: &[u8]) -> Vec<(String, Vec<EarthPosition>)> {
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
/// The Earth's rivers, the largest first. Each river's points run from source to mouth.
pub static RIVERS: LazyLock<Vec<(String, Vec<EarthPosition>)>> =
    LazyLock::new(|| gazetteer(&unpack(include_bytes!("../../../assets/earth/rivers.gz"))));
/// Straits that are narrower than a hex, each as a line from one open sea to the other.
pub static STRAITS: LazyLock<Vec<(String, Vec<EarthPosition>)>> =
    LazyLock::new(|| gazetteer(include_bytes!("../../../assets/earth/straits.txt")));
/// The Earth's towns, the largest first.
pub static TOWNS: LazyLock<Vec<(String, EarthPosition)>> = LazyLock::new(|| {
    gazetteer(&unpack(include_bytes!("../../../assets/earth/towns.gz")))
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
    bit(&LAND, cell(spot, 24.0))
}

pub fn is_wooded(spot: EarthPosition) -> bool {
    bit(&TREES, cell(spot, 20.0))
}

pub fn metres(spot: EarthPosition) -> u16 {
    u16::from(HEIGHTS[cell(spot, 12.0)]) * METRES_A_STEP
}

//! Fixed irregularity, so that ground looks natural and yet is the same each time that it is drawn.

use std::sync::LazyLock;

use fastnoise_lite::FastNoiseLite;
use glam::IVec2;

use super::Point;

static NOISE: LazyLock<FastNoiseLite> = LazyLock::new(|| {
    let mut noise = FastNoiseLite::with_seed(1757);
    noise.set_frequency(Some(1.0));
    noise
});

/// A value from −1 to 1 that rises and falls smoothly, about once in each unit.
pub fn swell(at: Point) -> f32 {
    NOISE.get_noise_2d(at.x, at.y)
}

/// An offset of up to one unit each way, which changes smoothly from point to point.
pub fn drift(at: Point) -> Point {
    Point::new(swell(at), swell(at + 71.3))
}

/// One point in each cell of a square lattice that covers the rectangle, row by row. Each comes with a number from 0
/// to 99 that looks random.
pub fn scatter([top_left, bottom_right]: [Point; 2], spacing: f32) -> impl Iterator<Item = (Point, u32)> {
    let [first, last] = [top_left, bottom_right].map(|corner| (corner / spacing).floor().as_ivec2());
    let cells = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    cells.map(move |cell| {
        let mut hash = (cell.x as u32).wrapping_mul(0x9E37_79B9) ^ (cell.y as u32).wrapping_mul(0x85EB_CA6B);
        hash = (hash ^ (hash >> 15)).wrapping_mul(0x2C1B_3C6D);
        hash = (hash ^ (hash >> 12)).wrapping_mul(0x297A_2D39);
        let [_, _, x, y] = hash.to_le_bytes();
        let within = Point::new(f32::from(x), f32::from(y)) / 255.0;
        ((cell.as_vec2() + within * 0.9) * spacing, (hash >> 4) % 100)
    })
}

//! The corners of hexes. A river runs from corner to corner.

use glam::DVec2;

use super::{Hex, Hexside};

/// The point where three hexes meet, stored as those hexes in sorted order. Some of the hexes may be just off
/// the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HexCorner([Hex; 3]);

impl HexCorner {
    pub fn between(mut hexes: [Hex; 3]) -> Self {
        hexes.sort();
        Self(hexes)
    }

    pub fn hexes(self) -> [Hex; 3] {
        self.0
    }

    /// The six corners of a hex.
    pub fn around(hex: Hex) -> impl Iterator<Item = Self> {
        let around = hex.neighbours();
        (0..6).map(move |side| Self::between([hex, around[side], around[(side + 1) % 6]]))
    }

    /// The corner nearest to `point`, which is in the coordinates of [`Hex::point`].
    pub fn nearest(point: [f64; 2]) -> Self {
        let hex = Hex::nearest(point);
        Self::around(hex)
            .min_by(|a, b| distance_squared(a.point(), point).total_cmp(&distance_squared(b.point(), point)))
            .unwrap_or(Self([hex; 3]))
    }

    pub fn point(self) -> [f64; 2] {
        (self.0.iter().map(|hex| DVec2::from(hex.point())).sum::<DVec2>() / 3.0).into()
    }

    /// The hexsides that meet at this corner, each with the corner at its other end.
    pub fn ways(self) -> impl Iterator<Item = (Hexside, Self)> {
        let [a, b, c] = self.0;
        [(a, b), (a, c), (b, c)]
            .into_iter()
            .filter_map(|(a, b)| Hexside::between(a, b))
            .filter_map(move |side| Some((side, side.corners().into_iter().find(|&end| end != self)?)))
    }

    pub fn side_to(self, next: Self) -> Option<Hexside> {
        self.ways().find(|way| way.1 == next).map(|way| way.0)
    }
}

/// The square of the distance between two points.
pub fn distance_squared(a: [f64; 2], b: [f64; 2]) -> f64 {
    DVec2::from(a).distance_squared(b.into())
}

impl Hexside {
    pub fn corners(self) -> [HexCorner; 2] {
        let [a, b] = self.hexes();
        self.ends().map(|end| HexCorner::between([a, b, end]))
    }
}

/// The corners that a river's course passes, from source to mouth.
pub fn along(course: &[Hexside]) -> Vec<HexCorner> {
    let Some(first) = course.first() else { return Vec::new() };
    let [a, b] = first.corners();
    let mut corners = vec![if course.get(1).is_some_and(|next| next.corners().contains(&a)) { b } else { a }];
    for side in course {
        let [a, b] = side.corners();
        corners.push(if corners.last() == Some(&b) { a } else { b });
    }
    corners
}

/// Extends a chain of adjacent corners as far as `goal`. If the chain comes back to one of its own corners,
/// the loop is cut out.
pub fn lead(chain: &mut Vec<HexCorner>, goal: HexCorner) {
    let Some(mut here) = chain.last().copied() else { return chain.push(goal) };
    let away = |corner: HexCorner| distance_squared(corner.point(), goal.point());
    while let Some(next) = here
        .ways()
        .map(|way| way.1)
        .min_by(|a, b| away(*a).total_cmp(&away(*b)))
        .filter(|&next| away(next) < away(here))
    {
        if let Some(start_of_loop) = chain.iter().position(|&known| known == next) {
            chain.truncate(start_of_loop);
        }
        chain.push(next);
        here = next;
    }
}

//! An emblem for each country, so that nobody has to tell countries apart by colour alone.

use super::geometry::{circle, polar};
use super::{Colour, Point};

/// The colour and emblem that mark a country's counters and fortresses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    pub colour: Colour,
    pub emblem: Emblem,
}

/// A simple shape, such as a star or a cross, that stands for a country. The number is the country's position
/// in the scenario's list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emblem(pub u8);

const DISTINCT_SHAPES: u8 = 16;

impl Emblem {
    /// The emblem as convex polygons, within a circle of radius 1. After the first sixteen emblems the shapes
    /// repeat, with dots beneath to tell them apart.
    pub fn pieces(self) -> Vec<Vec<Point>> {
        let regular = |sides: u8, radius: f32, turn: f32| -> Vec<Point> {
            (0..sides).map(|side| polar(radius, turn + f32::from(side) / f32::from(sides))).collect()
        };
        let bar = |turn: f32| [-0.04, 0.04, 0.46, 0.54].map(|corner| polar(1.0, turn + corner)).to_vec();
        let wedge = |turn: f32| vec![Point::ZERO, polar(1.0, turn - 0.11), polar(1.0, turn + 0.11)];
        let ray = |turn: f32| {
            vec![Point::ZERO, polar(0.44, turn - 0.1), polar(1.05, turn), polar(0.44, turn + 0.1)]
        };
        let dot = |turn: f32| circle(polar(0.58, turn), 0.38, 10);
        let ring_of = |count: u8, piece: &dyn Fn(f32) -> Vec<Point>, first: f32| {
            (0..count).map(|at| piece(first + f32::from(at) / f32::from(count))).collect()
        };
        let device: Vec<Vec<Point>> = match self.0 % DISTINCT_SHAPES {
            0 => ring_of(5, &ray, 0.0),
            1 => vec![regular(3, 1.0, 0.0)],
            2 => vec![regular(14, 0.68, 0.0)],
            3 => vec![regular(4, 0.95, 0.0)],
            4 => vec![bar(0.125), bar(0.375)],
            5 => vec![regular(4, 0.9, 0.125)],
            6 => vec![bar(0.0), bar(0.25)],
            7 => ring_of(3, &dot, 0.0),
            8 => vec![bar(0.0)],
            9 => vec![regular(3, 1.0, 0.5)],
            10 => vec![bar(0.25)],
            11 => ring_of(2, &wedge, 0.0),
            12 => ring_of(2, &dot, 0.25),
            13 => ring_of(2, &wedge, 0.25),
            14 => vec![bar(0.125)],
            _ => ring_of(3, &wedge, 0.0),
        };
        let pips = self.0 / DISTINCT_SHAPES;
        if pips == 0 {
            return device;
        }
        let raised = device
            .into_iter()
            .map(|piece| piece.into_iter().map(|at| at * 0.68 - Point::new(0.0, 0.3)).collect());
        let pip =
            |at: u8| circle(Point::new((f32::from(at) - f32::from(pips - 1) / 2.0) * 0.52, 0.68), 0.2, 8);
        raised.chain((0..pips).map(pip)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which points of a coarse grid the emblem covers, as a stand-in for how it looks at a small size.
    fn silhouette(emblem: Emblem) -> Vec<bool> {
        let pieces = emblem.pieces();
        let covers = |piece: &Vec<Point>, at: Point| {
            let sides = piece.iter().zip(piece.iter().cycle().skip(1));
            sides.into_iter().all(|(&a, &b)| (b - a).perp_dot(at - a) >= 0.0)
        };
        let steps = || (-8..=8_i8).map(|step| f32::from(step) / 8.0);
        steps()
            .flat_map(|x| steps().map(move |y| Point::new(x, y)))
            .map(|at| pieces.iter().any(|piece| covers(piece, at)))
            .collect()
    }

    #[test]
    fn every_pair_of_countries_differs_by_emblem_as_well_as_colour() {
        let shapes: Vec<_> = (0..64).map(|listed| silhouette(Emblem(listed))).collect();
        for (a, b) in (0..64).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let unlike = shapes[a].iter().zip(&shapes[b]).filter(|(a, b)| a != b).count();
            assert!(unlike >= 5, "{a} and {b} differ at only {unlike} points");
            assert_ne!(Colour::for_country(a), Colour::for_country(b));
        }
    }
}

//! The symbol on each kind of counter, for the screen and for paper.

use serde::{Deserialize, Serialize};

use super::{Colour, Point, Shape, circle};

const FRAME_HEIGHT: f32 = 0.6;
const LINE_WIDTH: f32 = 0.05;

/// The symbol on a counter that shows what kind of force or marker the counter is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CounterSymbol {
    Foot,
    Horse,
    LightFoot,
    LightHorse,
    Guns,
    Engineers,
    Pontoons,
    Wagon,
    Barge,
    Ship,
    Flag,
    Pin,
}

impl CounterSymbol {
    /// The symbol drawn in white, within a frame of 1 by 0.6. Every filled shape in the symbol is convex.
    pub fn shapes(self) -> Vec<Shape> {
        match self {
            Self::Foot => vec![frame(), rising_diagonal(), falling_diagonal()],
            Self::Horse => vec![frame(), rising_diagonal()],
            Self::LightFoot => vec![frame(), rising_diagonal(), falling_diagonal(), light_troops_bar()],
            Self::LightHorse => vec![frame(), rising_diagonal(), light_troops_bar()],
            Self::Guns => vec![
                solid(&[(0.2, 0.28), (1.0, 0.0), (1.02, 0.2), (0.26, 0.6)]),
                line(&[(0.4, 0.55), (0.0, 1.0)]),
                ring(0.52, 0.68, 0.34),
            ],
            Self::Engineers => vec![
                line(&[(0.2, 0.0), (0.66, 0.7)]),
                solid(&[(0.72, 0.46), (0.92, 0.8), (0.86, 1.08), (0.7, 1.04), (0.54, 0.76)]),
                line(&[(0.72, 0.1), (0.15, 1.0)]),
                line(&[(0.5, 0.0), (0.74, 0.06), (0.9, 0.36)]),
            ],
            Self::Pontoons => {
                let boat =
                    |x: f32| solid(&[(x - 0.14, 0.5), (x + 0.14, 0.5), (x + 0.07, 0.9), (x - 0.07, 0.9)]);
                let deck = solid(&[(0.0, 0.15), (1.0, 0.15), (1.0, 0.35), (0.0, 0.35)]);
                vec![deck, boat(0.17), boat(0.5), boat(0.83)]
            }
            Self::Wagon => vec![
                solid(&[(0.1, 0.2), (0.24, 0.0), (0.72, 0.0), (0.86, 0.2), (0.86, 0.58), (0.1, 0.58)]),
                ring(0.28, 0.82, 0.2),
                ring(0.68, 0.82, 0.2),
            ],
            Self::Barge => vec![
                solid(&[(0.0, 0.62), (1.0, 0.62), (0.85, 1.05), (0.15, 1.05)]),
                solid(&[(0.25, 0.25), (0.6, 0.25), (0.6, 0.52), (0.25, 0.52)]),
                line(&[(0.72, 0.6), (0.92, 0.0)]),
            ],
            Self::Flag => vec![
                line(&[(0.2, -0.1), (0.2, 1.1)]),
                solid(&[(0.2, -0.1), (0.85, -0.1), (0.85, 0.55), (0.2, 0.55)]),
            ],
            Self::Pin => vec![ring(0.5, 0.25, 0.36), line(&[(0.5, 0.6), (0.5, 1.15)])],
            Self::Ship => vec![
                solid(&[(0.0, 0.74), (1.0, 0.74), (0.8, 1.05), (0.12, 1.05)]),
                solid(&[(0.38, -0.1), (0.58, -0.1), (0.64, 0.64), (0.34, 0.64)]),
                solid(&[(0.12, 0.2), (0.26, 0.2), (0.28, 0.64), (0.08, 0.64)]),
                solid(&[(0.7, 0.05), (1.0, 0.64), (0.7, 0.64)]),
            ],
        }
    }
}

fn frame() -> Shape {
    line(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)])
}

fn rising_diagonal() -> Shape {
    line(&[(0.0, 1.0), (1.0, 0.0)])
}

fn falling_diagonal() -> Shape {
    line(&[(0.0, 0.0), (1.0, 1.0)])
}

fn light_troops_bar() -> Shape {
    solid(&[(0.0, 0.0), (0.2, 0.0), (0.2, 1.0), (0.0, 1.0)])
}

fn line(through: &[(f32, f32)]) -> Shape {
    Shape::Line { points: in_frame(through), width: LINE_WIDTH, colour: Colour::WHITE, is_closed: false }
}

fn solid(outline: &[(f32, f32)]) -> Shape {
    Shape::Fill { outline: in_frame(outline), colour: Colour::WHITE }
}

fn ring(x: f32, y: f32, radius: f32) -> Shape {
    let points = circle(Point::new(x, y * FRAME_HEIGHT), radius * FRAME_HEIGHT, 12);
    Shape::Line { points, width: LINE_WIDTH, colour: Colour::WHITE, is_closed: true }
}

/// Turns fractions of a symbol's width and height into points within the symbol's frame.
fn in_frame(fractions: &[(f32, f32)]) -> Vec<Point> {
    fractions.iter().map(|&(x, y)| Point::new(x, y * FRAME_HEIGHT)).collect()
}

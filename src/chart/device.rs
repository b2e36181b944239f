//! The picture on each kind of counter, for the screen and for paper.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::{Colour, Point, Shape, circle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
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

impl Device {
    /// In white, within a frame of 1 by 0.6. Each fill is convex.
    pub fn shapes(self) -> Vec<Shape> {
        let shapes = RefCell::new(Vec::new());
        let colour = Colour::WHITE;
        let points = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| Point::new(x, y * 0.6)).collect();
        let stroke = |points, is_closed| {
            shapes.borrow_mut().push(Shape::Line { points, width: 0.05, colour, is_closed })
        };
        let line = |through: &[(f32, f32)]| stroke(points(through), false);
        let solid = |outline: &[(f32, f32)]| {
            shapes.borrow_mut().push(Shape::Fill { outline: points(outline), colour })
        };
        let wheel =
            |x: f32, y: f32, radius: f32| stroke(circle(Point::new(x, y * 0.6), radius * 0.6, 12), true);
        match self {
            Self::Foot | Self::Horse | Self::LightFoot | Self::LightHorse => {
                line(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)]);
                line(&[(0.0, 1.0), (1.0, 0.0)]);
                if matches!(self, Self::Foot | Self::LightFoot) {
                    line(&[(0.0, 0.0), (1.0, 1.0)]);
                }
                if matches!(self, Self::LightFoot | Self::LightHorse) {
                    solid(&[(0.0, 0.0), (0.2, 0.0), (0.2, 1.0), (0.0, 1.0)]);
                }
            }
            Self::Guns => {
                solid(&[(0.2, 0.28), (1.0, 0.0), (1.02, 0.2), (0.26, 0.6)]);
                line(&[(0.4, 0.55), (0.0, 1.0)]);
                wheel(0.52, 0.68, 0.34);
            }
            Self::Engineers => {
                line(&[(0.2, 0.0), (0.66, 0.7)]);
                solid(&[(0.72, 0.46), (0.92, 0.8), (0.86, 1.08), (0.7, 1.04), (0.54, 0.76)]);
                line(&[(0.72, 0.1), (0.15, 1.0)]);
                line(&[(0.5, 0.0), (0.74, 0.06), (0.9, 0.36)]);
            }
            Self::Pontoons => {
                solid(&[(0.0, 0.15), (1.0, 0.15), (1.0, 0.35), (0.0, 0.35)]);
                [0.17, 0.5, 0.83].into_iter().for_each(|x| {
                    solid(&[(x - 0.14, 0.5), (x + 0.14, 0.5), (x + 0.07, 0.9), (x - 0.07, 0.9)])
                });
            }
            Self::Wagon => {
                solid(&[(0.1, 0.2), (0.24, 0.0), (0.72, 0.0), (0.86, 0.2), (0.86, 0.58), (0.1, 0.58)]);
                wheel(0.28, 0.82, 0.2);
                wheel(0.68, 0.82, 0.2);
            }
            Self::Barge => {
                solid(&[(0.0, 0.62), (1.0, 0.62), (0.85, 1.05), (0.15, 1.05)]);
                solid(&[(0.25, 0.25), (0.6, 0.25), (0.6, 0.52), (0.25, 0.52)]);
                line(&[(0.72, 0.6), (0.92, 0.0)]);
            }
            Self::Flag => {
                line(&[(0.2, -0.1), (0.2, 1.1)]);
                solid(&[(0.2, -0.1), (0.85, -0.1), (0.85, 0.55), (0.2, 0.55)]);
            }
            Self::Pin => {
                wheel(0.5, 0.25, 0.36);
                line(&[(0.5, 0.6), (0.5, 1.15)]);
            }
            Self::Ship => {
                solid(&[(0.0, 0.74), (1.0, 0.74), (0.8, 1.05), (0.12, 1.05)]);
                solid(&[(0.38, -0.1), (0.58, -0.1), (0.64, 0.64), (0.34, 0.64)]);
                solid(&[(0.12, 0.2), (0.26, 0.2), (0.28, 0.64), (0.08, 0.64)]);
                solid(&[(0.7, 0.05), (1.0, 0.64), (0.7, 0.64)]);
            }
        }
        shapes.into_inner()
    }
}

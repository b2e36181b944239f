//! A small plan of a siege: the fortress, and the trenches that creep towards it. Every filled shape is convex.

use super::geometry::{circle, polar, rectangle};
use super::{Colour, Livery, MapDrawingLayer, Point};

/// The top left and bottom right of the plan.
pub const SIEGE_PLAN_BOUNDS: [Point; 2] = [Point::new(-1.5, -1.45), Point::new(6.5, 1.45)];
/// How far each parallel is from the middle of the fortress, the first one first.
const PARALLELS: [f32; 3] = [4.7, 3.3, 1.95];
const CAMP: f32 = 5.7;
const EARTH: Colour = Colour::rgb(0x86663A);

/// How a siege stands.
pub struct SiegeToDraw {
    pub bastions: u8,
    pub holder: Livery,
    pub besieger: Colour,
    /// The share of the work to a breach that is done. `None` if there are no trenches.
    pub progress: Option<f32>,
}

impl SiegeToDraw {
    pub fn draw(&self) -> MapDrawingLayer {
        let mut plan = MapDrawingLayer::default();
        let [top_left, bottom_right] = SIEGE_PLAN_BOUNDS;
        plan.figure(rectangle(top_left, bottom_right), Colour::rgb(0xF1E7CC), 0.03, EARTH);
        self.draw_the_fortress(&mut plan);
        for (column, row) in (0..2_u8).flat_map(|column| (0..7_u8).map(move |row| (column, row))) {
            let at = Point::new(CAMP + 0.15 + f32::from(column) * 0.35, (f32::from(row) - 3.0) * 0.35);
            let tent = [(0.0, -0.12), (0.12, 0.1), (-0.12, 0.1)].map(|corner| at + Point::from(corner));
            plan.figure(tent.into(), self.besieger, 0.015, Colour::INK);
        }
        if let Some(progress) = self.progress {
            self.draw_the_trenches(&mut plan, progress.min(1.0));
        }
        plan
    }

    fn draw_the_fortress(&self, plan: &mut MapDrawingLayer) {
        let bastion = |index: u8, size: f32| {
            // The trenches come from the right, so two bastions flank that side.
            let turn = |offset: f32| 0.25 + (f32::from(index) + 0.5 + offset) / f32::from(self.bastions);
            [(0.62, -0.22), (0.8, -0.2), (1.0, 0.0), (0.8, 0.2), (0.62, 0.22)]
                .map(|(share, offset)| polar(size * share, turn(offset)))
        };
        let trace = |size| Vec::from_iter((0..self.bastions).flat_map(|index| bastion(index, size)));
        plan.outline(trace(1.2), 0.13, Colour::rgb(0x9CC2D6));
        plan.fill(circle(Point::ZERO, 0.67, 24), Colour::PAPER);
        for index in 0..self.bastions {
            plan.fill(bastion(index, 1.08), Colour::PAPER);
        }
        plan.outline(trace(1.08), 0.05, Colour::INK);
        plan.fill(circle(Point::ZERO, 0.42, 24), self.holder.colour);
        for piece in self.holder.emblem.pieces() {
            plan.fill(Vec::from_iter(piece.into_iter().map(|point| point * 0.28)), Colour::PAPER);
        }
    }

    fn draw_the_trenches(&self, plan: &mut MapDrawingLayer, progress: f32) {
        let head = PARALLELS[0] + (1.25 - PARALLELS[0]) * progress;
        for distance in PARALLELS {
            let on_it = |y: f32| Point::new((distance * distance - y * y).sqrt(), y);
            let arc: Vec<_> = (-8..=8_i8).map(|step| on_it(f32::from(step) * 0.155)).collect();
            if distance < head {
                plan.dashes(&arc, 0.07, 0.02, EARTH);
                continue;
            }
            plan.line(arc, 0.09, self.besieger);
            for y in [-1.0, 0.0, 1.0] {
                let at = on_it(y) - Point::X * 0.12;
                plan.figure(
                    rectangle(at - Point::new(0.08, 0.15), at + Point::new(0.08, 0.15)),
                    EARTH,
                    0.02,
                    Colour::INK,
                );
                for barrel in [-0.07, 0.07] {
                    plan.line([at + Point::Y * barrel, at + Point::new(-0.24, barrel)], 0.04, Colour::INK);
                }
            }
        }
        for side in [-1.0, 1.0] {
            let turns =
                (0..40_u8).map(|turn| (turn, CAMP - f32::from(turn) * 0.17)).take_while(|&(_, x)| x >= head);
            let sap = turns
                .map(|(turn, x)| Point::new(x, side * (0.5 + x * if turn % 2 == 0 { 0.04 } else { -0.04 })));
            plan.line(Vec::from_iter(sap), 0.04, self.besieger);
        }
        if progress >= 1.0 {
            for (x, y, size) in
                [(0.62, 0.0, 0.17), (0.82, 0.08, 0.1), (0.8, -0.12, 0.08), (0.98, -0.02, 0.06)]
            {
                plan.fill(circle(Point::new(x, y), size, 7), Colour::RED);
            }
        }
    }
}

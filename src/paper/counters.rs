//! Counters on paper: on a printed map, or in sheets to cut out.

use super::page::MARGIN;
use super::{PaperSize, PrintoutPage};
use crate::chart::{Colour, Livery, Point, Shape, TextStyle, Typeface};

/// The side of a counter on a sheet of counters, in points.
const COUNTER_SIDE: f32 = 45.0;

/// A square counter for one force, as it is printed.
#[derive(Clone)]
pub struct PaperCounter {
    pub livery: Livery,
    pub caption: String,
    pub strength: String,
    /// The symbol for the kind of force, drawn in a frame of 1 by 0.6.
    pub device: Vec<Shape>,
}

impl PaperCounter {
    /// Draws the counter with its top left at `corner`, and `side` points wide.
    pub(super) fn draw(&self, page: &mut PrintoutPage, corner: Point, side: f32) {
        let at = |x, y| corner + Point::new(x, y) * side;
        page.rectangle(corner, Point::splat(side), Some(self.livery.colour), Some(Colour::INK));
        for (text, y, size) in [(&self.caption, 0.15, 0.22), (&self.strength, 0.84, 0.28)] {
            let style = TextStyle { face: Typeface::Text, size: side * size, ink: Colour::WHITE };
            page.centred(text, at(0.5, y), style.fitted(text, side * 0.92), None);
        }
        for shape in &self.device {
            page.shape(shape, at(0.38, 0.34), side * 0.48);
        }
        for outline in self.livery.emblem.pieces() {
            page.shape(&Shape::Fill { outline, colour: Colour::WHITE }, at(0.19, 0.48), side * 0.11);
        }
    }
}

/// Lays counters out in rows, for cutting out. Each of `lists` starts a new row.
pub fn counter_sheets(lists: &[Vec<PaperCounter>], paper: PaperSize, caption: &str) -> Vec<PrintoutPage> {
    let size = paper.points();
    let pitch = COUNTER_SIDE + 2.0;
    let counters_a_page = ((size - 2.0 * MARGIN) / pitch).as_usizevec2();
    let rows: Vec<_> = lists.iter().flat_map(|list| list.chunks(counters_a_page.x)).collect();
    let page = |rows: &[&[PaperCounter]]| {
        let mut page = PrintoutPage::new(size);
        for (row, counters) in rows.iter().enumerate() {
            for (column, counter) in counters.iter().enumerate() {
                counter.draw(&mut page, MARGIN + Point::new(column as f32, row as f32) * pitch, COUNTER_SIDE);
            }
        }
        page.caption(caption);
        page
    };
    rows.chunks(counters_a_page.y).map(page).collect()
}

//! Setting a document in columns, over as many pages as it takes.

use super::page::{Face, MARGIN, Type};
use super::{Block, Document, Page, Size};
use crate::chart::{Colour, Point};

const GUTTER: f32 = 16.0;
const PADDING: f32 = 3.0;
const NAVY: Colour = Colour::rgb(0x24406F);
const STRIPE: Colour = Colour::rgb(0xF1EBDA);

struct Setter {
    pages: Vec<Page>,
    paper: Point,
    columns: u8,
    size: f32,
    column: u8,
    y: f32,
}

impl Document {
    /// `size` is that of its plain text, in points. Each page has `caption` and its number at the foot.
    pub fn set(&self, paper: Size, columns: u8, size: f32, caption: &str) -> Vec<Page> {
        let paper = paper.points();
        let mut setter = Setter { pages: vec![Page::new(paper)], paper, columns, size, column: 0, y: MARGIN };
        let style = |face, times: f32, ink| Type { face, size: size * times, ink };
        for (at, block) in self.0.iter().enumerate() {
            match block {
                Block::Title(text) => setter.paragraph(text, style(Face::Capitals, 1.9, NAVY), 0.0, 0.0),
                Block::Heading(text) => {
                    let rows = if let Some(Block::Table(rows)) = self.0.get(at + 1) { rows.len() } else { 0 };
                    setter.make_room(size * 3.0 + setter.first_rows(rows).max(size * 4.0));
                    setter.paragraph(text, style(Face::Capitals, 1.25, NAVY), 0.7, 0.0);
                }
                Block::Text(text) => setter.paragraph(text, style(Face::Text, 1.0, Colour::INK), 0.25, 0.0),
                Block::Aside(text) => {
                    setter.paragraph(text, style(Face::Italic, 0.92, Colour::rgb(0x5A4E3C)), 0.0, size)
                }
                Block::Table(rows) => setter.table(rows, &setter.widths(rows), false),
                Block::Form(shares, rows) => setter.table(
                    rows,
                    &shares.iter().map(|share| share * setter.width()).collect::<Vec<_>>(),
                    true,
                ),
            }
        }
        let count = setter.pages.len();
        for (number, page) in (1..).zip(&mut setter.pages) {
            page.caption(&if count > 1 {
                format!("{caption}. Page {number} of {count}")
            } else {
                caption.into()
            });
        }
        setter.pages
    }
}

impl Setter {
    fn width(&self) -> f32 {
        (self.paper.x - 2.0 * MARGIN + GUTTER) / f32::from(self.columns) - GUTTER
    }

    fn left(&self) -> f32 {
        MARGIN + f32::from(self.column) * (self.width() + GUTTER)
    }

    fn page(&mut self) -> &mut Page {
        let last = self.pages.len() - 1;
        &mut self.pages[last]
    }

    /// Returns whether that took a new column.
    fn make_room(&mut self, height: f32) -> bool {
        let is_full = self.y + height > self.paper.y - MARGIN && self.y > MARGIN;
        if is_full {
            self.column = (self.column + 1) % self.columns;
            self.y = MARGIN;
            self.pages.extend((self.column == 0).then(|| Page::new(self.paper)));
        }
        is_full
    }

    fn paragraph(&mut self, text: &str, style: Type, space_before: f32, indent: f32) {
        self.y += space_before * self.size;
        for line in style.wrap(text, self.width() - indent) {
            self.make_room(style.size * 1.2);
            self.y += style.size * 1.2;
            let at = Point::new(self.left() + indent, self.y - style.size * 0.28);
            self.page().text(&line, at, style, None);
        }
    }

    /// Short columns get what they ask, and the long ones share the rest without breaking a word.
    fn widths(&self, rows: &[Vec<String>]) -> Vec<f32> {
        let style = Type::new(Face::Text, self.size);
        let span = |column: usize| {
            let cells = || rows.iter().filter_map(move |row| row.get(column));
            let room = |text: &str| style.width(text) + 2.0 * PADDING + 2.0;
            let longest_word = cells().flat_map(|cell| cell.split(' ')).map(room).fold(0.0, f32::max);
            Some((
                longest_word.min(self.width() / 4.0),
                cells().map(|cell| room(cell) + 2.0).reduce(f32::max)?,
            ))
        };
        let spans: Vec<_> = (0..).map_while(span).collect();
        let widths = |most: f32| spans.iter().map(move |&(least, wanted)| wanted.min(most).max(least));
        let mut most = self.width();
        while most > 1.0 && widths(most).sum::<f32>() > self.width() {
            most *= 0.98;
        }
        widths(most).collect()
    }

    /// The room that a table needs before it is begun.
    fn first_rows(&self, rows: usize) -> f32 {
        self.size * 1.5 * rows.min(10) as f32
    }

    fn table(&mut self, rows: &[Vec<String>], widths: &[f32], is_ruled: bool) {
        self.y += self.size * 0.4;
        self.make_room(self.first_rows(rows.len()));
        for (index, row) in rows.iter().enumerate() {
            if self.make_room(self.height(row, widths, is_ruled)) && index > 0 {
                self.row(&rows[0], widths, 0, is_ruled);
            }
            self.row(row, widths, index, is_ruled);
        }
        self.y += self.size * 0.2;
    }

    fn height(&self, row: &[String], widths: &[f32], is_ruled: bool) -> f32 {
        let lines = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| Type::new(Face::Text, self.size).wrap(cell, width - 2.0 * PADDING).len());
        (lines.max().unwrap_or(1) as f32 * self.size * 1.15 + self.size * 0.25).max(if is_ruled {
            24.0
        } else {
            0.0
        })
    }

    fn row(&mut self, row: &[String], widths: &[f32], index: usize, is_ruled: bool) {
        let size = self.size;
        let height = self.height(row, widths, is_ruled);
        let style = Type::new(if index == 0 { Face::Italic } else { Face::Text }, size);
        let mut corner = Point::new(self.left(), self.y);
        for (cell, &width) in row.iter().zip(widths) {
            let fill = (index == 0 || (!is_ruled && index.is_multiple_of(2))).then_some(STRIPE);
            self.page().rectangle(
                corner,
                Point::new(width + if is_ruled { 0.0 } else { 0.3 }, height),
                fill,
                is_ruled.then_some(Colour::INK),
            );
            for (line, text) in (1_u16..).zip(Type::new(Face::Text, size).wrap(cell, width - 2.0 * PADDING)) {
                self.page().text(
                    &text,
                    corner + Point::new(PADDING, (f32::from(line) * 1.15 - 0.15) * size),
                    style,
                    None,
                );
            }
            corner.x += width;
        }
        self.y += height;
    }
}

//! Laying a document out in columns, over as many pages as the document needs.

use std::sync::Arc;

use super::labels::{LABEL_HEIGHT, LABELS_IN_A_ROW};
use super::page::{MARGIN, PrintedPageElement};
use super::{DocumentBlock, PaperSize, PrintableDocument, PrintoutPage, UnitLabel};
use crate::chart::{Colour, Point, TextStyle, Typeface};

/// Stands in a table's cell for a box to tick. The fonts lack it, so it is drawn.
pub const TICK_BOX: char = '☐';
/// The gap between a page's columns of text, in points.
const GUTTER: f32 = 16.0;
/// The space at each side of the text in a table's cell, in points.
const PADDING: f32 = 3.0;
/// The least height of a row in a form that is filled in by hand, in points.
const HANDWRITING_HEIGHT: f32 = 24.0;
/// The width of the margin in which a list's terms stand, in times the size of the text.
const TERM_WIDTH: f32 = 8.4;
/// A table with up to this many rows, such as an army's list, is not split between columns.
const ROWS_KEPT_TOGETHER: usize = 18;
/// This many rows of labels are kept with their heading.
const LABEL_ROWS_KEPT_TOGETHER: usize = 8;
const NAVY: Colour = Colour::rgb(0x24406F);
const FADED_INK: Colour = Colour::rgb(0x5A4E3C);
const STRIPE: Colour = Colour::rgb(0xF1EBDA);

/// Lays a document's paragraphs and tables onto pages, keeping track of the column and height reached.
struct Typesetter {
    pages: Vec<PrintoutPage>,
    paper: Point,
    columns: u8,
    /// The size of ordinary text, in points.
    size: f32,
    column: u8,
    y: f32,
}

impl PrintableDocument {
    /// Lays the document out as pages. `size` is the size of ordinary text, in points. Each page has
    /// `caption` and the page number at its foot.
    pub fn set(&self, paper: PaperSize, columns: u8, size: f32, caption: &str) -> Vec<PrintoutPage> {
        let paper = paper.points();
        let mut typesetter =
            Typesetter { pages: vec![PrintoutPage::new(paper)], paper, columns, size, column: 0, y: MARGIN };
        let style = |face, times: f32, ink| TextStyle { face, size: size * times, ink };
        for (at, block) in self.0.iter().enumerate() {
            match block {
                DocumentBlock::Title(text) => {
                    typesetter.paragraph(text, style(Typeface::Capitals, 1.9, NAVY), 0.0, 0.0)
                }
                DocumentBlock::Heading(text) => {
                    let room_for_the_next = match self.0.get(at + 1) {
                        Some(DocumentBlock::Table(rows)) => typesetter.room_to_begin_table(rows.len()),
                        Some(DocumentBlock::Figure(page, _)) => typesetter.room_for_figure(page),
                        Some(DocumentBlock::Labels(labels)) => {
                            labels.len().div_ceil(LABELS_IN_A_ROW).min(LABEL_ROWS_KEPT_TOGETHER) as f32
                                * LABEL_HEIGHT
                        }
                        // A table stays with its heading, even with a paragraph between them.
                        Some(DocumentBlock::Text(_)) => match self.0.get(at + 2) {
                            Some(DocumentBlock::Table(rows)) => {
                                typesetter.room_to_begin_table(rows.len()) + size * 3.0
                            }
                            _ => 0.0,
                        },
                        _ => 0.0,
                    };
                    typesetter.make_room(size * 3.0 + room_for_the_next.max(size * 4.0));
                    typesetter.paragraph(text, style(Typeface::Capitals, 1.25, NAVY), 0.7, 0.0);
                }
                DocumentBlock::Text(text) => {
                    typesetter.paragraph(text, style(Typeface::Text, 1.0, Colour::INK), 0.25, 0.0)
                }
                DocumentBlock::Aside(text) => {
                    typesetter.paragraph(text, style(Typeface::Italic, 0.92, FADED_INK), 0.0, size)
                }
                DocumentBlock::Figure(page, caption) => {
                    typesetter.figure(page);
                    typesetter.paragraph(caption, style(Typeface::Italic, 0.92, FADED_INK), 0.2, 0.0);
                }
                DocumentBlock::Terms(terms) => terms.iter().for_each(|entry| typesetter.term(entry)),
                DocumentBlock::Labels(labels) => typesetter.labels(labels),
                DocumentBlock::NewPage => {
                    typesetter.make_room(f32::INFINITY);
                }
                DocumentBlock::Table(rows) => typesetter.table(rows, &typesetter.column_widths(rows), false),
                DocumentBlock::Form(shares, rows) => typesetter.table(
                    rows,
                    &shares.iter().map(|share| share * typesetter.width()).collect::<Vec<_>>(),
                    true,
                ),
            }
        }
        let count = typesetter.pages.len();
        for (number, page) in (1..).zip(&mut typesetter.pages) {
            page.caption(&if count > 1 {
                format!("{caption}. Page {number} of {count}")
            } else {
                caption.into()
            });
        }
        typesetter.pages
    }
}

impl Typesetter {
    fn width(&self) -> f32 {
        (self.paper.x - 2.0 * MARGIN + GUTTER) / f32::from(self.columns) - GUTTER
    }

    fn left(&self) -> f32 {
        MARGIN + f32::from(self.column) * (self.width() + GUTTER)
    }

    fn page(&mut self) -> &mut PrintoutPage {
        let last = self.pages.len() - 1;
        &mut self.pages[last]
    }

    /// Moves to a new column or page if `height` will not fit in the current column. Returns true if it
    /// moved.
    fn make_room(&mut self, height: f32) -> bool {
        let is_full = self.y + height > self.paper.y - MARGIN && self.y > MARGIN;
        if is_full {
            self.column = (self.column + 1) % self.columns;
            self.y = MARGIN;
            if self.column == 0 {
                self.pages.push(PrintoutPage::new(self.paper));
            }
        }
        is_full
    }

    fn paragraph(&mut self, text: &str, style: TextStyle, space_before: f32, indent: f32) {
        self.y += space_before * self.size;
        let lines = style.wrap(text, self.width() - indent);
        let count = lines.len();
        for (index, line) in lines.into_iter().enumerate() {
            // Neither the first line nor the last is left on a page by itself.
            let lines_to_keep = if count > 1 && (index == 0 || index + 2 == count) { 2.0 } else { 1.0 };
            self.make_room(style.size * 1.2 * lines_to_keep);
            self.y += style.size * 1.2;
            let at = Point::new(self.left() + indent, self.y - style.size * 0.28);
            self.page().text(&line, at, style, None);
        }
    }

    /// Sets a paragraph with its term in the margin, and keeps the two on one page.
    fn term(&mut self, [term, text]: &[String; 2]) {
        let indent = TERM_WIDTH * self.size;
        let margin = TextStyle::new(Typeface::Capitals, self.size).in_ink(NAVY);
        let body = TextStyle::new(Typeface::Text, self.size);
        let terms = margin.wrap(term, indent - PADDING);
        let lines = terms.len().max(body.wrap(text, self.width() - indent).len());
        self.y += self.size * 0.3;
        self.make_room(lines as f32 * self.size * 1.2);
        let top = self.y;
        terms.iter().for_each(|line| self.paragraph(line, margin, 0.0, 0.0));
        let below_the_term = std::mem::replace(&mut self.y, top);
        self.paragraph(text, body, 0.0, indent);
        self.y = self.y.max(below_the_term);
    }

    fn labels(&mut self, labels: &[UnitLabel]) {
        let width = self.width() / LABELS_IN_A_ROW as f32;
        self.y += self.size * 0.5;
        for row in labels.chunks(LABELS_IN_A_ROW) {
            self.make_room(LABEL_HEIGHT);
            for (column, label) in row.iter().enumerate() {
                let corner = Point::new(self.left() + column as f32 * width, self.y);
                label.draw(self.page(), corner, width);
            }
            self.y += LABEL_HEIGHT;
        }
    }

    /// A figure is as wide as the text, unless it would then take over half the page's height.
    fn figure_scale(&self, figure: &PrintoutPage) -> f32 {
        (Point::new(self.width(), self.paper.y * 0.5) / figure.size).min_element()
    }

    /// The height of a figure with a caption of two lines.
    fn room_for_figure(&self, figure: &PrintoutPage) -> f32 {
        figure.size.y * self.figure_scale(figure) + self.size * 3.0
    }

    fn figure(&mut self, figure: &Arc<PrintoutPage>) {
        self.make_room(self.room_for_figure(figure));
        let scale = self.figure_scale(figure);
        let corner =
            Point::new(self.left() + (self.width() - figure.size.x * scale) / 2.0, self.y + self.size * 0.5);
        self.page().marks.push(PrintedPageElement::Figure { page: figure.clone(), corner, scale });
        self.y = corner.y + figure.size.y * scale;
    }

    /// The width of each of a table's columns. Short columns get all the room that they need, and long
    /// columns share the rest.
    fn column_widths(&self, rows: &[Vec<String>]) -> Vec<f32> {
        let style = TextStyle::new(Typeface::Text, self.size);
        let span = |column: usize| {
            let cells = || {
                rows.iter().filter(|row| row.len() == rows[0].len()).filter_map(move |row| row.get(column))
            };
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

    /// The height that must be free before a table is begun.
    fn room_to_begin_table(&self, rows: usize) -> f32 {
        self.size * 1.5 * rows.min(ROWS_KEPT_TOGETHER) as f32
    }

    fn table(&mut self, rows: &[Vec<String>], widths: &[f32], is_ruled: bool) {
        self.y += self.size * 0.4;
        self.make_room(self.room_to_begin_table(rows.len()));
        for (index, row) in rows.iter().enumerate() {
            let is_a_subheading = row.len() == 1 && widths.len() > 1;
            let height =
                if is_a_subheading { self.size * 5.0 } else { self.row_height(row, widths, is_ruled) };
            if self.make_room(height) && index > 0 {
                self.row(&rows[0], widths, 0, is_ruled);
            }
            if is_a_subheading {
                self.paragraph(
                    &row[0],
                    TextStyle::new(Typeface::Capitals, self.size).in_ink(NAVY),
                    0.2,
                    PADDING,
                );
            } else {
                self.row(row, widths, index, is_ruled);
            }
        }
        self.y += self.size * 0.2;
    }

    fn row_height(&self, row: &[String], widths: &[f32], is_ruled: bool) -> f32 {
        let lines = row.iter().zip(widths).map(|(cell, width)| {
            TextStyle::new(Typeface::Text, self.size).wrap(cell, width - 2.0 * PADDING).len()
        });
        let height = lines.max().unwrap_or(1) as f32 * self.size * 1.15 + self.size * 0.25;
        // A row that is only read or ticked needs no room for writing.
        let is_written_in = row.iter().any(|cell| cell.is_empty() || cell.contains("__"));
        match (is_ruled, is_written_in) {
            (true, true) => height.max(HANDWRITING_HEIGHT),
            (true, false) => height + self.size * 0.1,
            (false, _) => height,
        }
    }

    fn line_of_a_cell(&mut self, text: &str, mut at: Point, style: TextStyle) {
        for (index, words) in text.split(TICK_BOX).enumerate() {
            if index > 0 {
                let side = style.size * 0.9;
                self.page().rectangle(
                    at - Point::Y * side * 0.85,
                    Point::splat(side),
                    None,
                    Some(Colour::INK),
                );
                at.x += style.size;
            }
            let indent = style.width(&words[..words.len() - words.trim_start().len()]);
            self.page().text(words, at + Point::X * indent, style, None);
            at.x += style.width(words);
        }
    }

    fn row(&mut self, row: &[String], widths: &[f32], index: usize, is_ruled: bool) {
        let size = self.size;
        let height = self.row_height(row, widths, is_ruled);
        let style = TextStyle::new(if index == 0 { Typeface::Italic } else { Typeface::Text }, size);
        let mut corner = Point::new(self.left(), self.y);
        for (cell, &width) in row.iter().zip(widths) {
            let fill = (index == 0 || (!is_ruled && index.is_multiple_of(2))).then_some(STRIPE);
            self.page().rectangle(
                corner,
                Point::new(width + if is_ruled { 0.0 } else { 0.3 }, height),
                fill,
                is_ruled.then_some(Colour::INK),
            );
            let lines = TextStyle::new(Typeface::Text, size).wrap(cell, width - 2.0 * PADDING);
            let spare = height - (lines.len() as f32 * 1.15 + 0.25) * size;
            let drop = if is_ruled { spare / 2.0 } else { 0.0 };
            for (line, text) in (1_u16..).zip(lines) {
                self.line_of_a_cell(
                    &text,
                    corner + Point::new(PADDING, drop + (f32::from(line) * 1.15 - 0.15) * size),
                    style,
                );
            }
            corner.x += width;
        }
        self.y += height;
    }
}

//! One page to be printed, as a list of the shapes and text on it.

use std::sync::Arc;

use super::fonts::{TextStyle, Typeface};
use crate::chart::{self, Colour, Point, Shape};
use crate::files::spelt_enum;

/// The blank border at each edge of a page, in points.
pub const MARGIN: f32 = 36.0;

spelt_enum! {
    /// A standard size of printer paper.
    #[derive(Default)]
    PaperSize as "paper" { #[default] A4, Letter }
}

impl PaperSize {
    /// The width and height of an upright sheet, in points.
    pub fn points(self) -> Point {
        match self {
            Self::A4 => Point::new(595.3, 841.9),
            Self::Letter => Point::new(612.0, 792.0),
        }
    }
}

/// One page of a printout. Positions on the page are in points from its top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct PrintoutPage {
    pub size: Point,
    /// What is drawn on the page, from the bottom layer to the top.
    pub(super) marks: Vec<PrintedPageElement>,
}

/// One thing that is drawn on a printed page.
#[derive(Clone, Debug, PartialEq)]
pub enum PrintedPageElement {
    Shape(Shape),
    /// Shapes of one colour and line width, drawn as a single path because that is far cheaper.
    AlikeShapes(Vec<Shape>),
    /// A small picture that recurs, such as a hex's trees, with its origin moved to `at`.
    /// A PDF stores the picture only once.
    Stamp {
        picture: Arc<[Shape]>,
        at: Point,
    },
    Text(TextLine),
}

/// One line of text at its position on a printed page.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    pub text: String,
    /// The left end of the text's baseline.
    pub at: Point,
    pub style: TextStyle,
    /// The colour of an outline that sets the letters off from the map behind them.
    pub halo: Option<Colour>,
}

impl TextLine {
    pub fn halo_width(&self) -> f32 {
        self.style.size / 4.0
    }
}

/// The width and height of a picture that has `pages` one under another, in points.
pub fn stacked_size(pages: &[PrintoutPage]) -> Point {
    let width = pages.iter().map(|page| page.size.x).fold(1.0, f32::max);
    Point::new(width, pages.iter().map(|page| page.size.y).sum())
}

impl PrintoutPage {
    pub fn new(size: Point) -> Self {
        Self { size, marks: Vec::new() }
    }

    /// The page as SVG, in which a test can look for text.
    #[cfg(test)]
    pub fn svg(&self) -> String {
        String::from_utf8(super::svg::of_marks(self.size, &self.marks).unwrap()).unwrap()
    }

    /// Adds a line of text whose baseline begins at `at`. Characters that XML forbids are left out.
    pub(super) fn text(&mut self, text: &str, at: Point, style: TextStyle, halo: Option<Colour>) {
        let is_legal = |letter: &char| !letter.is_control() && !matches!(letter, '\u{FFFE}' | '\u{FFFF}');
        let text: String = text.trim().chars().filter(is_legal).collect();
        if !text.is_empty() {
            self.marks.push(PrintedPageElement::Text(TextLine { text, at, style, halo }));
        }
    }

    /// Adds a line of text whose middle is at `at`.
    pub(super) fn centred(&mut self, text: &str, at: Point, style: TextStyle, halo: Option<Colour>) {
        self.text(text, at - Point::new(style.width(text) / 2.0, -style.size * 0.3), style, halo);
    }

    /// Adds `shape`, enlarged by `scale` and then moved by `origin`.
    pub(super) fn shape(&mut self, shape: &Shape, origin: Point, scale: f32) {
        self.marks.push(PrintedPageElement::Shape(shape.placed(origin, scale)));
    }

    pub(super) fn rectangle(
        &mut self,
        corner: Point,
        size: Point,
        fill: Option<Colour>,
        edge: Option<Colour>,
    ) {
        let outline = chart::rectangle(corner, corner + size);
        if let Some(colour) = fill {
            self.marks.push(PrintedPageElement::Shape(Shape::Fill { outline: outline.clone(), colour }));
        }
        if let Some(colour) = edge {
            self.marks.push(PrintedPageElement::Shape(Shape::Line {
                points: outline,
                width: 0.5,
                colour,
                is_closed: true,
            }));
        }
    }

    /// Paints white over whatever has strayed into the margins.
    pub(super) fn clear_margins(&mut self) {
        // The strips overhang the page, or a PDF viewer would show a hairline of the map at the page's edge.
        const OVERHANG: f32 = 2.0;
        let wide = (self.size + 2.0 * OVERHANG).with_y(MARGIN + OVERHANG);
        let tall = (self.size + 2.0 * OVERHANG).with_x(MARGIN + OVERHANG);
        for strip in [wide, tall] {
            for corner in [Point::splat(-OVERHANG), self.size + OVERHANG - strip] {
                self.rectangle(corner, strip, Some(Colour::WHITE), None);
            }
        }
    }

    /// Writes `caption` in the bottom margin.
    pub(super) fn caption(&mut self, caption: &str) {
        let style = TextStyle::new(Typeface::Italic, 9.0).fitted(caption, self.size.x - 2.0 * MARGIN);
        self.centred(caption, Point::new(self.size.x / 2.0, self.size.y - MARGIN * 0.65), style, None);
    }
}

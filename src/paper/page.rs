//! One page, drawn in points from its top left corner.

use std::fmt::Write;
use std::sync::LazyLock;

use super::FONTS;
use crate::chart::{Colour, Point, Shape};
use crate::files::Problem;
use crate::files::words::spelt_enum;

pub const MARGIN: f32 = 36.0;

spelt_enum! {
    #[derive(Default)]
    Size as "paper" { #[default] A4, Letter }
}

impl Size {
    /// Upright.
    pub fn points(self) -> Point {
        match self {
            Self::A4 => Point::new(595.3, 841.9),
            Self::Letter => Point::new(612.0, 792.0),
        }
    }
}

/// In the order of [`FONTS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Text,
    Italic,
    Capitals,
}

#[derive(Clone, Copy)]
pub struct Type {
    pub face: Face,
    pub size: f32,
    pub ink: Colour,
}

static FACES: LazyLock<[ttf_parser::Face; 3]> = LazyLock::new(|| {
    FONTS.map(|font| ttf_parser::Face::parse(font, 0).expect("the built-in fonts are sound"))
});

/// A warning for each of the names that has a letter which the fonts lack. `file` is where they are from.
pub fn undrawable_names<'a>(file: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<Problem> {
    let is_drawn =
        |letter: char| letter.is_whitespace() || FACES.iter().all(|face| face.glyph_index(letter).is_some());
    let warning = |name: &str| {
        let cause = format!(
            "the game's fonts have no \"{}\", so the name cannot be drawn whole",
            name.chars().find(|&it| !is_drawn(it))?
        );
        Some(Problem { is_warning: true, ..Problem::new(file, cause).at(format_args!("\"{name}\"")) })
    };
    names.into_iter().filter_map(warning).take(100).collect()
}

impl Type {
    pub fn new(face: Face, size: f32) -> Self {
        Self { face, size, ink: Colour::INK }
    }

    pub fn width(self, text: &str) -> f32 {
        let face = &FACES[self.face as usize];
        let advance = |letter| {
            face.glyph_index(letter)
                .and_then(|glyph| face.glyph_hor_advance(glyph))
                .unwrap_or(face.units_per_em())
        };
        text.chars().map(|letter| f32::from(advance(letter))).sum::<f32>() * self.size
            / f32::from(face.units_per_em())
    }

    /// Made smaller if need be.
    pub fn fitted(self, text: &str, width: f32) -> Self {
        Self { size: self.size * (width / self.width(text).max(width)), ..self }
    }

    /// Broken at spaces, and within a word that is too long for any line.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = vec![String::new()];
        for word in text.split_inclusive(' ') {
            let pieces = if self.width(word.trim_end()) > width {
                word.split_inclusive(|_| true).collect()
            } else {
                vec![word]
            };
            for piece in pieces {
                match lines.last_mut() {
                    Some(line)
                        if line.is_empty() || self.width(line) + self.width(piece.trim_end()) <= width =>
                    {
                        *line += piece
                    }
                    _ => lines.push(piece.into()),
                }
            }
        }
        lines
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub size: Point,
    /// SVG elements.
    pub body: String,
}

fn paint(what: &str, Colour([red, green, blue, alpha]): Colour) -> String {
    let opacity = if alpha == 255 {
        String::new()
    } else {
        format!(" {what}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0)
    };
    format!("{what}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

/// People's names stay text, whatever is in them.
fn escape(text: &str) -> String {
    let is_legal = |letter: &char| !letter.is_control() && !matches!(letter, '\u{FFFE}' | '\u{FFFF}');
    text.chars()
        .filter(is_legal)
        .collect::<String>()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

impl Page {
    pub fn new(size: Point) -> Self {
        Self { size, body: String::new() }
    }

    /// `at` is the left end of its baseline. A `halo` sets it off from what is behind.
    pub fn text(&mut self, text: &str, at: Point, style: Type, halo: Option<Colour>) {
        let family = if style.face == Face::Capitals { "'EB Garamond SC', " } else { "" };
        let slant = if style.face == Face::Italic { " font-style=\"italic\"" } else { "" };
        let halo = halo.map(|halo| {
            format!(
                " {} stroke-width=\"{:.2}\" stroke-linejoin=\"round\" paint-order=\"stroke\"",
                paint("stroke", halo),
                style.size / 4.0
            )
        });
        let font = format!(
            "font-family=\"{family}'EB Garamond', Garamond, serif\" font-size=\"{:.2}\"{slant}",
            style.size
        );
        let ink = paint("fill", style.ink);
        let halo = halo.unwrap_or_default();
        writeln!(
            self.body,
            "<text x=\"{:.2}\" y=\"{:.2}\" {font} {ink}{halo}>{}</text>",
            at.x,
            at.y,
            escape(text.trim_end())
        )
        .ok();
    }

    pub fn centred(&mut self, text: &str, at: Point, style: Type, halo: Option<Colour>) {
        self.text(text, at - Point::new(style.width(text) / 2.0, -style.size * 0.3), style, halo);
    }

    /// Its points are multiplied by `scale` and moved by `origin`.
    pub fn shape(&mut self, shape: &Shape, origin: Point, scale: f32) {
        let (element, points, style) = match shape {
            Shape::Fill { outline, colour } => ("polygon", outline, paint("fill", *colour)),
            Shape::Line { points, width, colour, is_closed } => {
                let pen = format!(
                    "stroke-width=\"{:.2}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"",
                    width * scale
                );
                (
                    if *is_closed { "polygon" } else { "polyline" },
                    points,
                    format!("fill=\"none\" {} {pen}", paint("stroke", *colour)),
                )
            }
        };
        let points: Vec<_> = points
            .iter()
            .map(|&at| origin + at * scale)
            .map(|at| format!("{:.2},{:.2}", at.x, at.y))
            .collect();
        writeln!(self.body, "<{element} points=\"{}\" {style}/>", points.join(" ")).ok();
    }

    /// Many shapes of one colour and width as a single element, which is far cheaper to print.
    pub fn alike_shapes(&mut self, shapes: &[Shape], origin: Point, scale: f32) {
        let Some(first) = shapes.first() else { return };
        let mut path = String::new();
        for shape in shapes {
            let (Shape::Fill { outline: points, .. } | Shape::Line { points, .. }) = shape;
            for (index, at) in points.iter().map(|&at| origin + at * scale).enumerate() {
                write!(path, "{}{:.1} {:.1}", if index == 0 { 'M' } else { 'L' }, at.x, at.y).ok();
            }
            if !matches!(shape, Shape::Line { is_closed: false, .. }) {
                path.push('Z');
            }
        }
        let style = match first {
            Shape::Fill { colour, .. } => paint("fill", *colour),
            Shape::Line { colour, width, .. } => {
                format!("fill=\"none\" {} stroke-width=\"{:.2}\"", paint("stroke", *colour), width * scale)
            }
        };
        writeln!(self.body, "<path d=\"{path}\" {style}/>").ok();
    }

    pub fn rectangle(&mut self, corner: Point, size: Point, fill: Option<Colour>, edge: Option<Colour>) {
        let outline = [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)]
            .map(|(x, y)| Point::new(x, y))
            .to_vec();
        let fill = fill.map(|colour| Shape::Fill { outline: outline.clone(), colour });
        let edge = edge.map(|colour| Shape::Line { points: outline, width: 0.5, colour, is_closed: true });
        fill.iter().chain(&edge).for_each(|shape| self.shape(shape, corner, 1.0));
    }

    /// Paints out whatever has strayed into the margins, and writes `caption` in the bottom one.
    pub fn finish(&mut self, caption: &str) {
        let Point { x: width, y: height } = self.size;
        let strips = [
            (0.0, 0.0, width, MARGIN),
            (0.0, height - MARGIN, width, MARGIN),
            (0.0, 0.0, MARGIN, height),
            (width - MARGIN, 0.0, MARGIN, height),
        ];
        for (x, y, width, height) in strips {
            self.rectangle(Point::new(x, y), Point::new(width, height), Some(Colour::WHITE), None);
        }
        self.caption(caption);
    }

    pub fn caption(&mut self, caption: &str) {
        let style = Type::new(Face::Italic, 9.0).fitted(caption, self.size.x - 2.0 * MARGIN);
        self.centred(caption, Point::new(self.size.x / 2.0, self.size.y - MARGIN * 0.65), style, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_has_ink_for_greek_cyrillic_and_polish() {
        for face in FACES.iter() {
            for letter in "ΘεσσαλονίκηБородиноЛогŁódźBiała".chars() {
                assert!(
                    face.glyph_index(letter).and_then(|it| face.glyph_bounding_box(it)).is_some(),
                    "{letter}"
                );
            }
        }
        let warnings = undrawable_names("a.map.ron", ["Łowicz Biała", "北京"]);
        assert!(
            warnings.len() == 1 && warnings[0].to_string().contains("\"北京\": the game's fonts have no")
        );
    }
}

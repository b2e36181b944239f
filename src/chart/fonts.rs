//! The built-in fonts, and measuring and wrapping text that is set in them.

use std::sync::LazyLock;

use super::Colour;
use crate::files::Problem;

/// The font files for upright text, italics and small capitals, in that order.
pub const FONTS: [&[u8]; 3] = [
    include_bytes!("../../assets/fonts/text.ttf"),
    include_bytes!("../../assets/fonts/italic.ttf"),
    include_bytes!("../../assets/fonts/small-caps.ttf"),
];

/// One of the built-in fonts. The variants are in the order of [`FONTS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typeface {
    Text,
    Italic,
    Capitals,
}

impl Typeface {
    /// The parsed font, for looking up glyphs and their widths.
    pub fn metrics(self) -> &'static ttf_parser::Face<'static> {
        &FACES[self as usize]
    }
}

/// The font, size and colour of some text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub face: Typeface,
    pub size: f32,
    pub ink: Colour,
}

static FACES: LazyLock<[ttf_parser::Face; 3]> = LazyLock::new(|| {
    FONTS.map(|font| ttf_parser::Face::parse(font, 0).expect("the built-in fonts are sound"))
});

/// Gives a warning for each name that has a letter which the fonts lack. `file` is the file that the names
/// are from.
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

impl TextStyle {
    pub fn new(face: Typeface, size: f32) -> Self {
        Self { face, size, ink: Colour::INK }
    }

    pub fn in_ink(self, ink: Colour) -> Self {
        Self { ink, ..self }
    }

    pub fn width(self, text: &str) -> f32 {
        let face = self.face.metrics();
        let advance = |letter| {
            face.glyph_index(letter)
                .and_then(|glyph| face.glyph_hor_advance(glyph))
                .unwrap_or(face.units_per_em())
        };
        text.chars().map(|letter| f32::from(advance(letter))).sum::<f32>() * self.size
            / f32::from(face.units_per_em())
    }

    /// This style, made smaller if `text` would otherwise be wider than `width`.
    pub fn fitted(self, text: &str, width: f32) -> Self {
        Self { size: self.size * (width / self.width(text).max(width)), ..self }
    }

    /// Breaks `text` into lines no wider than `width`: at spaces, or within a word that is too long for any
    /// line.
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

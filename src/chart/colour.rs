//! Colours, and the palette for countries.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A colour as red, green, blue and opacity, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const INK: Self = Self::rgb(0x2B2118);
    pub const PAPER: Self = Self::rgb(0xF6EFD9);
    pub const WHITE: Self = Self::rgb(0xFFFFFF);
    pub const RIVER: Self = Self::rgb(0x5590B5);
    pub const WATER_INK: Self = Self::rgb(0x2F668C);
    pub const EARTHWORKS: Self = Self::rgb(0x5E4628);
    pub const RED: Self = Self::rgb(0xA32B22);
    /// The colour of the window's background beyond the map's edge.
    pub const SURROUND: Self = Self::rgb(0xD9CDAE);

    pub const fn rgb(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn faded(self, opacity: u8) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, opacity])
    }

    /// Red, green and blue from 0 to 255, for blending.
    pub const fn shades(self) -> glam::Vec3 {
        let [red, green, blue, _] = self.0;
        glam::Vec3::new(red as f32, green as f32, blue as f32)
    }

    /// A lighter shade of a dark colour, since a dark colour looks grey when it is drawn translucent.
    pub fn brightened(self) -> Self {
        self.lifted_to(150)
    }

    /// A darker shade, for lettering on ground of the same hue.
    pub fn darkened(self) -> Self {
        let [red, green, blue] = [0, 1, 2].map(|part| self.0[part] - self.0[part] / 4);
        Self([red, green, blue, self.0[3]])
    }

    /// The same hue at full brightness, for tinting a whole province.
    pub fn vivid(self) -> Self {
        self.lifted_to(255)
    }

    /// Scales the colour up until the strongest of its red, green and blue is at least `least`.
    fn lifted_to(self, least: u16) -> Self {
        let [red, green, blue, opacity] = self.0;
        let brightest = u16::from(red.max(green).max(blue).max(1));
        let lift = |part: u8| (u16::from(part) * brightest.max(least) / brightest) as u8;
        Self([lift(red), lift(green), lift(blue), opacity])
    }

    /// The default colour of the country at `index` in a scenario's list.
    pub fn for_country(index: usize) -> Self {
        const PALETTE: [u32; 12] = [
            0x24406F, 0xA32B22, 0x2E7D4F, 0xA87C0A, 0x6A3D8A, 0x1F7A86, 0xB4571B, 0x4A4A4A, 0x9C3466,
            0x5F6F1E, 0x3F6FB5, 0x6B4226,
        ];
        let [red, green, blue, _] = Self::rgb(PALETTE[index % PALETTE.len()]).0;
        // Each pass through the palette is a shade darker, so that no two countries share a colour.
        let darker = |part: u8| part.saturating_sub((index / PALETTE.len() * 14) as u8);
        Self([darker(red), darker(green), darker(blue), 255])
    }
}

impl FromStr for Colour {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let code = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        code.map(Self::rgb).ok_or_else(|| format!("\"{text}\" is not a colour such as \"#24406F\""))
    }
}

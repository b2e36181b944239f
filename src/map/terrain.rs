//! The kinds of terrain, and how map files spell them.

use crate::files::names;

/// The kind of ground that fills a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terrain {
    Sea,
    Open,
    Woods,
    Forest,
    Hills,
    HillsAndWoods,
    Mountains,
}

impl Terrain {
    pub const LETTERS: &str = "~ . w F h H M";

    pub const ALL: [Self; 7] =
        [Self::Sea, Self::Open, Self::Woods, Self::Forest, Self::Hills, Self::HillsAndWoods, Self::Mountains];

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.letter() == letter)
    }

    pub fn letter(self) -> char {
        ['~', '.', 'w', 'F', 'h', 'H', 'M'][self as usize]
    }

    /// The terrain's name as it is typed in files and commands.
    pub fn word(self) -> &'static str {
        if self == Self::Open { "open" } else { self.name() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sea => "sea",
            Self::Open => "open ground",
            Self::Woods => "woods",
            Self::Forest => "forest",
            Self::Hills => "hills",
            Self::HillsAndWoods => "hills and woods",
            Self::Mountains => "mountains",
        }
    }
}

impl std::str::FromStr for Terrain {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|terrain| names::same(terrain.word(), typed))
            .ok_or_else(|| names::unknown("terrain", typed, Self::ALL.map(Self::word)))
    }
}

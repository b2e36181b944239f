#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub fn from_letter(letter: char) -> Option<Self> {
        Some(match letter {
            '~' => Self::Sea,
            '.' => Self::Open,
            'w' => Self::Woods,
            'F' => Self::Forest,
            'h' => Self::Hills,
            'H' => Self::HillsAndWoods,
            'M' => Self::Mountains,
            _ => return None,
        })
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

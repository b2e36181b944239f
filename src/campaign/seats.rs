use serde::{Deserialize, Serialize};

use crate::files::names::{self, Name};
use crate::files::spelt_enum;

/// A country's number. Countries are numbered by their capitals' hexes, never by how they were listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CountryId(pub u8);

impl CountryId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of countries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CountrySet(u64);

impl CountrySet {
    pub const MOST: usize = 64;
    pub const ALL: Self = Self(u64::MAX);

    pub fn one(country: CountryId) -> Self {
        Self(1_u64.checked_shl(country.0.into()).unwrap_or(0))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn without(self, country: CountryId) -> Self {
        Self(self.0 & !Self::one(country).0)
    }

    pub fn iter(self) -> impl Iterator<Item = CountryId> {
        (0..Self::MOST as u8).map(CountryId).filter(move |&country| self.contains(country))
    }

    pub fn contains(self, country: CountryId) -> bool {
        self.0 & Self::one(country).0 != 0
    }
}

impl std::ops::BitOr for CountrySet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<CountryId> for CountrySet {
    fn from_iter<I: IntoIterator<Item = CountryId>>(countries: I) -> Self {
        countries.into_iter().fold(Self::default(), |set, country| set | Self::one(country))
    }
}

spelt_enum! {
    /// Which computer opponent plays a country: a level of skill, or a sparring partner with one trick.
    ComputerLevel as "level" {
        Idle, Book, Caretaker, General, Marshal, Challenger, Giant, Dash, Racer, Passer, Swarm, Decoy, Turtle,
        AlwaysFight, AlwaysPass, AlwaysWithdraw,
        AlwaysAssault, AlwaysFlank, AlwaysProbe, AlwaysDepth, AlwaysExtend, AlwaysRearguard, AlwaysCommit, AlwaysKeep,
        Random,
    }
}

/// Who gives a country its orders: a person, or the computer at some level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CountryController {
    Player,
    Computer(ComputerLevel),
}

impl std::str::FromStr for CountryController {
    type Err = String;
    fn from_str(typed: &str) -> Result<Self, String> {
        let known = || ["Player"].into_iter().chain(ComputerLevel::ALL.iter().map(|level| level.spelling()));
        if names::same(typed, "player") {
            Ok(Self::Player)
        } else {
            typed.parse().map(Self::Computer).map_err(|_| names::unknown("seat", typed, known()))
        }
    }
}

/// A country, its alliance, and who controls it.
#[derive(Clone, Debug)]
pub struct CountryAndController {
    pub country: CountryId,
    pub name: Name,
    pub alliance: Name,
    pub seat: CountryController,
}

/// One person's place in a campaign: a whole country, or a share of its forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat {
    pub country: CountryId,
    pub share: Option<CountryCoPlayerId>,
}

/// Identifies one of several people who share a country. Each rule book chooses the numbers in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CountryCoPlayerId(pub u32);

impl From<CountryId> for Seat {
    fn from(country: CountryId) -> Self {
        Self { country, share: None }
    }
}

/// Whose knowledge a view or a report is limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Umpire,
    Seat(Seat),
}

impl Viewer {
    /// The viewer who knows all that one country knows.
    pub fn of(country: CountryId) -> Self {
        Self::Seat(country.into())
    }

    /// The viewer's country, or `None` for the umpire.
    pub fn country(self) -> Option<CountryId> {
        match self {
            Self::Umpire => None,
            Self::Seat(seat) => Some(seat.country),
        }
    }

    pub fn is_among(self, countries: CountrySet) -> bool {
        self.country().is_none_or(|country| countries.contains(country))
    }
}

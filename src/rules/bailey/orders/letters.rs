//! Diplomatic letters between countries, and the checks on them.

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::campaign::{Controller, CountryId};
use crate::files::words::Name;
use crate::map::{FortressId, Map};
use crate::rules::bailey::board::War;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::view::View;

const MOST_LETTERS: usize = 200;

/// What a player asks a computer-led ally to do with an army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Besiege(FortressId),
    Cover(FortressId),
    /// March to join the writer's army of this name.
    Join(Name),
}

impl Wish {
    /// The request in words, such as "besiege Leipzig".
    pub fn describe(&self, map: &Map) -> String {
        let place = |id: &FortressId| map.fortresses.get(id.index()).map_or("a fortress", |it| &it.name);
        match self {
            Self::Besiege(id) => format!("besiege {}", place(id)),
            Self::Cover(id) => format!("cover {}", place(id)),
            Self::Join(army) => format!("join {army}"),
        }
    }

    pub fn fortress(&self) -> Option<FortressId> {
        match *self {
            Self::Besiege(id) | Self::Cover(id) => Some(id),
            Self::Join(_) => None,
        }
    }
}

/// A diplomatic message that a country sends with its week's orders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Letter {
    /// An offer to exchange prisoners: the writer frees `give` points and gets back `take` points of its own
    /// troops.
    Exchange {
        with: CountryId,
        give: Points,
        take: Points,
    },
    /// An offer of alliance, which the members of both alliances answer at the interphase.
    Alliance(CountryId),
    /// Notice that the writer will leave its alliance.
    Notice,
    Request(CountryId, Wish),
}

impl Letter {
    pub fn addressee(&self) -> Option<CountryId> {
        match *self {
            Self::Exchange { with: to, .. } | Self::Alliance(to) | Self::Request(to, _) => Some(to),
            Self::Notice => None,
        }
    }

    /// Whether this letter replaces `other`. A writer may send each country only one letter of each sort in a week.
    pub fn supersedes(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && self.addressee() == other.addressee()
    }
}

impl War {
    /// Checks that the alliances of the two countries may merge.
    pub fn may_unite(&self, a: CountryId, b: CountryId) -> Result<(), Refusal> {
        let united = self.side_of(a) | self.side_of(b);
        let survivors = self.survivors();
        if self.are_allied(a, b) {
            Err(Refusal::AlreadyAllied)
        } else if !survivors.contains(a) || !survivors.contains(b) {
            Err(Refusal::OutOfTheWar)
        } else if survivors.iter().all(|country| united.contains(country)) {
            Err(Refusal::NobodyLeftToFight)
        } else {
            Ok(())
        }
    }
}

impl View {
    pub fn check_letters(&self, writer: CountryId, letters: &[Letter]) -> Result<(), Refusal> {
        let is_repeated =
            |(at, letter): (usize, &Letter)| letters[..at].iter().any(|it| letter.supersedes(it));
        if letters.len() > MOST_LETTERS || letters.iter().enumerate().any(is_repeated) {
            return Err(Refusal::LetterRepeated);
        }
        letters.iter().try_for_each(|letter| self.check_letter(writer, letter))
    }

    pub fn check_letter(&self, writer: CountryId, letter: &Letter) -> Result<(), Refusal> {
        let board = &self.board;
        let war = &self.war;
        let name = |country| board.country(country).name.clone();
        let place = |fortress| board.map.fortress(fortress).name.to_string();
        if war.is_out(writer) || letter.addressee().is_some_and(|to| war.is_out(to)) {
            return Err(Refusal::OutOfTheWar);
        }
        match *letter {
            _ if letter.addressee() == Some(writer) => Err(Refusal::ToOneself),
            Letter::Exchange { with, give, take } => {
                let (ours, theirs) = self.prisoners_with(writer, with);
                match (give, take) {
                    (Points::ZERO, Points::ZERO) => Err(Refusal::NothingHandedOver),
                    _ if give > theirs => Err(Refusal::TooFewPrisoners(name(writer), theirs, name(with))),
                    _ if take > ours => Err(Refusal::TooFewPrisoners(name(with), ours, name(writer))),
                    _ => Ok(()),
                }
            }
            Letter::Alliance(with) => war.may_unite(writer, with),
            Letter::Notice if war.notices.iter().any(|(country, _)| *country == writer) => {
                Err(Refusal::NoticeGiven)
            }
            Letter::Notice if war.side_of(writer).without(writer).iter().all(|ally| war.is_out(ally)) => {
                Err(Refusal::NoAllies)
            }
            Letter::Notice => Ok(()),
            Letter::Request(ally, _)
                if !war.are_allied(ally, writer) || self.seats[ally.index()] == Controller::Player =>
            {
                Err(Refusal::NotAComputerAlly(name(ally)))
            }
            Letter::Request(_, Wish::Besiege(id)) if war.is_friendly(id, writer) => {
                Err(Refusal::NothingToBesiege(place(id)))
            }
            Letter::Request(_, Wish::Cover(id)) if !war.is_friendly(id, writer) => {
                Err(Refusal::NoFriendlyFortress(place(id)))
            }
            Letter::Request(_, Wish::Join(ref army)) => {
                self.army_named(writer, army).ok_or(Refusal::NoSuchForce)?;
                Ok(())
            }
            Letter::Request(..) => Ok(()),
        }
    }
}

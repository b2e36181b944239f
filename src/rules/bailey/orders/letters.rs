//! Diplomatic letters between countries, and the checks on them.

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::campaign::CountryId;
use crate::files::names::Name;
use crate::map::{FortressId, Map};
use crate::rules::bailey::board::War;
use crate::rules::bailey::measures::Points;

/// What a player asks a computer-led ally to do with an army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RequestToComputerAlly {
    Besiege(FortressId),
    Cover(FortressId),
    /// March to join the writer's army of this name.
    Join(Name),
}

impl RequestToComputerAlly {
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
pub enum DiplomaticLetter {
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
    Request(CountryId, RequestToComputerAlly),
    /// An offer to every other side to end the war with the result that the score gives.
    Peace,
    /// The writer gives up the war.
    Concede,
}

impl DiplomaticLetter {
    pub fn addressee(&self) -> Option<CountryId> {
        match *self {
            Self::Exchange { with: to, .. } | Self::Alliance(to) | Self::Request(to, _) => Some(to),
            Self::Notice | Self::Peace | Self::Concede => None,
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

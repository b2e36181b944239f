//! The ids of towns, states, wings, generals, seas, units, squadrons and couriers. Each is saved as a bare number.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::navy::Sea;
use super::politics::CountryOrProvince;
use super::units::{Commander, Unit};
use super::wing::IndependentWing;

macro_rules! id {
    ($(#[$about:meta])* $name:ident($number:ty)) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $number);
    };
}

/// Defines an id that is a position in a `Vec` of `$item`, and lets the id index that `Vec`.
macro_rules! list_id {
    ($(#[$about:meta])* $name:ident indexes $item:ty $(where $generic:ident)?) => {
        id!($(#[$about])* $name(usize));

        impl $name {
            /// The id of every item in a list of `count` items, in order.
            pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> {
                (0..count).map(Self)
            }
        }

        impl$(<$generic>)? Index<$name> for Vec<$item> {
            type Output = $item;
            fn index(&self, id: $name) -> &$item {
                &self[id.0]
            }
        }

        impl$(<$generic>)? IndexMut<$name> for Vec<$item> {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self[id.0]
            }
        }
    };
}

list_id! {
    /// A town, by its position among the map's places. Indexes any list that has an entry for each town.
    TownId indexes T where T
}

list_id! {
    /// A country or province, by its position in `War::states`.
    StateId indexes CountryOrProvince
}

list_id! {
    /// A wing, by its position in `War::wings`. A dissolved wing keeps its place.
    WingId indexes IndependentWing
}

list_id! {
    /// A spare general, by his position in `Wing::generals`. Positions shift when a general is given a command.
    GeneralId indexes Commander
}

list_id! {
    /// A sea, by its position in `War::seas`.
    SeaId indexes Sea
}

list_id! {
    /// A unit's position in `War::units`. Unlike a [`UnitId`], a position is valid only until a unit is removed.
    UnitIndex indexes Unit
}

id! {
    /// The permanent id of a division, garrison or headquarters.
    UnitId(u32)
}

id! {
    /// The permanent id of a squadron.
    SquadronId(u32)
}

id! {
    /// The id of a courier, which lasts for his one journey.
    CourierId(u32)
}

impl UnitId {
    /// An id that no unit has, which a new wing holds until its headquarters is formed.
    pub const NONE: Self = Self(0);
}

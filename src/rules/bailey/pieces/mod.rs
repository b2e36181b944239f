//! Forces, and the state that they are in.

mod equipment;
mod troops;

use std::fmt;

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

pub use self::equipment::{Equipment, Piece};
pub use self::troops::{Arm, Class, Troops, Unit};
use super::calendar::Weather;
use super::measures::{Mp, Points};
use super::orders::{Order, Orders};
use super::reckoning::marching::Allowance;
use super::tables::Tables;
use crate::campaign::CountryId;
use crate::chart::Device;
use crate::files::words::{self, Name, spelt_enum};
use crate::map::{FortressId, Hex, Hexside};

spelt_enum! {
    /// A kind of counter. Equipment has its own only when it marches unescorted.
    Kind as "kind of force" { Army, Garrison, Detachment, SiegeGuns, Engineers, PontoonTrain, SupplyTrain, Flotilla, Fleet }
}

impl Kind {
    pub fn of(
        banner: &Banner,
        craft: Craft,
        points: Points,
        first_piece: Option<Equipment>,
        tables: &Tables,
    ) -> Self {
        match first_piece {
            _ if craft.is_fleet() => Self::Fleet,
            _ if craft.is_vessel() => Self::Flotilla,
            _ if banner.is_garrison => Self::Garrison,
            _ if points > tables.troops.largest_detachment => Self::Army,
            _ if points > Points::ZERO => Self::Detachment,
            Some(Equipment::SiegeGuns) => Self::SiegeGuns,
            Some(Equipment::Engineers) => Self::Engineers,
            Some(Equipment::PontoonTrain) => Self::PontoonTrain,
            Some(Equipment::SupplyTrain) => Self::SupplyTrain,
            None => Self::Detachment,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Army => "army",
            Self::Flotilla => "flotilla",
            Self::Fleet => "fleet",
            Self::Garrison => "garrison",
            Self::Detachment => "detachment",
            Self::SiegeGuns => "siege train",
            Self::Engineers => "engineer unit",
            Self::PontoonTrain => "pontoon train",
            Self::SupplyTrain => "supply train",
        }
    }
}

/// Forces are numbered within their country, so that a gap in the numbers betrays nobody else's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ForceId(pub CountryId, pub u32);

impl ForceId {
    pub fn country(self) -> CountryId {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commander {
    pub name: Name,
    pub rating: i8,
}

impl fmt::Display for Commander {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, super::roll::signed(self.rating.into()))
    }
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Banner {
    pub id: ForceId,
    pub name: Name,
    pub is_garrison: bool,
    /// The best, who is first, commands. The others wait for a force of their own.
    pub commanders: Vec<Commander>,
    /// Who gives it its orders, where a country has several players. `None` is their chief.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Name>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub hex: Hex,
    pub inside_walls: bool,
    /// The vessel that is carrying it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aboard: Option<ForceId>,
}

impl Post {
    pub fn ashore(hex: Hex, inside_walls: bool) -> Self {
        Self { hex, inside_walls, aboard: None }
    }
}

pub const MOST_SHIPS: u16 = 1_000;

/// What makes a force a vessel. A vessel has no troops or baggage of its own.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Craft {
    #[default]
    None,
    /// Its post is one bank of its `berth`. `astern` is the hexside that it came from.
    Flotilla { home: FortressId, berth: Hexside, astern: Option<Hexside> },
    /// In port, its post is the port's hex.
    Fleet { ships: u16 },
}

impl Craft {
    pub fn is_vessel(self) -> bool {
        self != Self::None
    }

    pub fn is_fleet(self) -> bool {
        matches!(self, Self::Fleet { .. })
    }

    pub fn ships(self) -> u16 {
        if let Self::Fleet { ships } = self { ships } else { 0 }
    }

    pub fn berth(self) -> Option<Hexside> {
        if let Self::Flotilla { berth, .. } = self { Some(berth) } else { None }
    }

    pub fn home(self) -> Option<FortressId> {
        if let Self::Flotilla { home, .. } = self { Some(home) } else { None }
    }

    /// In points of troops. Equipment takes no room.
    pub fn capacity(self, tables: &Tables) -> Points {
        match self {
            Self::None => Points::ZERO,
            Self::Flotilla { .. } => tables.barges.capacity,
            Self::Fleet { ships } => tables.fleets.capacity * ships.into(),
        }
    }
}

/// From best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Supply {
    #[default]
    Full,
    HalfRations,
    Out,
}

/// What a defeat forces on an army, from the lightest to the heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Compulsion {
    Reorganise,
    /// Counting the present week.
    Retreat {
        weeks: u8,
    },
    RetreatToCity,
}

impl fmt::Display for Compulsion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reorganise => f.write_str("must spend this week reorganising"),
            Self::Retreat { weeks: 1 } => f.write_str("must retreat this week"),
            Self::Retreat { weeks } => write!(f, "must retreat for {weeks} weeks"),
            Self::RetreatToCity => f.write_str("must retreat to the nearest friendly fortress"),
        }
    }
}

/// What a force carries from one week into the next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub supply: Supply,
    /// It had no supply line at the last count.
    pub cut_off: bool,
    pub compulsion: Option<Compulsion>,
    pub is_entrenched: bool,
    /// On the bridge that it is rebuilding.
    pub weeks_at_work: u8,
}

impl Condition {
    pub fn worse(self, other: Self) -> Self {
        Self {
            supply: self.supply.max(other.supply),
            cut_off: self.cut_off || other.cut_off,
            compulsion: self.compulsion.max(other.compulsion),

            ..self
        }
    }
}

/// How a force's week is going. It is wiped when the week ends.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct March {
    pub weather: Weather,
    pub allowance: Allowance,
    /// What marching and battles have left of the allowance.
    pub mp: Mp,
    /// When, by the week's clock, it came into its hex; 0 if it began there.
    pub arrived: u32,
    pub came_from: Option<Hex>,
    /// Halted by contact until phase 10.
    pub in_contact: bool,
    /// It goes no further this week, whatever its route.
    pub halted: bool,
    pub has_withdrawn: bool,
    pub is_following: bool,
    /// It came into its hex by boat.
    #[serde(default)]
    pub has_landed: bool,
}

impl March {
    pub fn has_moved(&self) -> bool {
        self.came_from.is_some()
    }

    pub fn has_marched(&self) -> bool {
        self.has_moved() && !self.has_landed
    }
}

/// A force whole, as saves, views and order sheets hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub banner: Banner,
    pub post: Post,
    pub troops: Troops,
    pub baggage: Vec<Piece>,
    pub orders: Orders,
    pub condition: Condition,
    pub march: March,
    #[serde(default)]
    pub craft: Craft,
}

impl Force {
    pub fn empty(id: ForceId, name: Name, hex: Hex, is_garrison: bool) -> Self {
        Self {
            banner: Banner { id, name, is_garrison, commanders: Vec::new(), player: None },
            post: Post::ashore(hex, is_garrison),
            craft: Craft::None,
            troops: Troops::default(),
            baggage: Vec::new(),
            orders: Orders::default(),
            condition: Condition::default(),
            march: March::default(),
        }
    }

    pub fn id(&self) -> ForceId {
        self.banner.id
    }

    pub fn country(&self) -> CountryId {
        self.banner.id.country()
    }

    pub fn name(&self) -> &Name {
        &self.banner.name
    }

    pub fn hex(&self) -> Hex {
        self.post.hex
    }

    pub fn points(&self) -> Points {
        self.troops.points()
    }

    pub fn kind(&self, tables: &Tables) -> Kind {
        Kind::of(
            &self.banner,
            self.craft,
            self.points(),
            self.baggage.first().map(|piece| piece.kind),
            tables,
        )
    }

    pub fn equipment(&self) -> Vec<Equipment> {
        self.baggage.iter().map(|piece| piece.kind).collect()
    }

    pub fn count(&self, kind: Equipment) -> usize {
        self.baggage.iter().filter(|piece| piece.kind == kind).count()
    }

    pub fn has(&self, kind: Equipment) -> bool {
        self.count(kind) > 0
    }

    pub fn food(&self) -> Points {
        self.baggage.iter().map(|piece| piece.stores).sum()
    }

    /// Troops or equipment that are ashore, and no garrison.
    pub fn is_afield(&self) -> bool {
        !self.banner.is_garrison && !self.craft.is_vessel() && self.post.aboard.is_none()
    }

    pub fn is_empty(&self) -> bool {
        self.troops.0.is_empty()
            && self.baggage.is_empty()
            && self.craft.ships() == 0
            && self.craft.berth().is_none()
    }

    /// A vessel sails where troops would march.
    pub fn name_of(&self, order: Order) -> &'static str {
        if self.craft.is_vessel() && order == Order::March { Order::Sail } else { order }.name()
    }

    /// What a defeat forces on it: "must retreat this week".
    pub fn duress(&self) -> Option<String> {
        self.condition
            .compulsion
            .map(|it| if self.craft.is_fleet() { "must make for port".into() } else { it.to_string() })
    }

    /// "850 points", "12 ships" or "barges"
    pub fn size(&self) -> String {
        match self.craft {
            Craft::None => format!("{} points", self.points().rounded()),
            Craft::Flotilla { .. } => "barges".into(),
            Craft::Fleet { ships } => words::count(ships.into(), "ship", "ships"),
        }
    }

    /// Whether it has orders to go somewhere on `vessel`.
    pub fn is_bound_by(&self, vessel: ForceId) -> bool {
        self.orders.vessel == Some(vessel) && self.orders.order.is_by_water() && !self.orders.route.is_empty()
    }

    /// Where its route ends.
    pub fn destination(&self) -> Hex {
        self.orders.route.last().copied().unwrap_or(self.hex())
    }
}

impl Kind {
    pub fn device(self, is_cavalry: bool) -> Device {
        match self {
            Self::Detachment if is_cavalry => Device::LightHorse,
            Self::Detachment => Device::LightFoot,
            Self::Army | Self::Garrison if is_cavalry => Device::Horse,
            Self::Army | Self::Garrison => Device::Foot,
            Self::SiegeGuns => Device::Guns,
            Self::Engineers => Device::Engineers,
            Self::PontoonTrain => Device::Pontoons,
            Self::SupplyTrain => Device::Wagon,
            Self::Flotilla => Device::Barge,
            Self::Fleet => Device::Ship,
        }
    }
}

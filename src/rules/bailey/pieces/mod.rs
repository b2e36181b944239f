//! Forces (armies, garrisons, detachments and vessels) and the components that hold their state.

mod allowance;
mod brigades;
mod equipment;
mod standing_orders;
mod troops;

use std::fmt;

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

pub use self::allowance::MarchAllowance;
pub use self::brigades::{Brigade, BrigadeInForce};
pub use self::equipment::EquipmentPiece;
pub use self::standing_orders::{
    ForceOrders, LONGEST_ROUTE, OnContact, Order, RationLevel, StandingPlans, SurrenderTerms,
};
pub use self::troops::{Troops, Unit};
use super::calendar::{CampaignWeek, Weather};
pub use super::generals::Commander;
use super::kinds::GeneralTrait;
pub use super::kinds::{Arm, Equipment, TroopQualityClass};
use super::measures::{Mp, Points};
use super::tables::Tables;
use crate::campaign::CountryId;
use crate::chart::CounterSymbol;
use crate::files::names::Name;
use crate::files::{english, spelt_enum};
use crate::map::{FortressId, Hex, Hexside};

spelt_enum! {
    /// What kind of counter a force is. A force counts as equipment only when it has no troops.
    ForceKind as "kind of force" { Army, Garrison, Detachment, SiegeGuns, Engineers, PontoonTrain, SupplyTrain, Flotilla, Fleet }
}

impl ForceKind {
    pub fn of(
        banner: &ForceIdentity,
        craft: VesselKind,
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

/// A force's country and number. Each country numbers its own forces, so a gap cannot betray a hidden enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ForceId(pub CountryId, pub u32);

impl ForceId {
    pub fn country(self) -> CountryId {
        self.0
    }
}

/// Who a force is: its id, name, commanders and player.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForceIdentity {
    pub id: ForceId,
    pub name: Name,
    pub is_garrison: bool,
    /// The force's generals, best rated first. Only the first commands; the rest are spare.
    pub commanders: Vec<Commander>,
    /// The player who orders this force, where several share a country. `None` means the country's chief player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Name>,
}

impl ForceIdentity {
    pub fn has_a_commander_who_is(&self, quality: GeneralTrait) -> bool {
        self.commanders.first().is_some_and(|general| general.is(quality))
    }

    /// Adds a general, who takes command only if he is better rated than those already there.
    pub fn add_general(&mut self, general: Commander) {
        let rank = self.commanders.iter().take_while(|other| other.rating >= general.rating).count();
        self.commanders.insert(rank, general);
    }
}

/// Where a force is: its hex, and whether it is inside a fortress or aboard a vessel.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForcePosition {
    pub hex: Hex,
    pub inside_walls: bool,
    /// The vessel that is carrying this force, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aboard: Option<ForceId>,
}

impl ForcePosition {
    pub fn ashore(hex: Hex, inside_walls: bool) -> Self {
        Self { hex, inside_walls, aboard: None }
    }
}

pub const MOST_SHIPS: u16 = 1_000;

/// Whether a force is a flotilla, a fleet or no vessel at all. A vessel has no troops or baggage of its own.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum VesselKind {
    #[default]
    None,
    /// River barges lying on the hexside `berth`, with one bank as their hex. `astern` is the hexside that they
    /// came from.
    Flotilla { home: FortressId, berth: Hexside, astern: Option<Hexside> },
    /// Seagoing ships. A fleet in port is in the port's own hex.
    Fleet { ships: u16 },
}

impl VesselKind {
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

    /// The points of troops that the vessel can carry. Equipment takes no room.
    pub fn capacity(self, tables: &Tables) -> Points {
        match self {
            Self::None => Points::ZERO,
            Self::Flotilla { .. } => tables.barges.capacity,
            Self::Fleet { ships } => tables.fleets.capacity * ships.into(),
        }
    }
}

/// How well a force is fed, ordered from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SupplyState {
    #[default]
    Full,
    HalfRations,
    Out,
}

/// The retreat or rest that a defeat forces on an army, ordered from the lightest to the heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ForcedRetreatOrRest {
    Reorganise,
    /// Retreat for `weeks` weeks, counting the present week.
    Retreat {
        weeks: u8,
    },
    RetreatToCity,
}

impl fmt::Display for ForcedRetreatOrRest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reorganise => f.write_str("must spend this week reorganising"),
            Self::Retreat { weeks: 1 } => f.write_str("must retreat this week"),
            Self::Retreat { weeks } => write!(f, "must retreat for {weeks} weeks"),
            Self::RetreatToCity => f.write_str("must retreat to the nearest friendly fortress"),
        }
    }
}

/// The state of a force that lasts from week to week: its supply, any forced retreat, and its engineering work.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ForceCondition {
    pub supply: SupplyState,
    /// Whether the force had no supply line when supply was last checked.
    pub cut_off: bool,
    pub compulsion: Option<ForcedRetreatOrRest>,
    /// The place that a beaten force makes for, if it chose to retreat past a fortress.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retreats_to: Option<Hex>,
    pub is_entrenched: bool,
    /// The earlier week in which the force came to where it stands, and the tick of that week's movement clock.
    #[serde(default)]
    pub here_since: (CampaignWeek, u32),
    /// Whether an event keeps the force from marching this week. Its orders stand for the next.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_resting: bool,
    /// The weeks that the force has spent so far on rebuilding a bridge.
    pub weeks_at_work: u8,
}

impl ForceCondition {
    pub fn worse(self, other: Self) -> Self {
        Self {
            supply: self.supply.max(other.supply),
            cut_off: self.cut_off || other.cut_off,
            compulsion: self.compulsion.max(other.compulsion),
            retreats_to: self.retreats_to.or(other.retreats_to),
            ..self
        }
    }
}

/// A force's movement so far this week. Reset when the week ends.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MarchState {
    pub weather: Weather,
    pub allowance: MarchAllowance,
    /// The movement points that the force has left after this week's marching and battles.
    pub mp: Mp,
    /// The tick of the movement clock at which the force entered its hex, or 0 if it began the week there.
    pub arrived: u32,
    pub came_from: Option<Hex>,
    /// Whether the force has met an enemy, and so is halted until battles are settled in phase 10.
    pub in_contact: bool,
    /// Whether the force must go no further this week, even if some of its route remains.
    pub halted: bool,
    /// Whether the force is on the road, and waits for a contact elsewhere to be settled before it goes on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_waiting: bool,
    pub has_withdrawn: bool,
    pub is_following: bool,
    /// Whether the force entered its hex by landing from a vessel.
    #[serde(default)]
    pub has_landed: bool,
    /// Whether the fleet has closed with an enemy that came out of the port that it was blockading.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_blockading: bool,
    /// Whether the fleet has already rolled for this week's storm.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_weathered_a_storm: bool,
}

impl MarchState {
    pub fn has_moved(&self) -> bool {
        self.came_from.is_some()
    }

    pub fn has_marched(&self) -> bool {
        self.has_moved() && !self.has_landed
    }
}

/// All the components of one force as plain data, for saves, views and order sheets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub banner: ForceIdentity,
    pub post: ForcePosition,
    pub troops: Troops,
    pub baggage: Vec<EquipmentPiece>,
    pub orders: ForceOrders,
    pub condition: ForceCondition,
    pub march: MarchState,
    #[serde(default)]
    pub craft: VesselKind,
}

impl Force {
    pub fn empty(id: ForceId, name: Name, hex: Hex, is_garrison: bool) -> Self {
        Self {
            banner: ForceIdentity { id, name, is_garrison, commanders: Vec::new(), player: None },
            post: ForcePosition::ashore(hex, is_garrison),
            craft: VesselKind::None,
            troops: Troops::default(),
            baggage: Vec::new(),
            orders: ForceOrders::default(),
            condition: ForceCondition::default(),
            march: MarchState::default(),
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

    pub fn kind(&self, tables: &Tables) -> ForceKind {
        ForceKind::of(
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

    /// Whether this is a field force on land: not a garrison, not a vessel, and not aboard one.
    pub fn is_afield(&self) -> bool {
        !self.banner.is_garrison && !self.craft.is_vessel() && self.post.aboard.is_none()
    }

    /// Whether it has troops, and recruits or a new general can get to them.
    pub fn can_be_reached(&self) -> bool {
        !self.troops.0.is_empty() && !self.condition.cut_off && self.post.aboard.is_none()
    }

    pub fn is_empty(&self) -> bool {
        self.troops.0.is_empty()
            && self.baggage.is_empty()
            && self.craft.ships() == 0
            && self.craft.berth().is_none()
    }

    /// The name of an order as shown for this force. A vessel's March order is shown as "Sail".
    pub fn name_of(&self, order: Order) -> &'static str {
        if self.craft.is_vessel() && order == Order::March { Order::Sail.name() } else { order.name() }
    }

    /// Describes what a defeat compels this force to do, such as "must retreat this week".
    pub fn duress(&self) -> Option<String> {
        let compulsion = self.condition.compulsion?;
        Some(if self.craft.is_fleet() { "must make for port".into() } else { compulsion.to_string() })
    }

    /// The force's size in words: "850 points", "12 ships" or "barges".
    pub fn size(&self) -> String {
        match self.craft {
            VesselKind::None => format!("{} points", self.points().rounded()),
            VesselKind::Flotilla { .. } => "barges".into(),
            VesselKind::Fleet { ships } => english::count(ships.into(), "ship", "ships"),
        }
    }

    /// Whether this force has orders to travel on `vessel`.
    pub fn is_bound_by(&self, vessel: ForceId) -> bool {
        self.orders.vessel == Some(vessel) && self.orders.order.is_by_water() && !self.orders.route.is_empty()
    }

    /// The last hex of the force's route, or its own hex if it has no route.
    pub fn destination(&self) -> Hex {
        self.orders.route.last().copied().unwrap_or(self.hex())
    }
}

impl ForceKind {
    /// The symbol that is drawn on a counter of this kind.
    pub fn device(self, is_cavalry: bool) -> CounterSymbol {
        match self {
            Self::Detachment if is_cavalry => CounterSymbol::LightHorse,
            Self::Detachment => CounterSymbol::LightFoot,
            Self::Army | Self::Garrison if is_cavalry => CounterSymbol::Horse,
            Self::Army | Self::Garrison => CounterSymbol::Foot,
            Self::SiegeGuns => CounterSymbol::Guns,
            Self::Engineers => CounterSymbol::Engineers,
            Self::PontoonTrain => CounterSymbol::Pontoons,
            Self::SupplyTrain => CounterSymbol::Wagon,
            Self::Flotilla => CounterSymbol::Barge,
            Self::Fleet => CounterSymbol::Ship,
        }
    }
}

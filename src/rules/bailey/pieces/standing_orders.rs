//! The orders that one force carries until they are changed.

use std::fmt;
use std::str::FromStr;

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::ForceId;
use crate::files::names::{self, Name};
use crate::files::spelt_enum;
use crate::map::Hex;
use crate::rules::bailey::kinds::{BattlePlan, ReserveUse};
use crate::rules::bailey::measures::Odds;

pub const LONGEST_ROUTE: usize = 1_000;

spelt_enum! {
    /// What a force is told to do, either where it stands or at the end of its route.
    #[derive(Default)]
    Order as "order" {
        March,
        #[default]
        Hold,
        /// Besiege the enemy fortress where the route ends.
        Besiege,
        /// Go, or stay, inside the walls of the friendly fortress where the route ends.
        Inside,
        /// Besiege, and try once to carry the place by assault.
        Storm,
        /// Come out of the fortress, and make contact with any enemy in its hex.
        Sortie,
        /// Wait for phase 6, and then march on an enemy in sight if the roll allows.
        Intercept,
        Entrench,
        BreakBridge,
        RebuildBridge,
        /// Surrender to any enemy troops that are in the force's hex in phase 11.
        Surrender,
        /// Go by river, and land where the route ends.
        Barge,
        /// Go by sea, and land where the route ends if that is on a coast.
        Sail,
    }
}

impl Order {
    pub fn name(self) -> &'static str {
        match self {
            Self::BreakBridge => "Break bridge",
            Self::RebuildBridge => "Rebuild bridge",
            plain => plain.spelling(),
        }
    }

    pub fn is_siege(self) -> bool {
        matches!(self, Self::Besiege | Self::Storm)
    }

    pub fn is_by_water(self) -> bool {
        matches!(self, Self::Barge | Self::Sail)
    }

    pub fn is_engineering(self) -> bool {
        matches!(self, Self::Entrench | Self::BreakBridge | Self::RebuildBridge)
    }

    pub fn needs_a_bridge(self) -> bool {
        matches!(self, Self::BreakBridge | Self::RebuildBridge)
    }

    /// Whether the order is carried out where the force stands, and so cannot have a route.
    pub fn is_on_the_spot(self) -> bool {
        matches!(self, Self::Hold | Self::Sortie | Self::Intercept | Self::Surrender)
    }
}

spelt_enum! {
    /// The terms that a besieger offers a garrison: to be prisoners, or to march out free with the honours of war.
    #[derive(Default)]
    SurrenderTerms as "terms" { #[default] Prisoners, Honours }
}

spelt_enum! {
    /// How much a force is ordered to eat. Half rations save food, but slow and weaken the force.
    #[derive(Default)]
    RationLevel as "ration" { #[default] Full, Half }
}

/// A force's standing order for when it meets an enemy. `Ask` pauses the week for the player to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OnContact {
    #[default]
    Ask,
    Fight,
    Withdraw,
    Pass,
    /// Fight if the two sides' declared points give at least these odds; otherwise withdraw.
    FightAt(Odds),
}

impl OnContact {
    pub const EXAMPLES: [&str; 5] = ["Ask", "Fight", "Withdraw", "Pass", "Fight at 3:2"];

    pub fn seeks_battle(self) -> bool {
        matches!(self, Self::Fight | Self::FightAt(_))
    }
}

impl fmt::Display for OnContact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FightAt(odds) => write!(f, "Fight at {odds}"),
            plain => write!(f, "{plain:?}"),
        }
    }
}

impl FromStr for OnContact {
    type Err = String;
    fn from_str(typed: &str) -> Result<Self, String> {
        let plain = [Self::Ask, Self::Fight, Self::Withdraw, Self::Pass];
        if let Some(choice) = plain.into_iter().find(|choice| names::same(&choice.to_string(), typed)) {
            return Ok(choice);
        }
        match parse_fight_odds(typed) {
            Some(odds) => Ok(Self::FightAt(odds)),
            None => Err(names::unknown("choice on contact", typed, Self::EXAMPLES)),
        }
    }
}

/// The plans that a force is to use in battle, without asking. Where it has none, its general chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StandingPlans {
    pub attacking: Option<BattlePlan>,
    pub defending: Option<BattlePlan>,
}

impl StandingPlans {
    fn are_none(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for StandingPlans {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plans: Vec<_> =
            self.attacking.iter().chain(&self.defending).map(|plan| plan.spelling()).collect();
        f.write_str(&plans.join(" + "))
    }
}

impl FromStr for StandingPlans {
    type Err = String;
    /// Reads a plan for attacking, one for defending, or both, such as "Flank + Depth".
    fn from_str(typed: &str) -> Result<Self, String> {
        let mut plans = Self::default();
        for word in typed.split([',', ';', '+', '/']).map(str::trim) {
            let in_full = BattlePlan::ALL.iter().copied().find(|plan| names::same(plan.name(), word));
            let plan = in_full.map_or_else(|| word.parse(), Ok)?;
            let slot = if BattlePlan::OF_THE_ATTACKER.contains(&plan) {
                &mut plans.attacking
            } else {
                &mut plans.defending
            };
            if slot.replace(plan).is_some() {
                return Err(
                    "give one plan for attacking and one for defending, such as \"Flank + Depth\"".into()
                );
            }
        }
        Ok(plans)
    }
}

/// A force's orders, which stand until they are changed.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ForceOrders {
    /// The hexes that the force has still to enter. For travel by water they are waypoints, and need not be
    /// adjacent.
    pub route: Vec<Hex>,
    pub order: Order,
    pub on_contact: OnContact,
    pub rations: RationLevel,
    pub terms: SurrenderTerms,
    /// The far bank of the bridge to be broken or rebuilt.
    pub bridge: Option<Hex>,
    /// The flotilla or fleet that is to carry the force.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vessel: Option<ForceId>,
    #[serde(default, skip_serializing_if = "StandingPlans::are_none")]
    pub plans: StandingPlans,
    /// What the force is to do with its reserve, without asking.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reserve: Option<ReserveUse>,
    /// The spare general who is to take command this week.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub appoint: Option<Name>,
}

impl ForceOrders {
    pub fn halt(&mut self) {
        self.march(Vec::new());
    }

    pub fn march(&mut self, route: Vec<Hex>) {
        self.order = if route.is_empty() { Order::Hold } else { Order::March };
        self.route = route;
        self.bridge = None;
        self.vessel = None;
    }

    /// Whether the force has arrived before the fortress that it is to besiege or storm.
    pub fn besieges(&self) -> bool {
        self.order.is_siege() && self.route.is_empty()
    }

    /// Whether the force has arrived where it is to carry out `order`.
    pub fn is_due(&self, order: Order) -> bool {
        self.order == order && self.route.is_empty()
    }
}

/// Reads the odds from text such as "Fight at 3:2" or "fight 3 to 2".
fn parse_fight_odds(typed: &str) -> Option<Odds> {
    let lower = typed.to_lowercase();
    let odds = lower.strip_prefix("fight")?.trim_start().trim_start_matches("at");
    let (ours, theirs) = odds.split_once(':').or_else(|| odds.split_once("to"))?;
    let number = |text: &str| text.trim().parse().ok().filter(|number| *number > 0);
    Some(Odds(number(ours)?, number(theirs)?))
}

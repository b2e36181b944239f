//! Checking a country's transfers and orders, by applying them one at a time to a copy of its forces.

use super::{ForceOrders, LONGEST_ROUTE, Order, OrderSheet, Refusal, Transfer, TransferRecipient};
use crate::campaign::CountryId;
use crate::files::names::{self, Name};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::pieces::{
    Equipment, Force, ForceId, ForceIdentity, ForceKind, MOST_SHIPS, VesselKind,
};
use crate::rules::bailey::reckoning::marching::LandRouter;

const MOST_FORCES: usize = 1_000;

/// A working copy of one country's forces, to which transfers and orders are applied. A refused transfer or order
/// changes nothing.
#[derive(Clone)]
pub struct WorkingCopyOfForces<'a> {
    pub board: &'a Board,
    pub war: &'a War,
    pub country: CountryId,
    /// The country's forces, in order of id.
    pub forces: Vec<Force>,
    pub next_force: u32,
}

impl WorkingCopyOfForces<'_> {
    pub fn force(&self, id: ForceId) -> Result<&Force, Refusal> {
        Ok(&self.forces[self.position(id)?])
    }

    pub fn named(&self, name: &str) -> Option<&Force> {
        let exactly = self.forces.iter().find(|force| **force.name() == *name);
        exactly.or_else(|| self.forces.iter().find(|force| names::same(force.name(), name)))
    }

    pub fn garrison_at(&self, hex: Hex) -> Option<&Force> {
        self.forces.iter().find(|force| force.banner.is_garrison && force.hex() == hex)
    }

    /// A name that no force has: `wanted` itself, or `wanted` with a number added.
    pub fn free_name(&self, wanted: &str) -> Name {
        names::free_name(wanted, |name| self.named(name).is_some())
    }

    pub fn apply(&mut self, sheet: &OrderSheet) -> Result<(), Refusal> {
        for transfer in &sheet.transfers {
            self.transfer(transfer)?;
        }
        self.give(&sheet.orders)
    }

    pub fn give(&mut self, orders: &[(ForceId, ForceOrders)]) -> Result<(), Refusal> {
        self.free_vessels(orders.iter().map(|(id, orders)| (*id, &orders.route)));
        orders.iter().try_for_each(|(id, orders)| self.order(*id, orders.clone()))
    }

    /// Cancels the voyage of each passenger that is getting a new route. Otherwise one passenger's old route would
    /// block another's new one.
    pub fn free_vessels<'r>(&mut self, routes: impl Iterator<Item = (ForceId, &'r Vec<Hex>)>) {
        for (id, route) in routes {
            let is_replaced =
                |it: &&mut Force| it.id() == id && it.orders.vessel.is_some() && it.orders.route != *route;
            for force in self.forces.iter_mut().filter(is_replaced) {
                force.orders.halt();
            }
        }
    }

    pub fn order(&mut self, id: ForceId, mut orders: ForceOrders) -> Result<(), Refusal> {
        let at = self.position(id)?;
        let standing = &self.forces[at].orders;
        if (&orders.route, orders.order) == (&standing.route, standing.order) {
            orders.vessel = orders.vessel.or(standing.vessel);
        }
        self.name_the_vessel(&self.forces[at], &mut orders);
        if orders.is_due(Order::March)
            || (orders.is_due(Order::Sail) && self.forces[at].post.aboard.is_some())
        {
            orders.halt();
        }
        if let Some(general) = &orders.appoint {
            self.check_appointment(&self.forces[at], general)?;
        }
        orders.bridge = orders.bridge.filter(|_| orders.order.needs_a_bridge());
        // Unchanged orders are accepted without a check, even if events have since made them impossible.
        if (&orders.route, orders.order, orders.bridge, orders.vessel)
            != (&standing.route, standing.order, standing.bridge, standing.vessel)
        {
            self.check(&self.forces[at], &orders)?;
            self.forces[at].condition.weeks_at_work = 0;
        }
        self.forces[at].orders = orders;
        Ok(())
    }

    pub fn check_appointment(&self, force: &Force, general: &Name) -> Result<(), Refusal> {
        let has_him =
            |other: &Force| other.id() != force.id() && other.orders.appoint.as_ref() == Some(general);
        if self.war.spare_generals(self.country).all(|spare| spare.name != *general)
            || self.forces.iter().any(has_him)
        {
            Err(Refusal::NotASpareGeneral(general.clone()))
        } else if !force.can_be_reached() {
            Err(Refusal::OutOfAGeneralsReach(force.name().clone()))
        } else {
            Ok(())
        }
    }

    /// Checks that `orders` would be legal as new orders for the force.
    pub fn check(&self, force: &Force, orders: &ForceOrders) -> Result<(), Refusal> {
        if force.craft.is_vessel() {
            return self.check_voyage(force, orders);
        }
        let name = || force.name().clone();
        let board = self.board;
        let map = &self.board.map;
        let end = orders.route.last().copied().unwrap_or(force.hex());
        let is_active = !orders.route.is_empty()
            || !matches!(orders.order, Order::Hold | Order::Inside | Order::Surrender);
        let is_shut_in = force.post.inside_walls
            && orders.route.is_empty()
            && self.war.besieged_fortress(board, end).is_some();
        let mut bridges = self.war.bridges_at(board, end, orders.order == Order::RebuildBridge);
        match (force.condition.compulsion, orders.order) {
            _ if is_active && force.banner.is_garrison => Err(Refusal::GarrisonStays(name())),
            _ if force.march.has_moved() || force.march.in_contact => Err(Refusal::AlreadyMarched(name())),
            (Some(compulsion), _) if is_active => Err(Refusal::Compelled(name(), compulsion)),
            _ if orders.route.len() > LONGEST_ROUTE => Err(Refusal::RouteTooLong(LONGEST_ROUTE)),
            (_, order) if order.is_on_the_spot() && !orders.route.is_empty() => {
                Err(Refusal::TakesNoRoute(name(), order))
            }
            (_, order) if order.is_by_water() => self.check_passage(force, orders),
            (_, order) if force.post.aboard.is_some() && order != Order::Hold => {
                Err(Refusal::NotForVessels(name(), order))
            }
            (_, Order::Sortie) if !force.post.inside_walls => Err(Refusal::NotInside(name())),
            (_, Order::Intercept) if force.kind(&board.tables) != ForceKind::Army => {
                Err(Refusal::NotAnArmy(name(), Order::Intercept, board.tables.troops.largest_detachment))
            }
            (_, order) if order.is_engineering() && !force.has(Equipment::Engineers) => {
                Err(Refusal::NoEngineers(name()))
            }
            (_, order) if order.is_engineering() && is_shut_in => Err(Refusal::ShutIn(name())),
            (_, order) if order.needs_a_bridge() && !bridges.any(|far| Some(far) == orders.bridge) => {
                Err(Refusal::NoSuchBridge(map.name_of(end)))
            }
            (_, order) if order.is_siege() && force.kind(&board.tables) != ForceKind::Army => {
                Err(Refusal::NotAnArmy(name(), order, board.tables.troops.largest_detachment))
            }
            (_, order)
                if order.is_siege() && self.war.foreign_fortress(board, end, self.country).is_none() =>
            {
                Err(Refusal::NothingToBesiege(map.name_of(end)))
            }
            (_, Order::Inside) if self.war.friendly_fortress(board, end, self.country).is_none() => {
                Err(Refusal::NoFriendlyFortress(map.name_of(end)))
            }
            _ => self.check_route(force, &orders.route),
        }
    }

    /// Checks that the force can march from each hex of `route` into the next.
    fn check_route(&self, force: &Force, route: &[Hex]) -> Result<(), Refusal> {
        let map = &self.board.map;
        let marcher = LandRouter::new(self.board, self.war, force);
        let mut from = force.hex();
        for &to in route {
            let blocked =
                |obstacle| Refusal::Blocked { from: map.number(from), to: map.number(to), obstacle };
            marcher.step(from, to).map_err(blocked)?;
            from = to;
        }
        Ok(())
    }

    /// Carries out a transfer, and returns the id of the force that receives it.
    pub fn transfer(&mut self, transfer: &Transfer) -> Result<ForceId, Refusal> {
        let mut giver = self.force(transfer.from)?.clone();
        let mut taker = self.recipient(&giver, &transfer.to)?;
        if transfer.is_empty() {
            return Err(Refusal::NothingHandedOver);
        }
        if giver.craft.is_vessel() || taker.craft.is_vessel() || transfer.ships > 0 {
            return self.transfer_ships(giver, taker, transfer.ships);
        }
        let takers_own = taker.points();
        hand_over(transfer, &mut giver, &mut taker)?;
        if taker.is_empty() {
            return Err(Refusal::CommanderAlone);
        }
        if giver.is_empty() {
            taker.banner.commanders.append(&mut giver.banner.commanders);
        }
        taker.banner.commanders.sort_by_key(|commander| std::cmp::Reverse(commander.rating));
        if !transfer.units.is_empty() {
            taker.condition = taker.condition.worse(giver.condition);
            // The merged force is entrenched only if its larger part was, so that a few men cannot dig in for an
            // army.
            if taker.points() > takers_own * 2 {
                taker.condition.is_entrenched = giver.condition.is_entrenched;
            }
        }
        let id = taker.id();
        self.put(giver);
        self.put(taker);
        Ok(id)
    }

    fn transfer_ships(&mut self, mut giver: Force, mut taker: Force, ships: u16) -> Result<ForceId, Refusal> {
        if !giver.craft.is_fleet()
            || ships == 0
            || !(taker.craft.is_fleet() || taker.is_empty())
            || taker.banner.is_garrison
        {
            return Err(Refusal::ShipsOnly);
        }
        if giver.condition.compulsion.is_some()
            || self.forces.iter().any(|it| it.post.aboard == Some(giver.id()))
        {
            return Err(Refusal::FleetEncumbered(giver.name().clone()));
        }
        let lacks = || Refusal::Lacks(giver.name().clone(), format!("{ships} ships").into());
        giver.craft = VesselKind::Fleet { ships: giver.craft.ships().checked_sub(ships).ok_or_else(lacks)? };
        let total = taker.craft.ships().checked_add(ships).filter(|total| *total <= MOST_SHIPS);
        taker.craft = VesselKind::Fleet { ships: total.ok_or(Refusal::TooManyShips(MOST_SHIPS))? };
        let id = taker.id();
        self.put(giver);
        self.put(taker);
        Ok(id)
    }

    fn recipient(&self, giver: &Force, recipient: &TransferRecipient) -> Result<Force, Refusal> {
        let hex = giver.hex();
        let taker = match recipient {
            TransferRecipient::Force(id) => self.force(*id)?.clone(),
            TransferRecipient::Garrison => match self.war.friendly_fortress(self.board, hex, self.country) {
                Some(fortress) => self.garrison(fortress),
                None => return Err(Refusal::NoFriendlyFortress(self.board.map.name_of(hex))),
            },
            TransferRecipient::New(name) => {
                let bad = |cause| Refusal::BadName(name.clone(), cause);
                names::check_name(name).map_err(bad)?;
                if self.named(name).is_some() {
                    return Err(bad("another force has it".into()));
                }
                if self.forces.len() >= MOST_FORCES {
                    return Err(Refusal::TooManyForces(MOST_FORCES));
                }
                let orders = ForceOrders {
                    route: Vec::new(),
                    order: Order::Hold,
                    bridge: None,
                    vessel: None,
                    appoint: None,
                    ..giver.orders
                };
                let empty = Force::empty(ForceId(self.country, self.next_force), name.clone(), hex, false);
                Force {
                    banner: ForceIdentity { player: giver.banner.player.clone(), ..empty.banner },
                    post: giver.post,
                    condition: giver.condition,
                    march: giver.march.clone(),
                    orders,
                    ..empty
                }
            }
        };
        if taker.id() == giver.id() {
            return Err(Refusal::ToItself(giver.name().clone()));
        }
        if (taker.hex(), taker.post.aboard) != (hex, giver.post.aboard) {
            return Err(Refusal::Apart(giver.name().clone(), taker.name().clone()));
        }
        Ok(taker)
    }

    /// A copy of the fortress's garrison, or a new empty garrison to be filled and passed to [`Self::put`].
    pub fn garrison(&self, fortress: FortressId) -> Force {
        let fortress = self.board.map.fortress(fortress);
        self.garrison_at(fortress.hex)
            .cloned()
            .unwrap_or_else(|| self.raise(&format!("{} Garrison", fortress.name), fortress.hex, true))
    }

    /// A new empty force, which joins the country's forces only when it is filled and passed to [`Self::put`].
    pub fn raise(&self, wanted: &str, hex: Hex, is_garrison: bool) -> Force {
        Force::empty(ForceId(self.country, self.next_force), self.free_name(wanted), hex, is_garrison)
    }

    /// Stores the force, replacing any with the same id. An empty force is removed instead.
    pub fn put(&mut self, force: Force) {
        match self.position(force.id()) {
            Ok(at) if force.is_empty() => {
                self.forces.remove(at);
            }
            Ok(at) => self.forces[at] = force,
            Err(_) if force.is_empty() => {}
            Err(_) => {
                self.next_force = self.next_force.saturating_add(1);
                self.forces.push(force);
            }
        }
    }

    fn position(&self, id: ForceId) -> Result<usize, Refusal> {
        self.forces.iter().position(|force| force.id() == id).ok_or(Refusal::NoSuchForce)
    }
}

/// Moves the units, equipment and commanders that `transfer` names from `giver` to `taker`.
fn hand_over(transfer: &Transfer, giver: &mut Force, taker: &mut Force) -> Result<(), Refusal> {
    let giver_name = giver.name().clone();
    let lacks = |what: &str| Refusal::Lacks(giver_name.clone(), what.into());
    for name in &transfer.units {
        let at = giver.troops.0.iter().position(|unit| unit.name == *name).ok_or_else(|| lacks(name))?;
        taker.troops.0.push(giver.troops.0.remove(at));
    }
    for &kind in &transfer.equipment {
        let at = fullest(giver, kind).ok_or_else(|| lacks(kind.name()))?;
        taker.baggage.push(giver.baggage.remove(at));
    }
    let commanders = &mut giver.banner.commanders;
    for name in &transfer.commanders {
        let at = commanders.iter().position(|it| it.name == *name).ok_or_else(|| lacks(name))?;
        taker.banner.commanders.push(commanders.remove(at));
    }
    Ok(())
}

/// The index in the force's baggage of the piece of this kind that holds the most food.
fn fullest(force: &Force, kind: Equipment) -> Option<usize> {
    let pieces = force.baggage.iter().enumerate().filter(|(_, piece)| piece.kind == kind);
    pieces.max_by_key(|(_, piece)| piece.stores).map(|(at, _)| at)
}

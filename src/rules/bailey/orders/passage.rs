//! The checks on orders to go by water.

use super::{ForceOrders, Order, Refusal, WorkingCopyOfForces};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Force, ForceId};
use crate::rules::bailey::reckoning::voyage::{self, WaterRouter};

impl WorkingCopyOfForces<'_> {
    pub fn pilot(&self) -> WaterRouter<'_> {
        WaterRouter { board: self.board, war: self.war, country: self.country }
    }

    /// The flotillas, or for `Order::Sail` the fleets, that the force could board where it stands.
    pub fn vessels_at_hand(&self, force: &Force, order: Order) -> impl Iterator<Item = &Force> {
        self.forces.iter().filter(move |vessel| {
            vessel.craft.is_fleet() == (order == Order::Sail) && can_board(force, vessel, self.pilot())
        })
    }

    /// Completes orders to go by water. If they name no vessel, picks the first at hand that can take the force.
    pub fn name_the_vessel(&self, force: &Force, orders: &mut ForceOrders) {
        if force.post.aboard.is_some() && orders.order == Order::March {
            orders.order = Order::Sail;
        }
        if force.craft.is_vessel() && orders.order.is_by_water() {
            orders.order = Order::March;
        }
        if !orders.order.is_by_water() {
            orders.vessel = None;
        } else if orders.vessel.is_none() {
            let at_hand: Vec<_> = self.vessels_at_hand(force, orders.order).map(Force::id).collect();
            let will_do = |&vessel: &ForceId| {
                self.check_passage(force, &ForceOrders { vessel: Some(vessel), ..orders.clone() }).is_ok()
            };
            orders.vessel = at_hand.iter().copied().find(will_do).or(at_hand.first().copied());
        }
    }

    /// Checks the orders of troops that are to be carried by a flotilla or fleet.
    pub(super) fn check_passage(&self, force: &Force, orders: &ForceOrders) -> Result<(), Refusal> {
        let name = force.name().clone();
        let board = self.board;
        let vessel = self.vessels_at_hand(force, orders.order).find(|it| Some(it.id()) == orders.vessel);
        let vessel = vessel.ok_or_else(|| match orders.order {
            Order::Sail => Refusal::NoFleetAtHand(name.clone()),
            _ => Refusal::NoFlotillaAtHand(name.clone()),
        })?;
        let &end = orders.route.last().ok_or(Refusal::NoDestination(name))?;
        self.check_free(vessel)?;
        let others = || self.forces.iter().filter(|other| other.id() != force.id());
        if let Some(other) =
            others().find(|it| it.is_bound_by(vessel.id()) && it.orders.route != orders.route)
        {
            return Err(Refusal::Engaged(vessel.name().clone(), other.name().clone()));
        }
        for other in others().filter(|it| it.id() != vessel.id()) {
            if let Some(quay) = self.pilot().shared_quay(vessel.craft, other.craft)
                && others().any(|it| it.is_bound_by(other.id()))
            {
                return Err(Refusal::QuayInUse {
                    fortress: board.map.name_of(quay),
                    by: other.name().clone(),
                });
            }
        }
        let fellows =
            others().filter(|it| it.is_bound_by(vessel.id()) || it.post.aboard == Some(vessel.id()));
        let load = fellows.map(Force::points).sum::<Points>() + force.points();
        let capacity = vessel.craft.capacity(&board.tables);
        if load > capacity && force.post.aboard.is_none() {
            return Err(Refusal::Overloaded { vessel: vessel.name().clone(), capacity, load });
        }
        if !(vessel.craft.is_fleet() && board.map.is_sea(end)) {
            voyage::landing_cost(board, end)
                .map_err(|obstacle| Refusal::NoLanding(board.map.name_of(end), obstacle))?;
        }
        self.pilot().course(vessel, &orders.route)?;
        Ok(())
    }

    /// Checks the orders that are given to a flotilla or fleet itself.
    pub(super) fn check_voyage(&self, vessel: &Force, orders: &ForceOrders) -> Result<(), Refusal> {
        match orders.order {
            Order::Hold if orders.route.is_empty() => Ok(()),
            Order::Hold => Err(Refusal::TakesNoRoute(vessel.name().clone(), Order::Hold)),
            Order::March => {
                self.check_free(vessel)?;
                self.pilot().course(vessel, &orders.route)?;
                Ok(())
            }
            order => Err(Refusal::NotForVessels(vessel.name().clone(), order)),
        }
    }

    /// Checks that the vessel can still sail this week.
    fn check_free(&self, vessel: &Force) -> Result<(), Refusal> {
        match vessel.condition.compulsion {
            Some(_) => Err(Refusal::MakingForPort(vessel.name().clone())),
            None if vessel.march.has_moved() || vessel.march.in_contact || vessel.march.halted => {
                Err(Refusal::AlreadyMarched(vessel.name().clone()))
            }
            None => Ok(()),
        }
    }
}

/// Whether the force can board the vessel. Troops board a flotilla from either bank, and a fleet in a friendly
/// port.
pub fn can_board(force: &Force, vessel: &Force, pilot: WaterRouter) -> bool {
    match (force.post.aboard, vessel.craft.berth()) {
        _ if force.craft.is_vessel() || !vessel.craft.is_vessel() => false,
        (Some(fleet), _) => fleet == vessel.id(),
        (None, Some(side)) => side.touches(force.hex()),
        (None, None) => {
            vessel.hex() == force.hex() && pilot.war.is_friendly_port(pilot.board, force.hex(), pilot.country)
        }
    }
}

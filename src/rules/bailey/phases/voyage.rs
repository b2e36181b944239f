//! Flotillas and fleets under way. They go by the same clock as marches, in `movement`.

use std::collections::VecDeque;

use super::movement;
use crate::map::{Hex, Hexside};
use crate::rules::bailey::events::{Closure, Event};
use crate::rules::bailey::measures::{Mp, Points};
use crate::rules::bailey::orders::{self, Order};
use crate::rules::bailey::pieces::{Craft, ForceId, Post};
use crate::rules::bailey::reckoning::marching;
use crate::rules::bailey::reckoning::voyage::{self, Berth, Leg};
use crate::rules::bailey::world::Theatre;

pub struct Voyage {
    pub vessel: ForceId,
    /// Those whose route it follows: its passengers or, with none, itself.
    navigators: Vec<ForceId>,
    from: Berth,
    ahead: VecDeque<Leg>,
    sailed: Vec<Berth>,
    closure: Option<Closure>,
}

/// Takes the passengers aboard each vessel that has somewhere to go.
pub fn cast_off(t: &mut Theatre, is_standing: impl Fn(ForceId) -> bool) -> Vec<Voyage> {
    let mut travellers = t.ids();
    travellers.retain(|&id| t.force(id).orders.order.is_by_water() && !t.force(id).orders.route.is_empty());
    let travellers = t.present(&travellers);
    for &id in &travellers {
        if t.force(id).orders.vessel.is_none_or(|vessel| !t.exists(vessel)) {
            leave_behind(t, id);
        }
    }
    let mut voyages = Vec::new();
    for vessel in t.vessels() {
        if t.force(vessel).march.halted || t.force(vessel).march.in_contact {
            continue;
        }
        let mut navigators = Vec::new();
        for &id in &travellers {
            if t.force(id).orders.vessel == Some(vessel)
                && board(t, id, vessel, navigators.first().copied(), &is_standing)
            {
                navigators.push(id);
            }
        }
        if navigators.is_empty() {
            navigators.push(vessel);
        } else {
            t.force_mut(vessel).orders.halt();
        }
        let route = &t.force(navigators[0]).orders.route;
        if !route.is_empty() {
            let ahead =
                t.pilot(vessel.country()).course(&t.snapshot(vessel), route).unwrap_or_default().into();
            let from = Berth::of(t.craft(vessel), t.hex(vessel));
            let voyage = Voyage { vessel, navigators, from, ahead, sailed: Vec::new(), closure: None };
            voyage.tick_off(t);
            voyages.push(voyage);
        }
    }
    voyages
}

/// Returns whether the force is aboard, and bound the same way as the `first` passenger.
fn board(
    t: &mut Theatre,
    id: ForceId,
    vessel: ForceId,
    first: Option<ForceId>,
    is_standing: impl Fn(ForceId) -> bool,
) -> bool {
    let force = t.snapshot(id);
    let craft = t.snapshot(vessel);
    let agrees = first.is_none_or(|first| t.force(first).orders.route == force.orders.route);
    if force.post.aboard == Some(vessel) {
        return agrees;
    }
    if force.march.has_moved() || force.march.in_contact || force.march.halted {
        return false;
    }
    let has_room = t.total(&t.aboard(vessel)) + force.points() <= craft.craft.capacity(&t.board.tables);
    let is_free = !craft.march.has_moved() && craft.condition.compulsion.is_none();
    if !(agrees && has_room && is_free && orders::can_board(&force, &craft, t.pilot(id.country()))) {
        leave_behind(t, id);
        return false;
    }
    // A harbour is within the walls, but a river bank is not.
    if std::mem::take(&mut t.force_mut(id).post.inside_walls) && force.orders.order == Order::Barge {
        movement::meet(t, id, |_, other| is_standing(other));
        if t.force(id).march.in_contact {
            return false;
        }
    }
    let mut parts = t.force_mut(id);
    parts.post.aboard = Some(vessel);
    parts.march.halted = true;
    parts.march.mp = Mp::ZERO;
    parts.condition.is_entrenched = false;
    if craft.craft.is_fleet() {
        t.tell(force.hex(), &[id.country()], Event::Boarded { force: t.party(id), vessel: t.party(vessel) });
    }
    true
}

fn leave_behind(t: &mut Theatre, id: ForceId) {
    t.force_mut(id).orders.halt();
    t.tell(t.hex(id), &[id.country()], Event::LeftBehind { force: t.party(id) });
}

impl Voyage {
    /// The hex that it enters next, or a bank of its next hexside, and the MP that it will then have.
    pub fn next_step(&self, t: &Theatre) -> Option<(Hex, Mp)> {
        let march = t.force(self.vessel).march;
        let leg = self.ahead.front().filter(|_| !march.in_contact && self.closure.is_none())?;
        let hex = match leg.to {
            Berth::Sea(hex) => hex,
            Berth::River(side) => side.hexes()[0],
        };
        Some((hex, marching::pay(march.mp, leg.cost, !march.has_moved())?))
    }

    fn is_laden(&self) -> bool {
        self.navigators[0] != self.vessel
    }

    fn berth(&self) -> Berth {
        self.sailed.last().copied().unwrap_or(self.from)
    }

    fn goal(&self, t: &Theatre) -> Hex {
        t.force(self.navigators[0]).orders.route.last().copied().unwrap_or(t.hex(self.vessel))
    }

    /// Strikes out the waypoints that have been reached, all but the last.
    fn tick_off(&self, t: &mut Theatre) {
        while let [next, _, ..] = t.force(self.navigators[0]).orders.route[..]
            && t.pilot(self.vessel.country()).has_reached(self.berth(), next)
        {
            self.navigators.iter().for_each(|&id| drop(t.force_mut(id).orders.route.drain(..1)));
        }
    }

    /// Sails one leg, unless the river is closed. Only those that `is_there` close a bridge or keep it open.
    pub fn advance(&mut self, t: &mut Theatre, mp: Mp, is_there: impl Fn(ForceId) -> bool) {
        let Some(Leg { to, .. }) = self.ahead.pop_front() else { return };
        match (to, t.craft(self.vessel)) {
            (Berth::River(side), Craft::Flotilla { berth, astern, .. }) => {
                let blocker = |side| blocker(t, side, self.vessel, &is_there).map(Closure::Bridge);
                // Barges that landed troops at a closed bridge cannot slip past it afterwards.
                let is_pressing_on = t.total(&t.aboard(self.vessel)) == Points::ZERO
                    && astern.is_some_and(|astern| astern != side);
                let barred = t.pilot(self.vessel.country()).closing_fortress(side).map(Closure::Fortress);
                let barred = barred.or_else(|| blocker(berth).filter(|_| is_pressing_on));
                self.closure = barred.or_else(|| blocker(side));
                if barred.is_some() || (self.closure.is_some() && !self.is_laden()) {
                    return;
                }
                self.moor(t, side, Some(berth), mp);
            }
            (Berth::Sea(hex), _) => sail(t, self.vessel, hex, mp),
            (Berth::River(_), _) => return,
        }
        self.sailed.push(to);
        self.tick_off(t);
    }

    fn moor(&self, t: &mut Theatre, side: Hexside, from: Option<Hexside>, mp: Mp) {
        let bank = t.pilot(self.vessel.country()).bank(side, self.goal(t)).unwrap_or(side.hexes()[0]);
        movement::enter(t, self.vessel, bank, mp);
        if let Craft::Flotilla { berth, astern, .. } = &mut *t.force_mut(self.vessel).craft {
            *berth = side;
            *astern = from;
        }
    }

    /// Ends this stretch of the voyage. Returns those who have landed.
    pub fn finish(mut self, t: &mut Theatre) -> Vec<ForceId> {
        let country = self.vessel.country();
        let goal = self.goal(t);
        let landing = self.landing(t, goal);
        let has_arrived = t.force(self.navigators[0]).orders.route.len() == 1
            && t.pilot(country).has_reached(self.berth(), goal);
        let hex = landing.filter(|_| !t.craft(self.vessel).is_fleet()).unwrap_or(t.hex(self.vessel));
        let vessel = t.party(self.vessel);
        if !self.sailed.is_empty() {
            let march = t.force(self.vessel).march;
            let allowance = march.allowance.clone();
            let mp_left = march.mp;
            let from = self.from;
            let course = self.sailed.clone();
            let has_arrived = has_arrived && !self.is_laden();
            t.tell(
                hex,
                &[country],
                Event::Sailed { vessel: vessel.clone(), from, course, allowance, mp_left, has_arrived },
            );
        }
        if let Some(by) = self.closure {
            t.tell(hex, &[country], Event::RiverClosed { vessel, by });
        }
        let mut landed = Vec::new();
        if let Berth::River(_) = self.from {
            let mut flotilla = t.force_mut(self.vessel);
            flotilla.march.halted = true;
            flotilla.post.hex = hex;
            landed = t.aboard(self.vessel);
        } else if has_arrived && landing.is_some() && !is_engaged(t, self.vessel) {
            landed = self.navigators.iter().copied().filter(|&id| !t.force(id).march.halted).collect();
        }
        let ends_afloat = !self.is_laden() || t.board.map.is_sea(goal);
        for &id in &self.navigators {
            if self.closure.is_some() || (has_arrived && (ends_afloat || landed.contains(&id))) {
                t.force_mut(id).orders.halt();
            }
        }
        let is_forced = matches!(self.closure, Some(Closure::Bridge(_)));
        landed.retain(|&id| land(t, id, landing.unwrap_or(hex)) || is_forced);
        landed
    }

    /// Where its passengers would step ashore. Barges drop back from a stretch that has no landing place.
    fn landing(&mut self, t: &mut Theatre, goal: Hex) -> Option<Hex> {
        if !self.is_laden() {
            return None;
        }
        let is_open = |t: &Theatre, hex| voyage::landing_cost(&t.board, hex).is_ok();
        while let Berth::River(side) = self.berth() {
            match (self.closure, t.pilot(self.vessel.country()).bank(side, goal)) {
                (Some(Closure::Bridge(hex)), _) if side.touches(hex) => return Some(hex),
                _ if self.sailed.is_empty() && !side.touches(goal) => return Some(t.hex(self.navigators[0])),
                (_, None) if self.sailed.is_empty() => return Some(t.hex(self.navigators[0])),
                (_, Some(bank)) => return Some(bank),
                (_, None) => drop(self.sailed.pop()),
            }
            if let Berth::River(back) = self.berth() {
                self.moor(t, back, None, t.force(self.vessel).march.mp);
            }
        }
        Some(goal).filter(|&goal| is_open(t, goal))
    }
}

/// In contact, or about to be with an enemy that began the week in its hex. Nobody lands until that is settled.
fn is_engaged(t: &Theatre, fleet: ForceId) -> bool {
    let seeks_battle = |id| t.force(id).orders.on_contact.seeks_battle();
    let threatens = |other| t.may_meet(fleet, other) && (seeks_battle(other) || seeks_battle(fleet));
    t.force(fleet).march.in_contact || t.in_the_open(t.hex(fleet)).into_iter().any(threatens)
}

/// The bank from which enemy troops close a bridge, unless friendly troops are beside it too.
fn blocker(t: &Theatre, side: Hexside, vessel: ForceId, is_there: impl Fn(ForceId) -> bool) -> Option<Hex> {
    let [a, b] = side.hexes();
    if !t.board.map.is_bridge(side) || t.war.is_broken(a, b) {
        return None;
    }
    let mut troops = t.present(&[t.in_the_open(a), t.in_the_open(b)].concat());
    troops.retain(|&id| t.has_troops(id) && is_there(id));
    let enemy = troops.iter().find(|id| t.war.are_hostile(id.country(), vessel.country()))?;
    (!troops.iter().any(|id| t.war.are_allied(id.country(), vessel.country()))).then(|| t.hex(*enemy))
}

/// Moves a fleet, and all aboard it, by one hex.
pub fn sail(t: &mut Theatre, fleet: ForceId, hex: Hex, mp: Mp) {
    movement::enter(t, fleet, hex, mp);
    for id in t.aboard(fleet) {
        t.force_mut(id).post.hex = hex;
    }
}

/// Ends the force's week ashore. Returns whether it has come anywhere.
fn land(t: &mut Theatre, id: ForceId, hex: Hex) -> bool {
    let Some(vessel) = t.force(id).post.aboard else { return false };
    let is_fleet = t.craft(vessel).is_fleet();
    let is_under_the_walls =
        is_fleet && t.hex(vessel) == hex && t.enemy_troops(id.country()).contains_key(&hex);
    let has_come = is_fleet || t.hex(id) != hex;
    if has_come {
        movement::enter(t, id, hex, Mp::ZERO);
        t.tell(hex, &[id.country()], Event::Landed { force: t.party(id), vessel: t.party(vessel) });
    }
    let mut force = t.force_mut(id);
    *force.post = Post::ashore(hex, is_under_the_walls);
    force.march.has_landed = has_come;
    force.march.halted = true;
    has_come && !is_under_the_walls
}

/// Troops with nowhere to go leave a fleet that is in port.
pub fn land_in_port(t: &mut Theatre) {
    for id in t.ids() {
        let force = t.force(id);
        let hex = force.post.hex;
        let is_idle = force.orders.route.is_empty() && !force.march.halted;
        if force.post.aboard.is_some() && is_idle && !t.board.map.is_sea(hex) {
            land(t, id, hex);
        }
    }
}

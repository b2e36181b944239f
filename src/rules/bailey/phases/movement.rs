//! Phase 5, and all later marching. MP remaining is the clock: it counts down, and everyone marches at once.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::alliances;
use super::battle::line_of_retreat;
use super::voyage::{self, Voyage};
use crate::map::Hex;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::orders::Order;
use crate::rules::bailey::pieces::{Compulsion, ForceId};
use crate::rules::bailey::reckoning::marching::{self, Allowance, Obstacle};
use crate::rules::bailey::reckoning::supply;
use crate::rules::bailey::tables::Switches;
use crate::rules::bailey::world::{Skies, Theatre};

/// Gives each force its weather and MP, and starts the retreats that defeats have imposed.
pub fn break_camp(mut t: Theatre, skies: Res<Skies>) {
    let board = t.board.clone();
    for id in t.counters() {
        let force = t.snapshot(id);
        let hex = force.hex();
        let weather = board.weather_zone(hex).map(|country| skies.0[country.index()]).unwrap_or_default();
        let allowance = Allowance::of(&force, weather, &board.tables);
        let forced_route = force.condition.compulsion.map(|compulsion| match compulsion {
            Compulsion::Reorganise => Vec::new(),
            _ if force.craft.is_fleet() => t.pilot(id.country()).to_port(hex, |_| false).unwrap_or_default(),
            _ if t.war.friendly_fortress(&board, hex, id.country()).is_some() => Vec::new(),
            Compulsion::Retreat { .. } if is_at_the_end_of_its_line(&t, id) => Vec::new(),
            _ => line_of_retreat(&t, id).unwrap_or_default(),
        });
        let comes_out = force.post.inside_walls
            && !force.banner.is_garrison
            && !force.orders.is_due(Order::Inside)
            && !t.enemy_troops(id.country()).contains_key(&hex);

        let mut parts = t.force_mut(id);
        parts.march.weather = weather;
        parts.march.mp = allowance.mp();
        parts.march.allowance = allowance;
        parts.post.inside_walls &= !comes_out;
        if let Some(route) = forced_route.filter(|_| !force.orders.is_due(Order::Inside)) {
            parts.orders.march(route);
        }
    }
}

/// Beside the boats that supply it.
fn is_at_the_end_of_its_line(t: &Theatre, id: ForceId) -> bool {
    let lines = supply::lines(&t.board, &t.war, id.country(), &t.traffic(id.country()));
    lines.source(t.hex(id)).is_some_and(|(start, _)| start == t.hex(id))
}

/// A force, the hex that it enters next, and the MP that it will then have.
type Stride = (ForceId, (Hex, Mp));

enum Stop {
    /// It has arrived, is halted, or has no MP for the next hex.
    Standing,
    Blocked(Hex, Obstacle),
    /// The next hex holds an enemy that has already got away from it.
    Short,
}

/// The hex that the force enters next, and the MP that it will then have.
fn next_step(t: &Theatre, id: ForceId) -> Result<(Hex, Mp), Stop> {
    let force = t.force(id);
    let march = force.march;
    let &next =
        force.orders.route.first().filter(|_| !march.in_contact && !march.halted).ok_or(Stop::Standing)?;
    let cost = t.marcher(id).step(force.post.hex, next).map_err(|obstacle| Stop::Blocked(next, obstacle))?;
    let mp =
        marching::pay(march.mp, cost, !march.has_moved() && !march.is_following).ok_or(Stop::Standing)?;
    let is_ahead = |other| t.exists(other) && t.hex(other) == next && !t.force(other).post.inside_walls;
    if t.encounters.parted_from(id).any(is_ahead) { Err(Stop::Short) } else { Ok((next, mp)) }
}

/// Marches everyone who can, until all are standing.
pub fn march(mut t: Theatre) {
    take_shelter(&mut t);
    let mut marchers = t.ids();
    marchers.retain(|&id| !t.force(id).orders.route.is_empty() && !t.force(id).orders.order.is_by_water());
    let setting_out: Vec<_> = marchers.iter().copied().filter(|&id| next_step(&t, id).is_ok()).collect();
    let sorties: Vec<_> =
        t.ids().into_iter().filter(|&id| t.force(id).orders.is_due(Order::Sortie)).collect();
    for &id in setting_out.iter().chain(&sorties) {
        if std::mem::take(&mut t.force_mut(id).post.inside_walls) {
            meet(&mut t, id, |_, other| !setting_out.contains(&other));
        }
    }
    let Switches { head_on_contact: is_head_on, contact_as_printed: is_as_printed, .. } =
        t.board.tables.switches;
    let mut voyages = voyage::cast_off(&mut t, |other| !setting_out.contains(&other));
    drop_anchor(&mut t, &mut voyages, |other| !setting_out.contains(&other));
    let mut journeys = BTreeMap::<ForceId, (Hex, Vec<Hex>)>::new();
    loop {
        let mut steps: Vec<Stride> =
            marchers.iter().filter_map(|&id| Some((id, next_step(&t, id).ok()?))).collect();
        steps.extend(voyages.iter().filter_map(|voyage| Some((voyage.vessel, voyage.next_step(&t)?))));
        let Some(now) = steps.iter().map(|(_, (_, mp))| *mp).max() else { break };
        t.cursor.moment = t.cursor.moment.saturating_add(1);
        if is_head_on {
            for id in met_head_on(&t, &steps, now) {
                t.force_mut(id).march.in_contact = true;
                steps.retain(|(marching, _)| *marching != id);
            }
        }
        let (arriving, on_the_road): (Vec<_>, Vec<_>) =
            steps.into_iter().partition(|(_, (_, mp))| *mp == now);
        let is_among = |strides: &[Stride], id| strides.iter().any(|(marching, _)| *marching == id);
        for &(id, (hex, mp)) in &arriving {
            if let Some(voyage) = voyages.iter_mut().find(|voyage| voyage.vessel == id) {
                voyage.advance(&mut t, mp, |other| !is_among(&on_the_road, other));
                continue;
            }
            journeys.entry(id).or_insert((t.hex(id), Vec::new())).1.push(hex);
            t.force_mut(id).orders.route.remove(0);
            enter(&mut t, id, hex, mp);
        }
        alliances::note_trespass(&mut t, &arriving.iter().map(|(id, _)| *id).collect::<Vec<_>>());
        // As printed, those that only end their marches in one hex are left for phase 9 to find.
        let is_there =
            |other| if is_as_printed { is_among(&arriving, other) } else { !is_among(&on_the_road, other) };
        for &(id, _) in &arriving {
            meet(&mut t, id, |t, other| is_there(other) || (is_head_on && t.force(other).march.in_contact));
        }
        drop_anchor(&mut t, &mut voyages, is_there);
    }
    voyage::land_in_port(&mut t);
    take_shelter(&mut t);
    for id in marchers {
        report(&mut t, id, journeys.remove(&id));
    }
}

/// Ends the voyages that can go no further, and brings those who land into contact.
fn drop_anchor(t: &mut Theatre, voyages: &mut Vec<Voyage>, is_there: impl Fn(ForceId) -> bool) {
    let stopped: Vec<_> = voyages.extract_if(.., |voyage| voyage.next_step(t).is_none()).collect();
    let landed: Vec<_> = stopped.into_iter().flat_map(|voyage| voyage.finish(t)).collect();
    alliances::note_trespass(t, &landed);
    for &id in &landed {
        meet(t, id, |_, other| is_there(other) || landed.contains(&other));
    }
}

/// Those that an enemy reaches now, along the very hexside that they were to cross. In a dead heat the larger side goes on.
fn met_head_on(t: &Theatre, steps: &[Stride], now: Mp) -> Vec<ForceId> {
    let rank = |&(id, step): &Stride| {
        let is_in_its_column = |&&(other, its_step): &&Stride| {
            its_step == step && t.hex(other) == t.hex(id) && t.war.are_allied(other.country(), id.country())
        };
        let column: Vec<_> = steps.iter().filter(is_in_its_column).map(|(other, _)| *other).collect();
        (step.1, t.strength(&column), t.hex(id))
    };
    let stops = |ours: &Stride, theirs: &Stride| {
        let &(id, (to, _)) = ours;
        let &(enemy, (its_to, its_mp)) = theirs;
        its_mp == now
            && (to, its_to) == (t.hex(enemy), t.hex(id))
            && t.may_meet(id, enemy)
            && rank(theirs) > rank(ours)
    };
    steps.iter().filter(|ours| steps.iter().any(|theirs| stops(ours, theirs))).map(|(id, _)| *id).collect()
}

pub fn enter(t: &mut Theatre, id: ForceId, hex: Hex, mp: Mp) {
    let moment = t.cursor.moment;
    let mut force = t.force_mut(id);
    force.march.came_from = Some(std::mem::replace(&mut force.post.hex, hex));
    force.march.mp = mp;
    force.march.arrived = moment;
    force.march.has_landed = false;
    force.condition.is_entrenched = false;
}

/// Halts `id` and each enemy in its hex that `is_there` to be met.
pub fn meet(t: &mut Theatre, id: ForceId, is_there: impl Fn(&Theatre, ForceId) -> bool) {
    for other in t.in_the_open(t.hex(id)) {
        if is_there(t, other) && t.may_meet(id, other) {
            t.force_mut(id).march.in_contact = true;
            t.force_mut(other).march.in_contact = true;
        }
    }
}

fn take_shelter(t: &mut Theatre) {
    for id in t.ids() {
        let force = t.force(id);
        if force.orders.is_due(Order::Inside)
            && !force.march.in_contact
            && t.war.friendly_fortress(&t.board, force.post.hex, id.country()).is_some()
        {
            t.force_mut(id).post.inside_walls = true;
        }
    }
}

fn report(t: &mut Theatre, id: ForceId, journey: Option<(Hex, Vec<Hex>)>) {
    let hex = t.hex(id);
    let force = t.party(id);
    if let Some((from, path)) = journey {
        let parts = t.force(id);
        let allowance = parts.march.allowance.clone();
        let mp_left = parts.march.mp;
        let has_arrived = parts.orders.route.is_empty();
        let event = Event::Marched { force: force.clone(), from, path, allowance, mp_left, has_arrived };
        t.tell(hex, &[id.country()], event);
    }
    match next_step(t, id) {
        Err(Stop::Blocked(next, obstacle)) => {
            t.force_mut(id).orders.halt();
            t.tell(hex, &[id.country()], Event::Blocked { force, next, obstacle });
        }
        Err(Stop::Short) => {
            t.force_mut(id).march.halted = true;
            t.tell(hex, &[id.country()], Event::StoppedShort { force });
        }
        _ => {}
    }
}

//! After phase 13: countries with no fortress are knocked out, and forces are reset for the next week.

use bevy_ecs::prelude::*;

use super::{battle, siege};
use crate::campaign::CountrySet;
use crate::rules::bailey::chronicle::{ForceAtWeekEnd, WeekEndWarSnapshot, WeeklyPositionHistory};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::Order;
use crate::rules::bailey::pieces::{Equipment, ForceId, ForcedRetreatOrRest, MarchState};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::reckoning::score::Scoreboard;
use crate::rules::bailey::world::{PhaseContext, TurnCursor, WeeklyEncounters};

/// Knocks out each country that has lost its last fortress. Its troops are recorded as deserters.
pub fn knock_out(mut t: PhaseContext) {
    for country in t.board.country_ids() {
        if t.staffs[country].is_out || !t.war.is_out(country) {
            continue;
        }
        let forces: Vec<_> = t.counters().into_iter().filter(|id| id.country() == country).collect();
        t.inflict(&forces, Losses { deserted: t.total(&forces), ..Losses::default() }, country);
        for id in forces {
            t.disband(id);
        }
        siege::end_sieges_by(&mut t, country);
        let staff = &mut t.staffs[country];
        staff.ledger.deserted += std::mem::take(&mut staff.ledger.wounded).points();
        staff.is_out = true;
        t.record(None, CountrySet::ALL, Event::KnockedOut { country });
    }
}

/// Clears this week's movement and finished orders from every force, and counts down forced retreats.
pub fn reset_forces(mut t: PhaseContext) {
    *t.encounters = WeeklyEncounters::default();
    for id in t.vessels() {
        reset_vessel(&mut t, id);
    }
    for id in t.ids() {
        reset_land_force(&mut t, id);
    }
}

fn reset_vessel(t: &mut PhaseContext, id: ForceId) {
    let is_bound_for_port = t.force(id).condition.compulsion.is_some()
        && t.pilot(id.country()).to_port(t.hex(id), |_| false).is_some_and(|way| !way.is_empty());
    let mut vessel = t.force_mut(id);
    if vessel.condition.compulsion.is_some() {
        vessel.orders.halt();
    }
    if !is_bound_for_port {
        vessel.condition.compulsion = None;
    }
    *vessel.march = MarchState::default();
}

fn reset_land_force(t: &mut PhaseContext, id: ForceId) {
    let hex = t.hex(id);
    let country = id.country();
    let end = t.force(id).orders.route.last().copied().unwrap_or(hex);
    let is_refuge = |hex| t.war.friendly_fortress(&t.board, hex, country).is_some();
    let in_city = battle::is_at_its_refuge(t, id);
    let is_stranded = t.force(id).condition.compulsion == Some(ForcedRetreatOrRest::RetreatToCity)
        && t.marcher(id).explore(hex, |_| false, is_refuge).found.is_none();
    let has_lapsed = match t.force(id).orders.order {
        Order::Besiege | Order::Storm => t.war.foreign_fortress(&t.board, end, country).is_none(),
        Order::Inside => t.war.friendly_fortress(&t.board, end, country).is_none(),
        Order::Entrench | Order::BreakBridge | Order::RebuildBridge => !t.carries(id, Equipment::Engineers),
        Order::Intercept | Order::Barge | Order::Sail => false,
        Order::March | Order::Hold | Order::Sortie | Order::Surrender => true,
    };
    let date = t.cursor.date;
    let mut force = t.force_mut(id);
    if force.march.arrived > 0 {
        force.condition.here_since = (date, force.march.arrived);
    }
    if force.march.is_following
        || (force.condition.compulsion.is_some() && force.orders.order != Order::Inside)
    {
        force.orders.halt();
    } else if has_lapsed {
        let route = std::mem::take(&mut force.orders.route);
        force.orders.march(route);
    } else if force.orders.order == Order::Intercept {
        force.orders.route.clear();
    }
    force.condition.compulsion = match force.condition.compulsion {
        Some(ForcedRetreatOrRest::RetreatToCity) if in_city || is_stranded => {
            Some(ForcedRetreatOrRest::Reorganise)
        }
        Some(ForcedRetreatOrRest::RetreatToCity) => Some(ForcedRetreatOrRest::RetreatToCity),
        Some(ForcedRetreatOrRest::Retreat { weeks: weeks @ 2.. }) if !in_city => {
            Some(ForcedRetreatOrRest::Retreat { weeks: weeks - 1 })
        }
        _ => None,
    };
    if force.condition.compulsion.is_none() {
        force.condition.retreats_to = None;
    }
    *force.march = MarchState::default();
}

pub fn turn_the_calendar(mut cursor: ResMut<TurnCursor>) {
    cursor.date = cursor.date.next();
}

/// Adds this week's positions and strengths to the chronicle.
pub fn write_chronicle(t: PhaseContext, mut chronicle: ResMut<WeeklyPositionHistory>) {
    let mut serving = vec![Points::ZERO; t.board.countries.len()];
    let mut marks = Vec::new();
    for id in t.counters() {
        let force = t.force(id);
        serving[id.country().index()] += force.troops.points();
        if !force.banner.is_garrison {
            marks.push(ForceAtWeekEnd(
                id.country(),
                t.kind(id),
                force.banner.name.clone(),
                force.post.hex,
                t.strength(&[id]).rounded(),
            ));
        }
    }

    let scoreboard = Scoreboard::of(&t.board, &t.war);
    let score = |country| {
        scoreboard.0.iter().find(|it| t.war.are_allied(it.country, country)).map_or(0, |it| it.total())
    };
    let scores = t.board.country_ids().map(score).collect();
    chronicle.0.push(WeekEndWarSnapshot {
        date: t.cursor.date,
        holders: t.war.holders(),
        serving,
        marks,
        scores,
    });
}

//! After phase 13: countries go out, the week's marks are wiped, and victory is judged.

use bevy_ecs::prelude::*;

use super::super::{
    events::Event,
    orders::Order,
    pieces::{Compulsion, March},
    reckoning::losses::Losses,
    world::{Cursor, Encounters, Theatre},
};
use crate::campaign::Countries;

/// A country with no fortress is out, and its troops count as deserted.
pub fn knock_out(mut t: Theatre) {
    for country in t.board.country_ids() {
        if t.staffs[country].is_out || !t.war.is_out(country) {
            continue;
        }
        let forces: Vec<_> = t.ids().into_iter().filter(|id| id.country() == country).collect();
        t.inflict(&forces, Losses { deserted: t.total(&forces), ..Losses::default() }, country);
        forces.into_iter().for_each(|id| t.disband(id));
        let staff = &mut t.staffs[country];
        staff.ledger.deserted += std::mem::take(&mut staff.ledger.wounded).points();
        staff.is_out = true;
        t.record(None, Countries::ALL, Event::KnockedOut { country });
    }
}

/// Leaves each force with only what stands for next week.
pub fn rest(mut t: Theatre) {
    *t.encounters = Encounters::default();
    for id in t.ids() {
        let (hex, country) = (t.hex(id), id.country());
        let end = t.force(id).orders.route.last().copied().unwrap_or(hex);
        let in_city = t.war.friendly_fortress(&t.board, hex, country).is_some();
        let is_refuge = |hex| t.war.friendly_fortress(&t.board, hex, country).is_some();
        let is_stranded = t.force(id).condition.compulsion == Some(Compulsion::RetreatToCity)
            && t.marcher(id).explore(hex, |_| false, is_refuge).found.is_none();
        let has_lapsed = match t.force(id).orders.order {
            Order::Besiege => t.war.enemy_fortress(&t.board, end, country).is_none(),
            Order::Inside => t.war.friendly_fortress(&t.board, end, country).is_none(),
            Order::March | Order::Hold => true,
        };
        let mut force = t.force_mut(id);
        if force.march.is_following
            || (force.condition.compulsion.is_some() && force.orders.order != Order::Inside)
        {
            force.orders.halt();
        } else if has_lapsed {
            let route = std::mem::take(&mut force.orders.route);
            force.orders.march(route);
        }
        force.condition.compulsion = match force.condition.compulsion {
            Some(Compulsion::RetreatToCity) if in_city || is_stranded => Some(Compulsion::Reorganise),
            Some(Compulsion::RetreatToCity) => Some(Compulsion::RetreatToCity),
            Some(Compulsion::Retreat { weeks: weeks @ 2.. }) if !in_city => {
                Some(Compulsion::Retreat { weeks: weeks - 1 })
            }
            _ => None,
        };
        *force.march = March::default();
    }
}

/// An alliance wins by holding every original capital, with none of them under siege.
pub fn judge(mut t: Theatre) {
    let has_won = |&country: &_| {
        let held = t.war.capitals_held(&t.board, country);
        held.len() == t.board.countries.len() && !held.iter().any(|&capital| t.war.is_besieged(capital))
    };
    if let Some(country) = t.board.country_ids().find(has_won) {
        let alliance = t.war.alliance(country).clone();
        t.war.winner = Some(alliance.clone());
        t.record(None, Countries::ALL, Event::Victory { alliance });
    }
}

pub fn turn_the_calendar(mut cursor: ResMut<Cursor>) {
    cursor.date = cursor.date.next();
}

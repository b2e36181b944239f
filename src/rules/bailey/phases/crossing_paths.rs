//! Keeps the week's clock true while a contact waits for phase 10.
//!
//! A force in contact may yet pass and march on. A march that would cross its path must wait for it, or the two
//! would miss a meeting that the clock gives them, or have one that it does not.

use std::collections::{BTreeMap, BTreeSet};

use super::voyage;
use crate::campaign::CountryId;
use crate::map::Hex;
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::orders::OnContact;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::reckoning::marching;
use crate::rules::bailey::world::PhaseContext;

/// The hexes that halted forces may still enter this week.
#[derive(Default)]
pub struct UnfinishedMarches {
    forces: BTreeSet<ForceId>,
    /// For each hex, the most MP that a force of each country would have left on entering it.
    entries: BTreeMap<Hex, BTreeMap<CountryId, Mp>>,
}

impl UnfinishedMarches {
    /// Adds those of `forces` that are in contact and may choose to pass.
    pub fn add_those_in_contact(&mut self, t: &PhaseContext, forces: &[ForceId]) {
        for &id in forces {
            let force = t.force(id);
            if force.march.in_contact && matches!(force.orders.on_contact, OnContact::Ask | OnContact::Pass) {
                self.add(t, id);
            }
        }
    }

    pub fn add(&mut self, t: &PhaseContext, id: ForceId) {
        if !self.forces.insert(id) {
            return;
        }
        for (hex, mp_left) in rest_of_the_week(t, id) {
            let earliest = self.entries.entry(hex).or_default().entry(id.country()).or_insert(mp_left);
            *earliest = mp_left.max(*earliest);
        }
    }

    /// Whether a halted enemy of `country` would enter `hex` no later than a force that has `mp_left` there.
    pub fn enemy_comes_first(&self, t: &PhaseContext, country: CountryId, hex: Hex, mp_left: Mp) -> bool {
        let mut entries = self.entries.get(&hex).into_iter().flatten();
        entries.any(|(&other, &mp)| mp >= mp_left && t.war.are_hostile(other, country))
    }
}

/// Each hex that the force would still enter this week if nothing stopped it, with the MP that it would have left.
fn rest_of_the_week(t: &PhaseContext, id: ForceId) -> Vec<(Hex, Mp)> {
    let force = t.force(id);
    if force.march.halted {
        return Vec::new();
    }
    let steps = if force.craft.is_fleet() {
        voyage::sea_hexes_ahead(t, id)
    } else {
        let stages = t.marcher(id).timetable(force.post.hex, &force.orders.route, force.march.mp);
        stages.into_iter().map(|stage| (stage.hex, stage.cost)).collect()
    };
    let mut mp = force.march.mp;
    let mut may_take_the_minimum_move = !force.march.has_moved() && !force.march.is_following;
    let take_step = |(hex, cost)| {
        mp = marching::pay(mp, cost, std::mem::take(&mut may_take_the_minimum_move))?;
        Some((hex, mp))
    };
    steps.into_iter().map_while(take_step).collect()
}

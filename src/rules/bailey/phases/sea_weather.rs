//! The house rule `sea-weather`: storms and calms, and the close blockade that a storm lifts.

use super::voyage;
use crate::campaign::{CountryId, CountrySet};
use crate::map::Hex;
use crate::rules::bailey::calendar::SeaWeather;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::orders::OnContact;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::reckoning::marching;
use crate::rules::bailey::reckoning::voyage::{Berth, VoyageLeg};
use crate::rules::bailey::roll::RollPurpose;
use crate::rules::bailey::world::PhaseContext;

/// Phase 2. Rolls for each sea. A sea with no port is left out of the dispatches.
pub fn roll(mut t: PhaseContext) {
    let board = t.board.clone();
    t.war.seas.clear();
    if !board.tables.switches.sea_weather {
        return;
    }
    let row = &board.tables.sea_weather.dice[t.cursor.date.season()];
    for (index, sea) in board.map.seas.iter().enumerate() {
        let die = t.d10(RollPurpose::SeaWeather, CountryId(0), sea.hex);
        let weather = row.on(die);
        t.war.seas.push(weather);
        if board.map.chief_port(index).is_some() {
            t.record(Some(sea.hex), CountrySet::ALL, Event::SeaWeather { die, weather });
        }
    }
}

fn is_stormy(t: &PhaseContext, hex: Hex) -> bool {
    t.board.map.is_sea(hex) && t.war.sea_weather(&t.board, hex) == SeaWeather::Storm
}

/// Rolls for each fleet that is out in a storm, and has not yet rolled this week.
pub fn batter_fleets(mut t: PhaseContext) {
    for fleet in t.vessels() {
        if is_stormy(&t, t.hex(fleet)) {
            batter(&mut t, fleet);
        }
    }
}

/// Rolls for a fleet that is about to sail the `course`, if it will meet a storm on it this week. The roll comes
/// first so that no troops land from ships that then sink.
pub fn batter_on_its_course(t: &mut PhaseContext, fleet: ForceId, course: &[VoyageLeg]) {
    let weeks = marching::schedule(course.iter().map(|leg| leg.cost), t.force(fleet).march.mp);
    let mut this_week = course.iter().zip(weeks).take_while(|(_, (week, _))| *week == 1);
    if this_week.any(|(leg, _)| matches!(leg.to, Berth::Sea(hex) if is_stormy(t, hex))) {
        batter(t, fleet);
    }
}

fn batter(t: &mut PhaseContext, fleet: ForceId) {
    if !t.craft(fleet).is_fleet() || t.force(fleet).march.has_weathered_a_storm {
        return;
    }
    t.force_mut(fleet).march.has_weathered_a_storm = true;
    let hex = t.hex(fleet);
    let party = t.party(fleet);
    let ships = t.craft(fleet).ships();
    let sinks_on = t.board.tables.sea_weather.sinks_on;
    let lost =
        (0..ships).filter(|_| t.d10(RollPurpose::Wreck, fleet.country(), hex) <= sinks_on).count() as u16;
    let drowned = t.sink(&[fleet], lost);
    t.tell(hex, &[fleet.country()], Event::WeatheredStorm { fleet: party, ships, lost, drowned });
    t.disband_the_empty();
}

/// The enemy fleets that lie off `port` with no course of their own, and are not told to avoid battle.
fn blockaders(t: &PhaseContext, port: Hex, country: CountryId) -> Vec<ForceId> {
    if !t.board.tables.switches.sea_weather || t.board.map.is_sea(port) {
        return Vec::new();
    }
    let is_on_station = |&id: &ForceId| {
        let fleet = t.force(id);
        t.is_at_sea(id)
            && fleet.post.hex.distance(port) == 1
            && t.war.are_hostile(id.country(), country)
            && !matches!(fleet.orders.on_contact, OnContact::Withdraw | OnContact::Pass)
            && fleet.condition.compulsion.is_none()
            && voyage::sea_hexes_ahead(t, id).is_empty()
    };
    t.vessels().into_iter().filter(is_on_station).collect()
}

/// Keeps in port a blockaded fleet that means to sail in a calm, when it can neither fight nor slip out. Returns
/// whether it is held.
pub fn holds_in_port(t: &mut PhaseContext, vessel: ForceId) -> bool {
    let port = t.hex(vessel);
    let is_held = t.craft(vessel).is_fleet()
        && t.war.sea_weather(&t.board, port) == SeaWeather::Calm
        && !blockaders(t, port, vessel.country()).is_empty()
        && !voyage::sea_hexes_ahead(t, vessel).is_empty();
    if is_held {
        t.force_mut(vessel).march.halted = true;
        t.tell(port, &[vessel.country()], Event::Blockaded { fleet: t.party(vessel), slipped_out: false });
    }
    is_held
}

/// If the fleet has just left a blockaded port, the blockaders close with it, unless a storm lets it slip out.
pub fn run_any_blockade(t: &mut PhaseContext, fleet: ForceId, from: Hex) {
    let hex = t.hex(fleet);
    let blockaders = blockaders(t, from, fleet.country());
    if !blockaders.is_empty() && t.war.sea_weather(&t.board, hex) == SeaWeather::Storm {
        return t.tell(
            from,
            &[fleet.country()],
            Event::Blockaded { fleet: t.party(fleet), slipped_out: true },
        );
    }
    for blockader in blockaders {
        let post = t.hex(blockader);
        let can_come = post == hex
            || (!t.force(blockader).march.in_contact && t.board.map.sea_at(post) == t.board.map.sea_at(hex));
        if !can_come || !t.may_meet(fleet, blockader) {
            continue;
        }
        if post != hex {
            let mp = t.force(blockader).march.mp;
            voyage::sail(t, blockader, hex, mp);
        }
        t.force_mut(blockader).march.is_blockading = true;
        for id in [fleet, blockader] {
            t.force_mut(id).march.in_contact = true;
        }
    }
}

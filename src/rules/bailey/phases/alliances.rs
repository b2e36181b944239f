//! Countries changing sides: neutrals drawn in, alliances made, and alliances left.

use super::victory;
use super::{siege, voyage};
use crate::campaign::EndedBy;
use crate::campaign::{CountryId, CountrySet};
use crate::files::names::{self, Name};
use crate::map::FortressId;
use crate::map::Hex;
use crate::rules::bailey::aims::ScoreAward;
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::pieces::{ForceId, ForcePosition};
use crate::rules::bailey::world::PhaseContext;

/// Ends any neutrality that the arriving forces break by entering their hexes. The largest force is dealt with
/// first.
pub fn note_trespass(t: &mut PhaseContext, arrivals: &[ForceId]) {
    if t.war.neutrals.is_empty() {
        return;
    }
    for id in t.present(arrivals) {
        let hex = t.hex(id);
        let intruder = id.country();
        let Some(landholder) = t.war.trespass(&t.board, hex, intruder).filter(|_| !t.craft(id).is_vessel())
        else {
            continue;
        };
        for (neutral, other) in [(landholder, intruder), (intruder, landholder)] {
            if !t.war.is_neutral(neutral) {
                continue;
            }
            let joins = t.war.chief_enemy(&t.board, other).map(|friend| t.war.alliance(friend).clone());
            t.war.neutrals = t.war.neutrals.without(neutral);
            if let Some(alliance) = joins.clone() {
                t.log.remember_the_alliances(&t.war);
                t.war.alliances[neutral.index()] = alliance;
            }
            t.record(
                None,
                CountrySet::ALL,
                Event::NeutralityEnded { neutral, other, was_invaded: neutral == landholder, joins },
            );
        }
    }
}

/// Merges the alliances of two countries, under the name of the alliance with the better fortresses.
pub fn unite(t: &mut PhaseContext, a: CountryId, b: CountryId) {
    let countries = t.war.side_of(a) | t.war.side_of(b);
    let rank = |country| (!t.war.is_neutral(country), t.war.fortress_points(&t.board, country));
    let alliance = t.war.alliance(if rank(b) > rank(a) { b } else { a }).clone();
    t.log.remember_the_alliances(&t.war);
    for country in countries.iter() {
        t.war.alliances[country.index()] = alliance.clone();
        t.war.neutrals = t.war.neutrals.without(country);
    }
    for fortress in t.war.fortresses.iter_mut().filter(|fortress| countries.contains(fortress.holder)) {
        fortress.siege.take_if(|siege| countries.contains(siege.by));
    }
    for id in t.ids() {
        let orders = t.force(id).orders;
        let end = orders.route.last().copied().unwrap_or(t.hex(id));
        if orders.order.is_siege() && t.war.foreign_fortress(&t.board, end, id.country()).is_none() {
            t.force_mut(id).orders.halt();
        }
    }
    t.record(None, CountrySet::ALL, Event::Allied { countries, alliance });
}

/// Records that a country will leave its alliance at the first interphase after its period of notice ends.
pub fn give_notice(t: &mut PhaseContext, country: CountryId) {
    let weeks = u32::from(t.board.tables.diplomacy.weeks_of_notice);
    let after = CampaignWeek(t.cursor.date.0.saturating_add(weeks.saturating_sub(1))).last_of_season();
    t.war.notices.push((country, after));
    t.record(None, CountrySet::ALL, Event::NoticeGiven { country, after });
}

/// Takes each country whose notice has run out of its alliance, which puts it at war with its former allies.
pub fn leave_alliances(mut t: PhaseContext) {
    let date = t.cursor.date;
    let leaving: Vec<_> = t.war.notices.extract_if(.., |(_, after)| *after <= date).collect();
    for &(country, _) in &leaving {
        let rest = t.war.side_of(country).without(country);
        if rest.is_empty() {
            continue;
        }
        let mut renamed = vec![country];
        if rest.iter().count() == 1 {
            renamed.extend(rest.iter());
        }
        t.log.remember_the_alliances(&t.war);
        // Both old names are cleared first, so that neither counts as taken.
        for country in &renamed {
            t.war.alliances[country.index()] = Name::default();
        }
        for country in renamed {
            let is_taken = |name: &str| t.war.alliances.iter().any(|other| names::same(other, name));
            t.war.alliances[country.index()] = names::free_name(&t.board.country(country).name, is_taken);
        }
        t.record(None, CountrySet::ALL, Event::LeftAlliance { country });
    }
    if !leaving.is_empty() {
        turn_out_strangers(&mut t);
    }
}

/// Moves troops out of the fortresses of former allies, and fleets out of their harbours.
pub fn turn_out_strangers(t: &mut PhaseContext) {
    for id in t.counters() {
        let hex = t.hex(id);
        if t.war.foreign_fortress(&t.board, hex, id.country()).is_none() {
            continue;
        }
        let open_sea = hex.neighbours().into_iter().find(|&next| t.board.map.is_sea(next));
        if let Some(sea) = open_sea.filter(|_| t.craft(id).is_fleet()) {
            voyage::sail(t, id, sea, Default::default());
            *t.force_mut(id).march = Default::default();
        } else if std::mem::take(&mut t.force_mut(id).post.inside_walls) {
            siege::take_the_field(t, id);
            t.force_mut(id).orders.halt();
        }
    }
}

/// Takes a country out of the war as a neutral. It gives back what it has conquered, what it has earned stays with its
/// allies, and its troops and those in its land go home. Returns `None` if it has no homeland left to be neutral in.
pub fn become_neutral(t: &mut PhaseContext, country: CountryId) -> Option<()> {
    let board = t.board.clone();
    if t.war.held_by(country).all(|id| board.first_owner(id) != country) {
        return None;
    }
    siege::end_sieges_by(t, country);
    for id in t.war.held_by(country).collect::<Vec<_>>() {
        let holder = Some(board.first_owner(id)).filter(|&owner| !t.war.is_out(owner)).unwrap_or(country);
        let fortress = t.war.fortress_mut(id);
        fortress.holder = holder;
        fortress.siege = None;
    }
    let allies = t.war.side_of(country).without(country);
    if let Some(heir) = allies.iter().next() {
        // The fortresses that it has lost go on counting against the allies that it leaves.
        let is_lost = |&id: &FortressId| board.first_owner(id) == country && !t.war.is_friendly(id, country);
        let worth = |id| i32::from(board.tables.score[board.map.fortress(id).class]);
        let lost: i32 = board.map.fortress_ids().filter(is_lost).map(worth).sum();
        if lost > 0 && t.war.scoring.has_aims {
            let reason = format!("The fortresses that {} lost", board.country(country).name).into();
            t.war.scoring.awards.push(ScoreAward { country, reason, points: -(lost.min(100) as i8) });
        }
        for mention in t.war.scoring.countries_mut().filter(|mention| **mention == country) {
            *mention = heir;
        }
    }
    t.log.remember_the_alliances(&t.war);
    t.war.alliances[country.index()] = Name::default();
    let is_taken = |name: &str| t.war.alliances.iter().any(|other| names::same(other, name));
    t.war.alliances[country.index()] = names::free_name(&board.country(country).name, is_taken);
    t.war.neutrals = t.war.neutrals | CountrySet::one(country);
    t.war.notices.retain(|(leaver, _)| *leaver != country);
    turn_out_strangers(t);
    for id in t.ids() {
        let ForcePosition { hex, aboard, .. } = *t.force(id).post;
        let trespasses = |&hex: &Hex| t.war.trespass(&board, hex, id.country()).is_some();
        if aboard.is_none() && trespasses(&hex) {
            let homes = t.war.held_by(id.country()).map(|id| board.map.fortress(id).hex);
            let nearest = homes.min_by_key(|home| home.distance(hex)).unwrap_or(hex);
            let mut force = t.force_mut(id);
            *force.post = ForcePosition::ashore(nearest, false);
            force.condition.is_entrenched = false;
            force.orders.halt();
        } else if t.force(id).orders.route.iter().any(trespasses) {
            t.force_mut(id).orders.halt();
        }
    }
    t.record(None, CountrySet::ALL, Event::BecameNeutral { country });
    // With its last enemy gone, a side has won.
    let at_war: Vec<_> = board.country_ids().filter(|&it| t.war.is_at_war(it)).collect();
    if let Some(&survivor) =
        at_war.first().filter(|&&first| at_war.iter().all(|&it| t.war.are_allied(it, first)))
    {
        let outcome = victory::won_outright(t, survivor);
        victory::decide(t, outcome, EndedBy::Peace, Some(country));
    }
    Some(())
}

//! At the end of each week: which aims are met or missed, and which battles were great victories.

use crate::campaign::{CountryId, CountrySet};
use crate::files::names;
use crate::rules::bailey::aims::{Aim, AimGoal, AimState};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::generals::Absence;
use crate::rules::bailey::kinds::DegreeOfVictory;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::world::PhaseContext;

/// A land battle that was won this week.
struct Victory {
    victor: CountryId,
    grade: DegreeOfVictory,
    against: Points,
}

pub fn judge(mut t: PhaseContext) {
    if !t.war.scoring.has_aims {
        return;
    }
    let victories = this_weeks_victories(&t);
    let least = t.board.tables.aims.great_victory_against;
    let great = victories.iter().filter(|it| it.grade >= DegreeOfVictory::Major && it.against >= least);
    t.war.scoring.great_victories.extend(great.map(|it| it.victor));

    for at in 0..t.war.scoring.aims.len() {
        let mut aim = t.war.scoring.aims[at].clone();
        if !aim.is_open() {
            continue;
        }
        if let AimGoal::Blockade { port, .. } = aim.goal {
            let is_off_it = |id| {
                t.is_at_sea(id)
                    && t.hex(id).distance(port) == 1
                    && t.war.are_allied(id.country(), aim.country)
            };
            aim.weeks_done =
                if t.vessels().into_iter().any(is_off_it) { aim.weeks_done.saturating_add(1) } else { 0 };
        }
        let is_time_up = aim.by.is_some_and(|by| t.cursor.date >= by);
        let state = match (holds(&t, &aim, &victories), is_time_up) {
            (true, false) if aim.goal.must_last() => AimState::MetForNow,
            (true, _) => AimState::Met,
            (false, false) => AimState::NotYetMet,
            (false, true) => AimState::Missed,
        };
        if std::mem::replace(&mut aim.state, state) != state {
            aim.is_secret &= !aim.counts();
            let Aim { country, points, .. } = aim;
            let audience = if aim.is_secret { t.war.side_of(country) } else { CountrySet::ALL };
            let alliance = t.war.alliance(country).clone();
            let event = Event::AimChanged { country, alliance, text: aim.text.clone(), points, state };
            t.record(aim.goal.place().copied(), audience, event);
        }
        t.war.scoring.aims[at] = aim;
    }
}

/// Before the first week, counts the aims that ask only for things to stay as they are.
pub fn take_stock(mut t: PhaseContext) {
    for at in 0..t.war.scoring.aims.len() {
        let aim = &t.war.scoring.aims[at];
        if aim.goal.must_last() && holds(&t, aim, &[]) {
            t.war.scoring.aims[at].state = AimState::MetForNow;
            t.war.scoring.aims[at].is_secret = false;
        }
    }
}

fn this_weeks_victories(t: &PhaseContext) -> Vec<Victory> {
    let this_week = t.log.0.0.iter().rev().take_while(|entry| entry.date == t.cursor.date);
    let battles = this_week.filter_map(|entry| entry.event.land_battle());
    let victories = battles.map(|(sides, verdict)| Victory {
        victor: sides[verdict.loser.other().index()].declared.country,
        grade: verdict.grade,
        against: sides[verdict.loser.index()].declared.points,
    });
    // A damaged save's journal may name a country that does not exist.
    victories.filter(|it| it.victor.index() < t.board.countries.len()).collect()
}

/// Whether the aim's goal is so at this moment.
fn holds(t: &PhaseContext, aim: &Aim, victories: &[Victory]) -> bool {
    let is_ours = |country| t.war.are_allied(country, aim.country);
    match aim.goal {
        AimGoal::Take(hex) | AimGoal::Hold(hex) => {
            t.war.friendly_fortress(&t.board, hex, aim.country).is_some()
        }
        AimGoal::Bring { points, to } => t.friends_in(to, aim.country) >= points,
        AimGoal::KeepArmy(points) => t.field_strength(aim.country) >= points,
        AimGoal::KeepGeneral(ref name) => {
            let serving = t.ids().into_iter().filter(|id| is_ours(id.country()));
            let serving = serving.flat_map(|id| &t.force(id).banner.commanders);
            let free = t
                .war
                .absent_generals
                .iter()
                .filter(|it| is_ours(it.country) && !matches!(it.absence, Absence::Captive { .. }));
            serving.chain(free.map(|absent| &absent.general)).any(|general| names::same(&general.name, name))
        }
        AimGoal::WinBattle { against, grade } => {
            victories.iter().any(|it| is_ours(it.victor) && it.against >= against && it.grade >= grade)
        }
        AimGoal::Blockade { weeks, .. } => aim.weeks_done >= weeks,
    }
}

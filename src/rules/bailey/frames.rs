//! Turns what a country has learnt into frames for the playback, phase by phase.

use super::board::Board;
use super::counters;
use super::dispatches::{DispatchAnimation, DispatchWithAnimation, ForceInAnimation};
use super::step::PHASES;
use crate::campaign::{
    Counter, CounterJourney, CountersAndHoldings, CountryId, DispatchKind, DispatchWeight, PlaybackFrame,
};
use crate::chart;
use crate::map::Hex;

/// How long a frame of each kind is shown, at the normal pace.
const MARCH_SECONDS: f32 = 1.1;
const NEWS_SECONDS: f32 = 1.1;
const ROUTINE_SECONDS: f32 = 0.25;
/// In a run of quiet weeks, all but the last go this many times faster.
const HURRY: f32 = 4.0;
/// An unnamed enemy counter that is farther than this from a report is taken to be another force.
const FARTHEST_MATCH: u32 = 6;

/// The name of the phase with that number in the journal, where 0 is the interphase.
pub fn phase_name(number: u8) -> &'static str {
    usize::from(number).checked_sub(1).and_then(|index| PHASES.get(index)).map_or("Interphase", |name| name)
}

fn is_movement(report: &DispatchWithAnimation) -> bool {
    matches!(report.deed, Some(DispatchAnimation::Went { .. } | DispatchAnimation::Sailed { .. }))
        && report.dispatch.kind != DispatchKind::Retreat
}

fn is_news(report: &DispatchWithAnimation) -> bool {
    report.dispatch.weight > DispatchWeight::Routine && !is_movement(report)
}

fn are_shown_together(first: &DispatchWithAnimation, second: &DispatchWithAnimation) -> bool {
    let are_sightings = [first, second].iter().all(|it| it.dispatch.kind == DispatchKind::Sighting);
    (first.date, first.phase) == (second.date, second.phase)
        && (are_sightings || (!is_news(first) && !is_news(second)))
}

/// Acts out `reports` for the `viewer`, starting from the picture as it was before them.
pub fn of(
    board: &Board,
    viewer: CountryId,
    mut picture: CountersAndHoldings,
    reports: &[DispatchWithAnimation],
) -> Vec<PlaybackFrame> {
    let last_week = reports.last().map(|report| report.date);
    let is_ours =
        |report: &DispatchWithAnimation| report.forces.iter().any(|(country, _)| *country == viewer);
    let mut stage =
        PlaybackFrameCounters { board, counters: picture.counters.to_vec(), journeys: Vec::new() };
    let mut frames = Vec::new();
    let mut has_any_vanished = false;
    for group in reports.chunk_by(are_shown_together) {
        let first = &group[0];
        group.iter().for_each(|report| stage.set_off(report));
        if has_any_vanished || !stage.journeys.is_empty() {
            picture.counters = stage.counters.as_slice().into();
        }
        let seconds = match () {
            () if group.iter().any(is_movement) => MARCH_SECONDS,
            () if is_news(first) => NEWS_SECONDS,
            () => ROUTINE_SECONDS,
        };
        let is_hurried = Some(first.date) != last_week && !is_news(first);
        let deserves_a_look = |report: &&DispatchWithAnimation| match report.dispatch.weight {
            DispatchWeight::Grave => true,
            DispatchWeight::Notable => is_ours(report),
            DispatchWeight::Routine => false,
        };
        frames.push(PlaybackFrame {
            picture: picture.clone(),
            journeys: std::mem::take(&mut stage.journeys),
            dispatches: group.iter().map(|report| report.dispatch.clone()).collect(),
            date: first.dispatch.date.as_str().into(),
            phase: Some(phase_name(first.phase)),
            seconds: if is_hurried { seconds / HURRY } else { seconds },
            focus: group.iter().find(deserves_a_look).and_then(|report| report.dispatch.place),
            // An ally's battles are left to the dispatches.
            ends_in_a_battle_report: first.dispatch.has_battle_report && is_ours(first),
            ..PlaybackFrame::default()
        });
        let count_before = stage.counters.len();
        group.iter().for_each(|report| stage.remove_the_vanished(report));
        has_any_vanished = stage.counters.len() < count_before;
    }
    frames
}

/// The counters as the reports so far have left them, and those that move in the frame being made.
struct PlaybackFrameCounters<'a> {
    board: &'a Board,
    counters: Vec<Counter>,
    journeys: Vec<CounterJourney>,
}

impl PlaybackFrameCounters<'_> {
    /// Finds a friend by name. Enemies have no names, so the nearest of the same country and kind will do.
    fn find(&self, actor: &ForceInAnimation, near: Hex) -> Option<usize> {
        let wanted = counters::plain(self.board, actor.country, actor.kind, actor.name.clone(), near);
        let is_a_match = |(index, counter): &(usize, &Counter)| {
            let could_be_that_enemy = (counter.role, counter.device) == (wanted.role, wanted.device)
                && counter.hex.distance(near) <= FARTHEST_MATCH
                && self.journeys.iter().all(|journey| journey.counter != *index);
            (counter.country, &counter.name) == (wanted.country, &wanted.name)
                && (wanted.name.is_some() || could_be_that_enemy)
        };
        let matches = self.counters.iter().enumerate().filter(is_a_match);
        matches.min_by_key(|(_, counter)| counter.hex.distance(near)).map(|(index, _)| index)
    }

    /// Starts the journey that the report tells of, if it tells of one.
    fn set_off(&mut self, report: &DispatchWithAnimation) {
        let Some(hex) = report.dispatch.place else { return };
        let (actor, end, way): (_, _, Vec<_>) = match &report.deed {
            Some(DispatchAnimation::Went { actor, from, path }) => {
                let way = [from].into_iter().chain(path).map(|&hex| chart::centre(hex));
                (actor, *path.last().unwrap_or(from), way.collect())
            }
            Some(DispatchAnimation::Sailed { actor, course }) => {
                (actor, hex, course.iter().copied().map(counters::point_of).collect())
            }
            Some(DispatchAnimation::Appeared(actor)) => (actor, hex, vec![chart::centre(hex)]),
            _ => return,
        };
        let fresh = counters::plain(self.board, actor.country, actor.kind, actor.name.clone(), hex);
        let index = self.find(actor, hex).unwrap_or(self.counters.len());
        match self.counters.get_mut(index) {
            Some(counter) if counter.is_stale => *counter = fresh,
            Some(_) => {}
            None => self.counters.push(fresh),
        }
        let counter = &mut self.counters[index];
        counter.hex = end;
        counter.at = way.last().copied().unwrap_or(chart::centre(end));
        counter.is_inside_walls = false;
        self.journeys.push(CounterJourney { counter: index, way });
    }

    fn remove_the_vanished(&mut self, report: &DispatchWithAnimation) {
        let (Some(DispatchAnimation::Vanished(actors)), Some(hex)) = (&report.deed, report.dispatch.place)
        else {
            return;
        };
        for actor in actors {
            if let Some(index) = self.find(actor, hex) {
                self.counters.remove(index);
            }
        }
    }
}

//! The war so far, week by week, for the charts, the replay and the history.

use super::Game;
use crate::campaign::{
    Campaign, CountersAndHoldings, CountryId, DispatchKind, MarchArrow, ReplaySnapshot, RuleBook, Viewer,
};
use crate::rules::bailey::board::War;
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::chronicle::{WeekEndWarSnapshot, WeeklyPositionHistory};
use crate::rules::bailey::counters;
use crate::rules::bailey::dispatches::DispatchWithAnimation;
use crate::rules::bailey::history::{PublicWeek, WarRecord};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::world::EventJournal;

impl Game {
    /// What the viewer knows of the war so far. Once it is over, that is everything.
    pub(super) fn war_record(&self, viewer: Viewer) -> WarRecord {
        let viewer = if self.is_over() && self.briefed().is_none() { Viewer::Umpire } else { viewer };
        let pages = &self.world.resource::<WeeklyPositionHistory>().0;
        let public = |page: &WeekEndWarSnapshot| PublicWeek {
            date: page.date,
            holders: page.holders.clone(),
            scores: page.scores.clone(),
        };
        WarRecord {
            view: self.view(viewer),
            reports: self.reports(viewer, 0),
            weeks: pages.iter().map(public).collect(),
            reader: viewer.country(),
            is_from_a_briefing: self.briefed().is_some(),
        }
    }

    /// Week by week, the points serving for each country whose numbers the viewer may know.
    pub fn strengths(&self, viewer: CountryId) -> Vec<(CountryId, Vec<(CampaignWeek, Points)>)> {
        let pages = &self.world.resource::<WeeklyPositionHistory>().0;
        let war = self.world.resource::<War>();
        let known = self
            .board()
            .listed_countries()
            .into_iter()
            .filter(|&country| war.ending.is_some() || war.are_allied(country, viewer));
        known
            .map(|country| {
                (country, pages.iter().map(|page| (page.date, page.serving[country.index()])).collect())
            })
            .collect()
    }

    /// The chronicle's weeks, for the replay. Empty until the war is over, since they hold every secret.
    pub(super) fn pages_to_replay(&self) -> &[WeekEndWarSnapshot] {
        if self.is_over() { &self.world.resource::<WeeklyPositionHistory>().0 } else { &[] }
    }

    pub(super) fn snapshot_of_week(&self, week: usize, viewer: Viewer) -> Option<ReplaySnapshot> {
        let page = self.pages_to_replay().get(week)?;
        let board = self.board();
        // The chronicle's first week is the starting position, which has no dispatches.
        let entries = &self.world.resource::<EventJournal>().0.0;
        let start =
            entries.iter().position(|entry| week > 0 && entry.date == page.date).unwrap_or(entries.len());
        let end = start + entries[start..].iter().take_while(|entry| entry.date == page.date).count();
        let reports = self.reports_among(viewer, start..end);
        let counters: Vec<_> =
            page.marks.iter().map(|mark| counters::from_the_chronicle(board, mark)).collect();
        let intention = |report: &DispatchWithAnimation| {
            let (country, name) =
                report.forces.first().filter(|_| report.dispatch.kind == DispatchKind::Plan)?;
            let from =
                counters.iter().find(|it| it.country == Some(*country) && it.name.as_ref() == Some(name))?;
            let goal = report.dispatch.place.filter(|&goal| goal != from.hex)?;
            Some(MarchArrow { country: from.country, through: vec![from.hex, goal], is_dashed: true })
        };
        let arrows = reports.iter().filter_map(intention).collect();
        let strength =
            |country: CountryId| (country, format!("{} points", page.serving[country.index()].rounded()));
        Some(ReplaySnapshot {
            date: page.date.to_string().into(),
            picture: CountersAndHoldings {
                holdings: counters::holdings(board, &page.holders),
                counters: counters.into(),
                arrows,
                marks: counters::battle_marks(board, &reports),
            },
            beliefs: Vec::new(),
            strengths: board.listed_countries().into_iter().map(strength).collect(),
            dispatches: reports.into_iter().map(|report| report.dispatch).collect(),
        })
    }
}

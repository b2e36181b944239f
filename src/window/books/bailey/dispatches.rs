//! Dispatches on screen: the latest in the panel, and the headlines over the map.

use egui::{Align2, Ui, vec2};

use super::actions::Action;
use super::archive::Archive;
use super::dialogs::Overlay;
use super::seat::Seat;
use crate::campaign::DispatchKind;
use crate::campaign::{Dispatch, Weight};
use crate::rules::bailey::dispatches::Report;
use crate::window::chart_view::ChartView;
use crate::window::{dispatch_list, theme};

/// A run of quiet weeks can be long, and the archive has it all.
const MOST_ROUTINE: usize = 25;
const MOST_HEADLINES: usize = 3;

/// What to do about a dispatch that has been clicked, besides showing its place.
pub fn open_any_battle(clicked: &Dispatch) -> Option<Action> {
    clicked.has_battle_report.then(|| Action::ReadBattle(Box::new(clicked.clone())))
}

/// What has happened since the last orders: the news in order, then the last week's routine.
pub fn recent(ui: &mut Ui, seat: &Seat, chart: &mut ChartView) -> Option<Action> {
    ui.add_space(4.0);
    ui.separator();
    if seat.view.date == seat.view.board.start && seat.is_writing_orders() {
        if !seat.view.board.briefing.is_empty() {
            ui.label(theme::heading("Briefing"));
            ui.label(&seat.view.board.briefing);
        }
        ui.label(theme::aside("Take every capital to win. \"Rules\", at the top, says how to play."));
        return None;
    }
    ui.label(theme::heading(if seat.awaited.is_empty() { "Latest dispatches" } else { "Dispatches so far" }));
    let recent = (seat.recent_from..)
        .zip(seat.recent_reports())
        .filter(|(_, it)| it.dispatch.kind != DispatchKind::Fair);
    let (news, routine): (Vec<_>, Vec<_>) = recent.partition(|(_, it)| it.dispatch.weight > Weight::Routine);
    if news.is_empty() && routine.is_empty() {
        ui.label(theme::aside("Fair weather, and nothing to report."));
    }
    let spans_weeks =
        seat.recent_reports().first().map(|it| it.date) != seat.reports.last().map(|it| it.date);
    let latest = seat.reports.last().map(|it| it.date);
    let routine = routine[routine.len().saturating_sub(MOST_ROUTINE)..]
        .iter()
        .copied()
        .filter(|(_, it)| Some(it.date) == latest);
    let listed = news.into_iter().chain(routine).map(|(_, report)| &report.dispatch);
    dispatch_list::show(ui, listed, chart, spans_weeks).and_then(open_any_battle)
}

/// The weightiest of the latest news, the newest first among equals.
pub fn headlines(seat: &Seat) -> Vec<(usize, &Report)> {
    let is_headline = |(_, it): &(usize, &Report)| {
        it.dispatch.weight > Weight::Routine
            && !matches!(it.dispatch.kind, DispatchKind::Contact | DispatchKind::Choice)
    };
    let mut told: Vec<_> = (seat.recent_from..).zip(seat.recent_reports()).filter(is_headline).collect();
    told.sort_by_key(|&(index, it)| {
        std::cmp::Reverse((
            it.dispatch.weight,
            !matches!(it.dispatch.kind, DispatchKind::March | DispatchKind::Sighting | DispatchKind::Supply),
            index,
        ))
    });
    told
}

/// Where a card goes on the map, clear of its tools.
pub fn card_corner(chart: &ChartView) -> (Align2, egui::Pos2) {
    (
        Align2::LEFT_TOP,
        chart.area().left_top() + vec2(10.0, if chart.area().width() < 815.0 { 84.0 } else { 10.0 }),
    )
}

/// On a card over the map, until it is closed.
pub fn news(ui: &Ui, seat: &Seat, chart: &mut ChartView, is_open: &mut bool) -> (egui::Rect, Option<Action>) {
    let mut told = headlines(seat);
    told.dedup_by_key(|(_, report)| &report.dispatch.text);
    let more = told.len().saturating_sub(MOST_HEADLINES);
    told.truncate(MOST_HEADLINES);
    told.sort_by_key(|(index, _)| *index);

    let card = theme::over_the_map(ui, "news", card_corner(chart), 10, |ui| {
        ui.set_width(if chart.area().width() < 940.0 { 300.0 } else { 380.0 });
        ui.spacing_mut().item_spacing.y = 3.0;
        let title = |ui: &mut Ui| ui.label(theme::heading("News").size(19.0));
        *is_open &= !egui::Sides::new().show(ui, title, |ui| theme::link(ui, "Close").clicked()).1;
        let mut action = None;
        for (_, Report { dispatch, .. }) in &told {
            if dispatch_list::entry(ui, dispatch, chart, false) {
                action = open_any_battle(dispatch);
            }
        }
        if more > 0 && theme::link(ui, &format!("And {more} more…")).clicked() {
            action = Some(Action::Open(Overlay::Dispatches(Archive::default())));
        }
        action
    });
    (card.response.rect, card.inner)
}

//! Dispatches on screen: the latest in the panel, and the headlines over the map.

use egui::{Align2, RichText, Sense, Ui, vec2};

use super::archive::Archive;
use super::seat::Seat;
use super::session::{Action, Overlay};
use crate::campaign::Weight;
use crate::rules::bailey::dispatches::{Deed, Report};
use crate::window::chart_view::ChartView;
use crate::window::theme;

/// A run of quiet weeks can be long, and the archive has it all.
const MOST_ROUTINE: usize = 25;
const MOST_HEADLINES: usize = 3;

pub enum Clicked {
    Place,
    Battle,
}

/// A click brings its place into view. `in_full` adds the dice and figures behind it.
pub fn entry(ui: &mut Ui, report: &Report, chart: &mut ChartView, in_full: bool) -> Option<Clicked> {
    let dispatch = &report.dispatch;
    let is_battle = matches!(report.deed, Some(Deed::Fought(_)));
    let ink = if dispatch.weight == Weight::Grave { theme::NAVY } else { theme::INK };
    let shown = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(&dispatch.text).color(ink));
        dispatch.why.iter().filter(|_| in_full).for_each(|why| drop(ui.label(theme::aside(why).size(15.5))));
    });
    ui.add_space(2.0);
    let hex = dispatch.place?;
    let response = shown.response.on_hover_cursor(egui::CursorIcon::PointingHand);
    let response = if is_battle { response.on_hover_text("Click for the battle report.") } else { response };
    response.clicked().then(|| {
        chart.point_out(hex);
        if is_battle { Clicked::Battle } else { Clicked::Place }
    })
}

/// Each under its week's date, if there is more than one week. Returns which was clicked.
pub fn list<'a>(
    ui: &mut Ui,
    reports: impl IntoIterator<Item = (usize, &'a Report)>,
    chart: &mut ChartView,
    is_dated: bool,
) -> Option<(usize, Clicked)> {
    let mut date = None;
    let mut clicked = None;
    for (index, report) in reports {
        if is_dated && date.replace(report.date) != Some(report.date) {
            ui.label(theme::heading(&report.dispatch.date).size(17.0).color(theme::FADED));
        }
        clicked = entry(ui, report, chart, true).map(|how| (index, how)).or(clicked);
    }
    clicked
}

pub fn open_battle((index, clicked): (usize, Clicked)) -> Option<Action> {
    matches!(clicked, Clicked::Battle).then_some(Action::Open(Overlay::Battle(index)))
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
    let recent = (seat.recent_from..).zip(seat.recent_reports()).filter(|(_, it)| it.dispatch.kind != "fair");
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
    list(ui, news.into_iter().chain(routine), chart, spans_weeks).and_then(open_battle)
}

/// The weightiest of the latest news, the newest first among equals.
pub fn headlines(seat: &Seat) -> Vec<(usize, &Report)> {
    let is_headline = |(_, it): &(usize, &Report)| {
        it.dispatch.weight > Weight::Routine && !matches!(it.dispatch.kind, "contact" | "choice")
    };
    let mut told: Vec<_> = (seat.recent_from..).zip(seat.recent_reports()).filter(is_headline).collect();
    told.sort_by_key(|&(index, it)| {
        std::cmp::Reverse((
            it.dispatch.weight,
            !matches!(it.dispatch.kind, "march" | "sighting" | "supply"),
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
        let clicks: Vec<_> =
            told.iter().filter_map(|&(index, it)| Some((index, entry(ui, it, chart, false)?))).collect();
        let wants_more = more > 0 && theme::link(ui, &format!("And {more} more…")).clicked();
        clicks
            .into_iter()
            .find_map(open_battle)
            .or(wants_more.then(|| Action::Open(Overlay::Dispatches(Archive::default()))))
    });
    (card.response.rect, card.inner)
}

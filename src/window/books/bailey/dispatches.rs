//! Dispatches on screen: the latest in the panel, and the headlines over the map.

use egui::{Align2, Ui, vec2};

use super::actions::PanelAction;
use super::aims;
use super::archive::DispatchArchiveDialog;
use super::dialogs::ActiveCampaignDialog;
use super::player_state::PlayerUiState;
use crate::campaign::DispatchKind;
use crate::campaign::{Dispatch, DispatchWeight};
use crate::rules::bailey::dispatches::DispatchWithAnimation;
use crate::window::chart_view::MapCamera;
use crate::window::{dispatch_list, theme};

/// The most routine dispatches that the side panel lists. The "Dispatches" dialog has the rest.
const MOST_ROUTINE: usize = 25;
const MOST_HEADLINES: usize = 3;

/// The action that opens a clicked dispatch's battle report, if the dispatch has one.
pub fn open_any_battle(clicked: &Dispatch) -> Option<PanelAction> {
    clicked.has_battle_report.then(|| PanelAction::ReadBattle(Box::new(clicked.clone())))
}

/// Lists the dispatches since the player's last orders: the important ones, then last week's routine ones.
pub fn recent(ui: &mut Ui, player: &PlayerUiState, chart: &mut MapCamera) -> Option<PanelAction> {
    ui.add_space(4.0);
    ui.separator();
    if player.view.date == player.view.board.start && player.is_writing_orders() {
        if !player.view.board.briefing.is_empty() {
            ui.label(theme::heading("Briefing"));
            ui.label(&player.view.board.briefing);
        }
        let war = &player.view.war;
        if war.scoring.has_aims {
            ui.label(theme::heading("Your aims"));
            for aim in war.scoring.aims.iter().filter(|aim| war.are_allied(aim.country, player.country)) {
                aims::aim_row(ui, aim, aim.by.map(|by| format!("By {by}.")));
            }
        }
        ui.label(theme::aside("The score, at the top, says how the war is won, and \"Rules\" how to play."));
        return None;
    }
    ui.label(theme::heading(if player.awaited.is_empty() {
        "Latest dispatches"
    } else {
        "Dispatches so far"
    }));
    let recent = (player.recent_from..)
        .zip(player.recent_reports())
        .filter(|(_, it)| it.dispatch.kind != DispatchKind::Fair);
    let (news, routine): (Vec<_>, Vec<_>) =
        recent.partition(|(_, it)| it.dispatch.weight > DispatchWeight::Routine);
    if news.is_empty() && routine.is_empty() {
        ui.label(theme::aside("Fair weather, and nothing to report."));
    }
    let spans_weeks =
        player.recent_reports().first().map(|it| it.date) != player.reports.last().map(|it| it.date);
    let latest = player.reports.last().map(|it| it.date);
    let routine = routine[routine.len().saturating_sub(MOST_ROUTINE)..]
        .iter()
        .copied()
        .filter(|(_, it)| Some(it.date) == latest);
    let listed = news.into_iter().chain(routine).map(|(_, report)| &report.dispatch);
    dispatch_list::show(ui, listed, chart, spans_weeks).and_then(open_any_battle)
}

/// The important recent reports with their indices, most important first, and newest first among equals.
pub fn headlines(player: &PlayerUiState) -> Vec<(usize, &DispatchWithAnimation)> {
    let is_headline = |(_, it): &(usize, &DispatchWithAnimation)| {
        it.dispatch.weight > DispatchWeight::Routine
            && !matches!(it.dispatch.kind, DispatchKind::Contact | DispatchKind::Choice)
    };
    let mut told: Vec<_> = (player.recent_from..).zip(player.recent_reports()).filter(is_headline).collect();
    told.sort_by_key(|&(index, it)| {
        std::cmp::Reverse((
            it.dispatch.weight,
            !matches!(it.dispatch.kind, DispatchKind::March | DispatchKind::Sighting | DispatchKind::Supply),
            index,
        ))
    });
    told
}

/// Where the news card or the guide's card is anchored on the map, clear of the map's buttons.
pub fn card_corner(chart: &MapCamera) -> (Align2, egui::Pos2) {
    (
        Align2::LEFT_TOP,
        chart.area().left_top() + vec2(10.0, if chart.area().width() < 815.0 { 84.0 } else { 10.0 }),
    )
}

/// Shows the headlines on a card over the map. Returns the card's rectangle, and what a click asked for.
pub fn news(
    ui: &Ui,
    player: &PlayerUiState,
    chart: &mut MapCamera,
    is_open: &mut bool,
) -> (egui::Rect, Option<PanelAction>) {
    let mut told = headlines(player);
    told.dedup_by_key(|(_, report)| &report.dispatch.text);
    let more = told.len().saturating_sub(MOST_HEADLINES);
    told.truncate(MOST_HEADLINES);
    told.sort_by_key(|(index, _)| *index);

    let card = theme::over_the_map(ui, "news", card_corner(chart), 10, |ui| {
        ui.set_width(if chart.area().width() < 940.0 { 300.0 } else { 380.0 });
        ui.spacing_mut().item_spacing.y = 3.0;
        let title = |ui: &mut Ui| ui.label(theme::heading("News").size(19.0));
        let (_, is_closed) = egui::Sides::new().show(ui, title, |ui| theme::link(ui, "Close").clicked());
        if is_closed {
            *is_open = false;
        }
        let mut action = None;
        for (_, DispatchWithAnimation { dispatch, .. }) in &told {
            if dispatch_list::entry(ui, dispatch, chart, false) {
                action = open_any_battle(dispatch);
            }
        }
        if more > 0 && theme::link(ui, &format!("And {more} more…")).clicked() {
            action =
                Some(PanelAction::Open(ActiveCampaignDialog::Dispatches(DispatchArchiveDialog::default())));
        }
        action
    });
    (card.response.rect, card.inner)
}

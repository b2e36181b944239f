//! The head of the side panel: the few things that matter most this week.

use egui::{Color32, Sense, Ui};

use super::actions::PanelAction;
use super::archive::DispatchArchiveDialog;
use super::dialogs::ActiveCampaignDialog;
use super::dispatches;
use super::player_state::PlayerUiState;
use crate::campaign::{Dispatch, DispatchKind, DispatchWeight};
use crate::files::english;
use crate::map::Hex;
use crate::rules::bailey::View;
use crate::rules::bailey::aims::AimState;
use crate::rules::bailey::dispatches::{DispatchAnimation, DispatchWithAnimation};
use crate::rules::bailey::knowledge::KnownStrength;
use crate::rules::bailey::pieces::ForceKind;
use crate::window::chart_view::MapCamera;
use crate::window::{dispatch_list, theme};

const MOST_ITEMS: usize = 3;
/// An aim is pressing when it has this many weeks left, and an enemy army when it is this many hexes from a fortress.
const PRESSING_WEEKS: u32 = 3;
const PRESSING_HEXES: u32 = 3;

/// One thing that the player should know before giving orders.
struct Item<'a> {
    text: String,
    ink: Color32,
    hex: Option<Hex>,
    dispatch: Option<&'a Dispatch>,
}

impl Item<'_> {
    fn at(hex: Option<Hex>, ink: Color32, text: String) -> Self {
        Self { text, ink, hex, dispatch: None }
    }
}

/// Great news comes first, then sieges and aims that are nearly due, then lesser news and threats.
pub fn show(ui: &mut Ui, player: &PlayerUiState, chart: &mut MapCamera) -> Option<PanelAction> {
    let (grave, lesser): (Vec<_>, Vec<_>) = headlines(player)
        .partition(|item| item.dispatch.is_some_and(|it| it.weight == DispatchWeight::Grave));
    let mut items: Vec<_> =
        grave.into_iter().chain(sieges(player)).chain(pressing_aims(player)).chain(lesser).collect();
    items.extend(threat(player));
    let unshown_news = items.iter().skip(MOST_ITEMS).filter(|item| item.dispatch.is_some()).count();
    items.first()?;
    let mut action = None;
    let more =
        |ui: &mut Ui| unshown_news > 0 && theme::link(ui, &format!("And {unshown_news} more…")).clicked();
    if egui::Sides::new().height(26.0).show(ui, |ui| ui.label(theme::heading("This week")), more).1 {
        action = Some(PanelAction::Open(ActiveCampaignDialog::Dispatches(DispatchArchiveDialog::default())));
    }
    for item in items.iter().take(MOST_ITEMS) {
        let shown = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
            let indent = egui::Frame::new().inner_margin(egui::Margin { left: 11, ..egui::Margin::ZERO });
            indent.show(ui, |ui| ui.label(&item.text));
        });
        let rect = shown.response.rect;
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 0, item.ink);
        if let Some(hex) = item.hex
            && shown.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
        {
            chart.point_out(hex);
            action = item.dispatch.and_then(dispatches::open_any_battle);
        }
    }
    ui.separator();
    action
}

/// The news since the player's last orders, the most important first, and the newest first among equals.
fn headlines(player: &PlayerUiState) -> impl Iterator<Item = Item<'_>> {
    use DispatchKind::{Caught, Choice, Contact, March, Pursuit, Sighting, Supply};
    let is_of_barges = |report: &&DispatchWithAnimation| matches!(&report.deed, Some(DispatchAnimation::Appeared(seen)) if seen.kind == ForceKind::Flotilla);
    let reports = player.recent_reports().iter().rev().filter(|report| !is_of_barges(report));
    let mut news: Vec<_> = reports.map(|report| &report.dispatch).collect();
    news.retain(|it| {
        it.weight > DispatchWeight::Routine && ![Contact, Choice, Caught, Pursuit].contains(&it.kind)
    });
    news.sort_by_key(|it| (std::cmp::Reverse(it.weight), [March, Sighting, Supply].contains(&it.kind)));
    news.dedup_by_key(|it| it.text.clone());
    news.into_iter()
        .map(|it| Item { dispatch: Some(it), ..Item::at(it.place, dispatch_list::ink(it), it.text.clone()) })
}

fn sieges(player: &PlayerUiState) -> impl Iterator<Item = Item<'_>> {
    let View { board, war, .. } = &player.view;
    board.map.fortress_ids().filter_map(move |id| {
        let (place, state) = (board.map.fortress(id), war.fortress(id));
        let siege =
            state.siege.as_ref().filter(|siege| [siege.by, state.holder].contains(&player.country))?;
        let progress = match board.tables.siege.breach[place.class] {
            steps if state.damage >= steps => "the walls are breached".into(),
            _ if !siege.trenches_open => "a blockade, with no trenches".into(),
            steps => format!("{} of the {steps} steps to a breach", state.damage),
        };
        let (ink, text) = if siege.by == player.country {
            (theme::NAVY, format!("Your siege of {}: {progress}.", place.name))
        } else {
            (theme::RED, format!("{} is besieged: {progress}.", place.name))
        };
        Some(Item::at(Some(place.hex), ink, text))
    })
}

fn pressing_aims(player: &PlayerUiState) -> impl Iterator<Item = Item<'_>> {
    let View { board, war, date, .. } = &player.view;
    let unmet = war
        .scoring
        .aims
        .iter()
        .filter(|aim| aim.state == AimState::NotYetMet && war.are_allied(aim.country, player.country));
    unmet.filter_map(move |aim| {
        let weeks =
            Some(aim.by.or(board.last_week)?.next().weeks_since(*date)).filter(|&it| it <= PRESSING_WEEKS)?;
        let text = format!("{} left: {}", english::count(weeks as usize, "week", "weeks"), aim.text);
        Some(Item::at(aim.goal.place().copied(), theme::AMBER, text))
    })
}

/// The enemy army in sight that is nearest to one of the player's fortresses, if it is near.
fn threat(player: &PlayerUiState) -> Option<Item<'_>> {
    let View { board, war, sightings, .. } = &player.view;
    let armies = sightings.iter().filter(|it| it.kind == ForceKind::Army && it.in_sight && !it.inside_walls);
    let armies = armies.filter(|it| war.are_hostile(it.country, player.country));
    let pairs =
        armies.flat_map(|army| war.held_by(player.country).map(move |id| (army, board.map.fortress(id))));
    let near =
        pairs.filter(|(army, fortress)| (1..=PRESSING_HEXES).contains(&army.hex.distance(fortress.hex)));
    let (army, fortress) = near.min_by_key(|(army, fortress)| army.hex.distance(fortress.hex))?;
    let who = match &army.strength {
        KnownStrength::Declared { commander: Some(general), .. } => general.name.to_string(),
        _ => format!("An army of {}", board.country(army.country).name),
    };
    let hexes = english::count(army.hex.distance(fortress.hex) as usize, "hex", "hexes");
    Some(Item::at(Some(army.hex), theme::RED, format!("{who} is {hexes} from {}.", fortress.name)))
}

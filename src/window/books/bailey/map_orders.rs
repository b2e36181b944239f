//! Giving orders on the map, by clicking and by dragging.

use egui::{Response, Stroke, Ui, Vec2};

use super::actions::PanelAction;
use super::player_state::PlayerUiState;
use super::{hints, map_keys, routes};
use crate::campaign::CounterId;
use crate::map::Hex;
use crate::rules::bailey::decisions::DecisionSubject;
use crate::rules::bailey::orders::{ForceOrders, Refusal};
use crate::rules::bailey::pieces::{Force, ForceId};
use crate::window::chart_view::keys_are_free;
use crate::window::map_view::{self, CampaignMapWidget, marks};
use crate::window::theme;

/// The orders that a click on one hex would give, cached because finding a route may search the whole map.
struct CachedClickOrders {
    /// The cache's key: the hex, `PlayerUiState::revision`, and whether the click would extend the route.
    asked_for: (Hex, u64, bool),
    orders: Result<ForceOrders, Refusal>,
}

/// Turns the mouse's clicks and drags on the map into routes.
#[derive(Default)]
pub struct MouseRouteTool {
    /// The value of `PlayerUiState::revision` when the map's counters were last rebuilt.
    drawn_revision: Option<u64>,
    /// The selected force, with the route that a drag has traced so far.
    traced: Option<Force>,
    cached_click: Option<CachedClickOrders>,
}

fn selected_counter(player: &PlayerUiState) -> Option<CounterId> {
    player.selected().map(|force| force.id().into())
}

impl MouseRouteTool {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        player: &mut PlayerUiState,
        map: &mut CampaignMapWidget,
    ) -> Option<PanelAction> {
        if self.drawn_revision.replace(player.revision) != Some(player.revision) {
            map.set_picture(player.picture(), Vec::new());
        }
        let response = map.chart.take_room(ui);
        self.follow_drag(ui, &response, player, map);
        let camera = map.chart.camera();
        map.chart.steer(
            ui,
            &response,
            if self.traced.is_some() { Vec2::ZERO } else { response.drag_delta() },
        );
        let is_still = camera == map.chart.camera();
        if !is_still {
            ui.ctx().request_repaint();
        }

        let selected = selected_counter(player);
        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let counters = map.place_counters(selected);
        let counter = map_view::pointed(&counters, pointer);
        // A counter may overhang the next hex, but a click on the counter means the hex that it stands in.
        let hex = counter.map(|it| it.hex).or(pointer.map(|at| map.chart.hex_at(at)));
        let hex = hex.filter(|&hex| map.chart.map.contains(hex));
        let friend = counter.and_then(|it| it.id).map(ForceId::from);
        let proposed = match &self.traced {
            Some(traced) => Some(Ok(traced.orders.clone())),
            None => hex
                .filter(|_| friend.is_none() && is_still)
                .and_then(|hex| self.orders_for_a_click(player, hex)),
        };

        let painter = ui.painter_at(map.chart.area());
        let chart = &map.chart;
        if let Some((Ok(orders), force)) = proposed.as_ref().zip(player.routable_force()) {
            routes::proposal(&painter, chart, player, force, orders);
        }
        if let Some(hex) = hex {
            marks::outline(&painter, chart, hex, Stroke::new(1.5, theme::FADED));
        }
        if let Some(DecisionSubject::Force(dilemma)) = player.view.decisions.first().map(|it| &it.question) {
            marks::outline(&painter, chart, dilemma.hex, Stroke::new(4.0, theme::RED));
        }
        routes::standing(&painter, chart, player);
        map.paint(&painter, &counters, selected);
        let mut lines =
            vec![(hints::hint(player, hex, counter, proposed, self.traced.is_some()), theme::INK)];
        lines.extend(player.notice.clone().map(|notice| (notice, theme::RED)));
        lines.extend(player.confirmation.clone().map(|confirmation| (confirmation, theme::NAVY)));
        marks::status_lines(&painter, &map.chart, lines);

        map.fan_out(ui, &counters, pointer);
        if response.clicked() || response.secondary_clicked() {
            match (hex, friend) {
                (_, Some(force)) if response.clicked() => player.select(Some(force)),
                (Some(hex), _) => player.march_to(hex),
                _ => {}
            }
            map.chart.ringed = None;
            ui.ctx().request_repaint();
        }
        if keys_are_free(ui) { map_keys::handle_keys(ui, player, &mut map.chart) } else { None }
    }

    /// The orders that a click on `hex` would give. `None` if no force that can march is selected.
    fn orders_for_a_click(
        &mut self,
        player: &PlayerUiState,
        hex: Hex,
    ) -> Option<Result<ForceOrders, Refusal>> {
        let force = player.routable_force()?;
        let asked_for = (hex, player.revision, player.is_extending);
        self.cached_click.take_if(|known| known.asked_for != asked_for);
        let work_out =
            || CachedClickOrders { asked_for, orders: player.orders_to(force, hex, player.is_extending) };
        Some(self.cached_click.get_or_insert_with(work_out).orders.clone())
    }

    /// A drag that starts on one of the player's own counters traces its route.
    fn follow_drag(
        &mut self,
        ui: &Ui,
        response: &Response,
        player: &mut PlayerUiState,
        map: &CampaignMapWidget,
    ) {
        if response.drag_started_by(egui::PointerButton::Primary) {
            let counters = map.place_counters(selected_counter(player));
            let pressed_at = ui.input(|input| input.pointer.press_origin());
            let held = map_view::pointed(&counters, pressed_at).and_then(|it| it.id).map(ForceId::from);
            if held.is_some() && held != player.selected().map(Force::id) {
                player.select(held);
            }
            self.traced = player.routable_force().filter(|_| held.is_some()).cloned();
            if let Some(force) = &mut self.traced {
                force.orders.halt();
            }
        }
        let Some(traced) = &mut self.traced else { return };
        let hex = response.interact_pointer_pos().map(|at| map.chart.hex_at(at));
        if hex == Some(traced.hex()) {
            traced.orders.halt();
        } else if let Some(hex) = hex.filter(|&hex| map.chart.map.contains(hex)) {
            // A drag by water, or to a neighbouring hex, means the direct route and not the path traced.
            let extends = !traced.orders.order.is_by_water()
                && !traced.craft.is_vessel()
                && hex.distance(traced.hex()) > 1;
            if let Ok(orders) = player.orders_to(traced, hex, extends) {
                traced.orders = orders;
            }
        }
        if let Some(traced) =
            self.traced.take_if(|_| !response.dragged()).filter(|it| !it.orders.route.is_empty())
        {
            player.order(traced.id(), traced.orders);
            player.is_extending = true;
        }
    }
}

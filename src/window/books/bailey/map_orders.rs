//! Giving orders on the map, by clicking and by dragging.

use egui::{Response, Stroke, Ui, Vec2};

use super::actions::Action;
use super::seat::Seat;
use super::{hints, map_keys, routes};
use crate::campaign::CounterId;
use crate::map::Hex;
use crate::rules::bailey::counters;
use crate::rules::bailey::decisions::Question;
use crate::rules::bailey::orders::{Orders, Refusal};
use crate::rules::bailey::pieces::{Force, ForceId};
use crate::window::chart_view::keys_are_free;
use crate::window::map_view::{self, MapView, marks};
use crate::window::theme;

/// The orders that a click on one hex would give. They are kept, since finding them may search the whole map.
struct ClickOutcome {
    /// The hex, the seat's revision, and whether the click would extend the route.
    asked_for: (Hex, u64, bool),
    orders: Result<Orders, Refusal>,
}

/// Turns the mouse's clicks and drags on the map into routes.
#[derive(Default)]
pub struct MapOrders {
    /// The seat's revision that the map's picture was made from.
    drawn_revision: Option<u64>,
    /// The selected force, with the route that a drag has traced so far.
    traced: Option<Force>,
    click_outcome: Option<ClickOutcome>,
}

fn selected_counter(seat: &Seat) -> Option<CounterId> {
    seat.selected().map(|force| force.id().into())
}

impl MapOrders {
    pub fn show(&mut self, ui: &mut Ui, seat: &mut Seat, map: &mut MapView) -> Option<Action> {
        if self.drawn_revision.replace(seat.revision) != Some(seat.revision) {
            map.set_picture(counters::picture(&seat.view, &seat.forces), Vec::new());
        }
        let response = map.chart.take_room(ui);
        self.follow_drag(ui, &response, seat, map);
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

        let selected = selected_counter(seat);
        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let counters = map.place_counters(selected);
        let counter = map_view::pointed(&counters, pointer);
        // A counter may overhang the next hex, but a click on it means its own hex.
        let hex = counter.map(|it| it.hex).or(pointer.map(|at| map.chart.hex_at(at)));
        let hex = hex.filter(|&hex| map.chart.map.contains(hex));
        let friend = counter.and_then(|it| it.id).map(ForceId::from);
        let proposed = match &self.traced {
            Some(traced) => Some(Ok(traced.orders.clone())),
            None => hex
                .filter(|_| friend.is_none() && is_still)
                .and_then(|hex| self.orders_for_a_click(seat, hex)),
        };

        let painter = ui.painter_at(map.chart.area());
        let chart = &map.chart;
        routes::sieges(&painter, chart, &seat.view);
        routes::broken_bridges(&painter, chart, &seat.view);
        if let Some((Ok(orders), force)) = proposed.as_ref().zip(seat.marcher()) {
            routes::proposal(&painter, chart, seat, force, orders);
        }
        if let Some(hex) = hex {
            marks::outline(&painter, chart, hex, Stroke::new(1.5, theme::FADED));
        }
        if let Some(Question::Force(dilemma)) = seat.view.decisions.first().map(|it| &it.question) {
            marks::outline(&painter, chart, dilemma.hex, Stroke::new(4.0, theme::RED));
        }
        let taken = routes::standing(&painter, chart, seat);
        map.paint(&painter, &counters, selected, taken);
        let mut lines = vec![(hints::hint(seat, hex, counter, proposed, self.traced.is_some()), theme::INK)];
        lines.extend(seat.notice.clone().map(|notice| (notice, theme::RED)));
        lines.extend(seat.confirmation.clone().map(|confirmation| (confirmation, theme::NAVY)));
        marks::status_lines(&painter, &map.chart, lines);

        map.fan_out(ui, &counters, pointer);
        if response.clicked() || response.secondary_clicked() {
            match (hex, friend) {
                (_, Some(force)) if response.clicked() => seat.select(Some(force)),
                (Some(hex), _) => seat.march_to(hex),
                _ => {}
            }
            map.chart.ringed = None;
            ui.ctx().request_repaint();
        }
        if keys_are_free(ui) { map_keys::obey(ui, seat, &mut map.chart) } else { None }
    }

    /// `None` if no force that can march is selected.
    fn orders_for_a_click(&mut self, seat: &Seat, hex: Hex) -> Option<Result<Orders, Refusal>> {
        let force = seat.marcher()?;
        let asked_for = (hex, seat.revision, seat.is_extending);
        self.click_outcome.take_if(|known| known.asked_for != asked_for);
        let work_out = || ClickOutcome { asked_for, orders: seat.orders_to(force, hex, seat.is_extending) };
        Some(self.click_outcome.get_or_insert_with(work_out).orders.clone())
    }

    /// A drag that starts on one of the player's own counters traces its route.
    fn follow_drag(&mut self, ui: &Ui, response: &Response, seat: &mut Seat, map: &MapView) {
        if response.drag_started_by(egui::PointerButton::Primary) {
            let counters = map.place_counters(selected_counter(seat));
            let pressed_at = ui.input(|input| input.pointer.press_origin());
            let held = map_view::pointed(&counters, pressed_at).and_then(|it| it.id).map(ForceId::from);
            if held.is_some() && held != seat.selected().map(Force::id) {
                seat.select(held);
            }
            self.traced = seat.marcher().filter(|_| held.is_some()).cloned();
            self.traced.iter_mut().for_each(|force| force.orders.halt());
        }
        let Some(traced) = &mut self.traced else { return };
        let hex = response.interact_pointer_pos().map(|at| map.chart.hex_at(at));
        if hex == Some(traced.hex()) {
            traced.orders.halt();
        } else if let Some(hex) = hex.filter(|&hex| map.chart.map.contains(hex)) {
            // By water, or over a single hex, the straightest way is meant.
            let extends = !traced.orders.order.is_by_water()
                && !traced.craft.is_vessel()
                && hex.distance(traced.hex()) > 1;
            if let Ok(orders) = seat.orders_to(traced, hex, extends) {
                traced.orders = orders;
            }
        }
        if let Some(traced) =
            self.traced.take_if(|_| !response.dragged()).filter(|it| !it.orders.route.is_empty())
        {
            seat.order(traced.id(), traced.orders);
            seat.is_extending = true;
        }
    }
}

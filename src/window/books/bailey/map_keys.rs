//! What the keys do on the map.

use egui::{Key, Modifiers, Ui};

use super::actions::Action;
use super::seat::Seat;
use crate::rules::bailey::orders::Orders;
use crate::window::chart_view::ChartView;

pub fn obey(ui: &Ui, seat: &mut Seat, chart: &mut ChartView) -> Option<Action> {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    if !seat.is_writing_orders() {
        return None;
    }
    if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
        seat.redo();
    } else if pressed(Modifiers::NONE, Key::Backspace) || pressed(Modifiers::COMMAND, Key::Z) {
        seat.undo();
    }
    if pressed(Modifiers::NONE, Key::Escape) {
        seat.select(None);
    }
    if pressed(Modifiers::NONE, Key::N) {
        seat.select_next();
        seat.selected().inspect(|force| chart.reveal(force.hex()));
    }
    if let Some(force) = seat.marcher().filter(|_| pressed(Modifiers::NONE, Key::H)) {
        let mut orders: Orders = force.orders.clone();
        orders.halt();
        seat.order(force.id(), orders);
    }
    let until_news = pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Enter);
    (until_news || pressed(Modifiers::COMMAND, Key::Enter)).then_some(Action::SendOrders { until_news })
}

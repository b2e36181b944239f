//! Keyboard shortcuts for writing orders: undo, redo, select, halt and send.

use egui::{Key, Modifiers, Ui};

use super::actions::PanelAction;
use super::player_state::PlayerUiState;
use crate::rules::bailey::orders::ForceOrders;
use crate::window::chart_view::MapCamera;

pub fn handle_keys(ui: &Ui, player: &mut PlayerUiState, chart: &mut MapCamera) -> Option<PanelAction> {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    if !player.is_writing_orders() {
        return None;
    }
    if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
        player.redo();
    } else if pressed(Modifiers::NONE, Key::Backspace) || pressed(Modifiers::COMMAND, Key::Z) {
        player.undo();
    }
    if pressed(Modifiers::NONE, Key::Escape) {
        player.select(None);
    }
    if pressed(Modifiers::NONE, Key::N) {
        player.select_next();
        if let Some(force) = player.selected() {
            chart.reveal(force.hex());
        }
    }
    if let Some(force) = player.routable_force().filter(|_| pressed(Modifiers::NONE, Key::H)) {
        let mut orders: ForceOrders = force.orders.clone();
        orders.halt();
        player.order(force.id(), orders);
    }
    let until_news = pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Enter);
    (until_news || pressed(Modifiers::COMMAND, Key::Enter)).then_some(PanelAction::SendOrders { until_news })
}

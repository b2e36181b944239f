//! Buttons for those orders that the selected force can be given now.

use egui::Ui;

use super::player_state::PlayerUiState;
use crate::rules::bailey::orders::{ForceOrders, Order, SurrenderTerms};
use crate::rules::bailey::pieces::Force;
use crate::window::theme;

fn meaning(order: Order) -> &'static str {
    match order {
        Order::Hold => "Stay here, and cancel any route.",
        Order::March => "Follow the route, and do nothing more at its end.",
        Order::Besiege => "Blockade the fortress where the route ends, and open trenches if strong enough.",
        Order::Inside => {
            "Keep inside the walls. It cannot be brought to battle there, but it can be besieged."
        }
        Order::Storm => "Assault the walls once, in place of a week's work. It is costly, win or lose.",
        Order::Sortie => "Come out, and meet whoever is at the gates.",
        Order::Intercept => "Wait until phase 6, and then roll to march on the nearest enemy in reach.",
        Order::Entrench => "A week's work for the engineers, which helps in defence until the force moves.",
        Order::BreakBridge => "A week's work. Then only pontoons cross there, for marches and for supply.",
        Order::RebuildBridge => "The force must hold here while the engineers work.",
        Order::Barge => "Go by river: click where it is to land. It does nothing else that week.",
        Order::Sail => {
            "Board the fleet: click where it is to land, next week at the soonest. It can board again only in a friendly port."
        }
        Order::Surrender => "Become prisoners of the enemy in this hex.",
    }
}

/// Shows the order buttons. Returns whether one was clicked, since clicking "Hold" may change nothing.
pub fn show(ui: &mut Ui, player: &PlayerUiState, force: &Force, orders: &mut ForceOrders) -> bool {
    let view = &player.view;
    let working_copy = player.working_copy_for(force.id());
    let has_enemy_here =
        view.sightings.iter().any(|it| it.in_sight && it.hex == force.hex() && !it.inside_walls);
    let is_worth_offering = |order: &Order| match order {
        Order::March => !force.orders.route.is_empty(),
        Order::Sortie | Order::Surrender => has_enemy_here,
        _ if force.orders.order.is_by_water() => order.is_on_the_spot(),
        Order::Storm => force.orders.route.is_empty(),
        Order::Entrench => !force.condition.is_entrenched || !force.orders.route.is_empty(),
        _ => true,
    };
    let mut is_clicked = false;
    for order in [Order::Hold]
        .into_iter()
        .chain(Order::ALL.iter().copied().filter(|it| *it != Order::Hold && !it.is_by_water()))
    {
        if order == Order::March && force.orders.order.is_by_water() {
            continue;
        }
        let bridges = view.war.bridges_at(&view.board, force.destination(), order == Order::RebuildBridge);
        let targets = if order.needs_a_bridge() { bridges.map(Some).collect() } else { vec![None] };
        for bridge in targets {
            let route = if order.is_on_the_spot() { Vec::new() } else { force.orders.route.clone() };
            let offered = ForceOrders { route, order, bridge, vessel: None, ..force.orders.clone() };
            let is_chosen = (force.orders.order, force.orders.bridge) == (order, bridge);
            if !is_chosen && (!is_worth_offering(&order) || working_copy.check(force, &offered).is_err()) {
                continue;
            }
            let label = bridge.map_or(force.name_of(order).into(), |far| {
                let map = &view.board.map;
                let beyond = map
                    .place_at(far)
                    .map_or_else(|| format!("the {}", force.destination().bearing_of(far)), str::to_owned);
                format!("{} to {beyond}", order.name())
            });
            if theme::option(ui, &label, is_chosen).on_hover_text(meaning(order)).clicked() {
                *orders = offered;
                is_clicked = true;
            }
        }
    }
    is_clicked
}

/// The ways in which the force can travel, with `None` for on foot. Empty if no vessel is at hand.
pub fn conveyances(player: &PlayerUiState, force: &Force) -> Vec<Option<Order>> {
    let working_copy = player.working_copy();
    let is_at_hand = |order: &Order| {
        force.post.aboard.is_none() && working_copy.vessels_at_hand(force, *order).next().is_some()
    };
    let by_water: Vec<_> = [Order::Barge, Order::Sail].into_iter().filter(is_at_hand).map(Some).collect();
    if by_water.is_empty() { by_water } else { [vec![None], by_water].concat() }
}

pub fn conveyance(ui: &mut Ui, player: &mut PlayerUiState, conveyance: Option<Order>) {
    let label = match conveyance {
        None => "On foot",
        Some(Order::Barge) => "By barge",
        Some(_) => "By sea",
    };
    let hint = conveyance.map_or("March.", meaning);
    if theme::option(ui, label, player.conveyance == conveyance).on_hover_text(hint).clicked() {
        player.travel_by(conveyance);
    }
}

pub fn terms(ui: &mut Ui, standing: &mut SurrenderTerms) {
    for (terms, label, meaning) in [
        (SurrenderTerms::Prisoners, "Prisoners", "The garrison must give itself up."),
        (
            SurrenderTerms::Honours,
            "Honours of war",
            "It may surrender before a breach, but is free to serve again next season.",
        ),
    ] {
        if theme::option(ui, label, *standing == terms).on_hover_text(meaning).clicked() {
            *standing = terms;
        }
    }
}

//! Assembling squadrons, and giving them orders.

use egui::Ui;

use super::HeadquartersTabContext;
use crate::rules::couriers::{Action, NavalSquadron, SailingOrder, SquadronKind, SquadronLocation};
use crate::window::books::contest::offers;
use crate::window::theme;

fn sailing_menu(ui: &mut Ui, panel: &mut HeadquartersTabContext, squadron: &NavalSquadron) {
    let war = panel.war;
    for to in war.berths() {
        let name = war.berth_name(panel.board, to);
        let sail = |lands_troops| Action::Sail(squadron.id, SailingOrder { to, lands_troops });
        panel.offer(ui, name, sail(false));
        if matches!(to, SquadronLocation::Port(_)) && !squadron.cargo.is_empty() {
            panel.offer(ui, &format!("{name}, and land the troops"), sail(true));
        }
    }
}

fn embarking_menu(ui: &mut Ui, panel: &mut HeadquartersTabContext, squadron: &NavalSquadron) {
    ui.label(theme::aside("They must also be ordered to the port."));
    for unit in panel.war.own_units() {
        let label = if squadron.cargo.contains(&unit.id) {
            format!("Stop waiting for {}", unit.name)
        } else {
            unit.name.to_string()
        };
        panel.offer_if_possible(ui, &label, Action::Embark { squadron: squadron.id, unit: unit.id });
    }
}

pub fn show(ui: &mut Ui, panel: &mut HeadquartersTabContext) {
    let war = panel.war;
    let board = panel.board;
    let wing = panel.war.wing();
    for sea in war.sea_ids() {
        if let Some(side) = war.master_of(sea) {
            ui.label(format!("{} is controlled by {}.", war.seas[sea].name, board.name(side)));
        }
    }
    for squadron in &war.squadrons {
        offers::section(ui, &squadron.name);
        ui.label(theme::aside(war.squadron_state(board, squadron)));
        if Some(squadron.wing) != war.eyes {
            continue;
        }
        ui.horizontal_wrapped(|ui| {
            egui::Popup::menu(&theme::button(ui, "Sail for…")).show(|ui| sailing_menu(ui, panel, squadron));
            if squadron.rate == SquadronKind::Transport {
                egui::Popup::menu(&theme::button(ui, "Embark…"))
                    .show(|ui| embarking_menu(ui, panel, squadron));
            }
            panel.offer(
                ui,
                if squadron.is_flagship { "Strike its flag" } else { "Make it the flagship" },
                Action::Flagship(squadron.id),
            );
        });
    }
    for port in war.yards(board) {
        offers::section(ui, &format!("Assemble at {}", panel.name(port)));
        for is_fast in [false, true].into_iter().filter(|&is_fast| !is_fast || wing.fast_fleets > 0) {
            let label = |rate: SquadronKind| {
                if is_fast { format!("{}, fast", rate.spelling()) } else { rate.spelling().into() }
            };
            ui.horizontal_wrapped(|ui| {
                for &rate in SquadronKind::ALL {
                    panel.offer(ui, &label(rate), Action::Assemble { rate, port, is_fast });
                }
            });
        }
    }
    ui.label(theme::aside(format!("A squadron takes days to assemble, unless you spend one of your {} fast fleets. One with no orders patrols its sea, or blockades an enemy's port.", wing.fast_fleets)));
}

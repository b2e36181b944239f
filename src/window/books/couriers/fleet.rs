//! Squadrons.

use egui::Ui;

use super::Clerk;
use crate::rules::couriers::{Action, Berth, Course, Rate};
use crate::window::contest::offers;
use crate::window::theme;

pub fn show(ui: &mut Ui, clerk: &mut Clerk) {
    let war = clerk.war;
    let board = clerk.board;
    let wing = clerk.war.wing();
    for (at, sea) in war.seas.iter().enumerate() {
        war.master_of(at)
            .map(|side| ui.label(format!("{} is controlled by {}.", sea.name, board.name(side))));
    }
    for squadron in &war.squadrons {
        offers::section(ui, &squadron.name);
        ui.label(theme::aside(war.squadron_state(board, squadron)));
        if Some(squadron.wing) != war.eyes {
            continue;
        }
        ui.horizontal_wrapped(|ui| {
            egui::Popup::menu(&theme::button(ui, "Sail for…")).show(|ui| {
                for to in war.berths() {
                    let name = war.berth_name(board, to);
                    let sail = |lands_troops| Action::Sail(squadron.id, Course { to, lands_troops });
                    clerk.offer(ui, name, sail(false));
                    (matches!(to, Berth::Port(_)) && !squadron.cargo.is_empty())
                        .then(|| clerk.offer(ui, &format!("{name}, and land the troops"), sail(true)));
                }
            });
            if squadron.rate == Rate::Transport {
                egui::Popup::menu(&theme::button(ui, "Embark…")).show(|ui| {
                    ui.label(theme::aside("They must also be ordered to the port."));
                    war.own_units().for_each(|unit| {
                        clerk.offer_if_possible(
                            ui,
                            &if squadron.cargo.contains(&unit.id) {
                                format!("Stop waiting for {}", unit.name)
                            } else {
                                unit.name.to_string()
                            },
                            Action::Embark { squadron: squadron.id, unit: unit.id },
                        )
                    });
                });
            }
            clerk.offer(
                ui,
                if squadron.is_flagship { "Strike its flag" } else { "Make it the flagship" },
                Action::Flagship(squadron.id),
            );
        });
    }
    for port in war.yards(board) {
        offers::section(ui, &format!("Assemble at {}", clerk.name(port)));
        for is_fast in [false, true].into_iter().filter(|&is_fast| !is_fast || wing.fast_fleets > 0) {
            let label = |rate: Rate| {
                if is_fast { format!("{}, fast", rate.spelling()) } else { rate.spelling().into() }
            };
            ui.horizontal_wrapped(|ui| {
                Rate::ALL.iter().for_each(|&rate| {
                    _ = clerk.offer(ui, &label(rate), Action::Assemble { rate, port, is_fast })
                })
            });
        }
    }
    ui.label(theme::aside(format!("A squadron takes days to assemble, unless you spend one of your {} fast fleets. One with no orders patrols its sea, or blockades an enemy's port.", wing.fast_fleets)));
}

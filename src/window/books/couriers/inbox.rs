//! The letters that have come, and the couriers that have not got through.

use egui::{RichText, Ui};

use super::Clerk;
use crate::campaign::Weight;
use crate::rules::couriers::{Action, Letter};
use crate::window::chart_view::ChartView;
use crate::window::contest::offers;
use crate::window::theme;

const PAGE: usize = 30;

#[derive(Clone, Copy, Default, PartialEq)]
enum By {
    #[default]
    Received,
    Written,
    Sender,
}

#[derive(Default)]
pub struct Sorting {
    by: By,
    hides_routine: bool,
    more: usize,
}

pub fn show(ui: &mut Ui, clerk: &mut Clerk, sorting: &mut Sorting, chart: &mut ChartView) {
    let war = clerk.war;
    for courier in &war.couriers {
        let whom = war.unit(courier.seeks).map_or("a unit that is gone", |unit| &unit.name);
        ui.label(theme::warning(format!("The courier to {whom} is lost at {}.", clerk.name(courier.town))));
        ui.horizontal_wrapped(|ui| {
            clerk.town(ui).map(|town| {
                clerk.offer(
                    ui,
                    &format!("Send him by {}", clerk.name(town)),
                    Action::Nudge { courier: courier.id, town },
                )
            });
            clerk.offer(ui, "Recall him", Action::Recall(courier.id));
        });
    }
    ui.horizontal(|ui| {
        theme::choice(
            ui,
            &mut sorting.by,
            [(By::Received, "By received"), (By::Written, "By written"), (By::Sender, "By sender")],
        )
    });
    ui.checkbox(&mut sorting.hides_routine, "Only what matters");
    let mut letters: Vec<_> = war
        .wing()
        .mind
        .inbox
        .iter()
        .rev()
        .filter(|it| !sorting.hides_routine || it.weight > Weight::Routine)
        .collect();
    match sorting.by {
        By::Received => {}
        By::Written => letters.sort_by_key(|letter| std::cmp::Reverse(letter.written)),
        By::Sender => letters.sort_by_key(|letter| &letter.from),
    }
    if letters.is_empty() {
        offers::section(ui, "Nothing has come yet");
    }
    letters.iter().take(PAGE + sorting.more).for_each(|letter| entry(ui, clerk, letter, chart));
    if letters.len() > PAGE + sorting.more && theme::link(ui, "Earlier letters…").clicked() {
        sorting.more += PAGE;
    }
}

fn entry(ui: &mut Ui, clerk: &Clerk, letter: &Letter, chart: &mut ChartView) {
    ui.separator();
    ui.spacing_mut().item_spacing.y = 1.0;
    let from = if letter.is_by_courier {
        format!("{}, at {}", letter.from, clerk.name(letter.written_at))
    } else {
        letter.from.to_string()
    };
    if ui.add(egui::Label::new(theme::heading(from).size(18.0)).sense(egui::Sense::click())).clicked() {
        chart.reveal(clerk.board.provinces.seats[letter.written_at]);
    }
    ui.label(theme::aside(format!(
        "Written {}, received {}",
        clerk.war.short_day(letter.written),
        clerk.war.short_day(letter.received)
    )));
    ui.label(RichText::new(&letter.text).color(if letter.weight == Weight::Grave {
        theme::RED
    } else {
        theme::INK
    }));
    ui.spacing_mut().item_spacing.y = 6.0;
}

//! Letters to allies, spies and pins, the governing of states, and peace.

use egui::{DragValue, Ui};

use super::Clerk;
use crate::rules::couriers::{Action, Standing, Terms, Town};
use crate::window::contest::offers;
use crate::window::{fields, theme};

pub struct Drafts {
    text: String,
    /// Where the next letter asks its reader to march.
    request: Option<Town>,
    divisions: usize,
    watches: Option<usize>,
    terms: Terms,
}

impl Default for Drafts {
    fn default() -> Self {
        Self {
            text: String::new(),
            request: None,
            divisions: 3,
            watches: None,
            terms: Terms { days: 14, ..Terms::default() },
        }
    }
}

pub fn show(ui: &mut Ui, clerk: &mut Clerk, drafts: &mut Drafts) {
    let war = clerk.war;
    ui.horizontal_wrapped(|ui| {
        for (at, state) in war.states.iter().enumerate() {
            (state.standing == Standing::Ally)
                .then(|| clerk.offer_if_possible(ui, &format!("Govern {}", state.name), Action::Govern(at)));
            clerk.offer_if_possible(
                ui,
                &format!("Raise guerrillas in {}", state.name),
                Action::Guerrillas(at),
            );
        }
    });
    letters(ui, clerk, drafts);
    spies(ui, clerk, drafts);
    peace(ui, clerk, &mut drafts.terms);
}

fn letters(ui: &mut Ui, clerk: &mut Clerk, drafts: &mut Drafts) {
    let war = clerk.war;
    let town = clerk.town;
    offers::section(ui, "Letters and pins");
    fields::line(ui, "Words", &mut drafts.text);
    let text = drafts.text.clone();
    let mut is_sent = false;
    drafts.request = drafts.request.and(town);
    if let Some(town) = town {
        let mut asks = drafts.request.is_some();
        ui.checkbox(&mut asks, format!("Ask him to march on {}", clerk.name(town)));
        drafts.request = asks.then_some(town);
    }
    for wing in war.allies() {
        let letter = Action::Write { wing, aim: drafts.request, text: text.clone() };
        is_sent |= clerk.offer(ui, &format!("Write to {}", war.wings[wing].name), letter);
    }
    if let Some(town) = clerk.town(ui) {
        let is_pinned = war.wing().mind.pins.contains_key(&town);
        ui.horizontal_wrapped(|ui| {
            is_sent |= !text.is_empty()
                && clerk.offer(ui, &format!("Pin them on {}", clerk.name(town)), Action::Pin(town, text));
            is_pinned.then(|| clerk.offer(ui, "Take out the pin", Action::Pin(town, String::new())));
        });
    }
    is_sent.then(|| drafts.text.clear());
}

fn spies(ui: &mut Ui, clerk: &mut Clerk, drafts: &mut Drafts) {
    let war = clerk.war;
    offers::section(ui, "Spies");
    for spy in &war.wing().spies {
        ui.horizontal(|ui| {
            ui.label(format!("At {}, for {} or more.", clerk.name(spy.town), spy.divisions));
            clerk.offer(ui, "Discredit", Action::Discredit(spy.town));
        });
    }
    let enemies =
        war.wings.iter().enumerate().filter(|(_, it)| it.side != war.wing().side && it.superior.is_none());
    let whose: Vec<_> = [(None, "Any army".to_owned())]
        .into_iter()
        .chain(enemies.map(|(at, it)| (Some(at), it.name.to_string())))
        .collect();
    ui.horizontal_wrapped(|ui| {
        ui.add(DragValue::new(&mut drafts.divisions).range(1..=30).suffix(" divisions"));
        fields::menu(ui, "watches", &mut drafts.watches, &whose);
        clerk.town.map(|town| {
            clerk.offer(
                ui,
                &format!("Send a spy to {}", clerk.name(town)),
                Action::Spy { town, divisions: drafts.divisions, watches: drafts.watches },
            )
        });
    });
}

fn peace(ui: &mut Ui, clerk: &mut Clerk, terms: &mut Terms) {
    let war = clerk.war;
    let board = clerk.board;
    let side = clerk.war.wing().side;
    offers::section(ui, "Peace");
    if let Some(it) = &war.treaty {
        ui.label(format!(
            "Proposed by {}, worth {}, for {}: {}.",
            war.wings[it.wing].name,
            it.value,
            war.day_name(it.deadline),
            war.describe_terms(board, it)
        ));
        clerk.offer_if_possible(ui, "Accept it, and end the war", Action::Accept);
    }
    let is_conquest = |at: &usize| {
        war.states[*at].conqueror.is_some()
            && war.ruler(*at) == Some(side)
            && war.states[*at].standing != Standing::Power
    };
    terms.states.retain(is_conquest);
    for at in (0..war.states.len()).filter(is_conquest) {
        let mut is_asked = terms.states.contains(&at);
        if ui.checkbox(&mut is_asked, format!("Take {} from the enemy", war.states[at].name)).changed() {
            terms.states.retain(|&other| other != at);
            terms.states.extend(is_asked.then_some(at));
        }
    }
    ui.horizontal_wrapped(|ui| {
        ui.add(DragValue::new(&mut terms.months_of_peace).range(0..=120).suffix(" months' peace"));
        ui.add(DragValue::new(&mut terms.handicap).range(-5..=5).speed(0.1).prefix("handicap "));
        ui.checkbox(&mut terms.has_marriage, "A marriage");
    });
    let deadlines = board.tables.politics.deadlines.iter().map(|&(days, _)| (days, format!("{days} days")));
    theme::fact(ui, "Deadline", |ui| ui.horizontal(|ui| theme::choice(ui, &mut terms.days, deadlines)));
    let value = war.value_of(board, side, terms).unwrap_or(0);
    let leverage = war.leverage(war.eyes.unwrap_or(0));
    ui.label(theme::aside(format!("These terms are worth {value}. Your own points and half your allies' come to {leverage}. The side with more political points at the peace has won.")));
    clerk.offer(ui, "Propose the treaty", Action::Propose(terms.clone()));
}

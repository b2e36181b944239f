//! Diplomacy: how the other countries stand, writing letters to them, and answering their proposals.

use egui::Ui;

use super::player_state::PlayerUiState;
use crate::campaign::CountryId;
use crate::files::english;
use crate::rules::bailey::decisions::{DecisionAnswer, DecisionChoice, DiplomaticOffer, DiplomaticProposal};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{DiplomaticLetter, RequestToComputerAlly};
use crate::rules::bailey::player_state::wording::{effect_of, standing};
use crate::rules::bailey::{View, report};
use crate::window::theme;

/// The dialog in which a player writes to other countries about prisoners, alliances and requests.
#[derive(Default)]
pub struct LettersDialog {
    addressee: Option<CountryId>,
    /// The points of prisoners to give and to take in an exchange. `None` until the sliders are first shown.
    terms: Option<[f64; 2]>,
}

impl LettersDialog {
    /// Returns whether the "Letters" dialog is still open.
    pub fn show(&mut self, ui: &Ui, player: &mut PlayerUiState) -> bool {
        let board = player.view.board.clone();
        let mut others = board.listed_countries();
        others.retain(|&country| country != player.country);
        theme::dialog(ui, "Letters", 760.0, |ui| {
            ui.horizontal_wrapped(|ui| {
                for &country in &others {
                    let is_chosen = *self.addressee.get_or_insert(country) == country;
                    if theme::option(ui, &board.country(country).name, is_chosen).clicked() {
                        self.addressee = Some(country);
                        self.terms = None;
                    }
                }
            });
            let Some(to) = self.addressee else { return };
            ui.label(standing(&player.view, player.country, to));
            ui.separator();
            ui.add_enabled_ui(player.is_writing_orders() && player.deputy.is_none(), |ui| {
                theme::fact(ui, "Prisoners", |ui| self.exchange(ui, player, to));
                if player.view.war.are_allied(player.country, to) {
                    theme::fact(ui, "Request", |ui| requests(ui, player, to));
                    theme::fact(ui, "Alliance", |ui| {
                        offer(ui, player, "Give notice of leaving", DiplomaticLetter::Notice);
                    });
                } else {
                    theme::fact(ui, "Alliance", |ui| {
                        offer(ui, player, "Propose an alliance", DiplomaticLetter::Alliance(to))
                    });
                }
                ui.separator();
                outbox(ui, player);
            });
            offers_of_peace(ui, player);
        })
    }

    fn exchange(&mut self, ui: &mut Ui, player: &mut PlayerUiState, with: CountryId) {
        let (ours, theirs) = player.view.prisoners_with(player.country, with);
        if ours + theirs == Points::ZERO {
            ui.label("Neither of you holds any of the other's troops.");
            return;
        }
        let number = |points: Points| points.0 as f64 / 100.0;
        let terms = self.terms.get_or_insert([number(ours.min(theirs)); 2]);
        for (points, (most, caption)) in
            terms.iter_mut().zip([(theirs, "theirs go free"), (ours, "ours come home")])
        {
            ui.add(
                egui::Slider::new(points, 0.0..=number(most))
                    .max_decimals(2)
                    .text(format!("of {} points of {caption}", most.rounded())),
            );
        }
        let [give, take] = terms.map(|points| Points((points * 100.0).round() as i64));
        offer(ui, player, "Offer this exchange", DiplomaticLetter::Exchange { with, give, take });
    }
}

/// Shows a button that adds the letter to the order sheet, with the letter's effect or why it is refused.
fn offer(ui: &mut Ui, player: &mut PlayerUiState, label: &str, letter: DiplomaticLetter) {
    let effect = effect_of(&letter, &player.view);
    let refusal = player.view.check_letter(player.country, &letter).err();
    if ui.add_enabled_ui(refusal.is_none(), |ui| theme::button(ui, label)).inner.clicked() {
        player.write(letter);
    }
    ui.label(theme::aside(refusal.map_or(effect, english::sentence)));
}

/// Shows the two letters that may end the war. Each is a box to tick, since it can be taken back until it is sent.
pub fn offers_of_peace(ui: &mut Ui, player: &mut PlayerUiState) {
    let view = &player.view;
    if view.check_letter(player.country, &DiplomaticLetter::Peace).is_err() || view.war.ending.is_some() {
        return;
    }
    let letters = [(DiplomaticLetter::Peace, "Ask for peace"), (DiplomaticLetter::Concede, "Concede")].map(
        |(letter, act)| {
            let label = format!("{act} this week. {}", effect_of(&letter, view));
            (letter, label)
        },
    );
    ui.separator();
    ui.add_enabled_ui(player.is_writing_orders() && player.deputy.is_none(), |ui| {
        for (letter, label) in letters {
            let mut is_written = player.sheet.letters.contains(&letter);
            if !ui.checkbox(&mut is_written, label).changed() {
                continue;
            }
            if is_written {
                player.write(letter);
            } else {
                player.tear_up(&letter);
            }
        }
    });
}

fn requests(ui: &mut Ui, player: &mut PlayerUiState, ally: CountryId) {
    let view = &player.view;
    let fortresses = || view.board.map.fortress_ids();
    let menus: [(&str, Vec<_>); 3] = [
        ("Besiege…", fortresses().map(RequestToComputerAlly::Besiege).collect()),
        ("Cover…", fortresses().map(RequestToComputerAlly::Cover).collect()),
        (
            "Join…",
            player.field_forces().map(|force| RequestToComputerAlly::Join(force.name().clone())).collect(),
        ),
    ];
    let mut chosen = None;
    let mut hint = None;
    ui.horizontal(|ui| {
        for (label, wishes) in menus {
            let is_possible = |wish: &RequestToComputerAlly| {
                view.check_letter(player.country, &DiplomaticLetter::Request(ally, wish.clone())).is_ok()
            };
            let mut wishes: Vec<_> = wishes
                .into_iter()
                .filter(is_possible)
                .map(|it| (english::capitalise(&it.describe(&view.board.map)), it))
                .collect();
            wishes.sort_by(|a, b| a.0.cmp(&b.0));
            if let Some((_, wish)) = wishes.first() {
                hint = Some(effect_of(&DiplomaticLetter::Request(ally, wish.clone()), view));
            }
            let button = ui.add_enabled_ui(!wishes.is_empty(), |ui| theme::button(ui, label)).inner;
            egui::Popup::menu(&button).show(|ui| {
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for (text, wish) in wishes {
                        if theme::link(ui, &text).clicked() {
                            chosen = Some(wish);
                        }
                    }
                });
            });
        }
    });
    ui.label(theme::aside(
        hint.as_deref().unwrap_or("Only the computer takes requests. Ask a player in person."),
    ));
    if let Some(wish) = chosen {
        player.write(DiplomaticLetter::Request(ally, wish));
    }
}

fn outbox(ui: &mut Ui, player: &mut PlayerUiState) {
    for &to in &player.view.overtures {
        ui.label(report::letter_in_brief(&DiplomaticLetter::Alliance(to), &player.view));
    }
    for letter in player.sheet.letters.clone() {
        let text = report::letter_in_brief(&letter, &player.view);
        let (_, is_torn_up) = egui::Sides::new().shrink_left().show(
            ui,
            |ui| ui.label(text),
            |ui| theme::button(ui, "Tear up").clicked(),
        );
        if is_torn_up {
            player.tear_up(&letter);
        }
    }
    ui.label(theme::aside("Letters go with this week's orders."));
}

pub fn proposal(ui: &mut Ui, view: &View, proposal: DiplomaticProposal) -> Option<DecisionAnswer> {
    ui.label(theme::heading(proposal.offer.title()).color(theme::NAVY));
    ui.label(proposal.describe(&view.board));
    if matches!(proposal.offer, DiplomaticOffer::Peace { .. }) {
        ui.label(theme::aside(report::standing_in_words(view)));
    }
    ui.add_space(4.0);
    let mut answer = None;
    for (choice, label) in [(DecisionChoice::Accept, "Accept"), (DecisionChoice::Refuse, "Refuse")] {
        if theme::wide_button(ui, label, proposal.choices()[0] == choice).clicked() {
            answer = Some(DecisionAnswer::Choice(choice));
        }
    }
    answer
}

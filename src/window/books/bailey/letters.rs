//! The other countries: where each stands, writing to them, and answering their proposals.

use egui::Ui;

use super::seat::Seat;
use crate::campaign::CountryId;
use crate::files::words;
use crate::rules::bailey::decisions::{Answer, Choice, Offer, Proposal};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{Letter, Wish};
use crate::rules::bailey::{View, report};
use crate::window::theme;

#[derive(Default)]
pub struct LetterDesk {
    addressee: Option<CountryId>,
    /// The points to give and to take, once the player has changed them.
    terms: Option<[f64; 2]>,
}

impl LetterDesk {
    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, seat: &mut Seat) -> bool {
        let board = seat.view.board.clone();
        let mut others = board.listed_countries();
        others.retain(|&country| country != seat.country);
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
            ui.label(standing(&seat.view, seat.country, to));
            ui.separator();
            ui.add_enabled_ui(seat.is_writing_orders() && seat.player.is_none(), |ui| {
                theme::fact(ui, "Prisoners", |ui| self.exchange(ui, seat, to));
                if seat.view.war.are_allied(seat.country, to) {
                    theme::fact(ui, "Request", |ui| requests(ui, seat, to));
                    theme::fact(ui, "Alliance", |ui| {
                        offer(
                            ui,
                            seat,
                            "Give notice of leaving",
                            Letter::Notice,
                            "After a season you would stand alone, at war with your present allies.",
                        );
                    });
                } else {
                    let effect = "It is put at the interphase, and every member of both sides must consent.";
                    theme::fact(ui, "Alliance", |ui| {
                        offer(ui, seat, "Propose an alliance", Letter::Alliance(to), effect)
                    });
                }
                ui.separator();
                outbox(ui, seat);
            });
        })
    }

    fn exchange(&mut self, ui: &mut Ui, seat: &mut Seat, with: CountryId) {
        let (ours, theirs) = seat.view.prisoners_with(seat.country, with);
        if ours + theirs == Points::ZERO {
            return drop(ui.label("Neither of you holds any of the other's troops."));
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
        offer(
            ui,
            seat,
            "Offer this exchange",
            Letter::Exchange { with, give, take },
            "The computer accepts point for point, or better.",
        );
    }
}

fn standing(view: &View, ours: CountryId, theirs: CountryId) -> String {
    let war = &view.war;
    let name = |country| &view.board.country(country).name;
    let allies = words::list(war.side_of(theirs).without(theirs).iter().map(name));
    let state = match () {
        () if war.is_out(theirs) => "is out of the war".into(),
        () if war.is_neutral(theirs) => {
            "is neutral, and will join the enemies of whoever enters its land".into()
        }
        () if war.are_allied(ours, theirs) => "is your ally".into(),
        () if allies.is_empty() => "is at war, and has no ally".into(),
        () => format!("is at war, in alliance with {allies}"),
    };
    let notice = war.notices.iter().find(|(country, _)| *country == theirs);
    let notice =
        notice.map(|(_, after)| format!(" It leaves its alliance after {after}.")).unwrap_or_default();
    let scores = [theirs, ours].map(|country| war.score(&view.board, country));
    let scores = if war.are_allied(ours, theirs) {
        format!("Your fortresses together score {}.", scores[1])
    } else {
        format!("Its side's fortresses score {}, and your side's {}.", scores[0], scores[1])
    };
    format!("{} {state}.{notice} {scores}", name(theirs))
}

/// A button that writes the letter, or the reason why it cannot be sent.
fn offer(ui: &mut Ui, seat: &mut Seat, label: &str, letter: Letter, effect: &str) {
    let refusal = seat.view.check_letter(seat.country, &letter).err();
    if ui.add_enabled_ui(refusal.is_none(), |ui| theme::button(ui, label)).inner.clicked() {
        seat.write(letter);
    }
    ui.label(theme::aside(refusal.map_or(effect.into(), words::sentence)));
}

fn requests(ui: &mut Ui, seat: &mut Seat, ally: CountryId) {
    let view = &seat.view;
    let fortresses = || view.board.map.fortress_ids();
    let menus: [(&str, Vec<_>); 3] = [
        ("Besiege…", fortresses().map(Wish::Besiege).collect()),
        ("Cover…", fortresses().map(Wish::Cover).collect()),
        ("Join…", seat.field_forces().map(|force| Wish::Join(force.name().clone())).collect()),
    ];
    let mut chosen = None;
    let mut can_ask = false;
    ui.horizontal(|ui| {
        for (label, wishes) in menus {
            let is_possible =
                |wish: &Wish| view.check_letter(seat.country, &Letter::Request(ally, wish.clone())).is_ok();
            let mut wishes: Vec<_> = wishes
                .into_iter()
                .filter(is_possible)
                .map(|it| (words::capitalise(&it.describe(&view.board.map)), it))
                .collect();
            wishes.sort_by(|a, b| a.0.cmp(&b.0));
            can_ask |= !wishes.is_empty();
            let button = ui.add_enabled_ui(!wishes.is_empty(), |ui| theme::button(ui, label)).inner;
            egui::Popup::menu(&button).show(|ui| {
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for (text, wish) in wishes {
                        chosen = theme::link(ui, &text).clicked().then_some(wish).or(chosen.take());
                    }
                });
            });
        }
    });
    ui.label(theme::aside(if can_ask {
        "It answers this week, with its reason."
    } else {
        "Only the computer takes requests. Ask a player in person."
    }));
    if let Some(wish) = chosen {
        seat.write(Letter::Request(ally, wish));
    }
}

fn outbox(ui: &mut Ui, seat: &mut Seat) {
    for &to in &seat.view.overtures {
        ui.label(report::letter_in_brief(&Letter::Alliance(to), &seat.view));
    }
    for letter in seat.sheet.letters.clone() {
        let text = report::letter_in_brief(&letter, &seat.view);
        if egui::Sides::new()
            .shrink_left()
            .show(ui, |ui| ui.label(text), |ui| theme::button(ui, "Tear up").clicked())
            .1
        {
            seat.tear_up(&letter);
        }
    }
    ui.label(theme::aside("Letters go with this week's orders."));
}

pub fn proposal(ui: &mut Ui, view: &View, proposal: Proposal) -> Option<Answer> {
    let title =
        if proposal.offer == Offer::Alliance { "An offer of alliance" } else { "An exchange of prisoners" };
    ui.label(theme::heading(title).color(theme::NAVY));
    ui.label(proposal.describe(&view.board));
    ui.add_space(4.0);
    let mut button = |(choice, label)| {
        theme::wide_button(ui, label, proposal.choices()[0] == choice)
            .clicked()
            .then_some(Answer::Choice(choice))
    };
    [(Choice::Accept, "Accept"), (Choice::Refuse, "Refuse")].map(&mut button).into_iter().flatten().next()
}

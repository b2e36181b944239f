//! Letters to other countries, about prisoners, alliances, requests and peace.

use super::change_the_sheet;
use crate::campaign::{CountryId, Seat};
use crate::files::english;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{DiplomaticLetter, RequestToComputerAlly};
use crate::rules::bailey::player_state::{PlayerUiState, wording};
use crate::rules::bailey::{View, report};
use crate::web::panel::{Button, Panel, Reply};

pub fn fill(panel: &mut Panel, seat: Seat, player: &PlayerUiState) {
    let view @ View { board, war, .. } = &player.view;
    let may_write = player.is_writing_orders() && player.deputy.is_none();
    panel.is_tall = true;
    panel.title("Letters", if may_write { "They go with your orders" } else { "" });
    outbox(panel, seat, player);
    let others = board.listed_countries().into_iter().filter(|&country| country != player.country);
    let others = others.map(|country| (&*board.country(country).name, country));
    let Some(to) = panel.choice("addressee", "To", others, 0) else { return };
    panel.text(wording::standing(view, player.country, to));
    if !may_write {
        let cause = if player.deputy.is_some() {
            "Only the chief writes letters."
        } else {
            "No letter can go just now."
        };
        return panel.aside(cause);
    }
    exchange(panel, seat, player, to);
    let (label, letter) = if war.are_allied(player.country, to) {
        request(panel, seat, player, to);
        ("Give notice of leaving the alliance", DiplomaticLetter::Notice)
    } else {
        ("Propose an alliance", DiplomaticLetter::Alliance(to))
    };
    panel.button(offer(seat, player, label, letter));
    if view.check_letter(player.country, &DiplomaticLetter::Peace).is_ok() {
        panel.heading("Ending the war");
        panel.button(offer(seat, player, "Ask for peace", DiplomaticLetter::Peace));
        let concede = offer(seat, player, "Concede", DiplomaticLetter::Concede);
        panel.button(concede.asking("Concede the war with this week's orders?"));
    }
}

/// A button that writes the letter, with its effect; or a grey one, with why it is refused.
fn offer(seat: Seat, player: &PlayerUiState, label: &str, letter: DiplomaticLetter) -> Button {
    if let Err(refusal) = player.view.check_letter(player.country, &letter) {
        return Button::new(label).hint(english::sentence(refusal));
    }
    Button::new(label).hint(wording::effect_of(&letter, &player.view)).does(move |context| {
        change_the_sheet(context, seat, |player| {
            player.write(letter);
            Ok(Reply::saying("The letter is written, and goes with your orders."))
        })
    })
}

fn outbox(panel: &mut Panel, seat: Seat, player: &PlayerUiState) {
    for &to in &player.view.overtures {
        panel.text(report::letter_in_brief(&DiplomaticLetter::Alliance(to), &player.view));
    }
    for letter in player.sheet.letters.iter().filter(|_| player.is_writing_orders()) {
        panel.text(report::letter_in_brief(letter, &player.view));
        let letter = letter.clone();
        let tear_up = Button::new("Tear it up").does(move |context| {
            change_the_sheet(context, seat, |player| {
                player.tear_up(&letter);
                Ok(Reply::default())
            })
        });
        panel.buttons("", [tear_up]);
    }
}

fn exchange(panel: &mut Panel, seat: Seat, player: &PlayerUiState, with: CountryId) {
    let (ours, theirs) = player.view.prisoners_with(player.country, with);
    if ours + theirs == Points::ZERO {
        return panel.aside("Neither of you holds any of the other's troops.");
    }
    let whole = |points: Points| points.fraction().ceil() as u32;
    let [give, take] = [(theirs, "Theirs go free"), (ours, "Ours come home")].map(|(most, caption)| {
        let name = format!("{caption} {}", with.0);
        let caption = format!("{caption}, of {} points", most.rounded());
        Points::whole(panel.number(&name, caption, ours.min(theirs).fraction() as u32, whole(most)).into())
            .min(most)
    });
    let letter = DiplomaticLetter::Exchange { with, give, take };
    panel.button(offer(seat, player, "Offer this exchange", letter));
}

fn request(panel: &mut Panel, seat: Seat, player: &PlayerUiState, ally: CountryId) {
    let map = &player.view.board.map;
    let at_fortresses = map
        .fortress_ids()
        .flat_map(|id| [RequestToComputerAlly::Besiege(id), RequestToComputerAlly::Cover(id)]);
    let joining = player.field_forces().map(|force| RequestToComputerAlly::Join(force.name().clone()));
    let mut letters: Vec<_> = at_fortresses
        .chain(joining)
        .map(|wish| (english::capitalise(&wish.describe(map)), DiplomaticLetter::Request(ally, wish)))
        .filter(|(_, letter)| player.view.check_letter(player.country, letter).is_ok())
        .collect();
    letters.sort_by(|a, b| a.0.cmp(&b.0));
    if let Some(letter) = panel.choice("request", "Ask it to", letters, 0) {
        panel.button(offer(seat, player, "Make this request", letter));
    }
}

//! Several players who share one country. They see the same war, but not one another's orders or decisions.

use crate::campaign::{CountryCoPlayerId, CountryId, Seat, Viewer};
use crate::files;
use crate::files::names::{self, Name};
use crate::rules::bailey::decisions::{Decision, DecisionSubject};
use crate::rules::bailey::sheets::SheetForceFilter;
use crate::rules::bailey::view::View;

/// The seat of one player of a shared country. Its id is a checksum of the player's name, so it outlasts changes of forces.
fn seat(country: CountryId, player: &str) -> Seat {
    Seat { country, share: Some(CountryCoPlayerId(files::crc(names::fold(player).as_bytes()))) }
}

/// The players of a shared country: the chief, named after the country, then the deputies. Empty if not shared.
pub fn of(view: &View, country: CountryId) -> Vec<(Seat, Name)> {
    let mut players = view.deputies(country);
    if !players.is_empty() {
        players.insert(0, view.board.country(country).name.clone());
    }
    players.into_iter().map(|player| (seat(country, &player), player)).collect()
}

/// The forces that the seat's player leads.
pub fn command(view: &View, wanted: Seat) -> SheetForceFilter {
    if wanted.share.is_none() {
        return SheetForceFilter::All;
    }
    let mut deputies = view.deputies(wanted.country).into_iter();
    SheetForceFilter::Of(deputies.find(|deputy| seat(wanted.country, deputy) == wanted))
}

/// Takes out of a country's view whatever belongs to its other players.
pub fn limit_to_the_share(mut view: View, viewer: Viewer) -> View {
    let Viewer::Seat(seat @ Seat { share: Some(_), .. }) = viewer else { return view };
    let command = command(&view, seat);
    let mut working_copy = view.working_copy(seat.country);
    for transfer in &view.sheet.transfers {
        working_copy.transfer(transfer).ok();
    }
    let led: Vec<_> =
        working_copy.forces.iter().filter(|force| command.includes(force)).map(|it| it.id()).collect();
    view.sheet.orders.retain(|(force, _)| led.contains(force));
    if command.is_a_deputys() {
        view.sheet.letters.clear();
        view.overtures.clear();
    }
    view.decisions.retain(|decision: &Decision| match &decision.question {
        DecisionSubject::Force(dilemma) => led.contains(&dilemma.force),
        DecisionSubject::Battle(_) => true,
        DecisionSubject::Levy(_)
        | DecisionSubject::Muster(_)
        | DecisionSubject::Proposal(_)
        | DecisionSubject::Event(_) => !command.is_a_deputys(),
    });
    view
}

//! What a commander is asked each morning.

use super::pieces::Arm;
use super::typed::parse;
use super::{Action, War, name};
use crate::files::words;
use crate::rules::contest::{Board, Offer, Question};

/// It offers only the commonest orders. The rest are in the rulebook.
pub fn question(war: &War, board: &Board<War>) -> Question<Action> {
    let wing = war.wing();
    let plain = |name: &str| name.replace(',', "");
    let chiefs = || war.own_units().filter(|unit| unit.staff.is_some());
    let marches = chiefs().flat_map(|unit| {
        board.ground.neighbours[unit.town].iter().map(move |&to| {
            (Some(unit.id), format!("order {}, {}", plain(&unit.name), plain(name(board, to))))
        })
    });
    let corps = wing.generals.iter().take(1).map(|general| format!("corps {}", plain(&general.name)));
    let divisions = chiefs().last().into_iter().flat_map(|unit| {
        Arm::OF_DIVISIONS
            .map(|arm| format!("raise regular {}, {}", arm.spelling().to_lowercase(), plain(&unit.name)))
    });
    let offer = |(subject, typed): (Option<u32>, String)| {
        let action = parse(war, board, &typed).ok().filter(|action| war.vet(board, action).is_ok())?;
        Some(Offer { subject, ..Offer::new(action, &typed, words::capitalise(&typed)) })
    };
    let mut offers: Vec<_> =
        marches.chain(corps.chain(divisions).map(|typed| (None, typed))).filter_map(offer).collect();
    offers.extend([
        Offer::new(Action::Wait, "wait", "Run until something arrives"),
        Offer::new(Action::EndTheDay, "done", "End the day"),
    ]);
    let (kind, title) =
        if war.day == 0 { ("raising", "Raise your army".into()) } else { ("orders", wing.name.to_string()) };
    let seat = war.seat(war.eyes.unwrap_or(0));
    let free = words::count(wing.free.max(0) as usize, "point", "points");
    let text = format!(
        "You are at {}, with {free} free. The weather: {}.",
        name(board, seat),
        war.state_of(seat).weather.name()
    );
    Question { kind, title, text, offers }
}

//! What the player may have overlooked, before the orders are sent.

use super::forecast;
use super::seat::Seat;
use crate::files::words;
use crate::map::Hex;
use crate::rules::bailey::orders::Order;
use crate::rules::bailey::pieces::{Force, ForceId, Kind};
use crate::rules::bailey::report;

pub struct Warning {
    pub text: String,
    /// The first force or place that it is about.
    pub force: Option<ForceId>,
    pub hex: Hex,
}

pub fn of(seat: &Seat) -> Vec<Warning> {
    let board = &seat.view.board;
    let war = &seat.view.war;
    let is_idle_at_the_walls = |force: &Force| {
        force.kind(&board.tables) == Kind::Army
            && force.orders.order == Order::Hold
            && war.enemy_fortress(board, force.hex(), seat.country).is_some()
    };
    type Test<'a> = &'a dyn Fn(&Force) -> bool;
    let checks: [(Test, [&str; 2]); 4] = [
        (&|force| report::trespass(&seat.view, force).is_some(), ["would end a neutrality"; 2]),
        (
            &|force| {
                !force.craft.is_vessel()
                    && (seat.line_of(force).is_none() || seat.gap_in_the_line(force).is_some())
                    && !force.post.inside_walls
                    && forecast::supply(seat, force).1
            },
            ["will have no supply line"; 2],
        ),
        (
            &is_idle_at_the_walls,
            [
                "is at an enemy fortress, with no order to besiege it",
                "are at enemy fortresses, with no order to besiege them",
            ],
        ),
        (&|force| seat.lacks_orders(force), ["has no orders and will hold", "have no orders and will hold"]),
    ];
    let warning = |(applies, [one, many]): (Test, [&str; 2])| {
        let forces: Vec<_> = seat.field_forces().filter(|force| applies(force)).collect();
        let text = match forces[..] {
            [only] => format!("{} {one}.", only.name()),
            _ => format!("{} forces {many}.", forces.len()),
        };
        Some(Warning { text, force: Some(forces.first()?.id()), hex: forces[0].hex() })
    };
    let bare: Vec<_> = war
        .held_by(seat.country)
        .map(|id| board.map.fortress(id))
        .filter(|it| !seat.has_garrison(it.hex))
        .collect();
    let ungarrisoned = bare.first().map(|first| {
        let places = if bare.len() > 3 {
            format!("{} fortresses", bare.len())
        } else {
            words::list(bare.iter().map(|it| &it.name))
        };
        Warning { text: format!("No garrison in {places}."), force: None, hex: first.hex }
    });
    checks.into_iter().filter_map(warning).chain(ungarrisoned).collect()
}

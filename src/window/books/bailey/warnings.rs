//! What the player may have overlooked, before the orders are sent.

use super::forecast;
use super::player_state::PlayerUiState;
use crate::files::english;
use crate::map::Hex;
use crate::rules::bailey::orders::Order;
use crate::rules::bailey::pieces::{Force, ForceId, ForceKind};
use crate::rules::bailey::report;

/// A reminder of something that the player may have overlooked in this week's orders.
pub struct OrderWarning {
    pub text: String,
    /// The force to select when the warning is clicked, if the warning is about forces.
    pub force: Option<ForceId>,
    pub hex: Hex,
}

pub fn of(player: &PlayerUiState) -> Vec<OrderWarning> {
    let board = &player.view.board;
    let war = &player.view.war;
    let is_idle_at_the_walls = |force: &Force| {
        force.kind(&board.tables) == ForceKind::Army
            && force.orders.order == Order::Hold
            && war.enemy_fortress(board, force.hex(), player.country).is_some()
    };
    type ForceTest<'a> = &'a dyn Fn(&Force) -> bool;
    let checks: [(ForceTest, [&str; 2]); 5] = [
        (&|force| report::trespass(&player.view, force).is_some(), ["would end a neutrality"; 2]),
        (
            &|force| {
                !force.craft.is_vessel()
                    && (player.supply_line_of(force).is_none()
                        || player.first_unsupplied_halt(force).is_some())
                    && !force.post.inside_walls
                    && forecast::supply(player, force).1
            },
            ["will have no supply line"; 2],
        ),
        (
            &|force| {
                player.supply_line_of(force).is_some() && forecast::overloaded_line(player, force).is_some()
            },
            ["is too large for one supply line", "will be too many for one supply line"],
        ),
        (
            &is_idle_at_the_walls,
            [
                "is at an enemy fortress, with no order to besiege it",
                "are at enemy fortresses, with no order to besiege them",
            ],
        ),
        (
            &|force| player.lacks_orders(force),
            ["has no orders and will hold", "have no orders and will hold"],
        ),
    ];
    let warning = |(applies, [one, many]): (ForceTest, [&str; 2])| {
        let forces: Vec<_> = player.field_forces().filter(|force| applies(force)).collect();
        let text = match forces[..] {
            [only] => format!("{} {one}.", only.name()),
            _ => format!("{} forces {many}.", forces.len()),
        };
        Some(OrderWarning { text, force: Some(forces.first()?.id()), hex: forces[0].hex() })
    };
    let bare: Vec<_> = war
        .held_by(player.country)
        .map(|id| board.map.fortress(id))
        .filter(|it| !player.has_garrison(it.hex))
        .collect();
    let ungarrisoned = bare.first().map(|first| {
        let places = if bare.len() > 3 {
            format!("{} fortresses", bare.len())
        } else {
            english::list(bare.iter().map(|it| &it.name))
        };
        OrderWarning { text: format!("No garrison in {places}."), force: None, hex: first.hex }
    });
    checks.into_iter().filter_map(warning).chain(ungarrisoned).collect()
}

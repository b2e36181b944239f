//! How many troops computer generals leave in each fortress, and the transfers that bring a garrison to that.

use super::doctrine::{Doctrine, TemperamentWeights};
use crate::map::FortressId;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::orders::{Transfer, TransferRecipient, WorkingCopyOfForces};
use crate::rules::bailey::pieces::{Arm, Force, ForceId, ForceKind, Unit};
use crate::rules::bailey::view::View;

/// A garrison's spare troops march out by themselves only if they have at least this many points.
const SMALLEST_COLUMN: Points = Points::whole(70);

/// The shares of the standard garrison that a country keeps in a capital, and in its alliance's other home
/// fortresses. Any other conquest needs only enough to stay quiet.
#[derive(Clone, Copy)]
pub struct GarrisonPolicy {
    pub capital: f64,
    pub home: f64,
}

impl GarrisonPolicy {
    /// A general keeps enough to make sallies.
    pub fn of_a_general(council: &ComputerDecisionInputs) -> Self {
        let View { board, seats, .. } = council.view;
        Self {
            capital: TemperamentWeights::of(board.country(council.country).temperament).capital_garrison,
            home: Doctrine::of(seats[council.country.index()]).home_garrison,
        }
    }

    pub fn is_too_weak(self, council: &ComputerDecisionInputs, fortress: FortressId, points: Points) -> bool {
        let View { board, war, .. } = council.view;
        let share = if board.is_capital(fortress) {
            self.capital
        } else if war.are_allied(board.first_owner(fortress), council.country) {
            self.home
        } else {
            0.0
        };
        let standard = board.tables.book.garrison[board.map.fortress(fortress).class];
        points == Points::ZERO
            || points.fraction() < standard.fraction() * share
            || war.is_restive(board, fortress, || points)
    }
}

/// Fills a garrison that is too weak from the `visitor`, or else sends its spare troops into the field.
pub fn set_garrison(
    council: &ComputerDecisionInputs,
    working_copy: &WorkingCopyOfForces,
    fortress: FortressId,
    visitor: Option<ForceId>,
    policy: GarrisonPolicy,
) -> Option<Transfer> {
    let view = council.view;
    let board = &council.view.board;
    let place = board.map.fortress(fortress);
    let is_manned = |garrison: &&Force| !policy.is_too_weak(council, fortress, garrison.points());
    let Some(garrison) = working_copy.garrison_at(place.hex).filter(is_manned) else {
        return man_the_walls(council, working_copy, fortress, visitor, policy);
    };
    let is_threatened = view
        .sightings
        .iter()
        .any(|it| it.in_sight && it.kind == ForceKind::Army && it.hex.distance(place.hex) <= 1);
    let mut surplus = poorest_first(garrison, view);
    let mut kept = Points::ZERO;
    while !surplus.is_empty() && policy.is_too_weak(council, fortress, kept) {
        kept += surplus.remove(0).points;
    }
    let is_worth_a_march = surplus.iter().map(|unit| unit.points).sum::<Points>() >= SMALLEST_COLUMN
        || !garrison.baggage.is_empty();
    let is_waiting_to_sail = council.memory.rendezvous.is_some_and(|(_, port)| port == place.hex);
    let to = match visitor {
        Some(visitor) => TransferRecipient::Force(visitor),
        None if is_worth_a_march
            && !is_threatened
            && !is_waiting_to_sail
            && view.date.season() != Season::Winter =>
        {
            TransferRecipient::New(working_copy.free_name(&format!("{} Corps", place.name)))
        }
        None => return None,
    };
    Some(Transfer {
        units: surplus.into_iter().map(|unit| unit.name.clone()).collect(),
        ..Transfer::everything(garrison, to)
    })
}

/// Moves poor units into a fortress from a force standing in its hex, until it has enough.
fn man_the_walls(
    council: &ComputerDecisionInputs,
    working_copy: &WorkingCopyOfForces,
    fortress: FortressId,
    visitor: Option<ForceId>,
    policy: GarrisonPolicy,
) -> Option<Transfer> {
    let view = council.view;
    let hex = view.board.map.fortress(fortress).hex;
    let here = || {
        view.forces.iter().filter(|it| it.hex() == hex && !it.troops.0.is_empty() && it.post.aboard.is_none())
    };
    // If several allied computer countries have forces here, the largest force provides the garrison.
    let our_seat = view.seats[council.country.index()];
    let plays_as_we_do = |seat| seat == our_seat || (super::plans_for(seat) && super::plans_for(our_seat));
    let giver = here()
        .filter(|it| plays_as_we_do(view.seats[it.country().index()]))
        .max_by_key(|force| force.points());
    let giver = giver.filter(|it| it.country() == council.country && !it.banner.is_garrison)?;
    let giver = working_copy.force(visitor.unwrap_or(giver.id())).ok()?;
    let mut inside: Points = here().filter(|it| it.banner.is_garrison).map(Force::points).sum();
    let mut units = Vec::new();
    for unit in poorest_first(giver, view) {
        if policy.is_too_weak(council, fortress, inside) {
            inside += unit.points;
            units.push(unit.name.clone());
        }
    }
    Some(Transfer { units, ..Transfer::nothing(giver.id(), TransferRecipient::Garrison) })
}

/// The force's units, the most expendable first. Cavalry comes last, since superior cavalry turns a victory into a
/// rout.
pub fn poorest_first<'f>(force: &'f Force, view: &View) -> Vec<&'f Unit> {
    let mut units: Vec<_> = force.troops.0.iter().collect();
    units.sort_by_key(|unit| (unit.arm == Arm::Horse, unit.fighting_value(&view.board.tables)));
    units
}

//! The letters that the computer's `book` level writes, and its answers to other countries' proposals.

use crate::campaign::{CountryId, CountrySet, WarResult};
use crate::map::Hex;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::decisions::{DecisionChoice, DiplomaticOffer, DiplomaticProposal};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::orders::DiplomaticLetter;
use crate::rules::bailey::pieces::{Force, ForceKind};
use crate::rules::bailey::reckoning::losses::TroopLedger;
use crate::rules::bailey::roll::ModifierCause;
use crate::rules::bailey::view::View;

pub fn write_letters(council: &mut ComputerDecisionInputs) -> Vec<DiplomaticLetter> {
    let view = council.view;
    let country = council.country;
    let board = &view.board;
    let war = &view.war;
    let mut letters = Vec::new();
    for with in board.country_ids() {
        let (ours, theirs) = view.prisoners_with(country, with);
        let points = ours.min(theirs);
        // If the same computer level plays both countries, only the first writes, so that the exchange is not
        // offered twice.
        let is_our_turn = country < with || view.seats[with.index()] != view.seats[country.index()];
        if points >= council.table().smallest_exchange
            && is_our_turn
            && war.are_hostile(country, with)
            && !threatens_the_home_of(view, with)
        {
            letters.push(DiplomaticLetter::Exchange { with, give: points, take: points });
        }
    }
    if let Some(leader) = stronger_side(council, country) {
        let others = board
            .country_ids()
            .filter(|&other| !war.are_allied(other, leader) && war.may_unite(country, other).is_ok());
        let speaks_for_its_side =
            war.side_of(country).iter().find(|&ally| !war.is_out(ally)) == Some(country);
        if speaks_for_its_side
            && let Some(strongest) = others.max_by_key(|&other| war.fortress_points(board, other))
        {
            letters.push(DiplomaticLetter::Alliance(strongest));
        }
    } else if board
        .capital(country)
        .is_some_and(|id| war.fortress(id).holder != country && war.is_friendly(id, country))
    {
        letters.push(DiplomaticLetter::Notice);
    }
    letters.retain(|letter| view.check_letter(country, letter).is_ok());
    letters
}

/// Whether one of the viewer's armies is close to the fortress to which the enemy's freed prisoners would go.
fn threatens_the_home_of(view: &View, enemy: CountryId) -> bool {
    let View { board, war, forces, .. } = view;
    war.home_for_returning_troops(board, enemy).is_some_and(|home| {
        let is_near = |force: &Force| {
            force.hex().distance(board.map.fortress(home).hex) <= board.tables.book.danger_hexes.into()
        };
        forces.iter().any(|force| force.kind(&board.tables) == ForceKind::Army && is_near(force))
    })
}

/// A member of the strongest hostile alliance, if that alliance has better fortresses than `country`'s.
fn stronger_side(council: &ComputerDecisionInputs, country: CountryId) -> Option<CountryId> {
    let board = &council.view.board;
    let war = &council.view.war;
    war.chief_enemy(board, country)
        .filter(|&enemy| war.fortress_points(board, enemy) > war.fortress_points(board, country))
}

/// A country takes a decisive victory, and a clear one in winter. Otherwise it fights on until its alliance is worn
/// down or, if it is winning, until time is nearly up.
fn wants_peace(view: &View, country: CountryId, victors: CountrySet, result: WarResult) -> bool {
    let table = &view.board.tables.peace;
    let ledgers = || view.ledgers.iter().map(|(_, ledger)| ledger);
    let starting: Points = ledgers().map(|ledger| ledger.starting).sum();
    let is_worn_down = ledgers().map(TroopLedger::serving).sum::<Points>() < starting.share(table.worn_down);
    let is_content = result == WarResult::Decisive
        || (result == WarResult::Clear && view.date.season() == Season::Winter)
        || view.board.weeks_left(view.date).is_some_and(|weeks| weeks <= table.last_weeks.into());
    is_worn_down || (victors.contains(country) && is_content)
}

pub(super) fn answer(council: &mut ComputerDecisionInputs, proposal: DiplomaticProposal) -> DecisionChoice {
    let view = council.view;
    let table = council.table();
    let country = council.country;
    let board = &view.board;
    let war = &view.war;
    if let DiplomaticOffer::Peace { victors, result } = proposal.offer {
        return if wants_peace(view, country, victors, result) {
            DecisionChoice::Accept
        } else {
            DecisionChoice::Refuse
        };
    } else if proposal.offer != DiplomaticOffer::Alliance {
        return proposal.choices()[0];
    } else if war.are_allied(proposal.from, country) || war.is_neutral(proposal.from) {
        return DecisionChoice::Accept;
    }
    let is_in_danger = stronger_side(council, proposal.from).is_some_and(|third| {
        !war.are_allied(third, country)
            && war.fortress_points(board, third) > war.fortress_points(board, country)
    });
    let mut modifiers = council.temperament();
    if is_in_danger {
        modifiers.add(ModifierCause::CommonDanger, table.common_danger);
    } else {
        modifiers.add(ModifierCause::NoDanger, table.no_danger);
    }
    if war.is_neutral(country) {
        modifiers.add(ModifierCause::Neutrality, table.neutrality);
    }
    let seat = war.seat_of_government(board, country).map_or(Hex::new(1, 1), |id| board.map.fortress(id).hex);
    let roll = modifiers.on(council.d10(seat));
    let agrees = roll.total() >= table.acts_from.into();
    council.record(seat, Event::Weighed { country, roll });
    if agrees { DecisionChoice::Accept } else { DecisionChoice::Refuse }
}

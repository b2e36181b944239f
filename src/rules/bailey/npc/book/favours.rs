//! How the computer's `book` level answers an ally's request for help, and keeps its promise.

use super::appreciation::{is_at_liberty, marching};
use super::defence::invaders;
use super::invasion::can_take;
use crate::campaign::CountryId;
use crate::map::Hex;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::events::AllyReply;
use crate::rules::bailey::npc::{ComputerDecisionInputs, PromiseToAlly};
use crate::rules::bailey::orders::{ForceOrders, Order, RationLevel, RequestToComputerAlly};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::supply;

pub fn answer_request(
    council: &mut ComputerDecisionInputs,
    asker: CountryId,
    wish: &RequestToComputerAlly,
) -> AllyReply {
    let view = council.view;
    let is_free = |force: &&Force| council.is_army(force) && is_at_liberty(view, force);
    let Some(army) = council.field_forces().into_iter().find(is_free) else { return AllyReply::NoArmy };
    let Some(goal) = goal(council, asker, wish) else { return AllyReply::NoWay };
    let is_at_home = |&(_, fortress): &(Hex, _)| {
        view.war.fortress(fortress).holder == council.country && wish.fortress() != Some(fortress)
    };
    if view.date.season() == Season::Winter {
        return AllyReply::Winter;
    } else if council.siege_of(army).is_some() && army.hex() != goal {
        return AllyReply::Besieging(army.hex());
    } else if let Some((hex, _)) = invaders(council).into_iter().find(is_at_home) {
        return AllyReply::Invaded(hex);
    }
    let Some(route) = council.route(army, |hex| hex == goal) else { return AllyReply::NoWay };
    if route.iter().any(|&hex| view.war.trespass(&view.board, hex, council.country).is_some()) {
        return AllyReply::Neutral;
    }
    if matches!(*wish, RequestToComputerAlly::Besiege(fortress) if !can_take(council, army, army.points(), fortress))
    {
        return AllyReply::CannotTake;
    }
    let weeks = council.weeks_to_march(army, &route);
    if !view.supply_lines(council.country).reaches(goal)
        && i64::from(weeks) > supply::weeks_of_food(army.points(), RationLevel::Full, army.food())
    {
        return AllyReply::NoSupply;
    }
    let memory = &mut council.memory;
    memory.objectives.retain(|(id, _)| *id != army.id());
    memory.favour = Some(PromiseToAlly { asker, army: army.id(), wish: wish.clone(), since: view.date });
    if let RequestToComputerAlly::Besiege(fortress) = *wish {
        memory.objectives.push((army.id(), fortress));
        memory.favour = None;
    }
    AllyReply::Agreed { army: army.name().clone(), weeks }
}

fn goal(council: &ComputerDecisionInputs, asker: CountryId, wish: &RequestToComputerAlly) -> Option<Hex> {
    let view = council.view;
    match wish {
        RequestToComputerAlly::Besiege(id) => Some(view.board.map.fortress(*id).hex),
        RequestToComputerAlly::Cover(id) => {
            view.war.is_friendly(*id, council.country).then(|| view.board.map.fortress(*id).hex)
        }
        RequestToComputerAlly::Join(army) => view.army_named(asker, army).map(Force::hex),
    }
}

/// Orders for the force, if it is the army promised to an ally. An army sent to join a besieger besieges too.
pub(super) fn keep_promise(council: &mut ComputerDecisionInputs, force: &Force) -> Option<ForceOrders> {
    let view = council.view;
    let PromiseToAlly { asker, wish, since, .. } =
        council.memory.favour.clone().filter(|it| it.army == force.id())?;
    let still_holds = view.date.weeks_since(since) < council.table().weeks_of_favour.into()
        && view.date.season() != Season::Winter;
    let goal = goal(council, asker, &wish).filter(|_| still_holds);
    let Some((goal, route)) = goal.and_then(|goal| Some((goal, council.route(force, |hex| hex == goal)?)))
    else {
        council.memory.favour = None;
        return None;
    };
    let mut orders = marching(force, route);
    if council.is_army(force)
        && view
            .war
            .enemy_fortress(&view.board, goal, council.country)
            .is_some_and(|id| view.war.is_besieged(id))
    {
        orders.order = Order::Besiege;
    }
    Some(orders)
}

//! Phase 3: forces in one hex merge, fortresses give up the troops that they do not need, and scouts are told off.

use super::doctrine::Character;
use crate::campaign::CountryId;
use crate::map::FortressId;
use crate::rules::bailey::View;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::Council;
use crate::rules::bailey::npc::book::appreciation::{is_shut_in, marching};
use crate::rules::bailey::npc::book::garrisons::Regrouping;
use crate::rules::bailey::npc::book::shipping;
use crate::rules::bailey::orders::{Muster, OnContact, Order, OrderSheet, Rations, Recipient, Transfer};
use crate::rules::bailey::pieces::{Arm, Force, ForceId, Kind, Unit};

const SMALLEST_COLUMN: Points = Points::whole(70);
/// An army tells off scouts if it has so many regiments, and enough for a raid if it has twice as many.
const REGIMENTS_FOR_SCOUTS: usize = 3;

/// Its oldest detachment of cavalry. Any other is on its way to an army.
pub fn scouts_of(view: &View, country: CountryId) -> Option<&Force> {
    view.forces.iter().find(|it| {
        it.country() == country
            && it.is_afield()
            && it.baggage.is_empty()
            && it.troops.are_a_cavalry_detachment(&view.board.tables)
    })
}

pub fn write_sheet(council: &mut Council) -> OrderSheet {
    let view = council.view;
    council.memory.busy.clear();
    council.memory.attacking.clear();
    let weeks = view.board.tables.book.weeks_of_favour.into();
    council.memory.favour.take_if(|it| {
        view.date.weeks_since(it.since) >= weeks
            || view.date.season() == Season::Winter
            || view.force(it.army).is_none()
    });
    let scouts = scouts_of(view, council.country).map(Force::id);
    let mut regrouping = gather(council, |force| Some(force.id()) == scouts);
    let main = council.field_forces().first().and_then(|force| regrouping.muster.force(force.id()).ok());
    let told_off = main
        .filter(|_| scouts.is_none() && view.date.season() != Season::Winter)
        .and_then(|army| tell_off_scouts(&regrouping.muster, view, army));
    told_off.into_iter().for_each(|transfer| regrouping.make(transfer));

    let mut sheet = OrderSheet { transfers: regrouping.transfers, ..OrderSheet::default() };
    for force in &regrouping.muster.forces {
        let mut orders = match force.orders.order {
            _ if force.post.aboard.is_some() => shipping::keep_afloat(council, force),
            _ if force.orders.besieges() || force.orders.is_due(Order::RebuildBridge) => force.orders.clone(),
            _ => marching(force, Vec::new()),
        };
        orders.on_contact = OnContact::Ask;
        orders.rations = if is_shut_in(view, force) { Rations::Half } else { Rations::Full };
        sheet.orders.extend((orders != force.orders).then(|| (force.id(), orders)));
    }
    sheet
}

/// Merges the forces in each hex, but for those that `keep_apart`, and draws on every garrison.
pub fn gather<'a>(council: &Council<'a>, keeps_apart: impl Fn(&Force) -> bool) -> Regrouping<'a> {
    let view = council.view;
    let mut regrouping = Regrouping::new(council);
    let leaders = regrouping.merge(council, keeps_apart);
    for fortress in view
        .board
        .map
        .fortress_ids()
        .filter(|&id| view.war.is_friendly(id, council.country) && !view.war.is_besieged(id))
    {
        let visitor = leaders
            .iter()
            .find(|leader| leader.hex() == view.board.map.fortress(fortress).hex)
            .map(|leader| leader.id());
        let transfer = set_garrison(council, &regrouping.muster, fortress, visitor);
        transfer.into_iter().for_each(|transfer| regrouping.make(transfer));
    }
    for leader in leaders {
        let transfer = regrouping
            .muster
            .force(leader.id())
            .ok()
            .and_then(|force| shipping::lighten(council, &regrouping.muster, force));
        transfer.into_iter().for_each(|transfer| regrouping.make(transfer));
    }
    shipping::gather_fleets(council).into_iter().for_each(|transfer| regrouping.make(transfer));
    regrouping
}

/// A garrison cannot keep out an army that comes in earnest, so a fortress keeps one unit, and a capital a few.
fn set_garrison(
    council: &Council,
    muster: &Muster,
    fortress: FortressId,
    visitor: Option<ForceId>,
) -> Option<Transfer> {
    let view = council.view;
    let board = &council.view.board;
    let place = board.map.fortress(fortress);
    let Some(garrison) = muster.garrison_at(place.hex).filter(|garrison| !garrison.troops.0.is_empty())
    else {
        let here = || {
            view.forces
                .iter()
                .filter(|it| it.hex() == place.hex && !it.troops.0.is_empty() && it.post.aboard.is_none())
        };
        // Of several allies there, the largest sees to it.
        let giver = here()
            .filter(|it| view.seats[it.country().index()] == view.seats[council.country.index()])
            .max_by_key(|force| force.points());
        let giver =
            giver.filter(|it| it.country() == council.country && here().all(|it| !it.banner.is_garrison))?;
        let giver = muster.force(visitor.unwrap_or(giver.id())).ok()?;
        let units = poorest_first(giver, view).first().map(|unit| unit.name.clone()).into_iter().collect();
        return Some(Transfer { units, ..Transfer::nothing(giver.id(), Recipient::Garrison) });
    };
    let is_threatened = view
        .sightings
        .iter()
        .any(|it| it.in_sight && it.kind == Kind::Army && it.hex.distance(place.hex) <= 1);
    let share = if board.is_capital(fortress) {
        Character::of(board.country(council.country).temperament).capital_garrison
    } else {
        0.0
    };
    let wanted = Points::nearest(board.tables.book.garrison[place.class].fraction() * share);
    let mut kept = Points::ZERO;
    let is_kept = |unit: &&Unit| {
        let is_kept = kept == Points::ZERO || kept + unit.points.half() <= wanted;
        kept += unit.points;
        is_kept
    };
    let surplus: Vec<_> = poorest_first(garrison, view).into_iter().skip_while(is_kept).collect();
    let is_worth_a_march = surplus.iter().map(|unit| unit.points).sum::<Points>() >= SMALLEST_COLUMN
        || !garrison.baggage.is_empty();
    let is_waiting_to_sail = council.memory.rendezvous.is_some_and(|(_, port)| port == place.hex);
    let to = match visitor {
        Some(visitor) => Recipient::Force(visitor),
        None if is_worth_a_march
            && !is_threatened
            && !is_waiting_to_sail
            && view.date.season() != Season::Winter =>
        {
            Recipient::New(muster.free_name(&format!("{} Corps", place.name)))
        }
        None => return None,
    };
    Some(Transfer {
        units: surplus.into_iter().map(|unit| unit.name.clone()).collect(),
        ..Transfer::everything(garrison, to)
    })
}

/// Cavalry comes last, since the side with more of it turns a victory into a rout.
fn poorest_first<'f>(force: &'f Force, view: &View) -> Vec<&'f Unit> {
    let mut units: Vec<_> = force.troops.0.iter().collect();
    units.sort_by_key(|unit| {
        (unit.arm == Arm::Horse, unit.points.share(view.board.tables.troops.fighting_value[unit.class]))
    });
    units
}

fn tell_off_scouts(muster: &Muster, view: &View, army: &Force) -> Option<Transfer> {
    let horse: Vec<_> = poorest_first(army, view).into_iter().filter(|unit| unit.arm == Arm::Horse).collect();
    let is_able = army.condition.compulsion.is_none()
        && !is_shut_in(view, army)
        && army.points() > view.board.tables.troops.largest_detachment * 2;
    let units = horse
        .iter()
        .take((horse.len() / REGIMENTS_FOR_SCOUTS).min(2))
        .map(|unit| unit.name.clone())
        .collect();
    is_able.then(|| Transfer {
        units,
        ..Transfer::nothing(army.id(), Recipient::New(muster.free_name("Light Troops")))
    })
}

//! How computer generals regroup in phase 3: forces in one hex merge, garrisons give up spare troops, and scouts
//! are detached.

use std::cmp::Reverse;

use super::garrisons::{GarrisonPolicy, poorest_first, set_garrison};
use crate::campaign::CountryId;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::npc::book::appreciation::{is_at_liberty, is_shut_in, marching};
use crate::rules::bailey::npc::book::garrisons::ComputerTroopTransfers;
use crate::rules::bailey::npc::book::shipping;
use crate::rules::bailey::orders::{
    OnContact, Order, OrderSheet, RationLevel, Transfer, TransferRecipient, WorkingCopyOfForces,
};
use crate::rules::bailey::pieces::{Arm, Commander, Equipment, Force, ForceKind};
use crate::rules::bailey::view::View;

/// An army detaches one cavalry regiment as scouts for every this many that it has, up to two.
const REGIMENTS_FOR_SCOUTS: usize = 3;

/// The country's scouts, which are its oldest cavalry detachment. Any other such detachment is on its way to join
/// an army.
pub fn scouts_of(view: &View, country: CountryId) -> Option<&Force> {
    view.forces.iter().find(|it| {
        it.country() == country
            && it.is_afield()
            && it.baggage.is_empty()
            && it.troops.are_a_cavalry_detachment(&view.board.tables)
    })
}

pub fn write_sheet(council: &mut ComputerDecisionInputs) -> OrderSheet {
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
    let mut regrouping =
        gather(council, GarrisonPolicy::of_a_general(council), |force| Some(force.id()) == scouts);
    let main =
        council.field_forces().first().and_then(|force| regrouping.working_copy.force(force.id()).ok());
    if scouts.is_none()
        && view.date.season() != Season::Winter
        && let Some(army) = main
        && let Some(transfer) = detach_scouts(&regrouping.working_copy, view, army)
    {
        regrouping.make(transfer);
    }

    for force in regrouping.working_copy.forces.clone() {
        if let Some(transfer) = divide(&regrouping.working_copy, view, &force) {
            regrouping.make(transfer);
        }
    }

    let mut sheet = OrderSheet { transfers: regrouping.transfers, ..OrderSheet::default() };
    // The best spare general goes to the largest army that has a worse one.
    let mut spare: Vec<_> = view.war.spare_generals(council.country).collect();
    spare.sort_by_key(|general| general.rating);
    let mut forces: Vec<_> = regrouping.working_copy.forces.iter().collect();
    forces.sort_by_cached_key(|force| std::cmp::Reverse(force.points()));
    for force in forces {
        let mut orders = match force.orders.order {
            _ if force.post.aboard.is_some() => shipping::keep_afloat(council, force),
            _ if force.orders.besieges() || force.orders.is_due(Order::RebuildBridge) => force.orders.clone(),
            _ => marching(force, Vec::new()),
        };
        orders.on_contact = OnContact::Ask;
        orders.rations = if is_shut_in(view, force) { RationLevel::Half } else { RationLevel::Full };
        if force.kind(&view.board.tables) == ForceKind::Army && force.can_be_reached() {
            let chief = force.banner.commanders.first().map_or(0, |general| general.rating);
            orders.appoint =
                spare.pop_if(|general| general.rating > chief).map(|general| general.name.clone());
        }
        if orders != force.orders {
            sheet.orders.push((force.id(), orders));
        }
    }
    sheet
}

/// Merges the forces in each hex, except any that pass the test `keeps_apart`, and takes the spare troops from
/// every garrison.
pub fn gather<'a>(
    council: &ComputerDecisionInputs<'a>,
    policy: GarrisonPolicy,
    keeps_apart: impl Fn(&Force) -> bool,
) -> ComputerTroopTransfers<'a> {
    let view = council.view;
    let mut regrouping = ComputerTroopTransfers::new(council);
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
        if let Some(transfer) = set_garrison(council, &regrouping.working_copy, fortress, visitor, policy) {
            regrouping.make(transfer);
        }
    }
    for leader in leaders {
        if let Ok(force) = regrouping.working_copy.force(leader.id())
            && let Some(transfer) = shipping::lighten(council, &regrouping.working_copy, force)
        {
            regrouping.make(transfer);
        }
    }
    for transfer in shipping::gather_fleets(council) {
        regrouping.make(transfer);
    }
    regrouping
}

/// Splits a second corps from an army that is too large for one supply line. It gets half the units and supply trains,
/// and any spare general.
fn divide(working_copy: &WorkingCopyOfForces, view: &View, army: &Force) -> Option<Transfer> {
    let most_fed = view.board.tables.supply.most_fed;
    if army.points() <= most_fed + most_fed.scaled(1, 10) || !army.is_afield() || !is_at_liberty(view, army) {
        return None;
    }
    // Brigades stay whole, unless one is most of the army.
    let mut brigades = army.brigades();
    brigades.retain(|brigade| brigade.points() <= army.points().half());
    brigades.sort_by_key(|brigade| Reverse(brigade.points()));
    let leads_one_that_stays =
        |general: &&Commander| brigades.iter().step_by(2).any(|it| it.brigadier == Some(*general));
    let general = army.banner.commanders.iter().skip(1).find(|it| !leads_one_that_stays(it));
    let name = general.map_or("Second Corps".into(), |general| format!("{}'s Corps", general.name));
    let mut loose_units = army.troops.best_spared();
    loose_units.retain(|unit| brigades.iter().all(|brigade| !brigade.units.contains(unit)));
    let mut transfer = Transfer {
        units: loose_units.into_iter().skip(1).step_by(2).map(|unit| unit.name.clone()).collect(),
        equipment: vec![Equipment::SupplyTrain; army.count(Equipment::SupplyTrain) / 2],
        commanders: general.into_iter().map(|general| general.name.clone()).collect(),
        ..Transfer::nothing(army.id(), TransferRecipient::New(working_copy.free_name(&name)))
    };
    for brigade in brigades.iter().skip(1).step_by(2) {
        transfer.add_brigade(army, brigade);
    }
    Some(transfer)
}

fn detach_scouts(working_copy: &WorkingCopyOfForces, view: &View, army: &Force) -> Option<Transfer> {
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
        ..Transfer::nothing(army.id(), TransferRecipient::New(working_copy.free_name("Light Troops")))
    })
}

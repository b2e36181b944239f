use super::{HEADINGS, SheetForceFilter, SheetStamp, letter};
use crate::campaign::CountryId;
use crate::files::sheet::SpreadsheetToWrite;
use crate::rules::bailey::kinds::{BattlePlan, ReserveUse};
use crate::rules::bailey::orders::{
    OnContact, Order, RationLevel, SurrenderTerms, TransferRecipient, WorkingCopyOfForces,
};
use crate::rules::bailey::view::View;

/// Writes a country's order sheet: its standing orders, as changed by any orders handed in this week.
pub fn write(
    view: &View,
    country: CountryId,
    stamp: &SheetStamp,
    command: &SheetForceFilter,
) -> SpreadsheetToWrite {
    let board = &view.board;
    let mut working_copy = view.working_copy(country);
    let player = if let SheetForceFilter::Of(player) = command {
        Some(player.as_ref().unwrap_or(&board.country(country).name))
    } else {
        None
    };
    let is_wanted = |heading: &&str| match *heading {
        "Player" => player.is_some(),
        "Plan" | "Reserve" => board.tables.has_battle_plans(),
        "Appoint" => board.tables.switches.careers,
        _ => true,
    };
    let headings: Vec<_> = HEADINGS.iter().copied().filter(is_wanted).collect();
    let mut table = SpreadsheetToWrite::new(&headings);
    let mut add_row = |cells: &[(&str, String)]| {
        let stamp = [
            ("Campaign", stamp.campaign.clone()),
            ("Week", stamp.week.clone()),
            ("Country", stamp.country.to_string()),
            ("Player", player.map(ToString::to_string).unwrap_or_default()),
        ];
        let cell = |heading: &&str| cells.iter().chain(&stamp).find(|cell| cell.0 == *heading);
        table.add_row(headings.iter().map(|it| cell(it).map(|cell| cell.1.clone()).unwrap_or_default()));
    };
    let name = |working_copy: &WorkingCopyOfForces, id| {
        working_copy.force(id).map(|force| force.name().to_string()).unwrap_or_default()
    };
    for transfer in &view.sheet.transfers {
        let from = name(&working_copy, transfer.from);
        let is_theirs = working_copy.force(transfer.from).is_ok_and(|giver| command.includes(giver));
        let Ok(taker) = working_copy.transfer(transfer) else { continue };
        let names = transfer.commanders.iter().chain(&transfer.units).map(ToString::to_string);
        let equipment = transfer.equipment.iter().map(|kind| kind.name().to_owned());
        let ships = (transfer.ships > 0).then(|| format!("{} ships", transfer.ships));
        let takes: Vec<_> = names.chain(equipment).chain(ships).collect();
        let taker = if transfer.to == TransferRecipient::Garrison {
            "Garrison".into()
        } else {
            name(&working_copy, taker)
        };
        if is_theirs {
            add_row(&[("Force", taker), ("From", from), ("Takes", takes.join(" + "))]);
        }
    }
    working_copy.give(&view.sheet.orders).ok();
    working_copy.forces.sort_by_key(|force| force.banner.is_garrison);
    for force in working_copy.forces.iter().filter(|force| command.includes(force)) {
        let orders = &force.orders;
        let route: Vec<_> = orders.route.iter().map(|&hex| board.map.number(hex)).collect();
        let terms = if orders.terms == SurrenderTerms::default() { "" } else { orders.terms.spelling() };
        add_row(&[
            ("Force", force.name().to_string()),
            ("Hex", board.map.number(force.hex())),
            ("Type", force.kind(&board.tables).spelling().into()),
            ("Route", route.join(" ")),
            ("Order", force.name_of(orders.order).into()),
            ("On contact", orders.on_contact.to_string()),
            ("Rations", orders.rations.spelling().into()),
            ("Terms", terms.into()),
            ("Bridge", orders.bridge.map(|far| board.map.number(far)).unwrap_or_default()),
            ("Vessel", orders.vessel.map(|id| name(&working_copy, id)).unwrap_or_default()),
            ("Plan", orders.plans.to_string()),
            ("Reserve", orders.reserve.map_or("", ReserveUse::spelling).into()),
            ("Appoint", orders.appoint.as_deref().unwrap_or_default().into()),
        ]);
    }
    for letter in view.sheet.letters.iter().filter(|_| !command.is_a_deputys()) {
        let to = letter.addressee().map(|to| board.country(to).name.to_string());
        add_row(&[("Write to", to.unwrap_or_default()), ("Letter", letter::spell(letter, view))]);
    }
    let forces = || working_copy.forces.iter().filter(|force| command.includes(force));
    let others = board.listed_countries().into_iter().filter(|&other| other != country);
    table.offer("Order", Order::ALL.iter().map(|order| order.name()));
    table.offer("On contact", OnContact::EXAMPLES);
    table.offer("Rations", RationLevel::ALL.iter().map(|rations| rations.spelling()));
    table.offer("Terms", SurrenderTerms::ALL.iter().map(|terms| terms.spelling()));
    table.offer("From", forces().map(|force| force.name()));
    table.offer("Vessel", forces().filter(|force| force.craft.is_vessel()).map(|force| force.name()));
    table.offer("Write to", others.map(|other| &board.country(other).name));
    let of_peace = ["Peace", "Concede"].into_iter().filter(|_| board.tables.switches.peace);
    table.offer("Letter", ["Exchange", "Alliance", "Leave alliance"].into_iter().chain(of_peace));
    table.offer("Plan", BattlePlan::ALL.iter().map(|plan| plan.spelling()));
    table.offer("Reserve", ReserveUse::ALL.iter().map(|reserve| reserve.spelling()));
    table.offer("Appoint", view.war.spare_generals(country).map(|general| &general.name));
    table
}

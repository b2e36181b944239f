use super::{
    super::{Muster, OrderSheet, Recipient, Terms},
    HEADINGS, Stamp,
};
use crate::files::sheet;

/// The standing orders, with whatever has been `handed_in` this week on top.
pub fn write(mut muster: Muster, handed_in: &OrderSheet, stamp: &Stamp) -> String {
    let board = muster.board;
    let stamped =
        |cells: [String; 11]| cells.into_iter().chain([stamp.campaign.clone(), stamp.week.clone()]).collect();
    let name =
        |muster: &Muster, id| muster.force(id).map(|force| force.name().to_string()).unwrap_or_default();
    let mut rows = vec![HEADINGS.iter().map(|heading| (*heading).to_owned()).collect::<Vec<_>>()];
    for transfer in &handed_in.transfers {
        let from = name(&muster, transfer.from);
        let Ok(taker) = muster.transfer(transfer) else { continue };
        let names = transfer.commanders.iter().chain(&transfer.units).map(|name| &**name);
        let takes: Vec<_> = names.chain(transfer.equipment.iter().map(|kind| kind.name())).collect();
        let is_garrison = transfer.to == Recipient::Garrison;
        let mut cells: [String; 11] = Default::default();
        cells[0] = if is_garrison { "Garrison".into() } else { name(&muster, taker) };
        (cells[9], cells[10]) = (from, takes.join(" + "));
        rows.push(stamped(cells));
    }
    for (id, orders) in &handed_in.orders {
        muster.order(*id, orders.clone()).ok();
    }
    muster.forces.sort_by_key(|force| force.banner.is_garrison);
    for force in &muster.forces {
        let route: Vec<_> = force.orders.route.iter().map(|&hex| board.map.number(hex)).collect();
        rows.push(stamped([
            force.name().to_string(),
            board.map.number(force.hex()),
            force.kind(&board.tables).spelling().into(),
            route.join(" "),
            force.orders.order.name().into(),
            force.orders.on_contact.to_string(),
            force.orders.rations.spelling().into(),
            if force.orders.terms == Terms::default() {
                String::new()
            } else {
                force.orders.terms.spelling().into()
            },
            force.orders.bridge.map(|far| board.map.number(far)).unwrap_or_default(),
            String::new(),
            String::new(),
        ]));
    }
    sheet::write(rows)
}

//! Reading the rows of an order sheet that hand troops from one force to another.

use super::{OrderSheetReader, SheetCellFault};
use crate::files::sheet::SheetRow;
use crate::files::{english, names};
use crate::rules::bailey::decisions::parse_wares;
use crate::rules::bailey::orders::{Refusal, Transfer, TransferRecipient};
use crate::rules::bailey::pieces::{Force, ForceId};
use crate::rules::bailey::reckoning::levy::LevyItem;

impl OrderSheetReader<'_> {
    pub(super) fn make_transfer(&mut self, transfer: Transfer) -> Result<ForceId, Refusal> {
        let taker = self.working_copy.transfer(&transfer)?;
        self.orders.transfers.push(transfer);
        Ok(taker)
    }

    pub(super) fn read_transfer(&mut self, row: &SheetRow) -> Result<ForceId, SheetCellFault> {
        let giver = self.force_in(row, "From")?;
        let name =
            self.sheet.cell(row, "Force").ok_or(("Force", "name the force that takes them".to_owned()))?;
        let to = match self.working_copy.named(name) {
            Some(force) => TransferRecipient::Force(force.id()),
            None if names::same(name, "Garrison") => TransferRecipient::Garrison,
            None => TransferRecipient::New(name.into()),
        };
        let takes = self
            .sheet
            .cell(row, "Takes")
            .ok_or(("Takes", "say what is taken, such as \"all\" or \"2 foot + siege guns\"".to_owned()))?;
        let transfer = parse_takes(takes, giver, to).map_err(|cause| ("Takes", cause))?;
        self.make_transfer(transfer).map_err(|refusal| ("Takes", refusal.to_string()))
    }
}

/// Reads a `Takes` cell: "all", or a list of brigades, units and commanders by name, and of counts such as "2 foot".
fn parse_takes(typed: &str, giver: &Force, to: TransferRecipient) -> Result<Transfer, String> {
    if names::same(typed, "all") {
        return Ok(Transfer::everything(giver, to));
    }
    let mut transfer = Transfer::nothing(giver.id(), to);
    let units = &giver.troops.0;
    let commanders = &giver.banner.commanders;
    let brigades = giver.brigades();
    let mut items: Vec<_> =
        typed.split([',', ';', '+']).map(str::trim).filter(|item| !item.is_empty()).collect();
    // Brigades go first, so that a count such as "2 foot" takes other units. The game writes sheets with the names of
    // units and commanders, so those win over a brigade of the same name.
    let own_names = || units.iter().map(|unit| &*unit.name).chain(commanders.iter().map(|it| &*it.name));
    for brigade in &brigades {
        let is_it = |item: &&str| names::same(brigade.name, item);
        if items.iter().any(is_it) && !own_names().any(|name| is_it(&name)) {
            items.retain(|item| !is_it(item));
            transfer.add_brigade(giver, brigade);
        }
    }
    items.retain(|item| {
        !transfer.units.iter().chain(&transfer.commanders).any(|name| names::same(name, item))
    });
    for item in items {
        let commander = commanders
            .iter()
            .find(|it| names::same(&it.name, item) && !transfer.commanders.contains(&it.name));
        if let Some(commander) = commander {
            transfer.commanders.push(commander.name.clone());
        } else if let Some(unit) = units.iter().find(|unit| names::same(&unit.name, item)) {
            transfer.units.push(unit.name.clone());
        } else {
            let known = own_names().chain(brigades.iter().map(|brigade| &**brigade.name));
            let what = format!("unit, commander or equipment in {} called", giver.name());
            match parse_wares(item).ok_or_else(|| names::unknown(&what, item, known))? {
                (count, LevyItem::Equipment(kind)) => {
                    transfer.equipment.extend(std::iter::repeat_n(kind, count.into()))
                }
                (count, LevyItem::Ship) => transfer.ships = transfer.ships.saturating_add(count),
                (_, LevyItem::Flotilla) => return Err(Refusal::ShipsOnly.to_string()),
                (count, LevyItem::Unit(arm) | LevyItem::UnitOfClass(arm, _)) => {
                    // Units are taken from the end of the giver's list, where the junior units are.
                    let spare = units
                        .iter()
                        .rev()
                        .filter(|unit| unit.arm == arm && !transfer.units.contains(&unit.name));
                    let names: Vec<_> = spare.take(count.into()).map(|unit| unit.name.clone()).collect();
                    if names.len() < count.into() {
                        let (one, many) = arm.units();
                        return Err(format!(
                            "{} has only {}",
                            giver.name(),
                            english::count(names.len(), one, many)
                        ));
                    }
                    transfer.units.extend(names);
                }
            }
        }
    }
    Ok(transfer)
}

//! Checks that an order sheet is for this campaign, week and country, and orders only its player's forces.

use super::{SheetCellFault, has_orders};
use crate::files::names;
use crate::files::sheet::{ParsedSpreadsheet, SheetRow};
use crate::rules::bailey::orders::WorkingCopyOfForces;
use crate::rules::bailey::sheets::{SheetForceFilter, SheetStamp};

pub(super) fn check_stamp(
    sheet: &ParsedSpreadsheet,
    row: &SheetRow,
    stamp: &SheetStamp,
) -> Result<(), SheetCellFault> {
    if let Some(country) = sheet.cell(row, "Country").filter(|it| !names::same(it, &stamp.country)) {
        return Err(("Country", format!("the sheet is for {country}, and not for {}", stamp.country)));
    }
    match (sheet.cell(row, "Campaign"), sheet.cell(row, "Week")) {
        (Some(campaign), _) if !names::same(campaign, &stamp.campaign) => Err((
            "Campaign",
            format!("the sheet is for the campaign \"{campaign}\", and this is \"{}\"", stamp.campaign),
        )),
        (_, Some(week)) if !names::same(week, &stamp.week) => {
            Err(("Week", format!("the sheet is for \"{week}\", and it is now {}", stamp.week)))
        }
        _ => Ok(()),
    }
}

/// Refuses a row that orders another player's force, or in which a deputy writes a letter.
pub(super) fn check_player(
    sheet: &ParsedSpreadsheet,
    row: &SheetRow,
    working_copy: &WorkingCopyOfForces,
    command: &SheetForceFilter,
) -> Result<(), SheetCellFault> {
    // Anyone may hand troops to another player's force, if the row gives it no orders.
    let is_gift = sheet.cell(row, "From").is_some() && !has_orders(sheet, row);
    let columns: &[&str] = if is_gift { &["From"] } else { &["From", "Force"] };
    let mut named = columns.iter().filter_map(|column| working_copy.named(sheet.cell(row, column)?));
    if let Some(force) = named.find(|force| !command.includes(force)) {
        return Err(("Force", format!("another player leads {}", force.name())));
    }
    if command.is_a_deputys() && sheet.cell(row, "Letter").is_some() {
        return Err(("Force", "only the chief writes letters".into()));
    }
    Ok(())
}

//! Checks that an order sheet is for this campaign, week and country, and orders only its player's forces.

use super::{CellFault, has_orders};
use crate::files::sheet::{Row, Sheet};
use crate::files::words;
use crate::rules::bailey::orders::Muster;
use crate::rules::bailey::orders::csv::{Command, Stamp};

pub(super) fn check_stamp(sheet: &Sheet, row: &Row, stamp: &Stamp) -> Result<(), CellFault> {
    if let Some(country) = sheet.cell(row, "Country").filter(|it| !words::same(it, &stamp.country)) {
        return Err(("Country", format!("the sheet is for {country}, and not for {}", stamp.country)));
    }
    match (sheet.cell(row, "Campaign"), sheet.cell(row, "Week")) {
        (Some(campaign), _) if !words::same(campaign, &stamp.campaign) => Err((
            "Campaign",
            format!("the sheet is for the campaign \"{campaign}\", and this is \"{}\"", stamp.campaign),
        )),
        (_, Some(week)) if !words::same(week, &stamp.week) => {
            Err(("Week", format!("the sheet is for \"{week}\", and it is now {}", stamp.week)))
        }
        _ => Ok(()),
    }
}

/// Refuses a row that orders another player's force, or in which a deputy writes a letter.
pub(super) fn check_player(
    sheet: &Sheet,
    row: &Row,
    muster: &Muster,
    command: &Command,
) -> Result<(), CellFault> {
    // Anyone may hand troops to another player's force, if the row gives it no orders.
    let is_gift = sheet.cell(row, "From").is_some() && !has_orders(sheet, row);
    let columns: &[&str] = if is_gift { &["From"] } else { &["From", "Force"] };
    let mut named = columns.iter().filter_map(|column| muster.named(sheet.cell(row, column)?));
    if let Some(force) = named.find(|force| !command.includes(force)) {
        return Err(("Force", format!("another player leads {}", force.name())));
    }
    if command.is_a_deputys() && sheet.cell(row, "Letter").is_some() {
        return Err(("Force", "only the chief writes letters".into()));
    }
    Ok(())
}

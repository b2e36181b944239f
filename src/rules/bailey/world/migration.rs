//! Bringing old saves up to date. A new field needs nothing here if its default suits old saves.

use serde_json::Value;

use crate::rules::bailey::house_rules::fill_gaps;
use crate::rules::bailey::tables::Tables;

pub fn migrate(state: &mut Value) {
    // Each format has added to the tables. A house rule that a save lacks comes in as off.
    if let Some(tables) = state.pointer_mut("/setting/tables") {
        fill_gaps(tables, serde_json::to_value(Tables::standard()).unwrap_or_default());
    }
}

//! Bringing old saves up to date. A new field whose default is right for them needs nothing here.

use serde_json::Value;

use super::super::tables::Tables;
use crate::rules::horse_and_musket::house_rules::fill_gaps;

pub fn migrate(state: &mut Value, format: u32) {
    // Format 1 has no tables for barges, fleets or diplomacy.
    if format < 2
        && let Some(tables) = state.pointer_mut("/setting/tables")
    {
        fill_gaps(tables, serde_json::to_value(Tables::standard()).unwrap_or_default());
    }
}

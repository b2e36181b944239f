//! Bringing old saves up to date. A new field whose default is right for them needs nothing here.

use serde_json::Value;

use super::super::tables::Tables;

pub fn migrate(state: &mut Value, format: u32) {
    // Format 1 has no tables for barges, fleets or diplomacy.
    if format < 2
        && let Some(tables) = state.pointer_mut("/setting/tables")
    {
        fill_gaps(tables, serde_json::to_value(Tables::standard()).unwrap_or_default());
    }
}

fn fill_gaps(old: &mut Value, standard: Value) {
    let (Value::Object(old), Value::Object(standard)) = (old, standard) else { return };
    for (name, value) in standard {
        match old.get_mut(&name) {
            Some(kept) => fill_gaps(kept, value),
            None => drop(old.insert(name, value)),
        }
    }
}

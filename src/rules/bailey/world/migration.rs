//! Bringing old saves up to date. A new field needs nothing here if its default suits old saves.

use serde_json::{Value, json};

use crate::campaign::{EndedBy, WarResult};
use crate::rules::bailey::aims::WarEnding;
use crate::rules::bailey::calendar::{CampaignWeek, Season, WEEKS_IN_SEASON};
use crate::rules::bailey::house_rules::fill_gaps;
use crate::rules::bailey::tables::Tables;

pub fn migrate(state: &mut Value) {
    // Each format has added to the tables. A house rule that a save lacks comes in as off.
    if let Some(tables) = state.pointer_mut("/setting/tables") {
        fill_gaps(tables, serde_json::to_value(Tables::standard()).unwrap_or_default());
    }
    // Before format 4 a war could end only with a year, and had no grade of result.
    let last_year =
        state.pointer("/setting/last_year").and_then(Value::as_u64).and_then(|year| year.try_into().ok());
    let last_week = last_year.and_then(|year| CampaignWeek::new(year, Season::Winter, WEEKS_IN_SEASON).ok());
    if let Some(Value::Object(setting)) = state.pointer_mut("/setting") {
        setting.insert("last_week".into(), json!(last_week));
    }
    if let Some(Value::Object(war)) = state.pointer_mut("/play/war")
        && war.get("winner").is_some_and(Value::is_string)
    {
        let ending = if war.get("won_on_points") == Some(&json!(true)) {
            WarEnding { by: EndedBy::Deadline, result: WarResult::Marginal }
        } else {
            WarEnding { by: EndedBy::Capitals, result: WarResult::Decisive }
        };
        war.insert("ending".into(), json!(ending));
    }
}

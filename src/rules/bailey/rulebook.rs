//! The rulebook's pages, with their figures filled in from a campaign's own tables.

use std::collections::BTreeMap;

use minijinja::{Value, context};

use super::measures::Points;
use super::tables::Tables;

/// Each page of the rulebook: its title, its file name in `docs`, and its template.
pub const PAGES: [(&str, &str, &str); 3] = [
    ("Quick reference", "quick-reference.md", include_str!("../../../assets/rulebook/quick-reference.md")),
    ("The rules", "rules.md", include_str!("../../../assets/rulebook/rules.md")),
    (
        "Computer countries",
        "computer-countries.md",
        include_str!("../../../assets/rulebook/computer-countries.md"),
    ),
];
const SHARED_TABLES: &str = include_str!("../../../assets/rulebook/tables.md");

/// Fills in a page's template with the figures in `tables`, giving Markdown.
pub fn render(template: &str, tables: &Tables) -> Result<String, minijinja::Error> {
    let mut environment = crate::campaign::rulebook::environment();
    environment.set_formatter(|out, _, value| Ok(out.write_str(&figure(value))?));

    environment.add_filter("less", |value: f64| -value);
    environment
        .add_filter("odds", |odds: Vec<u8>| odds.iter().map(u8::to_string).collect::<Vec<_>>().join(":"));

    environment.add_filter("by_class", |row: Value| {
        let [first, second, third] =
            ["first", "second", "third"].map(|class| figure(&row.get_attr(class).unwrap_or_default()));
        format!("{first}, {second} or {third}")
    });
    environment.add_template("tables", SHARED_TABLES)?;
    environment.render_str(template, context! { changes => changes(tables), ..Value::from_serialize(tables) })
}

/// Formats a template's value, writing numbers as dispatches do: "1,234.5".
fn figure(value: &Value) -> String {
    match f64::try_from(value.clone()) {
        Ok(number) if value.is_number() => Points((number * 100.0).round() as i64).to_string(),
        _ => value.to_string(),
    }
}

/// Each rule that differs from the standard rules: its path, its value here, and its standard value.
fn changes(tables: &Tables) -> Vec<[String; 3]> {
    let [ours, standard] = [tables, &Tables::standard()].map(|tables| {
        let mut entries = BTreeMap::new();
        flatten(String::new(), serde_json::to_value(tables).unwrap_or_default(), &mut entries);
        entries
    });
    let changed = ours.into_iter().filter(|(path, value)| standard.get(path) != Some(value));
    changed
        .map(|(path, value)| [path.clone(), value, standard.get(&path).cloned().unwrap_or("none".into())])
        .collect()
}

/// Adds every plain value under `value` to `entries`, keyed by its dotted path.
fn flatten(path: String, value: serde_json::Value, entries: &mut BTreeMap<String, String>) {
    let below = |step: &dyn std::fmt::Display| format!("{path}.{step}").trim_start_matches('.').to_owned();
    match value {
        serde_json::Value::Object(fields) => {
            for (name, field) in fields {
                flatten(below(&name), field, entries);
            }
        }
        serde_json::Value::Array(rows) => {
            for (index, row) in rows.into_iter().enumerate() {
                flatten(below(&index), row, entries);
            }
        }
        plain => {
            entries.insert(path, plain.to_string());
        }
    }
}

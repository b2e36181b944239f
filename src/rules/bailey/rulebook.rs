//! The rulebook's pages, with their figures filled in from a campaign's own tables.

use std::collections::BTreeMap;

use minijinja::{Value, context};

use super::measures::Points;
use super::tables::Tables;

/// The title, the file in `docs`, and the template.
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

/// A page as Markdown.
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

/// Numbers are written as the dispatches write them.
fn figure(value: &Value) -> String {
    match f64::try_from(value.clone()) {
        Ok(number) if value.is_number() => Points((number * 100.0).round() as i64).to_string(),
        _ => value.to_string(),
    }
}

/// Each entry that differs from the standard rules: its path, its value, and the standard's.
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

fn flatten(path: String, value: serde_json::Value, entries: &mut BTreeMap<String, String>) {
    let below = |step: &dyn std::fmt::Display| format!("{path}.{step}").trim_start_matches('.').to_owned();
    match value {
        serde_json::Value::Object(fields) => {
            fields.into_iter().for_each(|(name, it)| flatten(below(&name), it, entries))
        }
        serde_json::Value::Array(rows) => {
            rows.into_iter().enumerate().for_each(|(at, it)| flatten(below(&at), it, entries))
        }
        plain => drop(entries.insert(path, plain.to_string())),
    }
}

//! A rule book's page, with its figures filled in from a campaign's own tables.

use super::{Schema, System};
use crate::campaign::rulebook;
use crate::files::Source;

/// As Markdown.
pub fn render<S: System>(tables: &S::Tables) -> String {
    let Schema { rulebook: template, .. } = S::SCHEMA;
    let page = rulebook::environment().render_str(template, tables);
    page.unwrap_or_else(|error| format!("This page cannot be set: {error}"))
}

pub fn standard_page<S: System>() -> String {
    let tables = Source::new(S::SCHEMA.name, S::SCHEMA.tables).parse_ron();
    tables.map_or_else(|problem| problem.to_string(), |tables| render::<S>(&tables))
}

//! The rules of a two-sided rule book as text, with the numbers filled in from its tables.

use super::{RuleBookSchema, TwoSidedRules};
use crate::campaign::rulebook;
use crate::files::SourceFile;

/// Renders the rules as Markdown, with the numbers from `tables`.
pub fn render<S: TwoSidedRules>(tables: &S::Tables) -> String {
    let RuleBookSchema { rulebook: template, .. } = S::SCHEMA;
    let page = rulebook::environment().render_str(template, tables);
    page.unwrap_or_else(|error| format!("This page cannot be set: {error}"))
}

/// Renders the rules as Markdown, with the numbers from the rule book's built-in rules file.
pub fn standard_page<S: TwoSidedRules>() -> String {
    let tables = SourceFile::new(S::SCHEMA.name, S::SCHEMA.tables).parse_ron();
    tables.map_or_else(|problem| problem.to_string(), |tables| render::<S>(&tables))
}

//! Writing to the terminal. A closed pipe is the reader's business, and never a panic.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use serde::Serialize;

use crate::campaign::{Dispatch, Waiting};
use crate::files::shell;

pub fn line(text: impl Display) {
    writeln!(std::io::stdout(), "{text}").ok();
}

/// To standard error.
pub fn aside(text: impl Display) {
    writeln!(std::io::stderr(), "{text}").ok();
}

pub fn json(value: &impl Serialize) {
    line(serde_json::to_string_pretty(value).unwrap_or_default());
}

pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
    let rows: Vec<_> = [header.map(str::to_owned)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    for row in &rows {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        line(cells.join("  ").trim_end());
    }
}

pub fn dispatches(dispatches: &[Dispatch]) {
    for week in dispatches.chunk_by(|a, b| a.date == b.date) {
        line(&week[0].date);
        for dispatch in week {
            line(format_args!("  {}", dispatch.text));
            dispatch.why.iter().for_each(|why| line(format_args!("      {why}")));
        }
        line("");
    }
}

/// Each open decision, with the command that answers it.
pub fn waiting(waiting: &[Waiting], save: &Path, say: fn(String)) {
    for decision in waiting {
        let country = &decision.country;
        let (Some(id), Some(kind), Some(text)) = (decision.id, decision.kind, &decision.text) else {
            say(format!(
                "Waiting for {country}. Its player sees the decision with: musket show {} --as {}",
                shell::path(save),
                shell::name(country)
            ));
            continue;
        };
        say(format!("Waiting for {country}: decision {id} ({kind})."));
        say(format!("  {text}"));
        say(format!(
            "  ANSWER is one of: {} (the first is the default)",
            decision.options.join(if decision.options.iter().any(|it| it.contains([',', ':'])) {
                " | "
            } else {
                ", "
            })
        ));
        say(format!("  musket decide {} --as {} {id} ANSWER", shell::path(save), shell::name(country)));
    }
}

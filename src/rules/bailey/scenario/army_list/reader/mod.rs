//! Reading a list's rows from top to bottom, into forces, brigades, generals and units.

mod formations;
mod units;

use std::collections::BTreeMap;

use super::columns::{self, ColumnMeaning};
use super::glossary::Guess;
use super::headings::{self, HeadingMeaning};
use super::layout::{ListSheet, ListTable};
use super::listed::ListedArmies;
use super::row::{ColumnNumbers, ListRow};
use super::words::Words;
use super::{Corrections, ForceKey, Understanding, amounts, troops};
use crate::files::sheet::{FreeformRow, why_unreadable};
use crate::rules::bailey::scenario::file::ScenarioEntries;

/// The most units and pieces of equipment in a list.
const MOST_LISTED_UNITS: usize = 5_000;
const MOST_FORCES: usize = 500;
/// The most brigades in one force, and the most generals.
const MOST_BRIGADES: usize = 500;

/// Where the reader has got to, and what it has found.
struct ListReader<'a> {
    scenario: &'a ScenarioEntries,
    corrections: &'a Corrections,
    understanding: Understanding,
    armies: ListedArmies,
    force_numbers: BTreeMap<ForceKey, usize>,
    /// How many units and pieces of equipment have been read.
    listed_units: usize,
    /// Where the present row is, such as "Line 7".
    row: String,
    /// The side, force, division and brigade that the present row belongs to.
    side: Option<String>,
    force: Option<usize>,
    division: Option<String>,
    brigade: Option<usize>,
}

/// An error is a place in the list, and a cause.
pub fn read(
    sheets: &[ListSheet],
    scenario: &ScenarioEntries,
    corrections: &Corrections,
) -> Result<(ListedArmies, Understanding), (String, String)> {
    let mut reader = ListReader {
        scenario,
        corrections,
        understanding: Understanding::default(),
        armies: ListedArmies::default(),
        force_numbers: BTreeMap::new(),
        listed_units: 0,
        row: String::new(),
        side: None,
        force: None,
        division: None,
        brigade: None,
    };
    let has_a_known_header = sheets.iter().any(|sheet| sheet.has_a_known_header);
    for sheet in sheets {
        let is_one_of_several = sheets.len() > 1;
        if is_one_of_several && !reader.open_worksheet(sheet, has_a_known_header) {
            continue;
        }
        for table in &sheet.tables {
            reader.read_table(table, is_one_of_several.then_some(&sheet.name));
            if reader.is_past_the_limits() {
                return Err((
                    reader.row,
                    format!(
                        "a list may have at most {MOST_LISTED_UNITS} units, in {MOST_FORCES} forces of up to {MOST_BRIGADES} brigades and generals each"
                    ),
                ));
            }
        }
    }
    Ok((reader.armies, reader.understanding))
}

impl ListReader<'_> {
    fn is_past_the_limits(&self) -> bool {
        let force = self.force.map(|at| &self.armies.forces[at]);
        self.listed_units > MOST_LISTED_UNITS
            || self.armies.forces.len() > MOST_FORCES
            || force.is_some_and(|force| force.brigades.len().max(force.generals.len()) > MOST_BRIGADES)
    }

    fn leave_unused(&mut self, what: impl std::fmt::Display) {
        self.understanding.unused.push(format!("{}: {what}", self.row));
    }

    fn warn(&mut self, cause: impl std::fmt::Display) {
        self.understanding.warnings.push(format!("{}: {cause}", self.row));
    }

    /// Returns whether the worksheet is to be read. Its name then serves as a heading.
    fn open_worksheet(&mut self, sheet: &ListSheet, any_has_a_known_header: bool) -> bool {
        let words = Words::of(&sheet.name);
        let is_a_list = (sheet.has_a_known_header || !any_has_a_known_header)
            && !words.have("summary total note key legend");
        let is_read = self
            .understanding
            .sheets
            .look_up(&sheet.name, &self.corrections.sheets, || Guess::sure(is_a_list));
        self.row = format!("Worksheet \"{}\"", sheet.name);
        if !is_read {
            self.leave_unused("all of it");
            return false;
        }
        (self.division, self.brigade) = (None, None);
        if !words.begin_with("sheet tabelle feuil* blad hoja foglio") {
            let is_an_arm = troops::guess_type(&sheet.name, &[]).is_sure;
            let otherwise = if is_an_arm { HeadingMeaning::Unused } else { HeadingMeaning::Force };
            self.read_title(&sheet.name, Guess::unsure(otherwise));
        }
        true
    }

    fn read_table(&mut self, table: &ListTable, worksheet: Option<&String>) {
        let place_of = |row: &FreeformRow| match worksheet {
            Some(name) => format!("{name}, line {}", row.line),
            None => format!("Line {}", row.line),
        };
        let columns = self.understand_the_columns(table);
        for cells in &table.titles {
            self.row = place_of(cells);
            self.read_title(
                &ListRow { cells, columns: &columns }.text(),
                Guess::sure(HeadingMeaning::Unused),
            );
            if self.is_past_the_limits() {
                return;
            }
        }
        table.headings.iter().for_each(|heading| self.note_any_ratio(heading));
        let rows: Vec<_> = table.rows.iter().map(|cells| ListRow { cells, columns: &columns }).collect();
        // Where every row of a brigade names it, a row that names none is in none.
        let repeats = |pair: &[ListRow]| {
            let [above, below] = [0, 1].map(|at| pair[at].get(ColumnMeaning::Brigade));
            let are_together = [ColumnMeaning::Side, ColumnMeaning::Force, ColumnMeaning::Division]
                .into_iter()
                .all(|meaning| pair[1].get(meaning).is_none_or(|below| pair[0].get(meaning) == Some(below)));
            above.is_some() && above == below && are_together
        };
        let brigades_are_repeated = rows.windows(2).any(repeats);
        for (at, &row) in rows.iter().enumerate() {
            self.row = place_of(row.cells);
            if table.header_width.is_some_and(|width| row.cells.filled().any(|(column, _)| column >= width)) {
                self.warn(
                    "it has more cells than the header; put quotes round a cell that holds the separator",
                );
            }
            self.read_row(row, rows.get(at + 1).copied(), brigades_are_repeated);
            if self.is_past_the_limits() {
                return;
            }
        }
    }

    fn understand_the_columns(&mut self, table: &ListTable) -> ColumnNumbers {
        let mut numbers = ColumnNumbers::default();
        let guesses = columns::guess(table, self.scenario, &self.corrections.columns);
        for (column, (heading, guess)) in table.headings.iter().zip(guesses).enumerate() {
            if table.rows.iter().all(|row| row.cell(column).is_none()) {
                continue;
            }
            let meaning = self.understanding.columns.look_up(heading, &self.corrections.columns, || guess);
            if meaning != ColumnMeaning::Unused && !numbers.has_any(&[meaning]) {
                numbers.0.insert(meaning, column);
            } else if let Some(first) = table.column(column).first() {
                self.understanding.unused.push(format!("The column \"{heading}\", which begins \"{first}\""));
            }
        }
        numbers
    }

    fn meaning_of_heading(
        &mut self,
        text: &str,
        otherwise: Guess<HeadingMeaning>,
        is_a_title: bool,
    ) -> HeadingMeaning {
        let is_in_a_named_force = self.force.is_some_and(|at| self.armies.forces[at].name.is_some());
        let guess = || {
            let guess = headings::guess(text, &self.scenario.countries, otherwise);
            match guess.meaning {
                // Under "Burgoyne's Army", "British" and "Germans" are its parts, and not enemies.
                HeadingMeaning::Side if is_in_a_named_force && self.side.is_none() && !is_a_title => {
                    Guess::unsure(HeadingMeaning::Division)
                }
                HeadingMeaning::Division if is_a_title && self.force.is_none() => {
                    Guess::unsure(HeadingMeaning::Force)
                }
                _ => guess,
            }
        };
        self.understanding.headings.look_up(text, &self.corrections.headings, guess)
    }

    fn note_any_ratio(&mut self, text: &str) {
        self.armies.stated_ratio = self.armies.stated_ratio.or_else(|| amounts::stated_ratio(text));
    }

    /// Reads a worksheet's name, or a row above a header.
    fn read_title(&mut self, text: &str, otherwise: Guess<HeadingMeaning>) {
        self.note_any_ratio(text);
        let meaning = self.meaning_of_heading(text, otherwise, true);
        let cells = FreeformRow { line: 0, cells: Vec::new() };
        self.read_heading(text, meaning, ListRow { cells: &cells, columns: &ColumnNumbers::default() });
    }

    fn read_row(&mut self, row: ListRow, next: Option<ListRow>, brigades_are_repeated: bool) {
        if row.is_a_total() {
            return self.leave_unused(format_args!("a total, \"{}\"", row.text()));
        }
        if let Some((text, otherwise)) = row.as_a_heading(next, &self.scenario.troop_types) {
            self.note_any_ratio(&text);
            let meaning = self.meaning_of_heading(&text, otherwise, false);
            return self.read_heading(&text, meaning, row);
        }
        for cause in row.columns.0.values().filter_map(|&column| why_unreadable(row.cells.cell(column)?)) {
            self.warn(cause);
        }
        if brigades_are_repeated && row.get(ColumnMeaning::Brigade).is_none() {
            self.brigade = None;
        }
        self.read_formations(row);
        self.read_generals(row, next);
        self.read_units(row, row.name().as_deref());
    }
}

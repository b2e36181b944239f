//! Finding the tables on a sheet, which may be one below another or side by side.

use super::amounts::Amount;
use super::columns;
use super::words::Words;
use crate::files::names;
use crate::files::sheet::{FreeformRow, FreeformSheet};

/// One worksheet of a list, or all of a text.
pub struct ListSheet {
    pub name: String,
    pub tables: Vec<ListTable>,
    /// Whether it has a row of headings that the game knows.
    pub has_a_known_header: bool,
}

/// Rows that share one set of column headings.
pub struct ListTable {
    /// The rows above the header.
    pub titles: Vec<FreeformRow>,
    /// A different name for each column. One with no heading is called by its letter.
    pub headings: Vec<String>,
    /// How many cells the header has, or `None` if there is no header.
    pub header_width: Option<usize>,
    pub rows: Vec<FreeformRow>,
}

impl ListSheet {
    pub fn of(sheet: FreeformSheet) -> Self {
        let has_a_known_header = sheet.rows.iter().any(|row| columns::is_a_header(&row.cells));
        let tables = side_by_side(sheet.rows).into_iter().flat_map(one_below_another).collect();
        Self { name: sheet.name, tables, has_a_known_header }
    }
}

/// Divides the rows wherever the header begins over again, as it does when two armies face each other.
fn side_by_side(rows: Vec<FreeformRow>) -> Vec<Vec<FreeformRow>> {
    let Some(header) = rows.iter().find(|row| columns::is_a_header(&row.cells)) else { return vec![rows] };
    let filled: Vec<_> = header.filled().collect();
    let begins_again = |pair: &&[(usize, &str)]| pair.iter().zip(&filled).all(|(a, b)| names::same(a.1, b.1));
    let repeats = filled.windows(2).skip(1).filter(begins_again).map(|pair| pair[0].0);
    let edges: Vec<_> = [0].into_iter().chain(repeats).chain([usize::MAX]).collect();
    let between = |edges: &[usize]| {
        let part = |row: &FreeformRow| FreeformRow {
            line: row.line,
            cells: row.cells.iter().take(edges[1]).skip(edges[0]).cloned().collect(),
        };
        rows.iter().map(part).filter(|row| row.filled().next().is_some()).collect()
    };
    edges.windows(2).map(between).collect()
}

fn one_below_another(mut rows: Vec<FreeformRow>) -> Vec<ListTable> {
    let mut headers: Vec<_> = (0..rows.len()).filter(|&at| columns::is_a_header(&rows[at].cells)).collect();
    if headers.is_empty() {
        headers.extend(header_in_strange_words(&rows));
    }
    if headers.is_empty() {
        return vec![ListTable::new(Vec::new(), None, rows)];
    }
    let mut tables = Vec::new();
    for (number, &header) in headers.iter().enumerate().rev() {
        let below = rows.split_off(header + 1);
        let header = rows.pop();
        // A later table's titles are the lone cells just above its header.
        let earliest = number.checked_sub(1).map_or(0, |before| headers[before] + 1);
        let is_a_title = |row: &&FreeformRow| number == 0 || row.filled().count() == 1;
        let titles = rows[earliest..].iter().rev().take_while(is_a_title).count();
        tables.push(ListTable::new(rows.split_off(rows.len() - titles), header, below));
    }
    tables.reverse();
    tables
}

/// The first row of several cells, if it has no numbers and the rows below it do.
fn header_in_strange_words(rows: &[FreeformRow]) -> Option<usize> {
    let at = rows.iter().position(|row| row.filled().count() > 1)?;
    let has_a_digit = rows[at].filled().any(|(_, cell)| Words::of(cell).have_a_number());
    let heads_an_amount = |row: &FreeformRow| {
        rows[at].filled().any(|(column, _)| row.cell(column).and_then(Amount::read).is_some())
    };
    (!has_a_digit && rows[at + 1..].iter().any(heads_an_amount)).then_some(at)
}

impl ListTable {
    fn new(titles: Vec<FreeformRow>, header: Option<FreeformRow>, rows: Vec<FreeformRow>) -> Self {
        let last_column = rows.iter().chain(&header).filter_map(|row| Some(row.filled().last()?.0)).max();
        let mut headings: Vec<String> = Vec::new();
        for column in 0..last_column.map_or(0, |last| last + 1) {
            let by_its_letter = format!("Column {}", rust_xlsxwriter::column_number_to_name(column as u16));
            let heading = header.as_ref().and_then(|row| row.cell(column)).unwrap_or(&by_its_letter);
            let is_repeated = headings.iter().any(|other| other.to_lowercase() == heading.to_lowercase());
            headings.push(if is_repeated { format!("{heading} ({by_its_letter})") } else { heading.into() });
        }
        Self { titles, headings, header_width: header.map(|row| row.cells.len()), rows }
    }

    /// The cells of a column, from the rows that have more than one cell if there are any such.
    pub fn column(&self, column: usize) -> Vec<&str> {
        let is_wide = |row: &FreeformRow| row.filled().nth(1).is_some();
        let has_wide_rows = self.rows.iter().any(is_wide);
        let rows = self.rows.iter().filter(|row| is_wide(row) || !has_wide_rows);
        rows.filter_map(|row| row.cell(column)).collect()
    }
}

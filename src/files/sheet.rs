//! CSV as spreadsheets save it and open it.

use super::{Problem, Source, words};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A cell that begins so would be run as a formula.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];
const MOST_ROWS: usize = 10_000;

/// The rows under a header, with the known columns picked out.
pub struct Sheet {
    headings: &'static [&'static str],
    /// For each heading, where it is in a row.
    columns: Vec<Option<usize>>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line: usize,
    cells: Vec<String>,
}

impl Sheet {
    /// The header is the first row with every `required` heading, whatever the separator and whatever is above it.
    pub fn read(
        source: &Source,
        headings: &'static [&'static str],
        required: &[&str],
    ) -> Result<Self, Problem> {
        let problem = |cause: String| Problem::new(&source.name, cause);
        let has = |row: &Row, heading: &str| row.cells.iter().any(|cell| words::same(cell, heading));
        let mut nearest = None;
        for separator in SEPARATORS {
            let mut rows = split(&source.text, separator).map_err(problem)?;
            let Some(at) = rows.iter().position(|row| required.iter().all(|heading| has(row, heading)))
            else {
                nearest =
                    nearest.or(rows.into_iter().find(|row| required.iter().any(|heading| has(row, heading))));
                continue;
            };
            let body = rows.split_off(at + 1);
            let header = &rows[at];
            let columns = find_columns(header, headings)
                .map_err(|cause| problem(cause).at(format_args!("line {}", header.line)))?;
            if let Some(row) =
                body.iter().find(|row| row.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty()))
            {
                let cause = "the row has more cells than the header; put quotes round a cell that holds the separator";
                return Err(problem(cause.into()).at(format_args!("line {}", row.line)));
            }
            // Sheets pasted together repeat their header.
            let rows = body.into_iter().filter(|row| row.cells != header.cells).collect();
            return Ok(Self { headings, columns, rows });
        }
        let missing = required.iter().filter(|heading| nearest.as_ref().is_none_or(|row| !has(row, heading)));
        let cause = format!("the header needs a column for {}", words::list(missing));
        Err(problem(cause).at(format_args!("line {}", nearest.map_or(1, |row| row.line))))
    }

    pub fn has_column(&self, heading: &str) -> bool {
        self.column(heading).is_some()
    }

    /// `None` for a blank cell or a missing column.
    pub fn cell<'a>(&self, row: &'a Row, heading: &str) -> Option<&'a str> {
        let cell = row.cells.get(self.column(heading)?)?;
        let guarded = cell
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(FORMULA_STARTS) || rest.parse::<u32>().is_ok());
        Some(guarded.unwrap_or(cell)).filter(|cell| !cell.is_empty())
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.columns[self.headings.iter().position(|known| *known == heading)?]
    }
}

/// Other columns are the player's own, unless one looks like a slip for a heading that is missing.
fn find_columns(header: &Row, headings: &[&str]) -> Result<Vec<Option<usize>>, String> {
    let cells: Vec<_> = header.cells.iter().map(|cell| words::fold(cell)).collect();
    let find = |heading: &&str| {
        let folded = words::fold(heading);
        let is_slip = |cell: &String| folded.len() > 4 && strsim::damerau_levenshtein(cell, &folded) == 1;
        match (cells.iter().filter(|cell| **cell == folded).count(), cells.iter().position(is_slip)) {
            (2.., _) => Err(format!("there are two {heading} columns")),
            (0, Some(at)) => Err(words::unknown("column", &header.cells[at], [*heading])),
            _ => Ok(cells.iter().position(|cell| *cell == folded)),
        }
    };
    headings.iter().map(find).collect()
}

/// The rows that are not blank.
fn split(text: &str, separator: u8) -> Result<Vec<Row>, String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|error| error.to_string())?;
        let cells: Vec<_> =
            record.iter().map(|cell| cell.trim().trim_matches('"').trim().to_owned()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            // The reader's position is from before the empty lines that it skipped.
            let (line, byte) =
                record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
            let skipped = text.as_bytes()[byte..].iter().take_while(|byte| **byte == b'\n').count();
            rows.push(Row { line: line + skipped, cells });
        }
        if rows.len() > MOST_ROWS {
            return Err(format!("a sheet may have at most {MOST_ROWS} rows"));
        }
    }
    Ok(rows)
}

/// CSV in which every cell stays text when a spreadsheet opens it.
pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let guard = |cell: String| if cell.starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell };
        writer.write_record(row.into_iter().map(guard)).expect("the rows are of one length");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// The bytes of a `.csv` file. Excel garbles accents unless it begins with a byte order mark.
pub fn file_bytes(csv: &str) -> Vec<u8> {
    format!("\u{FEFF}{csv}").into_bytes()
}

//! Cells that show their writer something that the game cannot read. Each is refused, and never taken for blank.

pub const DITTO: &str = "〃";
pub const DATE: &str = "(a date or a time)";
pub const UNCALCULATED: &str = "(a formula with no value)";

pub fn is_a_ditto(cell: &str) -> bool {
    [DITTO, "''", "”", "“", "„", "ditto", "do."].iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// Why the cell cannot be read, if it cannot.
pub fn cause(cell: &str) -> Option<&'static str> {
    match cell {
        DATE => {
            Some("the spreadsheet has made this cell a date or a time; format it as text, and type it again")
        }
        UNCALCULATED => Some("this formula has no value yet; open the file in a spreadsheet, and save it"),
        _ if is_a_ditto(cell) => {
            Some("this cell is a ditto, or is merged with the one above; write it out in each row")
        }
        _ => None,
    }
}

//! A first pass over an `.ods` file, for its true size and for what calamine does not report.

use std::ops::Range;

use quick_xml::events::Event;

use super::grid::{CellPosition, WorkbookLimitUsage, check_extent};
use super::workbook::damaged;

/// What one worksheet's formatting adds to the meaning of its cells.
#[derive(Default)]
pub struct OdsMergesAndPercentages {
    /// The rows and columns of each block of percentages.
    pub percentages: Vec<(Range<usize>, Range<usize>)>,
    /// The top cell and the last row of each merged block.
    pub merges: Vec<(CellPosition, usize)>,
}

/// An `.ods` can repeat one cell a billion times in a few bytes, and calamine would make every copy.
/// So this refuses one that is too large. It returns the formatting of each worksheet, in order.
pub fn survey(content: &[u8]) -> Result<Vec<OdsMergesAndPercentages>, String> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut size = WorkbookLimitUsage::default();
    let mut worksheets = Vec::new();
    let mut formatting = OdsMergesAndPercentages::default();
    // Rows and columns are counted up to the end of the present row or cell.
    let mut rows = 0_usize;
    let mut columns = 0_usize;
    let mut row_copies = 1;
    let mut cell_copies = 1;
    // The corner of the present worksheet's filled cells.
    let mut extent = (0, 0);
    loop {
        let mut text = 0;
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => {
                let attribute = |name: &str| tag.try_get_attribute(name).ok().flatten().map(|it| it.value);
                let count =
                    |name| attribute(name).and_then(|it| str::from_utf8(&it).ok()?.parse().ok()).unwrap_or(1);
                match tag.name().as_ref() {
                    b"table:table" => rows = 0,
                    b"table:table-row" => {
                        row_copies = count("table:number-rows-repeated");
                        rows = rows.saturating_add(row_copies);
                        columns = 0;
                    }
                    b"table:table-cell" | b"table:covered-table-cell" => {
                        cell_copies = count("table:number-columns-repeated");
                        columns = columns.saturating_add(cell_copies);
                        let is_filled = |key: &[u8]| key.starts_with(b"office:") || key == b"table:formula";
                        let attributes = tag.attributes().flatten().filter(|it| is_filled(it.key.as_ref()));
                        text = attributes.map(|it| it.value.len().max(1)).max().unwrap_or(0);
                        let top = rows.saturating_sub(row_copies);
                        let left = columns.saturating_sub(cell_copies);
                        if attribute("office:value-type").is_some_and(|kind| *kind == *b"percentage") {
                            formatting.percentages.push((top..rows, left..columns));
                        }
                        let rows_spanned: usize = count("table:number-rows-spanned");
                        if rows_spanned > 1 {
                            formatting.merges.push(((top, left), top.saturating_add(rows_spanned - 1)));
                        }
                    }
                    b"text:s" => text = count("text:c"),
                    _ => {}
                }
            }
            Event::Text(words) => text = words.trim_ascii().len(),
            Event::End(tag) if tag.name().as_ref() == b"table:table" => {
                let (rows, columns): (usize, usize) = std::mem::take(&mut extent);
                size.add(rows * columns, 0)?;
                worksheets.push(std::mem::take(&mut formatting));
            }
            Event::End(tag) if tag.name().as_ref() == b"table:table-row" => columns = 0,
            Event::Eof => return Ok(worksheets),
            _ => {}
        }
        if text > 0 && columns > 0 {
            check_extent(rows, columns)?;
            extent = (rows, columns.max(extent.1));
            size.add(0, text.saturating_mul(row_copies).saturating_mul(cell_copies))?;
        }
    }
}

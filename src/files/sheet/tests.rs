use std::io::Write;

use super::*;
use crate::files::Overwrite;

const LAYOUT: Layout = Layout {
    synonyms: &[("Route", &["Destination"])],
    is_an_instruction: |cell| cell == "Besiege",
    ..Layout::new(&["Force", "Route"], &["Force", "Route"])
};

/// Each row as its line, force and route.
fn rows(source: &Source) -> Result<Vec<String>, String> {
    let sheet = Sheet::read(source, &LAYOUT).map_err(|problem| problem.to_string())?;
    let cell = |row, heading| sheet.cell(row, heading).unwrap_or_default();
    Ok(sheet
        .rows
        .iter()
        .map(|row| format!("{} {}/{}", row.line, cell(row, "Force"), cell(row, "Route")))
        .collect())
}

fn read(text: &str) -> Result<Vec<String>, String> {
    rows(&Source::new("orders.csv", text))
}

fn read_file(bytes: &[u8]) -> Result<Vec<String>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    rows(&Source::read_sheet(file.path()).map_err(|problem| problem.cause)?)
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><table:table table:name="A">{rows}</table:table></office:document-content>"#
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

#[test]
fn an_unclosed_quote_is_refused_at_its_line() {
    for text in [
        "Force,Route,Notes\nGuard,,\"Hold fast\nMain,0305,\n",
        "Force;Route;Notes\nGuard;;\"Hold fast\nMain;0305;\"Hurry\nRear;0306;\n",
        "Force,Route,Notes\nGuard,,\"Hold fast\nMain,0305,\"Hurry\"\n",
    ] {
        assert!(read(text).unwrap_err().contains("line 2: a quotation mark"), "{text}");
    }
    assert!(read("\"Our orders\nForce,Route\nMain,0305\n").unwrap_err().contains("line 1: a quotation mark"));
}

#[test]
fn a_note_may_have_several_lines_and_quotes_of_its_own() {
    let text = "Force,Route,Notes\nGuard,,\"Hold \"\"fast\"\",\nand wait\" \nMain,0305,\"Iron\" men\n";
    assert_eq!(read(text).unwrap(), ["2 Guard/", "4 Main/0305"]);
}

#[test]
fn a_synonym_is_read_and_an_order_in_an_unread_column_is_refused() {
    assert_eq!(read("Force,Destination,My notes\nMain,0305,Besiege\n").unwrap(), ["2 Main/0305"]);
    assert!(
        read("Force,Route,Deed\nMain,0305,Besiege\n")
            .unwrap_err()
            .contains("line 2: \"Besiege\" is under \"Deed\"")
    );
    assert!(read("Force,Route,\nMain,0305,Besiege\n").unwrap_err().contains("does not read"));
}

#[test]
fn sheets_that_were_joined_read_as_one() {
    assert_eq!(
        read("Force,Route\nMain,0303\n\u{FEFF}Force,Route\nRear,\n").unwrap(),
        ["2 Main/0303", "4 Rear/"]
    );
}

#[test]
fn a_table_comes_back_the_same_in_either_format() {
    let mut table = Table::new(LAYOUT.headings);
    table.add_row(["=Łódź, 1".into(), "0302".into()]);
    table.offer("Route", ["Force", "Route"]);
    table.offer("Force", ["Route"]);
    let folder = tempfile::tempdir().unwrap();
    for name in ["orders.csv", "orders.xlsx"] {
        table.write(&folder.path().join(name), Overwrite::Refuse).unwrap();
        assert_eq!(
            read_file(&std::fs::read(folder.path().join(name)).unwrap()).unwrap(),
            ["2 =Łódź, 1/0302"]
        );
    }
}

#[test]
fn the_one_worksheet_with_the_header_is_read_with_its_own_row_numbers() {
    let workbook = |headers: [&str; 2]| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        for header in headers {
            let sheet = workbook.add_worksheet();
            sheet
                .write_row(2, 1, [header, "Route"])
                .unwrap()
                .write(4, 1, "Main")
                .unwrap()
                .write(4, 2, 302)
                .unwrap();
        }
        read_file(&workbook.save_to_buffer().unwrap())
    };
    assert_eq!(workbook(["Plans", "Force"]).unwrap(), ["5 Main/302"]);
    assert!(workbook(["Force", "Force"]).unwrap_err().contains("could both be meant"));
}

#[test]
fn an_ods_is_read_and_one_that_repeats_past_the_limits_is_refused() {
    let cell = |text: &str| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let row = |copies: u32, cells: [&str; 2]| {
        let blanks = r#"<table:table-cell table:number-columns-repeated="16000"/>"#;
        format!(
            r#"<table:table-row table:number-rows-repeated="{copies}">{}{blanks}</table:table-row>"#,
            cells.map(cell).concat()
        )
    };
    let header = row(1, ["Force", "Route"]);
    assert_eq!(read_file(&ods(&(header.clone() + &row(1, ["Main", "0302"])))).unwrap(), ["2 Main/0302"]);
    assert!(
        read_file(&ods(&(header.clone() + &row(1_000_000, ["Main", ""]))))
            .unwrap_err()
            .contains("at most 10000 rows")
    );
    assert!(
        read_file(&ods(&(header + &row(9_000, [r#"<text:s text:c="30000"/>"#, ""]))))
            .unwrap_err()
            .contains("MB of text")
    );
}

#[test]
fn a_huge_or_damaged_workbook_is_refused_as_such() {
    assert!(
        read_file(&zipped(&[("xl/workbook.xml", &vec![b' '; 33 << 20])]))
            .unwrap_err()
            .contains("unpacks to over")
    );
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(1_000_000, 16_000, "far").unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    assert!(read_file(&bytes).unwrap_err().contains("at most 10000 rows"));
    assert!(read_file(&bytes[..bytes.len() / 2]).unwrap_err().contains("is damaged"));
    assert!(read_file(b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1").unwrap_err().contains("save it as .xlsx"));
}

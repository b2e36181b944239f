//! Showing a printable document, such as a briefing, in a dialog.

use egui::Ui;

use super::theme;
use crate::paper::{DocumentBlock, PrintableDocument};

/// Shows the document in a dialog that takes the document's title. Returns whether the dialog is still open.
pub fn show(ui: &Ui, document: &PrintableDocument) -> bool {
    let title = if let Some(DocumentBlock::Title(title)) = document.0.first() { title } else { "" };
    theme::dialog(ui, title, 900.0, |ui| {
        theme::page(ui, title, |ui| {
            for (at, block) in document.0.iter().enumerate() {
                show_block(ui, at, block);
            }
        });
    })
}

fn show_block(ui: &mut Ui, id: usize, block: &DocumentBlock) {
    match block {
        DocumentBlock::Title(_) | DocumentBlock::Figure(..) => {}
        DocumentBlock::Heading(text) => {
            ui.label(theme::heading(text).color(theme::NAVY));
        }
        DocumentBlock::Text(text) => {
            ui.label(text);
        }
        DocumentBlock::Aside(text) => {
            ui.label(theme::aside(text));
        }
        DocumentBlock::Table(rows) | DocumentBlock::Form(_, rows) => table(ui, id, rows),
    }
}

/// Shows a table without its blank columns, which exist only to be written in on paper.
fn table(ui: &mut Ui, id: usize, rows: &[Vec<String>]) {
    let is_filled =
        |column: &usize| rows.iter().skip(1).any(|row| row.get(*column).is_some_and(|cell| !cell.is_empty()));
    let columns: Vec<_> = (0..rows.first().map_or(0, Vec::len)).filter(is_filled).collect();
    egui::Grid::new(id).striped(true).spacing([18.0, 2.0]).max_col_width(205.0).show(ui, |ui| {
        for (index, row) in rows.iter().enumerate() {
            for cell in columns.iter().filter_map(|&column| row.get(column)) {
                ui.label(if index == 0 { theme::aside(cell) } else { cell.into() });
            }
            ui.end_row();
        }
    });
}

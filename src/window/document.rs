//! A document for paper, on screen.

use egui::Ui;

use super::theme;
use crate::paper::{Block, Document};

/// Its title is the dialog's. Returns whether it is still open.
pub fn show(ui: &Ui, document: &Document) -> bool {
    let title = if let Some(Block::Title(title)) = document.0.first() { title } else { "" };
    theme::dialog(ui, title, 900.0, |ui| {
        theme::page(ui, title, |ui| {
            for (at, block) in document.0.iter().enumerate() {
                match block {
                    Block::Title(_) => {}
                    Block::Heading(text) => drop(ui.label(theme::heading(text).color(theme::NAVY))),
                    Block::Text(text) => drop(ui.label(text)),
                    Block::Aside(text) => drop(ui.label(theme::aside(text))),
                    Block::Table(rows) | Block::Form(_, rows) => table(ui, at, rows),
                }
            }
        });
    })
}

/// A column that is only there to be written in is left out.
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

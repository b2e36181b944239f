//! The in-game manual, which shows Markdown pages in a dialog.

use egui::text::LayoutJob;
use egui::{Align, FontId, Layout, TextFormat, Ui, vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::theme;

pub const PLAYING: &str = include_str!("../../docs/playing.md");
pub const KEYS: &str = include_str!("../../docs/keys.md");
pub const ARMY_LISTS: &str = include_str!("../../docs/army-lists.md");
pub const CONTESTS: &str = include_str!("../../docs/other-campaigns.md");

/// A paragraph, heading, bullet point or table on a page of the manual.
enum ManualBlock {
    Text(LayoutJob),
    Heading(LayoutJob),
    Bullet(LayoutJob),
    Table(Vec<Vec<LayoutJob>>),
}

/// The dialog in which a player reads the rules and the instructions.
pub struct ManualDialog {
    /// The title and the contents of each page.
    pages: Vec<(&'static str, Vec<ManualBlock>)>,
    page: usize,
}

impl ManualDialog {
    /// `pages` holds each page's title and Markdown. The second page must be the list of keyboard shortcuts.
    pub fn new(pages: Vec<(&'static str, String)>, opens_at_keys: bool) -> Self {
        Self {
            pages: pages.into_iter().map(|(title, text)| (title, parse(&text))).collect(),
            page: if opens_at_keys { 1 } else { 0 },
        }
    }

    /// Returns whether the manual's dialog is still open.
    pub fn show(&mut self, ui: &Ui) -> bool {
        theme::dialog(ui, "Rules", 860.0, |ui| {
            let chosen_heading = ui.horizontal_wrapped(|ui| self.tabs_and_contents(ui)).inner;
            theme::page(ui, self.page, |ui| {
                ui.set_width(ui.available_width() - 16.0);
                for (at, block) in self.pages[self.page].1.iter().enumerate() {
                    if chosen_heading == Some(at) {
                        ui.scroll_to_cursor(Some(Align::TOP));
                    }
                    show_block(ui, block);
                }
            });
        })
    }

    /// Shows a button for each page, and a menu of the page's headings. Returns the index of any heading chosen.
    fn tabs_and_contents(&mut self, ui: &mut Ui) -> Option<usize> {
        for (page, (title, _)) in self.pages.iter().enumerate() {
            if theme::option(ui, title, page == self.page).clicked() {
                self.page = page;
            }
        }
        let mut chosen = None;
        egui::Popup::menu(&theme::link(ui, "Contents…")).show(|ui| {
            for (at, block) in self.pages[self.page].1.iter().enumerate() {
                if let ManualBlock::Heading(title) = block
                    && theme::link(ui, &title.text).clicked()
                {
                    chosen = Some(at);
                }
            }
        });
        chosen
    }
}

fn show_block(ui: &mut Ui, block: &ManualBlock) {
    match block {
        ManualBlock::Text(text) => {
            ui.label(text.clone());
        }
        ManualBlock::Heading(text) => {
            ui.add_space(10.0);
            ui.label(text.clone());
        }
        ManualBlock::Bullet(text) => {
            ui.horizontal_top(|ui| {
                ui.label("  –");
                ui.vertical(|ui| ui.label(text.clone()));
            });
        }
        ManualBlock::Table(rows) => show_table(ui, rows),
    }
}

/// Shows a table whose columns share the width in proportion to their longest cells.
fn show_table(ui: &mut Ui, rows: &[Vec<LayoutJob>]) {
    let longest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.text.chars().count()).max()
    };
    let mut widths: Vec<_> =
        (0..).map_while(longest).map(|letters| letters.clamp(6, 70) as f32 * 7.6 + 14.0).collect();
    let room = ui.available_width() - 8.0 * widths.len() as f32 - 12.0;
    let squeeze = (room / widths.iter().sum::<f32>()).min(1.0);
    for width in &mut widths {
        *width *= squeeze;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, row) in rows.iter().enumerate() {
            let fill = if index % 2 == 0 { theme::TINT.gamma_multiply(0.7) } else { theme::PAPER };
            egui::Frame::new().fill(fill).inner_margin(vec2(6.0, 3.0)).show(ui, |ui| {
                ui.horizontal_top(|ui| show_row(ui, row, &widths));
            });
        }
    });
    ui.add_space(4.0);
}

fn show_row(ui: &mut Ui, cells: &[LayoutJob], widths: &[f32]) {
    for (cell, &width) in cells.iter().zip(widths) {
        ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
            ui.set_min_width(width);
            ui.label(cell.clone());
        });
    }
}

fn parse(markdown: &str) -> Vec<ManualBlock> {
    let plain =
        TextFormat { line_height: Some(22.0), ..TextFormat::simple(theme::text_font(18.0), theme::INK) };
    let styled = |font_id: FontId, color| TextFormat { font_id, color, ..plain.clone() };
    let mut blocks = Vec::new();
    let mut rows = Vec::new();
    let mut row = Vec::new();
    let mut text = LayoutJob::default();
    let mut format = plain.clone();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(words) | Event::Code(words) => text.append(&words, 0.0, format.clone()),
            Event::SoftBreak => text.append(" ", 0.0, format.clone()),
            Event::Start(Tag::Heading { level, .. }) => {
                format = styled(
                    theme::caps_font(if level == HeadingLevel::H1 { 27.0 } else { 22.0 }),
                    theme::NAVY,
                );
            }
            Event::Start(Tag::Emphasis | Tag::TableHead) => {
                format = styled(theme::italic_font(18.0), theme::INK)
            }
            Event::Start(Tag::Strong) => format = styled(theme::caps_font(18.0), theme::NAVY),
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => format = plain.clone(),
            Event::End(TagEnd::Heading(_)) => {
                blocks.push(ManualBlock::Heading(std::mem::take(&mut text)));
                format = plain.clone();
            }
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) => {
                blocks.push(ManualBlock::Text(std::mem::take(&mut text)))
            }
            Event::End(TagEnd::Item) => blocks.push(ManualBlock::Bullet(std::mem::take(&mut text))),
            Event::End(TagEnd::TableCell) => row.push(std::mem::take(&mut text)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                rows.push(std::mem::take(&mut row));
                format = plain.clone();
            }
            Event::End(TagEnd::Table) => blocks.push(ManualBlock::Table(std::mem::take(&mut rows))),
            _ => {}
        }
    }
    blocks
}

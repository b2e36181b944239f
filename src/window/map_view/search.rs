//! Finding a place on the map by its name or number.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use crate::files::names;
use crate::map::{Hex, Map};
use crate::window::{probe, theme};

const MOST_MATCHES: usize = 8;

/// The box for finding a place or a force by name.
#[derive(Default)]
pub struct PlaceSearch {
    typed: String,
}

impl PlaceSearch {
    /// Searches the map's places and `others`, such as forces. Returns the hex that the player picks.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        map: &'a Map,
        others: impl Iterator<Item = (&'a str, Hex)>,
    ) -> Option<Hex> {
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.typed)
                .hint_text("Find a place")
                .desired_width(110.0)
                .char_limit(60)
                .margin(4),
        );
        field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, "Find a place"));
        probe::mark(ui.ctx(), || "search".into(), field.rect.center());
        if ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::F))) {
            field.request_focus();
        }
        let wanted = names::fold(&self.typed);
        if wanted.is_empty() {
            return None;
        }
        let named = map
            .places()
            .chain(others)
            .filter_map(|(name, hex)| Some((names::fold(name).find(&wanted)?, name.to_owned(), hex)));
        let mut matches: Vec<_> =
            named.chain(map.parse_hex(&self.typed).ok().map(|hex| (0, map.name_of(hex), hex))).collect();
        matches.sort();
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut picked = matches.first().filter(|_| entered).map(|best| best.2);
        theme::over_the_map(
            ui,
            "matches",
            (egui::Align2::RIGHT_TOP, field.rect.right_bottom() + egui::vec2(4.0, 10.0)),
            6,
            |ui| {
                ui.set_min_width(180.0);
                for (_, name, hex) in matches.iter().take(MOST_MATCHES) {
                    picked = theme::link(ui, &format!("{name}, {}", map.number(*hex)))
                        .clicked()
                        .then_some(*hex)
                        .or(picked);
                }
                if matches.is_empty() {
                    ui.label(theme::aside("Nothing has that name."));
                }
            },
        );
        let is_given_up = ui.input(|input| input.key_pressed(Key::Escape))
            || (!field.has_focus() && ui.input(|input| input.pointer.any_click()));
        if picked.is_some() || is_given_up {
            self.typed.clear();
        }
        picked
    }
}

//! The menu and the keys that every campaign has.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::app::Request;
use super::theme;

/// Laid out from the right, with the campaign's `own` items in the middle of the menu.
pub fn show<Wish>(
    ui: &mut Ui,
    own: impl IntoIterator<Item = (&'static str, Wish)>,
    ask: fn(Request) -> Wish,
) -> Option<Wish> {
    let asking = |(label, request)| (label, ask(request));
    let files = [("Save", Request::Save), ("Save as…", Request::SaveAs), ("Load…", Request::ChooseSave)];
    let rest = [
        ("Settings…", Request::Settings),
        ("Keys", Request::Keys),
        ("Title screen", Request::Title),
        ("Quit", Request::Quit),
    ];
    let mut chosen = None;
    egui::Popup::menu(&theme::link(ui, "Menu")).show(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(14.0, 5.0);
        for (label, wish) in files.map(asking).into_iter().chain(own).chain(rest.map(asking)) {
            chosen = theme::link(ui, label).clicked().then_some(wish).or(chosen.take());
        }
    });
    theme::link(ui, "Rules").clicked().then(|| ask(Request::Manual)).or(chosen)
}

pub fn shortcuts(ui: &Ui) -> Option<Request> {
    let save =
        ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::S)));
    save.then_some(Request::Save).or(ui.input(|input| input.key_pressed(Key::F1)).then_some(Request::Keys))
}

//! Fields for typing in.

use egui::{Response, Ui};

use super::{probe, theme};

/// `caption` is only for screen readers and tests.
pub fn text(ui: &mut Ui, caption: &str, text: &mut String, width: f32) -> Response {
    let field =
        ui.add(egui::TextEdit::singleline(text).id_salt(caption).desired_width(width).char_limit(500));
    field.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, format!("{caption} field"))
    });
    probe::mark(ui.ctx(), || format!("field {caption}"), field.rect.center());
    field
}

pub fn line(ui: &mut Ui, caption: &str, value: &mut String) -> Response {
    theme::fact(ui, caption, |ui| text(ui, caption, value, f32::INFINITY))
}

/// Left blank, it is `None`.
pub fn optional(ui: &mut Ui, caption: &str, value: &mut Option<String>) {
    let mut typed = value.clone().unwrap_or_default();
    if line(ui, caption, &mut typed).changed() {
        *value = Some(typed).filter(|typed| !typed.is_empty());
    }
}

/// For a name that other things go by. It is given to `rename` at each key, and shown as typed while it is refused.
pub fn checked(
    ui: &mut Ui,
    caption: &str,
    owner: impl std::fmt::Debug,
    present: &str,
    rename: impl FnOnce(&str) -> Result<(), String>,
) -> Response {
    let id = egui::Id::new(format!("{caption} {owner:?}"));
    let (mut typed, mut refusal) =
        ui.data(|data| data.get_temp::<(String, Option<String>)>(id)).unwrap_or((present.into(), None));
    let field = ui.push_id(id, |ui| line(ui, caption, &mut typed)).inner;
    if field.changed() {
        refusal = rename(typed.trim()).err();
    }
    refusal.iter().for_each(|refusal| drop(ui.label(theme::warning(crate::files::words::sentence(refusal)))));
    let is_in_hand = field.has_focus();
    ui.data_mut(|data| {
        if is_in_hand {
            data.insert_temp(id, (typed, refusal));
        } else {
            data.remove::<(String, Option<String>)>(id);
        }
    });
    field
}

/// One of the values, from a list that drops down.
pub fn menu<T: PartialEq + Clone>(
    ui: &mut Ui,
    id: impl std::hash::Hash + std::fmt::Debug,
    chosen: &mut T,
    values: &[(T, String)],
) {
    let shown = values.iter().find(|(value, _)| value == chosen).map_or("…", |(_, label)| label);
    egui::ComboBox::from_id_salt(id)
        .selected_text(shown)
        .show_ui(ui, |ui| theme::choice(ui, chosen, values.iter().cloned()));
}

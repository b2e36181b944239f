//! The editor's fields for the effects of an event, or of one of its choices.

use egui::{DragValue, Ui};

use super::aims::{self, ScenarioMenus, first};
use super::generals;
use crate::rules::bailey::measures::{Percent, Points};
use crate::rules::bailey::scenario_events::EventEffect;
use crate::window::{fields, theme};

pub fn list(ui: &mut Ui, effects: &mut Vec<EventEffect>, menus: &ScenarioMenus) {
    let arrive =
        EventEffect::Arrive { pieces: "4 foot, 1 horse".into(), at: None, name: None, general: None };
    let kinds = [
        (arrive, "Troops arrive"),
        (EventEffect::Leave(Points::whole(200)), "Troops leave"),
        (EventEffect::Joins(first(&menus.countries)), "A neutral joins"),
        (EventEffect::Quits(first(&menus.countries)), "A country quits"),
        (EventEffect::Subsidy(100), "The levy changes"),
        (EventEffect::Sickness(Percent::whole(5)), "Sickness"),
        (EventEffect::Rest, "The main army halts"),
        (EventEffect::Flood { near: None, weeks: 2 }, "A flood"),
        (EventEffect::General(generals::unnamed()), "A general joins"),
        (EventEffect::Recall(String::new()), "A general is recalled"),
        (EventEffect::Score(1), "The score changes"),
        (EventEffect::NewAim(menus.new_aim()), "A new aim"),
        (EventEffect::AimWorth { aim: first(&menus.aims), points: 0 }, "An aim's worth changes"),
    ];
    let mut row = 0;
    effects.retain_mut(|effect| {
        row += 1;
        let shown = ui.push_id(("effect", row), |ui| {
            let remove = ui.horizontal(|ui| {
                aims::kind_menu(ui, effect, &kinds);
                theme::link(ui, "×")
            });
            ui.indent("fields", |ui| edit(ui, effect, menus));
            remove.inner
        });
        !shown.inner.clicked()
    });
    if theme::link(ui, "Add an effect").clicked() {
        effects.push(kinds[0].0.clone());
    }
}

fn edit(ui: &mut Ui, effect: &mut EventEffect, menus: &ScenarioMenus) {
    match effect {
        EventEffect::Arrive { pieces, at, name, general } => {
            fields::line(ui, "Troops", pieces);
            fields::optional(ui, "At", at);
            fields::optional(ui, "As a force", name);
            fields::ticked(ui, "Under", general, generals::unnamed(), |ui, it| {
                generals::edit(ui, "General", it)
            });
        }
        EventEffect::Leave(points) => aims::troop_points(ui, points),
        EventEffect::Joins(country) | EventEffect::Quits(country) => {
            fields::menu(ui, "country", country, &menus.countries);
        }
        EventEffect::Subsidy(points) => {
            ui.add(DragValue::new(points).suffix(" points"));
        }
        EventEffect::Sickness(share) => {
            let mut number = share.fraction() as u8;
            if ui.add(DragValue::new(&mut number).range(0..=100).suffix("%")).changed() {
                *share = Percent::whole(number);
            }
        }
        EventEffect::Rest => {}
        EventEffect::Flood { near, weeks } => {
            fields::optional(ui, "Near", near);
            ui.add(DragValue::new(weeks).range(1..=u8::MAX).suffix(" weeks"));
        }
        EventEffect::General(general) => {
            ui.horizontal(|ui| generals::edit(ui, "General", general));
        }
        EventEffect::Recall(name) => {
            fields::line(ui, "General", name);
        }
        EventEffect::Score(points) => {
            ui.add(DragValue::new(points).suffix(" points"));
        }
        EventEffect::NewAim(aim) => aims::edit(ui, aim, menus),
        EventEffect::AimWorth { aim, points } => {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            fields::menu(ui, "aim", aim, &menus.aims);
            ui.add(DragValue::new(points).suffix(" points"));
        }
    }
    ui.add(egui::Label::new(theme::aside(effect.describe())).wrap());
}

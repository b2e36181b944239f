//! The panel that puts an event's two choices to the player.

use egui::Ui;

use crate::rules::bailey::decisions::DecisionAnswer;
use crate::rules::bailey::scenario_events::{self, ScenarioEvent};
use crate::window::theme;

pub fn show(ui: &mut Ui, event: &ScenarioEvent) -> Option<DecisionAnswer> {
    ui.label(theme::heading(&event.name).color(theme::NAVY));
    ui.label(&event.text);
    if !event.effects.is_empty() {
        ui.label(theme::aside(format!("Either way: {}", scenario_events::describe(&event.effects))));
    }
    let mut answer = None;
    for choice in &event.choices {
        ui.add_space(4.0);
        if theme::wide_button(ui, &choice.name, false).clicked() {
            answer = Some(DecisionAnswer::EventChoice(choice.name.clone()));
        }
        ui.label(theme::aside(scenario_events::describe(&choice.effects)));
    }
    answer
}

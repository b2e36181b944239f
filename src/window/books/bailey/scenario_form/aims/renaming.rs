//! Keeping the events that refer to an aim, an event or a choice in step with its name as that is retyped.

use super::choices::ScenarioChoices;
use crate::files::names;
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::scenario_events::{EventEffect, ScenarioEvent};

/// The retyping that is under way in the open aim or event.
#[derive(Default)]
pub struct Renamings {
    of_an_aim: Renaming,
    of_an_event_or_choice: Renaming,
}

/// The retyping of one name. On the way it may be the same as another's, as when "News 2" loses its number. The
/// references then wait, since they could not afterwards be told from those to the other.
#[derive(Default)]
struct Renaming {
    /// The name that the references still have, while they wait.
    waiting: Option<String>,
}

impl Renamings {
    /// Updates the references to any name that has changed since `before` was made.
    pub fn follow(&mut self, scenario: &mut ScenarioEntries, before: &ScenarioChoices) {
        let texts: Vec<_> = scenario.all_aims().map(|aim| aim.text.clone()).collect();
        let names: Vec<_> = scenario.events.iter().flat_map(ScenarioEvent::names).cloned().collect();
        let aim_renamed = self.of_an_aim.old_and_new(&before.aims, &texts);
        let event_renamed = self.of_an_event_or_choice.old_and_new(&before.events_and_choices, &names);
        let follow = |reference: &mut String, renamed: &Option<(String, &str)>| {
            if let Some((old, new)) = renamed
                && names::same(old, reference)
            {
                *reference = new.to_string();
            }
        };
        for event in &mut scenario.events {
            event.when.after.iter_mut().for_each(|after| follow(after, &event_renamed));
            for effect in event.all_effects_mut() {
                if let EventEffect::AimWorth { aim, .. } = effect {
                    follow(aim, &aim_renamed);
                }
            }
        }
    }
}

impl Renaming {
    /// The name that references have and the one that they should take, if one differs between the two lists.
    fn old_and_new<'a>(&mut self, before: &[String], after: &'a [String]) -> Option<(String, &'a str)> {
        if before.len() != after.len() {
            return None;
        }
        let is_unique =
            |name: &str, all: &[String]| all.iter().filter(|other| names::same(other, name)).count() == 1;
        let (old, new) = before.iter().zip(after).find(|(old, new)| old != new)?;
        let old = if is_unique(old, before) { old.clone() } else { self.waiting.take()? };
        if is_unique(new, after) {
            Some((old, new))
        } else {
            self.waiting = Some(old);
            None
        }
    }
}

//! Warnings about what a change in the editor would break, for the user to confirm.

use crate::files::english;
use crate::map::{MapDraft, MapFeatureKind};
use crate::rules::bailey::ScenarioEntries;
use crate::rules::contest::TwoSidedScenario;
use crate::rules::editing::EditorDocument;

/// On a map with more hexes than this, searching for unreachable fortresses after each stroke would be too slow.
/// The background check still finds them.
const MOST_HEXES_SEARCHED: usize = 12_000;

/// Describes the faults that `after` has and `before` had not, in the layers that are drawn later than `layer`.
/// With no `layer`, every layer counts.
pub fn to_the_map(before: &MapDraft, after: &MapDraft, layer: Option<MapFeatureKind>) -> Vec<String> {
    let is_small = usize::from(after.columns) * usize::from(after.rows) <= MOST_HEXES_SEARCHED;
    let faults_of = |draft: &MapDraft| {
        let mut faults = draft.faults();
        if is_small {
            faults.extend(draft.map().fortresses_out_of_reach());
        }
        faults
    };
    let mut new_faults = faults_of(after);
    new_faults.retain(|fault| layer.is_none_or(|layer| fault.layer > layer));
    if !new_faults.is_empty() {
        let old_faults = faults_of(before);
        new_faults.retain(|fault| !old_faults.contains(fault));
    }
    new_faults
        .into_iter()
        .map(|fault| format!("{}: {}", after.number(fault.hex), english::sentence(fault.cause)))
        .collect()
}

/// Removes from `after`'s scenario the places that are no longer on its map, and describes each loss.
pub fn to_the_scenario(before: &EditorDocument, after: &mut EditorDocument) -> Vec<String> {
    match (before, after) {
        (_, EditorDocument::TwoSided { draft, scenario }) => to_the_regions(before.draft(), draft, scenario),
        (
            EditorDocument::HorseAndMusket { draft: old_draft, scenario: old_scenario },
            EditorDocument::HorseAndMusket { draft, scenario },
        ) => to_the_countries(old_draft, old_scenario, draft, scenario),
        _ => Vec::new(),
    }
}

fn to_the_regions(old_draft: &MapDraft, draft: &MapDraft, scenario: &mut TwoSidedScenario) -> Vec<String> {
    let mut warnings = Vec::new();
    for site in old_draft.sites.iter().filter(|site| draft.site_named(&site.name).is_none()) {
        if let Some(region) = scenario.region_of(&site.name) {
            warnings.push(format!("{} would lose {}.", scenario.regions[region].name, site.name));
            scenario.cede(&site.name, None);
        }
    }
    warnings
}

fn to_the_countries(
    old_draft: &MapDraft,
    old: &ScenarioEntries,
    draft: &MapDraft,
    new: &mut ScenarioEntries,
) -> Vec<String> {
    let mut warnings = Vec::new();
    for site in old_draft.fortresses().filter(|site| draft.site_named(&site.name).is_none()) {
        if let Some(holder) = old.holder_of(&site.name) {
            warnings
                .push(format!("{} would lose {}, and its garrison.", old.countries[holder].name, site.name));
            new.cede(&site.name, None);
        }
    }
    let placeless = new.forces.iter().filter(|force| force.hex.is_empty() && !old.forces.contains(force));
    warnings.extend(placeless.map(|force| format!("{} would have no place.", force.name)));
    warnings
}

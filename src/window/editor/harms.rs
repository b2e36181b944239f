//! What a change would break.

use crate::files::words;
use crate::map::Layer;
use crate::rules::work::Work;

/// The search for stranded fortresses would hold up a stroke on a larger map, which leaves it to the list of problems.
const MOST_HEXES_SEARCHED: usize = 12_000;

/// New faults in the layers after `layer`, or in any if there is none.
pub fn to_the_map(before: &Work, after: &Work, layer: Option<Layer>) -> Vec<String> {
    let is_searched = usize::from(after.map.columns) * usize::from(after.map.rows) <= MOST_HEXES_SEARCHED;
    let faults = |work: &Work| {
        let stranded = if is_searched { work.map.map().fortresses_out_of_reach() } else { Vec::new() };
        [work.map.faults(), stranded].concat()
    };
    let mut fresh: Vec<_> = faults(after).into_iter().filter(|fault| Some(fault.layer) > layer).collect();
    if !fresh.is_empty() {
        let known = faults(before);
        fresh.retain(|fault| !known.contains(fault));
    }
    fresh
        .into_iter()
        .map(|it| format!("{}: {}", after.map.number(it.hex), words::sentence(it.cause)))
        .collect()
}

/// Takes from their countries the fortresses that are gone, and says so.
pub fn to_the_scenario(before: &Work, after: &mut Work) -> Vec<String> {
    if let Some(script) = &mut after.script {
        let gone = before.map.sites.iter().filter(|site| after.map.site_named(&site.name).is_none());
        let mut harm = |name: &str| {
            let region = script.region_of(name)?;
            script.cede(name, None);
            Some(format!("{} would lose {name}.", script.regions[region].name))
        };
        return gone.filter_map(|site| harm(&site.name)).collect();
    }
    let (Some(old), Some(new)) = (&before.scenario, &mut after.scenario) else { return Vec::new() };
    let mut harms = Vec::new();
    for site in before.map.fortresses().filter(|site| after.map.site_named(&site.name).is_none()) {
        if let Some(holder) = old.holder_of(&site.name) {
            harms.push(format!("{} would lose {}, and its garrison.", old.countries[holder].name, site.name));
            new.cede(&site.name, None);
        }
    }
    let placeless = new.forces.iter().filter(|force| force.hex.is_empty() && !old.forces.contains(force));
    harms.extend(placeless.map(|force| format!("{} would have no place.", force.name)));
    harms
}

//! A scenario as the new-campaign screen shows it.

use super::chart_view::MapCamera;
use crate::campaign::HouseRuleSwitch;
use crate::chart::Livery;
use crate::files::names::Name;

/// A scenario as the new-campaign screen shows it.
pub struct ScenarioPreview {
    pub title: Name,
    pub briefing: String,
    pub countries: Vec<CountryPreview>,
    pub switches: Vec<HouseRuleSwitch>,
    pub chart: MapCamera,
}

/// One of the countries that a player can choose on the new-campaign screen.
pub struct CountryPreview {
    pub name: Name,
    pub alliance: Option<Name>,
    pub livery: Livery,
    pub summary: String,
}

//! Each rule book's own panels.

mod areas;
pub mod bailey;
pub mod contest;
mod couriers;
mod districts;
mod pretender;

pub use bailey::{ScenarioForm, first_campaign, paint_forces};

use self::contest::TwoSidedBookPanels;
use super::manual;
use super::preview::ScenarioPreview;
use super::session::{HotseatState, RuleBookPanels};
use crate::campaign::{CampaignSetup, Host};
use crate::rules::contest::{TwoSidedCampaign, TwoSidedRuleBookKind};
use crate::rules::{self, Scenario};

/// How to make one rule book's panels and its preview.
struct BookPanelFactory {
    panels: fn(&Host, &HotseatState) -> Box<dyn RuleBookPanels>,
    preview: fn(&Host) -> ScenarioPreview,
}

impl BookPanelFactory {
    fn of(host: &Host) -> Self {
        let two_sided = Self::two_sided::<rules::districts::War>(host)
            .or_else(|| Self::two_sided::<rules::areas::War>(host))
            .or_else(|| Self::two_sided::<rules::pretender::War>(host))
            .or_else(|| Self::two_sided::<rules::couriers::War>(host));
        two_sided.unwrap_or(Self {
            panels: |host, keyboard| Box::new(bailey::HorseAndMusketPanels::new(host, keyboard)),
            preview: bailey::preview,
        })
    }

    fn two_sided<S: contest::TwoSidedRuleBookPanels>(host: &Host) -> Option<Self> {
        host.is_under::<TwoSidedCampaign<S>>().then_some(Self {
            panels: |host, keyboard| Box::new(TwoSidedBookPanels::<S>::new(host, keyboard)),
            preview: contest::preview::<S>,
        })
    }
}

pub fn panels(host: &Host, keyboard: &HotseatState) -> Box<dyn RuleBookPanels> {
    (BookPanelFactory::of(host).panels)(host, keyboard)
}

/// Every rule book's pages, for when no campaign is open.
pub fn whole_manual() -> Vec<(&'static str, String)> {
    let others = TwoSidedRuleBookKind::ALL.iter().map(|book| (book.spelling(), book.rulebook()));
    bailey::manual(&rules::bailey::tables::Tables::standard())
        .into_iter()
        .chain([("Other campaigns", manual::CONTESTS.into())])
        .chain(others)
        .collect()
}

impl ScenarioPreview {
    pub fn of(scenario: &Scenario) -> Result<Self, String> {
        let host = scenario.start(&CampaignSetup::default())?;
        Ok((BookPanelFactory::of(&host).preview)(&host))
    }
}

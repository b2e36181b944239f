//! A running Horse & Musket campaign: handing in orders, answering decisions and playing the week.

mod briefing;
mod campaign;
mod history;
mod shares;
mod table_battles;

use std::ops::Range;

use bevy_ecs::world::World;

use super::decisions::{Decision, DecisionAnswer, DecisionSubject, PendingDecisions};
use super::dispatches::{self, DispatchWithAnimation, DispatchWriter};
use super::orders::{OrderSheet, Refusal};
use super::phases;
use super::scenario::Scenario;
use super::sheets::SheetStamp;
use super::step::WeekStep;
use super::view::View;
use super::world::state::SavedCampaign;
use super::world::{BoardResource, CountryStates, EventJournal, FormerAlliances, TurnCursor};
use crate::campaign::shelf::ScenarioText;
use crate::campaign::{
    Campaign, CampaignSetup, CountryController, CountryId, RuleBook, Viewer, WhyPlayStopped,
};
use crate::files::Problems;

/// A Horse & Musket campaign. Its true state is private to this rule book, and it gives out only views.
pub struct Game {
    pub(in crate::rules::bailey) world: World,
}

impl Game {
    pub fn hand_in(&mut self, country: CountryId, sheet: OrderSheet) -> Result<(), Refusal> {
        self.check_open_for_orders(country)?;
        let view = self.view(Viewer::of(country));
        view.working_copy(country).apply(&sheet)?;
        view.check_letters(country, &sheet.letters)?;
        self.world.resource_mut::<CountryStates>()[country].sheet = sheet;
        Ok(())
    }

    fn orders_handed_in(&self, country: CountryId) -> &OrderSheet {
        &self.world.resource::<CountryStates>()[country].sheet
    }

    /// Whether the country's player has finished this week's orders, and passed the keyboard on.
    pub fn has_sent_orders(&self, country: CountryId) -> bool {
        self.world.resource::<CountryStates>()[country].has_sent_orders
    }

    pub fn set_orders_sent(&mut self, country: CountryId, is_sent: bool) {
        self.world.resource_mut::<CountryStates>()[country].has_sent_orders = is_sent;
    }

    /// Gives every player a turn at the keyboard again.
    pub fn clear_orders_sent(&mut self) {
        for country in self.board().clone().country_ids() {
            self.set_orders_sent(country, false);
        }
    }

    pub fn answer(&mut self, country: CountryId, id: u32, answer: DecisionAnswer) -> Result<(), Refusal> {
        if self.briefed().is_some() {
            return Err(Refusal::OnlyABriefing);
        }
        let board = self.board().clone();
        self.world.resource_mut::<PendingDecisions>().answer(country, id, answer, &board)
    }

    /// The viewer's dispatches from `bookmark` on, each with the details that the window needs to animate it.
    pub fn reports(&self, viewer: Viewer, bookmark: usize) -> Vec<DispatchWithAnimation> {
        self.reports_among(viewer, bookmark..self.bookmark())
    }

    /// Each entry is told with the secrets that the viewer shared when it happened.
    fn reports_among(&self, viewer: Viewer, entries: Range<usize>) -> Vec<DispatchWithAnimation> {
        let EventJournal(journal, former_alliances) = self.world.resource();
        let teller = self.teller(viewer);
        let teller_then = |former: &FormerAlliances| {
            let side = viewer.country().and_then(|country| former.sides.get(country.index()));
            (former.until, side.map_or(teller, |&side| teller.with_allies(side)))
        };
        let mut reports = Vec::new();
        let mut start = entries.start;
        for (until, teller) in former_alliances.iter().map(teller_then).chain([(entries.end, teller)]) {
            let end = until.min(entries.end);
            let period = journal.0.get(start..end).unwrap_or_default();
            reports
                .extend(dispatches::report(&teller, period.iter().filter(|it| viewer.is_among(it.audience))));
            start = start.max(end);
        }
        reports
    }

    fn board(&self) -> &BoardResource {
        self.world.resource()
    }

    fn cursor(&self) -> TurnCursor {
        *self.world.resource()
    }

    fn teller(&self, viewer: Viewer) -> DispatchWriter<'_> {
        DispatchWriter::new(self.board(), self.world.resource(), viewer)
    }

    fn check_open_for_orders(&self, country: CountryId) -> Result<(), Refusal> {
        match (self.cursor().step, self.world.resource::<CountryStates>()[country].seat) {
            (WeekStep::Over, _) => Err(Refusal::CampaignOver),
            (_, CountryController::Computer(_)) => {
                Err(Refusal::NotAPlayer(self.board().country(country).name.clone()))
            }
            (WeekStep::Orders, CountryController::Player) => Ok(()),
            _ => Err(Refusal::WeekUnderWay),
        }
    }

    /// A country answers its own decisions, and either side may answer for a battle.
    fn may_answer(&self, country: CountryId, decision: &Decision) -> bool {
        match &decision.question {
            DecisionSubject::Battle(it) => it.side_of(self.world.resource(), country).is_some(),
            _ => decision.country == country,
        }
    }

    fn stamp(&self, country: CountryId) -> SheetStamp {
        let country = self.board().country(country).name.clone();
        SheetStamp { campaign: self.name(), week: self.cursor().date.to_string(), country }
    }

    /// Runs steps until the week ends or a player is needed.
    pub(in crate::rules::bailey) fn run(&mut self, auto: bool) -> WhyPlayStopped {
        if self.briefed().is_some() {
            return WhyPlayStopped::Waiting;
        }
        let board = self.board().clone();
        self.clear_orders_sent();
        loop {
            for decision in
                self.world.resource_mut::<PendingDecisions>().0.iter_mut().filter(|it| it.answer.is_none())
            {
                if !auto {
                    return WhyPlayStopped::Waiting;
                }
                decision.answer = Some(decision.question.default_answer(&board));
            }
            phases::run_step(&mut self.world);
            match self.cursor().step {
                WeekStep::Orders => return WhyPlayStopped::TurnPlayed,
                WeekStep::Over => return WhyPlayStopped::Over,
                _ => {}
            }
        }
    }
}

impl RuleBook for Game {
    const NAME: &str = "HorseAndMusket";
    type Scenario = Scenario;
    type State = SavedCampaign;
    type View = View;

    fn read_scenario(file: &ScenarioText) -> Result<(Scenario, Problems), Problems> {
        Scenario::read(file)
    }

    fn start(scenario: &Scenario, setup: &CampaignSetup) -> Result<Self, String> {
        Ok(Self { world: scenario.set_up(setup)? })
    }

    fn state(&self) -> SavedCampaign {
        SavedCampaign::of(&self.world)
    }

    fn migrate(state: &mut serde_json::Value, _format: u32) {
        crate::rules::bailey::world::migration::migrate(state);
    }

    fn restore(state: SavedCampaign, file: &str) -> Result<Self, Problems> {
        let mut world = state.into_world(file)?;
        phases::restate_contacts(&mut world);
        Ok(Self { world })
    }

    fn view(&self, viewer: Viewer) -> View {
        shares::limit_to_the_share(View::of(&self.world, viewer), viewer)
    }
}

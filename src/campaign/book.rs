//! The seam between a rule book and everything that is written once for all of them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::shelf::ScenarioFile;
use super::{Controller, CountryId, Dispatch, Level, Position, Seating, Tally, Viewer, Waiting, Weight};
use crate::chart::Scene;
use crate::files::sheet::Table;
use crate::files::words::{Name, spelt_enum};
use crate::files::{Problems, Source, words};
use crate::paper::{Document, Page, Size};

const MOST_QUIET_TURNS: u32 = 48;

/// Who plays what in a new campaign.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub seed: u64,
    /// By country name. The computer plays the rest.
    pub seats: Vec<(String, Controller)>,
    /// House rules turned on or off, by name. The rest stay as the scenario has them.
    pub switches: Vec<(String, bool)>,
}

/// A house rule that is only on or off.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub name: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
    pub is_on: bool,
}

impl Setup {
    pub fn seat_of(&self, country: &str) -> Controller {
        let chosen = self.seats.iter().find(|(name, _)| words::same(name, country));
        chosen.map_or(Controller::Computer(Level::General), |(_, seat)| *seat)
    }

    pub fn check<'a>(&self, countries: impl Iterator<Item = &'a str> + Clone) -> Result<(), String> {
        for (name, seat) in &self.seats {
            if !countries.clone().any(|country| words::same(country, name)) {
                return Err(words::unknown("country", name, countries));
            }
            if self.seat_of(name) != *seat {
                return Err(format!("{name} is given two different seats"));
            }
        }
        Ok(())
    }
}

spelt_enum! {
    #[derive(Default)]
    Printable as "thing to print" { #[default] Map, Counters, Orders, BlankOrders, Reference, Briefing, Battle, Gazette, History }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PrintJob {
    pub what: Printable,
    pub paper: Size,
    /// A map goes over as many sheets as it needs, an inch to a hex.
    pub is_tiled: bool,
}

/// How one run of [`Campaign::play`] is conducted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Umpiring {
    /// Every open decision takes its default.
    pub auto: bool,
    pub every_die: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The turn is over, and the next awaits orders.
    TurnPlayed,
    /// A player must decide something first.
    Waiting,
    Over,
}

/// A campaign under any rule book, as the commands use it.
pub trait Campaign: Send {
    /// The title and a number, which tell this campaign from any other.
    fn name(&self) -> String;

    fn seats(&self) -> Vec<Seating>;
    /// Of its map's fortresses and towns.
    fn place_names(&self) -> Vec<Name>;

    /// Whether it is between turns.
    fn awaits_orders(&self) -> bool;
    /// Plays one turn, or the rest of a paused one.
    fn play(&mut self, umpiring: Umpiring) -> Progress;
    fn waiting(&self, viewer: Viewer) -> Vec<Waiting>;
    fn decide(&mut self, country: CountryId, id: u32, answer: &str) -> Result<(), String>;
    /// The country's order sheet: all of it, or the forces that one of its players leads.
    fn sheet_for(&self, country: CountryId, player: Option<&str>) -> Result<Table, String>;
    fn hand_in_sheet_for(
        &mut self,
        country: CountryId,
        player: Option<&str>,
        sheet: &Source,
    ) -> Result<(), Problems>;
    /// The form for the result of a battle that has gone to the table.
    fn result_form(&self, country: CountryId, id: u32) -> Result<Table, String>;
    /// Checks a filled form and says what follows from it. Only with `apply` does that answer the decision.
    fn enter_result(
        &mut self,
        country: CountryId,
        id: u32,
        form: &Source,
        apply: bool,
    ) -> Result<Vec<String>, Problems>;
    /// Makes one of the umpire's changes, given as its verb and what follows that, and says what was done.
    fn amend(&mut self, words: &[&str]) -> Result<String, String>;
    /// A save that holds only what the country knows, and cannot be played on.
    fn briefing(&self, country: CountryId) -> Vec<u8>;
    /// Whose it is, if this is such a save.
    fn briefed(&self) -> Option<CountryId>;
    /// The public news of the last turn.
    fn gazette(&self) -> Document;
    fn print(&self, job: PrintJob, viewer: Viewer) -> Result<Vec<Page>, String>;
    /// What the country's forces will do, a line each, so that a player can see that a sheet was understood.
    fn orders_in_brief(&self, country: CountryId) -> Vec<String>;
    /// The players who are to write orders at the same time, each with whether any are in.
    fn order_writers(&self) -> Vec<(Name, bool)>;
    /// Where the journal ends now, for a later call of [`Self::dispatches`].
    fn bookmark(&self) -> usize;

    /// See [`Journal::fingerprint`](super::Journal::fingerprint).
    fn fingerprint(&self, bookmark: usize) -> Option<u32>;
    fn dispatches(&self, viewer: Viewer, bookmark: usize) -> Vec<Dispatch>;
    fn position(&self, viewer: Viewer) -> Position;
    fn tally(&self) -> Tally;
    fn to_save(&self) -> Vec<u8>;

    fn players(&self) -> Vec<Seating> {
        self.seats().into_iter().filter(|seating| seating.seat == Controller::Player).collect()
    }

    fn seating(&self, name: &str) -> Result<Seating, String> {
        let seats = self.seats();
        let found = seats.iter().find(|seating| words::same(&seating.name, name)).cloned();
        found.ok_or_else(|| words::unknown("country", name, seats.iter().map(|seating| &*seating.name)))
    }
}

/// Plays turns until a player has news or a decision; with no players, until there is any news.
pub fn play_until_news(
    game: &mut dyn Campaign,
    mut play_a_turn: impl FnMut(&mut dyn Campaign) -> Progress,
) -> Progress {
    let mut readers: Vec<_> = game.players().into_iter().map(|it| Viewer::of(it.country)).collect();
    if readers.is_empty() {
        readers.push(Viewer::Umpire);
    }
    for _ in 0..MOST_QUIET_TURNS {
        let bookmark = game.bookmark();
        let progress = play_a_turn(game);
        let has_news =
            |reader: &Viewer| game.dispatches(*reader, bookmark).iter().any(|it| it.weight > Weight::Routine);
        if progress != Progress::TurnPlayed || readers.iter().any(has_news) {
            return progress;
        }
    }
    Progress::TurnPlayed
}

/// A set of campaign rules, with the types that are its own.
pub trait RuleBook: Campaign + Sized + 'static {
    /// As scenarios and saves spell it after `rules:`.
    const NAME: &str;
    /// A checked scenario, ready to start any number of campaigns.
    type Scenario: Sync;
    /// A whole campaign as plain data.
    type State: Serialize + DeserializeOwned + Send + 'static;
    /// What one viewer knows. Players, computer countries and the chart get nothing else.
    type View;

    /// The scenario and its warnings.
    fn read_scenario(file: &ScenarioFile) -> Result<(Self::Scenario, Problems), Problems>;
    fn start(scenario: &Self::Scenario, setup: &Setup) -> Result<Self, String>;
    fn state(&self) -> Self::State;
    /// Brings the state in a save of an earlier format up to date.
    fn migrate(state: &mut serde_json::Value, format: u32);
    /// `file` is only for naming problems.
    fn restore(state: Self::State, file: &str) -> Result<Self, Problems>;
    fn view(&self, viewer: Viewer) -> Self::View;
    /// The map as it stands in that view, without its counters.
    fn scene(view: &Self::View) -> Scene;
}

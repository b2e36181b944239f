//! One campaign, as the commands and the window hold it.

use bevy_ecs::world::World;

use super::{
    board::War,
    calendar::Date,
    chronicle::Chronicle,
    decisions::{Answer, Desk},
    dispatches::{self, Report, Teller},
    events::Event,
    measures::Points,
    orders::{
        OrderSheet, Refusal,
        csv::{self, Stamp},
    },
    phases::{self, Step},
    report,
    scenario::Scenario,
    view::View,
    world::{Cursor, Log, SharedBoard, Staffs, state::State},
};
use crate::{
    campaign::{
        Campaign, CountryId, Dice, Dispatch, Loaded, Position, Progress, RuleBook, Seat, Seating, Setup,
        Tally, Umpiring, Viewer, Waiting, save, shelf::ScenarioFile,
    },
    chart::Scene,
    files::{Problem, Problems, Source},
};

pub struct Game {
    pub(super) world: World,
}

impl Game {
    pub fn hand_in(&mut self, country: CountryId, sheet: OrderSheet) -> Result<(), Refusal> {
        self.check_open_for_orders(country)?;
        let view = self.view(Viewer::Country(country));
        view.muster(country).apply(&sheet)?;
        view.check_letters(country, &sheet.letters)?;
        self.world.resource_mut::<Staffs>()[country].sheet = sheet;
        Ok(())
    }

    pub fn answer(&mut self, country: CountryId, id: u32, answer: Answer) -> Result<(), Refusal> {
        let board = self.board().clone();
        self.world.resource_mut::<Desk>().answer(country, id, answer, &board)
    }

    /// The title and a number, which tell this campaign from any other.
    pub fn name(&self) -> String {
        format!("{} #{:05}", self.board().title, self.world.resource::<Dice>().watermark() % 100_000)
    }

    /// The dispatches from `bookmark` on, with what a picture of each needs.
    pub fn reports(&self, viewer: Viewer, bookmark: usize) -> Vec<Report> {
        dispatches::report(&self.teller(viewer), self.world.resource::<Log>().0.read_by(viewer, bookmark))
    }

    /// Week by week, the points serving for each country whose numbers the viewer may know.
    pub fn strengths(&self, viewer: CountryId) -> Vec<(CountryId, Vec<(Date, Points)>)> {
        let (pages, war) = (&self.world.resource::<Chronicle>().0, self.world.resource::<War>());
        let known = self
            .board()
            .listed_countries()
            .into_iter()
            .filter(|&country| war.winner.is_some() || war.are_allied(country, viewer));
        known
            .map(|country| {
                (country, pages.iter().map(|page| (page.date, page.serving[country.index()])).collect())
            })
            .collect()
    }

    /// `None` until the war is over.
    pub fn chronicle(&self) -> Option<&Chronicle> {
        (self.cursor().step == Step::Over).then(|| self.world.resource())
    }

    fn board(&self) -> &SharedBoard {
        self.world.resource()
    }

    fn cursor(&self) -> Cursor {
        *self.world.resource()
    }

    fn teller(&self, viewer: Viewer) -> Teller<'_> {
        Teller::new(self.board(), self.world.resource(), viewer)
    }

    fn check_open_for_orders(&self, country: CountryId) -> Result<(), Refusal> {
        match (self.cursor().step, self.world.resource::<Staffs>()[country].seat) {
            (Step::Over, _) => Err(Refusal::CampaignOver),
            (_, Seat::Computer(_)) => Err(Refusal::NotAPlayer(self.board().country(country).name.clone())),
            (Step::Orders, Seat::Player) => Ok(()),
            _ => Err(Refusal::WeekUnderWay),
        }
    }

    fn stamp(&self) -> Stamp {
        Stamp { campaign: self.name(), week: self.cursor().date.to_string() }
    }

    /// Runs steps until the week ends or a player is needed.
    pub(super) fn run(&mut self, auto: bool) -> Progress {
        let board = self.board().clone();
        loop {
            for decision in self.world.resource_mut::<Desk>().0.iter_mut().filter(|it| it.answer.is_none()) {
                if !auto {
                    return Progress::Waiting;
                }
                decision.answer = Some(decision.question.default_answer(&board));
            }
            phases::run_step(&mut self.world);
            match self.cursor().step {
                Step::Orders => return Progress::TurnPlayed,
                Step::Over => return Progress::Over,
                _ => {}
            }
        }
    }
}

impl Campaign for Game {
    fn seats(&self) -> Vec<Seating> {
        let (board, war, staffs) =
            (self.board(), self.world.resource::<War>(), self.world.resource::<Staffs>());
        let seating = |country| Seating {
            country,
            name: board.country(country).name.clone(),
            alliance: war.alliance(country).clone(),
            seat: staffs[country].seat,
        };
        board.listed_countries().into_iter().map(seating).collect()
    }

    fn play(&mut self, umpiring: Umpiring) -> Progress {
        let loaded = umpiring.every_die.map(|face| Loaded { purpose: None, country: None, face });
        self.world.resource_mut::<Dice>().loaded = loaded.into_iter().collect();
        self.run(umpiring.auto)
    }

    fn waiting(&self, viewer: Viewer) -> Vec<Waiting> {
        self.world.resource::<Desk>().open().map(|decision| self.teller(viewer).waiting(decision)).collect()
    }

    fn decide(&mut self, country: CountryId, id: u32, answer: &str) -> Result<(), String> {
        let decision = self
            .world
            .resource::<Desk>()
            .open()
            .find(|it| (it.id, it.country) == (id, country))
            .ok_or(Refusal::NoSuchDecision(id).to_string())?;
        let answer = decision.question.parse(answer, self.board())?;
        self.answer(country, id, answer).map_err(|refusal| refusal.to_string())
    }

    fn sheet(&self, country: CountryId) -> String {
        csv::write(&self.view(Viewer::Country(country)), country, &self.stamp())
    }

    fn hand_in_sheet(&mut self, country: CountryId, source: &Source) -> Result<(), Problems> {
        let refused = |refusal| Problem::new(&source.name, refusal);
        self.check_open_for_orders(country).map_err(refused)?;
        let view = self.view(Viewer::Country(country));
        let sheet = csv::read(source, &view, country, &self.stamp())?;
        Ok(self.hand_in(country, sheet).map_err(refused)?)
    }

    fn orders_in_brief(&self, country: CountryId) -> Vec<String> {
        report::orders_in_brief(&self.view(Viewer::Country(country)), country)
    }

    fn bookmark(&self) -> usize {
        self.world.resource::<Log>().0.0.len()
    }

    fn dispatches(&self, viewer: Viewer, bookmark: usize) -> Vec<Dispatch> {
        self.reports(viewer, bookmark).into_iter().map(|report| report.dispatch).collect()
    }

    fn position(&self, viewer: Viewer) -> Position {
        report::position(&self.view(viewer), viewer, self.waiting(viewer))
    }

    fn tally(&self) -> Tally {
        let count = |is_it: fn(&Event) -> bool| {
            self.world.resource::<Log>().0.0.iter().filter(|it| is_it(&it.event)).count() as u32
        };
        let cursor = self.cursor();
        Tally {
            weeks: cursor.date.weeks_since(self.board().start) + u32::from(cursor.step == Step::Over),
            winner: self.world.resource::<War>().winner.clone(),
            on_points: self.world.resource::<War>().won_on_points,
            battles: count(|event| matches!(event, Event::Battle { .. })),
            fortresses_taken: count(|event| matches!(event, Event::FortressTaken { .. })),
        }
    }

    fn to_save(&self) -> Vec<u8> {
        save::encode(self)
    }
}

impl RuleBook for Game {
    const NAME: &str = "HorseAndMusket";
    type Scenario = Scenario;
    type State = State;
    type View = View;

    fn read_scenario(file: &ScenarioFile) -> Result<(Scenario, Problems), Problems> {
        Scenario::read(file)
    }

    fn start(scenario: &Scenario, setup: &Setup) -> Result<Self, String> {
        Ok(Self { world: scenario.set_up(setup)? })
    }

    fn state(&self) -> State {
        State::of(&self.world)
    }

    fn migrate(state: &mut serde_json::Value, format: u32) {
        super::world::migration::migrate(state, format);
    }

    fn restore(state: State, file: &str) -> Result<Self, Problems> {
        Ok(Self { world: state.into_world(file)? })
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(&self.world, viewer)
    }

    fn scene(view: &View) -> Scene {
        view.board.politics(|fortress| view.war.fortress(fortress).holder)
    }
}

//! One campaign, as the commands and the window hold it.

use bevy_ecs::world::World;

use super::board::War;
use super::briefing::{self, Briefed};
use super::calendar::Date;
use super::chronicle::Chronicle;
use super::decisions::{Answer, Desk, Question};
use super::dispatches::{self, Report, Teller};
use super::events::Event;
use super::measures::Points;
use super::orders::csv::{self, Command, Stamp};
use super::orders::{OrderSheet, Refusal};
use super::phases;
use super::reckoning::battle::Role;
use super::scenario::Scenario;
use super::step::Step;
use super::tabletop::result::TableResult;
use super::tabletop::{Engagement, form};
use super::view::View;
use super::world::state::State;
use super::world::{Cursor, Log, SharedBoard, Staff, Staffs};
use super::{amendments, printing, report};
use crate::campaign::shelf::ScenarioFile;
use crate::campaign::{
    Campaign, Controller, Countries, CountryId, Dice, Dispatch, Loaded, Position, PrintJob, Progress,
    RuleBook, Seating, Setup, Tally, Umpiring, Viewer, Waiting, save,
};
use crate::chart::Scene;
use crate::files::sheet::Table;
use crate::files::words::Name;
use crate::files::{Problem, Problems, Source};
use crate::paper::{Document, Page};
use crate::rules::bailey::decisions::Decision;

pub struct Game {
    pub(super) world: World,
}

impl Game {
    pub fn hand_in(&mut self, country: CountryId, sheet: OrderSheet) -> Result<(), Refusal> {
        self.check_open_for_orders(country)?;
        let view = self.view(Viewer::of(country));
        view.muster(country).apply(&sheet)?;
        view.check_letters(country, &sheet.letters)?;
        self.world.resource_mut::<Staffs>()[country].sheet = sheet;
        Ok(())
    }

    pub fn orders_handed_in(&self, country: CountryId) -> &OrderSheet {
        &self.world.resource::<Staffs>()[country].sheet
    }

    /// Whether its player has finished with the week's orders, and passed the keyboard on.
    pub fn has_sent_orders(&self, country: CountryId) -> bool {
        self.world.resource::<Staffs>()[country].has_sent_orders
    }

    pub fn set_orders_sent(&mut self, country: CountryId, is_sent: bool) {
        self.world.resource_mut::<Staffs>()[country].has_sent_orders = is_sent;
    }

    pub fn answer(&mut self, country: CountryId, id: u32, answer: Answer) -> Result<(), Refusal> {
        if self.briefed().is_some() {
            return Err(Refusal::OnlyABriefing);
        }
        let board = self.board().clone();
        self.world.resource_mut::<Desk>().answer(country, id, answer, &board)
    }

    /// A player's answer to `owner`'s decision. Once the rosters of a battle between players have been
    /// shown, it goes back to the dice only when both sides have asked.
    pub fn answer_as(
        &mut self,
        player: CountryId,
        owner: CountryId,
        id: u32,
        answer: Answer,
    ) -> Result<(), Refusal> {
        let war = self.world.resource::<War>();
        let staffs = self.world.resource::<Staffs>();
        let needs_consent = |decision: &Decision| {
            let Question::Battle(battle) = &decision.question else { return None };
            let side = [Role::Attacker, Role::Defender][battle.side_of(war, player)?];
            let enemies = &battle.arrays[side.other().index()].forces;
            let is_a_player = enemies.iter().any(|force| staffs[force.country()].seat == Controller::Player);
            (battle.is_tabled && is_a_player && battle.dice_wanted_by != Some(side.other())).then_some(side)
        };
        let is_it = |decision: &&Decision| (decision.country, decision.id) == (owner, id);
        let asking = self.world.resource::<Desk>().open().find(is_it).and_then(needs_consent);
        if asking.is_none() || self.briefed().is_some() || !matches!(answer, Answer::Dice(_)) {
            return self.answer(owner, id, answer);
        }
        for decision in self.world.resource_mut::<Desk>().0.iter_mut().filter(|it| is_it(&&**it)) {
            if let Question::Battle(battle) = &mut decision.question {
                battle.dice_wanted_by = asking;
            }
        }
        Ok(())
    }

    /// A filled form for a battle on the table, once it has passed its checks.
    pub fn read_result(&self, country: CountryId, id: u32, form: &Source) -> Result<TableResult, Problems> {
        let (_, engagement, stamp) =
            self.tabled(country, id).map_err(|cause| Problem::new(&form.name, cause))?;
        form::read(form, &engagement, self.board(), &stamp)
    }

    /// The dispatches from `bookmark` on, with what a picture of each needs.
    pub fn reports(&self, viewer: Viewer, bookmark: usize) -> Vec<Report> {
        dispatches::report(&self.teller(viewer), self.world.resource::<Log>().0.read_by(viewer, bookmark))
    }

    /// Week by week, the points serving for each country whose numbers the viewer may know.
    pub fn strengths(&self, viewer: CountryId) -> Vec<(CountryId, Vec<(Date, Points)>)> {
        let pages = &self.world.resource::<Chronicle>().0;
        let war = self.world.resource::<War>();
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

    /// Whether the country has lost its last fortress, which is public.
    pub fn is_out(&self, country: CountryId) -> bool {
        self.world.resource::<War>().is_out(country)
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
            (_, Controller::Computer(_)) => {
                Err(Refusal::NotAPlayer(self.board().country(country).name.clone()))
            }
            (Step::Orders, Controller::Player) => Ok(()),
            _ => Err(Refusal::WeekUnderWay),
        }
    }

    /// A battle on the table: whose decision it is, what `country` knows of it, and what tells its form from any other's.
    fn tabled(&self, country: CountryId, id: u32) -> Result<(CountryId, Engagement, String), String> {
        let decision = self.view(Viewer::of(country)).battles.into_iter().find(|decision| decision.id == id);
        match decision.map(|decision| (decision.country, decision.question)) {
            Some((owner, Question::Battle(it))) if it.is_tabled => {
                let stamp = format!("{}, {}, {}", self.name(), self.cursor().date, it.mark(id));
                Ok((owner, *it, stamp))
            }
            Some(_) => Err(format!("decision {id} is not on the table yet; answer it with \"table\" first")),
            None => Err(format!("no battle is waiting for that country as decision {id}")),
        }
    }

    fn take_result(&mut self, country: CountryId, id: u32, form: &Source) -> Result<Vec<String>, Problems> {
        let refused = |cause: String| Problem::new(&form.name, cause);
        let (owner, engagement, _) = self.tabled(country, id).map_err(refused)?;
        let result = self.read_result(country, id, form)?;
        let outcome = result.foretell(&engagement, self.board()).unwrap_or_default();
        self.answer(owner, id, Answer::Result(Box::new(result)))
            .map_err(|refusal| refused(refusal.to_string()))?;
        Ok(outcome)
    }

    /// Either side may answer for a battle.
    fn may_answer(&self, country: CountryId, decision: &Decision) -> bool {
        match &decision.question {
            Question::Battle(it) => it.side_of(self.world.resource(), country).is_some(),
            _ => decision.country == country,
        }
    }

    fn stamp(&self, country: CountryId) -> Stamp {
        let country = self.board().country(country).name.clone();
        Stamp { campaign: self.name(), week: self.cursor().date.to_string(), country }
    }

    /// Runs steps until the week ends or a player is needed.
    pub(super) fn run(&mut self, auto: bool) -> Progress {
        if self.briefed().is_some() {
            return Progress::Waiting;
        }
        let board = self.board().clone();
        board.country_ids().for_each(|country| self.set_orders_sent(country, false));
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
    fn name(&self) -> String {
        if let Some((_, name)) = &self.world.resource::<Briefed>().0 {
            return name.clone();
        }
        format!("{} #{:05}", self.board().title, self.world.resource::<Dice>().watermark() % 100_000)
    }

    fn place_names(&self) -> Vec<Name> {
        self.board().map.places().map(|(name, _)| name.into()).collect()
    }

    fn awaits_orders(&self) -> bool {
        self.cursor().step == Step::Orders
    }

    fn fingerprint(&self, bookmark: usize) -> Option<u32> {
        self.world.resource::<Log>().0.fingerprint(bookmark)
    }

    fn seats(&self) -> Vec<Seating> {
        let board = self.board();
        let war = self.world.resource::<War>();
        let staffs = self.world.resource::<Staffs>();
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
        let waiting = |decision: &Decision| match viewer.country() {
            Some(country) if self.may_answer(country, decision) => {
                self.teller(viewer).waiting(&Decision { country, ..decision.clone() })
            }
            _ => self.teller(viewer).waiting(decision),
        };
        self.world.resource::<Desk>().open().map(waiting).collect()
    }

    fn decide(&mut self, country: CountryId, id: u32, answer: &str) -> Result<(), String> {
        let decision = self
            .world
            .resource::<Desk>()
            .open()
            .find(|it| it.id == id && self.may_answer(country, it))
            .ok_or(Refusal::NoSuchDecision(id).to_string())?;
        let answer = decision.question.parse(answer, self.board())?;
        self.answer_as(country, decision.country, id, answer).map_err(|refusal| refusal.to_string())
    }

    fn sheet_for(&self, country: CountryId, player: Option<&str>) -> Result<Table, String> {
        let view = self.view(Viewer::of(country));
        Ok(csv::write(&view, country, &self.stamp(country), &Command::of(&view, country, player)?))
    }

    fn hand_in_sheet_for(
        &mut self,
        country: CountryId,
        player: Option<&str>,
        source: &Source,
    ) -> Result<(), Problems> {
        let refused = |refusal| Problem::new(&source.name, refusal);
        self.check_open_for_orders(country).map_err(refused)?;
        let view = self.view(Viewer::of(country));
        let command = Command::of(&view, country, player)
            .map_err(|cause| Problem::new(&source.name, cause).at("--player"))?;
        let sheet = csv::read(source, &view, country, &self.stamp(country), &command)?;
        Ok(self.hand_in(country, sheet).map_err(refused)?)
    }

    fn result_form(&self, country: CountryId, id: u32) -> Result<Table, String> {
        let (_, engagement, stamp) = self.tabled(country, id)?;
        Ok(form::write(&engagement, self.board(), &stamp))
    }

    fn enter_result(
        &mut self,
        country: CountryId,
        id: u32,
        source: &Source,
        apply: bool,
    ) -> Result<Vec<String>, Problems> {
        // A result can be replaced until the week is played on.
        let desk = self.world.resource::<Desk>().clone();
        for decision in self.world.resource_mut::<Desk>().0.iter_mut().filter(|it| it.id == id) {
            decision.answer.take_if(|answer| matches!(answer, Answer::Result(_)));
        }
        let outcome = self.take_result(country, id, source);
        if outcome.is_err() || !apply {
            self.world.insert_resource(desk);
        }
        outcome
    }

    fn amend(&mut self, words: &[&str]) -> Result<String, String> {
        if self.briefed().is_some() {
            return Err(Refusal::OnlyABriefing.to_string());
        }
        amendments::amend(&mut self.world, words)
    }

    fn briefing(&self, country: CountryId) -> Vec<u8> {
        briefing::of(self, country).to_save()
    }

    fn briefed(&self) -> Option<CountryId> {
        self.world.resource::<Briefed>().0.as_ref().map(|(country, _)| *country)
    }

    fn gazette(&self) -> Document {
        let entries = &self.world.resource::<Log>().0.0;
        let last_week = entries
            .iter()
            .rfind(|entry| matches!(entry.event, Event::Weather { .. }))
            .map(|entry| entry.date);
        let public =
            entries.iter().filter(|entry| entry.audience == Countries::ALL && Some(entry.date) >= last_week);
        printing::gazette(
            &self.view(Viewer::Umpire),
            &dispatches::report(&self.teller(Viewer::Umpire).to_the_public(), public),
        )
    }

    fn print(&self, job: PrintJob, viewer: Viewer) -> Result<Vec<Page>, String> {
        printing::print(self, job, viewer)
    }

    fn orders_in_brief(&self, country: CountryId) -> Vec<String> {
        report::orders_in_brief(&self.view(Viewer::of(country)), country)
    }

    fn order_writers(&self) -> Vec<(Name, bool)> {
        let is_writing =
            |it: &Seating| self.awaits_orders() && self.briefed().is_none() && !self.is_out(it.country);
        let are_in = |staff: &Staff| staff.has_sent_orders || staff.sheet != OrderSheet::default();
        let staffs = self.world.resource::<Staffs>();
        self.players()
            .into_iter()
            .filter(is_writing)
            .map(|it| (it.name, are_in(&staffs[it.country])))
            .collect()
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
            battles: count(|event| matches!(event, Event::Battle { .. } | Event::TableBattle { .. })),
            fortresses_taken: count(|event| matches!(event, Event::FortressTaken { .. })),
        }
    }

    fn to_save(&self) -> Vec<u8> {
        save::encoder(self)()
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

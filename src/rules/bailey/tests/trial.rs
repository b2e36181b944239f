//! Helpers for playing a test's campaign: loading its dice, giving its orders, and reading the results.

use super::table::*;
use crate::campaign::{Dice, LoadedDie};
use crate::files::SourceFile;
use crate::rules::bailey::board::{FortressState, War};
use crate::rules::bailey::orders::WorkingCopyOfForces;
use crate::rules::bailey::phases;
use crate::rules::bailey::pieces::{Arm, TroopQualityClass};
use crate::rules::bailey::reckoning::losses::WoundedOrCapturedTroops;
use crate::rules::bailey::step::WeekStep;
use crate::rules::bailey::world::{self, CountryStates, TurnCursor};

/// A campaign under test, in which forces and countries are addressed by name.
pub struct TestCampaign {
    pub game: Game,
    /// The length of the journal when the latest week began.
    pub bookmark: usize,
}

impl TestCampaign {
    pub fn country(&self, name: &str) -> CountryId {
        self.game.seating(name.split(' ').next().unwrap()).unwrap().country
    }

    pub(super) fn load(&mut self, loaded: LoadedDie) -> &mut Self {
        self.game.world.resource_mut::<Dice>().loaded.insert(0, loaded);
        self
    }

    pub fn dice(&mut self, purpose: RollPurpose, face: u8) -> &mut Self {
        self.load(LoadedDie { purpose: Some(purpose as u16), country: None, face })
    }

    pub fn die(&mut self, purpose: RollPurpose, country: &str, face: u8) -> &mut Self {
        self.load(LoadedDie { purpose: Some(purpose as u16), country: Some(self.country(country)), face })
    }

    pub fn battle_dice(&mut self, blue: u8, red: u8) -> &mut Self {
        self.die(RollPurpose::Battle, "Blue", blue).die(RollPurpose::Battle, "Red", red)
    }

    pub fn sheet(&mut self, country: &str, csv: &str) -> Result<(), String> {
        self.game
            .hand_in_sheet_for(self.country(country).into(), &SourceFile::new("orders.csv", csv))
            .map_err(|it| it.to_string())
    }

    /// Hands in a sheet with one force's orders. `cells` are its Route, Order, On contact and Rations, separated by
    /// commas.
    pub fn try_order(&mut self, force: &str, cells: &str) -> Result<(), String> {
        self.sheet(force, &format!("Force,Route,Order,On contact,Rations\n{force},{cells}"))
    }

    pub fn order(&mut self, force: &str, cells: &str) -> &mut Self {
        self.try_order(force, cells).unwrap();
        self
    }

    pub fn march(&mut self, force: &str, route: &[&str], on_contact: &str) -> &mut Self {
        self.order(force, &format!("{},,{on_contact}", route.join(" ")))
    }

    pub fn try_write(&mut self, from: &str, to: &str, letter: &str) -> Result<(), String> {
        self.sheet(from, &format!("Force,Route,Write to,Letter\n,,{to},{letter}"))
    }

    pub fn write(&mut self, from: &str, to: &str, letter: &str) -> &mut Self {
        self.try_write(from, to, letter).unwrap();
        self
    }

    /// Plays weeks in which every decision takes its default.
    pub fn weeks(&mut self, count: usize) -> &mut Self {
        self.mark_the_week();
        for _ in 0..count {
            self.game.run(true);
            assert_every_point_is_accounted_for(&self.game);
        }
        self
    }

    pub fn imprison(&mut self, country: &str, captor: &str, held: u32) -> &mut Self {
        let country = self.country(country);
        let captor = self.country(captor);
        let points = points(held.into());
        let ledger = &mut self.game.world.resource_mut::<CountryStates>().into_inner()[country].ledger;
        ledger.starting += points;
        ledger.imprison(
            captor,
            WoundedOrCapturedTroops { arm: Arm::Foot, class: TroopQualityClass::Line, points },
        );
        self
    }

    /// Frees all of a country's troops that `captor` holds, as an exchange does.
    pub fn free_prisoners(&mut self, country: &str, captor: &str) -> &mut Self {
        let [country, captor] = [country, captor].map(|name| self.country(name));
        let ledger = &mut self.game.world.resource_mut::<CountryStates>().into_inner()[country].ledger;
        ledger.release(captor, ledger.held_by(captor));
        self
    }

    /// Edits a force directly, to give it a state that would take weeks of play to reach.
    pub fn rig(&mut self, name: &str, change: impl FnOnce(&mut Force)) -> &mut Self {
        let mut force = self.force(name);
        let country = self.country(name);
        change(&mut force);
        let put = |working_copy: &mut WorkingCopyOfForces| {
            working_copy.put(force);
            Ok::<_, ()>(())
        };
        world::rearrange_forces(&mut self.game.world, country, put).unwrap();
        self
    }

    pub fn war(&mut self) -> &mut War {
        self.game.world.resource_mut::<War>().into_inner()
    }

    fn step(&self) -> WeekStep {
        self.game.world.resource::<TurnCursor>().step
    }

    fn mark_the_week(&mut self) {
        if self.step() == WeekStep::Orders {
            self.bookmark = self.game.bookmark();
        }
    }

    /// Plays until the week ends or a player must decide something.
    pub fn play(&mut self) -> WhyPlayStopped {
        self.mark_the_week();
        let progress = self.game.run(false);
        assert_every_point_is_accounted_for(&self.game);
        progress
    }

    /// Plays a whole week, and asserts that no player was asked to decide anything.
    pub fn week(&mut self) -> &mut Self {
        assert_eq!(self.play(), WhyPlayStopped::TurnPlayed, "{:?}", self.game.waiting(Viewer::Umpire));
        self
    }

    /// Plays up to the siege phase or the first decision, so that MP have not been reset and nobody has deserted.
    pub fn manoeuvre(&mut self) -> &mut Self {
        self.mark_the_week();
        while self.step() != WeekStep::Siege && self.game.waiting(Viewer::Umpire).is_empty() {
            phases::run_step(&mut self.game.world);
        }
        assert_every_point_is_accounted_for(&self.game);
        self
    }

    pub fn options(&self, country: &str) -> Vec<String> {
        let decisions = self.view(country).decisions;
        decisions.first().map(|decision| decision.question.options()).unwrap_or_default()
    }

    pub fn try_decide(&mut self, country: &str, answer: &str) -> Result<(), String> {
        let id = self.view(country).decisions.first().expect("a decision is waiting").id;
        self.game.decide(self.country(country), id, answer)
    }

    pub fn decide(&mut self, country: &str, answer: &str) -> &mut Self {
        self.try_decide(country, answer).unwrap();
        self
    }

    pub fn view(&self, country: &str) -> View {
        self.game.view(Viewer::of(self.country(country)))
    }

    pub fn find(&self, name: &str) -> Option<Force> {
        self.game.view(Viewer::Umpire).forces.into_iter().find(|force| **force.name() == *name)
    }

    pub fn force(&self, name: &str) -> Force {
        self.find(name).unwrap_or_else(|| panic!("{name} is gone: {}", self.story(None)))
    }

    pub fn hex(&self, name: &str) -> String {
        self.game.view(Viewer::Umpire).board.map.number(self.force(name).hex())
    }

    pub fn points(&self, name: &str) -> Points {
        self.force(name).points()
    }

    pub fn ledger(&self, country: &str) -> TroopLedger {
        self.game.world.resource::<CountryStates>()[self.country(country)].ledger.clone()
    }

    pub fn fortress(&self, name: &str) -> FortressState {
        let view = self.game.view(Viewer::Umpire);
        view.war.fortress(view.board.map.fortress_named(name).unwrap()).clone()
    }

    /// The scores of North and South.
    pub fn scores(&self) -> [i32; 2] {
        let scores = self.game.position(Viewer::Umpire).standing.score.unwrap();
        ["North", "South"].map(|alliance| scores[alliance])
    }

    /// How the war has ended, if it has, and which alliance won.
    pub fn ending(&self) -> Option<(EndedBy, WarResult, Option<String>)> {
        let war = self.game.world.resource::<War>();
        war.ending.map(|ending| (ending.by, ending.result, war.winner.as_deref().map(String::from)))
    }

    /// The events of the latest week.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        all_events(&self.game).skip(self.bookmark)
    }

    /// The hexes of the latest week's dispatches of one kind.
    pub fn places_of(&self, kind: DispatchKind) -> Vec<String> {
        let dispatches = self.game.dispatches(Viewer::Umpire, self.bookmark);
        dispatches.into_iter().filter(|it| it.kind == kind).filter_map(|it| it.hex).collect()
    }

    /// The latest week's battles: who attacked, and the verdict.
    pub fn battles(&self) -> Vec<(CountryId, BattleResult)> {
        let battles = self.events().filter_map(Event::land_battle);
        battles.map(|(sides, verdict)| (sides[0].declared.country, *verdict)).collect()
    }

    /// The latest week's dispatches, as a country or the umpire reads them.
    pub fn story(&self, country: Option<&str>) -> String {
        let viewer = country.map_or(Viewer::Umpire, |country| Viewer::of(self.country(country)));
        let dispatches = self.game.dispatches(viewer, self.bookmark).into_iter();
        dispatches.map(|it| format!("{} {}\n", it.text, it.why.join(" "))).collect()
    }

    #[track_caller]
    pub fn assert_told(&self, country: &str, words: &str) {
        let story = self.story(Some(country));
        assert!(story.contains(words), "no \"{words}\" in:\n{story}");
    }
}

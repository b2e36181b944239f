//! A tiny war for each case.
//!
//! The map is 9 columns by 16 rows of open ground. A to H run down column 5, from 0505 to 0512.
//! Blue's capital, Northby, is at 0503 and Red's, Southam, at 0514. Unless a case says otherwise it is
//! summer, every die shows 10, and each force is line foot with a supply train.

use super::super::board::{Stronghold, War};
pub use super::super::decisions::{Answer, Choice, Question};
pub use super::super::events::Event;
pub use super::super::measures::{Mp, Points};
use super::super::orders::Muster;
pub use super::super::orders::{OnContact, Order, Orders, Refusal};
use super::super::phases::{self, Step};
use super::super::pieces::{Arm, Class};
pub use super::super::pieces::{Compulsion, Equipment, Force, Supply};
pub use super::super::reckoning::battle::{Grade, Role, Verdict};
use super::super::reckoning::losses::Draft;
pub use super::super::reckoning::losses::Ledger;
pub use super::super::roll::Purpose;
use super::super::scenario::Scenario;
use super::super::world::{self, Cursor, Log, Staffs};
pub use super::super::{Game, View};
use crate::campaign::shelf::ScenarioFile;
pub use crate::campaign::{Campaign, CountryId, Level, Progress, RuleBook, Seat, Viewer};
use crate::campaign::{Dice, Loaded, Setup};
use crate::files::{Problems, Source};
use crate::rules;
pub use crate::testing::amount;

const NEUTRAL: &str = "neutral";

/// The hexsides between a column and the next, from the top of the map down.
pub fn meridian(column: u16) -> Vec<String> {
    let sides = (1..=16).flat_map(|row| {
        let first = row - column % 2;
        [first, first + 1].map(|far| (row, far))
    });
    sides
        .filter(|(_, far)| (1..=16).contains(far))
        .map(|(row, far)| format!("{column:02}{row:02}/{:02}{far:02}", column + 1))
        .collect()
}

pub const LINE: [&str; 8] = [A, B, C, D, E, F, G, H];
pub const A: &str = "0505";
pub const B: &str = "0506";
pub const C: &str = "0507";
pub const D: &str = "0508";
pub const E: &str = "0509";
pub const F: &str = "0510";
pub const G: &str = "0511";
pub const H: &str = "0512";

pub fn points(number: f64) -> Points {
    Points((number * 100.0).round() as i64)
}

pub fn mp(number: f64) -> Mp {
    Mp((number * 4.0) as i64)
}

/// RON for line foot of that many points.
pub fn foot(points: u32) -> String {
    let odd = if points.is_multiple_of(50) {
        String::new()
    } else {
        format!("(arm: Foot, class: Line, points: {})", points % 50)
    };
    format!("(arm: Foot, class: Line, count: {}), {odd}", points / 50)
}

#[derive(Clone)]
pub struct Table {
    terrain: Vec<Vec<char>>,
    roads: Vec<String>,
    rivers: Vec<String>,
    bridges: Vec<String>,
    /// Name, hex, class and country.
    fortresses: Vec<(String, String, u8, String)>,
    /// Name and alliance.
    countries: Vec<(String, String)>,
    forces: Vec<String>,
    start: String,
    /// Further fields of the scenario, as RON.
    extras: String,
    seats: Vec<(String, Seat)>,
}

pub fn table() -> Table {
    let table = Table {
        terrain: vec![vec!['.'; 9]; 16],
        roads: Vec::new(),
        rivers: Vec::new(),
        bridges: Vec::new(),
        fortresses: Vec::new(),
        countries: Vec::new(),
        forces: Vec::new(),
        extras: String::new(),
        start: "season: Summer, week: 1".into(),
        seats: Vec::new(),
    };
    table.country("Blue", "North", "Northby", "0503").country("Red", "South", "Southam", "0514")
}

impl Table {
    pub fn country(mut self, name: &str, alliance: &str, capital: &str, hex: &str) -> Self {
        self.countries.push((name.into(), alliance.into()));
        self.fortress(capital, name, hex, 1)
    }

    pub fn fortress(mut self, name: &str, country: &str, hex: &str, class: u8) -> Self {
        self.fortresses.push((name.into(), hex.into(), class, country.into()));
        self
    }

    pub fn terrain(mut self, hex: &str, letter: char) -> Self {
        let number: usize = hex.parse().unwrap();
        self.terrain[number % 100 - 1][number / 100 - 1] = letter;
        self
    }

    pub fn road(mut self, hexes: &[&str]) -> Self {
        self.roads.push(format!("{hexes:?}"));
        self
    }

    /// From capital to capital.
    pub fn highway(self) -> Self {
        self.road(&[&["0503", "0504"], &LINE[..], &["0513", "0514"]].concat())
    }

    pub fn river(self, side: &str) -> Self {
        self.course(&[side.into()])
    }

    pub fn course(mut self, sides: &[String]) -> Self {
        self.rivers.push(format!("(name: \"Ald\", course: {sides:?})"));
        self
    }

    /// Column 9 and then further ones become sea, so that column 8 is a coast.
    pub fn sea(mut self, columns: usize) -> Self {
        for row in &mut self.terrain {
            row.truncate(8);
            row.extend(vec!['~'; columns]);
        }
        self
    }

    pub fn neutral(self, name: &str, capital: &str, hex: &str) -> Self {
        self.country(name, NEUTRAL, capital, hex)
    }

    pub fn fleet(self, name: &str, hex: &str, ships: u16) -> Self {
        self.force(name, hex, &format!("ships: {ships}"))
    }

    pub fn bridge(mut self, side: &str) -> Self {
        self.bridges.push(format!("\"{side}\""));
        self.river(side)
    }

    pub fn start_in(mut self, season: &str, week: u32) -> Self {
        self.start = format!("season: {season}, week: {week}");
        self
    }

    pub fn with(mut self, field: &str) -> Self {
        self.extras += &format!("{field},");
        self
    }

    pub fn house_rules(self, entries: &str) -> Self {
        self.with(&format!("house_rules: {{{entries}}}"))
    }

    pub fn seat(mut self, country: &str, level: Level) -> Self {
        self.seats.push((country.into(), Seat::Computer(level)));
        self
    }

    /// The first word of `name` is its country; `rest` is RON.
    pub fn force(mut self, name: &str, hex: &str, rest: &str) -> Self {
        let country = name.split(' ').next().unwrap();
        let kind =
            ["Garrison", "Flotilla", "Fleet"].into_iter().find(|kind| name.ends_with(kind)).unwrap_or("Army");
        self.forces.push(format!(
            "(name: \"{name}\", country: \"{country}\", kind: {kind}, hex: \"{hex}\", {rest})"
        ));
        self
    }

    pub fn army_with(self, name: &str, hex: &str, points: u32, equipment: &str) -> Self {
        self.force(name, hex, &format!("units: [{}], equipment: [{equipment}]", foot(points)))
    }

    pub fn army(self, name: &str, hex: &str, points: u32) -> Self {
        self.army_with(name, hex, points, "SupplyTrain")
    }

    pub fn garrison(self, country: &str, hex: &str, points: u32) -> Self {
        self.army_with(&format!("{country} {hex} Garrison"), hex, points, "")
    }

    pub fn listed_in_reverse(mut self) -> Self {
        self.countries.reverse();
        self.forces.reverse();
        self.fortresses.reverse();
        self
    }

    pub fn start_with_seed(&self, seed: u64) -> Result<Trial, Problems> {
        let rows: Vec<String> = self.terrain.iter().map(|row| row.iter().collect()).collect();
        let fortress = |(name, hex, class, _): &(String, String, u8, String)| {
            format!("(name: {name:?}, hex: {hex:?}, class: {class})")
        };
        let map = format!(
            "(format: 1, name: \"Table\", terrain: {rows:?}, rivers: [{}], roads: [{}], bridges: [{}], fortresses: [{}])",
            self.rivers.join(","),
            self.roads.join(","),
            self.bridges.join(","),
            self.fortresses.iter().map(fortress).collect::<Vec<_>>().join(","),
        );
        let country = |(name, alliance): &(String, String)| {
            let held: Vec<_> = self.fortresses.iter().filter(|it| it.3 == *name).map(|it| &it.0).collect();
            let side =
                if alliance == NEUTRAL { "neutral: true".into() } else { format!("alliance: {alliance:?}") };
            format!("(name: {name:?}, {side}, fortresses: {held:?})")
        };
        let scenario = format!(
            "(format: 1, name: \"Table\", rules: HorseAndMusket, map: \"table.map.ron\", start: (year: 1757, {}), {} countries: [{}], forces: [{}])",
            self.start,
            self.extras,
            self.countries.iter().map(country).collect::<Vec<_>>().join(","),
            self.forces.join(","),
        );
        let (scenario, _) = read_scenario(&scenario, "table.map.ron", &map)?;
        let is_free = |name: &String| self.seats.iter().all(|(seated, _)| seated != name);
        let players =
            self.countries.iter().filter(|it| is_free(&it.0)).map(|it| (it.0.clone(), Seat::Player));
        let setup = Setup { seed, seats: players.chain(self.seats.clone()).collect(), switches: Vec::new() };
        Ok(Trial { game: Game::start(&scenario, &setup).unwrap(), bookmark: 0 })
    }

    pub fn start(&self) -> Trial {
        let mut trial = self.start_with_seed(1).unwrap();
        trial.load(Loaded { purpose: None, country: None, face: 10 });
        trial
    }
}

pub fn read_scenario(scenario: &str, map_name: &str, map: &str) -> Result<(Scenario, Problems), Problems> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.scenario.ron");
    std::fs::write(folder.path().join(map_name), map).unwrap();
    std::fs::write(&path, scenario).unwrap();
    let (rules::Scenario::HorseAndMusket(scenario), warnings) =
        rules::Scenario::read(&ScenarioFile::read(&path)?)?
    else {
        panic!("it is of other rules")
    };
    Ok((*scenario, warnings))
}

pub fn silesia(seed: u64) -> Game {
    built_in("silesia-1757", seed)
}

pub fn built_in(name: &str, seed: u64) -> Game {
    played_by(name, seed, |_| Level::General)
}

/// `level` gets each country's place in the list.
pub fn played_by(name: &str, seed: u64, level: impl Fn(usize) -> Level) -> Game {
    let rules::Scenario::HorseAndMusket(scenario) = rules::Scenario::find(name).unwrap() else {
        panic!("{name} is of other rules")
    };
    let seat = |country: &super::super::board::Country| {
        (country.name.to_string(), Seat::Computer(level(country.listed.into())))
    };
    Game::start(
        &scenario,
        &Setup { seed, seats: scenario.board.countries.iter().map(seat).collect(), ..Setup::default() },
    )
    .unwrap()
}

pub fn reloaded(game: &Game) -> Game {
    crate::campaign::save::Unpacked::new("test.save".into(), game.to_save()).unwrap().restore().unwrap()
}

pub fn all_events(game: &Game) -> impl Iterator<Item = &Event> {
    game.world.resource::<Log>().0.0.iter().map(|entry| &entry.event)
}

/// Case V3.
pub fn assert_every_point_is_accounted_for(game: &Game) {
    let view = game.view(Viewer::Umpire);
    for (country, ledger) in &view.ledgers {
        let serving: Points =
            view.forces.iter().filter(|force| force.country() == *country).map(Force::points).sum();
        let elsewhere = ledger.wounded.points() + ledger.captive() + ledger.dead + ledger.deserted;
        assert_eq!(ledger.starting + ledger.raised, serving + elsewhere, "{country:?} in {}", view.date);
    }
}

pub struct Trial {
    pub game: Game,
    /// Where the journal stood when the latest week began.
    pub bookmark: usize,
}

impl Trial {
    pub fn country(&self, name: &str) -> CountryId {
        self.game.seating(name.split(' ').next().unwrap()).unwrap().country
    }

    fn load(&mut self, loaded: Loaded) -> &mut Self {
        self.game.world.resource_mut::<Dice>().loaded.insert(0, loaded);
        self
    }

    pub fn dice(&mut self, purpose: Purpose, face: u8) -> &mut Self {
        self.load(Loaded { purpose: Some(purpose as u16), country: None, face })
    }

    pub fn die(&mut self, purpose: Purpose, country: &str, face: u8) -> &mut Self {
        self.load(Loaded { purpose: Some(purpose as u16), country: Some(self.country(country)), face })
    }

    pub fn battle_dice(&mut self, blue: u8, red: u8) -> &mut Self {
        self.die(Purpose::Battle, "Blue", blue).die(Purpose::Battle, "Red", red)
    }

    pub fn sheet(&mut self, country: &str, csv: &str) -> Result<(), String> {
        self.game
            .hand_in_sheet_for(self.country(country), None, &Source::new("orders.csv", csv))
            .map_err(|it| it.to_string())
    }

    /// `cells` are Route, Order, On contact and Rations.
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
        let (country, captor, points) = (self.country(country), self.country(captor), points(held.into()));
        let ledger = &mut self.game.world.resource_mut::<Staffs>().into_inner()[country].ledger;
        ledger.starting += points;
        ledger.imprison(captor, Draft { arm: Arm::Foot, class: Class::Line, points });
        self
    }

    /// Puts a force in a state that it would take weeks to reach.
    pub fn rig(&mut self, name: &str, change: impl FnOnce(&mut Force)) -> &mut Self {
        let (mut force, country) = (self.force(name), self.country(name));
        change(&mut force);
        let put = |muster: &mut Muster| {
            muster.put(force);
            Ok::<_, ()>(())
        };
        world::remuster(&mut self.game.world, country, put).unwrap();
        self
    }

    pub fn war(&mut self) -> &mut War {
        self.game.world.resource_mut::<War>().into_inner()
    }

    fn step(&self) -> Step {
        self.game.world.resource::<Cursor>().step
    }

    fn mark_the_week(&mut self) {
        if self.step() == Step::Orders {
            self.bookmark = self.game.bookmark();
        }
    }

    /// Until the week ends or a player must decide.
    pub fn play(&mut self) -> Progress {
        self.mark_the_week();
        let progress = self.game.run(false);
        assert_every_point_is_accounted_for(&self.game);
        progress
    }

    /// A whole week, in which nobody should need to be asked anything.
    pub fn week(&mut self) -> &mut Self {
        assert_eq!(self.play(), Progress::TurnPlayed, "{:?}", self.game.waiting(Viewer::Umpire));
        self
    }

    /// Up to the sieges, so that MP are still to be seen and nobody has deserted.
    pub fn manoeuvre(&mut self) -> &mut Self {
        self.mark_the_week();
        while self.step() != Step::Siege && self.game.waiting(Viewer::Umpire).is_empty() {
            phases::run_step(&mut self.game.world);
        }
        assert_every_point_is_accounted_for(&self.game);
        self
    }

    pub fn options(&self, country: &str) -> Vec<&'static str> {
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
        self.game.view(Viewer::Country(self.country(country)))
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

    pub fn ledger(&self, country: &str) -> Ledger {
        self.game.world.resource::<Staffs>()[self.country(country)].ledger.clone()
    }

    pub fn fortress(&self, name: &str) -> Stronghold {
        let view = self.game.view(Viewer::Umpire);
        view.war.fortress(view.board.map.fortress_named(name).unwrap()).clone()
    }

    /// Those of the latest week.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        all_events(&self.game).skip(self.bookmark)
    }

    /// The hexes of the latest week's dispatches of one kind.
    pub fn places_of(&self, kind: &str) -> Vec<String> {
        let dispatches = self.game.dispatches(Viewer::Umpire, self.bookmark);
        dispatches.into_iter().filter(|it| it.kind == kind).filter_map(|it| it.hex).collect()
    }

    /// The latest week's battles: who attacked, and the verdict.
    pub fn battles(&self) -> Vec<(CountryId, Verdict)> {
        let battle = |event: &Event| match event {
            Event::Battle { sides, verdict, .. } => Some((sides[0].declared.country, *verdict)),
            _ => None,
        };
        self.events().filter_map(battle).collect()
    }

    /// The latest week's dispatches, as a country or the umpire reads them.
    pub fn story(&self, country: Option<&str>) -> String {
        let viewer = country.map_or(Viewer::Umpire, |country| Viewer::Country(self.country(country)));
        let dispatches = self.game.dispatches(viewer, self.bookmark).into_iter();
        dispatches.map(|it| format!("{} {}\n", it.text, it.why.join(" "))).collect()
    }

    #[track_caller]
    pub fn assert_told(&self, country: &str, words: &str) {
        let story = self.story(Some(country));
        assert!(story.contains(words), "no \"{words}\" in:\n{story}");
    }
}

impl Game {
    pub fn sheet(&self, country: CountryId) -> String {
        self.sheet_for(country, None).unwrap()
    }
}

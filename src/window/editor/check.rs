//! The editor's slow jobs, done on another thread: finding problems, drawing borders and writing the recovery copy.

use std::thread::{self, JoinHandle};

use crate::chart::{self, Colour, Emblem, Livery, MapDrawingLayer};
use crate::files::{Problem, english};
use crate::map::{FortressId, Hex, Map};
use crate::rules::bailey::ScenarioEntries;
use crate::rules::editing::EditorDocument;
use crate::rules::recovery::RecoveryCopy;

/// A line in the editor's list of problems with the map or scenario.
pub struct ListedProblem {
    pub text: String,
    /// The hex that is pointed out when the line is clicked.
    pub hex: Option<Hex>,
}

/// Checks the editor's document on another thread after each change, and holds the problems last found.
#[derive(Default)]
pub struct BackgroundDocumentChecker {
    pub problems: Vec<ListedProblem>,
    running: Option<JoinHandle<(Vec<ListedProblem>, MapDrawingLayer)>>,
    /// Whether the document has changed since the last check began.
    pub is_due: bool,
}

impl BackgroundDocumentChecker {
    pub fn is_busy(&self) -> bool {
        self.is_due || self.running.is_some()
    }

    /// Collects a finished check, returning the fortresses and borders that it drew, and starts another if one is due.
    /// The new check also writes the document to `recovery`, if that is given.
    pub fn poll(
        &mut self,
        document: &EditorDocument,
        recovery: Option<&RecoveryCopy>,
    ) -> Option<MapDrawingLayer> {
        let has_finished = self.running.as_ref().is_some_and(JoinHandle::is_finished);
        let politics = if has_finished { self.wait() } else { None };
        if self.running.is_none() && self.is_due {
            self.is_due = false;
            let document = document.clone();
            let recovery = recovery.cloned();
            self.running = Some(thread::spawn(move || check(&document, recovery.as_ref())));
        }
        politics
    }

    /// Blocks until the running check ends, and returns the fortresses and borders that it drew.
    pub fn wait(&mut self) -> Option<MapDrawingLayer> {
        let (problems, politics) = self.running.take()?.join().ok()?;
        self.problems = problems;
        Some(politics)
    }
}

fn check(
    document: &EditorDocument,
    recovery: Option<&RecoveryCopy>,
) -> (Vec<ListedProblem>, MapDrawingLayer) {
    let mut problems = Vec::new();
    if let Some(recovery) = recovery
        && let Err(problem) = recovery.keep(document)
    {
        problems
            .push(ListedProblem { text: format!("Unsaved work is not being kept: {problem}"), hex: None });
    }
    let map = document.draft().map();
    let in_the_map = map_problems(document, &map);
    let is_map_sound = in_the_map.is_empty();
    problems.extend(in_the_map);
    // Reading the scenario reports the map's faults again, but without their hexes.
    let found = document.scenario_problems().0;
    let unlisted = found.into_iter().filter(|problem| is_map_sound || problem.file != "the map");
    problems.extend(unlisted.map(|problem| scenario_problem(document, &map, problem)));
    (problems, politics(document, &map))
}

fn map_problems(document: &EditorDocument, map: &Map) -> Vec<ListedProblem> {
    let mut faults = document.draft().faults();
    if !matches!(document, EditorDocument::TwoSided { .. }) {
        faults.extend(map.fortresses_out_of_reach());
    }
    faults
        .into_iter()
        .map(|fault| ListedProblem {
            text: format!("{}: {}", map.number(fault.hex), english::sentence(fault.cause)),
            hex: Some(fault.hex),
        })
        .collect()
}

fn scenario_problem(document: &EditorDocument, map: &Map, problem: Problem) -> ListedProblem {
    // A problem's place reads like `line 8, force "Guard"`, and a line number means nothing in the editor.
    let place = problem.place.unwrap_or_default();
    let subject = place.split_once(", ").map_or(&*place, |(_, subject)| subject).replace('`', "");
    let mut text = english::sentence(format!("{subject}: {}", problem.cause));
    if problem.is_warning {
        text += " It can be played all the same.";
    }
    let place = document.horse_and_musket_scenario().and_then(|scenario| place_of(&subject, scenario));
    ListedProblem { text, hex: place.and_then(|place| map.find(place).ok()) }
}

/// The place of the force or the aim that a problem is about.
fn place_of<'a>(subject: &str, scenario: &'a ScenarioEntries) -> Option<&'a String> {
    let force = scenario.forces.iter().find(|force| subject == format!("force \"{}\"", force.name));
    let aim = (1..).zip(&scenario.aims).find(|(number, _)| subject == format!("aim {number}"));
    force.map(|force| &force.hex).or_else(|| aim?.1.goal.place())
}

/// Draws the fortresses and borders in the colours of their owners at the start of the scenario.
pub fn politics(document: &EditorDocument, map: &Map) -> MapDrawingLayer {
    if let EditorDocument::TwoSided { scenario, .. } = document {
        return scenario.scene(map);
    }
    let livery_of_holder = |fortress: &str| {
        let scenario = document.horse_and_musket_scenario()?;
        Some(scenario.livery(scenario.holder_of(fortress)?))
    };
    let liveries: Vec<_> = map.fortresses.iter().map(|fortress| livery_of_holder(&fortress.name)).collect();
    let radius = document.province_radius();
    let colour_of_land = |hex| liveries[map.province(hex, radius)?.index()].map(|livery| livery.colour);
    chart::politics(map, colour_of_land, |id: FortressId| {
        liveries[id.index()].unwrap_or(Livery { colour: Colour::INK, emblem: Emblem(2) })
    })
}

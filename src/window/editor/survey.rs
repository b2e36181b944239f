//! What takes too long for a frame: finding the problems, drawing the borders, and keeping the copy for recovery.

use std::thread::{self, JoinHandle};

use crate::chart::{self, Colour, Emblem, Livery, Scene};
use crate::files::words;
use crate::map::{FortressId, Hex, Map};

use crate::rules::recovery::Recovery;
use crate::rules::work::Work;

pub struct Finding {
    pub text: String,
    pub hex: Option<Hex>,
}

#[derive(Default)]
pub struct Survey {
    pub findings: Vec<Finding>,
    under_way: Option<JoinHandle<(Vec<Finding>, Scene)>>,
    /// The work has changed since that began.
    pub is_due: bool,
}

impl Survey {
    pub fn is_busy(&self) -> bool {
        self.is_due || self.under_way.is_some()
    }

    /// Returns the fortresses and borders, when it has them afresh. `unsaved` is where to keep work that is not saved.
    pub fn tend(&mut self, work: &Work, unsaved: Option<&Recovery>) -> Option<Scene> {
        let politics =
            self.under_way.as_ref().is_some_and(JoinHandle::is_finished).then(|| self.wait()).flatten();
        if self.under_way.is_none() && std::mem::take(&mut self.is_due) {
            let work = work.clone();
            let unsaved = unsaved.cloned();
            self.under_way = Some(thread::spawn(move || {
                let failure = unsaved.and_then(|recovery| recovery.keep(&work).err());
                let failure = failure.map(|problem| Finding {
                    text: format!("Unsaved work is not being kept: {problem}"),
                    hex: None,
                });
                let map = work.map.map();
                (failure.into_iter().chain(findings(&work, &map)).collect(), self::politics(&work, &map))
            }));
        }
        politics
    }

    pub fn wait(&mut self) -> Option<Scene> {
        let (findings, politics) = self.under_way.take()?.join().ok()?;
        self.findings = findings;
        Some(politics)
    }
}

fn findings(work: &Work, map: &Map) -> Vec<Finding> {
    let faults = work
        .map
        .faults()
        .into_iter()
        .chain(work.script.is_none().then(|| map.fortresses_out_of_reach()).into_iter().flatten());
    let mut findings: Vec<_> = faults
        .map(|it| Finding {
            text: format!("{}: {}", map.number(it.hex), words::sentence(it.cause)),
            hex: Some(it.hex),
        })
        .collect();
    let problems = work
        .playable()
        .map(|read| read.map_or_else(|errors| errors, |(_, warnings)| warnings))
        .unwrap_or_default();
    // The map's own are listed above, at their hexes.
    let is_listed = !findings.is_empty();
    for problem in problems.0.into_iter().filter(|problem| problem.file != "the map" || !is_listed) {
        let place = problem.place.unwrap_or_default();
        let what = place.split_once(", ").map_or(&*place, |(_, what)| what).replace('`', "");
        let force = work
            .scenario
            .iter()
            .flat_map(|it| &it.forces)
            .find(|force| what == format!("force \"{}\"", force.name));
        findings.push(Finding {
            text: words::sentence(format!("{what}: {}", problem.cause))
                + if problem.is_warning { " It can be played all the same." } else { "" },
            hex: force.and_then(|force| map.find(&force.hex).ok()),
        });
    }
    findings
}

pub fn politics(work: &Work, map: &Map) -> Scene {
    if let Some(script) = &work.script {
        return script.scene(map);
    }
    let holder = |name: &str| {
        work.scenario.as_ref().and_then(|scenario| Some(scenario.livery(scenario.holder_of(name)?)))
    };
    let liveries: Vec<_> = map.fortresses.iter().map(|fortress| holder(&fortress.name)).collect();
    let radius = work.province_radius();
    let land = |hex| liveries[map.province(hex, radius)?.index()].map(|livery| livery.colour);
    chart::politics(map, land, |id: FortressId| {
        liveries[id.index()].unwrap_or(Livery { colour: Colour::INK, emblem: Emblem(2) })
    })
}

//! The commands `scenarios`, `show` and `check`, which only read.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::arguments::OutputOptions;
use super::{CliResult, DONE, print, viewer};
use crate::campaign::{AimReport, CampaignSetup, Viewer, pack, save, shelf};
use crate::files::english;
use crate::files::names::Name;
use crate::files::{self, Problem, Problems, SourceFile};
use crate::map::{MapFile, tiled};
use crate::rules::{self, Scenario};

/// One line of `musket scenarios`.
#[derive(Serialize)]
struct ScenarioSummary {
    name: String,
    rules: &'static str,
    alliances: BTreeMap<Name, Name>,
    /// The most weeks that it can last.
    weeks: Option<u32>,
    #[serde(skip)]
    neutrals: Vec<Name>,
}

pub fn scenarios(json: bool) -> CliResult {
    let list = |name: String| -> Result<ScenarioSummary, Problems> {
        let scenario = Scenario::find(&name)?;
        let game = scenario.start(&CampaignSetup::default()).map_err(|cause| Problem::new(&name, cause))?;
        let position = game.position(Viewer::Umpire);
        let weeks = position.standing.weeks_left;
        let countries = position.countries.into_iter();
        let neutrals = countries.filter(|country| country.neutral).map(|country| country.name).collect();
        let alliances = game.seats().into_iter().map(|seating| (seating.name, seating.alliance)).collect();
        Ok(ScenarioSummary { name, rules: scenario.rules(), alliances, weeks, neutrals })
    };
    // One broken scenario file should not stop the other scenarios from being listed.
    let listings: Vec<_> =
        shelf::names().into_iter().filter_map(|name| list(name).map_err(print::aside).ok()).collect();
    if json {
        print::json(&listings);
        return DONE;
    }
    let row = |listing: ScenarioSummary| {
        let mut sides = BTreeMap::<_, Vec<_>>::new();
        for (country, alliance) in &listing.alliances {
            if !listing.neutrals.contains(country) {
                sides.entry(alliance).or_default().push(country);
            }
        }
        let sides: Vec<_> = sides.into_values().map(english::list).collect();
        [
            listing.name.clone(),
            listing.rules.to_owned(),
            listing.weeks.map(|weeks| weeks.to_string()).unwrap_or_default(),
            sides.join(" against "),
            english::list(&listing.neutrals),
        ]
    };
    print::table(["Scenario", "Rules", "Weeks", "Sides", "Neutral"], listings.into_iter().map(row));
    DONE
}

pub fn show(save: &Path, output: &OutputOptions) -> CliResult {
    let game = rules::open_save(save)?;
    let position = game.position(viewer(&*game, save, &output.viewer)?);
    if output.json {
        print::json(&position);
        return DONE;
    }
    print::line(&position.date);
    if let Some(winner) = &position.winner {
        print::line(format_args!("The war is won by {winner}."));
    }
    if !position.standing.summary.is_empty() {
        print::line(&position.standing.summary);
    }
    print::whose_orders_are_in(&game.order_writers(), print::line);
    print::line("");
    if let Some(aims) = position.standing.aims.filter(|aims| !aims.is_empty()) {
        let row = |aim: AimReport| {
            [aim.alliance.to_string(), aim.points.to_string(), aim.text.to_string(), aim.notes]
        };
        print::table(["Alliance", "Points", "Aim", "Notes"], aims.into_iter().map(row));
        print::line("");
    }
    let unknown = || "?".to_owned();
    let forces = position.forces.into_iter().map(|force| {
        let name = force.name.map_or_else(unknown, |name| name.to_string());
        let points = force.points.map_or_else(unknown, |points| points.to_string());
        [name, force.country.to_string(), force.kind.to_owned(), force.hex, points, force.notes]
    });
    if forces.len() > 0 {
        print::table(["Force", "Country", "Kind", "Hex", "Points", "Notes"], forces);
        print::line("");
    }
    let fortresses = position.fortresses.into_iter();
    let or_none = |text: Option<String>| text.unwrap_or("-".into());
    let fortresses: Vec<_> = fortresses
        .map(|it| {
            let class = it.class.map(|it| it.to_string());
            let holder = it.holder.map(|it| it.to_string());
            [it.name.to_string(), it.hex, or_none(class), or_none(holder), it.notes]
        })
        .collect();
    if !fortresses.is_empty() {
        let what = if fortresses.iter().any(|row| row[2] != "-") { "Fortress" } else { "Place" };
        print::table([what, "Hex", "Class", "Holder", "Notes"], fortresses);
        print::line("");
    }
    let countries =
        position.countries.into_iter().map(|it| [it.name.to_string(), it.alliance.to_string(), it.notes]);
    print::table(["Country", "Alliance", "Notes"], countries);
    if !position.waiting.is_empty() {
        print::line("");
        print::waiting(&position.waiting, save, print::line);
    }
    DONE
}

pub fn check(path: &Path) -> CliResult {
    let name = path.to_string_lossy();
    let (what, warnings) = if pack::is_a_pack(path) {
        ("scenario", scenario_warnings(&name)?)
    } else if [".csv", ".xlsx", ".ods"].iter().any(|ending| files::ends_in(path, ending)) {
        let cause = "a sheet is checked by the command that takes it, such as `musket orders`";
        return Err(Problem::new(&name, cause).into());
    } else if tiled::is_tiled(path) {
        return Err(Problem::new(&name, "a Tiled map is read by `musket map convert`").into());
    } else if save::is_a_save(path) {
        rules::open_save(path).map(|_| ("save", Problems::default()))?
    } else if shelf::is_a_map(path) || (path.is_file() && has_terrain(&SourceFile::read(path)?)) {
        let (_, map, mut warnings) = MapFile::load(&SourceFile::read(path)?)?;
        warnings.0.extend(crate::chart::undrawable_names(&name, map.places().map(|place| place.0)));
        ("map", warnings)
    } else {
        ("scenario", scenario_warnings(&name)?)
    };
    warnings.0.iter().for_each(print::aside);
    match warnings.0.len() {
        0 => print::line(format_args!("{name}: the {what} is sound.")),
        count => print::line(format_args!(
            "{name}: the {what} is usable, with {}.",
            english::count(count, "warning", "warnings")
        )),
    }
    DONE
}

fn scenario_warnings(name: &str) -> Result<Problems, Problems> {
    let (scenario, mut warnings) = Scenario::read_for_its_author(&Scenario::file(name)?)?;
    let game = scenario.start(&CampaignSetup::default()).map_err(|cause| Problem::new(name, cause))?;
    warnings.0.extend(super::undrawable_names(name, &*game, Viewer::Umpire));
    Ok(warnings)
}

/// Whether a RON file has a `terrain` field, which tells a map from a scenario whatever the file's name.
fn has_terrain(source: &SourceFile) -> bool {
    /// Any RON file, read only to see whether it has terrain.
    #[derive(Deserialize)]
    struct TerrainProbe {
        terrain: Option<IgnoredAny>,
    }
    source.parse_ron::<TerrainProbe>().is_ok_and(|probe| probe.terrain.is_some())
}

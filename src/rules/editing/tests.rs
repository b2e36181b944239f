//! Packs in the editor, and the fair par of real games.

use super::par::FairPar;
use super::*;
use crate::campaign::CampaignSetup;
use crate::campaign::simulate::{self, ExtraMeasures};
use crate::testing::fuzz;

const FORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/ford.scenario.ron");

fn packed(scenario: &str) -> String {
    Scenario::file(scenario).unwrap().packed().unwrap().text("war".as_ref()).unwrap()
}

#[test]
fn a_pack_of_any_rule_book_is_edited_and_saved_with_nothing_lost_and_nothing_else_written() {
    for name in shelf::names() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("war.map.ron");
        std::fs::write(&path, packed(&name)).unwrap();
        let open = || EditorDocument::open(path.to_str().unwrap()).unwrap();
        let (mut document, mut files) = open();
        assert!(document == EditorDocument::open(&name).unwrap().0, "{name}");
        document.draft_mut().name = "Changed".into();
        let has_kept_comments = !document.save(&mut files).unwrap().is_empty();
        let (saved, _) = open();
        assert!(saved.draft() == document.draft() && saved.draft().notes.starts_with("//"), "{name}");
        assert_eq!(saved.scenario_text(""), document.scenario_text(""));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1 + usize::from(has_kept_comments));
    }
}

#[test]
fn a_pack_never_reads_or_writes_the_file_that_its_scenario_names() {
    let folder = tempfile::tempdir().unwrap();
    let (path, other) = (folder.path().join("war.musket"), folder.path().join("ford.map.ron"));
    std::fs::write(&other, "my own map").unwrap();
    for map_name in ["ford.map.ron".into(), other.to_string_lossy().replace('\\', "/")] {
        std::fs::write(&path, packed(FORD).replace("ford.map.ron", &map_name)).unwrap();
        let (document, mut files) = EditorDocument::open(path.to_str().unwrap()).unwrap();
        document.save(&mut files).unwrap();
        assert_eq!(std::fs::read_to_string(&other).unwrap(), "my own map");
    }
}

#[test]
fn a_pack_that_something_else_has_changed_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("war.musket");
    std::fs::write(&path, packed(FORD)).unwrap();
    let (document, mut files) = EditorDocument::open(path.to_str().unwrap()).unwrap();
    std::fs::write(&path, packed("bingland")).unwrap();
    assert!(document.save(&mut files).unwrap_err().cause.contains("something else has changed it"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), packed("bingland"));
}

#[test]
fn mangled_packs() {
    fuzz(&[&packed(FORD), &packed("first-campaign"), &packed("bingland")], |text| {
        let Ok(file) = ScenarioText::of_a_pack(&SourceFile::new("war", text), "war".as_ref()) else {
            return false;
        };
        _ = EditorDocument::read(&file, |name| MapDraft::read(&file.map(name)?));
        Scenario::read(&file).is_ok_and(|(scenario, _)| scenario.start(&CampaignSetup::default()).is_ok())
    });
}

#[test]
fn the_fair_par_gives_the_wins_that_it_foretold() {
    let (mut document, _) = EditorDocument::open(FORD).unwrap();
    let EditorDocument::HorseAndMusket { scenario, .. } = &mut document else {
        panic!("it is of other rules")
    };
    scenario.house_rules.insert("switches.suggested_aims".into(), true.into());
    scenario.last_week = Some(scenario.start.checked().unwrap().after(3).into());
    let test = |document: &EditorDocument| {
        let (scenario, _) = document.playable().unwrap().unwrap();
        let measures = ExtraMeasures { standings: true, ..ExtraMeasures::default() };
        let games =
            simulate::run(|setup| scenario.start(setup), &CampaignSetup::default(), 8, 10, measures, || ());
        FairPar::of(&scenario, &games.unwrap()).unwrap()
    };
    let EditorDocument::HorseAndMusket { scenario, draft } = &mut document else {
        panic!("it is of other rules")
    };
    scenario.suggest_aims(draft).unwrap();
    scenario.par.insert("South".into(), 30);
    let offered = test(&document);
    assert!(!offered.is_the_present_one);
    offered.write_into(&mut document).unwrap();
    let retested = test(&document);
    let wins = |fair: &FairPar| fair.alliances.iter().map(|side| side.wins).collect::<Vec<_>>();
    assert!(retested.is_the_present_one && wins(&retested) == wins(&offered), "{:?}", wins(&retested));
}

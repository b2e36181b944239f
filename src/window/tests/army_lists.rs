//! A club's army list in the editor, and its brigades in play.

use egui_kittest::kittest::Queryable;

use super::player::SimulatedUser;
use crate::rules::FirstScreenToShow;
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::kinds::Arm;
use crate::rules::editing::EditorDocument;
use crate::window::app::Screen;

const LIST: &str = "Amherst's Army

Brigade\tRegiment\tType\tQuality\tMen\tHats\tCommander
Advance Guard\tGrenadier Bn\tGrenadiers\tElite\t600\tMitre\tHaviland
Advance Guard\tRangers\tIrregulars\tRaw\t150\tBonnet\tHaviland
1st Brigade\t17th Foot\tInfantry\tRegular\t540\tTricorne\tForster
1st Brigade\t27th Foot\tInfantry\tRegular\t530\tTricorne\tForster
1st Brigade\t42nd Foot\tInfantry\tRegular\t1,500\tBonnet\tForster";

fn at_the_army_list() -> SimulatedUser {
    let document = EditorDocument::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/ford.scenario.ron"));
    let mut player = SimulatedUser::at(None);
    player.restart(FirstScreenToShow::Editor(Some(Box::new(document.unwrap()))));
    player.press("Forces").press("Army list…");
    player
}

fn with_the_list_pasted() -> SimulatedUser {
    let mut player = at_the_army_list();
    player.ui.event(egui::Event::Paste(LIST.into()));
    player.settle();
    player
}

fn scenario(player: &SimulatedUser) -> &ScenarioEntries {
    let Screen::Editor(editor) = &player.ui.state().screen else { panic!("the editor is not open") };
    editor.document.horse_and_musket_scenario().unwrap()
}

#[test]
fn a_pasted_list_is_previewed_corrected_and_added_and_can_be_undone() {
    let mut player = with_the_list_pasted();
    assert!(player.sees("An army of 3,320 men, or 332 points") && player.sees("The column \"Hats\""));
    player.ui.get_all_by_value("Militia foot").next().unwrap().click();
    player.settle();
    player.press("Horse").fill("Force's place field", "0303").press("Add them");
    let army = scenario(&player).forces.last().unwrap();
    assert_eq!((&*army.name, &*army.hex, army.units[1].arm), ("Amherst's Army", "0303", Some(Arm::Horse)));
    assert_eq!(scenario(&player).stated_men_to_a_point(), Some(10));
    player.chord(egui::Modifiers::COMMAND, egui::Key::Z);
    assert_eq!((scenario(&player).forces.len(), scenario(&player).stated_men_to_a_point()), (4, None));
}

#[test]
fn a_scale_that_is_typed_and_not_entered_counts_when_the_list_is_added() {
    let mut player = with_the_list_pasted();
    player.ui.get_all_by_label("A point is").next_back().unwrap().focus();
    player.settle();
    player.chord(egui::Modifiers::COMMAND, egui::Key::A).ui.event(egui::Event::Text("20".into()));
    player.settle();
    player.press("Add them");
    assert_eq!(scenario(&player).stated_men_to_a_point(), Some(20));
}

#[test]
fn a_list_is_opened_from_a_file_and_a_bad_file_is_explained() {
    let mut player = at_the_army_list();
    std::fs::write(player.document("old.xls"), b"\xD0\xCF\x11\xE0").unwrap();
    assert!(player.will_choose("old.xls").press("Open a file…").sees("save it as .xlsx"));
    std::fs::write(player.document("army.tsv"), LIST).unwrap();
    player.will_choose("army.tsv").press("Open a file…").press("Add them");
    assert_eq!(scenario(&player).forces.last().unwrap().units.len(), 5);
}

#[test]
fn the_scale_and_the_brigades_can_be_edited_afterwards() {
    let mut player = with_the_list_pasted();
    player.press("Add them").press("Amherst's Army, 332");
    player
        .fill("Commander 3 field", "Foster")
        .fill("Men 2 field", "250")
        .fill("Brigade 2 field", "1st Brigade");
    player.fill("A point is", "20");
    let army = scenario(&player).forces.last().unwrap();
    assert_eq!(
        (&*army.brigadiers["1st Brigade"], army.units[1].brigade.as_deref()),
        ("Foster", Some("1st Brigade"))
    );
    assert!(player.sees("Amherst's Army, 171"));
}

#[test]
fn a_brigade_shows_in_the_roster_and_is_detached_with_one_tick() {
    let mut player = with_the_list_pasted();
    player
        .press("In place of the country's present armies")
        .press("Add them")
        .press("Play")
        .press("Play it as Blue");
    player.press_text("Amherst's Army");
    assert!(player.sees("3,300 men"));
    player.press("Split, merge or garrison…").press("1st Brigade under Forster").press("Hand over");
    let detachment = player.force("1st Brigade");
    assert_eq!((detachment.troops.0.len(), &*detachment.banner.commanders[0].name), (3, "Forster"));
    assert!(player.press("Campaign").sees("Advance Guard"));
}

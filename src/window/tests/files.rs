//! File dialogs, dropped files, and what is offered once a file is written.

use std::fs;

use egui::{Event, Key, Modifiers};

use super::player::SimulatedUser;
use crate::rules::FirstScreenToShow;
use crate::window::desktop::FileDialogOutcome;
use crate::window::egui_mends::mend_event;
use crate::window::file_request::FileKind;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

#[test]
fn what_is_printed_goes_to_documents_and_can_be_opened_or_shown() {
    let mut player = SimulatedUser::alone();
    player.press("Menu").press("Print…").press("Counters").press("SVG").press("Write the file…");
    let file = player.document("Blue, Counters, Summer 1757, week 1.svg");
    assert!(fs::read_to_string(&file).unwrap().contains("Main"));
    player.press("Open it").press("Write the file…").press("Show its folder");
    assert_eq!(*player.desktop.opened.borrow(), [file, player.desktop.documents.clone()]);
}

#[test]
fn a_dialog_starts_in_documents_and_the_next_where_the_last_file_went() {
    let mut player = SimulatedUser::alone();
    let club = player.document("Club");
    fs::create_dir(&club).unwrap();
    player.will_choose("Club/war.save").press("Menu").press("Save as…").press("Menu").press("Save as…");
    assert_eq!(*player.desktop.dialogs.borrow(), [player.desktop.documents.clone(), club]);
}

#[test]
fn a_save_outside_the_games_folder_is_listed_and_continued_from() {
    let mut player = SimulatedUser::alone();
    player.week().will_choose("Mine").press("Menu").press("Save as…").restart(FirstScreenToShow::Title);
    fs::remove_dir_all(player.home.path().join("saves")).unwrap();
    assert_eq!(
        player.restart(FirstScreenToShow::Title).press("Continue").session_mut().path(),
        Some(player.document("Mine.save"))
    );
    assert_eq!(player.seat().view.date.week(), 2);
}

#[test]
fn a_cancelled_dialog_writes_nothing_and_leaves_nothing() {
    let mut player = SimulatedUser::at(None);
    player.press("Map editor").press("A blank map").press("Begin").click_hex("0202");
    player.will_answer(FileDialogOutcome::Cancelled).press("Menu").press("Quit").press("Save");
    assert!(!player.ui.state().wants_to_quit && fs::read_dir(player.document("")).unwrap().next().is_none());
    player.press("Menu").press("Quit").press("Save");
    assert!(player.ui.state().wants_to_quit && player.document("A new map.map.ron").exists());
}

#[test]
fn a_file_that_the_dialog_did_not_ask_about_is_not_replaced_unasked() {
    let mut player = SimulatedUser::at(None);
    let map = player.document("Po.map.ron");
    fs::write(&map, "a week's drawing").unwrap();
    player.press("Map editor").press("Open a map or scenario").press("lombardy-1799");
    assert!(player.will_choose("Po.scenario.ron").press("Save").sees("Po.map.ron exists already"));
    player.press("Close");
    assert_eq!(fs::read_to_string(&map).unwrap(), "a week's drawing");
    player.will_choose("Po.scenario.ron").press("Save").press("Replace it");
    assert!(fs::read_to_string(&map).unwrap().contains("Mantua"));
}

#[test]
fn a_name_gets_its_ending_once() {
    for (kind, typed, files) in [
        (FileKind::CAMPAIGN, "Week 1.5", &["Week 1.5.save"][..]),
        (FileKind::CAMPAIGN, "WAR.SAVE", &["WAR.SAVE"]),
        (FileKind::MAP, "Po.ron", &["Po.map.ron"]),
        (FileKind::SCENARIO, "Po.map.ron", &["Po.scenario.ron", "Po.map.ron"]),
        (FileKind::SCENARIO, "Łódź", &["Łódź.scenario.ron", "Łódź.map.ron"]),
    ] {
        assert_eq!(
            kind.files_for(typed.as_ref()),
            Vec::from_iter(files.iter().map(std::path::PathBuf::from))
        );
    }
}

#[test]
fn a_saved_scenario_is_offered_under_new_campaign() {
    let mut player = SimulatedUser::at(None);
    player.press("Map editor").press("Open a map or scenario").press("lombardy-1799");
    assert!(player.will_choose("Our war").press("Save").sees("A friend needs both"));
    assert!(
        player
            .restart(FirstScreenToShow::Title)
            .press("New campaign")
            .press_text("(Our war)")
            .sees("Begin as France")
    );
}

#[test]
fn with_no_dialog_the_command_is_named_and_the_file_can_still_be_written() {
    let mut player = SimulatedUser::alone();
    fs::write(player.document("Blue, Map, Summer 1757, week 2.pdf"), "an earlier one").unwrap();
    player
        .week()
        .press("Menu")
        .press("Print…")
        .will_answer(FileDialogOutcome::NoDialog)
        .press("Write the file…");
    assert!(player.sees("no file dialog") && player.sees(" --as Blue --what map --paper a4 -o FILE.pdf"));
    assert!(player.paints("autosave.save"));
    player.press("Write it there");
    assert!(fs::read(player.document("Blue, Map, Summer 1757, week 2 2.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn with_no_dialog_a_dropped_file_is_the_answer() {
    let mut player = SimulatedUser::alone();
    player.press("Menu").press("The umpire's seat…").press("Show everything");
    assert!(
        player.will_answer(FileDialogOutcome::NoDialog).press("Take in Blue's sheet…").sees("musket orders")
    );
    assert!(player.drop_file(format!("{EXAMPLES}/blue.csv")).sees("The orders are in"));
}

#[test]
fn a_dropped_file_is_opened_as_what_it_is() {
    let mut player = SimulatedUser::alone();
    let save = player.week().will_choose("war").press("Menu").press("Save as…").document("war.save");
    assert!(player.drop_file(format!("{EXAMPLES}/ford.scenario.ron")).sees("Begin as Blue"));
    assert!(player.drop_file(format!("{EXAMPLES}/ford.map.ron")).sees("2 Mountains"));
    assert_eq!(player.drop_file(&save).seat().view.date.week(), 2);
    assert!(player.drop_file(format!("{EXAMPLES}/blue.csv")).sees("from the umpire's seat"));
}

#[test]
fn a_dropped_file_does_not_cost_the_work_that_is_open() {
    let mut player = SimulatedUser::alone();
    let save = player.will_choose("war").press("Menu").press("Save as…").document("war.save");
    assert!(player.week().drop_file(format!("{EXAMPLES}/ford.map.ron")).sees("lacks the latest play"));
    assert!(player.press("Save").sees("2 Mountains"));
    assert_eq!(crate::rules::open_save(&save).unwrap().tally().weeks, 1);
    assert!(player.press("2 Mountains").click_hex("0202").drop_file(&save).sees("This work is not saved"));
}

#[test]
fn a_cell_pasted_from_a_spreadsheet_leaves_its_line_ending_behind() {
    let mut player = SimulatedUser::at(None);
    player.press("Map editor").press("Open a map or scenario").press("lombardy-1799");
    player.press("Dates and rules").press("Title field").chord(Modifiers::COMMAND, Key::A);
    let mut paste = Event::Text("Our war\r\n".into());
    mend_event(&mut paste, 1.0);
    player.ui.event(paste);
    assert!(player.key(Key::Enter).sees("Our war (not saved)"));
}

#[test]
fn a_trackpad_scrolls_as_far_on_a_retina_screen_and_a_wheel_is_left_alone() {
    let scroll = |unit, down| Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, down),
        phase: egui::TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    let mut events = [scroll(egui::MouseWheelUnit::Point, 20.0), scroll(egui::MouseWheelUnit::Line, 3.0)];
    events.iter_mut().for_each(|event| mend_event(event, 2.0));
    assert_eq!(events, [scroll(egui::MouseWheelUnit::Point, 10.0), scroll(egui::MouseWheelUnit::Line, 3.0)]);
}

#[test]
fn a_drawing_that_was_being_tried_does_not_come_back_in_place_of_a_later_one() {
    let mut player = SimulatedUser::at(None);
    player.press("Map editor").press("Open a map or scenario").press("lombardy-1799");
    player.press("Play").press("Play it as France").drop_file(format!("{EXAMPLES}/ford.map.ron"));
    assert!(player.press("Menu").press("Another map…").sees("Make a map"));
}

#[test]
fn a_shared_file_is_played_and_edited_under_another_data_folder() {
    let mut author = SimulatedUser::at(None);
    author.press("Map editor").press("Open a map or scenario").press("first-campaign");
    author.will_choose("Our war").press("Share…");
    let written: Vec<_> =
        fs::read_dir(author.document("")).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(written, [author.document("Our war.musket")]);

    let mut friend = SimulatedUser::at(None);
    let file = friend.document("From the club.musket");
    fs::copy(&written[0], &file).unwrap();
    assert!(friend.drop_file(&file).press_text("Begin as").sees("Send orders and"));
    friend.restart(FirstScreenToShow::Title).press("New campaign").will_choose(&file).press("From a file…");
    friend.press("Edit it").press("Dates and rules").fill("Title field", "A second war").press("Save");
    assert!(fs::read_to_string(&file).unwrap().contains("A second war"));
    assert!(friend.restart(FirstScreenToShow::Title).press("New campaign").sees("A second war"));
    assert!(!friend.press("Back").press_text("Load").sees("From the club"));
}

#[test]
fn sharing_leaves_save_to_the_scenarios_own_files_and_refuses_what_cannot_be_played() {
    let mut author = SimulatedUser::at(None);
    author.press("Map editor").press("Open a map or scenario").press("first-campaign");
    author.will_choose("Ours").press("Save").will_choose("Sent").press("Share…");
    author.press("Dates and rules").fill("Title field", "?").press("Save");
    let has_the_change = |name| fs::read_to_string(author.document(name)).unwrap().contains("name: \"?\"");
    assert!(has_the_change("Ours.scenario.ron") && !has_the_change("Sent.musket"));
    assert!(author.press("Share…").sees("Mend the problems"));
}

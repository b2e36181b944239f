//! The two-sided rule books in the window.

use super::player::SimulatedUser;
use crate::campaign::{AwaitedInput, CampaignSetup, CountryController};
use crate::rules::contest::TwoSidedRuleBookKind;
use crate::rules::{Scenario, pretender};
use crate::window::settings::{PlaybackPace, TintLayer};

pub fn hotseat(scenario: &str) -> SimulatedUser {
    let scenario = Scenario::find(scenario).unwrap();
    let seats = scenario
        .start(&CampaignSetup::default())
        .unwrap()
        .seats()
        .into_iter()
        .map(|it| (it.name.to_string(), CountryController::Player));
    SimulatedUser::hotseat(
        scenario.start(&CampaignSetup { seats: seats.collect(), ..CampaignSetup::default() }).unwrap(),
    )
}

pub fn click<'a>(player: &'a mut SimulatedUser, place: &str) -> &'a mut SimulatedUser {
    let chart = player.ui.state().chart().unwrap();
    player.click_at(chart.centre_of(chart.map.find(place).unwrap()))
}

/// With the staff's help, to the end, the replay and the autosave.
pub fn play_through(mut player: SimulatedUser) {
    while !player.sees("The campaign is over") {
        let next = ["is at the keyboard", "Pass to", "Roll the dice", "Leave it to the staff"]
            .into_iter()
            .find(|it| player.sees(it));
        player.press_text(next.expect("there is a way on"));
    }
    assert!(player.press("Replay it").sees("The war, with the fog lifted"));
    let tally = player.press("Leave the replay").host().tally();
    player.press("Menu").press("Title screen");
    let (_, autosave) = &crate::campaign::folders::list(&player.home.path().join("saves"), ".save")[0];
    assert_eq!(crate::rules::open_save(autosave).unwrap().tally(), tally);
}

#[test]
fn each_is_played_to_its_end_on_either_side_and_hotseat() {
    for side in [0, 1] {
        play_through(SimulatedUser::leading("civil-war-1642", ["Royalists", "Parliament"][side]));
        play_through(SimulatedUser::leading("prince-john-1649", ["Queen Polivka", "Prince John"][side]));
        play_through(SimulatedUser::leading("bingland", ["King Robert", "Prince Brian"][side]));
    }
    play_through(hotseat("prince-john-1649"));
}

#[test]
fn a_civil_war_is_begun_fought_on_the_table_and_won_on_the_map() {
    let mut player = SimulatedUser::at(None);
    player.press("New campaign").press("The Civil War, 1642").press("Begin as Royalists");
    assert!(player.press("Rules").sees("Neutralize an enemy area"));
    player
        .press("Close")
        .press("Fight it on the table…")
        .press("Royalists: major victory")
        .press("Apply the result");
    assert!(
        player.sees("You have 7 strategic points")
            && click(&mut player, "Stafford").sees("Stafford is claimed for Royalists")
    );
    player.press("End the actions").press("Menu").press("Go back…");
    assert!(!player.sees("No earlier turn"));
}

#[test]
fn an_army_is_chosen_and_marched_by_clicking() {
    let mut player = SimulatedUser::leading("prince-john-1649", "Prince John");
    if player.sees("Muster the levy") {
        player.press("Buy foot at 4 BP").press("Muster the levy");
    }
    player.press("Feed the armies");
    assert!(
        click(player.press("Crispin's Command"), "Glasgow").sees("Crispin's Command marches into Glasgow")
    );
}

#[test]
fn a_shortfall_of_supply_is_made_up_by_clicking() {
    let mut player = SimulatedUser::leading("prince-john-1649", "Prince John");
    if player.sees("Muster the levy") {
        player.press("Muster the levy");
    }
    player.press("Feed the armies");
    assert!(player.sees("draws on the depots") && player.sees("Supply in May"));
    assert!(
        player.press("Have a garrison build a depot").press("Build a depot at Kelso").sees("builds a depot")
    );
}

#[test]
fn a_player_who_no_longer_asks_about_shortfalls_has_them_made_up_at_once() {
    let mut player = SimulatedUser::leading("prince-john-1649", "Prince John");
    if player.sees("Muster the levy") {
        player.press("Muster the levy");
    }
    assert!(player.sees("Choose the depots or the losses"));
    player.press("Ask me whenever an army is short");
    assert!(player.sees("draws on the depots") && !player.sees("Choose the depots or the losses"));
}

#[test]
fn a_passive_army_says_why_it_cannot_march() {
    let mut player = SimulatedUser::leading("prince-john-1649", "Queen Polivka");
    player.press("Muster the levy").press("Feed the armies").press("Roll the dice");
    assert!(!player.press("Western Army").sees("It is passive this season"));
    assert!(player.press("Eastershire Army").sees("It is passive this season"));
}

#[test]
fn each_opens_with_what_to_do_first() {
    for (scenario, side, advice) in [
        ("prince-john-1649", "Prince John", "Take Cambridge"),
        ("civil-war-1642", "Royalists", "Each turn has one battle"),
        ("bingland", "King Robert", "hide most of your foot"),
    ] {
        assert!(SimulatedUser::leading(scenario, side).sees(advice), "{scenario}");
    }
}

#[test]
fn the_kings_hiding_places_are_kept_from_the_rebels_at_one_keyboard() {
    let mut player = hotseat("bingland");
    player.press("King Robert is at the keyboard");
    ["Plundon", "Tansy", "Tansy"].into_iter().for_each(|town| _ = click(&mut player, town));
    assert!(player.sees("Hidden in Tansy"));
    let whole_map = player.session().chart().scale();
    assert!(player.key(egui::Key::Plus).session().chart().scale() > whole_map);
    assert!(!player.press("Pass to Prince Brian").sees("Tansy"));
    assert!(!player.press("Prince Brian is at the keyboard").sees("Hidden") && !player.paints("Royal Horse"));
    assert_eq!(player.session().chart().scale(), whole_map);
    assert_eq!(player.host().awaited_of(pretender::REBELS.country()), Some(AwaitedInput::Decision));
}

#[test]
fn the_editor_makes_a_scenario_of_each_that_is_saved_and_played() {
    for book in TwoSidedRuleBookKind::ALL {
        let mut player = SimulatedUser::at(None);
        player
            .press("Map editor")
            .press("Cut the map")
            .press("Countries")
            .press(book.spelling())
            .press("Draft the scenario");
        player
            .fill("Side 1 field", "Savoy")
            .press("Forces")
            .press("Dates and rules")
            .fill("Title field", "Mine");
        player.chord(egui::Modifiers::COMMAND, egui::Key::S);
        let saved = Scenario::find(player.document("Mine.scenario.ron").to_str().unwrap());
        assert_eq!(saved.unwrap().book(), Some(*book));
        assert!(player.press("Play").press("Play it as Savoy").sees("Dispatches"));
    }
}

#[test]
fn an_army_is_raised_and_ordered_by_courier_and_the_war_played_to_its_treaty() {
    let mut player = SimulatedUser::leading("danube-1805", "France");
    player
        .press("Army")
        .press("Disband it all, to raise my own")
        .fill("A name field", "The Reserve")
        .press_text("Form a corps")
        .press("Infantry (6)")
        .press("Cavalry (12)")
        .press("End the day")
        .press_text("The Reserve (");
    assert!(
        click(&mut player, "Stuttgart")
            .sees("The courier should deliver the order today. It is then 2 days' march to Stuttgart.")
    );
    player.press("Send: march on Stuttgart").press("Run until something arrives");
    assert!(player.press("Inbox").press("By written").sees("Written "));
    assert!(player.press("Supply").sees("Lines of communication") && player.press("Politics").sees("Spies"));
    assert!(player.press("Fleet").press_text("Patrol, fast").sees("Patrol squadron, at Comacchio"));
    play_through(player);
    play_through(hotseat("danube-1805"));
}

#[test]
fn a_newcomer_to_couriers_has_an_army_and_gives_a_first_order_in_three_clicks() {
    let mut player = SimulatedUser::leading("danube-1805", "France");
    assert!(player.sees("What to do first") && player.sees("The staff have raised"));
    click(player.press("I Corps (Davout)"), "Rottweil").press("Send: march on Rottweil");
    assert!(player.sees("To I Corps: march on Rottweil") && !player.sees("Send: march on"));
    click(player.press("Headquarters (Napoleon)"), "Rottweil").press("Send: march on Rottweil");
    assert!(player.sees("Your own headquarters will march on Rottweil"));
}

#[test]
fn a_road_is_called_crowded_only_for_the_divisions_that_are_ordered_along_it() {
    let mut player = SimulatedUser::leading("danube-1805", "France");
    assert!(!click(player.press("I Corps (Davout)"), "Rottweil").sees("would want it"));
    player.press("Send: march on Rottweil").press("II Corps (Lannes)");
    assert!(click(&mut player, "Rottweil").sees("takes 3 divisions a day, and 8 would want it"));
}

#[test]
fn allied_wings_pass_the_keyboard_and_keep_their_secrets() {
    let mut player = SimulatedUser::at(None);
    player.press("New campaign").press("The Danube, 1805").press("The Army of Italy has its own player");
    player.press("Begin, with 2 players at this keyboard").press("France is at the keyboard");
    click(player.press("I Corps (Davout)"), "Rottweil").press("Send: march on Rottweil").press("End the day");
    player.press("Pass to The Army of Italy").press("The Army of Italy is at the keyboard");
    assert!(player.sees("You are at Mantua") && !player.sees("Rottweil") && !player.paints("Davout"));
    assert!(player.press("End the day").sees("Thursday 26 September"));
}

const ONE_OF_EACH: [(&str, &str, &str); 4] = [
    ("civil-war-1642", "Royalists", "Stafford"),
    ("prince-john-1649", "Prince John", "Glasgow"),
    ("bingland", "King Robert", "Tansy"),
    ("danube-1805", "France", "Stuttgart"),
];

#[test]
fn each_has_the_minimap_the_search_and_the_layers() {
    for (scenario, side, place) in ONE_OF_EACH {
        let mut player = SimulatedUser::leading(scenario, side);
        assert!(player.sees("Small map") && !player.key(egui::Key::M).sees("Small map"), "{scenario}");
        let chart = player.press("Find a place").enter(place).session().chart();
        assert_eq!(chart.ringed, chart.map.place_named(place), "{scenario}");
        let wash = |player: &SimulatedUser| {
            player.session().chart().sheets.all().find(|it| it.0 == 3).map(|it| it.1.clone())
        };
        let before = wash(player.key(egui::Key::Num0));
        assert!(player.press("Territory").sees("Green is land that you hold"));
        assert_eq!(player.ui.state().settings.layer, TintLayer::Territory);
        assert!(
            !Option::zip(before, wash(&player)).is_some_and(|(old, new)| std::sync::Arc::ptr_eq(&old, &new))
        );
    }
}

#[test]
fn each_plays_on_its_hosts_thread_while_the_window_goes_on() {
    for (scenario, side, _) in ONE_OF_EACH {
        let mut player = SimulatedUser::leading(scenario, side);
        let (finish, wait) = std::sync::mpsc::channel::<()>();
        player.session_mut().host.start(move |_| _ = wait.recv());
        let scale = player.session().chart().scale();
        player.ui.key_press(egui::Key::Plus);
        player.ui.run_steps(3);
        assert!(player.sees("is being worked out") && player.session().chart().scale() > scale, "{scenario}");
        drop(finish);
        player.settle();
        assert!(!player.sees("is being worked out"));
    }
}

#[test]
fn the_computers_moves_are_played_back_and_can_be_skipped() {
    let mut player = SimulatedUser::leading("prince-john-1649", "Prince John");
    player.ui.state_mut().settings.pace = PlaybackPace::Slow;
    assert!((0..5).any(|_| player.press("Leave it to the staff").sees("Skip to the end")));
    assert!(!player.key(egui::Key::Space).sees("Skip to the end"));
}

#[test]
fn a_half_entered_result_outlasts_the_window() {
    let mut player = SimulatedUser::leading("civil-war-1642", "Royalists");
    player.press("Fight it on the table…").press("Royalists: major victory");
    player.restart(crate::rules::FirstScreenToShow::Title).press("Continue");
    assert!(
        player.press("Fight it on the table…").press("Apply the result").sees("You have 7 strategic points")
    );
}

//! Aims, events, peace, generals and battle plans in the window, and their forms in the editor.

use super::player::SimulatedUser;
use crate::campaign::{CampaignSetup, ComputerLevel, CountryController};
use crate::rules::Scenario;

/// Blue on the example map with those house rules, against an idle Red.
fn at_the_ford_with(rules: &[&str]) -> SimulatedUser {
    let scenario =
        Scenario::find(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/ford.scenario.ron")).unwrap();
    let seats =
        [("Blue", CountryController::Player), ("Red", CountryController::Computer(ComputerLevel::Idle))];
    let setup = CampaignSetup {
        seed: 1,
        seats: seats.map(|(name, seat)| (name.into(), seat)).to_vec(),
        switches: rules.iter().map(|&rule| (rule.into(), true)).collect(),
    };
    SimulatedUser::hotseat(scenario.start(&setup).unwrap())
}

/// The guided campaign, with the army united and in contact with the enemy.
fn at_the_bridge() -> SimulatedUser {
    let mut player = SimulatedUser::at(None);
    player.press("Learn to play").press("Put the guide away").press("Select Royal Army");
    player.key(egui::Key::R).enter("Weirford").week().press("Old Marshal Dorn").press("Select Royal Army");
    player.press("Take in Border Corps").click_hex("0804").week();
    player
}

#[test]
fn the_score_is_on_the_top_bar_and_a_click_explains_it() {
    let mut player = SimulatedUser::leading("prague-1757", "Austria");
    player.press("Winning, 4 to 4 · 24 weeks left");
    assert!(player.sees("Par for Prussia is a lead of") && player.sees("Take Prague before"));
    assert!(player.sees("Met for now: hold Prague") && !player.sees("Pilsen"));
}

#[test]
fn a_player_concedes_from_the_score_and_is_warned_first() {
    let mut player = at_the_ford_with(&["peace"]);
    assert!(
        player
            .press_text("Level, ")
            .press_text("Concede this week")
            .press("Close")
            .sees("you concede the war")
    );
    assert!(player.week().sees("A clear defeat"));
    assert!(player.sees("Lost, "));
}

#[test]
fn a_battle_asks_for_a_plan_and_then_about_the_reserve() {
    let mut player = at_the_bridge();
    assert!(player.press("Fight").sees("+1, as you have more horse and open ground"));
    assert!(player.paints("The Battle of") && !player.sees("Find a place"));
    assert!(player.press("Turn a flank").sees("You chose to turn a flank"));
    assert!(player.sees("The cautious plan allows no more.") && player.sees("It ends in a Minor victory."));
    assert!(!player.sees("Theirs in"));
    assert!(
        player
            .press("Keep it back")
            .press("Show every roll")
            .sees("chooses to turn a flank, and keeps back the reserve")
    );
}

#[test]
fn one_click_settles_a_battle_and_the_questions_can_be_turned_off() {
    let mut player = at_the_bridge();
    player.press("Fight, and leave it to the general");
    (0..4).for_each(|_| player.settle());
    assert!(player.press("Show every roll").sees("Rantzau chooses to"));
    let mut player = at_the_bridge();
    player.press("Fight").press("Ask me for the plan and the reserve");
    (0..4).for_each(|_| player.settle());
    assert!(player.press("Show every roll").sees("Rantzau chooses to"));
}

#[test]
fn a_general_is_appointed_and_standing_plans_are_set_from_the_panel() {
    let mut player = SimulatedUser::leading("prague-1757", "Prussia");
    player
        .press("Appoint…")
        .press("Prince Henry (+1)")
        .press("Standing plans…")
        .press("Flank")
        .press("Commit");
    let orders = player.force("King's Army").orders;
    assert_eq!((orders.appoint.as_deref(), orders.plans.to_string()), (Some("Prince Henry"), "Flank".into()));
    assert!(orders.reserve.is_some());
    assert!(
        player.key(egui::Key::Escape).press("Campaign").press("Generals").sees("Stubborn: +1 when defending")
    );
}

#[test]
fn the_last_screen_offers_the_history_as_a_web_page() {
    let mut player = at_the_ford_with(&["peace"]);
    player.press_text("Level, ").press_text("Concede this week").press("Close").week();
    player.press("Write the history…").will_choose("War").press("Write the file…");
    assert!(std::fs::read_to_string(player.document("War.html")).unwrap().contains("a history</h1>"));
}

#[test]
fn one_answer_goes_for_every_corps_in_a_contact_unless_the_box_is_cleared() {
    for is_joint in [true, false] {
        let mut player = SimulatedUser::at(None);
        player.press("Learn to play").press("Put the guide away").press("Select Royal Army");
        player.key(egui::Key::R).enter("Weirford").week().press("Old Marshal Dorn");
        for corps in ["Select Royal Army", "Select Border Corps"] {
            player.press(corps).key(egui::Key::R).enter("0804");
        }
        assert!(player.week().sees("The same for"));
        if !is_joint {
            player.press_text("The same for");
        }
        player.press("Fight");
        (0..4).for_each(|_| player.settle());
        assert_eq!(player.sees("What is the plan?"), is_joint);
    }
}

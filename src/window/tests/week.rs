//! Playback, contact, battle reports, dispatches and the guide.

use egui::Key;

use super::player::SimulatedUser;
use crate::window::settings::PlaybackPace;

#[test]
fn the_week_is_played_back_phase_by_phase_or_skipped() {
    let mut player = SimulatedUser::alone();
    player.ui.state_mut().settings.pace = PlaybackPace::Normal;
    player.click_hex("0304").week();
    let mut phases = Vec::new();
    let mut heights = Vec::new();
    while player.sees("Skip to the end") {
        let painted = player.painted();
        phases.extend(
            painted.iter().map(|it| it.0.clone()).filter(|text| ["Move", "Desertion"].contains(&&**text)),
        );
        heights.extend(painted.iter().filter(|it| it.0 == "Main").map(|it| it.1.top() as i32));
        player.ui.step();
    }
    phases.dedup();
    heights.dedup();
    assert_eq!(phases, ["Move", "Desertion"]);
    assert!(heights.len() > 5 && heights.is_sorted(), "{heights:?}");
    assert!(player.click_hex("0303").week().sees("Skip to the end"));
    assert!(player.key(Key::Space).sees("Order sheet"));
}

fn in_contact() -> SimulatedUser {
    let mut player = SimulatedUser::alone();
    player.click_hex("0307");
    assert!((0..4).any(|_| player.week().sees("has met the enemy")));
    player
}

#[test]
fn the_odds_shown_are_what_the_hundred_pairs_of_dice_give() {
    use crate::campaign::{Campaign, Viewer};
    use crate::rules::bailey::dispatches::DispatchAnimation;
    let mut player = in_contact();
    let blue = player.seat().country;
    let game = player.host().under::<crate::rules::bailey::Game>();
    let mut results = [0; 3];
    for dice in (1..=10).flat_map(|ours| (1..=10).map(move |theirs| [ours, theirs])) {
        let mut game = game.with_battle_dice(blue, dice);
        let id = game.waiting(Viewer::of(blue))[0].id.unwrap();
        game.decide(blue, id, "fight").unwrap();
        game.play_as_loaded();
        let winner =
            |deed| if let DispatchAnimation::Fought(combat) = deed { Some(combat.winner) } else { None };
        let winner =
            game.reports(Viewer::Umpire, 0).into_iter().find_map(|report| winner(report.deed?)).unwrap();
        results[winner.map_or(1, |side| side * 2)] += 1;
    }
    assert!(
        player.sees(&format!("{}% win, {}% stand off, {}% lose", results[0], results[1], results[2])),
        "{results:?}"
    );
    assert!(player.sees("The chances assume that the enemy are line troops"));
}

#[test]
fn a_battle_is_reported_with_our_die_and_modifiers_and_can_be_read_again() {
    let mut player = in_contact();
    assert!(player.sees("It is caught, and must fight"));
    assert!(player.press("Fight").sees("The battle of"));
    assert!(player.paints("The Battle of") && !player.sees("Odds of 2:1"));
    assert!(player.press("Show every roll").sees("Odds of 2:1") && player.sees("Men hit"));
    assert!(player.sees("An enemy's die and modifiers") && player.sees("Extrication"));
    assert!(!player.press("Continue").sees("Men hit"));
    assert!(
        player
            .press("Dispatches")
            .press("Battles")
            .press_text(": Main Army attacks")
            .sees("dead or in hospital")
    );
}

#[test]
fn the_phases_show_only_while_the_week_is_played() {
    let mut player = SimulatedUser::alone();
    player.ui.state_mut().settings.pace = PlaybackPace::Normal;
    let shows_the_last_phase = |player: &SimulatedUser| {
        player.painted().iter().any(|(text, _)| ["13", "13 Desertion"].contains(&&**text))
    };
    assert!(!shows_the_last_phase(&player));
    assert!(shows_the_last_phase(player.click_hex("0304").week()));
}

#[test]
fn the_panel_gives_orders_in_words_and_the_odds_before_marching() {
    let mut player = SimulatedUser::leading("first-campaign", "Aldland");
    player.press("Put the guide away").press("Select Border Corps");
    assert!(player.sees("20,400 men") && player.sees("% to win attacking"));
    player.ui.hover_at(player.centre_of("0804"));
    player.settle();
    assert!(player.paints("% to win, attacking the army there"));
    assert!(player.press("Select Royal Army").key(Key::R).enter("Weirford").paints("to Weirford, 1 week"));
}

#[test]
fn dispatches_are_filtered_by_kind_and_by_force_and_lead_to_their_places() {
    let mut opening = SimulatedUser::opening("silesia-1757", "Prussia");
    for country in ["Hanover", "Austria", "Saxony"] {
        opening.as_mut().unwrap().host.change(|it| it.amend(&["seat", country, "idle"])).unwrap();
    }
    let mut player = SimulatedUser::at(opening);
    player.click_hex("1206").week().press("Dispatches");
    let count =
        |player: &SimulatedUser, text: &str| player.painted().iter().filter(|it| it.0.contains(text)).count();
    let all = count(&player, "to desertion");
    let weather = count(player.press("Weather"), "to desertion");
    assert!(weather < all && player.sees("Weather die"));
    let one_force = count(player.press("Supply").press("Any force…").press("King's Army"), "to desertion");
    assert_eq!(one_force, weather + 1);
    player.press("Marches").press_text("King's Army marches");
    assert_eq!(player.session().chart().ringed, Some(player.hex("1206")));
}

#[test]
fn the_window_goes_on_while_a_week_is_worked_out() {
    let mut player = SimulatedUser::alone();
    let (finish, wait) = std::sync::mpsc::channel::<()>();
    player.session_mut().host.start(move |_| _ = wait.recv());
    let scale = player.session().chart().scale();
    player.ui.key_press(Key::Plus);
    player.ui.run_steps(3);
    assert!(player.sees("The week is being worked out") && player.session().chart().scale() > scale);
    drop(finish);
    player.settle();
    assert!(player.sees("Order sheet"));
}

#[test]
fn the_guide_keeps_up_with_a_player_who_strays_and_can_be_put_away() {
    let mut player = SimulatedUser::at(None);
    assert!(player.press("Learn to play").sees("Click the score"));
    assert!(player.click_hex("0404").click_hex("0406").sees("Right-click the ringed hex, Weirford"));
    assert!(player.week().press("Young Count Falk").sees("should join the Border Corps"));
    assert!(!player.press("Put the guide away").sees("Lesson"));
}

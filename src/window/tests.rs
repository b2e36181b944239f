//! The screens without Bevy: each test finds a widget by its label, acts, and looks at the state.

use egui::{Key, PointerButton};
use egui_kittest::{Harness, kittest::Queryable};
use tempfile::TempDir;

use super::{
    app::{App, Screen},
    books::Session,
    saves::Saves,
};
use crate::{
    campaign::{Level, Seat, Setup},
    rules::{
        Opening, Scenario,
        horse_and_musket::{orders::Order, pieces::Force},
    },
};

struct Player {
    ui: Harness<'static, App>,
    home: TempDir,
}

impl Player {
    fn at(opening: Option<Opening>) -> Self {
        let home = tempfile::tempdir().unwrap();
        let app = App::with_saves(opening, Saves(home.path().join("saves")));
        let ui = Harness::builder()
            .with_size([1600.0, 1200.0])
            .build_ui_state(|ui, app: &mut App| app.show(ui), app);
        let mut player = Self { ui, home };
        player.settle();
        player
    }

    /// Blue on the example map, against a Red that is idle unless it is a player.
    fn at_the_ford(red: Seat) -> Self {
        let scenario =
            Scenario::find(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/ford.scenario.ron")).unwrap();
        let game = scenario.start(&Setup {
            seed: 1,
            seats: vec![("Blue".into(), Seat::Player), ("Red".into(), red)],
            switches: Vec::new(),
        });
        Self::at(Some(Opening { game: game.unwrap(), path: None, players: Vec::new() }))
    }

    fn leading(scenario: &str, country: &str) -> Self {
        let game = Scenario::find(scenario)
            .unwrap()
            .start(&Setup { seats: vec![(country.into(), Seat::Player)], ..Setup::default() });
        Self::at(Some(Opening { game: game.unwrap(), path: None, players: Vec::new() }))
    }

    fn alone() -> Self {
        Self::at_the_ford(Seat::Computer(Level::Idle))
    }

    fn settle(&mut self) {
        self.ui.run_steps(3);
        if let Screen::Campaign(session) = &mut self.ui.state_mut().screen {
            session.collect_the_week();
        }
        self.ui.run_steps(3);
    }

    fn session(&self) -> &Session {
        let Screen::Campaign(session) = &self.ui.state().screen else { panic!("no campaign is open") };
        session
    }

    fn force(&self, name: &str) -> Force {
        self.session().seat.forces.iter().find(|force| **force.name() == *name).unwrap().clone()
    }

    fn route(&self, name: &str) -> String {
        let map = &self.session().seat.view.board.map;
        self.force(name).orders.route.iter().map(|&hex| map.number(hex)).collect::<Vec<_>>().join(" ")
    }

    fn sees(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn press(&mut self, label: &str) -> &mut Self {
        self.ui.get_all_by_label(label).next_back().unwrap().click();
        self.settle();
        self
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.ui.key_press(key);
        self.settle();
        self
    }

    fn click_hex(&mut self, number: &str) -> &mut Self {
        let hex = self.session().seat.view.board.map.parse_hex(number).unwrap();
        let pos = self.session().chart().centre_of(hex);
        self.ui.hover_at(pos);
        for pressed in [true, false] {
            self.ui.event(egui::Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            });
        }
        self.settle();
        self
    }

    fn week(&mut self) -> &mut Self {
        self.press("Send orders and play the week")
    }
}

#[test]
fn a_country_is_chosen_on_the_new_campaign_screen() {
    let mut player = Player::at(None);
    assert!(!player.sees("Continue"));
    player.press("New campaign").ui.get_all_by_label("Computer").next().unwrap().click();
    player.settle();
    assert!(player.sees("Choose a country to play"));
    player.press("Player").press("Begin as Saxony");
    assert_eq!(player.force("Saxon Army").country(), player.session().seat.country);
}

#[test]
fn clicks_build_a_route_and_backspace_undoes_them() {
    let mut player = Player::alone();
    assert_eq!(player.click_hex("0304").click_hex("0403").route("Main Army"), "0303 0304 0403");
    assert_eq!(player.click_hex("0303").route("Main Army"), "0303");
    assert_eq!(player.key(Key::Backspace).key(Key::Backspace).route("Main Army"), "0303 0304");
    assert_eq!(player.click_hex("0106").route("Main Army"), "0303 0304");
    assert!(player.session().seat.notice.as_ref().unwrap().contains("forest is impassable"));
    assert_eq!(player.press("Hold").route("Main Army"), "");
    assert!(!player.sees("no orders and will hold"));
}

#[test]
fn a_force_is_split_and_the_new_one_marches() {
    let mut player = Player::alone();
    player
        .press("Split, merge or garrison…")
        .press("1st Horse (60, guard)")
        .press("Supply train")
        .press("Hand over");
    player.click_hex("0303").week();
    let detachment = player.force("Detachment");
    assert_eq!((detachment.hex().row, detachment.troops.0.len(), detachment.baggage.len()), (3, 1, 1));
    assert_eq!(player.force("Main Army").hex().row, 2);
}

#[test]
fn a_campaign_is_played_through_a_battle_and_an_interphase_to_its_end() {
    let mut player = Player::alone();
    assert_eq!(player.click_hex("0308").force("Main Army").orders.order, Order::Besiege);
    let (mut has_fought, mut has_recruited) = (false, false);
    for _ in 0..200 {
        if player.sees("Every capital is held by North") {
            assert!(has_fought && has_recruited && player.sees("Victory"));
            return assert!(player.press("Title screen").sees("Continue"));
        } else if player.sees("The chances assume") {
            has_fought |= player.press("Fight").sees("Battle at") || player.sees("lays down its arms");
        } else if player.sees("The enemy falls back") {
            player.press("Carry on");
        } else if player.sees("Your fortresses yield") {
            has_recruited |= player
                .press("Add engineers")
                .press("Raise them and begin the season")
                .sees("raises engineers at Northby");
        } else {
            player.click_hex("0308").press("Play on until something happens");
        }
    }
    panic!("the war does not end");
}

#[test]
fn a_save_keeps_the_orders_being_written() {
    let mut player = Player::alone();
    player.click_hex("0304").press("Menu").press("Save as…").press("Save").week();
    assert_eq!(player.session().seat.view.date.week(), 2);
    player.press("Menu").press("Load…").press("Blue, Summer 1757, week 1");
    assert_eq!((player.session().seat.view.date.week(), player.route("Main Army")), (1, "0303 0304".into()));
    // Playing on from the old save leaves the first autosave alone.
    assert_eq!(Saves(player.week().home.path().join("saves")).list().len(), 3);
}

#[test]
fn a_broken_save_is_explained_and_the_campaign_stays_open() {
    let mut player = Player::alone();
    player.week();
    std::fs::write(player.home.path().join("saves/torn.save"), [0x1F, 0x8B, 8]).unwrap();
    assert!(player.press("Menu").press("Load…").press("torn").sees("damaged or cut short"));
    assert_eq!(player.session().seat.view.date.week(), 2);
}

#[test]
fn a_failed_autosave_is_reported() {
    let mut player = Player::alone();
    std::fs::write(player.home.path().join("saves"), "a file in the folder's place").unwrap();
    assert!(player.week().sees("The autosave failed"));
    assert!(
        player.press("Close").press("Menu").press("Quit").sees("it is lost")
            && !player.ui.state().wants_to_quit
    );
    assert!(player.press("Close").press("Menu").press("Quit").ui.state().wants_to_quit);
}

#[test]
fn two_players_take_turns_behind_a_screen() {
    let mut player = Player::at_the_ford(Seat::Player);
    player.press("Blue is at the keyboard").click_hex("0303").week();
    assert!(player.sees("Over to Red") && !player.sees("Main Army") && !player.sees("Covering Army"));
    player.press("Red is at the keyboard").week().press("Blue is at the keyboard");
    assert_eq!(player.force("Main Army").hex().row, 3);
}

#[test]
fn the_archive_the_armies_and_the_rules_open() {
    let mut player = Player::alone();
    assert!(player.week().week().press("Dispatches").press("Earlier").sees("Summer 1757, week 1"));
    assert!(player.press("Close").press("Armies").sees("In hospital"));
    assert!(
        player.press("Close").press("Rules").press("Computer countries").sees("Phase 7: invasion deployment")
    );
}

#[test]
fn any_name_is_one_file_in_the_saves_folder() {
    let saves = Saves("saves".into());
    for (name, file) in [
        ("Štěpán/Küstrin ß", "Štěpán_Küstrin ß.save"),
        ("../up", "_up.save"),
        ("CON", "_CON.save"),
        ("1757", "1757.save"),
    ] {
        assert_eq!(saves.path_for(name), saves.0.join(file));
    }
}

#[test]
fn a_house_rule_is_turned_on_for_a_new_campaign() {
    let mut player = Player::at(None);
    player.press("New campaign").ui.get_by_label_contains("Open board").click();
    player.settle();
    assert_eq!(player.press("Begin as Prussia").session().seat.view.sightings.len(), 20);
}

#[test]
fn only_possible_orders_are_offered_and_the_engineers_carry_theirs_out() {
    let mut player = Player::leading("silesia-1757", "Saxony");
    assert!(
        player.sees("Intercept")
            && player.sees("Entrench")
            && !player.sees("Storm")
            && !player.sees("Rebuild bridge")
    );
    assert!(player.press("Break bridge to 1211").week().sees("Saxon engineers break the bridge"));
    assert!(player.sees("Rebuild bridge to 1211"));
}

#[test]
fn troops_go_by_barge_and_by_sea() {
    let mut player = Player::leading("three-crowns", "Aldland");
    player.press("Select River Corps").press("By barge").click_hex("1306");
    assert_eq!(player.force("River Corps").orders.order, Order::Barge);
    assert!(player.week().sees("River Corps lands from Ald Flotilla"));

    let mut player = Player::leading("three-crowns", "Corsay");
    assert!(player.key(Key::Home).click_hex("1505").week().sees("Expedition boards Grand Fleet"));
}

#[test]
fn a_letter_is_written_sent_and_answered() {
    let mut player = Player::leading("silesia-1757", "Prussia");
    player.press("Letters").press("Besiege…").press("Besiege Erfurt").press("Give notice of leaving");
    assert!(player.press("Tear up").press("Close").week().sees("Hanover agrees to besiege Erfurt"));
    assert!(player.session().seat.view.war.notices.is_empty());
}

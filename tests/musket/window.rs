//! Tests of the real window. `.ci/run` installs their tools and includes them.

use std::time::Duration;

use crate::home::{TestHome, force};
use crate::screen::GameWindow;

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_march_ordered_with_the_mouse_is_made_when_the_week_is_played() {
    let mut screen = GameWindow::open("play silesia-1757 --as Prussia --seed 1");
    screen.click("counter Army of Silesia");
    screen.find("selected Army of Silesia");
    screen.click("hex 1710");
    screen.find("row Army of Silesia at 1711 March");
    screen.click("button Send orders");
    screen.find("date Spring 1757, week 2");
    screen.find("row Army of Silesia at 1710 Hold");
    let position = screen.saved_position();
    assert_eq!(force(&position, "Army of Silesia").0, "1710");
    // The King's Army was selected at first. It has not moved, so the click on the panel did not reach the map below.
    assert_eq!(force(&position, "King's Army").0, "1106");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn the_title_screen_leads_into_a_campaign() {
    let mut screen = GameWindow::open("");
    screen.click("button New campaign");
    screen.click("button Prague 1757");
    screen.click("button Begin as Prussia");
    screen.find("row King's Army at 0606 Hold");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn the_guided_campaign_is_won_by_clicking_only_what_the_guide_points_at() {
    // In so low a window, the guide has to scroll to some of its buttons.
    let home = TestHome::new();
    home.write("settings.ron", "(window: (1280, 660))");
    win_the_guided_campaign(&mut GameWindow::with(home, "", 1.0, true));
}

/// Plays the guided campaign from the title screen to victory, clicking only what the guide highlights. Where
/// the guide leaves a choice to the player, it makes a sound one.
pub fn win_the_guided_campaign(screen: &mut GameWindow) {
    screen.click("button Learn to play");
    let mut lessons = Vec::<String>::new();
    let next = |screen: &GameWindow| {
        let marks = screen.marks();
        let is_asked = |mark: &&String| {
            let pages = ["button Continue", "button Close", "button Replay"];
            let choices =
                ["button Old Marshal", "button Turn a flank", "button Keep it back", "button Bring the guns"];
            ["guide "].iter().chain(&pages).chain(&choices).any(|start| mark.starts_with(start))
        };
        let moment: Vec<_> = marks
            .keys()
            .filter(|mark| ["date", "row", "lesson"].iter().any(|start| mark.starts_with(start)))
            .cloned()
            .collect();
        // The page that ends the war has a "Close" button too.
        let replay = marks.keys().find(|mark| mark.starts_with("button Replay"));
        Some((replay.or(marks.keys().find(is_asked))?.clone(), moment))
    };
    for _ in 0..60 {
        let (target, moment) = screen.wait_for("next step", next);
        if target.starts_with("button Replay") {
            assert_eq!(
                lessons.join(", "),
                "Aims, Marching, Scouting, Merging, Supply, Battle, Siege, Garrisons, The capital"
            );
            return assert_eq!(screen.saved_position()["winner"], "Aldland");
        }
        let lesson = moment.iter().find_map(|mark| mark.strip_prefix("lesson ")).map(String::from);
        lessons.extend(lesson.filter(|lesson| !lessons.contains(lesson)));
        if target == "guide occupied hex" {
            screen.right_click(&target);
        } else {
            screen.click(&target);
        }
        let done = Some((target, moment));
        screen.wait_for("change", |screen| (next(screen) != done).then_some(()));
    }
    panic!("the guide does not end: {lessons:?}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn clicks_land_on_the_hex_that_is_drawn_at_100_125_and_200_per_cent() {
    for scale in [1.0, 1.25, 2.0] {
        let mut screen =
            GameWindow::with(TestHome::new(), "play silesia-1757 --as Prussia --seed 1", scale, true);
        // Bevy draws the map and egui takes the clicks, so this also checks that the green fortress is drawn there.
        let (x, y) = screen.find("hex 1008");
        let is_saxon =
            |[red, green, blue]: [u8; 3]| green > red.saturating_add(40) && green > blue.saturating_add(20);
        screen.wait_for("Wittenberg", |screen| {
            is_saxon(screen.pixel((x + (5.0 * scale) as i32, y + (5.0 * scale) as i32))).then_some(())
        });
        screen.click("hex 1008");
        screen.find("row King's Army at 1106 Besiege to 1008");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn an_idle_window_draws_almost_no_frames() {
    let mut screen = GameWindow::open("play silesia-1757 --as Prussia --seed 1");
    screen.point_at("hex 1306");
    // The first 30 frames are drawn without any input, while the shaders compile.
    screen.wait_for("first frames", |screen| (screen.frames().len() >= 30).then_some(()));
    let before = screen.frames().len();
    std::thread::sleep(Duration::from_secs(30));
    let drawn = screen.frames().len() - before;
    assert!(drawn <= 30, "{drawn} frames");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn clicking_scrolling_and_typing_in_panels_leave_the_map_alone() {
    let mut screen = GameWindow::open("play silesia-1757 --as Prussia --seed 1");
    let map = |screen: &mut GameWindow| {
        [screen.find("hex 1106"), screen.find("hex 1711"), screen.find("row King's Army at 1106 Hold")]
    };
    screen.point_at("hex 1306");
    screen.take_the_keyboard();
    let before = map(&mut screen);
    for panel in ["date", "selected", "map tools", "search", "typed route"] {
        screen.click(panel);
        screen.xdotool("click --repeat 3 4");
    }
    screen.xdotool("type nh+-2");
    screen.find("typed route: nh+-2");
    screen.xdotool("key Left Home");
    screen.xdotool("type !");
    screen.find("typed route: !nh");
    screen.xdotool("key Escape");
    screen.point_at("hex 1306");
    assert_eq!(map(&mut screen), before);
    screen.find("selected King's Army");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_map_is_drawn_through_all_ten_steps_made_a_scenario_and_played() {
    let mut screen = GameWindow::open("edit");
    screen.click("button A blank map");
    screen.click("button Begin");
    let steps: [(&str, &[&[&str]]); 10] = [
        ("1 Sea", &[&["0101", "2401"]]),
        ("2 Mountains", &[&["1016", "1416"]]),
        ("3 Hills", &[&["1015", "1415"]]),
        ("4 Hills and woods", &[&["0314", "0514"]]),
        ("5 Rivers", &[&["1214", "1201"]]),
        ("6 Fortresses", &[&["0808"], &["1608"]]),
        ("7 Roads", &[&["0808", "1608"]]),
        ("8 Bridges", &[]),
        ("9 Forests", &[&["1804", "2004"]]),
        ("10 Woods", &[&["0404", "0604"]]),
    ];
    let mut changes = 1..;
    for (step, strokes) in steps {
        screen.click(&format!("button {step}"));
        for stroke in strokes {
            let hexes: Vec<_> = stroke.iter().map(|hex| format!("hex {hex}")).collect();
            screen.drag(&hexes.iter().map(String::as_str).collect::<Vec<_>>());
            screen.find(&format!("changes {}.", changes.next().unwrap()));
        }
        if strokes.is_empty() {
            screen.click("button Build the bridges");
            screen.find(&format!("changes {}.", changes.next().unwrap()));
        }
    }
    for button in ["Countries", "Deal out", "Play", "Play it as Fort"] {
        screen.click(&format!("button {button}"));
    }
    screen.click("hex 1008");
    screen.click("button Send orders");
    // The editor's games have a fresh seed, so an event or a contact may pause the week after the march.
    screen.wait_for("march", |screen| {
        let marks = screen.marks();
        let (x, y) = *marks.iter().find(|(mark, _)| mark.starts_with("counter Main Army (Fort)"))?.1;
        let hexes = marks.iter().filter(|(mark, _)| mark.starts_with("hex "));
        let nearest = hexes.min_by_key(|(_, centre)| (centre.0 - x).pow(2) + (centre.1 - y).pow(2))?;
        (nearest.0 == "hex 1008").then_some(())
    });
    let drawn = screen.home.text(&format!("unsaved/A new map~{}.json", screen.game.0.id()));
    assert!(
        ["~~~", "MMM", "hhh", "H.H", "rivers:", "fortresses:", "roads:", "bridges:", "F.F", "www"]
            .iter()
            .all(|part| drawn.contains(part)),
        "{drawn}"
    );
}

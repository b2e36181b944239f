//! Random clicks and keys on every screen, far faster than the real window can take them. `ACTIONS` sets how many.

use egui::accesskit::Action;
use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::player::SimulatedUser;
use crate::rules::recovery::RecoveryCopy;

const KEYS: [Key; 16] = [
    Key::Escape,
    Key::Enter,
    Key::Backspace,
    Key::Space,
    Key::Tab,
    Key::N,
    Key::H,
    Key::R,
    Key::M,
    Key::Z,
    Key::Y,
    Key::S,
    Key::Num2,
    Key::Home,
    Key::ArrowLeft,
    Key::Plus,
];
const OPENINGS: [(&str, &str); 6] = [
    ("three-crowns", "Corsay"),
    ("lombardy-1799", "France"),
    ("civil-war-1642", "Parliament"),
    ("prince-john-1649", "Prince John"),
    ("bingland", "King Robert"),
    ("danube-1805", "France"),
];
/// The random play starts from each of those campaigns, and from two states of the editor.
const STARTS: usize = OPENINGS.len() + 2;
const WORDS: [&str; 8] = ["0", "-1", "99999999999", "0305", "Milan", "Eschen", "é =\"", " "];

fn act(player: &mut SimulatedUser, rng: &mut impl RngExt) {
    let mut anywhere = || egui::pos2(rng.random_range(0.0..1280.0), rng.random_range(0.0..720.0));
    let [from, to] = [anywhere(), anywhere()];
    match rng.random_range(0..10) {
        0..=5 => {
            let buttons = player.ui.query_all_by(|node| node.data().supports_action(Action::Click));
            // The balance test is left unclicked, since it would only slow this test down.
            let is_wanted = |label: String| !label.starts_with("Test the balance");
            let places: Vec<_> = buttons
                .filter(|node| node.accesskit_node().label().is_none_or(is_wanted))
                .map(|node| node.rect().center())
                .collect();
            // The last are those of the dialog on top.
            let among = if rng.random_bool(0.4) { places.len().saturating_sub(12) } else { 0 };
            player.click_at(*places[among..].choose(rng).unwrap_or(&from))
        }
        6 => player.click_at(from),
        7 => player.drag_through(&[from, to]),
        8 => player
            .chord(*[Modifiers::NONE, Modifiers::COMMAND].choose(rng).unwrap(), *KEYS.choose(rng).unwrap()),
        _ => player.enter(WORDS.choose(rng).unwrap()),
    };
}

#[test]
fn random_use_never_crashes_or_spoils_a_file() {
    let actions: u64 = std::env::var("ACTIONS").map_or(150 * STARTS as u64, |count| count.parse().unwrap());
    for seed in 0..actions / 150 {
        let opening = OPENINGS.get((seed as usize % STARTS).wrapping_sub(2));
        let mut player = SimulatedUser::on_a_screen(
            opening.and_then(|(name, country)| SimulatedUser::opening(name, country)),
            [1280.0, 720.0],
            1.0,
        );
        match seed as usize % STARTS {
            0 => _ = player.press("Map editor").press("Cut the map"),
            1 => {
                _ = player
                    .press("Map editor")
                    .press("Cut the map")
                    .press("Countries")
                    .press("Deal out the fortresses")
            }
            _ => {}
        }
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        (0..150).for_each(|_| act(&mut player, &mut rng));
        for (_, save) in crate::campaign::folders::list(&player.home.path().join("saves"), ".save") {
            crate::rules::open_save(&save).unwrap();
        }
        RecoveryCopy::all(player.home.path()).iter().for_each(|copy| drop(copy.restore().unwrap()));
    }
}

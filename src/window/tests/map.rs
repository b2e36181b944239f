//! Counters, lettering, layers, the small map and the search.

use std::sync::Arc;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::player::SimulatedUser;
use crate::campaign::{
    CampaignSetup, ComputerLevel, Counter, CounterForceKind, CounterId, CountersAndHoldings,
    CountryController, CountryId, Viewer,
};
use crate::chart::{self, CounterSymbol, MapDrawingLayer, Shape};
use crate::map::{Hex, Map};
use crate::rules::{CampaignToOpen, Scenario};
use crate::window::map_view::{CampaignMapWidget, CounterStyle, PlacedCounter};
use crate::window::settings::TintLayer;

fn tint(player: &SimulatedUser) -> Arc<MapDrawingLayer> {
    player.session().chart().sheets.all().find(|(height, _)| *height == 3).unwrap().1.clone()
}

fn is_tinted(player: &SimulatedUser, number: &str) -> bool {
    let corners = chart::corners(player.hex(number)).to_vec();
    tint(player)
        .shapes
        .iter()
        .any(|shape| matches!(shape, Shape::Fill { outline, .. } if *outline == corners))
}

#[test]
fn each_layer_washes_the_hexes_that_it_should() {
    let mut player = SimulatedUser::leading("silesia-1757", "Prussia");
    for (layer, inside, outside) in [
        ("Supply", "1008", "1313"),
        ("Territory", "0406", "1210"),
        ("Sight", "1818", "1310"),
        ("Reach", "1306", "1008"),
    ] {
        player.press(layer);
        assert!(is_tinted(&player, inside) && !is_tinted(&player, outside), "{layer}");
    }
    assert!((0..10).any(|_| !tint(player.week().key(Key::Num3)).shapes.is_empty()));
    assert!(player.sees("Blue is rain") && player.sees("Last week: rain"));
    assert!(
        tint(player.key(Key::Num0)).shapes.is_empty() && player.ui.state().settings.layer == TintLayer::Plain
    );
}

#[test]
fn an_unseen_enemy_changes_no_route_cost_or_forecast() {
    let screen = |enemy: &str| {
        let folder = tempfile::tempdir().unwrap();
        let scenario = include_str!("../../../examples/ford.scenario.ron")
            .replace("hex: \"0307\"", &format!("hex: \"{enemy}\""));
        std::fs::write(folder.path().join("ford.map.ron"), include_str!("../../../examples/ford.map.ron"))
            .unwrap();
        std::fs::write(folder.path().join("ford.scenario.ron"), scenario).unwrap();
        let seats = vec![
            ("Blue".into(), CountryController::Player),
            ("Red".into(), CountryController::Computer(ComputerLevel::Idle)),
        ];
        let scenario = Scenario::find(folder.path().join("ford.scenario.ron").to_str().unwrap()).unwrap();
        let game = scenario.start(&CampaignSetup { seats, ..CampaignSetup::default() }).unwrap();
        let mut player = SimulatedUser::at(Some(CampaignToOpen { host: game, players: Vec::new() }));
        let beyond = player.click_hex("0307").key(Key::Num2).centre_of("0308");
        player.ui.hover_at(beyond);
        player.settle();
        (player.route("Main Army"), player.painted(), tint(&player))
    };
    let player_sees = screen("0508");
    assert!(player_sees.0.contains("0306") && player_sees == screen("0306"));
    assert!(player_sees != screen("0304"));
}

/// Counters of random countries and kinds, crowded round the middle of the view.
fn random_counters(dice: &mut ChaCha8Rng, map: &Map, middle: Hex) -> Vec<Counter> {
    let hexes: Vec<_> = map.hexes().filter(|hex| hex.distance(middle) <= 5).collect();
    let counter = |number| {
        let hex = hexes[dice.random_range(0..hexes.len())];
        let country = Some(CountryId(dice.random_range(0..2)));
        let mut counter = Counter::blank(country, CounterForceKind::Army, CounterSymbol::Foot, hex);
        counter.id = Some(CounterId(number));
        counter.is_inside_walls = map.fortress_at(hex).is_some() && dice.random();
        if let Some(side) = map.riversides(hex).next().filter(|_| dice.random_ratio(1, 4)) {
            (counter.role, counter.at) = (CounterForceKind::Flotilla, chart::middle(side));
        }
        counter
    };
    (0..80).map(counter).collect()
}

#[test]
fn every_counter_is_in_its_hex_and_hides_no_places_name() {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    for scenario in ["silesia-1757", "flanders-1706", "prague-1757"] {
        let host = Scenario::find(scenario).unwrap().start(&CampaignSetup::default()).unwrap();
        let board = host.public_board();
        let mut widget =
            CampaignMapWidget::new(board.clone(), CounterStyle::MANY, host.picture(Viewer::Umpire));
        let map = board.map();
        for _ in 0..40 {
            let middle = map.fortresses[dice.random_range(0..map.fortresses.len())].hex;
            let counters = random_counters(&mut dice, map, middle).into();
            widget.set_picture(CountersAndHoldings { counters, ..widget.picture().clone() }, Vec::new());
            widget.chart.look_at(chart::centre(middle), dice.random_range(15.0..110.0));
            widget.chart.sheets.set_label_scale(widget.chart.scale());
            let chart = &widget.chart;
            let names: Vec<_> = chart
                .sheets
                .labels()
                .iter()
                .filter(|it| it.kind.names_a_place())
                .map(|it| chart.rect_of(it.bounds).shrink(1.0))
                .collect();
            assert!((1..names.len()).all(|at| names[..at].iter().all(|other| !other.intersects(names[at]))));
            let placed = widget.place_counters(None);
            let shown: usize = placed.iter().map(|it| it.stack).sum();
            assert!(shown > 10 && shown == placed.len());
            for PlacedCounter { rect, counter, .. } in placed {
                assert_eq!(chart.hex_at(rect.center()), counter.hex);
                // Farther out a name can be wider than three hexes, and is painted over any counter in its way.
                let names = chart
                    .sheets
                    .labels()
                    .iter()
                    .filter(|it| it.kind.names_a_place() && chart.scale() >= 24.0);
                let mut names = names.filter(|it| chart.area().intersects(chart.rect_of(it.bounds)));
                let hidden = names.find(|it| chart.rect_of(it.bounds).shrink(1.0).intersects(rect));
                assert_eq!(hidden.map(|it| &it.inscription.text), None, "at scale {}", chart.scale());
            }
        }
    }
}

#[test]
fn names_hold_still_as_the_map_pans_and_armies_march_and_are_painted_over_the_counters() {
    let mut player = SimulatedUser::leading("silesia-1757", "Prussia");
    let names = |player: &SimulatedUser| {
        let labels = player.session().chart().sheets.labels().iter().filter(|it| it.kind.names_a_place());
        labels.map(|it| (it.inscription.text.clone(), it.bounds)).collect::<Vec<_>>()
    };
    let at_first = names(&player);
    player.click_hex("1206").week().chord(Modifiers::COMMAND, Key::F).enter("Linz");
    assert!(at_first.len() > 40 && names(&player) == at_first);
    let texts: Vec<_> = player.key(Key::Home).painted().into_iter().map(|(text, _)| text).collect();
    let last = |text: &str| texts.iter().rposition(|it| it == text).unwrap();
    assert!(last("?") < last("Vienna"));
}

#[test]
fn far_out_the_map_has_less_detail() {
    let mut player =
        SimulatedUser::on_a_screen(SimulatedUser::opening("europe-1805", "Austria"), [1280.0, 720.0], 1.0);
    assert!(player.paints("Salzburg"));
    assert!(!player.key(Key::Home).paints("Salzburg") && player.paints("Madrid"));
}

#[test]
fn hex_numbers_come_under_the_pointer_and_at_a_key() {
    let mut player = SimulatedUser::alone();
    let is_numbered = |player: &SimulatedUser, number: &str| player.painted().iter().any(|it| it.0 == number);
    player.ui.hover_at(player.centre_of("0204"));
    player.settle();
    assert!(is_numbered(&player, "0204") && !is_numbered(&player, "0405"));
    assert!(is_numbered(player.key(Key::X), "0405"));
}

#[test]
fn a_stack_fans_out_under_the_pointer() {
    let mut player = SimulatedUser::alone();
    for unit in ["1st Foot (50)", "2nd Foot (50)", "3rd Foot (50)"] {
        player.press("Select Main Army").press("Split, merge or garrison…").press(unit).press("Hand over");
    }
    let figures = |player: &SimulatedUser, text: &str| {
        let on_the_map = |it: &&(String, egui::Rect)| player.session().chart().area().contains_rect(it.1);
        player
            .painted()
            .iter()
            .filter(on_the_map)
            .filter(|it| it.0 == text)
            .map(|it| it.1)
            .collect::<Vec<_>>()
    };
    let [count] = figures(&player, "4")[..] else { panic!("the stack shows no count") };
    assert!(figures(&player, "50").len() <= 1);
    player.ui.hover_at(count.center() - egui::vec2(20.0, 0.0));
    player.settle();
    assert_eq!(figures(&player, "50").len(), 3);
}

#[test]
fn the_search_and_the_small_map_move_the_view_and_the_key_opens() {
    let mut player = SimulatedUser::leading("silesia-1757", "Prussia");
    let is_in_view =
        |player: &SimulatedUser, hex| player.session().chart().area().contains(player.centre_of(hex));
    assert!(!is_in_view(&player, "1318"));
    assert!(is_in_view(player.chord(Modifiers::COMMAND, Key::F).enter("lin z"), "1318"));
    let corner = player.ui.get_by_label("Small map").rect().left_top() + egui::vec2(3.0, 3.0);
    assert!(is_in_view(player.click_at(corner), "0101") && player.route("King's Army").is_empty());
    assert!(player.press("Key").sees("Pontoon train") && player.sees("Flotilla"));
}

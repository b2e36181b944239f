//! Counters, lettering, layers, the small map and the search.

use std::sync::Arc;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::player::SimulatedUser;
use crate::campaign::{CampaignSetup, ComputerLevel, CountryController};
use crate::chart::{MapDrawingLayer, Shape};
use crate::rules::{CampaignToOpen, Scenario};
use crate::window::settings::TintLayer;

fn tint(player: &SimulatedUser) -> Arc<MapDrawingLayer> {
    player.session().chart().sheets.all().find(|(height, _)| *height == 2).unwrap().1.clone()
}

fn is_tinted(player: &SimulatedUser, number: &str) -> bool {
    let corners = crate::chart::corners(player.hex(number)).to_vec();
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

#[test]
fn no_name_lies_under_another_or_under_a_counter_at_any_zoom() {
    let mut player = SimulatedUser::leading("silesia-1757", "Prussia");
    for key in [Key::Minus, Key::Minus, Key::Minus, Key::Plus, Key::Plus, Key::Plus, Key::Plus, Key::Plus] {
        let map = player.key(key).seat().view.board.map.clone();
        let area = player.session().chart().area();
        let painted: Vec<_> =
            player.painted().into_iter().filter(|(_, rect)| area.contains_rect(*rect)).collect();
        let counters = player.ui.output().shapes.iter().filter_map(|it| match &it.shape {
            egui::Shape::Rect(shape)
                if shape.fill == crate::window::theme::NAVY && area.contains_rect(shape.rect) =>
            {
                Some(shape.rect)
            }
            _ => None,
        });
        // Those two are also the captions of counters.
        let names: Vec<_> = painted
            .iter()
            .filter(|(text, _)| {
                map.places().any(|place| place.0 == text && !["Hanover", "Schwerin"].contains(&place.0))
            })
            .collect();
        assert!(names.len() > 5);
        for counter in counters.collect::<Vec<_>>() {
            assert_eq!(names.iter().find(|name| name.1.shrink(4.0).intersects(counter)), None, "{counter:?}");
        }
        for (name, rect) in &names {
            assert_eq!(
                names
                    .iter()
                    .find(|other| other.0 != *name && other.1.shrink(4.0).intersects(rect.shrink(4.0))),
                None
            );
        }
    }
}

#[test]
fn far_out_the_map_has_less_detail() {
    let mut player =
        SimulatedUser::on_a_screen(SimulatedUser::opening("europe-1805", "Austria"), [1280.0, 720.0], 1.0);
    let has_ornaments =
        |player: &SimulatedUser| player.session().chart().sheets.all().any(|(height, _)| height == 3);
    assert!(has_ornaments(&player) && player.paints("Salzburg"));
    assert!(!has_ornaments(player.key(Key::Home)) && !player.paints("Salzburg") && player.paints("Madrid"));
}

#[test]
fn a_stack_fans_out_under_the_pointer() {
    let mut player = SimulatedUser::alone();
    for unit in ["1st Foot (50)", "2nd Foot (50)", "3rd Foot (50)"] {
        player.press("Select Main Army").press("Split, merge or garrison…").press(unit).press("Hand over");
    }
    let spread = |player: &SimulatedUser| {
        let figures = player
            .painted()
            .into_iter()
            .filter(|it| it.0 == "50" && player.session().chart().area().contains_rect(it.1));
        figures.map(|it| it.1).reduce(|a, b| a.union(b)).unwrap().width()
    };
    let piled = spread(&player);
    player.ui.hover_at(player.centre_of("0302"));
    player.settle();
    assert!(spread(&player) > piled * 1.5);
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

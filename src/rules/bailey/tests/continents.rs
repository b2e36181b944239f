//! Tests of the scenarios on randomly generated continents.

use super::table::*;
use crate::map::Hex;
use crate::rules::Scenario;

#[test]
fn every_size_is_sound_joined_up_and_alike_for_both_sides() {
    for (countries, seed) in (2..=20_usize).flat_map(|countries| [(countries, 1), (countries, 2)]) {
        let name = format!("random-{countries}-{seed}");
        assert_eq!(Scenario::find_with_warnings(&name).unwrap().1.0, [], "{name}");
        let view = built_in(&name, 0).view(Viewer::Umpire);
        let board = &view.board;
        let map = &view.board.map;
        assert!(board.countries.len() == countries && !map.rivers.is_empty(), "{name}");
        let twin = |hex: Hex| Hex::new(map.columns + 1 - hex.column, map.rows + hex.column % 2 - hex.row);
        assert!(map.hexes().all(|hex| map.terrain(hex) == map.terrain(twin(hex))), "{name}");
        let roads = map.explore(
            [map.fortresses[0].hex],
            u32::MAX,
            |_, _, crossing| crossing.road.then_some(1),
            |_| false,
        );
        for fortress in &map.fortresses {
            let other = map.fortress_at(twin(fortress.hex)).unwrap();
            assert!(
                roads.cost(fortress.hex).is_some() && map.fortress(other).class == fortress.class,
                "{name}"
            );
            let [there, back] =
                [(fortress.hex, other), (twin(fortress.hex), map.fortress_at(fortress.hex).unwrap())];
            assert_eq!(
                board.distance(there.0, there.1, false),
                board.distance(back.0, back.1, false),
                "{name}"
            );
        }
    }
}

#[test]
fn a_seed_gives_one_continent_and_a_bad_name_is_explained() {
    let [first, again, other] = [7, 7, 8].map(|seed| built_in(&format!("random-4-{seed}"), 0).to_save());
    assert!(first == again && first != other);
    for (name, cause) in [
        ("random-21-1", "from 2 to 20"),
        ("random-4", "COUNTRIES-SEED"),
        ("random-4-1-99999999", "from 400 to 40000"),
        ("random-4-1-600-0", "from 1 to 960 weeks"),
    ] {
        assert!(Scenario::find(name).err().unwrap().to_string().contains(cause));
    }
}

#[test]
fn a_fourth_number_sets_the_length_of_the_war() {
    let weeks = |name| built_in(name, 0).view(Viewer::Umpire).weeks_left();
    assert_eq!(
        ["random-2-7-300-24", "random-2-7-300-1", "random-2-7"].map(weeks),
        [Some(24), Some(1), Some(144)]
    );
}

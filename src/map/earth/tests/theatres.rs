//! Theatres of war, as a reader of their history would know them.

use super::super::line::Bank::{Left, Right};
use super::*;
use crate::map::{River, corner};

const HUDSON: &str = "-77,40.3,-71.5,45.8";

fn draft_of(bounds: &str) -> MapDraft {
    cut(bounds.parse().unwrap(), None).unwrap()
}

fn river<'a>(draft: &'a MapDraft, name: &str) -> &'a River {
    let reaches = draft.rivers.iter().filter(|river| *river.name == *name);
    reaches.max_by_key(|river| river.course.len()).unwrap_or_else(|| panic!("there is no {name}"))
}

fn hex(draft: &MapDraft, place: &str) -> Hex {
    draft.site_named(place).unwrap_or_else(|| panic!("there is no {place}")).hex
}

/// The hexes round the corner where the river ends.
fn mouth(draft: &MapDraft, name: &str) -> [Hex; 3] {
    corner::along(&river(draft, name).course).last().unwrap().hexes()
}

fn joins(draft: &MapDraft, tributary: &str, parent: &str) -> bool {
    corner::along(&river(draft, parent).course).iter().any(|corner| corner.hexes() == mouth(draft, tributary))
}

fn reaches_the_sea_at(draft: &MapDraft, name: &str, port: &str) -> bool {
    let map = draft.map();
    mouth(draft, name).contains(&hex(draft, port)) && mouth(draft, name).iter().any(|&hex| map.is_sea(hex))
}

fn assert_banks(draft: &MapDraft, banks: &[(&str, &str, Bank)]) {
    for &(place, river, bank) in banks {
        assert_eq!(bank_of(draft, place, river), Some(bank), "{place}");
    }
}

#[test]
fn the_hudson_and_the_lakes_are_the_way_from_new_york_to_canada() {
    let draft = draft_of(HUDSON);
    let map = draft.map();
    assert!(reaches_the_sea_at(&draft, "Hudson", "New York") && joins(&draft, "Mohawk", "Hudson"));
    assert_banks(
        &draft,
        &[("New York", "Hudson", Left), ("Albany", "Hudson", Right), ("Montreal", "St Lawrence", Left)],
    );

    let frame = HUDSON.parse::<EarthBox>().unwrap().frame_at(USUAL_MILES).unwrap();
    let sea_round = |spot| draft.patch(Hex::nearest(frame.point(spot).unwrap()));
    let st_lawrence = &river(&draft, "St Lawrence").course;
    let ontario = sea_round([-76.8, 43.6]);
    assert!(st_lawrence[0].ends().iter().any(|end| map.is_sea(*end) && ontario.contains(end)));
    assert!(draft.rivers.iter().all(|river| *river.name != *"Niagara"), "it ends at the lake's other end");
    assert!(joins(&draft, "Lake Champlain", "Richelieu"));
    assert!(bank_of(&draft, "Ticonderoga", "Lake Champlain").is_some());
    assert!(sea_round([-72.9, 41.12]) == sea_round([-72.5, 40.4]), "the Sound is shut in");

    let [albany, new_york] = ["Albany", "New York"].map(|place| hex(&draft, place));
    let hudson = &river(&draft, "Hudson").course;
    let by_the_river =
        |_, to, side: HexsideFeatures| (side.road && hudson.iter().any(|it| it.touches(to))).then_some(1);
    assert!(map.explore([new_york], u32::MAX, by_the_river, |hex| hex == albany).found.is_some());
}

#[test]
fn the_rivers_of_bengal_reach_the_sea_and_its_fortresses_are_the_periods() {
    let draft = draft_of("84,20.5,93,27");
    let map = draft.map();
    for name in ["Ganges", "Brahmaputra", "Hooghly"] {
        let waters = map.waters_joined_to(river(&draft, name).course[0]);
        assert!(waters.iter().flat_map(|side| side.ends()).any(|end| map.is_sea(end)), "{name}");
    }
    assert!(joins(&draft, "Ganges", "Brahmaputra"));
    assert_banks(&draft, &[("Calcutta", "Hooghly", Left), ("Patna", "Ganges", Right)]);
    assert_eq!(draft.name, "Around Calcutta");
    for steel_town in ["Jamshedpur", "Bokaro", "Rourkela", "Durgapur", "Asansol", "Dhanbad"] {
        assert!(map.fortress_named(steel_town).is_err(), "{steel_town}");
    }
}

#[test]
fn the_peninsula_has_its_ports_and_its_frontier_fortresses() {
    let draft = draft_of("-10,36,3.5,44");
    assert!(reaches_the_sea_at(&draft, "Tagus", "Lisbon"));
    assert_banks(
        &draft,
        &[("Lisbon", "Tagus", Right), ("Oporto", "Douro", Right), ("Badajoz", "Guadiana", Left)],
    );
    let map = draft.map();
    for fortress in ["Cádiz", "Gibraltar", "Ciudad Rodrigo", "Almeida", "Elvas", "Badajoz"] {
        assert!(map.fortress_named(fortress).is_ok(), "{fortress}");
    }
    let overland = |_, hex, _| (!map.is_sea(hex)).then_some(1);
    let from_madrid = map.explore([hex(&draft, "Madrid")], u32::MAX, overland, |_| false);
    assert!(from_madrid.cost(hex(&draft, "Gibraltar")).is_some() && map.is_coast(hex(&draft, "Gibraltar")));
}

#[test]
fn tributaries_join_their_true_parents() {
    for (bounds, pairs) in [
        ("6.5,43,14.5,47.2", &[("Ticino", "Po"), ("Adda", "Po"), ("Tanaro", "Po")][..]),
        ("5,46.5,18,52", &[("Main", "Rhine"), ("Moselle", "Rhine"), ("Inn", "Danube"), ("Vltava", "Elbe")]),
        ("15,50,38,58", &[("Western Bug", "Vistula"), ("Berezina", "Dnieper"), ("Neris", "Neman")]),
        ("-76,44.5,-69,48", &[("Richelieu", "St Lawrence"), ("Ottawa", "St Lawrence")]),
        ("-85,37,-77,42", &[("Allegheny", "Ohio"), ("Monongahela", "Ohio")]),
    ] {
        let draft = draft_of(bounds);
        for (tributary, parent) in pairs {
            assert!(joins(&draft, tributary, parent), "{tributary}");
        }
    }
}

#[test]
fn listed_places_keep_their_order_and_their_bank_and_each_move_is_told() {
    let from_the_north = [
        ("Crown Point", 44.03, -73.43),
        ("Ticonderoga", 43.84, -73.39),
        ("Skenesborough", 43.56, -73.40),
        ("Fort George", 43.42, -73.71),
        ("Fort Edward", 43.27, -73.58),
        ("Saratoga", 43.10, -73.58),
        ("Bennington", 42.88, -73.20),
        ("Albany", 42.65, -73.76),
        ("Kingston", 41.93, -74.00),
        ("West Point", 41.39, -73.96),
        ("Peekskill", 41.29, -73.92),
        ("New York", 40.71, -74.01),
    ];
    let rows: String = from_the_north.map(|(name, north, east)| format!("{name},{north},{east}\n")).concat();
    let list = SourceFile::new("places.csv", format!("Name,Latitude,Longitude\n{rows}"));
    // The box is shifted little by little, so that the places fall differently among the hexes.
    for shift in (0..8).map(|step| f64::from(step) * 0.06) {
        let bounds = EarthBox { west: -77.0 + shift, south: 40.3 - shift, east: -71.5, north: 45.8 };
        let CutMap { draft, moved } = cut_at(bounds, USUAL_MILES, Some(&list)).unwrap();
        for along_the_water in [
            &["Crown Point", "Ticonderoga", "Skenesborough"][..],
            &["Fort Edward", "Saratoga", "Albany", "Kingston", "West Point", "Peekskill", "New York"],
        ] {
            let southings = along_the_water.iter().map(|place| hex(&draft, place).point()[1]);
            assert!(southings.is_sorted_by(|a, b| a < b), "{shift}: {:?}", draft.sites);
        }
        let banks = [
            ("Fort Edward", Left),
            ("Saratoga", Right),
            ("Albany", Right),
            ("West Point", Right),
            ("Peekskill", Left),
        ];
        assert_banks(&draft, &banks.map(|(place, bank)| (place, "Hudson", bank)));
        let frame = bounds.frame_at(USUAL_MILES).unwrap();
        for (name, north, east) in from_the_north {
            let has_moved = hex(&draft, name) != Hex::nearest(frame.point([east, north]).unwrap());
            assert_eq!(
                moved.iter().any(|it| it.cause.starts_with(&format!("{name} moved"))),
                has_moved,
                "{name}"
            );
        }
    }
}

#[test]
fn a_list_may_give_a_places_bank() {
    for bank in [Left, Right] {
        let list = SourceFile::new(
            "places.csv",
            format!("Name,Lat,Long,Bank\nThe ferry,49.32,8.45,{}", bank.word()),
        );
        assert_banks(
            &cut("6,48,11,51".parse().unwrap(), Some(&list)).unwrap(),
            &[("The ferry", "Rhine", bank)],
        );
    }
}

#[test]
fn listed_places_on_small_islands_get_land_of_their_own() {
    let list = SourceFile::new(
        "places.csv",
        "Name,Lat,Long\nValletta,35.9,14.51\nLampedusa,35.5,12.6\nLinosa,35.86,12.86",
    );
    let draft = cut("11,35,16,38".parse().unwrap(), Some(&list)).unwrap();
    assert_eq!((draft.sites.len(), draft.faults()), (3, vec![]));
}

#[test]
fn the_road_over_the_alps_takes_the_brenner() {
    let bounds: EarthBox = "9,45,14,48.5".parse().unwrap();
    let list = SourceFile::new("places.csv", "Name,Lat,Long\nInnsbruck,47.27,11.39\nVerona,45.44,10.99");
    let draft = cut_at(bounds, 10, Some(&list)).unwrap().draft;
    for (place, spot) in [("the pass", [11.51, 47.0]), ("Bozen", [11.35, 46.5]), ("Trent", [11.12, 46.07])] {
        let hex = Hex::nearest(bounds.frame_at(10).unwrap().point(spot).unwrap());
        assert!(draft.roads.iter().flatten().any(|road| road.distance(hex) <= 1), "{place}");
    }
}

#[test]
fn a_place_is_found_by_its_old_name_or_its_present_one() {
    let found = ["Breslau", "wroclaw", "Kolkata", "Ticond", "Chicago"]
        .map(|typed| gazetteer::find_place(typed).unwrap().0);
    assert_eq!(found, ["Breslau", "Breslau", "Calcutta", "Ticonderoga", "Chicago"]);
}

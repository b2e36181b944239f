use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::files::SourceFile;

const FORD: &str = include_str!("../../examples/ford.map.ron");

fn load(text: &str) -> Result<(Map, String), String> {
    let (_, map, warnings) =
        MapFile::load(&SourceFile::new("ford.map.ron", text)).map_err(|it| it.to_string())?;
    Ok((map, warnings.to_string()))
}

#[test]
fn a_broken_map_is_refused_with_its_place_and_cause() {
    for (good, bad, expected) in [
        ("\".w..H\"", "\".x..H\"", "line 7, terrain row 3: column 2: 'x' is no terrain"),
        ("\"~...h\"", "\"~...\"", "line 5, terrain row 1: has 4 hexes, but the other rows have 5"),
        (
            "\"0404/0405\", ",
            "",
            "line 15, river \"Ald\": the course is broken: 0404/0505 does not meet 0305/0404",
        ),
        ("hex: \"0301\"", "hex: \"0101\"", "line 18, fortress \"Northby\": hex 0101 is sea"),
        ("hex: \"0308\"", "hex: \"0301\"", "Northby is already in hex 0301"),
        ("hex: \"0308\"", "hex: \"0309\"", "hex 0309 is off the map"),
        ("class: 1", "class: 4", "class 4 should be 1, 2 or 3"),
        ("\"0302\", ", "", "line 21, road 1: hexes 0301 and 0303 are not adjacent"),
        ("[\"0304/0305\"]", "[\"0302/0303\"]", "line 22, bridge 0302/0303: no river runs along that hexside"),
        ("bridges", "briges", "line 22, column 5"),
    ] {
        let refusal = load(&FORD.replacen(good, bad, 1)).unwrap_err();
        assert!(
            refusal.starts_with("error: ford.map.ron: ") || refusal.contains("\nerror: ford.map.ron: "),
            "{refusal}"
        );
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_road_with_no_bridge_is_only_a_warning() {
    assert_eq!(load(FORD).unwrap().1, "");
    assert!(load(&FORD.replace("[\"0304/0305\"]", "[]")).unwrap().1.contains("no bridge at 0304/0305"));
}

#[test]
fn a_map_over_99_hexes_has_six_digit_numbers() {
    let text = format!("(format: 1, name: \"Wide\", terrain: [{:?}], fortresses: [])", ".".repeat(120));
    let map = load(&text).unwrap().0;
    assert_eq!(
        (map.number(Hex::new(3, 1)), map.parse_hex("110001")),
        ("003001".into(), Ok(Hex::new(110, 1)))
    );
}

#[test]
fn each_hex_goes_to_the_nearest_fortress_and_ties_to_the_better() {
    let map = load(include_str!("../../maps/silesia.map.ron")).unwrap().0;
    for hex in map.hexes() {
        let rank = |id: &FortressId| {
            (map.fortress(*id).hex.distance(hex), map.fortress(*id).class, map.fortress(*id).hex)
        };
        let nearest = map.fortress_ids().min_by_key(rank).unwrap();
        assert_eq!(map.nearest_fortress(hex), Some((nearest, rank(&nearest).0)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1757), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn neighbours_are_mutual_and_one_hex_away(column in 2..400_u16, row in 2..400_u16) {
        let hex = Hex::new(column, row);
        for (direction, next) in hex.neighbours().into_iter().enumerate() {
            prop_assert_eq!((hex.distance(next), next.direction_to(hex)), (1, Some((direction + 3) % 6)));
        }
    }

    #[test]
    fn a_slip_anywhere_in_a_map_loads_or_is_refused_by_name(at in 0..FORD.len(), slip in "[ -~]{0,3}") {
        let outcome = load(&[&FORD[..at], &slip, &FORD[at + 1..]].concat());
        prop_assert!(outcome.err().is_none_or(|refusal| refusal.contains("error: ford.map.ron: line ")));
    }
}

#[test]
fn endless_brackets_are_refused() {
    let refusal = load(&format!("(format: 1, terrain: {}", "[".repeat(100_000))).unwrap_err();
    assert!(refusal.contains("line 1") && refusal.contains("nested too deeply"), "{refusal}");
}

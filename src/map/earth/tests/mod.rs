mod rivers;
mod theatres;

use super::line::Bank;
use super::*;
use crate::files::names;
use crate::map::corner::distance_squared;
use crate::map::{HexsideFeatures, Map, MapFile, corner};

/// The bank of the river that the place's hex is on, or `None` if the hex is not beside that river.
fn bank_of(draft: &MapDraft, place: &str, river: &str) -> Option<Bank> {
    let hex = draft.site_named(place)?.hex;
    draft.rivers.iter().filter(|it| names::same(&it.name, river) && it.course.len() > 1).find_map(|river| {
        let at = river.course.iter().position(|side| side.touches(hex))?;
        let corners = corner::along(&river.course);
        Some(Bank::of(hex, corners[at], corners[at + 1]))
    })
}

fn load(bounds: &str) -> Map {
    let draft = cut(bounds.parse().unwrap(), None).unwrap();
    let (_, map, warnings) = MapFile::load(&SourceFile::new("cut.map.ron", draft.text())).unwrap();
    assert_eq!((warnings.0, draft.faults()), (vec![], vec![]), "{bounds}");
    map
}

#[test]
fn real_places_have_their_rivers_their_heights_and_their_distances() {
    for (bounds, [from, to], miles, river) in [
        ("6,36.5,19,47.5", ["Rome", "Milan"], 297, "Po"),
        ("-75,40,-67,46", ["New York", "Boston"], 190, "Connecticut"),
        ("73,7.5,82,16", ["Madras", "Bangalore"], 181, "Kaveri"),
        ("176,-19.5,-178,-15.5", ["Suva", "Labasa"], 133, ""),
    ] {
        let map = load(bounds);
        let apart = distance_squared(
            map.find(from).or(map.find("Nasinu")).unwrap().point(),
            map.find(to).unwrap().point(),
        )
        .sqrt()
            * 25.0;
        assert!((apart - f64::from(miles)).abs() < 40.0, "{bounds}: {apart}");
        assert!(
            river.is_empty()
                || map.rivers.iter().any(|it| *it.name == *river
                    && it.course.last().unwrap().ends().iter().any(|&hex| map.is_sea(hex))),
            "{river}"
        );
    }
    let italy = load("6,36.5,19,47.5");
    let milan = italy.find("Milan").unwrap();
    assert_eq!(
        [Hex::new(milan.column + 2, milan.row + 1), Hex::new(milan.column, milan.row - 3)]
            .map(|hex| italy.terrain(hex)),
        [Terrain::Open, Terrain::Mountains]
    );
}

#[test]
fn a_bad_box_or_list_is_refused_with_the_reason() {
    let refusal = |bounds: &str, list: Option<&str>| {
        cut(bounds.parse().unwrap(), list.map(|it| SourceFile::new("places.csv", it)).as_ref())
            .unwrap_err()
            .to_string()
    };
    for (bounds, reason) in [
        ("10,45,10,45", "empty"),
        ("-40,20,-30,30", "only sea"),
        ("14,43,6,47", "reversed"),
        ("6,47,14,43", "reversed"),
        ("-20,-30,90,70", "too large"),
        ("6,43,14,nan", "latitudes"),
    ] {
        assert!(refusal(bounds, None).contains(reason), "{bounds}");
    }
    let refusal = refusal(
        "6,43,14,47",
        Some("Name,Latitude,Longitude,Class\nOslo,59.9,10.7,1\nMantua,45.2,east,2\nLodi,45.3,9.5,4"),
    );
    assert!(
        ["line 2: Oslo is outside", "line 3: \"east\"", "line 4: the class"]
            .iter()
            .all(|cause| refusal.contains(cause)),
        "{refusal}"
    );
}

#[test]
fn the_whole_of_a_wide_box_is_on_the_map() {
    let frame = EarthBox { west: -10.0, south: 36.0, east: 38.0, north: 61.0 }.frame_at(USUAL_MILES).unwrap();
    for spot in [-9.9, 14.0, 37.9].into_iter().flat_map(|longitude| [[longitude, 36.1], [longitude, 60.9]]) {
        let back = frame.spot(frame.point(spot).unwrap());
        assert!(distance_squared(back, spot) < 1e-9, "{spot:?} came back as {back:?}");
    }
}

#[test]
fn narrow_straits_stay_open() {
    for (bounds, [one, other]) in
        [("12,36,18,41", ["Palermo", "Naples"]), ("-8,34,-2,38", ["Seville", "Rabat"])]
    {
        let map = load(bounds);
        let from = map.find(one).unwrap();
        let to = map.find(other).unwrap();
        let overland =
            map.explore([from], u32::MAX, |_, hex, _| (!map.is_sea(hex)).then_some(1), |hex| hex == to);
        assert_eq!(overland.found, None, "{bounds}");
    }
}

#[test]
fn a_box_that_is_longer_than_a_map_may_be_is_refused() {
    let refusal = cut_at("0,30,2,62".parse().unwrap(), 5, None).unwrap_err().to_string();
    assert!(refusal.contains("hexes long, and the most is 400"), "{refusal}");
}

#[test]
fn a_listed_place_in_the_sea_or_with_a_bank_and_no_river_is_remarked_on() {
    let list = "Name,Latitude,Longitude,Bank\nAtlantis,39,-11,\nSagres,37.05,-8.9,left\n";
    let cut =
        cut_at("-12,36,-6,41".parse().unwrap(), 25, Some(&SourceFile::new("places.csv", list))).unwrap();
    for remark in ["Atlantis lies in the sea", "Sagres is given a bank, but no river"] {
        assert!(cut.moved.iter().any(|it| it.cause.contains(remark)), "{:?}", cut.moved);
    }
}

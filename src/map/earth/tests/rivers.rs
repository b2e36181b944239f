//! What must hold of the rivers in any box.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::data::{Mouth, RIVERS};
use super::super::gazetteer::GAZETTEER;
use super::*;
use crate::map::corner;

/// The rivers in the data that really do end in a desert, a marsh or a lake with no outlet.
const INLAND_ON_EARTH: &str = "Amu Darya, Awash, Bear, Bogcang, Buh He, Dulce, Hari, Helmand, Humboldt, Ili, Jordan, \
    Kherlen, Konqi He, Lago Titicaca, Okavango, Omo, Qiemo, Rungwa, Shebelle, Syr Darya, Talkheh, Tarim, Yobe, \
    Yurungkax He, Za’gya";

fn box_round([longitude, latitude]: [f64; 2], miles: u8, hexes: f64) -> EarthBox {
    let half = hexes * f64::from(miles) / 69.0 / 2.0;
    let half_width = (half / latitude.to_radians().cos()).min(50.0);
    EarthBox {
        west: (longitude - half_width).max(-180.0),
        south: (latitude - half).max(data::SOUTH),
        east: (longitude + half_width).min(180.0),
        north: (latitude + half).min(data::NORTH),
    }
}

#[test]
fn the_baked_rivers_flow_to_the_sea_unless_they_end_inland_on_earth() {
    let inland: BTreeSet<_> =
        RIVERS.iter().filter(|it| it.mouth == Mouth::Inland).map(|it| &*it.name).collect();
    assert_eq!(inland, INLAND_ON_EARTH.split(", ").collect());
    for (index, river) in RIVERS.iter().enumerate() {
        assert!(
            river.downstream().chain(river.branches_from).all(|earlier| earlier < index),
            "{}",
            river.name
        );
    }
}

#[test]
fn in_200_random_boxes_every_river_has_its_true_outlet() {
    let mut rng = ChaCha8Rng::seed_from_u64(1777);
    let (mut drawn, mut dry) = (0, 0);
    let mut long = 0;
    let mut left_out = Vec::new();
    for _ in 0..200 {
        let course = &RIVERS[rng.random_range(0..RIVERS.len())].course;
        let miles = [5, 10, 15, 25, 25, 25, 50, 100][rng.random_range(0..8)];
        let bounds = box_round(course[rng.random_range(0..course.len())], miles, rng.random_range(6.0..16.0));
        let case = format!("{bounds:?} at {miles} miles");
        let draft = cut_at(bounds, miles, None).expect(&case).draft;
        let frame = bounds.frame_at(miles).unwrap();
        for reach in reaches::across(&ground::lay(frame), frame) {
            if reach.line[0].distance(reach.line[reach.line.len() - 1]) > 4.0 {
                long += 1;
                if draft.rivers.iter().all(|river| *river.name != *reach.river().name) {
                    left_out.push(&reach.river().name);
                }
            }
        }
        assert_eq!(draft.faults(), [], "{case}");
        let courses: Vec<_> = draft.rivers.iter().map(|river| corner::along(&river.course)).collect();
        for (index, river) in draft.rivers.iter().enumerate().filter(|(_, river)| river.course.len() > 1) {
            let [_, between @ .., mouth] = &courses[index][..] else { panic!("{case}") };
            let earlier_at = |corner| (0..index).find(|&earlier| courses[earlier].contains(corner));
            assert!(
                between.iter().all(|corner| earlier_at(corner).is_none()),
                "{} crosses: {case}",
                river.name
            );
            if let Some(parent) = earlier_at(mouth).map(|parent| &draft.rivers[parent]) {
                let mut below =
                    RIVERS.iter().filter(|it| it.name == *river.name).flat_map(|it| it.downstream());
                assert!(
                    below.any(|it| RIVERS[it].name == *parent.name),
                    "{} joins {}: {case}",
                    river.name,
                    parent.name
                );
            } else if !draft.is_on_a_shore(*mouth) {
                assert!(
                    INLAND_ON_EARTH.split(", ").any(|it| *it == *river.name),
                    "{} is dry: {case}",
                    river.name
                );
                dry += 1;
            }
            drawn += 1;
        }
    }
    assert!(drawn > 600 && dry > 0, "{drawn} rivers, of which {dry} dry");
    // A river with no room is left out, which must not become a way to pass.
    assert!(left_out.len() * 100 < long, "{left_out:?} of {long}");
}

#[test]
fn in_random_boxes_the_places_of_the_period_are_on_their_true_banks() {
    let mut rng = ChaCha8Rng::seed_from_u64(1757);
    let (mut on_their_bank, mut on_the_other) = (0, Vec::new());
    let mut off_their_river = 0;
    for _ in 0..40 {
        let middle = GAZETTEER[rng.random_range(0..GAZETTEER.len())].position();
        let miles = [10, 25, 25, 40][rng.random_range(0..4)];
        let bounds = box_round(middle, miles, rng.random_range(8.0..16.0));
        let draft = cut_at(bounds, miles, None).unwrap().draft;
        for place in GAZETTEER.iter().filter(|place| draft.sites.iter().any(|site| *site.name == place.name))
        {
            let Some((river, bank)) = place.river.as_ref().zip(place.bank()) else { continue };
            let mut course =
                RIVERS.iter().filter(|it| names::same(&it.name, river)).flat_map(|it| &it.course);
            if !course.any(|&spot| distance_squared(spot, place.position()) < 0.15 * 0.15) {
                continue;
            }
            match bank_of(&draft, &place.name, river) {
                Some(drawn) if drawn == bank => on_their_bank += 1,
                Some(_) => on_the_other.push((&place.name, bounds, miles)),
                None => off_their_river += 1,
            }
        }
    }
    assert!(on_their_bank > 150 && on_the_other.is_empty(), "{on_their_bank}, but not {on_the_other:?}");
    assert!(off_their_river * 10 < on_their_bank, "{off_their_river} are off their river");
}

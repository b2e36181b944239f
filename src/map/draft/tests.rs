use super::*;
use crate::files::SourceFile;
use crate::map::{HexCorner, MapFile, corner};

const FORD: &str = include_str!("../../../examples/ford.map.ron");
const SILESIA: &str = include_str!("../../../maps/silesia.map.ron");

fn read(text: &str) -> MapDraft {
    MapDraft::read(&SourceFile::new("test.map.ron", text)).unwrap()
}

fn chain(points: &[[f64; 2]]) -> Vec<HexCorner> {
    let mut chain = Vec::new();
    points.iter().for_each(|&point| corner::lead(&mut chain, HexCorner::nearest(point)));
    chain
}

#[test]
fn a_map_is_written_as_it_was_read() {
    assert_eq!([FORD, SILESIA].map(|text| read(text).text()), [FORD, SILESIA]);
}

#[test]
fn a_later_layer_does_not_paint_over_an_earlier_one() {
    let hex = Hex::new(1, 1);
    let mut draft = MapDraft::new("Test", 3, 3, |_| Terrain::Open);
    let order: Vec<_> = MapFeatureKind::ALL.into_iter().filter_map(MapFeatureKind::terrain).collect();
    for (first, second) in
        (0..order.len()).flat_map(|first| (0..order.len()).map(move |second| (first, second)))
    {
        draft.set(hex, order[first]);
        draft.paint(hex, order[second]);
        assert_eq!(draft.terrain(hex), order[first.min(second)]);
    }
    let mut ford = read(FORD);
    [Hex::new(3, 1), Hex::new(3, 2)].into_iter().for_each(|hex| ford.paint(hex, Terrain::Forest));
    assert_eq!(
        [ford.terrain(Hex::new(3, 1)), ford.terrain(Hex::new(3, 2))],
        [Terrain::Open, Terrain::Forest]
    );
}

#[test]
fn a_river_stops_at_the_sea_and_a_tributary_joins_it() {
    let mut draft =
        MapDraft::new("Test", 12, 12, |hex| if hex.row > 9 { Terrain::Sea } else { Terrain::Open });
    draft.draw_river(&chain(&[[5.0, 2.0], [5.0, 5.0]]));
    draft.draw_river(&chain(&[[5.0, 5.0], [5.0, 12.0]]));
    draft.draw_river(&chain(&[[2.0, 4.0], [9.0, 6.0]]));
    let (map, warnings) =
        MapFile::load(&SourceFile::new("test.map.ron", draft.text())).map(|it| (it.1, it.2)).unwrap();
    assert_eq!((draft.rivers.len(), warnings.0, draft.faults()), (2, vec![], vec![]));
    let mouth = *draft.rivers[0].course.last().unwrap();
    assert!(
        mouth.ends().iter().any(|&hex| map.is_sea(hex))
            && map.waters_joined_to(draft.rivers[1].course[0]).contains(&mouth)
    );
    assert!(draft.rivers[1].course.iter().all(|side| side.hexes()[0].column < 8));
}

#[test]
fn a_river_ends_dry_until_it_has_an_outlet() {
    let mut draft = MapDraft::new("Test", 12, 12, |_| Terrain::Open);
    draft.draw_river(&chain(&[[5.0, 2.0], [5.0, 7.0]]));
    draft.draw_river(&chain(&[[2.0, 4.0], [9.0, 5.0]]));
    let causes = |draft: &MapDraft| draft.faults().into_iter().map(|fault| fault.cause).collect::<Vec<_>>();
    assert_eq!(causes(&draft), ["the river River ends on dry land"]);

    let mut in_a_desert = draft.clone();
    in_a_desert.rivers[0].ends_dry = true;
    assert_eq!(read(&in_a_desert.text()).faults(), []);

    draft.draw_river(&chain(&[[5.0, 7.0], [5.0, 14.0]]));
    assert_eq!(draft.faults(), []);
    draft.rivers[1].course.reverse();
    assert_eq!(causes(&draft), ["the river River 2 ends on dry land"]);
}

#[test]
fn each_fault_is_found_at_its_hex() {
    let mut draft = read(FORD);
    assert_eq!((draft.faults(), draft.map().fortresses_out_of_reach()), (vec![], vec![]));
    draft.bridges.clear();
    draft.rivers[0].course.remove(1);
    draft.set(Hex::new(3, 1), Terrain::Sea);
    let faults = draft.faults().into_iter().chain(draft.map().fortresses_out_of_reach());
    assert_eq!(
        faults.map(|fault| format!("{} {}", draft.number(fault.hex), fault.cause)).collect::<Vec<_>>(),
        [
            "0504 the river Ald is broken",
            "0301 Northby is in the sea",
            "0301 a road runs into the sea",
            "0304 a road crosses a river with no bridge",
            "0308 Southam is out of reach; it needs a road or a bridge"
        ]
    );
    let mut draft = read(SILESIA);
    draft.found("Eyrie", Hex::new(13, 19), Some(FortressClass::Third));
    Hex::new(13, 19).neighbours().into_iter().for_each(|hex| draft.set(hex, Terrain::Mountains));
    assert!(draft.map().fortresses_out_of_reach()[0].cause.starts_with("Eyrie"));
}

#[test]
fn at_a_new_edge_everything_keeps_its_neighbours() {
    let mut before = read(SILESIA);
    before.provinces.insert(Hex::new(12, 7), Hex::new(12, 10));
    for (edge, by) in MapEdge::ALL.into_iter().flat_map(|edge| [(edge, 1), (edge, -1)]) {
        let after = before.resized(edge, by).unwrap();
        let old = before.map();
        let new = MapFile::load(&SourceFile::new("test.map.ron", after.text())).unwrap().1;
        let kept: Vec<_> =
            old.hexes().map(|hex| (hex, edge.carry(hex, by))).filter(|&(_, to)| new.contains(to)).collect();
        assert!(kept.len() + 23 >= old.hexes().count());
        for (from, to) in kept {
            let name = |map: &Map, hex| map.painted_province(hex).map(|id| map.fortress(id).name.clone());
            assert_eq!(
                (old.terrain(from), old.place_at(from), name(&old, from)),
                (new.terrain(to), new.place_at(to), name(&new, to))
            );
            for (next, crossing) in old.neighbours(from).filter(|it| new.contains(edge.carry(it.0, by))) {
                assert_eq!(new.crossing(to, edge.carry(next, by)), Some(crossing), "{edge:?} {by} {from:?}");
            }
        }
    }
}

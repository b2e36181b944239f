use std::collections::BTreeSet;

use super::*;
use crate::files::Source;
use crate::map::{Draft, Hex};

#[test]
fn a_map_that_goes_out_and_back_is_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    for text in
        [include_str!("../../../maps/silesia.map.ron"), include_str!("../../../examples/ford.map.ron")]
    {
        let mut draft = Draft::read(&Source::new("test.map.ron", text)).unwrap();
        draft.sites[0].name = "<Kü & \"strin\">".into();
        draft.provinces.insert(Hex::new(2, 2), draft.sites[0].hex);
        export(&draft, &folder.path().join("out.tmx"), |_| [255; 4]).unwrap();
        let back = Import::read(&folder.path().join("out.tmx"))
            .unwrap()
            .finish(|tile, _| panic!("{tile:?} is unknown"));
        assert_eq!(back.text(), draft.text());
    }
}

#[test]
fn p15_all_four_layouts_keep_their_neighbours() {
    const SIDE: u32 = 5;
    let path = tempfile::tempdir().map(|folder| (folder.path().join("in.tmx"), folder)).unwrap();
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        // Each cell has a tile of its own, by which it can be found again.
        let cells: Vec<_> = (1..=SIDE * SIDE).map(|tile| tile.to_string()).collect();
        let tmx = format!(
            r#"<map version="1.10" orientation="hexagonal" width="5" height="5" tilewidth="60" tileheight="60" hexsidelength="30" staggeraxis="{axis}" staggerindex="{index}">
            <tileset firstgid="1" name="set" tilewidth="60" tileheight="60" tilecount="25" columns="5"><image source="set.png" width="300" height="300"/></tileset>
            <layer id="1" name="ground" width="5" height="5"><data encoding="csv">{}</data></layer></map>"#,
            cells.join(",")
        );
        std::fs::write(&path.0, tmx).unwrap();
        let hexes: Vec<_> = Import::read(&path.0).unwrap().unknown.into_values().flatten().collect();
        // Where Tiled draws each, in lines and half cells.
        let drawn = |tile: u32| {
            let (line, along) =
                if axis == "x" { (tile % SIDE, tile / SIDE) } else { (tile / SIDE, tile % SIDE) };
            (line, along * 2 + u32::from((line % 2 == 1) == (index == "odd")))
        };
        let pairs = || (0..SIDE * SIDE).flat_map(|a| (0..SIDE * SIDE).map(move |b| (a, b)));
        let touch = |&(a, b): &(u32, u32)| {
            matches!((drawn(a).0.abs_diff(drawn(b).0), drawn(a).1.abs_diff(drawn(b).1)), (0, 2) | (1, 1))
        };
        let ours: BTreeSet<_> =
            pairs().filter(|&(a, b)| hexes[a as usize].distance(hexes[b as usize]) == 1).collect();
        assert_eq!(ours, pairs().filter(touch).collect(), "{axis} {index}");
    }
}

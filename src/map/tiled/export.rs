//! A tile for each terrain, and objects for the rest, so that all of it can be edited in Tiled.

use std::fmt::Write;
use std::path::Path;

use quick_xml::escape::escape;
use resvg::tiny_skia;

use crate::files::{self, Overwrite, Problem};
use crate::map::hex::COLUMN_WIDTH;
use crate::map::{Draft, Hex, Terrain, corner};

const TILES: &str = "musket-tiles.png";
const WIDTH: u32 = 64;
const HEIGHT: u32 = 56;

/// Writes the picture of its tiles beside it. `colour` gives each terrain's.
pub fn export(draft: &Draft, path: &Path, colour: impl Fn(Terrain) -> [u8; 4]) -> Result<(), Problem> {
    let picture = tiles(colour).ok_or(Problem::new(path.display(), "its tiles cannot be drawn"))?;
    files::write_atomically(path, text(draft).as_bytes(), Overwrite::Allow)?;
    // One that is there already may have been redrawn.
    let tiles = path.with_file_name(TILES);
    if tiles.exists() { Ok(()) } else { files::write_atomically(&tiles, &picture, Overwrite::Allow) }
}

fn tiles(colour: impl Fn(Terrain) -> [u8; 4]) -> Option<Vec<u8>> {
    let mut picture = tiny_skia::Pixmap::new(WIDTH * Terrain::ALL.len() as u32, HEIGHT)?;
    let mut outline = tiny_skia::PathBuilder::new();
    outline.move_to(0.0, 28.0);
    [(16.0, 0.0), (48.0, 0.0), (64.0, 28.0), (48.0, 56.0), (16.0, 56.0)]
        .into_iter()
        .for_each(|(x, y)| outline.line_to(x, y));
    let outline = outline.finish()?;
    for (at, terrain) in Terrain::ALL.into_iter().enumerate() {
        let mut paint = tiny_skia::Paint::default();
        let [red, green, blue, alpha] = colour(terrain);
        paint.set_color_rgba8(red, green, blue, alpha);
        picture.fill_path(
            &outline,
            &paint,
            Default::default(),
            tiny_skia::Transform::from_translate((at as u32 * WIDTH) as f32, 0.0),
            None,
        );
    }
    picture.encode_png().ok()
}

fn pixel([x, y]: [f64; 2]) -> [f64; 2] {
    [((x / COLUMN_WIDTH - 1.0) * 0.75 + 0.5) * f64::from(WIDTH), (y - 0.5) * f64::from(HEIGHT)]
}

fn text(draft: &Draft) -> String {
    let columns = draft.columns;
    let rows = draft.rows;
    let count = Terrain::ALL.len() as u32;
    let mut objects = String::new();
    let mut id = 0;
    let mut object = |class: &str, name: &str, points: Vec<[f64; 2]>| {
        id += 1;
        let points: Vec<_> = points.into_iter().map(pixel).collect();
        let [x, y] = points.first().copied().unwrap_or_default();
        let offsets: Vec<_> =
            points.iter().map(|point| format!("{:.0},{:.0}", point[0] - x, point[1] - y)).collect();
        let shape = if points.len() == 1 {
            "<point/>".into()
        } else {
            format!("<polyline points=\"{}\"/>", offsets.join(" "))
        };
        writeln!(
            objects,
            "  <object id=\"{id}\" name=\"{}\" type=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\">{shape}</object>",
            escape(name)
        )
        .ok();
    };
    for river in &draft.rivers {
        object(
            "river",
            &river.name,
            corner::along(&river.course).into_iter().map(|corner| corner.point()).collect(),
        );
    }
    for site in &draft.sites {
        object(
            &site.class.map_or("town".into(), |class| format!("fortress {}", class.number())),
            &site.name,
            vec![site.hex.point()],
        );
    }
    draft.roads.iter().for_each(|road| object("road", "", road.iter().map(|hex| hex.point()).collect()));
    for [a, b] in draft.bridges.iter().map(|side| side.hexes().map(Hex::point)) {
        object("bridge", "", vec![[a[0].midpoint(b[0]), a[1].midpoint(b[1])]]);
    }
    for (hex, seat) in draft.provinces.iter().filter_map(|(hex, &seat)| Some((hex, draft.site_at(seat)?))) {
        object("province", &seat.name, vec![hex.point()]);
    }
    let tile =
        |hex| (Terrain::ALL.iter().position(|&it| it == draft.terrain(hex)).unwrap_or(0) + 1).to_string();
    let cells: Vec<_> = (1..=rows)
        .map(|row| (1..=columns).map(|column| tile(Hex::new(column, row))).collect::<Vec<_>>().join(","))
        .collect();
    let tiles: String = Terrain::ALL
        .iter()
        .enumerate()
        .map(|(id, terrain)| format!("  <tile id=\"{id}\" type=\"{}\"/>\n", terrain.word()))
        .collect();
    let [name, notes] = [&draft.name, &draft.notes].map(|text| escape(text).replace('\n', "&#10;"));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="hexagonal" renderorder="right-down" width="{columns}" height="{rows}" tilewidth="{WIDTH}" tileheight="{HEIGHT}" infinite="0" hexsidelength="32" staggeraxis="x" staggerindex="odd" nextlayerid="3" nextobjectid="{}">
 <properties>
  <property name="name" value="{name}"/>
  <property name="notes" value="{notes}"/>
 </properties>
 <tileset firstgid="1" name="terrain" tilewidth="{WIDTH}" tileheight="{HEIGHT}" tilecount="{count}" columns="{count}">
  <image source="{TILES}" width="{}" height="{HEIGHT}"/>
{tiles} </tileset>
 <layer id="1" name="terrain" width="{columns}" height="{rows}">
  <data encoding="csv">
{}
</data>
 </layer>
 <objectgroup id="2" name="features">
{objects} </objectgroup>
</map>
"#,
        id + 1,
        WIDTH * count,
        cells.join(",\n"),
    )
}

//! Writing a map as a Tiled file, with a tile for each terrain and an object for each river, road, bridge and
//! place.

use std::io;
use std::path::Path;

use glam::DVec2;
use quick_xml::escape::escape;
use quick_xml::events::{BytesDecl, BytesText, Event};
use resvg::tiny_skia;

use crate::files::{self, Overwrite, Problem};
use crate::map::hex::COLUMN_WIDTH;
use crate::map::{Hex, MapDraft, Terrain, corner};

type XmlWriter = quick_xml::Writer<Vec<u8>>;

const TILES: &str = "musket-tiles.png";
/// The width of an exported tile, in pixels.
const WIDTH: u32 = 64;
const HEIGHT: u32 = 56;

/// Writes the map to `path`, and the picture of its tiles beside that file. `colour` gives the colour of each
/// terrain's tile.
pub fn export(draft: &MapDraft, path: &Path, colour: impl Fn(Terrain) -> [u8; 4]) -> Result<(), Problem> {
    let picture = tiles_png(colour).ok_or(Problem::new(path.display(), "its tiles cannot be drawn"))?;
    let tmx = tmx(draft).map_err(|error| Problem::new(path.display(), error))?;
    files::write_atomically(path, &tmx, Overwrite::Allow)?;
    // An existing picture of the tiles is kept, since the user may have redrawn it.
    let tiles = path.with_file_name(TILES);
    if tiles.exists() { Ok(()) } else { files::write_atomically(&tiles, &picture, Overwrite::Allow) }
}

fn tiles_png(colour: impl Fn(Terrain) -> [u8; 4]) -> Option<Vec<u8>> {
    let mut picture = tiny_skia::Pixmap::new(WIDTH * Terrain::ALL.len() as u32, HEIGHT)?;
    let mut outline = tiny_skia::PathBuilder::new();
    outline.move_to(0.0, 28.0);
    for (x, y) in [(16.0, 0.0), (48.0, 0.0), (64.0, 28.0), (48.0, 56.0), (16.0, 56.0)] {
        outline.line_to(x, y);
    }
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

/// Converts a point from the coordinates of `Hex::point` to Tiled's pixels.
fn pixel([x, y]: [f64; 2]) -> DVec2 {
    DVec2::new(((x / COLUMN_WIDTH - 1.0) * 0.75 + 0.5) * f64::from(WIDTH), (y - 0.5) * f64::from(HEIGHT))
}

/// A river, road, bridge, place or painted hex, as an object to be written to a Tiled file.
struct TiledObject<'a> {
    class: String,
    name: &'a str,
    /// The object's position in pixels, or the points along it if the object is a line.
    points: Vec<DVec2>,
}

fn objects(draft: &MapDraft) -> Vec<TiledObject<'_>> {
    let mut objects = Vec::new();
    let mut add = |class: &str, name, points: Vec<[f64; 2]>| {
        objects.push(TiledObject {
            class: class.into(),
            name,
            points: points.into_iter().map(pixel).collect(),
        });
    };
    for river in &draft.rivers {
        add(
            if river.ends_dry { "dry river" } else { "river" },
            &*river.name,
            corner::along(&river.course).into_iter().map(|corner| corner.point()).collect(),
        );
    }
    for site in &draft.sites {
        let class = site.class.map_or("town".into(), |class| format!("fortress {}", class.number()));
        add(&class, &site.name, vec![site.hex.point()]);
    }
    for sea in &draft.seas {
        add("sea name", &sea.name, vec![sea.hex.point()]);
    }
    for road in &draft.roads {
        add("road", "", road.iter().map(|hex| hex.point()).collect());
    }
    for side in &draft.bridges {
        let [a, b] = side.hexes().map(|hex| DVec2::from(hex.point()));
        add("bridge", "", vec![a.midpoint(b).into()]);
    }
    for (hex, &seat) in &draft.provinces {
        if let Some(fortress) = draft.site_at(seat) {
            add("province", &fortress.name, vec![hex.point()]);
        }
    }
    objects
}

fn tmx(draft: &MapDraft) -> io::Result<Vec<u8>> {
    let objects = objects(draft);
    let mut xml = XmlWriter::new_with_indent(Vec::new(), b' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("map")
        .with_attributes([
            ("version", "1.10"),
            ("orientation", "hexagonal"),
            ("renderorder", "right-down"),
            ("width", &draft.columns.to_string()),
            ("height", &draft.rows.to_string()),
            ("tilewidth", &WIDTH.to_string()),
            ("tileheight", &HEIGHT.to_string()),
            ("infinite", "0"),
            ("hexsidelength", "32"),
            ("staggeraxis", "x"),
            ("staggerindex", "odd"),
            ("nextlayerid", "3"),
            ("nextobjectid", &(objects.len() + 1).to_string()),
        ])
        .write_inner_content(|xml| {
            write_properties(xml, draft)?;
            write_tileset(xml)?;
            write_terrain_layer(xml, draft)?;
            xml.create_element("objectgroup")
                .with_attributes([("id", "2"), ("name", "features")])
                .write_inner_content(|xml| {
                    (1..).zip(&objects).try_for_each(|(id, object)| write_object(xml, id, object))
                })?;
            Ok(())
        })?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

fn write_properties(xml: &mut XmlWriter, draft: &MapDraft) -> io::Result<()> {
    xml.create_element("properties").write_inner_content(|xml| {
        for (name, value) in [("name", &draft.name), ("notes", &draft.notes)] {
            // An XML reader turns a bare line break in an attribute into a space.
            let escaped = escape(value).replace('\n', "&#10;");
            xml.create_element("property")
                .with_attribute(("name", name))
                .with_attribute((&b"value"[..], escaped.as_bytes()))
                .write_empty()?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_tileset(xml: &mut XmlWriter) -> io::Result<()> {
    let count = Terrain::ALL.len() as u32;
    xml.create_element("tileset")
        .with_attributes([
            ("firstgid", "1"),
            ("name", "terrain"),
            ("tilewidth", &WIDTH.to_string()),
            ("tileheight", &HEIGHT.to_string()),
            ("tilecount", &count.to_string()),
            ("columns", &count.to_string()),
        ])
        .write_inner_content(|xml| {
            xml.create_element("image")
                .with_attributes([
                    ("source", TILES),
                    ("width", &(WIDTH * count).to_string()),
                    ("height", &HEIGHT.to_string()),
                ])
                .write_empty()?;
            for (id, terrain) in Terrain::ALL.iter().enumerate() {
                xml.create_element("tile")
                    .with_attributes([("id", &*id.to_string()), ("type", terrain.word())])
                    .write_empty()?;
            }
            Ok(())
        })?;
    Ok(())
}

fn write_terrain_layer(xml: &mut XmlWriter, draft: &MapDraft) -> io::Result<()> {
    // The tileset lists the terrains in the enum's order, and Tiled numbers tiles from 1.
    let tile = |column, row| (draft.terrain(Hex::new(column, row)) as usize + 1).to_string();
    let row_text = |row| (1..=draft.columns).map(|column| tile(column, row)).collect::<Vec<_>>().join(",");
    let csv = (1..=draft.rows).map(row_text).collect::<Vec<_>>().join(",\n");
    xml.create_element("layer")
        .with_attributes([
            ("id", "1"),
            ("name", "terrain"),
            ("width", &draft.columns.to_string()),
            ("height", &draft.rows.to_string()),
        ])
        .write_inner_content(|xml| {
            xml.create_element("data")
                .with_attribute(("encoding", "csv"))
                .write_text_content(BytesText::new(&format!("\n{csv}\n")))?;
            Ok(())
        })?;
    Ok(())
}

fn write_object(xml: &mut XmlWriter, id: usize, object: &TiledObject) -> io::Result<()> {
    let start = object.points.first().copied().unwrap_or_default();
    xml.create_element("object")
        .with_attributes([
            ("id", &*id.to_string()),
            ("name", object.name),
            ("type", &object.class),
            ("x", &format!("{:.0}", start.x)),
            ("y", &format!("{:.0}", start.y)),
        ])
        .write_inner_content(|xml| {
            if object.points.len() == 1 {
                xml.create_element("point").write_empty()?;
            } else {
                let offsets = object.points.iter().map(|&point| point - start);
                let offsets: Vec<_> =
                    offsets.map(|offset| format!("{:.0},{:.0}", offset.x, offset.y)).collect();
                xml.create_element("polyline")
                    .with_attribute(("points", &*offsets.join(" ")))
                    .write_empty()?;
            }
            Ok(())
        })?;
    Ok(())
}

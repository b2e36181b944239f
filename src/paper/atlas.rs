//! The map on paper, with its hexes numbered: on one sheet, or tiled over many sheets to paste together.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::UVec2;

use super::fonts::{TextStyle, Typeface};
use super::page::{MARGIN, PrintedPageElement};
use super::{PaperCounter, PaperSize, PrintoutPage};
use crate::chart::{self, Colour, LabelKind, MapDrawingLayer, MapLabel, Point, Shape};
use crate::map::{Hex, Map};

/// A hex's radius on a tiled map, in points, which makes the hex an inch across.
const TILED_SCALE: f32 = 72.0 / chart::HEX_HEIGHT;
/// The smallest hex radius, in points, at which hex numbers can be read. A single sheet is enlarged
/// past the paper's size if the map would otherwise be smaller than this.
const LEAST_SCALE: f32 = 13.0;
/// A tiled map may shrink to this fraction of its usual size, if that saves a row or a column of sheets.
const LEAST_SHRINKAGE: f32 = 0.95;
/// The width in points of the strip that neighbouring sheets of a tiled map both show, for pasting.
const OVERLAP: f32 = 18.0;
/// A single sheet with more hexes than this shows terrain by colour alone, and numbers only some hexes.
const MOST_HEXES_IN_DETAIL: usize = 12_000;
/// A sheet too large to number every hex numbers the hexes whose column and row are multiples of this.
const NUMBERING_STEP: u16 = 5;
/// The pictures of trees and hills repeat after this many columns and rows, so that a PDF stores only a few.
const PICTURE_PERIOD: u16 = 5;
/// The colour of hex numbers and of the credit line.
const FADED_INK: Colour = Colour::rgb(0x6B5D49);
/// This credit is printed on every map, since a save does not record whether its map uses the Earth's data.
const CREDIT: &str = "Horse & Musket. Its maps of the Earth are made from Natural Earth, Mapzen terrain tiles, \
    NASA MODIS and GeoNames (geonames.org, CC BY 4.0).";

/// A map to be printed, with the borders, counters and caption to print on it.
pub struct PrintableMap<'a> {
    pub map: &'a Map,
    /// Borders and fortresses, in the colours of the countries that hold them.
    pub politics: MapDrawingLayer,
    /// The counters to show, each with its hex.
    pub chits: Vec<(Hex, PaperCounter)>,
    pub caption: String,
}

impl PrintableMap<'_> {
    pub fn on_one_sheet(&self, paper: PaperSize) -> PrintoutPage {
        let (top_left, span) = self.top_left_and_span();
        let upright = paper.points();
        let mut size = if span.x > span.y { Point::new(upright.y, upright.x) } else { upright };
        let mut scale = ((size - 2.0 * MARGIN) / span).min_element();
        if scale < LEAST_SCALE {
            scale = LEAST_SCALE;
            size = span * scale + 2.0 * MARGIN;
        }
        let origin = (size - span * scale) * 0.5 - top_left * scale;
        let mut sheets = MapSheets::new(size, UVec2::ONE, origin, scale);
        self.draw(&mut sheets, self.map.hexes().count() <= MOST_HEXES_IN_DETAIL);
        let mut page = sheets.pages.remove(0);
        finish(&mut page, &self.caption);
        page
    }

    /// The map with hexes about an inch across, on as many overlapping sheets as that takes, row by row.
    pub fn tiled(&self, paper: PaperSize) -> Vec<PrintoutPage> {
        let (top_left, span) = self.top_left_and_span();
        let size = paper.points();
        let step = sheet_step(size);
        let count = ((span * TILED_SCALE * LEAST_SHRINKAGE - OVERLAP) / step).ceil().max(Point::ONE);
        let scale = TILED_SCALE.min(((count * step + OVERLAP) / span).min_element());
        let mut sheets = MapSheets::new(size, count.as_uvec2(), MARGIN - top_left * scale, scale);
        self.draw(&mut sheets, true);
        let UVec2 { x: across, y: down } = sheets.count;
        for (index, page) in (0..).zip(&mut sheets.pages) {
            let caption = format!(
                "{}. Row {} of {down}, sheet {} of {across}; sheets overlap by a quarter of an inch",
                self.caption,
                index / across + 1,
                index % across + 1
            );
            finish(page, &caption);
        }
        sheets.pages
    }

    /// The top left corner and the size of the map with its frame, in chart units.
    fn top_left_and_span(&self) -> (Point, Point) {
        let [top_left, bottom_right] = chart::extent(self.map);
        (top_left - chart::FRAME_WIDTH, bottom_right - top_left + 2.0 * chart::FRAME_WIDTH)
    }

    fn draw(&self, sheets: &mut MapSheets, is_in_detail: bool) {
        let map = self.map;
        sheets.draw_shapes(&chart::frame(map));
        if is_in_detail {
            sheets.draw_shapes(&chart::ground(map, map.hexes()));
            sheets.draw_shapes(&chart::grid(map));
            sheets.draw_terrain_pictures(map);
        } else {
            sheets.draw_plain_ground(map);
        }
        let ways = chart::ways(map);
        sheets.draw_shapes(&ways);
        sheets.draw_shapes(&self.politics);
        let number_style =
            TextStyle { face: Typeface::Text, size: (sheets.scale * 0.24).max(5.5), ink: FADED_INK };
        for hex in map.hexes() {
            if is_in_detail || (hex.column % NUMBERING_STEP == 0 && hex.row % NUMBERING_STEP == 0) {
                sheets.draw_text(
                    &map.number(hex),
                    chart::centre(hex) - Point::new(0.0, 0.68),
                    number_style,
                    None,
                );
            }
        }
        for label in chart::one_each(ways.labels.iter().chain(&self.politics.labels).collect()) {
            sheets.draw_label(label);
        }
        self.draw_counters(sheets);
    }

    /// Draws each hex's counters side by side, raised clear of any fortress in the hex.
    fn draw_counters(&self, sheets: &mut MapSheets) {
        const SIDE: f32 = 0.95;
        let scale = sheets.scale;
        let mut stacks = BTreeMap::<_, Vec<_>>::new();
        for (hex, counter) in &self.chits {
            stacks.entry(*hex).or_default().push(counter);
        }
        for (hex, stack) in stacks {
            let lift = if self.map.fortress_at(hex).is_some() { SIDE + 0.3 } else { SIDE / 2.0 };
            let mut corner = chart::centre(hex) - Point::new(stack.len() as f32 * SIDE / 2.0, lift);
            for counter in stack {
                sheets.on_pages_showing(corner, corner + SIDE, |page, origin| {
                    counter.draw(page, origin + corner * scale, SIDE * scale);
                });
                corner.x += SIDE;
            }
        }
    }
}

/// How far, in points, the part of the map on one sheet is from the part on the next sheet across or down.
fn sheet_step(sheet_size: Point) -> Point {
    sheet_size - (2.0 * MARGIN + OVERLAP)
}

/// Clears a map sheet's margins, and writes the caption and the credit in them.
fn finish(page: &mut PrintoutPage, caption: &str) {
    page.clear_margins();
    page.caption(caption);
    let small_print = TextStyle { face: Typeface::Text, size: 6.0, ink: FADED_INK };
    let small_print = small_print.fitted(CREDIT, page.size.x - 2.0 * MARGIN);
    page.centred(CREDIT, Point::new(page.size.x / 2.0, MARGIN * 0.8), small_print, None);
}

/// The grid of pages that a map is printed across. Each part of the map is worked out once, and added only
/// to the pages that show that part.
struct MapSheets {
    /// The pages, row by row.
    pages: Vec<PrintoutPage>,
    page_size: Point,
    /// The number of pages across and down.
    count: UVec2,
    /// Where the chart's point (0, 0) falls on the first page.
    origin: Point,
    /// The printed length in points of one chart unit, which is a hex's radius.
    scale: f32,
}

impl MapSheets {
    fn new(page_size: Point, count: UVec2, origin: Point, scale: f32) -> Self {
        let pages = vec![PrintoutPage::new(page_size); count.element_product() as usize];
        Self { pages, page_size, count, origin, scale }
    }

    /// Calls `draw` for each page that shows any of a rectangle of the chart. `draw` is given the page, and
    /// where the chart's point (0, 0) falls on that page.
    fn on_pages_showing(
        &mut self,
        top_left: Point,
        bottom_right: Point,
        draw: impl Fn(&mut PrintoutPage, Point),
    ) {
        let step = sheet_step(self.page_size);
        let first =
            ((self.origin + top_left * self.scale + MARGIN - self.page_size) / step).ceil().as_uvec2();
        let last = ((self.origin + bottom_right * self.scale - MARGIN) / step).as_uvec2().min(self.count - 1);
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let page = &mut self.pages[(row * self.count.x + column) as usize];
                draw(page, self.origin - UVec2::new(column, row).as_vec2() * step);
            }
        }
    }

    fn draw_shapes(&mut self, scene: &MapDrawingLayer) {
        let scale = self.scale;
        for shape in &scene.shapes {
            let [top_left, bottom_right] = shape.bounds();
            self.on_pages_showing(top_left, bottom_right, |page, origin| page.shape(shape, origin, scale));
        }
    }

    fn draw_terrain_pictures(&mut self, map: &Map) {
        let scale = self.scale;
        let places: BTreeSet<_> = map.places().map(|(_, hex)| hex).collect();
        let mut pictures = BTreeMap::<_, Arc<[Shape]>>::new();
        for hex in map.hexes() {
            let terrain = map.terrain(hex);
            let has_a_place = places.contains(&hex);
            let variation = Hex::new(hex.column % PICTURE_PERIOD, hex.row % PICTURE_PERIOD);
            let picture = pictures.entry((terrain, has_a_place, variation)).or_insert_with(|| {
                let scene = chart::terrain_picture(terrain, has_a_place, variation);
                scene.shapes.iter().map(|shape| shape.placed(Point::ZERO, scale)).collect()
            });
            if !picture.is_empty() {
                let centre = chart::centre(hex);
                self.on_pages_showing(centre - 1.0, centre + 1.0, |page, origin| {
                    page.marks.push(PrintedPageElement::Stamp {
                        picture: picture.clone(),
                        at: origin + centre * scale,
                    });
                });
            }
        }
    }

    /// Draws only the terrain colours and the grid, as a few paths for each column of hexes.
    /// This is for a map on a single sheet.
    fn draw_plain_ground(&mut self, map: &Map) {
        let mut washes = BTreeMap::<_, Vec<_>>::new();
        let mut grid = BTreeMap::<_, Vec<_>>::new();
        for hex in map.hexes() {
            let terrain = map.terrain(hex);
            let corners = chart::corners(hex);
            let wash = Shape::Fill { outline: corners.into(), colour: chart::wash(terrain) };
            washes.entry((hex.column, terrain)).or_default().push(wash.placed(self.origin, self.scale));
            // Each hex draws three of its sides, and its neighbours draw the other three.
            let points = corners[..4].into();
            let sides =
                Shape::Line { points, width: chart::GRID_WIDTH, colour: chart::GRID, is_closed: false };
            grid.entry(hex.column).or_default().push(sides.placed(self.origin, self.scale));
        }
        self.pages[0]
            .marks
            .extend(washes.into_values().chain(grid.into_values()).map(PrintedPageElement::AlikeShapes));
    }

    fn draw_label(&mut self, label: &MapLabel) {
        let (face, size, below, ink) = match label.lettering {
            LabelKind::Capital => (Typeface::Capitals, 0.42, 0.68, Colour::INK),
            LabelKind::Seat => (Typeface::Text, 0.6, 1.0, Colour::INK),
            LabelKind::Fortress => (Typeface::Capitals, 0.35, 0.6, Colour::INK),
            LabelKind::Town => (Typeface::Italic, 0.32, 0.32, Colour::INK),
            LabelKind::River => (Typeface::Italic, 0.3, 0.0, Colour::rgb(0x2F668C)),
        };
        let style = TextStyle { face, size: size * self.scale, ink };
        self.draw_text(&label.text, label.at + Point::new(0.0, below), style, Some(Colour::PAPER));
    }

    /// Draws `text` centred on a point of the chart.
    fn draw_text(&mut self, text: &str, middle: Point, style: TextStyle, halo: Option<Colour>) {
        let scale = self.scale;
        let half_size = Point::new(style.width(text) / 2.0 + style.size, style.size) / scale;
        self.on_pages_showing(middle - half_size, middle + half_size, |page, origin| {
            page.centred(text, origin + middle * scale, style, halo);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{MapDraft, Terrain};

    #[test]
    fn a_tiled_map_has_every_hex_number_on_a_sheet_and_only_on_sheets_near_the_hex() {
        let map = MapDraft::new("Test", 30, 30, |_| Terrain::Woods).map();
        let printable = PrintableMap {
            map: &map,
            politics: MapDrawingLayer::default(),
            chits: Vec::new(),
            caption: "Test".into(),
        };
        let sheets: Vec<_> = printable.tiled(PaperSize::A4).iter().map(PrintoutPage::svg).collect();
        assert!(sheets.len() > 9);
        for hex in map.hexes() {
            let number = format!(">{}<", map.number(hex));
            let times = sheets.iter().filter(|sheet| sheet.contains(&number)).count();
            assert!((1..=4).contains(&times), "{number} is on {times} sheets");
        }
    }
}

//! The map on paper, with its hexes numbered: on one sheet, or tiled over many sheets to paste together.

use std::collections::BTreeMap;

use glam::UVec2;
use rayon::prelude::*;

use super::page::MARGIN;
use super::{PaperCounter, PaperSize, PrintoutPage};
use crate::chart::{
    self, Colour, Inscription, Landscape, MapDrawingLayer, PictureFrame, Point, TextStyle, Typeface,
};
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
/// A single sheet with more hexes than this numbers only some of them.
const MOST_HEXES_NUMBERED: usize = 12_000;
/// A sheet too large to number every hex numbers the hexes whose column and row are multiples of this.
const NUMBERING_STEP: u16 = 5;
/// The ground is painted with this many pixels to a point, which is 170 to the inch.
const GROUND_PIXELS_A_POINT: f32 = 170.0 / 72.0;
/// The ground is painted less finely if one sheet, or all the sheets of a tiled map, would have more pixels than this.
const MOST_GROUND_PIXELS: [f32; 2] = [9e6, 60e6];
/// The width in points of a figure in a document.
pub const FIGURE_WIDTH: f32 = 520.0;
/// The colour of hex numbers and of the credit line.
const FADED_INK: Colour = Colour::rgb(0x6B5D49);
/// This credit is printed on every map, since one that is made from the Earth's data may have lost its own notes.
const CREDIT: &str = "Horse & Musket. Its maps of the Earth are made from Natural Earth, Mapzen terrain tiles, \
    NASA MODIS and GeoNames (geonames.org, CC BY 4.0).";
const SMALL_PRINT: TextStyle = TextStyle { face: Typeface::Text, size: 6.0, ink: FADED_INK };
/// The margin has room for so many characters of a map's notes, in so many lines.
const LONGEST_NOTES: usize = 800;
const LINES_OF_NOTES: usize = 3;

/// A map to be printed, with the borders, counters and caption to print on it.
pub struct PrintableMap<'a> {
    pub map: &'a Map,
    /// The comment lines at the head of the map's file, which hold its credits. A figure has no room for them.
    pub notes: &'a str,
    /// What lies over the ground and the roads: borders, fortresses, and any marks of the war.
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
        self.draw(&mut sheets);
        self.number_the_hexes(
            &mut sheets,
            if self.map.hexes().count() <= MOST_HEXES_NUMBERED { 1 } else { NUMBERING_STEP },
        );
        let mut page = sheets.pages.remove(0);
        self.finish(&mut page, &self.caption);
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
        self.draw(&mut sheets);
        self.number_the_hexes(&mut sheets, 1);
        let UVec2 { x: across, y: down } = sheets.count;
        for (index, page) in (0..).zip(&mut sheets.pages) {
            let caption = format!(
                "{}. Row {} of {down}, sheet {} of {across}; sheets overlap by a quarter of an inch",
                self.caption,
                index / across + 1,
                index % across + 1
            );
            self.finish(page, &caption);
        }
        sheets.pages
    }

    /// The part of the map round those points, as a figure for a document. It has no hex numbers.
    pub fn as_a_figure(&self, points: impl Iterator<Item = Point>) -> PrintoutPage {
        const SHAPE: Point = Point::new(1.0, 0.72);
        let (corner, whole) = self.top_left_and_span();
        let bounds = points.fold(None, |bounds: Option<[Point; 2]>, at| {
            Some(bounds.map_or([at, at], |[near, far]| [near.min(at), far.max(at)]))
        });
        let [near, far] = bounds.unwrap_or([corner, corner + whole]);
        let span = (SHAPE * ((far - near + 4.0) / SHAPE).max_element().max(20.0)).min(whole);
        let top_left = (near.midpoint(far) - span / 2.0).min(corner + whole - span).max(corner);
        let scale = FIGURE_WIDTH / span.x;
        let mut sheets =
            MapSheets { margin: 0.0, ..MapSheets::new(span * scale, UVec2::ONE, -top_left * scale, scale) };
        self.draw(&mut sheets);
        let mut page = sheets.pages.remove(0);
        let strip = Point::new(page.size.x, 10.0);
        page.rectangle(page.size - strip, strip, Some(Colour::PAPER), None);
        small_print(&mut page, CREDIT, span.y * scale - strip.y / 2.0);
        page.rectangle(Point::ZERO, page.size, None, Some(Colour::INK));
        page
    }

    /// Clears a map sheet's margins, and writes the caption, the credit and the map's notes in them.
    fn finish(&self, page: &mut PrintoutPage, caption: &str) {
        page.clear_margins();
        page.caption(caption);
        let mut drop = MARGIN - SMALL_PRINT.size * 0.8;
        for line in lines_of_notes(self.notes, page.size.x - 2.0 * MARGIN).iter().rev() {
            small_print(page, line, drop);
            drop -= SMALL_PRINT.size;
        }
        small_print(page, CREDIT, drop);
    }

    /// The top left corner and the size of the map with its frame, in chart units.
    fn top_left_and_span(&self) -> (Point, Point) {
        let [top_left, bottom_right] = chart::extent(self.map);
        (top_left - chart::FRAME_WIDTH, bottom_right - top_left + 2.0 * chart::FRAME_WIDTH)
    }

    fn draw(&self, sheets: &mut MapSheets) {
        sheets.paint_the_ground(self.map);
        let layers = [&chart::frame(self.map), &chart::ways(self.map), &self.politics];
        layers.iter().for_each(|layer| sheets.draw_shapes(layer));
        self.draw_counters(sheets);
        // Names are set as they are on a screen that shows a point of the page as nearly two.
        let labels = layers.iter().flat_map(|layer| &layer.labels);
        let labels = chart::place_labels(labels, (sheets.scale * 1.8).min(50.0));
        for inscription in labels.iter().map(|label| &label.inscription).chain(&self.politics.inscriptions) {
            sheets.inscribe(inscription);
        }
    }

    /// Numbers the hexes whose column and row are multiples of `step`.
    fn number_the_hexes(&self, sheets: &mut MapSheets, step: u16) {
        let style = TextStyle::new(Typeface::Text, (5.5 / sheets.scale).max(0.24)).in_ink(FADED_INK);
        for hex in self.map.hexes().filter(|hex| hex.column % step == 0 && hex.row % step == 0) {
            let at = chart::centre(hex) - Point::new(0.0, 0.68);
            let is_among_trees = self.map.terrain(hex) == crate::map::Terrain::Forest;
            sheets.inscribe(&Inscription {
                has_halo: is_among_trees,
                ..Inscription::new(self.map.number(hex), at, style)
            });
        }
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

/// A map's notes as one paragraph. Long notes make lines wider than `width`, which are then set smaller.
fn lines_of_notes(notes: &str, width: f32) -> Vec<String> {
    let words: Vec<_> =
        notes.lines().flat_map(|line| line.trim_start_matches('/').split_whitespace()).collect();
    let mut paragraph = words.join(" ");
    if let Some((end, _)) = paragraph.char_indices().nth(LONGEST_NOTES) {
        paragraph.replace_range(end.., "…");
    }
    let widths = std::iter::successors(Some(width.max(MARGIN)), |width| Some(width * 1.1));
    let mut layouts = widths.map(|width| SMALL_PRINT.wrap(&paragraph, width));
    layouts.find(|lines| lines.len() <= LINES_OF_NOTES).unwrap_or_default()
}

/// Writes a line across the page, at that distance from its top.
fn small_print(page: &mut PrintoutPage, line: &str, drop: f32) {
    let style = SMALL_PRINT.fitted(line, page.size.x - 2.0 * MARGIN);
    page.centred(line, Point::new(page.size.x / 2.0, drop), style, None);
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
    /// Nothing shows within this many points of a page's edge.
    margin: f32,
}

impl MapSheets {
    fn new(page_size: Point, count: UVec2, origin: Point, scale: f32) -> Self {
        let pages = vec![PrintoutPage::new(page_size); count.element_product() as usize];
        Self { pages, page_size, count, origin, scale, margin: MARGIN }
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
        let [near, far] = [top_left, bottom_right].map(|corner| self.origin + corner * self.scale);
        if far.min_element() < self.margin {
            return;
        }
        let first = ((near + self.margin - self.page_size) / step).ceil().as_uvec2();
        let last = ((far - self.margin) / step).as_uvec2().min(self.count - 1);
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

    /// Gives each page a picture of the ground that it shows.
    fn paint_the_ground(&mut self, map: &Map) {
        let Self { page_size, count, scale, margin, .. } = *self;
        let landscape = Landscape::of(map);
        let [top_left, bottom_right] = chart::extent(map);
        let area = page_size.element_product() * count.element_product() as f32;
        let most_pixels = MOST_GROUND_PIXELS[usize::from(count != UVec2::ONE)];
        let pixels_a_point = GROUND_PIXELS_A_POINT.min((most_pixels / area).sqrt());
        let first_origin = self.origin;
        self.pages.par_iter_mut().enumerate().for_each(|(index, page)| {
            let place = UVec2::new(index as u32 % count.x, index as u32 / count.x);
            let origin = first_origin - place.as_vec2() * sheet_step(page_size);
            let shown = [
                ((margin - origin) / scale).max(top_left),
                ((page_size - margin - origin) / scale).min(bottom_right),
            ];
            if shown[0].cmplt(shown[1]).all() {
                page.ground(
                    &landscape.paint(PictureFrame::covering(shown, scale * pixels_a_point)),
                    origin,
                    scale,
                );
            }
        });
    }

    fn inscribe(&mut self, inscription: &Inscription) {
        let scale = self.scale;
        let Inscription { ref text, centre, style, .. } = *inscription;
        let reach = style.width(text) / 2.0 + style.size;
        let reach = Point::new(reach, if inscription.angle == 0.0 { style.size } else { reach });
        self.on_pages_showing(centre - reach, centre + reach, |page, origin| {
            page.inscribe(inscription, origin, scale)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{MapDraft, Terrain};

    #[test]
    fn notes_of_any_length_fit_the_margin() {
        assert_eq!(
            lines_of_notes("// Roads: our club.\n/// Hills: a guess.\n", 500.0),
            ["Roads: our club. Hills: a guess."]
        );
        for notes in ["// word ".repeat(10_000), "é".repeat(10_000)] {
            let lines = lines_of_notes(&notes, 500.0);
            assert!(lines.len() <= LINES_OF_NOTES && lines[lines.len() - 1].ends_with('…'), "{lines:?}");
        }
    }

    #[test]
    fn a_tiled_map_has_every_hex_number_on_a_sheet_and_only_on_sheets_near_the_hex() {
        let map = MapDraft::new("Test", 30, 30, |_| Terrain::Open).map();
        let printable = PrintableMap {
            map: &map,
            notes: "",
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

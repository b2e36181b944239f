//! The numbered map and the counters, on paper.

use std::collections::BTreeMap;

use super::page::{Face, MARGIN, Type};
use super::{Page, Size};
use crate::chart::{self, Colour, Lettering, Livery, Point, Scene, Shape};
use crate::map::{Hex, Map};

/// A hex's radius on a tiled map, which makes it an inch across.
const TILED_SCALE: f32 = 72.0 / chart::HEX_HEIGHT;
/// The least at which hex numbers can be read. One sheet grows to keep it.
const LEAST_SCALE: f32 = 13.0;
/// A tiled map may be drawn this much smaller, to save a row of sheets.
const LEAST_SHRINKAGE: f32 = 0.95;
/// What tiles share with their neighbours, for pasting.
const OVERLAP: f32 = 18.0;
/// A sheet with more has no trees or hills drawn on its washes, and only some of its hexes numbered.
const MOST_HEXES_IN_DETAIL: usize = 12_000;
/// On such a sheet, every hex is numbered whose column and row are multiples of this.
const NUMBERING_STEP: u16 = 5;
const COUNTER_SIDE: f32 = 45.0;
/// On every map, since a save does not record whether its map was cut from the Earth.
const CREDIT: &str = "Horse & Musket. Its maps of the Earth are made from Natural Earth, Mapzen terrain tiles, \
    NASA MODIS and GeoNames (geonames.org, CC BY 4.0).";

/// A counter.
#[derive(Clone)]
pub struct Chit {
    pub livery: Livery,
    pub caption: String,
    pub strength: String,
    /// In a frame of 1 by 0.6.
    pub device: Vec<Shape>,
}

pub struct Plan<'a> {
    pub map: &'a Map,
    pub politics: Scene,
    pub chits: Vec<(Hex, Chit)>,
    pub caption: String,
}

impl Chit {
    fn draw(&self, page: &mut Page, corner: Point, side: f32) {
        page.rectangle(corner, Point::new(side, side), Some(self.livery.colour), Some(Colour::INK));
        for (text, y, size) in [(&self.caption, 0.15, 0.22), (&self.strength, 0.84, 0.28)] {
            let style =
                Type { face: Face::Text, size: side * size, ink: Colour::WHITE }.fitted(text, side * 0.92);
            page.centred(text, corner + Point::new(0.5, y) * side, style, None);
        }
        self.device
            .iter()
            .for_each(|shape| page.shape(shape, corner + Point::new(0.38, 0.34) * side, side * 0.48));
        for outline in self.livery.emblem.pieces() {
            page.shape(
                &Shape::Fill { outline, colour: Colour::WHITE },
                corner + Point::new(0.19, 0.48) * side,
                side * 0.11,
            );
        }
    }
}

/// Each list starts a row of its own.
pub fn counter_sheets(lists: &[Vec<Chit>], paper: Size, caption: &str) -> Vec<Page> {
    let size = paper.points();
    let pitch = COUNTER_SIDE + 2.0;
    let [across, down] = [size.x, size.y].map(|length| ((length - 2.0 * MARGIN) / pitch) as usize);
    let rows: Vec<_> = lists.iter().flat_map(|list| list.chunks(across)).collect();
    let page = |rows: &[&[Chit]]| {
        let mut page = Page::new(size);
        for (row, chits) in rows.iter().enumerate() {
            for (column, chit) in chits.iter().enumerate() {
                chit.draw(
                    &mut page,
                    Point::new(MARGIN, MARGIN) + Point::new(column as f32, row as f32) * pitch,
                    COUNTER_SIDE,
                );
            }
        }
        page.caption(caption);
        page
    };
    rows.chunks(down).map(page).collect()
}

impl Plan<'_> {
    fn bounds(&self) -> (Point, Point) {
        let [near, far] = chart::extent(self.map);
        (near - Point::new(0.7, 0.7), far - near + Point::new(1.4, 1.4))
    }

    pub fn on_one_sheet(&self, paper: Size) -> Page {
        let (near, span) = self.bounds();
        let upright = paper.points();
        let margins = Point::new(MARGIN, MARGIN) * 2.0;
        let size = if span.x > span.y { Point::new(upright.y, upright.x) } else { upright };
        let fit = ((size.x - margins.x) / span.x).min((size.y - margins.y) / span.y);
        let (scale, size) =
            if fit < LEAST_SCALE { (LEAST_SCALE, span * LEAST_SCALE + margins) } else { (fit, size) };
        self.page(size, (size - span * scale) * 0.5 - near * scale, scale, &self.caption)
    }

    pub fn tiled(&self, paper: Size) -> Vec<Page> {
        let (near, span) = self.bounds();
        let size = paper.points();
        let step = size - Point::new(1.0, 1.0) * (2.0 * MARGIN + OVERLAP);
        let [across, down] = [(span.x, step.x), (span.y, step.y)].map(|(span, step)| {
            ((span * TILED_SCALE * LEAST_SHRINKAGE - OVERLAP) / step).ceil().max(1.0) as u16
        });
        let fit = |sheets: u16, step: f32, span: f32| (f32::from(sheets) * step + OVERLAP) / span;
        let scale = TILED_SCALE.min(fit(across, step.x, span.x)).min(fit(down, step.y, span.y));
        let tile = |(row, column): (u16, u16)| {
            let origin = Point::new(MARGIN - f32::from(column) * step.x, MARGIN - f32::from(row) * step.y)
                - near * scale;
            let caption = format!(
                "{}. Row {} of {down}, sheet {} of {across}; sheets overlap by a quarter of an inch",
                self.caption,
                row + 1,
                column + 1
            );
            self.page(size, origin, scale, &caption)
        };
        (0..down).flat_map(|row| (0..across).map(move |column| (row, column))).map(tile).collect()
    }

    /// The washes and the grid, a column at a time.
    fn plain_ground(&self, page: &mut Page, origin: Point, scale: f32) {
        let column = |column| (1..=self.map.rows).map(move |row| Hex::new(column, row));
        for hexes in (1..=self.map.columns).map(column) {
            let mut washes = BTreeMap::<_, Vec<_>>::new();
            for hex in hexes {
                let colour = chart::wash(self.map.terrain(hex));
                washes
                    .entry(colour.0)
                    .or_default()
                    .push(Shape::Fill { outline: chart::corners(hex).into(), colour });
            }
            washes.values().for_each(|shapes| page.alike_shapes(shapes, origin, scale));
        }
        // Each hex draws three of its sides, and its neighbours the rest.
        let sides = |hex| Shape::Line {
            points: chart::corners(hex)[..4].into(),
            width: 0.018,
            colour: chart::GRID,
            is_closed: false,
        };
        for hexes in (1..=self.map.columns).map(column) {
            page.alike_shapes(&Vec::from_iter(hexes.map(sides)), origin, scale);
        }
    }

    fn page(&self, size: Point, origin: Point, scale: f32, caption: &str) -> Page {
        let mut page = Page::new(size);
        let place = |point: Point| origin + point * scale;
        let is_near = |point: Point| {
            let at = place(point);
            let reach = 2.0 * scale;
            (-reach..size.x + reach).contains(&at.x) && (-reach..size.y + reach).contains(&at.y)
        };
        let hexes = || self.map.hexes().filter(|&hex| is_near(chart::centre(hex)));
        let is_in_detail = hexes().count() <= MOST_HEXES_IN_DETAIL;
        let in_detail = || hexes().filter(|_| is_in_detail);
        chart::frame(self.map).shapes.iter().for_each(|shape| page.shape(shape, origin, scale));
        if !is_in_detail {
            self.plain_ground(&mut page, origin, scale);
        }
        let scenes = [
            chart::ground(self.map, in_detail()),
            chart::ornaments(self.map, in_detail()),
            chart::ways(self.map),
            self.politics.clone(),
        ];
        for shape in scenes.iter().flat_map(|scene| &scene.shapes) {
            let (Shape::Fill { outline: points, .. } | Shape::Line { points, .. }) = shape;
            // The ends of a long shape may all be off a tile that it crosses.
            let is_large = points.iter().any(|&point| (point - points[0]).length() > 4.0);
            if is_large || points.iter().any(|&point| is_near(point)) {
                page.shape(shape, origin, scale);
            }
        }
        let faded = Type { face: Face::Text, size: (scale * 0.24).max(5.5), ink: Colour::rgb(0x6B5D49) };
        let is_numbered =
            |hex: &Hex| is_in_detail || [hex.column, hex.row].iter().all(|it| it % NUMBERING_STEP == 0);
        hexes().filter(is_numbered).for_each(|hex| {
            page.centred(
                &self.map.number(hex),
                place(chart::centre(hex) - Point::new(0.0, 0.68)),
                faded,
                None,
            )
        });
        for label in chart::one_each(
            scenes.iter().flat_map(|scene| &scene.labels).filter(|label| is_near(label.at)).collect(),
        ) {
            let (face, size, below, ink) = match label.lettering {
                Lettering::Capital => (Face::Capitals, 0.42, 0.68, Colour::INK),
                Lettering::Seat => (Face::Text, 0.6, 1.0, Colour::INK),
                Lettering::Fortress => (Face::Capitals, 0.35, 0.6, Colour::INK),
                Lettering::Town => (Face::Italic, 0.32, 0.32, Colour::INK),
                Lettering::River => (Face::Italic, 0.3, 0.0, Colour::rgb(0x2F668C)),
            };
            page.centred(
                &label.text,
                place(label.at + Point::new(0.0, below)),
                Type { face, size: size * scale, ink },
                Some(Colour::PAPER),
            );
        }
        let mut piles = BTreeMap::<_, Vec<_>>::new();
        self.chits
            .iter()
            .filter(|(hex, _)| is_near(chart::centre(*hex)))
            .for_each(|(hex, chit)| piles.entry(*hex).or_default().push(chit));
        for (hex, pile) in piles {
            let count = pile.len() as f32;
            let side = 0.95;
            let lift = if self.map.fortress_at(hex).is_some() { side + 0.3 } else { side / 2.0 };
            for (index, chit) in (0_u16..).map(f32::from).zip(pile) {
                chit.draw(
                    &mut page,
                    place(chart::centre(hex) + Point::new((index - count / 2.0) * side, -lift)),
                    side * scale,
                );
            }
        }
        page.finish(caption);
        let small_print = Type { size: 6.0, ..faded }.fitted(CREDIT, size.x - 2.0 * MARGIN);
        page.centred(CREDIT, Point::new(size.x / 2.0, MARGIN * 0.8), small_print, None);
        page
    }
}

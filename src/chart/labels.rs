//! The names on a map, and where each is written. That depends only on the map and its scale, so names hold still.

use std::collections::{BTreeSet, HashMap};

use glam::IVec2;

use super::geometry::centre;
use super::{Colour, Point, TextStyle, Typeface};
use crate::map::{Hex, Map, Terrain};

/// The directions from a place in which its name may be put, best first.
const BEARINGS: [(f32, f32); 8] =
    [(0.0, 1.0), (0.7, 1.0), (-0.7, 1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.9, -1.0), (-0.9, -1.0)];
/// With no more screen points than this to a chart unit, the map shows countries rather than places.
pub const FAR_OUT: f32 = 13.0;
/// The side of the squares in which taken room is filed, in chart units.
const CELL: f32 = 4.0;

/// The kind of thing that a label names. The variants run from the most important to the least, and more important
/// labels are given room first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    Capital,
    /// The chief town of a province, which is labelled however far the map is zoomed out.
    Seat,
    Fortress,
    Town,
    Country,
    Sea,
    River,
    Battle,
}

/// A name to be written on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct MapLabel {
    pub text: String,
    /// The position of the thing that is named. The text goes wherever there is room beside that point.
    pub at: Point,
    pub kind: LabelKind,
    /// In radians, clockwise.
    pub angle: f32,
    pub ink: Colour,
}

/// A line of text at its final place in a drawing. Its size is in the drawing's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Inscription {
    pub text: String,
    pub centre: Point,
    pub style: TextStyle,
    pub angle: f32,
    /// Whether the letters have a pale outline, to set them off from the ground.
    pub has_halo: bool,
}

impl Inscription {
    pub fn new(text: impl Into<String>, centre: Point, style: TextStyle) -> Self {
        Self { text: text.into(), centre, style, angle: 0.0, has_halo: false }
    }

    pub fn haloed(self) -> Self {
        Self { has_halo: true, ..self }
    }
}

/// A label that has been given room.
pub struct PlacedLabel {
    pub kind: LabelKind,
    pub inscription: Inscription,
    /// The top left and bottom right of the room that it takes.
    pub bounds: [Point; 2],
}

impl LabelKind {
    pub fn names_a_place(self) -> bool {
        self <= Self::Town
    }

    /// The radius of the symbol that the name must stand clear of, in chart units.
    fn clearance(self) -> f32 {
        match self {
            Self::Seat => 0.55,
            Self::Capital => 0.46,
            Self::Fortress => 0.38,
            Self::Battle => 0.26,
            _ => 0.13,
        }
    }

    /// The font and its size in screen points, when a chart unit is `scale` of them. `None` if that is too small a
    /// scale for such names.
    fn lettering(self, scale: f32) -> Option<(Typeface, f32)> {
        let size = match scale {
            ..30.0 => 13.0,
            ..62.0 => 16.0,
            _ => 20.0,
        };
        let wide = ((scale * 0.19).round() * 3.0).clamp(15.0, 36.0);
        match self {
            Self::Capital => Some((Typeface::Capitals, size + 3.0)),
            Self::Seat => Some((Typeface::Text, size + 1.0)),
            Self::Fortress => (scale > FAR_OUT).then_some((Typeface::Capitals, size)),
            Self::Town | Self::River => (scale > 21.0).then_some((Typeface::Italic, size - 1.0)),
            Self::Battle => (scale > 30.0).then_some((Typeface::Italic, size - 2.0)),
            Self::Country => Some((Typeface::Text, wide)),
            Self::Sea => Some((Typeface::Italic, if scale > FAR_OUT { wide - 2.0 } else { 12.0 })),
        }
    }
}

impl MapLabel {
    pub fn new(text: impl Into<String>, at: Point, kind: LabelKind) -> Self {
        let ink =
            if matches!(kind, LabelKind::River | LabelKind::Sea) { Colour::WATER_INK } else { Colour::INK };
        Self { text: text.into(), at, kind, angle: 0.0, ink }
    }

    /// A country's name, across the widest part of its land that is open, and has no town in the way.
    pub fn across(map: &Map, name: &str, land: &BTreeSet<Hex>, colour: Colour) -> Option<Self> {
        let places: BTreeSet<_> = map.places().map(|(_, hex)| hex).collect();
        let middle = land.iter().map(|&hex| centre(hex)).sum::<Point>() / land.len() as f32;
        let merit = |hex: &&Hex| {
            let row = (hex.column.saturating_sub(2)..=hex.column + 2).map(|column| Hex::new(column, hex.row));
            let clear = row.chain(hex.neighbours()).filter(|hex| land.contains(hex) && !places.contains(hex));
            let worth = |hex| if map.terrain(hex) == Terrain::Open { 100 } else { 45 };
            clear.map(worth).sum::<i32>() - (centre(**hex).distance(middle) * 22.0) as i32
        };
        let at = centre(*land.iter().max_by_key(merit)?);
        Some(Self {
            ink: colour.darkened().faded(190),
            ..Self::new(name.to_uppercase(), at, LabelKind::Country)
        })
    }

    /// The places for the middle of the text, best first, given half its width and height.
    fn spots(&self, half: Point) -> Vec<Point> {
        match self.kind {
            LabelKind::Country | LabelKind::Sea => {
                [0.0, 1.2, -1.2, 2.4, -2.4, 4.0, -4.0].map(|step| self.at + Point::Y * half.y * step).into()
            }
            LabelKind::River => {
                let aside = Point::from_angle(self.angle).perp() * (half.y + 0.13);
                vec![self.at - aside, self.at + aside]
            }
            _ => BEARINGS.map(|way| self.at + Point::from(way) * (half + self.kind.clearance())).into(),
        }
    }
}

/// Finds room for as many of the labels as will fit, when a chart unit is `scale` screen points.
pub fn place_labels<'a>(labels: impl Iterator<Item = &'a MapLabel>, scale: f32) -> Vec<PlacedLabel> {
    let mut labels: Vec<_> = labels.filter_map(|it| Some((it, it.kind.lettering(scale)?))).collect();
    // A place that is labelled both as a town and as something greater keeps only the greater name.
    labels.sort_by_key(|(label, _)| label.kind);
    let mut named = BTreeSet::new();
    labels.retain(|(it, _)| !it.kind.names_a_place() || named.insert(it.at.to_array().map(f32::to_bits)));
    let mut taken = TakenRoom::default();
    for (label, _) in labels.iter().filter(|(label, _)| label.kind.names_a_place()) {
        let radius = label.kind.clearance() * 0.8;
        taken.add([label.at - radius, label.at + radius]);
    }
    let place = |(label, (face, size)): (&MapLabel, (Typeface, f32))| {
        let is_wide = matches!(label.kind, LabelKind::Country | LabelKind::Sea);
        // From far out, a sea is too small to hold its name spaced out.
        let text = if is_wide && (scale > FAR_OUT || label.kind == LabelKind::Country) {
            spaced_out(&label.text)
        } else {
            label.text.clone()
        };
        let style = TextStyle { face, size: size / scale, ink: label.ink };
        let half = Point::new(style.width(&text) + style.size * 0.3, style.size * 0.95) / 2.0;
        let along = Point::from_angle(label.angle).abs();
        let reach = along * half.x + Point::new(along.y, along.x) * half.y;
        let centre =
            label.spots(half).into_iter().find(|&spot| taken.is_clear([spot - reach, spot + reach]))?;
        let bounds = [centre - reach, centre + reach];
        taken.add(bounds);
        let inscription = Inscription { text, centre, style, angle: label.angle, has_halo: !is_wide };
        Some(PlacedLabel { kind: label.kind, inscription, bounds })
    };
    labels.into_iter().filter_map(place).collect()
}

fn spaced_out(name: &str) -> String {
    name.chars().map(String::from).collect::<Vec<_>>().join("  ")
}

/// The rectangles that are taken, filed by the squares that they touch so that a large map is quick to search.
#[derive(Default)]
struct TakenRoom(HashMap<IVec2, Vec<[Point; 2]>>);

impl TakenRoom {
    fn cells(bounds: [Point; 2]) -> impl Iterator<Item = IVec2> {
        let [first, last] = bounds.map(|corner| (corner / CELL).floor().as_ivec2());
        (first.x..=last.x).flat_map(move |x| (first.y..=last.y).map(move |y| IVec2::new(x, y)))
    }

    fn add(&mut self, bounds: [Point; 2]) {
        for cell in Self::cells(bounds) {
            self.0.entry(cell).or_default().push(bounds);
        }
    }

    fn is_clear(&self, bounds @ [top_left, bottom_right]: [Point; 2]) -> bool {
        let mut near = Self::cells(bounds).filter_map(|cell| self.0.get(&cell)).flatten();
        !near.any(|other| top_left.cmplt(other[1]).all() && other[0].cmplt(bottom_right).all())
    }
}

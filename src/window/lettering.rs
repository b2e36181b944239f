//! The place names and hex numbers on the map, drawn by egui at a few fixed sizes so that they stay sharp.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};

use super::chart_view::MapCamera;
use super::{probe, theme};
use crate::chart::{HEX_HEIGHT, LabelKind, MapLabel};

const RIVER_INK: Color32 = Color32::from_rgb(0x2F, 0x66, 0x8C);
/// Hex numbers are hidden when a hex's radius is fewer screen points than this, since they would be clutter.
const NUMBERS_FROM: f32 = 33.0;
/// The directions from a place in which its name may be put, best first: below, above, right, left, then farther off.
const NAME_POSITIONS: [(f32, f32); 12] = [
    (0.0, 1.0),
    (0.0, -1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (-0.8, 1.0),
    (0.8, 1.0),
    (0.0, 1.7),
    (0.0, -1.7),
    (-1.2, -1.3),
    (1.2, 1.5),
    (0.0, 2.4),
    (0.0, -2.8),
];

/// Paints the number of each hex in view, except where it would overlap one of the `taken` areas.
pub fn hex_numbers(painter: &Painter, chart: &MapCamera, taken: &[Rect]) {
    let scale = chart.scale();
    let map = &chart.map;
    if scale < NUMBERS_FROM {
        return;
    }
    let font = theme::text_font(if scale < 60.0 { 10.0 } else { 13.0 });
    for hex in chart.hexes(map) {
        let centre = chart.centre_of(hex);
        let top = centre - vec2(0.0, scale * HEX_HEIGHT / 2.0 - 3.0);
        let room = Align2::CENTER_TOP.anchor_size(top, vec2(2.2, 1.1) * font.size);
        if !taken.iter().any(|other| other.intersects(room)) {
            painter.text(
                top,
                Align2::CENTER_TOP,
                map.number(hex),
                font.clone(),
                theme::FADED.gamma_multiply(0.65),
            );
        }
        probe::mark(painter.ctx(), || format!("hex {}", map.number(hex)), centre);
    }
}

/// Paints each place's name beside it, avoiding the `taken` areas and the names of more important places.
/// Returns `taken` with the areas of the places and their names added.
pub fn names(painter: &Painter, chart: &MapCamera, mut taken: Vec<Rect>) -> Vec<Rect> {
    let scale = chart.scale();
    let in_view = |label: &&MapLabel| chart.area().expand(80.0).contains(chart.on_screen(label.at));
    let mut labels: Vec<_> =
        chart.sheets.all().flat_map(|(_, scene)| &scene.labels).filter(in_view).collect();
    labels.retain(|label| style(label.lettering, scale).is_some());
    let mut labels = crate::chart::one_each(labels);
    labels.sort_by_key(|label| label.lettering);
    let symbols = labels.iter().filter(|label| label.lettering != LabelKind::River);
    taken.extend(symbols.map(|label| {
        Rect::from_center_size(chart.on_screen(label.at), vec2(1.0, 1.0) * clearance(label) * scale)
    }));
    for label in labels {
        let Some((font, ink)) = style(label.lettering, scale) else { continue };
        let size = painter.layout_no_wrap(label.text.clone(), font.clone(), ink).size();
        let at = chart.on_screen(label.at);
        let gap = clearance(label) * scale;
        let spots = NAME_POSITIONS
            .map(|(x, y)| Rect::from_center_size(at + vec2(x, y) * (size / 2.0 + vec2(gap, gap)), size));
        // While a place is in view, its name must not be cut off by the edge of the view.
        let is_whole = |spot: &Rect| chart.area().contains_rect(*spot) || !chart.area().contains(at);
        let is_clear = |spot: &Rect| {
            is_whole(spot) && !taken.iter().any(|other| other.intersects(spot.expand2(vec2(3.0, -2.0))))
        };
        if let Some(spot) = spots.into_iter().find(is_clear) {
            haloed(painter, spot.center(), &label.text, font, ink);
            taken.push(spot);
        }
    }
    taken
}

/// The gap between a place's centre and its name, in hex radii.
fn clearance(label: &MapLabel) -> f32 {
    match label.lettering {
        LabelKind::Capital => 0.46,
        LabelKind::Seat => 0.5,
        LabelKind::Fortress => 0.37,
        LabelKind::Town | LabelKind::River => 0.15,
    }
}

/// The font and colour for a kind of name. `None` when the map is zoomed out too far to show such names.
fn style(lettering: LabelKind, scale: f32) -> Option<(FontId, Color32)> {
    let size = match scale {
        ..30.0 => 13.0,
        ..62.0 => 16.0,
        _ => 20.0,
    };
    match lettering {
        LabelKind::Capital => Some((theme::caps_font(size + 3.0), theme::INK)),
        LabelKind::Seat => Some((theme::text_font(size + 1.0), theme::INK)),
        LabelKind::Fortress => (scale > 13.0).then(|| (theme::caps_font(size), theme::INK)),
        LabelKind::Town => (scale > 21.0).then(|| (theme::italic_font(size - 1.0), theme::INK)),
        LabelKind::River => (scale > 21.0).then(|| (theme::italic_font(size - 1.0), RIVER_INK)),
    }
}

/// Paints text with a paper-coloured outline, so that it can be read over any terrain.
pub fn haloed(painter: &Painter, centre: Pos2, text: &str, font: FontId, ink: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    let corner = (centre - galley.size() / 2.0).round();
    for (x, y) in
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (0.0, 2.0), (0.0, -2.0), (2.0, 0.0), (-2.0, 0.0)]
    {
        painter.galley(corner + vec2(x, y), galley.clone(), theme::PAPER);
    }
    painter.galley(corner, galley, ink);
}

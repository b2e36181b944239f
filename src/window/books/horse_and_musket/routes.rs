//! Marks on the map under the counters: routes, supply lines and sieges.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::{
    itinerary::{Itinerary, Stop},
    seat::Seat,
};
use crate::{
    chart,
    map::{Hex, Map},
    rules::horse_and_musket::pieces::Force,
    window::{chart_view::ChartView, theme},
};

const SUPPLY_LINE: Color32 = Color32::from_rgb(0x3C, 0x6B, 0x3A);

/// Solid for this week, and dashed for later ones.
pub fn route(painter: &Painter, chart: &ChartView, itinerary: &Itinerary, pen: Stroke) {
    let mut last = chart.on_screen(itinerary.from);
    for stop in &itinerary.stops {
        let leg = [last, chart.on_screen(stop.at)];
        if stop.week == 1 {
            painter.line_segment(leg, pen);
        } else {
            painter.extend(Shape::dashed_line(&leg, pen, 9.0, 6.0));
        }
        last = leg[1];
    }
}

/// The MP left at each of this week's hexes, and where each later week ends. Returns the room taken.
pub fn milestones(
    painter: &Painter,
    chart: &ChartView,
    map: &Map,
    stages: &[Stop],
    colour: Color32,
) -> Vec<Rect> {
    let ends_a_week = |index: usize| stages.get(index + 1).is_none_or(|next| next.week > stages[index].week);
    let marks = stages.iter().enumerate().filter(|(index, stage)| {
        (stage.week == 1 && stage.at == chart::centre(stage.hex)) || ends_a_week(*index)
    });
    let mark = |(_, stage): (usize, &Stop)| {
        // Above and left of a fortress, clear of its star and of any counter.
        let lift = if map.fortress_at(stage.hex).is_some() { chart.scale() * 0.4 + 10.0 } else { 0.0 };
        let at = chart.on_screen(stage.at) - vec2(lift * 0.7, lift);
        let (text, width) = if stage.week == 1 {
            (stage.mp_left.to_string(), 27.0)
        } else {
            (format!("wk {}", stage.week), 42.0)
        };
        let rect = Rect::from_center_size(at, vec2(width, if stage.week == 1 { 27.0 } else { 20.0 }));
        painter.rect(rect, 14, theme::PAPER, Stroke::new(2.0, colour), egui::StrokeKind::Inside);
        painter.text(at, Align2::CENTER_CENTER, text, theme::text_font(15.0), colour);
        rect
    };
    marks.filter(|_| chart.scale() >= 22.0).map(mark).collect()
}

/// Every standing route of the alliance, the selected force's boldly. Returns the room taken by its milestones.
pub fn standing(painter: &Painter, chart: &ChartView, seat: &Seat) -> Vec<Rect> {
    let view = &seat.view;
    let colour = |force: &Force| theme::colour(view.board.country(force.country()).colour);
    for force in seat.forces.iter().filter(|force| !force.orders.route.is_empty()) {
        let pen = Stroke::new(2.5, colour(force).gamma_multiply(0.65));
        route(painter, chart, &seat.itinerary(force, &force.orders), pen);
    }
    let Some(force) = seat.selected() else { return Vec::new() };
    let line = seat
        .supply_lines(force)
        .way_back(force.destination())
        .filter(|_| !force.craft.is_vessel())
        .unwrap_or_default();
    let line: Vec<Pos2> = line.into_iter().map(|hex| chart.centre_of(hex) + vec2(5.0, 5.0)).collect();
    painter.extend(Shape::dotted_line(&line, SUPPLY_LINE, 7.0, 1.8));
    let itinerary = seat.itinerary(force, &force.orders);
    route(painter, chart, &itinerary, Stroke::new(4.5, colour(force)));
    // Part way through a week they would be out of step with the MP really left.
    if !seat.is_writing_orders() {
        return Vec::new();
    }
    milestones(painter, chart, &view.board.map, &itinerary.stops, colour(force))
}

/// A ring of trenches round each besieged fortress, which fills as the breach nears.
pub fn sieges(painter: &Painter, chart: &ChartView, seat: &Seat) {
    let (board, war) = (&seat.view.board, &seat.view.war);
    for id in board.map.fortress_ids().filter(|&id| war.is_besieged(id)) {
        let place = board.map.fortress(id);
        let (centre, radius) = (chart.centre_of(place.hex), chart.scale() * 0.8);
        painter.circle_filled(centre, radius, theme::RED.gamma_multiply(0.1));
        let steps = board.tables.siege.breach[place.class];
        for step in 0..steps {
            let turn =
                |part: u8| (f32::from(step) + 0.08 + f32::from(part) * 0.105) / f32::from(steps) - 0.25;
            let arc =
                (0..=8).map(|part| centre + egui::Vec2::angled(turn(part) * std::f32::consts::TAU) * radius);
            painter.line(
                arc.collect(),
                Stroke::new(if step < war.fortress(id).damage { 5.0 } else { 2.0 }, theme::RED),
            );
        }
    }
}

pub fn outline(painter: &Painter, chart: &ChartView, hex: Hex, pen: Stroke) {
    painter.add(Shape::closed_line(chart.outline_of(hex), pen));
}

pub fn broken_bridges(painter: &Painter, chart: &ChartView, seat: &Seat) {
    for &[a, b] in &seat.view.war.broken_bridges {
        let (at, reach) = (chart.centre_of(a).lerp(chart.centre_of(b), 0.5), chart.scale() * 0.17);
        for arm in [vec2(reach, reach), vec2(reach, -reach)] {
            painter.line_segment([at - arm, at + arm], Stroke::new(3.5, theme::RED));
        }
    }
}

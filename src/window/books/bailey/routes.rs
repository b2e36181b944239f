//! Marks on the map under the counters: routes, supply lines and sieges.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::itinerary::{Itinerary, ItineraryStep};
use super::player_state::PlayerUiState;
use crate::chart;
use crate::chart::Colour;
use crate::map::Map;
use crate::rules::bailey::View;
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::orders::ForceOrders;
use crate::rules::bailey::pieces::Force;
use crate::window::chart_view::MapCamera;
use crate::window::theme;

/// Draws a route: solid for this week's march, and dashed for later weeks.
pub fn route(painter: &Painter, chart: &MapCamera, itinerary: &Itinerary, pen: Stroke) {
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

/// Marks the movement points left at each of this week's hexes, and where each later week ends.
/// Returns the rectangles of the marks.
pub fn milestones(
    painter: &Painter,
    chart: &MapCamera,
    map: &Map,
    stages: &[ItineraryStep],
    colour: Color32,
) -> Vec<Rect> {
    let ends_a_week = |index: usize| stages.get(index + 1).is_none_or(|next| next.week > stages[index].week);
    let marks = stages.iter().enumerate().filter(|(index, stage)| {
        (stage.week == 1 && stage.at == chart::centre(stage.hex)) || ends_a_week(*index)
    });
    let mark = |(_, stage): (usize, &ItineraryStep)| {
        // In a fortress's hex the mark moves up and left, clear of the fortress's star and of any counter.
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

/// Draws the alliance's routes, the selected force's boldly. Returns the rectangles of that route's marks.
pub fn standing(painter: &Painter, chart: &MapCamera, player: &PlayerUiState) -> Vec<Rect> {
    let view = &player.view;
    let colour = |force: &Force| theme::colour(view.board.country(force.country()).colour);
    let is_near = |force: &&Force| {
        force
            .orders
            .route
            .iter()
            .chain([&force.hex()])
            .any(|&hex| chart.area().expand(300.0).contains(chart.centre_of(hex)))
    };
    for force in player.forces.iter().filter(|force| !force.orders.route.is_empty()).filter(is_near) {
        let pen = Stroke::new(2.5, colour(force).gamma_multiply(0.65));
        route(painter, chart, &player.itinerary(force, &force.orders), pen);
    }
    let Some(force) = player.selected() else { return Vec::new() };
    let line = player.supply_line_of(force).map(|(line, _)| line.clone()).unwrap_or_default();
    let line: Vec<Pos2> = line.into_iter().map(|hex| chart.centre_of(hex) + vec2(5.0, 5.0)).collect();
    painter.extend(Shape::dotted_line(&line, theme::GREEN, 7.0, 1.8));
    let itinerary = player.itinerary(force, &force.orders);
    route(painter, chart, &itinerary, Stroke::new(4.5, colour(force)));
    // In the middle of a week, the marks would not match the movement points that are really left.
    if !player.is_writing_orders() {
        return Vec::new();
    }
    let mut taken = milestones(painter, chart, &view.board.map, &itinerary.stops, colour(force));
    taken.extend(weather_marks(painter, chart, player, force, &itinerary));
    taken
}

/// Where this week's march would end in rain and in snow, if the season allows them and they shorten it.
pub fn ends_in_bad_weather(
    player: &PlayerUiState,
    force: &Force,
    fair: &Itinerary,
) -> Vec<(Weather, ItineraryStep)> {
    let row = &player.view.board.tables.weather[player.view.date.season()];
    let end = |(weather, _)| {
        let itinerary = Itinerary::of(&player.view, &player.forces, force, &force.orders, weather);
        let stop = *itinerary.end_of_this_week()?;
        (stop.at != fair.end_of_this_week()?.at).then_some((weather, stop))
    };
    [(Weather::Rain, row.rain > row.snow), (Weather::Snow, row.snow > 0)]
        .into_iter()
        .filter(|it| it.1)
        .filter_map(end)
        .collect()
}

fn weather_marks(
    painter: &Painter,
    chart: &MapCamera,
    player: &PlayerUiState,
    force: &Force,
    fair: &Itinerary,
) -> Vec<Rect> {
    let mut taken: Vec<Rect> = Vec::new();
    for (weather, stop) in
        ends_in_bad_weather(player, force, fair).into_iter().filter(|_| chart.scale() >= 22.0)
    {
        let mut rect = Rect::from_center_size(chart.on_screen(stop.at) + vec2(0.0, 22.0), vec2(38.0, 17.0));
        if taken.iter().any(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, 18.0));
        }
        let (fill, ink) = if weather == Weather::Rain {
            (theme::colour(Colour::RIVER), Color32::WHITE)
        } else {
            (Color32::WHITE, theme::INK)
        };
        painter.rect(rect, 8, fill, Stroke::new(1.0, theme::NAVY), egui::StrokeKind::Inside);
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            weather.spelling().to_lowercase(),
            theme::text_font(14.0),
            ink,
        );
        taken.push(rect);
    }
    taken
}

/// Draws, faintly, the route that a click or the end of a drag would order.
pub fn proposal(
    painter: &Painter,
    chart: &MapCamera,
    player: &PlayerUiState,
    force: &Force,
    orders: &ForceOrders,
) {
    let colour = theme::colour(player.view.board.country(player.country).colour);
    route(painter, chart, &player.itinerary(force, orders), Stroke::new(3.5, colour.gamma_multiply(0.55)));
}

/// Draws a ring round each besieged fortress, with a thick arc for each step made towards a breach.
pub fn sieges(painter: &Painter, chart: &MapCamera, View { board, war, .. }: &View) {
    for id in board.map.fortress_ids().filter(|&id| war.is_besieged(id)) {
        let place = board.map.fortress(id);
        let centre = chart.centre_of(place.hex);
        let radius = chart.scale() * 0.8;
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

pub fn broken_bridges(painter: &Painter, chart: &MapCamera, view: &View) {
    for &[a, b] in &view.war.broken_bridges {
        let at = chart.centre_of(a).lerp(chart.centre_of(b), 0.5);
        let reach = chart.scale() * 0.17;
        for arm in [vec2(reach, reach), vec2(reach, -reach)] {
            painter.line_segment([at - arm, at + arm], Stroke::new(3.5, theme::RED));
        }
    }
}

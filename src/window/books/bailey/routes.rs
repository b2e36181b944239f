//! Marks on the map under the counters: routes and supply lines.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::itinerary::{Itinerary, ItineraryStep};
use super::player_state::PlayerUiState;
use crate::chart::Colour;
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::orders::ForceOrders;
use crate::rules::bailey::pieces::Force;
use crate::window::chart_view::MapCamera;
use crate::window::map_view::marks;
use crate::window::theme;

/// Draws a route as an arrow: solid for this week's march, and dashed for later weeks.
pub fn route(painter: &Painter, chart: &MapCamera, itinerary: &Itinerary, pen: Stroke) {
    let through = [itinerary.from].into_iter().chain(itinerary.stops.iter().map(|stop| stop.at)).collect();
    marks::march(
        painter,
        chart,
        through,
        1 + itinerary.stops.iter().filter(|stop| stop.week == 1).count(),
        pen,
    );
}

/// Marks where each week's march ends: this week's with the movement points left, and later ones with their number.
fn milestones(painter: &Painter, chart: &MapCamera, stages: &[ItineraryStep], colour: Color32) {
    for week in stages.chunk_by(|a, b| a.week == b.week).filter(|_| chart.scale() >= 22.0) {
        let stage = week[week.len() - 1];
        // In a fortress's hex the mark moves aside, clear of the fortress's star.
        let aside = if chart.map.fortress_at(stage.hex).is_some() { chart.scale() * 0.55 + 8.0 } else { 0.0 };
        let at = chart.on_screen(stage.at) + vec2(aside, aside * 0.2);
        let (text, size) = match stage.week {
            1 => (stage.mp_left.to_string(), vec2(23.0, 21.0)),
            week => (format!("wk {week}"), vec2(37.0, 18.0)),
        };
        painter.rect(
            Rect::from_center_size(at, size),
            11,
            theme::PAPER,
            Stroke::new(1.5, colour),
            egui::StrokeKind::Inside,
        );
        painter.text(at, Align2::CENTER_CENTER, text, theme::text_font(14.0), colour);
    }
}

/// Draws the alliance's routes, and the selected force's boldly.
pub fn standing(painter: &Painter, chart: &MapCamera, player: &PlayerUiState) {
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
        route(painter, chart, &player.itinerary(force, &force.orders), Stroke::new(3.0, colour(force)));
    }
    let Some(force) = player.selected() else { return };
    let line = player.supply_line_of(force).map(|(line, _)| line.clone()).unwrap_or_default();
    let line: Vec<Pos2> = line.into_iter().map(|hex| chart.centre_of(hex) + vec2(5.0, 5.0)).collect();
    painter.extend(Shape::dotted_line(&line, theme::GREEN, 7.0, 1.8));
    let itinerary = player.itinerary(force, &force.orders);
    route(painter, chart, &itinerary, Stroke::new(5.0, colour(force)));
    // In the middle of a week, the marks would not match the movement points that are really left.
    if player.is_writing_orders() {
        milestones(painter, chart, &itinerary.stops, colour(force));
        weather_marks(painter, chart, player, force, &itinerary);
    }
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
) {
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

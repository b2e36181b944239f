//! The map with its counters, and what the mouse and keys do on it.

use egui::{Align2, Key, Modifiers, Painter, Stroke, Ui, vec2};

use super::{
    counters::{self, Counter},
    routes,
    seat::Seat,
    session::Action,
};
use crate::{
    files::words,
    map::{Hex, Terrain},
    rules::horse_and_musket::{
        decisions::Question,
        orders::{Order, Orders},
        pieces::Force,
        report,
    },
    window::{
        chart_view::{ChartView, keys_are_free},
        lettering, theme,
    },
};

pub fn show(ui: &mut Ui, seat: &mut Seat, chart: &mut ChartView) -> Option<Action> {
    let response = chart.show(ui);
    let pointer = response.hover_pos().filter(|_| !response.dragged());
    let hex = pointer.map(|at| chart.hex_at(at)).filter(|&hex| seat.view.board.map.contains(hex));
    let counters = counters::lay_out(seat, chart);
    let pointed = pointer.and_then(|at| counters.iter().rfind(|counter| counter.rect.contains(at)));
    // A counter may overhang the next hex, but a click on it means its own.
    let hex = pointed.map(Counter::hex).or(hex);
    let friend = pointed.and_then(|counter| counter.force);

    let painter = ui.painter_at(chart.area());
    lettering::hex_numbers(&painter, chart, &seat.view.board.map);
    routes::sieges(&painter, chart, seat);
    routes::broken_bridges(&painter, chart, seat);
    let mut hint = hex.map(|hex| describe_hex(seat, hex));
    if let Some(hex) = hex.filter(|_| friend.is_none()) {
        routes::outline(&painter, chart, hex, Stroke::new(1.5, theme::FADED));
        hint =
            hint.map(|place| format!("{place}{}", preview(&painter, chart, seat, hex).unwrap_or_default()));
    }
    if let Some(Question::Force(dilemma)) = seat.view.decisions.first().map(|decision| &decision.question) {
        routes::outline(&painter, chart, dilemma.hex, Stroke::new(4.0, theme::RED));
    }
    let milestones = routes::standing(&painter, chart, seat);
    lettering::names(
        &painter,
        chart,
        counters.iter().map(|counter| counter.rect).chain(milestones).collect(),
    );
    counters.iter().for_each(|counter| counter.paint(&painter));
    let hint = pointed.map(|counter| describe_counter(seat, counter)).or(hint);
    status_line(&painter, chart, seat, hint);

    match (hex, friend) {
        (_, Some(force)) if response.clicked() => seat.select(Some(force)),
        (Some(hex), _) if response.clicked() || response.secondary_clicked() => seat.march_to(hex),
        _ => {}
    }
    if response.clicked() || response.secondary_clicked() {
        ui.ctx().request_repaint();
    }
    (keys_are_free(ui) && seat.is_writing_orders()).then(|| keys(ui, seat, chart)).flatten()
}

fn keys(ui: &Ui, seat: &mut Seat, chart: &mut ChartView) -> Option<Action> {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    if pressed(Modifiers::NONE, Key::Backspace) || pressed(Modifiers::COMMAND, Key::Z) {
        seat.undo();
    }
    if pressed(Modifiers::NONE, Key::Escape) {
        seat.select(None);
    }
    if pressed(Modifiers::NONE, Key::N) {
        seat.select_next();
        seat.selected().inspect(|force| chart.reveal(force.hex()));
    }
    if let Some(force) = seat.marcher().filter(|_| pressed(Modifiers::NONE, Key::H)) {
        let mut orders: Orders = force.orders.clone();
        orders.halt();
        seat.order(force.id(), orders);
    }
    pressed(Modifiers::COMMAND, Key::Enter).then_some(Action::SendOrders { until_news: false })
}

/// Draws the march that a click would order, and says what it would cost.
fn preview(painter: &Painter, chart: &ChartView, seat: &Seat, hex: Hex) -> Option<String> {
    let force = seat.marcher()?;
    let orders = match seat.orders_to(force, hex) {
        Ok(orders) if seat.is_extending && orders.route == force.orders.route => {
            return Some(" The route ends here. Click on to extend it; Backspace undoes.".into());
        }
        Ok(orders) => orders,
        Err(refusal) => return Some(format!(" {}.", words::capitalise(&refusal.to_string()))),
    };
    let itinerary = seat.itinerary(force, &orders);
    let colour = theme::colour(seat.view.board.country(seat.country).colour);
    routes::route(painter, chart, &itinerary, Stroke::new(3.0, colour.gamma_multiply(0.4)));
    let when = match itinerary.weeks() {
        0 => return None,
        1 => "this week".into(),
        weeks => format!("in {weeks} weeks"),
    };
    let deed = match orders.order {
        _ if seat.is_extending => "extend the route",
        Order::Barge => "go here by barge",
        Order::Sail => "go here by sea",
        _ if force.craft.is_vessel() => "sail here",
        _ => "march here",
    };
    let barred =
        itinerary.barred_by.map(|hex| format!(" {} closes the river.", seat.view.board.map.name_of(hex)));
    let warning = barred.or_else(|| {
        report::trespass(&seat.view, &Force { orders, ..force.clone() }).map(|it| format!(" {it}"))
    });
    Some(format!(" {} MP, {when} if fair.{} Click to {deed}.", itinerary.cost(), warning.unwrap_or_default()))
}

fn describe_hex(seat: &Seat, hex: Hex) -> String {
    let (view, board) = (&seat.view, &seat.view.board);
    let (number, terrain) = (board.map.number(hex), board.map.terrain(hex));
    let holder = board.province(hex).map(|fortress| board.country(view.war.fortress(fortress).holder));
    match (board.map.fortress_at(hex), holder) {
        (Some(id), Some(holder)) => {
            let fortress = board.map.fortress(id);
            let notes = report::fortress_notes(view, id, view.war.is_friendly(id, seat.country));
            let notes = if notes.is_empty() { notes } else { format!("; {notes}") };
            format!(
                "{} ({number}), {} class, held by {}{notes}.",
                fortress.name,
                words::ordinal(fortress.class.number()),
                holder.name
            )
        }
        _ if terrain == Terrain::Sea => format!("{number}, sea."),
        (_, holder) => {
            let town = board.map.place_at(hex).map(|name| format!("{name}, ")).unwrap_or_default();
            let land =
                holder.map_or("no country's land".into(), |holder| format!("{} land", holder.adjective));
            let is_neutral =
                board.province(hex).is_some_and(|id| view.war.is_neutral(view.war.fortress(id).holder));
            let land = if is_neutral { format!("neutral {land}") } else { land };
            format!("{town}{number}, {} in {land}.", terrain.name())
        }
    }
}

fn describe_counter(seat: &Seat, counter: &Counter) -> String {
    let can_march_here = seat.marcher().is_some_and(|force| force.hex() != counter.hex());
    let advice = match (counter.force, can_march_here) {
        (Some(_), true) => " Click to select it; right-click to march here.",
        (None, true) => " Click to march on it.",
        (_, false) => "",
    };
    format!("{}{advice}", counter.description)
}

fn status_line(painter: &Painter, chart: &ChartView, seat: &Seat, hint: Option<String>) {
    let usual = || match seat.marcher() {
        Some(force) => {
            let verb = match seat.conveyance {
                Some(_) => "land",
                None if force.craft.is_vessel() => "sail",
                None => "march",
            };
            format!("Click where {} should {verb}. Drag to move the map; scroll to zoom.", force.name())
        }
        None => "Click a counter to select it. Drag to move the map; scroll to zoom.".into(),
    };
    let lines = [
        Some((hint.unwrap_or_else(usual), theme::INK)),
        seat.notice.clone().map(|notice| (notice, theme::RED)),
        seat.confirmation.clone().map(|text| (text, theme::NAVY)),
    ];
    let mut corner = chart.area().left_bottom() + vec2(24.0, -18.0);
    for (text, ink) in lines.into_iter().flatten() {
        let galley = painter.layout(text, theme::text_font(18.0), ink, chart.area().width() - 48.0);
        let rect = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size());
        painter.rect(
            rect.expand2(vec2(11.0, 6.0)),
            4,
            theme::PAPER,
            Stroke::new(1.0, theme::FADED),
            egui::StrokeKind::Inside,
        );
        painter.galley(rect.min, galley, ink);
        corner.y = rect.top() - 18.0;
    }
}

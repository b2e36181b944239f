//! Trains, depots and lines of communication.

use egui::{Painter, Stroke, Ui};

use super::Clerk;
use crate::files::words;
use crate::rules::couriers::Action;
use crate::rules::couriers::pieces::Train;
use crate::window::chart_view::ChartView;
use crate::window::contest::offers;
use crate::window::theme;

pub fn show(ui: &mut Ui, clerk: &mut Clerk, corps: &mut u32) {
    let war = clerk.war;
    let wing = clerk.war.wing();
    ui.horizontal(|ui| {
        ui.label("Trains for");
        clerk.choose_a_chief(ui, "corps", corps);
    });
    ui.horizontal_wrapped(|ui| {
        for &train in Train::ALL {
            clerk.offer(ui, &words::capitalise(train.name()), Action::Equip(train, *corps));
            clerk.offer_if_possible(
                ui,
                &format!("Abandon its {}", train.name()),
                Action::Abandon(train, *corps),
            );
        }
    });
    ui.label(theme::aside(format!(
        "On the road: {}.",
        words::count(wing.on_the_road.len(), "train or draft", "trains and drafts")
    )));
    offers::section(ui, "Lines of communication");
    let mut keeps = wing.keeps_lines;
    if ui.checkbox(&mut keeps, "The staff keep them up behind each corps").changed() {
        clerk.asked = Some(Action::KeepLines(keeps));
    }
    for (at, line) in wing.lines.iter().enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.label(line.nodes.iter().map(|&town| clerk.name(town)).collect::<Vec<_>>().join(" – "));
            (!line.is_staffs).then(|| clerk.offer(ui, "Give up", Action::DropLine(at)));
        });
    }
    let centres = clerk
        .chiefs()
        .filter_map(|it| Some(format!("{} at {}", it.name, clerk.name(it.staff.as_ref()?.centre))));
    ui.label(theme::aside(format!("Centres: {}.", words::list(centres))));
    if let Some(town) = clerk.town(ui) {
        ui.horizontal_wrapped(|ui| {
            clerk.offer(
                ui,
                &format!("Run a line to {}", clerk.name(town)),
                Action::Line { to: town, by_sea: false },
            );
            clerk.offer_if_possible(ui, "By sea", Action::Line { to: town, by_sea: true });
            (!wing.keeps_lines)
                .then(|| clerk.offer(ui, "Make it that corps' centre", Action::Centre(*corps, town)));
        });
    }
    offers::section(ui, "Depots");
    for depot in &wing.depots {
        let state = match () {
            () if depot.opens > war.day => format!("opens on {}", war.short_day(depot.opens)),
            () if !depot.is_working => "is idle".into(),
            () if depot.is_threatened => "is threatened".into(),
            () => "is working".into(),
        };
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("{} {state}.", clerk.name(depot.town)));
            clerk.offer(ui, "Close it", Action::CloseDepot(depot.town));
        });
    }
    ui.label(theme::aside(format!(
        "Recruits make for {}.",
        wing.muster.map_or("your centre of communications", |town| clerk.name(town))
    )));
    ui.horizontal_wrapped(|ui| {
        if let Some(town) = clerk.town {
            clerk.offer(ui, &format!("A depot at {}", clerk.name(town)), Action::Depot(town));
            clerk.offer(ui, "Muster recruits there", Action::Muster(Some(town)));
        }
        wing.muster.map(|_| clerk.offer(ui, "Muster them at the centre", Action::Muster(None)));
    });
}

pub fn paint_the_lines(painter: &Painter, clerk: &Clerk, chart: &ChartView) {
    for line in clerk.war.wings.iter().flat_map(|wing| &wing.lines) {
        let points: Vec<_> =
            line.nodes.iter().map(|&town| chart.centre_of(clerk.board.provinces.seats[town])).collect();
        points.iter().for_each(|&node| _ = painter.circle_stroke(node, 11.0, Stroke::new(3.0, theme::GREEN)));
        painter.line(points, Stroke::new(3.0, theme::GREEN.gamma_multiply(0.7)));
    }
}

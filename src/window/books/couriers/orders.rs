//! Writing an order, and knowing when it will arrive.

use egui::{Painter, Shape, Stroke, Ui};

use super::Clerk;
use crate::files::words;
use crate::rules::couriers::pieces::{Arm, Garrisons, Order, Piquets, Unit};
use crate::rules::couriers::{Action, Relay, War};
use crate::window::chart_view::ChartView;
use crate::window::contest::{Desk, offers};
use crate::window::{fields, theme};

pub struct Draft {
    unit: Option<u32>,
    order: Order,
    relay: Relay,
    /// Only the corps' staff is to move.
    is_for_the_staff: bool,
}

impl Default for Draft {
    fn default() -> Self {
        let order = Order {
            marches_to_the_guns: true,
            piquets: Piquets::Advance,
            garrisons: Garrisons::Along,
            ..Order::default()
        };
        Self { unit: None, order, relay: Relay::default(), is_for_the_staff: false }
    }
}

impl Draft {
    /// Returns whether another unit has been chosen.
    pub fn follow(&mut self, chosen: Option<u32>) -> bool {
        let has_changed = std::mem::replace(&mut self.unit, chosen) != chosen;
        if has_changed {
            (self.relay.except, self.order.via, self.order.speed, self.is_for_the_staff) = Default::default();
        }
        has_changed
    }
}

/// Of a corps' main body, which its commander may have outrun or be following.
fn whereabouts(clerk: &Clerk, chief: &Unit) -> String {
    let divisions = || clerk.war.own_units().filter(|it| it.corps == chief.id && it.is_division());
    let company =
        |unit: &&Unit| (divisions().filter(|it| it.town == unit.town).count(), unit.town == chief.town);
    let is_a_corps = chief.id != clerk.war.wing().headquarters;
    let unit = divisions().max_by_key(company).filter(|_| is_a_corps).unwrap_or(chief);
    let age = clerk.war.age(unit.seen).map(|age| format!(", {age} ago")).unwrap_or_default();
    let heading =
        clerk.war.heading(unit).map(|(to, _)| format!(", for {}", clerk.name(to))).unwrap_or_default();
    format!("{}{age}{heading}", if unit.aboard.is_some() { "At sea" } else { clerk.name(unit.town) })
}

pub fn show(ui: &mut Ui, clerk: &mut Clerk, draft: &mut Draft, desk: &mut Desk<War>) {
    let war = clerk.war;
    let chosen = desk.chosen.and_then(|id| war.own_units().find(|unit| unit.id == id));
    ui.spacing_mut().item_spacing.y = 3.0;
    for chief in clerk.chiefs() {
        if offers::roster_line(ui, desk.chosen, chief.id, &chief.name, &whereabouts(clerk, chief)) {
            desk.chart.reveal(clerk.board.provinces.seats[chief.town]);
        }
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    let Some(unit) = chosen else {
        return drop(ui.label(theme::aside("Choose a corps, here or on the map, and then a town for it to march on. Your own headquarters marches in the same way.")));
    };
    let divisions: Vec<_> = war.own_units().filter(|it| it.corps == unit.corps && it.is_division()).collect();
    let whom = format!("To {}", unit.spokesman());
    offers::section(ui, if unit.id == war.wing().headquarters { "Your own march" } else { &whom });
    let relay = (unit.staff.is_some() && !draft.is_for_the_staff && !divisions.is_empty())
        .then(|| draft.relay.clone());
    let order = |to| Action::Order {
        unit: unit.id,
        order: Order { to, via: draft.order.via.filter(|_| to.is_some()), ..draft.order.clone() },
        relay: relay.clone(),
    };
    let arrival = war
        .due(clerk.board, unit.town)
        .map(|due| if due == war.day { "today".into() } else { format!("on {}", war.day_name(due)) });
    let goal = clerk.town.filter(|&to| to != unit.town || relay.is_some());
    let march = goal.filter(|&to| to != unit.town).map(|to| {
        let pace = war
            .pace(
                clerk.board,
                divisions.iter().copied().filter(|_| relay.is_some()).min_by_key(|it| it.arm).unwrap_or(unit),
            )
            .0;
        let days = route(clerk, draft, unit).len().div_ceil(pace.max(1) as usize);
        format!(" It is then {} to {}.", words::count(days, "day's march", "days' march"), clerk.name(to))
    });
    ui.label(arrival.map_or("No road leads to it.".into(), |when| {
        format!("The order should arrive {when}.{}", march.unwrap_or_default())
    }));
    let is_hostile =
        |&town: &usize| clerk.board.is_fortress(town) && war.towns[town].holder == Some(unit.side.other());
    if let Some(town) = route(clerk, draft, unit).into_iter().find(is_hostile) {
        ui.label(theme::warning(format!("{} is an enemy fortress.", clerk.name(town))));
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(to) = clerk.town(ui).and(goal) {
            clerk.offer(ui, &format!("Send: march on {}", clerk.name(to)), order(Some(to)));
        }
        clerk.offer(ui, "Send: stand fast", order(None));
    });
    particulars(ui, clerk, draft, unit, &divisions);
    egui::CollapsingHeader::new("Its divisions").default_open(unit.staff.is_none()).show(ui, |ui| {
        divisions.iter().for_each(|it| {
            _ = offers::roster_line(
                ui,
                desk.chosen,
                it.id,
                &it.name,
                &format!("{}; {}", it.state(), clerk.name(it.town)),
            )
        });
    });
}

fn particulars(ui: &mut Ui, clerk: &Clerk, draft: &mut Draft, unit: &Unit, divisions: &[&Unit]) {
    let order = &mut draft.order;
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut order.is_forced, "Forced march")
            .on_hover_text("Twice as far, at the risk of fatigue.");
        ui.checkbox(&mut order.marches_to_the_guns, "To the guns")
            .on_hover_text("It may join a battle next door.");
        ui.checkbox(&mut order.avoids_battle, "Avoid battle");
    });
    let garrisons =
        [(Garrisons::None, "None"), (Garrisons::There, "There"), (Garrisons::Along, "On the way too")];
    theme::fact(ui, "Garrisons", |ui| ui.horizontal(|ui| theme::choice(ui, &mut order.garrisons, garrisons)))
        .response
        .on_hover_text("Each costs a division a step. One conquers a capital, and one in every third town keeps the road open for couriers.");
    egui::CollapsingHeader::new("More particulars").show(ui, |ui| {
        let roads = clerk.board.ground.neighbours[clerk.town.unwrap_or(unit.town)]
            .iter()
            .map(|&town| (Piquets::Watch(town), format!("Towards {}", clerk.name(town))));
        let piquets: Vec<_> =
            [(Piquets::None, "None".into()), (Piquets::Advance, "Ahead, when halted".into())]
                .into_iter()
                .chain(roads)
                .collect();
        theme::fact(ui, "Piquets", |ui| fields::menu(ui, "piquets", &mut order.piquets, &piquets));
        let mut towns: Vec<_> = clerk
            .board
            .ground
            .names
            .iter()
            .enumerate()
            .map(|(town, name)| (Some(town), name.to_string()))
            .collect();
        towns.sort_by(|a, b| a.1.cmp(&b.1));
        towns.insert(0, (None, "The best roads".into()));
        theme::fact(ui, "By way of", |ui| fields::menu(ui, "via", &mut order.via, &towns));
        theme::fact(ui, "Priority", |ui| {
            ui.horizontal(|ui| {
                theme::choice(
                    ui,
                    &mut order.priority,
                    [(None, "Usual"), (Some(1), "1"), (Some(2), "2"), (Some(3), "3"), (Some(4), "4")],
                )
            })
        });
        if unit.arm != Arm::Headquarters {
            return;
        }
        theme::fact(ui, "Staff's pace", |ui| {
            ui.horizontal(|ui| {
                theme::choice(
                    ui,
                    &mut order.speed,
                    [(None, "Usual"), (Some(1), "1"), (Some(2), "2"), (Some(3), "3")],
                )
            })
        });
        ui.checkbox(&mut order.requisitions, "Requisition a supply train when halted");
        ui.checkbox(&mut draft.relay.in_column, "One column, on one road");
        ui.checkbox(&mut draft.is_for_the_staff, "Only the staff is to move");
        for division in divisions {
            let mut is_left_out = draft.relay.except.contains(&division.id);
            if ui.checkbox(&mut is_left_out, format!("Leave out {}", division.name)).changed() {
                draft.relay.except.retain(|&id| id != division.id);
                draft.relay.except.extend(is_left_out.then_some(division.id));
            }
        }
    });
}

fn route(clerk: &Clerk, draft: &Draft, unit: &Unit) -> Vec<usize> {
    let stops: Vec<_> = [Some(unit.town), draft.order.via.filter(|_| clerk.town.is_some()), clerk.town]
        .into_iter()
        .flatten()
        .collect();
    stops.windows(2).flat_map(|pair| clerk.war.route(clerk.board, unit.side, pair[0], pair[1])).collect()
}

/// Of the order that is being written.
pub fn paint_the_route(painter: &Painter, clerk: &Clerk, draft: &Draft, chart: &ChartView) {
    let Some(unit) = draft.unit.and_then(|id| clerk.war.unit(id)) else { return };
    let points: Vec<_> = [unit.town]
        .into_iter()
        .chain(route(clerk, draft, unit))
        .map(|town| chart.centre_of(clerk.board.provinces.seats[town]))
        .collect();
    painter.extend(Shape::dashed_line(&points, Stroke::new(3.5, theme::AMBER), 4.0, 5.0));
}

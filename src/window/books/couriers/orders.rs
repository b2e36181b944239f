//! The Orders drawer, for writing a marching order and seeing when it will arrive.

use egui::{Painter, Shape, Stroke, Ui};

use super::HeadquartersTabContext;
use crate::files::english;
use crate::rules::couriers::{
    Action, BarredRoad, GarrisonDroppingOrder, MarchOrder, OrderRelayInstructions, PiquetOrder, TownId,
    TroopArm, Unit, UnitId, War,
};
use crate::window::books::contest::{TwoSidedPanelContext, offers};
use crate::window::chart_view::MapCamera;
use crate::window::{fields, theme};

/// The marching order that the player is writing in the Orders drawer.
pub struct MarchOrderForm {
    unit: Option<UnitId>,
    order: MarchOrder,
    relay: OrderRelayInstructions,
    /// Whether the order is for the corps headquarters alone, and not for its divisions.
    is_for_the_staff: bool,
}

impl Default for MarchOrderForm {
    fn default() -> Self {
        let order = MarchOrder {
            marches_to_the_guns: true,
            piquets: PiquetOrder::Advance,
            garrisons: GarrisonDroppingOrder::Along,
            ..MarchOrder::default()
        };
        Self { unit: None, order, relay: OrderRelayInstructions::default(), is_for_the_staff: false }
    }
}

impl MarchOrderForm {
    /// Addresses the order to the chosen unit, clearing the options that were for the last. Returns whether the
    /// unit changed.
    pub fn follow(&mut self, chosen: Option<UnitId>) -> bool {
        let has_changed = std::mem::replace(&mut self.unit, chosen) != chosen;
        if has_changed {
            self.relay.except.clear();
            self.relay.lead = None;
            self.order.via = None;
            self.order.bars = BarredRoad::Behind;
            self.order.speed = None;
            self.is_for_the_staff = false;
        }
        has_changed
    }
}

/// Where most of a corps' divisions are and where they are heading, in words. The corps commander himself may
/// be elsewhere.
fn whereabouts(panel: &HeadquartersTabContext, chief: &Unit) -> String {
    let divisions = || panel.war.own_units().filter(|it| it.corps == chief.id && it.is_division());
    let company =
        |unit: &&Unit| (divisions().filter(|it| it.town == unit.town).count(), unit.town == chief.town);
    let is_a_corps = chief.id != panel.war.wing().headquarters;
    let unit = divisions().max_by_key(company).filter(|_| is_a_corps).unwrap_or(chief);
    let age = panel.war.age(unit.seen).map(|age| format!(", {age} ago")).unwrap_or_default();
    let heading =
        panel.war.heading(unit).map(|(to, _)| format!(", for {}", panel.name(to))).unwrap_or_default();
    let whose = if unit.town == chief.town { "" } else { "Troops: " };
    format!("{whose}{}{age}{heading}", if unit.aboard.is_some() { "At sea" } else { panel.name(unit.town) })
}

pub fn show(
    ui: &mut Ui,
    panel: &mut HeadquartersTabContext,
    form: &mut MarchOrderForm,
    context: &mut TwoSidedPanelContext<War>,
) {
    let war = panel.war;
    let chosen = context.chosen.and_then(|id| war.own_units().find(|unit| unit.id == UnitId(id)));
    ui.spacing_mut().item_spacing.y = 3.0;
    for chief in panel.headquarters_units() {
        // The counter on the map bears the commander's name.
        let name = format!("{} ({})", chief.name, chief.signature());
        if offers::roster_line(ui, context.chosen, chief.id.0, &name, &whereabouts(panel, chief)) {
            context.chart.reveal(panel.board.provinces.seats[chief.town]);
        }
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    let Some(unit) = chosen else {
        ui.label(theme::aside("Choose a corps, here or on the map, and then a town for it to march on. Your own headquarters marches in the same way."));
        return;
    };
    let divisions: Vec<_> = war.own_units().filter(|it| it.corps == unit.corps && it.is_division()).collect();
    let whom = format!("To {}", unit.signature());
    offers::section(ui, if unit.id == war.wing().headquarters { "Your own march" } else { &whom });
    let relay =
        (unit.staff.is_some() && !form.is_for_the_staff && !divisions.is_empty()).then(|| form.relay.clone());
    let order = |to| Action::Order {
        unit: unit.id,
        order: MarchOrder { to, via: form.order.via.filter(|_| to.is_some()), ..form.order.clone() },
        relay: relay.clone(),
    };
    let arrival = war
        .due(panel.board, unit.town)
        .map(|due| if due == war.day { "today".into() } else { format!("on {}", war.day_name(due)) });
    let goal = panel.town.filter(|&to| to != unit.town || relay.is_some());
    let towns = route(panel, form, unit);
    let is_ordered =
        |it: &&Unit| relay.as_ref().map_or(it.id == unit.id, |relay| !relay.except.contains(&it.id));
    let marchers: Vec<_> = divisions.iter().copied().filter(is_ordered).collect();
    let march = goal.filter(|&to| to != unit.town).map(|to| {
        let slowest = marchers.iter().copied().min_by_key(|it| it.arm);
        let (pace, _) = war.pace(panel.board, slowest.unwrap_or(unit));
        let days = towns.len().div_ceil(pace.max(1) as usize);
        format!(" It is then {} to {}.", english::count(days, "day's march", "days' march"), panel.name(to))
    });
    ui.label(arrival.map_or("No road leads to it.".into(), |when| {
        let delivery = if unit.id == war.wing().headquarters {
            "Your order takes effect today.".into()
        } else if war.age(unit.seen).is_some() {
            format!(
                "If it is still at {}, the courier should deliver the order {when}.",
                panel.name(unit.town)
            )
        } else {
            format!("The courier should deliver the order {when}.")
        };
        delivery + &march.unwrap_or_default()
    }));
    let is_hostile =
        |&town: &TownId| panel.board.is_fortress(town) && war.towns[town].holder == Some(unit.side.other());
    if let Some(town) = towns.iter().copied().find(is_hostile) {
        ui.label(theme::warning(format!("{} is an enemy fortress.", panel.name(town))));
    }
    if let Some(warning) = towns.first().and_then(|&next| crowding(panel, unit.town, next, &marchers)) {
        ui.label(theme::aside(warning));
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(to) = panel.town(ui).and(goal) {
            panel.offer(ui, &format!("Send: march on {}", panel.name(to)), order(Some(to)));
        }
        panel.offer(ui, "Send: stand fast", order(None));
    });
    particulars(ui, panel, form, unit, &divisions);
    egui::CollapsingHeader::new("Its divisions").default_open(unit.staff.is_none()).show(ui, |ui| {
        for division in &divisions {
            let status = format!("{}; {}", division.description(), panel.name(division.town));
            offers::roster_line(ui, context.chosen, division.id.0, &division.name, &status);
        }
    });
}

/// Says so if the road has no room in one day for the `marchers`, with the divisions that are ordered along it already.
fn crowding(
    panel: &HeadquartersTabContext,
    from: TownId,
    next: TownId,
    marchers: &[&Unit],
) -> Option<String> {
    let war = panel.war;
    let takes_the_road = |unit: &&Unit| {
        marchers.iter().any(|it| it.id == unit.id) || war.expected_leg(panel.board, unit) == Some(next)
    };
    let count =
        war.own_units().filter(|it| it.is_division() && it.town == from).filter(takes_the_road).count();
    let room = War::capacity(panel.board, from, next);
    (count > room).then(|| {
        format!(
            "The road to {} takes {room} divisions a day, and {count} would want it. Any that find it full go \
             another way or wait, so a corps keeps together best on a road of its own.",
            panel.name(next)
        )
    })
}

fn particulars(
    ui: &mut Ui,
    panel: &HeadquartersTabContext,
    form: &mut MarchOrderForm,
    unit: &Unit,
    divisions: &[&Unit],
) {
    let order = &mut form.order;
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut order.is_forced, "Forced march")
            .on_hover_text("Twice as far, at the risk of fatigue.");
        ui.checkbox(&mut order.marches_to_the_guns, "To the guns")
            .on_hover_text("It may join a battle next door.");
        ui.checkbox(&mut order.avoids_battle, "Avoid battle");
    });
    let garrisons = [
        (GarrisonDroppingOrder::None, "None"),
        (GarrisonDroppingOrder::There, "There"),
        (GarrisonDroppingOrder::Along, "On the way too"),
    ];
    theme::fact(ui, "Garrisons", |ui| ui.horizontal(|ui| theme::choice(ui, &mut order.garrisons, garrisons)))
        .response
        .on_hover_text("Each costs a division a step. One conquers a capital, and one in every third town keeps the road open for couriers.");
    egui::CollapsingHeader::new("More particulars").show(ui, |ui| {
        let roads = panel.board.ground.neighbours[panel.town.unwrap_or(unit.town)]
            .iter()
            .map(|&town| (PiquetOrder::Watch(town), format!("Towards {}", panel.name(town))));
        let piquets: Vec<_> =
            [(PiquetOrder::None, "None".into()), (PiquetOrder::Advance, "Ahead, when halted".into())]
                .into_iter()
                .chain(roads)
                .collect();
        theme::fact(ui, "Piquets", |ui| fields::menu(ui, "piquets", &mut order.piquets, &piquets));
        let roads = panel.board.ground.neighbours[panel.town.unwrap_or(unit.town)].iter();
        let bars: Vec<_> =
            [(BarredRoad::Behind, "The road that it came by".into()), (BarredRoad::None, "No road".into())]
                .into_iter()
                .chain(roads.map(|&town| (BarredRoad::To(town), format!("The road to {}", panel.name(town)))))
                .collect();
        theme::fact(ui, "Bar to the enemy", |ui| fields::menu(ui, "bars", &mut order.bars, &bars));
        let mut towns: Vec<_> =
            panel.war.town_ids().map(|town| (Some(town), panel.name(town).to_owned())).collect();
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
        if unit.arm != TroopArm::Headquarters {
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
        ui.checkbox(&mut form.relay.in_column, "One column, on one road");
        form.relay.lead = form.relay.lead.filter(|_| form.relay.in_column);
        if form.relay.in_column {
            let named = divisions.iter().map(|division| (Some(division.id), division.name.to_string()));
            let leads: Vec<_> =
                [(None, "The nearest division".to_owned())].into_iter().chain(named).collect();
            theme::fact(ui, "Led by", |ui| fields::menu(ui, "lead", &mut form.relay.lead, &leads));
        }
        ui.checkbox(&mut form.is_for_the_staff, "Only the staff is to move");
        for division in divisions {
            let mut is_left_out = form.relay.except.contains(&division.id);
            if ui.checkbox(&mut is_left_out, format!("Leave out {}", division.name)).changed() {
                form.relay.except.retain(|&id| id != division.id);
                if is_left_out {
                    form.relay.except.push(division.id);
                }
            }
        }
    });
}

fn route(panel: &HeadquartersTabContext, form: &MarchOrderForm, unit: &Unit) -> Vec<TownId> {
    let stops: Vec<_> = [Some(unit.town), form.order.via.filter(|_| panel.town.is_some()), panel.town]
        .into_iter()
        .flatten()
        .collect();
    let mut towns = Vec::new();
    for &stop in &stops[1..] {
        let from = towns.last().copied().unwrap_or(unit.town);
        towns.extend(panel.war.route(panel.board, unit.side, from, stop));
    }
    towns
}

/// Draws on the map the route of the order that is being written.
pub fn paint_the_route(
    painter: &Painter,
    panel: &HeadquartersTabContext,
    form: &MarchOrderForm,
    chart: &MapCamera,
) {
    let Some(unit) = form.unit.and_then(|id| panel.war.unit(id)) else { return };
    let hexes = panel.board.hexes_along(unit.town, &route(panel, form, unit));
    let points: Vec<_> = hexes.into_iter().map(|hex| chart.centre_of(hex)).collect();
    painter.extend(Shape::dashed_line(&points, Stroke::new(3.5, theme::AMBER), 4.0, 5.0));
}

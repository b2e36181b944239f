//! The Couriers campaign on screen: a headquarters' desk, with a drawer for each kind of business.

mod army;
mod fleet;
mod inbox;
mod logistics;
mod orders;
mod politics;

use egui::Ui;

use crate::files::words;
use crate::map::Hex;
use crate::rules::contest::{Board, Question, Side};
use crate::rules::couriers::pieces::Unit;
use crate::rules::couriers::{Action, Town, War};
use crate::window::contest::{Desk, Panels, Target};
use crate::window::{fields, theme};

const OUTLOOK_SCALE: f32 = 21.0;

#[derive(Clone, Copy, PartialEq)]
enum Drawer {
    Orders,
    Inbox,
    Army,
    Supply,
    Politics,
    Fleet,
}

#[derive(Default)]
pub struct Form {
    /// `None` opens whichever suits the day.
    drawer: Option<Drawer>,
    /// Where the last click on the map was. Every drawer's business is about it.
    town: Option<Town>,
    orders: orders::Draft,
    inbox: inbox::Sorting,
    army: army::Recruiting,
    politics: politics::Drafts,
    /// It is forgotten when the next day or the next wing comes.
    morning: Option<(u32, Option<usize>)>,
}

/// A drawer's view of the desk, which gathers what is asked for.
struct Clerk<'a> {
    war: &'a War,
    board: &'a Board<War>,
    town: Option<Town>,
    asked: Option<Action>,
}

impl<'a> Clerk<'a> {
    /// A button with its price, or greyed out with the reason why not.
    fn offer(&mut self, ui: &mut Ui, label: &str, action: Action) -> bool {
        let verdict = self.war.vet(self.board, &action);
        let label = match verdict {
            Ok(cost) if cost > 0 => format!("{label} ({cost})"),
            _ => label.into(),
        };
        let button = ui.add_enabled(verdict.is_ok(), |ui: &mut Ui| theme::button(ui, &label));
        let is_clicked =
            button.on_disabled_hover_text(verdict.err().map(words::sentence).unwrap_or_default()).clicked();
        self.asked = is_clicked.then_some(action).or(self.asked.take());
        is_clicked
    }

    /// The same, but not shown at all unless it is allowed.
    fn offer_if_possible(&mut self, ui: &mut Ui, label: &str, action: Action) {
        if self.war.vet(self.board, &action).is_ok() {
            self.offer(ui, label, action);
        }
    }

    fn name(&self, town: Town) -> &'a str {
        &self.board.ground.names[town]
    }

    /// The chosen town, or else a request for one.
    fn town(&self, ui: &mut Ui) -> Option<Town> {
        self.town.or_else(|| (ui.label(theme::aside("Click a town on the map.")), None).1)
    }

    fn chiefs(&self) -> impl Iterator<Item = &'a Unit> + use<'a> {
        self.war.own_units().filter(|unit| unit.staff.is_some())
    }

    fn choose_a_chief(&self, ui: &mut Ui, id: &str, chosen: &mut u32) {
        let chiefs: Vec<_> = self.chiefs().map(|it| (it.id, it.name.to_string())).collect();
        if chiefs.iter().all(|it| it.0 != *chosen) {
            *chosen = chiefs.last().map_or(0, |it| it.0);
        }
        fields::menu(ui, id, chosen, &chiefs);
    }
}

impl Panels for War {
    type Form = Form;

    fn orders(ui: &mut Ui, desk: &mut Desk<Self>, form: &mut Form) -> Option<Action> {
        let war = desk.war;
        if form
            .morning
            .replace((war.day, war.eyes))
            .is_some_and(|(day, wing)| (day == 0 && war.day > 0) || wing != war.eyes)
        {
            form.drawer = None;
        }
        if form.orders.follow(*desk.chosen) && war.day > 0 {
            form.drawer = Some(Drawer::Orders);
        }
        let drawer = form.drawer.get_or_insert(if war.day == 0 { Drawer::Army } else { Drawer::Orders });
        let drawers = [
            (Drawer::Orders, "Orders"),
            (Drawer::Inbox, "Inbox"),
            (Drawer::Army, "Army"),
            (Drawer::Supply, "Supply"),
            (Drawer::Politics, "Politics"),
            (Drawer::Fleet, "Fleet"),
        ];
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            theme::choice(
                ui,
                drawer,
                drawers.into_iter().filter(|it| it.0 != Drawer::Fleet || !war.seas.is_empty()),
            );
        });
        let mut clerk = Clerk { war, board: desk.board, town: form.town, asked: None };
        match *drawer {
            Drawer::Orders => orders::show(ui, &mut clerk, &mut form.orders, desk),
            Drawer::Inbox => inbox::show(ui, &mut clerk, &mut form.inbox, desk.chart),
            Drawer::Army => army::show(ui, &mut clerk, &mut form.army),
            Drawer::Supply => logistics::show(ui, &mut clerk, &mut form.army.corps),
            Drawer::Politics => politics::show(ui, &mut clerk, &mut form.politics),
            Drawer::Fleet => fleet::show(ui, &mut clerk),
        }
        let painter = ui
            .ctx()
            .layer_painter(egui::LayerId::new(egui::Order::Middle, "plans".into()))
            .with_clip_rect(desk.chart.area());
        form.town.iter().for_each(|&town| desk.chart.ringed = Some(desk.board.provinces.seats[town]));
        match *drawer {
            Drawer::Orders => orders::paint_the_route(&painter, &clerk, &form.orders, desk.chart),
            Drawer::Supply => logistics::paint_the_lines(&painter, &clerk, desk.chart),
            _ => {}
        }
        clerk.asked
    }

    fn targets(_: &Desk<Self>, _: &Form) -> Vec<Target<Action>> {
        Vec::new()
    }

    fn click(desk: &mut Desk<Self>, form: &mut Form, hex: Hex) {
        form.town = desk.board.provinces.at(hex);
    }

    fn foot(ui: &mut Ui, _: &Self) -> Option<Action> {
        theme::button(ui, "Run until something arrives").clicked().then_some(Action::Wait)
    }

    fn caution(&self, _: &Question<Action>) -> Option<String> {
        let free = self.wing().free;
        let pool = self.wing().pool;
        (self.day == 0 && free * 3 > pool).then(|| {
            format!("{free} points are unspent, and after today a depot raises few divisions a day.")
        })
    }

    fn outlook(&self, board: &Board<Self>, _: Side) -> Option<(Hex, f32)> {
        Some((board.provinces.seats[self.seat(self.eyes?)], OUTLOOK_SCALE))
    }
}

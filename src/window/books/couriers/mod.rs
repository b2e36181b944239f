//! The side panel of a Couriers campaign, with a tab, called a drawer, for each kind of business.

mod army;
mod fleet;
mod inbox;
mod logistics;
mod opening;
mod orders;
mod politics;

use egui::Ui;

use crate::files::english;
use crate::map::Hex;
use crate::rules::contest::{Board, Side};
use crate::rules::couriers::{Action, TownId, Unit, UnitId, War, WingId};
use crate::window::books::contest::{ClickablePlaceForOrder, TwoSidedPanelContext, TwoSidedRuleBookPanels};
use crate::window::{fields, theme};

/// The map's zoom when the view is centred on the commander's headquarters.
const OUTLOOK_SCALE: f32 = 21.0;

/// A tab of the Couriers side panel.
#[derive(Clone, Copy, PartialEq)]
enum HeadquartersTab {
    Orders,
    Inbox,
    Army,
    Supply,
    Politics,
    Fleet,
}

/// What the player has chosen and typed in the Couriers side panel, kept from frame to frame.
#[derive(Default)]
pub struct HeadquartersPanelState {
    /// The open drawer. `None` opens the Orders drawer, or the Army drawer for a wing with no troops.
    drawer: Option<HeadquartersTab>,
    /// The town last clicked on the map, which the buttons of every drawer act on.
    town: Option<TownId>,
    orders: orders::MarchOrderForm,
    inbox: inbox::InboxSortAndFilter,
    army: army::RecruitingForm,
    politics: politics::PoliticsForm,
    /// The day and the wing last shown. The drawer is reset when the first day ends or the wing changes.
    morning: Option<(u32, Option<WingId>)>,
}

/// What a drawer needs to draw its buttons for one frame, and the action that the player has clicked.
struct HeadquartersTabContext<'a> {
    war: &'a War,
    board: &'a Board<War>,
    town: Option<TownId>,
    asked: Option<Action>,
}

impl<'a> HeadquartersTabContext<'a> {
    /// Shows a button for the action with its price, or greyed out with the reason. Returns whether it was clicked.
    fn offer(&mut self, ui: &mut Ui, label: &str, action: Action) -> bool {
        let verdict = self.war.vet(self.board, &action);
        let label = match verdict {
            Ok(cost) if cost > 0 => format!("{label} ({cost})"),
            _ => label.into(),
        };
        let button = ui.add_enabled(verdict.is_ok(), |ui: &mut Ui| theme::button(ui, &label));
        let is_clicked =
            button.on_disabled_hover_text(verdict.err().map(english::sentence).unwrap_or_default()).clicked();
        if is_clicked {
            self.asked = Some(action);
        }
        is_clicked
    }

    /// Shows a button for the action only if the action is allowed.
    fn offer_if_possible(&mut self, ui: &mut Ui, label: &str, action: Action) {
        if self.war.vet(self.board, &action).is_ok() {
            self.offer(ui, label, action);
        }
    }

    fn name(&self, town: TownId) -> &'a str {
        &self.board.ground.names[town]
    }

    /// The town chosen on the map. If there is none, shows a prompt to click one.
    fn town(&self, ui: &mut Ui) -> Option<TownId> {
        if self.town.is_none() {
            ui.label(theme::aside("Click a town on the map."));
        }
        self.town
    }

    fn headquarters_units(&self) -> impl Iterator<Item = &'a Unit> + use<'a> {
        self.war.own_units().filter(|unit| unit.staff.is_some())
    }

    /// Shows a menu of the wing's headquarters, and returns the one chosen, which at first is the newest.
    fn choose_headquarters(&self, ui: &mut Ui, id: &str, chosen: &mut Option<UnitId>) -> UnitId {
        let chiefs: Vec<_> = self.headquarters_units().map(|it| (it.id, it.name.to_string())).collect();
        let newest = chiefs.last().map_or(self.war.wing().headquarters, |it| it.0);
        let mut chief = chosen.filter(|&chief| chiefs.iter().any(|it| it.0 == chief)).unwrap_or(newest);
        fields::menu(ui, id, &mut chief, &chiefs);
        *chosen = Some(chief);
        chief
    }
}

impl TwoSidedRuleBookPanels for War {
    type Form = HeadquartersPanelState;

    fn orders(
        ui: &mut Ui,
        context: &mut TwoSidedPanelContext<Self>,
        form: &mut HeadquartersPanelState,
    ) -> Option<Action> {
        let war = context.war;
        if form
            .morning
            .replace((war.day, war.eyes))
            .is_some_and(|(day, wing)| (day == 0 && war.day > 0) || wing != war.eyes)
        {
            form.drawer = None;
        }
        if form.orders.follow(context.chosen.map(UnitId)) && context.chosen.is_some() {
            form.drawer = Some(HeadquartersTab::Orders);
        }
        let drawer = form.drawer.get_or_insert(if war.has_an_army() {
            HeadquartersTab::Orders
        } else {
            HeadquartersTab::Army
        });
        let drawers = [
            (HeadquartersTab::Orders, "Orders"),
            (HeadquartersTab::Inbox, "Inbox"),
            (HeadquartersTab::Army, "Army"),
            (HeadquartersTab::Supply, "Supply"),
            (HeadquartersTab::Politics, "Politics"),
            (HeadquartersTab::Fleet, "Fleet"),
        ];
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            theme::choice(
                ui,
                drawer,
                drawers.into_iter().filter(|it| it.0 != HeadquartersTab::Fleet || !war.seas.is_empty()),
            );
        });
        let mut panel = HeadquartersTabContext { war, board: context.board, town: form.town, asked: None };
        match *drawer {
            HeadquartersTab::Orders => orders::show(ui, &mut panel, &mut form.orders, context),
            HeadquartersTab::Inbox => inbox::show(ui, &mut panel, &mut form.inbox, context.chart),
            HeadquartersTab::Army => army::show(ui, &mut panel, &mut form.army),
            HeadquartersTab::Supply => logistics::show(ui, &mut panel, &mut form.army.corps),
            HeadquartersTab::Politics => politics::show(ui, &mut panel, &mut form.politics),
            HeadquartersTab::Fleet => fleet::show(ui, &mut panel),
        }
        // Left on the map, the town and the route would look like an order that had not been sent.
        if matches!(panel.asked, Some(Action::Order { .. })) {
            form.town = None;
            context.chart.ringed = None;
        }
        // The map is painted after this panel, so its counters will lie over the route.
        let painter = ui.ctx().layer_painter(ui.layer_id()).with_clip_rect(context.chart.area());
        if let Some(town) = form.town {
            context.chart.ringed = Some(panel.board.provinces.seats[town]);
        }
        match *drawer {
            HeadquartersTab::Orders => orders::paint_the_route(&painter, &panel, &form.orders, context.chart),
            HeadquartersTab::Supply => logistics::paint_the_lines(&painter, &panel, context.chart),
            _ => {}
        }
        panel.asked
    }

    fn targets(
        _: &TwoSidedPanelContext<Self>,
        _: &HeadquartersPanelState,
    ) -> Vec<ClickablePlaceForOrder<Action>> {
        Vec::new()
    }

    fn first_steps(&self, board: &Board<Self>, side: Side) -> Option<String> {
        let first_order = if self.has_an_army() {
            "Choose a corps under Orders, click a town on the map, and press Send. Do so for each corps and for your own headquarters, and end the day."
        } else {
            "Raise corps and divisions under Army, or have the staff do it. Then give them their orders."
        };
        let capital = board.map.name_of(board.sides[side.other()].capital);
        (self.day == 0).then(|| {
            format!("Beat the enemy's armies, and garrison his capitals, above all {capital}. You see only a day's march about you.\n\n{first_order}")
        })
    }

    fn opening_action(&self) -> Option<Action> {
        (self.day == 0 && self.wing().actions_today == 0 && !self.has_an_army())
            .then_some(Action::RaiseTheArmy)
    }

    fn click(context: &mut TwoSidedPanelContext<Self>, form: &mut HeadquartersPanelState, hex: Hex) {
        form.town = context.board.town_at(hex);
    }

    fn foot(ui: &mut Ui, _: &Self) -> Option<Action> {
        theme::button(ui, "Run until something arrives").clicked().then_some(Action::Wait)
    }

    fn outlook(&self, board: &Board<Self>, _: Side) -> Option<(Hex, f32)> {
        Some((board.provinces.seats[self.headquarters_town(self.eyes?)], OUTLOOK_SCALE))
    }
}

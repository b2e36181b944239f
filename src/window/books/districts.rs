//! The Districts campaign on screen: the armies and their orders, and the month's supply.

use egui::Ui;

use crate::rules::contest::OfferedAction;
use crate::rules::districts::{Action, Army, CombatArm, War};
use crate::window::books::contest::{
    ClickablePlaceForOrder, TwoSidedPanelContext, TwoSidedRuleBookPanels, offers,
};
use crate::window::theme;

/// What the player has set in the orders panel of a Districts campaign.
#[derive(Default)]
pub struct DistrictsOrderForm {
    /// Whether the chosen army marches alone, leaving the other armies in its district behind.
    go_apart: bool,
}

/// The chosen army's marches. Where it could march alone or with others, only the way that `form` asks for.
fn marches<'a>(
    panel: &'a TwoSidedPanelContext<War>,
    form: &DistrictsOrderForm,
) -> Vec<&'a OfferedAction<Action>> {
    let is_wanted = |offer: &&OfferedAction<Action>| match offer.action {
        Action::March { together: true, .. } => !form.go_apart,
        Action::March { army, to, .. } => {
            form.go_apart
                || panel.offers().all(|other| other.action != Action::March { army, to, together: true })
        }
        _ => false,
    };
    panel.offers().filter(is_wanted).collect()
}

/// Shows the month's supply. Returns an order if the player changes which arm goes hungry first.
fn supply_section(ui: &mut Ui, panel: &TwoSidedPanelContext<War>) -> Option<Action> {
    let war = panel.war;
    let cause = &panel.war.causes[panel.side];
    let (income, cost) = war.budget(panel.board, panel.side);
    let stores = war.stores(panel.board, panel.side);
    offers::section(ui, "Supply");
    ui.label(format!("Your districts give {income}, and your armies cost {cost}. The depots hold {stores}."));
    if cost > income + stores {
        ui.label(theme::warning(format!(
            "At that rate you will lose {} BP next month.",
            cost - income - stores
        )));
    }
    let mut sheds = cause.sheds;
    ui.horizontal(|ui| {
        ui.label(theme::aside("First to go hungry"));
        theme::choice(ui, &mut sheds, CombatArm::ALL.iter().map(|&arm| (arm, arm.spelling())));
    });
    (sheds != cause.sheds).then_some(Action::Shed(sheds))
}

/// Lists the side's armies for the player to choose from. If none is chosen, chooses the largest that can
/// march.
fn army_roster(ui: &mut Ui, panel: &mut TwoSidedPanelContext<War>) {
    let war = panel.war;
    let question = panel.question;
    let ours: Vec<_> = war.armies.iter().filter(|army| army.side == Some(panel.side)).collect();
    let can_march = |army: &Army| {
        question.offers.iter().any(|offer| offer.subject == Some(army.id.0) && offer.hex.is_some())
    };
    if ours.iter().all(|army| Some(army.id.0) != *panel.chosen) {
        *panel.chosen = ours.iter().max_by_key(|army| (can_march(army), army.points())).map(|army| army.id.0);
    }
    for army in ours {
        let state = if can_march(army) {
            "can march"
        } else if army.moves == 0 {
            "done"
        } else {
            army.posture_name()
        };
        let summary = format!("{} BP, {state}", army.points());
        if offers::roster_line(ui, panel.chosen, army.id.0, &army.name, &summary) {
            panel.chart.point_out(army.district.seat(panel.board));
        }
    }
}

/// Shows the chosen army and the orders that it can be given. Returns the order that the player clicks.
fn army_section(
    ui: &mut Ui,
    panel: &TwoSidedPanelContext<War>,
    form: &mut DistrictsOrderForm,
) -> Option<Action> {
    let army = panel.war.armies.iter().find(|army| Some(army.id.0) == *panel.chosen)?;
    offers::section(ui, &format!("{}, in {}", army.name, army.district.name(panel.board)));
    ui.label(theme::aside(army.state()));
    if panel.offers().any(|offer| matches!(offer.action, Action::March { together: true, .. })) {
        ui.checkbox(&mut form.go_apart, "March without the other armies here");
    }
    let other_orders = panel.offers().filter(|offer| offer.hex.is_none());
    offers::list(ui, other_orders.chain(marches(panel, form)))
}

impl TwoSidedRuleBookPanels for War {
    type Form = DistrictsOrderForm;

    fn orders(
        ui: &mut Ui,
        panel: &mut TwoSidedPanelContext<Self>,
        form: &mut DistrictsOrderForm,
    ) -> Option<Action> {
        if panel.question.kind == "recruits" {
            return offers::list(ui, panel.general_offers());
        }
        army_roster(ui, panel);
        let army_order = army_section(ui, panel, form);
        let general: Vec<_> =
            panel.general_offers().filter(|offer| !matches!(offer.action, Action::Shed(_))).collect();
        if !general.is_empty() {
            offers::section(ui, "Elsewhere");
        }
        let general_order = offers::list(ui, general);
        let supply_order = supply_section(ui, panel);
        supply_order.or(general_order).or(army_order)
    }

    fn targets(
        panel: &TwoSidedPanelContext<Self>,
        form: &DistrictsOrderForm,
    ) -> Vec<ClickablePlaceForOrder<Action>> {
        let chance = |offer: &OfferedAction<Action>| {
            offer.hint.split(' ').find(|word| word.ends_with('%')).unwrap_or_default().to_owned()
        };
        marches(panel, form)
            .into_iter()
            .filter_map(|offer| ClickablePlaceForOrder::of(offer, chance(offer)))
            .collect()
    }
}

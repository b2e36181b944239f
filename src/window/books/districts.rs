//! The Districts campaign on screen: the armies and their orders, and the month's supply.

use egui::Ui;

use crate::rules::contest::Offer;
use crate::rules::districts::{Action, Army, CombatArm, War};
use crate::window::contest::{Desk, Panels, Target, offers};
use crate::window::theme;

/// What the player has set in the orders panel of a Districts campaign.
#[derive(Default)]
pub struct Form {
    /// Whether the chosen army marches alone, leaving the other armies in its district behind.
    go_apart: bool,
}

/// The chosen army's marches. Where it could march alone or with others, only the way that `form` asks for.
fn marches<'a>(desk: &'a Desk<War>, form: &Form) -> Vec<&'a Offer<Action>> {
    let is_wanted = |offer: &&Offer<Action>| match offer.action {
        Action::March { together: true, .. } => !form.go_apart,
        Action::March { army, to, .. } => {
            form.go_apart
                || desk.offers().all(|other| other.action != Action::March { army, to, together: true })
        }
        _ => false,
    };
    desk.offers().filter(is_wanted).collect()
}

/// Shows the month's supply. Returns an order if the player changes which arm goes hungry first.
fn supply_section(ui: &mut Ui, desk: &Desk<War>) -> Option<Action> {
    let war = desk.war;
    let cause = &desk.war.causes[desk.side];
    let (income, cost) = war.budget(desk.board, desk.side);
    let stores = war.stores(desk.board, desk.side);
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
fn army_roster(ui: &mut Ui, desk: &mut Desk<War>) {
    let war = desk.war;
    let question = desk.question;
    let ours: Vec<_> = war.armies.iter().filter(|army| army.side == Some(desk.side)).collect();
    let can_march = |army: &Army| {
        question.offers.iter().any(|offer| offer.subject == Some(army.id.0) && offer.hex.is_some())
    };
    if ours.iter().all(|army| Some(army.id.0) != *desk.chosen) {
        *desk.chosen = ours.iter().max_by_key(|army| (can_march(army), army.points())).map(|army| army.id.0);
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
        if offers::roster_line(ui, desk.chosen, army.id.0, &army.name, &summary) {
            desk.chart.point_out(army.district.seat(desk.board));
        }
    }
}

/// Shows the chosen army and the orders that it can be given. Returns the order that the player clicks.
fn army_section(ui: &mut Ui, desk: &Desk<War>, form: &mut Form) -> Option<Action> {
    let army = desk.war.armies.iter().find(|army| Some(army.id.0) == *desk.chosen)?;
    offers::section(ui, &format!("{}, in {}", army.name, army.district.name(desk.board)));
    ui.label(theme::aside(army.state()));
    if desk.offers().any(|offer| matches!(offer.action, Action::March { together: true, .. })) {
        ui.checkbox(&mut form.go_apart, "March without the other armies here");
    }
    let other_orders = desk.offers().filter(|offer| offer.hex.is_none());
    offers::list(ui, other_orders.chain(marches(desk, form)))
}

impl Panels for War {
    type Form = Form;

    fn orders(ui: &mut Ui, desk: &mut Desk<Self>, form: &mut Form) -> Option<Action> {
        if desk.question.kind == "recruits" {
            return offers::list(ui, desk.general_offers());
        }
        army_roster(ui, desk);
        let army_order = army_section(ui, desk, form);
        let general: Vec<_> =
            desk.general_offers().filter(|offer| !matches!(offer.action, Action::Shed(_))).collect();
        if !general.is_empty() {
            offers::section(ui, "Elsewhere");
        }
        let general_order = offers::list(ui, general);
        let supply_order = supply_section(ui, desk);
        supply_order.or(general_order).or(army_order)
    }

    fn targets(desk: &Desk<Self>, form: &Form) -> Vec<Target<Action>> {
        let chance = |offer: &Offer<Action>| {
            offer.hint.split(' ').find(|word| word.ends_with('%')).unwrap_or_default().to_owned()
        };
        marches(desk, form).into_iter().filter_map(|offer| Target::of(offer, chance(offer))).collect()
    }
}

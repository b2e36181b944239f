//! The Districts campaign on screen: the armies and their orders, and the month's supply.

use egui::Ui;

use crate::rules::contest::Offer;
use crate::rules::districts::{Action, Arm, Army, War};
use crate::window::contest::{Desk, Panels, Target, offers};
use crate::window::theme;

#[derive(Default)]
pub struct Form {
    /// Armies in one district march one at a time.
    go_apart: bool,
}

/// Of two ways to make a march, the one that the form asks for.
fn marches<'a>(desk: &'a Desk<War>, form: &Form) -> Vec<&'a Offer<Action>> {
    let is_wanted = |offer: &&Offer<Action>| match offer.action {
        Action::March { together: true, .. } => !form.go_apart,
        Action::March { army, to, .. } => {
            form.go_apart || desk.offers().all(|it| it.action != Action::March { army, to, together: true })
        }
        _ => false,
    };
    desk.offers().filter(is_wanted).collect()
}

fn supply(ui: &mut Ui, desk: &Desk<War>) -> Option<Action> {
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
        theme::choice(ui, &mut sheds, Arm::ALL.iter().map(|&arm| (arm, arm.spelling())));
    });
    (sheds != cause.sheds).then_some(Action::Shed(sheds))
}

impl Panels for War {
    type Form = Form;

    fn orders(ui: &mut Ui, desk: &mut Desk<Self>, form: &mut Form) -> Option<Action> {
        if desk.question.kind == "recruits" {
            return offers::list(ui, desk.general_offers());
        }
        let war = desk.war;
        let board = desk.board;
        let ours: Vec<_> = war.armies.iter().filter(|army| army.side == Some(desk.side)).collect();
        let can_march = |army: &Army| {
            desk.question.offers.iter().any(|it| it.subject == Some(army.id) && it.hex.is_some())
        };
        if ours.iter().all(|army| Some(army.id) != *desk.chosen) {
            *desk.chosen =
                ours.iter().max_by_key(|army| (can_march(army), army.points())).map(|army| army.id);
        }
        for army in &ours {
            let state = if can_march(army) {
                "can march"
            } else if army.moves == 0 {
                "done"
            } else {
                army.posture_name()
            };
            if offers::roster_line(
                ui,
                desk.chosen,
                army.id,
                &army.name,
                &format!("{} BP, {state}", army.points()),
            ) {
                desk.chart.point_out(board.provinces.seats[army.district]);
            }
        }
        let mut action = None;
        if let Some(army) = ours.iter().find(|army| Some(army.id) == *desk.chosen) {
            offers::section(ui, &format!("{}, in {}", army.name, board.map.fortresses[army.district].name));
            ui.label(theme::aside(army.state()));
            if desk.offers().any(|offer| matches!(offer.action, Action::March { together: true, .. })) {
                ui.checkbox(&mut form.go_apart, "March without the other armies here");
            }
            let others = desk.offers().filter(|offer| offer.hex.is_none());
            action = offers::list(ui, others.chain(marches(desk, form)));
        }
        let general: Vec<_> =
            desk.general_offers().filter(|offer| !matches!(offer.action, Action::Shed(_))).collect();
        if !general.is_empty() {
            offers::section(ui, "Elsewhere");
        }
        let general = offers::list(ui, general);
        supply(ui, desk).or(general).or(action)
    }

    fn targets(desk: &Desk<Self>, form: &Form) -> Vec<Target<Action>> {
        let chance = |offer: &Offer<Action>| {
            offer.hint.split(' ').find(|word| word.ends_with('%')).unwrap_or_default().to_owned()
        };
        marches(desk, form).into_iter().filter_map(|offer| Target::of(offer, chance(offer))).collect()
    }
}

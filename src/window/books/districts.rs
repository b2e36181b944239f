//! The Districts campaign on screen: the armies and their orders, and the month's supply.

use egui::Ui;

use crate::rules::contest::{Board, OfferedAction, Question, Side};
use crate::rules::districts::{Action, Army, ArmyPosture, CombatArm, QUEEN, War};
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

/// Shows how the side will be supplied next month, and the orders for its depots.
fn supply_section(ui: &mut Ui, panel: &TwoSidedPanelContext<War>) -> Option<Action> {
    let forecast = panel.war.supply_forecast(panel.board, panel.side);
    offers::section(ui, &format!("Supply in {}", forecast.month.name()));
    ui.label(format!(
        "Your districts will give {}, and the armies with a line home will cost {}. The depots on that line hold {}.",
        forecast.income,
        forecast.cost,
        panel.war.stores(panel.board, panel.side)
    ));
    for (army, lost) in &forecast.losses {
        ui.label(theme::warning(format!("As things stand, {army} will lose {lost} BP.")));
    }
    let stores = panel.general_offers().filter(|offer| matches!(offer.action, Action::Store(_)));
    let builds = panel.general_offers().filter(|offer| matches!(offer.action, Action::BuildGarrisonDepot(_)));
    let store = folded_list(ui, "Choose where the surplus is stored", stores.collect());
    let build = folded_list(ui, "Have a garrison build a depot", builds.collect());
    standing_orders(ui, panel).or(store).or(build)
}

/// Shows offers that are seldom wanted, under a heading that opens.
fn folded_list(ui: &mut Ui, title: &str, listed: Vec<&OfferedAction<Action>>) -> Option<Action> {
    if listed.is_empty() {
        return None;
    }
    ui.collapsing(title, |ui| offers::list(ui, listed)).body_returned.flatten()
}

/// Shows how shortfalls of supply are made up. Returns an order if the player changes that.
fn standing_orders(ui: &mut Ui, panel: &TwoSidedPanelContext<War>) -> Option<Action> {
    let cause = &panel.war.causes[panel.side];
    let mut starves_first = cause.starves_first;
    ui.horizontal(|ui| {
        ui.label(theme::aside("First to go hungry"));
        theme::choice(ui, &mut starves_first, CombatArm::ALL.iter().map(|&arm| (arm, arm.spelling())));
    });
    let mut is_asked = cause.is_asked_about_supply;
    if ui.checkbox(&mut is_asked, "Ask me whenever an army is short").changed() {
        return Some(Action::AskAboutSupply(is_asked));
    }
    (starves_first != cause.starves_first).then_some(Action::StarveFirst(starves_first))
}

/// Shows each army that is short of supply, with the depots and the units that can make it up.
fn shortfalls(ui: &mut Ui, panel: &TwoSidedPanelContext<War>) -> Option<Action> {
    let mut chosen = None;
    for army in
        panel.war.armies.iter().filter(|army| army.side == Some(panel.side) && army.missing_supply() > 0)
    {
        offers::section(ui, &format!("{}: {} short", army.name, army.missing_supply()));
        let ways = panel.question.offers.iter().filter(|offer| offer.subject == Some(army.id.0));
        let (draws, losses): (Vec<_>, Vec<_>) =
            ways.partition(|offer| matches!(offer.action, Action::Draw { .. }));
        if draws.is_empty() {
            ui.label(theme::warning("No depot in its reach has anything left."));
        }
        let draw = offers::list(ui, draws);
        let loss = ui.push_id(army.id.0, |ui| folded_list(ui, "Choose the units to lose", losses)).inner;
        chosen = chosen.or(draw).or(loss);
    }
    ui.separator();
    standing_orders(ui, panel).or(chosen)
}

fn can_march(question: &Question<Action>, army: &Army) -> bool {
    question.offers.iter().any(|offer| offer.subject == Some(army.id.0) && offer.hex.is_some())
}

/// Lists the side's armies for the player to choose from. If none is chosen, chooses the largest that can
/// march.
fn army_roster(ui: &mut Ui, panel: &mut TwoSidedPanelContext<War>) {
    let war = panel.war;
    let question = panel.question;
    let ours: Vec<_> = war.armies.iter().filter(|army| army.side == Some(panel.side)).collect();
    let can_march = |army: &Army| can_march(question, army);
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
    if army.posture == ArmyPosture::Passive && army.moves > 0 && !can_march(panel.question, army) {
        ui.label(theme::aside("It is passive this season, so it must stand still."));
    }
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
        if panel.question.kind == "supply" {
            return shortfalls(ui, panel);
        }
        army_roster(ui, panel);
        let army_order = army_section(ui, panel, form);
        let is_general = |offer: &&OfferedAction<Action>| {
            matches!(offer.action, Action::Assault(_) | Action::Muster(_) | Action::SeekBattle)
        };
        let general: Vec<_> = panel.general_offers().filter(is_general).collect();
        if !general.is_empty() {
            offers::section(ui, "Elsewhere");
        }
        let general_order = offers::list(ui, general);
        let supply_order = supply_section(ui, panel);
        supply_order.or(general_order).or(army_order)
    }

    fn first_steps(&self, board: &Board<Self>, side: Side) -> Option<String> {
        let capital = board.map.name_of(board.sides[QUEEN].capital);
        let aim = if side == QUEEN { format!("Keep {capital}") } else { format!("Take {capital}") };
        self.is_first_month().then(|| {
            format!(
                "{aim}, and win districts: they give victory points, and feed your armies. An army's \
                 strength is counted in break points, or BP.\n\
                 Buy any recruits that you are offered, and if an army is short of supply, press Feed the armies. \
                 Then, in Operations, choose an army that can march and click a lit district."
            )
        })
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

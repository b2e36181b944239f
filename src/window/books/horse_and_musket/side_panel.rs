//! The panel on the right: the orders or the decision in hand, then the dispatches.

use egui::Ui;

use super::{
    decision, dispatches, force_panel, letters,
    levy::LevyForm,
    order_sheet,
    seat::Seat,
    session::{Action, Overlay},
};
use crate::{
    files::words,
    map::Fortress,
    rules::horse_and_musket::{Step, decisions::Question, report},
    window::{chart_view::ChartView, theme},
};

pub fn show(
    ui: &mut Ui,
    seat: &mut Seat,
    chart: &mut ChartView,
    levy: &mut Option<LevyForm>,
    is_ready: bool,
) -> Option<Action> {
    let panel = egui::Panel::right("side panel")
        .resizable(false)
        .exact_size(theme::SIDE_PANEL_WIDTH)
        .frame(theme::panel());
    let shown = panel.show(ui, |ui| {
        let foot = egui::Panel::bottom("foot").frame(egui::Frame::new());
        let from_foot = foot.show(ui, |ui| ui.add_enabled_ui(is_ready, |ui| footer(ui, seat)).inner).inner;
        let scroll =
            egui::ScrollArea::vertical().id_salt((seat.view.date.0, seat.view.step)).auto_shrink(false);
        let from_body = scroll.show(ui, |ui| {
            let action = match seat.view.decisions.first().cloned() {
                Some(open) => match &open.question {
                    Question::Force(dilemma) => decision::show(ui, &seat.view, dilemma),
                    Question::Proposal(proposal) => letters::proposal(ui, &seat.view, *proposal),
                    Question::Levy(offer) => {
                        levy.get_or_insert_with(|| LevyForm::new(offer)).show(ui, offer, &seat.view)
                    }
                }
                .map(|answer| Action::Answer(open.id, answer)),
                None if seat.is_writing_orders() => {
                    order_sheet::show(ui, seat, chart);
                    force_panel::show(ui, seat)
                }
                None => None,
            };
            dispatches::recent(ui, seat, chart);
            action
        });
        from_foot.or(from_body.inner)
    });
    shown.inner
}

fn footer(ui: &mut Ui, seat: &Seat) -> Option<Action> {
    let play = |until_news| Action::SendOrders { until_news };
    ui.add_space(6.0);
    match seat.view.step {
        Step::Over => theme::wide_button(ui, "The end of the war", true)
            .clicked()
            .then_some(Action::Open(Overlay::Ending)),
        Step::Orders => {
            let idle = seat.field_forces().filter(|force| seat.lacks_orders(force)).count();
            if seat.view.war.is_out(seat.country) {
                ui.label(theme::warning("Your country is out of the war. You can still watch how it ends."));
            } else if idle > 0 {
                ui.label(theme::warning(format!(
                    "{} no orders and will hold.",
                    if idle == 1 { "One force has".into() } else { format!("{idle} forces have") }
                )));
            }
            for force in seat.field_forces().filter(|force| report::trespass(&seat.view, force).is_some()) {
                ui.label(theme::warning(format!("The route of {} ends a neutrality.", force.name())));
            }
            let (board, war) = (&seat.view.board, &seat.view.war);
            let is_bare = |fortress: &&Fortress| {
                !seat
                    .forces
                    .iter()
                    .any(|it| it.banner.is_garrison && it.hex() == fortress.hex && !it.troops.0.is_empty())
            };
            let bare: Vec<_> = war
                .held_by(seat.country)
                .map(|id| board.map.fortress(id))
                .filter(is_bare)
                .map(|it| &it.name)
                .collect();
            if !bare.is_empty() {
                ui.label(theme::warning(format!("No garrison in {}.", words::list(bare))));
            }
            let once = theme::wide_button(ui, "Send orders and play the week", true).clicked();
            let on = theme::wide_button(ui, "Play on until something happens", false).clicked();
            (once || on).then(|| play(on))
        }
        _ if seat.awaited.is_empty() => {
            theme::wide_button(ui, "Play the rest of the week", true).clicked().then(|| play(false))
        }
        _ if seat.view.decisions.is_empty() => {
            let advice = "Save the campaign, for them to open or to answer with \"musket decide\".";
            ui.label(theme::warning(format!(
                "The week is waiting for {}, not at this keyboard. {advice}",
                seat.awaited[0]
            )));
            None
        }
        _ => None,
    }
}

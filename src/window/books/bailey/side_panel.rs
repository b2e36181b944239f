//! The panel on the right: the orders or the decision in hand, then the dispatches.

use egui::Ui;

use super::actions::Action;
use super::levy::LevyForm;
use super::seat::Seat;
use super::table_battles::BattleList;
use super::{decision, dispatches, force_panel, letters, order_sheet, table_battles, warnings};
use crate::rules::bailey::Step;
use crate::rules::bailey::decisions::Question;
use crate::rules::bailey::pieces::Force;
use crate::window::chart_view::ChartView;
use crate::window::session::SessionRequest;
use crate::window::theme;

/// What has been filled in towards the decisions in hand.
#[derive(Default)]
pub struct Forms {
    pub levy: Option<LevyForm>,
    battles: BattleList,
}

pub fn show(ui: &mut Ui, seat: &mut Seat, chart: &mut ChartView, forms: &mut Forms) -> Option<Action> {
    let shown = super::panels::STYLE.side_panel().show(ui, |ui| {
        let foot = egui::Panel::bottom("foot").frame(egui::Frame::new());
        let from_foot = foot.show(ui, |ui| footer(ui, seat, chart)).inner;
        let scroll =
            egui::ScrollArea::vertical().id_salt((seat.view.date.0, seat.view.step)).auto_shrink(false);
        let from_body = scroll.show(ui, |ui| {
            let action = match seat.view.decisions.iter().chain(&seat.view.battles).next().cloned() {
                Some(open) => {
                    let answer = |answer| Action::Answer(open.country, open.id, answer);
                    match &open.question {
                        Question::Force(dilemma) => decision::show(ui, &seat.view, dilemma)
                            .map(answer)
                            .or(table_battles::offer(ui, seat, dilemma)),
                        Question::Proposal(proposal) => {
                            letters::proposal(ui, &seat.view, *proposal).map(answer)
                        }
                        Question::Levy(offer) => forms
                            .levy
                            .get_or_insert_with(|| LevyForm::new(offer))
                            .show(ui, offer, &seat.view)
                            .map(answer),
                        Question::Battle(_) => forms.battles.show(ui, seat, chart),
                    }
                }
                None if seat.is_writing_orders() => {
                    order_sheet::show(ui, seat, chart);
                    force_panel::show(ui, seat)
                }
                None => None,
            };
            dispatches::recent(ui, seat, chart).or(action)
        });
        from_foot.or(from_body.inner)
    });
    shown.inner
}

fn footer(ui: &mut Ui, seat: &mut Seat, chart: &mut ChartView) -> Option<Action> {
    let play = |until_news| Action::SendOrders { until_news };
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.y = 4.0;
    match seat.view.step {
        Step::Over => company(ui, seat)
            .or(theme::wide_button(ui, "The end of the war", true).clicked().then_some(Action::Ending)),
        Step::Orders => {
            if seat.view.war.is_out(seat.country) {
                ui.label(theme::warning("Your country is out of the war. You can still watch how it ends."));
            }
            for warning in warnings::of(seat) {
                let label =
                    ui.add(egui::Label::new(theme::warning(warning.text)).sense(egui::Sense::click()));
                if label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    seat.select(warning.force.or(seat.selected().map(Force::id)));
                    chart.point_out(warning.hex);
                }
            }
            if let Some(label) = seat
                .is_by_post
                .then(|| "Write the order sheet".into())
                .or(seat.next_deputy().map(|deputy| format!("Pass the sheet to {deputy}")))
            {
                return theme::wide_button(ui, &label, true).clicked().then(|| play(false));
            }
            let (once, on) = ui
                .horizontal(|ui| {
                    let width = ui.available_width() - 130.0;
                    let once = ui
                        .allocate_ui(egui::vec2(width, 44.0), |ui| {
                            theme::wide_button(
                                ui,
                                if seat.is_last_to_write {
                                    "Send orders and play the week"
                                } else {
                                    "Send orders and pass on"
                                },
                                true,
                            )
                        })
                        .inner;
                    let on = ui.allocate_ui(egui::vec2(ui.available_width(), 44.0), |ui| {
                        ui.spacing_mut().button_padding.y = 11.0;
                        theme::wide_button(ui, "Play on", false)
                    });
                    let meaning =
                        "Play on until something happens, through quiet marches, sieges and winters.";
                    (once.on_hover_text("Ctrl+Enter").clicked(), on.inner.on_hover_text(meaning).clicked())
                })
                .inner;
            (once || on).then(|| play(on))
        }
        _ if seat.is_by_post => {
            ui.label(theme::aside(
                "The week is under way. Any answer that you give here is for you to send to the umpire.",
            ));
            None
        }
        _ if seat.awaited.is_empty() => {
            theme::wide_button(ui, "Play the rest of the week", true).clicked().then(|| play(false))
        }
        _ if !seat.view.battles.is_empty() => company(ui, seat),
        _ if seat.view.decisions.is_empty() => {
            let advice = "Its answer can also be given from the umpire's seat.";
            ui.label(theme::warning(format!("The week is waiting for {}. {advice}", seat.awaited[0])));
            company(ui, seat)
        }
        _ => None,
    }
}

fn company(ui: &mut Ui, seat: &Seat) -> Option<Action> {
    let button = |ui: &mut Ui, country| {
        theme::button(ui, &format!("Over to {}", seat.view.board.country(country).name)).clicked()
    };
    ui.horizontal_wrapped(|ui| {
        seat.company.iter().fold(None, |chosen, &it| {
            button(ui, it).then_some(Action::Session(SessionRequest::PassTo(it))).or(chosen)
        })
    })
    .inner
}

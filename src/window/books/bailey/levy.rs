//! The form in which a player spends the season's levy on recruits and equipment.

use egui::{RichText, Ui};

use crate::files::english;
use crate::map::FortressId;
use crate::rules::bailey::View;
use crate::rules::bailey::decisions::DecisionAnswer;
use crate::rules::bailey::reckoning::levy::{LevyItem, LevySpendingPlan, RecruitingBudget};
use crate::window::theme;

/// What a player has so far chosen to buy with the season's levy, and at which fortress.
pub struct LevyForm {
    plan: LevySpendingPlan,
    depot: Option<FortressId>,
}

impl LevyForm {
    pub fn new(levy: &RecruitingBudget) -> Self {
        Self {
            plan: LevySpendingPlan { purchases: Vec::new(), refill: true },
            depot: levy.depots.first().copied(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, levy: &RecruitingBudget, view: &View) -> Option<DecisionAnswer> {
        let board = &view.board;
        ui.label(theme::heading(format!("The end of {}", view.date.season().spelling())));
        ui.label(format!(
            "Your fortresses yield {} points, and the army has room for {} more. What is not spent is lost.",
            levy.points.rounded(),
            levy.room.rounded()
        ));
        ui.checkbox(
            &mut self.plan.refill,
            format!("Refill units with what is left over (they lack {})", levy.shortfall.rounded()),
        );
        ui.separator();
        ui.label(theme::aside("Raise them at (a river fortress builds barges, and a port ships)"));
        ui.horizontal_wrapped(|ui| {
            for &depot in &levy.depots {
                if theme::option(ui, &board.map.fortress(depot).name, self.depot == Some(depot)).clicked() {
                    self.depot = Some(depot);
                }
            }
        });
        if let Some(depot) = self.depot {
            for ware in LevyItem::all().filter(|&ware| levy.offers(ware, depot, board)) {
                self.purchase_row(ui, ware, depot, levy, view);
            }
        }
        ui.separator();
        let bill = levy.bill(&self.plan, board).ok()?;
        let elsewhere = self.plan.purchases.iter().filter(|(_, depot)| Some(*depot) != self.depot);
        let elsewhere: Vec<_> = elsewhere
            .map(|&(ware, depot)| format!("{} at {}", ware.name(), board.map.fortress(depot).name))
            .collect();
        if !elsewhere.is_empty() {
            ui.label(theme::aside(format!("Also ordered: {}.", english::list(elsewhere))));
        }
        let bought = levy.points - bill.refilled - bill.unspent;
        ui.label(format!(
            "{bought} points on purchases, {} on refilling, {} unspent.",
            bill.refilled.rounded(),
            bill.unspent.rounded()
        ));
        theme::wide_button(ui, "Raise them and begin the season", true)
            .clicked()
            .then(|| DecisionAnswer::Recruit(self.plan.clone()))
    }

    /// Shows an item's price, and buttons that buy one more or one fewer at the fortress `depot`.
    fn purchase_row(
        &mut self,
        ui: &mut Ui,
        ware: LevyItem,
        depot: FortressId,
        levy: &RecruitingBudget,
        view: &View,
    ) {
        let purchases = &self.plan.purchases;
        let count = purchases.iter().filter(|&&purchase| purchase == (ware, depot)).count();
        let more = LevySpendingPlan { purchases: [&purchases[..], &[(ware, depot)]].concat(), ..self.plan };
        let refusal =
            levy.bill(&more, &view.board).err().map(|refusal| english::capitalise(&refusal.to_string()));
        let name = format!("{}, {} points", english::capitalise(ware.name()), ware.price(&view.board.tables));
        let step = |ui: &mut Ui, sign: &str, verb: &str, is_possible: bool| {
            let button = ui.add_enabled(is_possible, egui::Button::new(sign).min_size(egui::vec2(32.0, 0.0)));
            button.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::WidgetType::Button,
                    is_possible,
                    format!("{verb} {}", ware.name()),
                )
            });
            button
        };
        let (_, (adds, removes)) = egui::Sides::new().height(26.0).show(
            ui,
            |ui| ui.label(name),
            |ui| {
                let adds = step(ui, "+", "Add", refusal.is_none())
                    .on_disabled_hover_text(refusal.clone().unwrap_or_default())
                    .clicked();
                ui.add_sized([24.0, 24.0], egui::Label::new(RichText::new(count.to_string()).size(20.0)));
                (adds, step(ui, "−", "Remove", count > 0).clicked())
            },
        );
        if adds {
            self.plan = more;
        } else if let Some(at) =
            self.plan.purchases.iter().rposition(|&it| it == (ware, depot)).filter(|_| removes)
        {
            self.plan.purchases.remove(at);
        }
    }
}

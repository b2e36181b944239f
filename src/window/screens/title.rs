use egui::{Align2, RichText, Ui};

use crate::campaign::saves::{ListedSave, SavesFolder};
use crate::campaign::shelf;
use crate::chart::Point;
use crate::rules::Scenario;
use crate::window::app::AppRequest;
use crate::window::chart_view::{MapCamera, USUAL_SCALE};
use crate::window::preview::ScenarioPreview;
use crate::window::{TITLE, lettering, theme};

/// The point on the first scenario's map that is shown behind the title menu.
const BACKDROP: Point = Point::new(18.5, 18.5);

/// The first screen: the main menu, over a map.
#[derive(Default)]
pub struct TitleScreen {
    backdrop: Option<MapCamera>,
    latest: Option<ListedSave>,
}

impl TitleScreen {
    pub fn new(saves: &SavesFolder) -> Self {
        let scenario = shelf::names().first().and_then(|name| Scenario::find(name).ok());
        let mut backdrop =
            scenario.and_then(|scenario| ScenarioPreview::of(&scenario).ok()).map(|preview| preview.chart);
        if let Some(chart) = &mut backdrop {
            chart.look_at(BACKDROP, USUAL_SCALE * 1.3);
        }
        Self { backdrop, latest: saves.list().into_iter().next() }
    }

    pub fn chart(&self) -> Option<&MapCamera> {
        self.backdrop.as_ref()
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<AppRequest> {
        if let Some(chart) = &mut self.backdrop {
            chart.show(ui);
            lettering::names(ui.painter(), chart);
        }
        let cartouche = egui::Area::new("title".into()).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        let inner_rule = egui::Frame::new()
            .stroke(egui::Stroke::new(2.0, theme::FADED))
            .inner_margin(egui::Margin::symmetric(48, 32));
        cartouche
            .show(ui.ctx(), |ui| {
                theme::card()
                    .inner_margin(7)
                    .show(ui, |ui| inner_rule.show(ui, |ui| self.menu(ui)).inner)
                    .inner
            })
            .inner
    }

    fn menu(&self, ui: &mut Ui) -> Option<AppRequest> {
        let mut request = None;
        ui.set_width(460.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(TITLE).font(theme::caps_font(52.0)).color(theme::NAVY));
            ui.label(theme::aside("Campaigns of secret marches, battles and sieges").size(21.0));
            ui.add_space(14.0);
            ui.spacing_mut().item_spacing.y = 7.0;
            if let Some(latest) = &self.latest {
                if theme::wide_button(ui, "Continue", true).clicked() {
                    request = Some(AppRequest::Open(latest.path.clone()));
                }
                ui.label(theme::aside(format!("{}, {}", latest.name, latest.when())));
            }
            for (label, is_main, wish) in [
                ("Learn to play", self.latest.is_none(), AppRequest::Guide),
                ("New campaign", false, AppRequest::NewCampaign),
                ("Load a campaign", false, AppRequest::ChooseSave),
                ("Map editor", false, AppRequest::ChooseMap),
                ("Rules", false, AppRequest::Manual),
                ("Settings", false, AppRequest::Settings),
                ("Quit", false, AppRequest::Quit),
            ] {
                if theme::wide_button(ui, label, is_main).clicked() {
                    request = Some(wish);
                }
            }
            ui.add_space(14.0);
            ui.label(theme::aside("After the rules of Godfrey Bailey, Lone Warrior 114 (1996)"));
        });
        request
    }
}

//! The Pretender campaign on screen: the bands and their marches, and the answers to an encounter's cards.

mod field;

use egui::Ui;

use crate::rules::contest::{Board, Side};
use crate::rules::pretender::{Action, REBELS, War};
use crate::window::chart_view::ChartView;
use crate::window::contest::{Desk, Panels, Target, offers};
use crate::window::theme;

impl Panels for War {
    type Form = ();

    fn orders(ui: &mut Ui, desk: &mut Desk<Self>, _: &mut ()) -> Option<Action> {
        if desk.war.encounter.is_some() {
            return offers::list(ui, desk.general_offers());
        }
        // The choice passes by itself to a band that has something left to do.
        if desk.offers().all(|offer| offer.hex.is_none())
            && desk.chosen.is_none_or(|it| desk.offers().next().is_none() || desk.war.band(it).is_none())
        {
            *desk.chosen = desk
                .question
                .offers
                .iter()
                .find(|offer| offer.hex.is_some())
                .and_then(|offer| offer.subject)
                .or(*desk.chosen);
        }
        if desk.question.kind == "placing" {
            ui.label(theme::aside("Click a hex that is lit."));
            return None;
        }
        for band in desk.war.bands_of(desk.side) {
            let state = if band.has_moved {
                "has marched"
            } else if band.is_hidden {
                "hidden"
            } else {
                "can march"
            };
            if offers::roster_line(
                ui,
                desk.chosen,
                band.id,
                &band.name,
                &format!("{} men, {state}", band.men()),
            ) {
                band.hex.into_iter().for_each(|hex| desk.chart.point_out(hex));
            }
        }
        let band = desk.war.band((*desk.chosen)?)?;
        offers::section(ui, &band.name);
        ui.label(format!("{}.", band.describe()));
        if !band.has_moved {
            ui.label(theme::aside("Click a hex that is lit to march there."));
        }
        offers::list(ui, desk.offers().filter(|offer| !offer.hint.is_empty()))
    }

    fn targets(desk: &Desk<Self>, _: &()) -> Vec<Target<Action>> {
        desk.offers().filter_map(|offer| Target::of(offer, "")).collect()
    }

    fn over_the_map(&self, ui: &Ui, board: &Board<Self>, chart: &ChartView) {
        self.encounter.iter().for_each(|encounter| field::show(ui, self, board, encounter, chart));
    }

    /// The rebels have no secrets, and the King none once his troops have all been seen.
    fn open_view(&self) -> Option<Side> {
        (self.encounter.is_some() || self.bands.iter().all(|band| !band.is_hidden)).then_some(REBELS)
    }
}

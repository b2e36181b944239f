//! Charts of each country's strength over time, and of its losses by cause.

use egui::{Sense, Ui, vec2};
use egui_plot::{GridMark, Line, Plot, PlotPoint};

use super::accounts;
use crate::campaign::CountryId;
use crate::rules::bailey::View;
use crate::rules::bailey::calendar::{CampaignWeek, WEEKS_IN_SEASON};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::losses::TroopLedger;
use crate::window::theme;

/// For each country, the strength points that it had serving at the end of each week.
pub type StrengthHistory = Vec<(CountryId, Vec<(CampaignWeek, Points)>)>;

pub fn strength(ui: &mut Ui, view: &View, strengths: &StrengthHistory, height: f32) {
    let weeks = strengths.first().map_or(&[][..], |(_, weeks)| weeks);
    let Some(&(last, _)) = weeks.last().filter(|_| weeks.len() > 1) else {
        ui.label("There is nothing to chart until a week has been played.");
        return;
    };
    // A strength is recorded at the end of a week, and is plotted at the start of the next week.
    let first = f64::from(last.0) + 2.0 - weeks.len() as f64;
    let point = |(week, (_, points)): (usize, &(CampaignWeek, Points))| {
        [first + week as f64, points.0 as f64 / 100.0]
    };
    let season = f64::from(WEEKS_IN_SEASON);
    let plot = Plot::new("strength")
        .height(height)
        .include_y(0.0)
        .set_margin_fraction(vec2(0.04, 0.08))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .y_axis_min_width(44.0)
        .grid_color(theme::RULE)
        .show_x(false)
        .show_y(false)
        .x_grid_spacer(move |axis| {
            grid_lines(
                axis.bounds,
                [2.0, 4.0, season, season * 2.0, season * 4.0, season * 8.0, season * 16.0, season * 40.0],
            )
        })
        .y_grid_spacer(|axis| grid_lines(axis.bounds, [100.0, 200.0, 500.0, 1e3, 2e3, 5e3, 1e4, 1e5]))
        .x_axis_formatter(|mark, _| match CampaignWeek(mark.value as u32) {
            date if date.week() == 1 => format!("{} {}", date.season().spelling(), date.year()),
            date => format!("wk {}", date.week()),
        });
    let shown = plot.show(ui, |plot| {
        for (id, weeks) in strengths {
            let country = view.board.country(*id);
            let points: Vec<_> = weeks.iter().enumerate().map(point).collect();
            plot.line(Line::new(&*country.name, points).color(theme::colour(country.colour)).width(2.5));
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::aside("Points serving:"));
        for (id, weeks) in strengths {
            let country = view.board.country(*id);
            theme::liveried(ui, country.livery(), &country.name, 17.0);
            let [x, y] = point((weeks.len() - 1, &weeks[weeks.len() - 1]));
            theme::paint_roundel(
                ui.painter(),
                country.livery(),
                shown.transform.position_from_point(&PlotPoint::new(x, y)),
                9.0,
            );
        }
    });
}

/// Grid lines for an axis, spaced by the smallest of `steps` that divides the axis into at most seven parts.
fn grid_lines((from, to): (f64, f64), steps: [f64; 8]) -> Vec<GridMark> {
    let step_size = steps.into_iter().find(|step| (to - from) / step <= 7.0).unwrap_or(to - from);
    let all =
        ((from / step_size).ceil() as i64..=(to / step_size) as i64).map(|count| count as f64 * step_size);
    all.map(|value| GridMark { value, step_size }).collect()
}

pub fn losses(ui: &mut Ui, view: &View) {
    accounts::ledgers(ui, view);
    ui.separator();
    ui.label(theme::heading("Losses by cause"));
    let causes = |ledger: &TroopLedger| {
        [
            ("Battle", ledger.causes.battle),
            ("Siege", ledger.causes.siege),
            ("Desertion", ledger.causes.desertion),
        ]
    };
    let most =
        view.ledgers.iter().flat_map(|(_, ledger)| causes(ledger)).map(|it| it.1.0).max().unwrap_or(0).max(1);
    for (id, ledger) in &view.ledgers {
        let country = view.board.country(*id);
        theme::liveried(ui, country.livery(), &country.name, 19.0);
        for (cause, points) in causes(ledger) {
            theme::fact(ui, cause, |ui| {
                ui.horizontal(|ui| {
                    let (bar, _) = ui.allocate_exact_size(
                        vec2(1.0 + 620.0 * points.0 as f32 / most as f32, 16.0),
                        Sense::hover(),
                    );
                    ui.painter().rect_filled(bar, 2, theme::colour(country.colour));
                    ui.label(view.board.tables.men(points));
                })
            });
        }
    }
    ui.label(theme::aside("These count the wounded and prisoners, even those who have since come back."));
}

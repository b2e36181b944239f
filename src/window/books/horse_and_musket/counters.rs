//! The counters: where each lies on the screen, and its face.

use std::collections::BTreeMap;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::seat::Seat;
use crate::{
    map::Hex,
    rules::horse_and_musket::{
        knowledge::{Sighting, Strength},
        pieces::{Arm, Craft, Force, ForceId, Kind, Supply},
        report,
    },
    window::{chart_view::ChartView, probe, theme},
};

pub struct Counter {
    pub rect: Rect,
    /// `None` for an enemy.
    pub force: Option<ForceId>,
    pub description: String,
    hex: Hex,
    kind: Kind,
    colour: Color32,
    caption: String,
    strength: String,
    /// Drawn small, beside the fortress that it is in.
    is_badge: bool,
    is_cavalry: bool,
    is_stale: bool,
    is_in_trouble: bool,
    is_selected: bool,
}

fn friend(seat: &Seat, force: &Force) -> Counter {
    let board = &seat.view.board;
    let by_name = || {
        force
            .name()
            .split(' ')
            .rfind(|word| !["Army", "Corps", "Fleet", "Flotilla", "Squadron"].contains(word))
            .unwrap_or_default()
    };
    let inside = if force.post.inside_walls && !force.banner.is_garrison { ", inside the walls" } else { "" };
    Counter {
        rect: Rect::NOTHING,
        force: Some(force.id()),
        description: format!(
            "{} ({}): {}{inside}.",
            force.name(),
            board.country(force.country()).name,
            force.size()
        ),
        hex: force.hex(),
        kind: force.kind(&board.tables),
        colour: theme::colour(board.country(force.country()).colour),
        caption: force
            .banner
            .commanders
            .first()
            .map_or_else(by_name, |chief| chief.name.rsplit(' ').next().unwrap_or_default())
            .into(),
        strength: match force.craft {
            Craft::None => force.points().rounded().to_string(),
            Craft::Fleet { ships } => format!("{ships} sail"),
            Craft::Flotilla { .. } => "barges".into(),
        },
        is_badge: force.banner.is_garrison,
        is_cavalry: force.troops.count(Arm::Horse) == force.troops.0.len(),
        is_stale: false,
        is_in_trouble: force.condition.supply != Supply::Full || force.condition.compulsion.is_some(),
        is_selected: seat.selected().is_some_and(|selected| selected.id() == force.id()),
    }
}

fn enemy(seat: &Seat, sighting: &Sighting) -> Counter {
    let country = seat.view.board.country(sighting.country);
    let age = seat.view.date.weeks_since(sighting.date).max(1);
    let inside =
        if sighting.inside_walls && sighting.kind != Kind::Garrison { ", inside the walls" } else { "" };
    Counter {
        rect: Rect::NOTHING,
        force: None,
        description: format!(
            "{} {}{inside}: {}.",
            country.adjective,
            sighting.kind.noun(),
            report::sighting_notes(sighting)
        ),
        hex: sighting.hex,
        kind: sighting.kind,
        colour: theme::colour(country.colour),
        caption: if sighting.in_sight { country.name.to_string() } else { format!("{age} wk ago") },
        strength: match &sighting.strength {
            Strength::Declared { points, date, .. } | Strength::Estimated { points, date }
                if seat.view.date.weeks_since(*date) > 1 =>
            {
                format!("({})", points.rounded())
            }
            Strength::Declared { points, .. } => points.rounded().to_string(),
            Strength::Estimated { points, .. } => format!("c. {points}"),
            Strength::Included { .. } => "incl.".into(),
            Strength::Ships { ships, .. } => format!("{ships} sail"),
            Strength::Unknown => "?".into(),
        },
        is_badge: sighting.inside_walls || sighting.kind == Kind::Garrison,
        is_cavalry: false,
        is_stale: !sighting.in_sight,
        is_in_trouble: false,
        is_selected: false,
    }
}

/// Those on screen, from the bottom of the pile to the top.
pub fn lay_out(seat: &Seat, chart: &ChartView) -> Vec<Counter> {
    let scale = chart.scale();
    let is_shown = |hex| chart.area().expand(2.0 * scale).contains(chart.centre_of(hex));
    // A garrison that is out of sight is taken for granted, unless its strength is known.
    let is_news =
        |it: &&Sighting| it.kind != Kind::Garrison || it.in_sight || it.strength != Strength::Unknown;
    let enemies =
        seat.view.sightings.iter().filter(|it| is_shown(it.hex)).filter(is_news).map(|it| enemy(seat, it));
    let friends = seat.forces.iter().filter(|force| is_shown(force.hex())).map(|force| friend(seat, force));
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    for counter in enemies.chain(friends).filter(|it| it.kind != Kind::Garrison || scale >= 26.0) {
        piles.entry((!counter.is_badge, counter.hex)).or_default().push(counter);
    }
    let side = match scale {
        ..18.0 => 18.0,
        ..34.0 => 32.0,
        ..62.0 => 46.0,
        _ => 60.0,
    };
    for (&(is_in_the_field, hex), pile) in &mut piles {
        // Last is on top: what is in sight, and of that, what has a figure to show.
        pile.sort_by_key(|counter| {
            (
                !counter.is_stale,
                counter.force.is_some(),
                counter.strength.contains(|c: char| c.is_ascii_digit()),
            )
        });
        let (centre, count) = (chart.centre_of(hex), pile.len() as f32);
        let has_fortress = seat.view.board.map.fortress_at(hex).is_some();
        for (index, counter) in (0_u16..).map(f32::from).zip(pile) {
            counter.rect = if is_in_the_field {
                // A pile fans out within its hex, and leaves part of a fortress's star showing.
                let spread = ((count - 1.0) * side * 0.9).min(scale * 1.3);
                let along = if count > 1.0 { spread * (index / (count - 1.0) - 0.5) } else { 0.0 };
                let aside = match (has_fortress, count > 1.0) {
                    (false, _) => Vec2::ZERO,
                    (true, false) => vec2(side / 2.0 + scale * 0.12, -scale * 0.3),
                    (true, true) => vec2(0.0, -side / 2.0 - scale * 0.2),
                };
                Rect::from_center_size((centre + aside + vec2(along, 0.0)).round(), Vec2::splat(side))
            } else {
                let size = if scale < 62.0 { vec2(30.0, 16.0) } else { vec2(40.0, 21.0) };
                Rect::from_center_size(
                    (centre + vec2(-scale * 0.38 - size.x / 2.0, index * (size.y + 2.0))).round(),
                    size,
                )
            };
        }
    }
    let mut counters: Vec<_> = piles.into_values().flatten().collect();
    counters.sort_by_key(|counter| counter.is_selected);
    counters
}

impl Counter {
    pub fn hex(&self) -> Hex {
        self.hex
    }

    pub fn paint(&self, painter: &Painter) {
        let rect = self.rect;
        let fill = if self.is_stale { self.colour.lerp_to_gamma(theme::PAPER, 0.42) } else { self.colour };
        if !self.is_stale {
            painter.rect_filled(rect.translate(vec2(1.5, 2.0)), 4, Color32::from_black_alpha(80));
        }
        let edge = match (self.is_selected, self.is_stale) {
            (true, _) => Stroke::new(3.0, theme::GOLD),
            (_, true) => Stroke::new(1.0, theme::PAPER),
            _ => Stroke::new(1.0, theme::INK),
        };
        painter.rect(rect, 4, fill, edge, StrokeKind::Middle);
        probe::mark(painter.ctx(), || format!("counter {}", self.description), rect.center());
        let write = |text: &str, y: f32, size: f32| {
            fitted(
                painter,
                text,
                pos2(rect.center().x, rect.top() + y * rect.height()),
                size,
                rect.width() - 3.0,
            )
        };
        let emblem = |y: f32, width: f32| {
            let frame = Rect::from_center_size(
                pos2(rect.center().x, rect.top() + y * rect.height()),
                vec2(width, width * 0.58) * rect.width(),
            );
            self.emblem(painter, frame);
        };
        match rect.height() {
            height if self.is_badge => write(&self.strength, 0.5, height - 3.0),
            ..20.0 => emblem(0.5, 0.64),
            ..40.0 => {
                emblem(0.3, 0.5);
                write(&self.strength, 0.75, 13.0);
            }
            height => {
                write(&self.caption, 0.17, (height * 0.24).round());
                emblem(0.48, 0.46);
                write(&self.strength, 0.82, (height * 0.3).round());
            }
        }
        if self.is_in_trouble {
            painter.circle(rect.right_top(), 6.0, theme::RED, Stroke::new(1.0, theme::PAPER));
            painter.text(
                rect.right_top(),
                Align2::CENTER_CENTER,
                "!",
                theme::text_font(13.0),
                Color32::WHITE,
            );
        }
    }

    fn emblem(&self, painter: &Painter, frame: Rect) {
        let pen = Stroke::new(1.2, Color32::WHITE);
        let at = |x: f32, y: f32| frame.lerp_inside(vec2(x, y));
        let line = |points: &[(f32, f32)]| {
            painter.add(Shape::line(points.iter().map(|&(x, y)| at(x, y)).collect(), pen));
        };
        painter.rect_stroke(frame, 0, pen, StrokeKind::Middle);
        match self.kind {
            Kind::Army | Kind::Detachment | Kind::Garrison => {
                line(&[(0.0, 1.0), (1.0, 0.0)]);
                if !self.is_cavalry {
                    line(&[(0.0, 0.0), (1.0, 1.0)]);
                }
                if self.kind == Kind::Detachment {
                    painter.rect_filled(Rect::from_min_max(at(0.0, 0.0), at(0.18, 1.0)), 0, Color32::WHITE);
                }
            }
            Kind::SiegeGuns => {
                painter.circle_filled(frame.center(), frame.height() * 0.27, Color32::WHITE);
            }
            Kind::Engineers => line(&[
                (0.25, 0.7),
                (0.25, 0.35),
                (0.5, 0.35),
                (0.5, 0.7),
                (0.5, 0.35),
                (0.75, 0.35),
                (0.75, 0.7),
            ]),
            Kind::PontoonTrain => line(&[(0.15, 0.35), (0.3, 0.7), (0.7, 0.7), (0.85, 0.35), (0.15, 0.35)]),
            Kind::SupplyTrain => line(&[(0.0, 0.7), (1.0, 0.7)]),
            Kind::Flotilla => {
                line(&[(0.1, 0.5), (0.25, 0.8), (0.75, 0.8), (0.9, 0.5), (0.1, 0.5), (0.5, 0.5), (0.5, 0.15)])
            }
            Kind::Fleet => line(&[(0.25, 0.55), (0.5, 0.85), (0.75, 0.55), (0.5, 0.85), (0.5, 0.15)]),
        }
    }
}

/// White text, made smaller or cut short to fit `width`.
fn fitted(painter: &Painter, text: &str, centre: Pos2, size: f32, width: f32) {
    let lay_out = |size: f32| {
        let mut job =
            egui::text::LayoutJob::simple_singleline(text.into(), theme::text_font(size), Color32::WHITE);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width);
        painter.layout_job(job)
    };
    let galley = Some(lay_out(size)).filter(|galley| !galley.elided).unwrap_or_else(|| lay_out(size - 2.5));
    painter.galley((centre - galley.size() / 2.0).round(), galley, Color32::WHITE);
}

//! A force's units as a strip of small blocks, each filled as far as it is up to strength.

use egui::{Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::files::english;
use crate::rules::bailey::kinds::{Arm, Experience};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::tables::Tables;
use crate::window::theme;

const MOST_SHOWN: usize = 72;

pub fn show(ui: &mut Ui, force: &Force, colour: Color32, tables: &Tables) {
    let mut units: Vec<_> = force.troops.0.iter().collect();
    units.sort_by_key(|unit| unit.arm);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        for unit in units.iter().take(MOST_SHOWN) {
            let (room, response) = ui.allocate_exact_size(vec2(20.0, 16.0), Sense::hover());
            let rect = Rect::from_center_size(room.center(), vec2(20.0, 12.0));
            let share = (unit.points.0 as f32 / unit.full_strength.0.max(1) as f32).min(1.0);
            let painter = ui.painter();
            painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share), 0, colour);
            painter.rect_stroke(rect, 0, Stroke::new(1.0, colour), StrokeKind::Inside);
            let pale = Stroke::new(1.5, theme::PAPER);
            match unit.arm {
                Arm::Foot => {}
                Arm::Horse => _ = painter.line_segment([rect.left_bottom(), rect.right_top()], pale),
                Arm::Guns => _ = painter.circle_stroke(rect.center(), 3.5, pale),
            }
            if unit.experience(tables) == Experience::Veteran {
                painter.circle_filled(rect.left_center() + vec2(5.0, -1.0), 2.3, theme::GOLD);
            }
            response.on_hover_ui(|ui| {
                ui.label(format!(
                    "{}: {}, {} men.",
                    unit.name,
                    unit.quality(tables),
                    tables.men(unit.points)
                ));
                if let Some(brigade) = &unit.brigade {
                    ui.label(theme::aside(&*brigade.name));
                }
                if !unit.honours.is_empty() {
                    ui.label(theme::aside(english::list(&unit.honours)));
                }
            });
        }
        if units.len() > MOST_SHOWN {
            ui.label(theme::aside(format!("and {} more", units.len() - MOST_SHOWN)));
        }
    });
}

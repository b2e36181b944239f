//! Filling in a form's place by a click on the editor's map.
//!
//! The side panel is drawn before the map, so the two talk through egui's memory: each field says that it is showing,
//! and one of them gets the map's click in the next frame.

use egui::{Context, Id, Painter, Stroke, Ui};

use crate::map::Hex;
use crate::window::chart_view::MapCamera;
use crate::window::theme;

/// The fields for places that are showing, and the one that takes a click on the map.
#[derive(Clone, Default)]
struct PlaceFields {
    /// Each field of this frame, with the name or hex number in it.
    showing: Vec<(Id, String)>,
    last_frame: Vec<Id>,
    listening: Option<Id>,
    clicked: Option<Hex>,
}

fn with_the_fields<R>(context: &Context, change: impl FnOnce(&mut PlaceFields) -> R) -> R {
    context.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

/// Says beside a field that its `place` can be picked on the map. Returns the hex that has just been picked for it.
pub fn offer(ui: &mut Ui, place: &str) -> Option<Hex> {
    let id = ui.id().with("place");
    let is_listening = with_the_fields(ui.ctx(), |fields| {
        fields.showing.push((id, place.into()));
        fields.listening == Some(id)
    });
    if is_listening {
        ui.label(theme::aside("or click the map").color(theme::NAVY));
        // The field has been drawn already, so it shows the new place only in another frame.
        return with_the_fields(ui.ctx(), |fields| fields.clicked.take())
            .inspect(|_| ui.ctx().request_repaint());
    }
    if theme::link(ui, "Pick on the map").clicked() {
        with_the_fields(ui.ctx(), |fields| fields.listening = Some(id));
    }
    None
}

/// Rings the fields' places on the map, and keeps any `clicked` hex for the next frame.
pub fn end_the_frame(painter: &Painter, chart: &MapCamera, clicked: Option<Hex>) {
    let fields = with_the_fields(painter.ctx(), std::mem::take);
    let ids: Vec<_> = fields.showing.iter().map(|(id, _)| *id).collect();
    // A field that has just appeared is the likeliest to be wanted.
    let newest = ids.iter().find(|id| !fields.last_frame.contains(id));
    let as_before = fields.listening.as_ref().filter(|id| ids.contains(id));
    let listening = newest.or(as_before).or(ids.first()).copied();
    if listening != fields.listening {
        painter.ctx().request_repaint();
    }
    for (id, place) in &fields.showing {
        if let Ok(hex) = chart.map.find(place) {
            let width = if Some(*id) == listening { 4.0 } else { 2.0 };
            painter.add(egui::Shape::closed_line(chart.outline_of(hex), Stroke::new(width, theme::AMBER)));
        }
    }
    let clicked = clicked.filter(|&hex| chart.map.contains(hex));
    let next = PlaceFields { showing: Vec::new(), last_frame: ids, listening, clicked };
    with_the_fields(painter.ctx(), |fields| *fields = next);
}

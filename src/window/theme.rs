//! The fonts, colours and small widgets that every screen shares.

use std::cmp::Ordering;
use std::sync::Arc;

use egui::{
    Button, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Response,
    RichText, Shadow, Stroke, TextStyle, Ui, vec2,
};

use super::probe;
use crate::campaign::SideResult;
use crate::chart::FONTS;
use crate::chart::{Colour, Emblem, Livery};

pub const INK: Color32 = colour(Colour::INK);
pub const PAPER: Color32 = colour(Colour::PAPER);
pub const FADED: Color32 = Color32::from_rgb(0x6B, 0x5D, 0x49);
pub const RULE: Color32 = Color32::from_rgb(0xCB, 0xBE, 0x9E);
pub const TINT: Color32 = Color32::from_rgb(0xE8, 0xDD, 0xBF);
pub const NAVY: Color32 = Color32::from_rgb(0x24, 0x40, 0x6F);
pub const RED: Color32 = colour(Colour::RED);
pub const GOLD: Color32 = Color32::from_rgb(0xF2, 0xC9, 0x4C);
pub const AMBER: Color32 = Color32::from_rgb(0xE8, 0x8F, 0x12);
pub const GREEN: Color32 = Color32::from_rgb(0x3C, 0x6B, 0x3A);
pub const SIDE_PANEL_WIDTH: f32 = 460.0;

const SPOTLIGHT: &str = "spotlight";
const TEXT: &str = "text";
const ITALIC: &str = "italic";
const SMALL_CAPS: &str = "small caps";

pub const fn colour(Colour([red, green, blue, _]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn text_font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn italic_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ITALIC.into()))
}

pub fn caps_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SMALL_CAPS.into()))
}

/// Installs the fonts and style. Returns whether the fonts are ready, since egui loads them only in the next pass.
pub fn install(context: &Context) -> bool {
    if context.fonts(|fonts| fonts.families().contains(&FontFamily::Name(ITALIC.into()))) {
        return true;
    }
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, family, bytes) in [
        (TEXT, FontFamily::Proportional, FONTS[0]),
        (ITALIC, FontFamily::Name(ITALIC.into()), FONTS[1]),
        (SMALL_CAPS, FontFamily::Name(SMALL_CAPS.into()), FONTS[2]),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Light);
    context.all_styles_mut(style);
    context.request_repaint();
    false
}

fn style(style: &mut egui::Style) {
    for (kind, size) in [
        (TextStyle::Body, 17.0),
        (TextStyle::Button, 17.0),
        (TextStyle::Small, 15.0),
        (TextStyle::Heading, 24.0),
    ] {
        style.text_styles.insert(kind, text_font(size));
    }
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 3.0);
    style.spacing.interact_size.y = 20.0;
    style.spacing.icon_width = 16.0;
    style.spacing.scroll = egui::style::ScrollStyle {
        foreground_color: true,
        dormant_handle_opacity: 0.35,
        active_handle_opacity: 0.5,
        dormant_background_opacity: 0.0,
        active_background_opacity: 0.0,
        floating_width: 4.0,
        floating_allocated_width: 10.0,
        ..egui::style::ScrollStyle::thin()
    };
    style.interaction.selectable_labels = false;
    style.animation_time = 0.0;
    let visuals = &mut style.visuals;
    visuals.panel_fill = PAPER;
    visuals.window_fill = PAPER;
    visuals.faint_bg_color = TINT;
    visuals.extreme_bg_color = Color32::from_rgb(0xFF, 0xFB, 0xEE);
    visuals.window_stroke = Stroke::new(1.0, FADED);
    visuals.selection = egui::style::Selection { bg_fill: NAVY, stroke: Stroke::new(1.0, PAPER) };
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (look, fill, edge) in [
        (&mut widgets.noninteractive, PAPER, RULE),
        (&mut widgets.inactive, PAPER, Color32::from_rgb(0x9A, 0x8B, 0x6C)),
        (&mut widgets.hovered, TINT, INK),
        (&mut widgets.active, RULE, INK),
        (&mut widgets.open, TINT, FADED),
    ] {
        look.bg_fill = fill;
        look.weak_bg_fill = fill;
        look.expansion = 0.0;
        look.bg_stroke = Stroke::new(1.0, edge);
        look.fg_stroke = Stroke::new(1.2, INK);
        look.corner_radius = CornerRadius::same(4);
    }
    // egui paints a slider's rail in this colour.
    widgets.inactive.bg_fill = TINT;
    visuals.slider_trailing_fill = true;
}

pub fn heading(text: impl Into<String>) -> RichText {
    RichText::new(text).font(caps_font(22.0))
}

/// Text in faded italics, for explanations and captions.
pub fn aside(text: impl Into<String>) -> RichText {
    RichText::new(text).font(italic_font(16.0)).color(FADED)
}

pub fn warning(text: impl Into<String>) -> RichText {
    aside(text).color(RED)
}

/// Shows each line of the text that is not blank as a paragraph.
pub fn paragraphs(ui: &mut Ui, text: &str) {
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        ui.label(line);
    }
}

pub fn ink_of_a_result(result: SideResult) -> Color32 {
    match result.cmp(&SideResult::Draw) {
        Ordering::Greater => NAVY,
        Ordering::Equal => INK,
        Ordering::Less => RED,
    }
}

pub fn panel() -> Frame {
    Frame::new().fill(PAPER).inner_margin(egui::Margin::symmetric(18, 10))
}

/// The frame of dialogs and floating panels, which looks like a sheet of paper lying on the map.
pub fn card() -> Frame {
    let shadow = Shadow { offset: [0, 3], blur: 14, spread: 0, color: Color32::from_black_alpha(70) };
    Frame::new().fill(PAPER).stroke(Stroke::new(1.0, FADED)).corner_radius(4).inner_margin(20).shadow(shadow)
}

/// Highlights the button with that label, as the guided campaign does. The highlight lasts through the next pass, so
/// that it reaches a button which has been drawn already in this one.
pub fn spotlight(context: &Context, label: Option<&'static str>) {
    if spotlit(context) != label {
        context.request_repaint();
    }
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| data.insert_temp(SPOTLIGHT.into(), (label, pass)));
}

fn spotlit(context: &Context) -> Option<&'static str> {
    let (label, pass) = context.data(|data| data.get_temp::<(Option<&str>, u64)>(SPOTLIGHT.into()))?;
    label.filter(|_| context.cumulative_pass_nr() <= pass + 1)
}

fn add(ui: &mut Ui, label: &str, button: Button) -> Response {
    let response = ui.add(button);
    announce(ui, label, response)
}

/// Makes a widget known to the guide and the tests as a button with that label.
pub fn announce(ui: &Ui, label: &str, response: Response) -> Response {
    if ui.is_enabled() && ui.is_visible() {
        probe::mark(ui.ctx(), || format!("button {label}"), response.rect.center());
        if spotlit(ui.ctx()) == Some(label) {
            let mut painter = ui.painter().clone();
            painter.set_clip_rect(ui.clip_rect().expand(6.0));
            painter.rect_stroke(
                response.rect.expand(1.0),
                6,
                Stroke::new(4.0, AMBER),
                egui::StrokeKind::Outside,
            );
            if ui.clip_rect().contains_rect(response.rect) {
                probe::mark(ui.ctx(), || format!("guide {label}"), response.rect.center());
            } else {
                // A jump, so that the button is not still moving when it is aimed at.
                response
                    .scroll_to_me_animation(Some(egui::Align::Center), egui::style::ScrollAnimation::none());
            }
        }
    }
    response
}

pub fn button(ui: &mut Ui, label: &str) -> Response {
    add(ui, label, Button::new(label))
}

/// A button in a row of alternatives, which is filled in while it is the chosen one.
pub fn option(ui: &mut Ui, label: &str, is_chosen: bool) -> Response {
    add(ui, label, Button::new(label).selected(is_chosen))
}

/// Like [`option`], but with no frame unless the button is chosen or under the pointer.
pub fn tab(ui: &mut Ui, label: &str, is_chosen: bool) -> Response {
    add(ui, label, Button::new(label).selected(is_chosen).frame_when_inactive(is_chosen))
}

/// Shows a button for each of `values`, and sets `chosen` to the value that is clicked.
pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    values: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) {
    for (value, label) in values {
        if option(ui, label.as_ref(), *chosen == value).clicked() {
            *chosen = value;
        }
    }
}

pub fn paint_emblem(painter: &egui::Painter, emblem: Emblem, centre: egui::Pos2, radius: f32, ink: Color32) {
    for piece in emblem.pieces() {
        let outline = piece.into_iter().map(|at| centre + vec2(at.x, at.y) * radius).collect();
        painter.add(egui::Shape::convex_polygon(outline, ink, Stroke::NONE));
    }
}

pub fn paint_roundel(painter: &egui::Painter, livery: Livery, centre: egui::Pos2, radius: f32) {
    painter.circle(centre, radius, colour(livery.colour), Stroke::new(1.0, PAPER));
    paint_emblem(painter, livery.emblem, centre, radius * 0.68, Color32::WHITE);
}

/// Shows a country's emblem, followed by a name in that country's colour.
pub fn liveried(ui: &mut Ui, livery: Livery, name: &str, size: f32) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        let (rect, _) = ui.allocate_exact_size(vec2(size * 0.8, size * 1.15), egui::Sense::hover());
        paint_roundel(ui.painter(), livery, rect.center(), size * 0.4);
        ui.add(egui::Label::new(heading(name).size(size).color(colour(livery.colour))).truncate());
    });
}

/// Shows a small panel at a fixed place over the map. Clicks on the panel do not reach the map.
pub fn over_the_map<R>(
    ui: &Ui,
    id: &str,
    (pivot, at): (egui::Align2, egui::Pos2),
    margin: i8,
    content: impl FnOnce(&mut Ui) -> R,
) -> egui::InnerResponse<R> {
    let area =
        egui::Area::new(egui::Id::new(id)).pivot(pivot).fixed_pos(at).sense(egui::Sense::click_and_drag());
    area.show(ui.ctx(), |ui| card().inner_margin(margin).show(ui, content).inner)
}

/// A button that looks like text until it is pointed at.
pub fn link(ui: &mut Ui, label: &str) -> Response {
    add(ui, label, Button::new(label).frame_when_inactive(false))
}

/// A button that fills the available width. The main button of a screen is larger, and navy blue.
pub fn wide_button(ui: &mut Ui, label: &str, is_main: bool) -> Response {
    let text = RichText::new(label).size(if is_main { 22.0 } else { 19.0 });
    let button = if is_main { Button::new(text.color(PAPER)).fill(NAVY) } else { Button::new(text) };
    let button = button.min_size(vec2(0.0, if is_main { 44.0 } else { 34.0 }));
    ui.vertical_centered_justified(|ui| add(ui, label, button)).inner
}

/// Shows a caption in a column of fixed width, with `content` to its right.
pub fn fact<R>(ui: &mut Ui, caption: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal_top(|ui| {
        ui.allocate_ui(vec2(84.0, 18.0), |ui| {
            ui.set_min_width(84.0);
            ui.label(aside(caption));
        });
        ui.vertical(content).inner
    })
    .inner
}

/// Shows a modal dialog with a title and a Close button. Returns whether the dialog is still open.
pub fn dialog(ui: &Ui, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    let modal = egui::Modal::new(egui::Id::new("dialog").with(title))
        .frame(card())
        .backdrop_color(Color32::from_black_alpha(60));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(width.min(ui.ctx().content_rect().width() - 80.0));
        let (_, closed) =
            egui::Sides::new().show(ui, |ui| ui.label(heading(title)), |ui| button(ui, "Close").clicked());
        ui.separator();
        content(ui);
        closed
    });
    !(shown.inner || shown.should_close())
}

/// Shows a scrolling area inside a dialog, whose height does not depend on its content.
pub fn page(ui: &mut Ui, id: impl std::hash::Hash + std::fmt::Debug, content: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - 260.0).clamp(200.0, 640.0);
    egui::ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, content);
}

/// Shows the name of one phase of a turn in a small box, which is highlighted for the current phase.
pub fn chip(ui: &mut Ui, text: String, size: f32, is_now: bool) -> Response {
    let (fill, ink) = if is_now { (NAVY, PAPER) } else { (TINT, FADED) };
    let frame =
        Frame::new().fill(fill).corner_radius(4).inner_margin(egui::Margin::symmetric(size as i8 - 8, 3));
    frame.show(ui, |ui| ui.label(RichText::new(text).size(size).color(ink))).response
}

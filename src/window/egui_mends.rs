//! Workarounds for faults in bevy_egui 0.42 and egui. Check whether each is still needed when upgrading.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::shader::Source;
use bevy::window::RequestRedraw;
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{EguiContext, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet};

const LAST_LINE: &str = "return vec4<f32>(linear_from_gamma_rgb(color_gamma.rgb), color_gamma.a);";
/// Replaces the last line of bevy_egui's shader. It undoes premultiplied alpha before converting to linear colour,
/// and adjusts the alpha so that the result looks like egui's intended blending in gamma space.
const MENDED_LINES: &str = "
    let straight = saturate(color_gamma.rgb / max(color_gamma.a, 0.0001));
    let for_dark_ink = 1.0 - pow(max(1.0 - color_gamma.a, 0.0), 1.8);
    let alpha = mix(for_dark_ink, color_gamma.a, smoothstep(0.4, 0.9, straight.g));
    return vec4<f32>(linear_from_gamma_rgb(straight) * alpha, alpha);";

pub fn plugin(app: &mut App) {
    let before_the_pass =
        (drop_repeated_modifiers, tell_the_time, mend_scrolling_and_pasting, keep_keys_in_order)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, before_the_pass).add_systems(Startup, mend_blending);
    // Without this ordering, new glyphs can reach the GPU a frame late, and stay invisible while the window is idle.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// bevy_egui reports the modifier keys in every frame. egui takes that for input, so the window would never be idle.
fn drop_repeated_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            _ => true,
        });
    }
}

/// bevy_egui gives egui the last frame's time, which after an idle spell makes the next click look like a long press.
fn tell_the_time(mut inputs: Query<&mut EguiInput>, time: Res<Time<Real>>) {
    for mut input in &mut inputs {
        input.time = Some(time.startup().elapsed().as_secs_f64());
    }
}

fn mend_scrolling_and_pasting(mut inputs: Query<(&mut EguiInput, &mut EguiContext)>) {
    for (mut input, mut context) in &mut inputs {
        let pixels_per_point = context.get_mut().pixels_per_point();
        for event in &mut input.events {
            mend_event(event, pixels_per_point);
        }
    }
}

pub fn mend_event(event: &mut egui::Event, pixels_per_point: f32) {
    match event {
        // bevy_egui takes a trackpad's pixels for points, which doubles the scrolling speed on a Retina screen.
        egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => {
            *delta /= pixels_per_point
        }
        // bevy_egui sends pasted text as typing, so a spreadsheet cell's line ending would get into a one-line field.
        egui::Event::Text(text) if text.contains(['\r', '\n']) => {
            *event = egui::Event::Paste(text.trim_end_matches(['\r', '\n']).replace("\r\n", "\n"));
        }
        _ => {}
    }
}

/// egui moves the focus before it reads a frame's text, so in a slow frame what was typed before Tab
/// would land in the next field. Tab and Enter therefore get a frame to themselves.
fn keep_keys_in_order(
    mut inputs: Query<&mut EguiInput>,
    mut waiting: Local<Vec<egui::Event>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for mut input in &mut inputs {
        waiting.append(&mut input.events);
        input.events = events_for_one_frame(&mut waiting);
    }
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}

/// Takes the events that egui can safely handle in one frame, keeping typed text apart from Tab and Enter.
pub fn events_for_one_frame(waiting: &mut Vec<egui::Event>) -> Vec<egui::Event> {
    let moves_the_focus = |event: &egui::Event| {
        matches!(event, egui::Event::Key { key: egui::Key::Tab | egui::Key::Enter, pressed: true, .. })
    };
    let is_typing = |event: &egui::Event| matches!(event, egui::Event::Text(_) | egui::Event::Paste(_));
    let count = match waiting.iter().position(moves_the_focus) {
        Some(at) if waiting[..at].iter().any(is_typing) => at,
        Some(at) => at + 1,
        None => waiting.len(),
    };
    waiting.drain(..count).collect()
}

/// Patches bevy_egui's shader, which makes dark text too thin and gives every pale shape a grey fringe.
fn mend_blending(mut shaders: ResMut<Assets<Shader>>) {
    if let Some(mut shader) = shaders.get_mut(&EGUI_SHADER_HANDLE) {
        shader.source = Source::Wgsl(shader.source.as_str().replace(LAST_LINE, MENDED_LINES).into());
    }
}

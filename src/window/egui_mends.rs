//! Faults of bevy_egui 0.42 and of egui, mended from outside.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::shader::Source;
use bevy::window::RequestRedraw;
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{EguiContext, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet};

const LAST_LINE: &str = "return vec4<f32>(linear_from_gamma_rgb(color_gamma.rgb), color_gamma.a);";
/// Takes the alpha out before changing colour space, and bends it to look as blending in gamma space would.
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
    // Otherwise new letters can reach the GPU a frame late, and stay missing while the window rests.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// It reports the modifier keys every frame, which egui takes for input, so the window would never rest.
fn drop_repeated_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            _ => true,
        });
    }
}

/// Its clock is the last frame's, which after a rest makes the next click look like a long press.
fn tell_the_time(mut inputs: Query<&mut EguiInput>, time: Res<Time<Real>>) {
    for mut input in &mut inputs {
        input.time = Some(time.startup().elapsed().as_secs_f64());
    }
}

fn mend_scrolling_and_pasting(mut inputs: Query<(&mut EguiInput, &mut EguiContext)>) {
    for (mut input, mut context) in &mut inputs {
        let pixels_per_point = context.get_mut().pixels_per_point();
        input.events.iter_mut().for_each(|event| mend_event(event, pixels_per_point));
    }
}

pub fn mend_event(event: &mut egui::Event, pixels_per_point: f32) {
    match event {
        // It takes a trackpad's pixels for points, which doubles the speed on a Retina screen.
        egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => {
            *delta /= pixels_per_point
        }
        // It pastes as if typing, so the line ending of a spreadsheet's cell would get into a one-line field.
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

/// Its shader makes dark text spindly, and gives every pale shape a grey fringe.
fn mend_blending(mut shaders: ResMut<Assets<Shader>>) {
    if let Some(mut shader) = shaders.get_mut(&EGUI_SHADER_HANDLE) {
        shader.source = Source::Wgsl(shader.source.as_str().replace(LAST_LINE, MENDED_LINES).into());
    }
}

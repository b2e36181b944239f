//! The window. Bevy draws the map's shapes; everything else is egui, in plain functions of `Ui` and state.

mod app;
mod books;
mod canvas;
mod chart_view;
mod contest;
mod counter_art;
mod document;
mod editor;
mod egui_mends;
mod fields;
mod keeper;
mod lettering;
mod manual;
mod menu;
mod meter;
mod minimap;
mod probe;
mod saves;
mod screens;
mod search;
mod settings;
mod sheets;
mod sitting;
mod startup;
#[cfg(test)]
mod tests;
mod theme;

use std::process::ExitCode;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{Monitor, WindowCloseRequested, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};

use crate::campaign::folders;
use crate::rules::Launch;

const TITLE: &str = "Horse & Musket";

pub fn run(launch: Launch) -> ExitCode {
    startup::explain_failures();
    let app = app::App::new(launch, folders::home());
    let (width, height) = app.settings.window;
    let window = Window {
        title: TITLE.into(),
        name: Some("musket".into()),
        resolution: (width.clamp(900, 4000).into(), height.clamp(500, 4000).into()).into(),
        resize_constraints: WindowResizeConstraints { min_width: 900.0, min_height: 500.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() });
    // Nothing moves by itself, so a frame is drawn only for input or at egui's request.
    let waiting = UpdateMode::reactive_low_power(std::time::Duration::from_secs(3600));
    let exit = App::new()
        .add_plugins((plugins, EguiPlugin::default(), egui_mends::plugin, canvas::plugin, meter::plugin))
        .insert_resource(WinitSettings { focused_mode: waiting, unfocused_mode: waiting })
        .insert_non_send(app)
        .add_systems(EguiPrimaryContextPass, show)
        .add_systems(Update, (fit_the_screen, quit_when_closed))
        .run();
    if exit.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn show(
    mut contexts: EguiContexts,
    mut app: NonSendMut<app::App>,
    mut meter: ResMut<meter::Meter>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let start = meter::now();
    let context = contexts.ctx_mut()?;
    let root = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    app.show(&mut egui::Ui::new(context.clone(), "root".into(), root));
    meter.charge(start);
    probe::publish(context);
    if app.wants_to_quit {
        exit.write(AppExit::Success);
    }
    Ok(())
}

/// Once, so that the buttons at its foot are never off a small screen.
fn fit_the_screen(monitors: Query<&Monitor>, mut windows: Query<&mut Window>, mut is_done: Local<bool>) {
    let size = |it: &Monitor| it.physical_size().as_vec2() / it.scale_factor as f32;
    let Some(room) = monitors.iter().map(size).reduce(Vec2::max).filter(|_| !*is_done) else { return };
    *is_done = true;
    for mut window in windows.iter_mut().filter(|it| it.size().cmpgt(room).any()) {
        let size = window.size().min(room);
        window.resolution.set(size.x, size.y);
        window.set_maximized(true);
    }
}

fn quit_when_closed(mut closes: MessageReader<WindowCloseRequested>, mut app: NonSendMut<app::App>) {
    if closes.read().count() > 0 {
        app.handle(app::Request::Quit);
    }
}

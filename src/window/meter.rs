//! For tests and benchmarks: with `MUSKET_METER` naming a file, each frame adds a line with the microseconds of our own work.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

/// How long this thread has worked. A software renderer's threads would swell any wall clock's figure.
#[cfg(target_os = "linux")]
pub fn now() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
pub fn now() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[derive(Resource, Default)]
pub struct Meter {
    file: Option<File>,
    spent: Duration,
    mark: Duration,
}

impl Meter {
    pub fn charge(&mut self, since: Duration) {
        self.spent += now().saturating_sub(since);
    }
}

pub fn plugin(app: &mut App) {
    let file = std::env::var_os("MUSKET_METER").and_then(|path| File::create(path).ok());
    app.insert_resource(Meter { file, ..default() }).add_systems(Last, write);
    // egui turns our shapes into triangles in this set, which is work of our making. One thread keeps one clock.
    app.add_systems(
        PostUpdate,
        start
            .after(EguiPostUpdateSet::EndPass)
            .after(super::canvas::Painting)
            .before(EguiPostUpdateSet::ProcessOutput),
    )
    .add_systems(PostUpdate, stop.after(EguiPostUpdateSet::ProcessOutput))
    .edit_schedule(PostUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
}

fn start(mut meter: ResMut<Meter>) {
    meter.mark = now();
}

fn stop(mut meter: ResMut<Meter>) {
    let mark = meter.mark;
    meter.charge(mark);
}

fn write(mut meter: ResMut<Meter>) {
    let line = format!("{}\n", std::mem::take(&mut meter.spent).as_micros());
    if let Some(file) = &mut meter.file {
        file.write_all(line.as_bytes()).ok();
    }
}

//! Timing frames for tests and benchmarks. If `MUSKET_METER` names a file, each frame adds a line to it with the
//! microseconds spent in the game's own code.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

/// The CPU time that this thread has used. Wall-clock time would be inflated by a software renderer's threads.
#[cfg(target_os = "linux")]
pub fn now() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
pub fn now() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Adds up the time that the game's own code takes in each frame, and logs it for tests and benchmarks.
#[derive(Resource, Default)]
pub struct FrameMeter {
    file: Option<File>,
    spent: Duration,
    /// The clock's reading when egui began to process this frame's output.
    mark: Duration,
}

impl FrameMeter {
    /// Adds to this frame's total the time that has passed since an earlier reading of [`now`].
    pub fn charge(&mut self, since: Duration) {
        self.spent += now().saturating_sub(since);
    }
}

pub fn plugin(app: &mut App) {
    let file = std::env::var_os("MUSKET_METER").and_then(|path| File::create(path).ok());
    app.insert_resource(FrameMeter { file, ..default() }).add_systems(Last, write);
    // Turning the game's shapes into triangles, in egui's `ProcessOutput`, counts as the game's own time. The schedule
    // runs on one thread so that `start` and `stop` read the same thread's clock.
    app.add_systems(
        PostUpdate,
        start
            .after(EguiPostUpdateSet::EndPass)
            .after(super::canvas::MapDrawingSystems)
            .before(EguiPostUpdateSet::ProcessOutput),
    )
    .add_systems(PostUpdate, stop.after(EguiPostUpdateSet::ProcessOutput))
    .edit_schedule(PostUpdate, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

fn start(mut meter: ResMut<FrameMeter>) {
    meter.mark = now();
}

fn stop(mut meter: ResMut<FrameMeter>) {
    let mark = meter.mark;
    meter.charge(mark);
}

fn write(mut meter: ResMut<FrameMeter>) {
    let line = format!("{}\n", std::mem::take(&mut meter.spent).as_micros());
    if let Some(file) = &mut meter.file {
        file.write_all(line.as_bytes()).ok();
    }
}

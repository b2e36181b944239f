//! For tests and benchmarks: with `MUSKET_METER` naming a file, each frame adds a line with the microseconds of our own work.

use std::{
    fs::File,
    io::Write,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

#[derive(Resource, Default)]
pub struct Meter {
    file: Option<File>,
    spent: Duration,
    mark: Option<Instant>,
}

impl Meter {
    pub fn charge(&mut self, since: Instant) {
        self.spent += since.elapsed();
    }
}

pub fn plugin(app: &mut App) {
    let file = std::env::var_os("MUSKET_METER").and_then(|path| File::create(path).ok());
    // egui turns our shapes into triangles in this set, which is work of our making.
    let start = (|mut meter: ResMut<Meter>| meter.mark = Some(Instant::now()))
        .after(EguiPostUpdateSet::EndPass)
        .before(EguiPostUpdateSet::ProcessOutput);
    let stop = (|mut meter: ResMut<Meter>| meter.mark.take().into_iter().for_each(|mark| meter.charge(mark)))
        .after(EguiPostUpdateSet::ProcessOutput);
    app.insert_resource(Meter { file, ..default() })
        .add_systems(PostUpdate, (start, stop))
        .add_systems(Last, write);
}

fn write(mut meter: ResMut<Meter>) {
    let line = format!("{}\n", std::mem::take(&mut meter.spent).as_micros());
    if let Some(file) = &mut meter.file {
        file.write_all(line.as_bytes()).ok();
    }
}

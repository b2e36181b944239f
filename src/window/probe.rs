//! Support for tests that drive the real window. If `MUSKET_PROBE` names a file, the names and positions of the
//! things on screen are written to it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use egui::{Context, Id, Pos2};

use crate::files::{self, Overwrite};

static FILE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("MUSKET_PROBE").map(PathBuf::from));

/// The name of each thing on screen, and the pixel that a test should click to hit it.
type WidgetPositions = BTreeMap<String, (i32, i32)>;

/// Records that the named thing is on screen at `at`. Does nothing unless a test has switched the probe on.
pub fn mark(context: &Context, name: impl FnOnce() -> String, at: Pos2) {
    if FILE.is_some() {
        let pixel = at * context.pixels_per_point();
        context.data_mut(|data| {
            data.get_temp_mut_or_default::<WidgetPositions>(Id::NULL)
                .insert(name(), (pixel.x as i32, pixel.y as i32))
        });
    }
}

/// Writes this frame's marks to the probe's file, if they differ from the last frame's.
pub fn publish(context: &Context) {
    let Some(file) = &*FILE else { return };
    if let Some(at) = context.pointer_latest_pos() {
        let pixel = at * context.pixels_per_point();
        mark(context, || format!("pointer {:.0} {:.0}.", pixel.x, pixel.y), at);
    }
    let is_released = context.input(|input| input.pointer.any_released());
    let clicks = context.data_mut(|data| {
        let clicks = data.get_temp_mut_or_default::<u32>(Id::new("clicks"));
        if is_released {
            *clicks += 1;
        }
        *clicks
    });
    // The number of clicks so far is passed as this mark's x, so that a test can tell when its click has arrived.
    mark(context, || "clicks".into(), Pos2::new(clicks as f32 / context.pixels_per_point() + 0.01, 0.0));
    let marks = context.data_mut(|data| data.remove_temp::<WidgetPositions>(Id::NULL)).unwrap_or_default();
    let json = serde_json::to_vec(&marks).unwrap_or_default();
    if std::fs::read(file).ok().as_ref() != Some(&json) {
        files::write_atomically(file, &json, Overwrite::Allow).ok();
    }
}

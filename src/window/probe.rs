//! For tests that drive the real window: with `MUSKET_PROBE` naming a file, what is on screen is written there.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use egui::{Context, Id, Pos2};

use crate::files::{self, Overwrite};

static FILE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("MUSKET_PROBE").map(PathBuf::from));

/// Names, and the pixels to click for them.
type Marks = BTreeMap<String, (i32, i32)>;

pub fn mark(context: &Context, name: impl FnOnce() -> String, at: Pos2) {
    if FILE.is_some() {
        let pixel = at * context.pixels_per_point();
        context.data_mut(|data| {
            data.get_temp_mut_or_default::<Marks>(Id::NULL).insert(name(), (pixel.x as i32, pixel.y as i32))
        });
    }
}

/// Writes this frame's marks, if they differ from the last frame's.
pub fn publish(context: &Context) {
    let Some(file) = &*FILE else { return };
    if let Some(at) = context.pointer_latest_pos() {
        let pixel = at * context.pixels_per_point();
        mark(context, || format!("pointer {:.0} {:.0}.", pixel.x, pixel.y), at);
    }
    let releases = context.input(|input| u32::from(input.pointer.any_released()));
    let clicks = context.data_mut(|data| {
        let clicks = data.get_temp_mut_or_default::<u32>(Id::new("clicks"));
        *clicks += releases;
        *clicks
    });
    mark(context, || "clicks".into(), Pos2::new(clicks as f32 / context.pixels_per_point() + 0.01, 0.0));
    let marks = context.data_mut(|data| data.remove_temp::<Marks>(Id::NULL)).unwrap_or_default();
    let json = serde_json::to_vec(&marks).unwrap_or_default();
    if std::fs::read(file).ok().as_ref() != Some(&json) {
        files::write_atomically(file, &json, Overwrite::Allow).ok();
    }
}

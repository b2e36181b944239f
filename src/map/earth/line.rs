//! Where a point lies in relation to a river's line.

use glam::DVec2;

use crate::files::spelt_enum;
use crate::map::{Hex, HexCorner};

spelt_enum! {
    /// One side of a river, as seen by someone who looks downstream.
    Bank as "bank" { Left, Right }
}

impl Bank {
    /// The bank that lies towards `aside`, of a river that flows towards `downstream`. On a map, y runs south.
    fn towards(downstream: DVec2, aside: DVec2) -> Self {
        if downstream.perp_dot(aside) < 0.0 { Self::Left } else { Self::Right }
    }

    /// The bank that `hex` is on, where a river runs beside it from one corner to the next.
    pub fn of(hex: Hex, from: HexCorner, to: HexCorner) -> Self {
        let [middle, from, to] = [hex.point(), from.point(), to.point()].map(DVec2::from);
        Self::towards(to - from, middle - from)
    }

    pub fn word(self) -> String {
        self.spelling().to_lowercase()
    }
}

/// The nearest point of a river's line to some other point.
#[derive(Clone, Copy)]
pub struct NearestOnLine {
    pub point: DVec2,
    pub distance: f64,
    /// The bank that the other point is on.
    pub bank: Bank,
    pub is_the_source: bool,
    pub is_the_mouth: bool,
}

/// `line` runs downstream. Returns `None` if it has no length.
pub fn nearest_on(line: &[DVec2], point: DVec2) -> Option<NearestOnLine> {
    let on_segment = |(at, pair): (usize, &[DVec2])| {
        let span = pair[1] - pair[0];
        let share = ((point - pair[0]).dot(span) / span.length_squared()).clamp(0.0, 1.0);
        (span != DVec2::ZERO).then(|| (at, share, pair[0] + span * share))
    };
    let segments = line.windows(2).enumerate().filter_map(on_segment);
    let (at, share, nearest) =
        segments.min_by(|a, b| a.2.distance_squared(point).total_cmp(&b.2.distance_squared(point)))?;
    let heading =
        |at: usize| line.get(at..at + 2).map_or(DVec2::ZERO, |pair| (pair[1] - pair[0]).normalize_or_zero());
    // Off the outside of a sharp bend, one segment alone could give the wrong bank.
    let downstream = match share {
        0.0 if at > 0 => heading(at - 1) + heading(at),
        1.0 => heading(at) + heading(at + 1),
        _ => heading(at),
    };
    Some(NearestOnLine {
        point: nearest,
        distance: nearest.distance(point),
        bank: Bank::towards(downstream, point - nearest),
        is_the_source: at == 0 && share == 0.0,
        is_the_mouth: at + 2 == line.len() && share == 1.0,
    })
}

/// Points from `from` up to `to`, no more than `spacing` apart. `to` itself is left out.
pub fn steps(from: DVec2, to: DVec2, spacing: f64) -> impl Iterator<Item = DVec2> {
    let count = (from.distance(to) / spacing).ceil();
    (0..count as u32).map(move |step| from.lerp(to, f64::from(step) / count))
}

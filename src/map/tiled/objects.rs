//! Finding a Tiled object's class, and where Tiled draws the object.

use glam::Vec2;
use tiled::{Object, ObjectAlignment, ObjectShape};

/// The object's class, or its tile's class if the object has none of its own.
pub fn class(object: &Object) -> String {
    if !object.user_type.is_empty() {
        return object.user_type.clone();
    }
    let tile = object.get_tile().and_then(|tile| tile.get_tile());
    tile.map(|tile| tile.user_type.clone()).unwrap_or_default()
}

/// Where an object is, in its layer's pixels: the points along it if it is a line, or else just its middle.
pub fn points(object: &Object, is_a_line: bool) -> Vec<Vec2> {
    let from_its_anchor = match &object.shape {
        ObjectShape::Polyline { points } if is_a_line => points.iter().copied().map(Vec2::from).collect(),
        ObjectShape::Polygon { points } if is_a_line => {
            points.iter().chain(points.first()).copied().map(Vec2::from).collect()
        }
        ObjectShape::Polyline { points } | ObjectShape::Polygon { points } => {
            let corner = |pick| points.iter().copied().map(Vec2::from).reduce(pick).unwrap_or_default();
            vec![corner(Vec2::min as fn(Vec2, Vec2) -> Vec2).midpoint(corner(Vec2::max))]
        }
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => vec![middle(object, Vec2::new(*width, *height))],
        ObjectShape::Point(..) => vec![Vec2::ZERO],
    };
    let turn = Vec2::from_angle(object.rotation.to_radians());
    from_its_anchor.into_iter().map(|point| Vec2::new(object.x, object.y) + turn.rotate(point)).collect()
}

/// The offset from an object's anchor to its middle. A shape is anchored at its top left corner, and a tile
/// wherever its tileset says.
fn middle(object: &Object, size: Vec2) -> Vec2 {
    let Some(tile) = object.get_tile() else { return size / 2.0 };
    let set = tile.get_tileset();
    let anchor = match set.object_alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    };
    // Older versions of Tiled give a tile object no size of its own.
    let size =
        if size == Vec2::ZERO { Vec2::new(set.tile_width as f32, set.tile_height as f32) } else { size };
    (Vec2::splat(0.5) - Vec2::from(anchor)) * size + Vec2::new(set.offset_x as f32, set.offset_y as f32)
}

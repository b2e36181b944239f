//! The painted ground on screen, as square pictures that other threads paint as they come into view.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::RunningApp;
use super::canvas::{FRAMES_TO_SETTLE, FRAMES_TO_SHOW, MapDrawingSystems};
use super::chart_view::{MapCamera, USUAL_SCALE};
use super::meter::{self, FrameMeter};
use crate::chart::{self, GroundPicture, Landscape, PictureFrame, Point};

/// The side of a tile, in pixels.
const SIDE: f32 = 260.0;
/// The whole map is also kept at about this many pixels across, to show wherever a finer tile is not ready.
const OVERVIEW_SIDE: f32 = 700.0;
/// A hex's terrain shows as far as this from its centre, in chart units.
const REACH_OF_A_HEX: f32 = 2.0;

/// A tile's level of detail, and its column and row. Each level has √2 times the scale of the one before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TileKey(i32, IVec2);

/// One square of ground.
#[derive(Default)]
struct Tile {
    sprite: Option<Entity>,
    /// Where a painter will leave the next picture. A painter that finds this dropped does no work.
    painting: Option<Arc<OnceLock<GroundPicture>>>,
    /// Whether the latest painting was begun from the present landscape.
    is_current: bool,
}

/// The tiles that are on screen or being painted.
#[derive(Resource)]
struct GroundTiles {
    landscape: Option<Arc<Landscape>>,
    tiles: HashMap<TileKey, Tile>,
    /// A pool of its own, so that the map is never kept waiting by a simulated campaign.
    painters: rayon::ThreadPool,
    /// How many more frames must be drawn for new tiles to appear. `None` before the first tile.
    frames_owed: Option<u8>,
}

pub fn plugin(app: &mut App) {
    let painters = rayon::ThreadPoolBuilder::new().build().expect("a thread can be started");
    app.insert_resource(GroundTiles { landscape: None, tiles: HashMap::new(), painters, frames_owed: None })
        .add_systems(PostUpdate, update_tiles.in_set(MapDrawingSystems));
}

fn scale_of(level: i32) -> f32 {
    USUAL_SCALE * 2_f32.powf(level as f32 / 2.0)
}

/// The coarsest level that has about as many pixels as `scale`, or more.
fn level_for(scale: f32) -> i32 {
    ((scale / USUAL_SCALE).log2() * 2.0 - 0.25).ceil() as i32
}

impl TileKey {
    /// The tile overlaps its neighbours by two pixels, so that no seam shows.
    fn bounds(self, [top_left, bottom_right]: [Point; 2]) -> [Point; 2] {
        let corner = self.1.as_vec2() * SIDE;
        [corner - 2.0, corner + SIDE + 2.0]
            .map(|pixel| (top_left + pixel / scale_of(self.0)).min(bottom_right))
    }

    /// The tiles of one level that show any of `area`, those nearest to its middle first.
    fn covering(level: i32, area: [Point; 2], [top_left, bottom_right]: [Point; 2]) -> Vec<Self> {
        let tile_at = |point: Point| {
            ((point.clamp(top_left, bottom_right) - top_left) * scale_of(level) / SIDE).as_ivec2()
        };
        let [first, last] = area.map(tile_at);
        let mut keys: Vec<_> = (first.x..=last.x)
            .flat_map(|x| (first.y..=last.y).map(move |y| Self(level, IVec2::new(x, y))))
            .collect();
        keys.sort_by_key(|key| (key.1 * 2 - first - last).length_squared());
        keys
    }
}

/// The tiles in view, and then all that are worth having: those, the overview, and a ring round the view.
fn wanted_tiles(chart: &MapCamera) -> [Vec<TileKey>; 2] {
    let extent = chart.extent();
    let level = level_for(chart.pixels_a_unit());
    let area = [chart.area().min, chart.area().max].map(|corner| chart.point_at(corner));
    let in_view = TileKey::covering(level, area, extent);
    let overview_level = level_for(OVERVIEW_SIDE / (extent[1] - extent[0]).max_element()).min(level);
    let margin = SIDE / 2.0 / scale_of(level);
    let ring = TileKey::covering(level, [area[0] - margin, area[1] + margin], extent);
    [in_view.clone(), [in_view, TileKey::covering(overview_level, extent, extent), ring].concat()]
}

impl GroundTiles {
    fn discard(&mut self, commands: &mut Commands, is_unwanted: impl Fn(&TileKey, &Tile) -> bool) {
        for (_, tile) in self.tiles.extract_if(|key, tile| is_unwanted(key, tile)) {
            tile.sprite.into_iter().for_each(|sprite| commands.entity(sprite).despawn());
        }
    }

    /// Marks for repainting the tiles in which the chart's landscape differs from the last one.
    fn take_up_the_landscape(&mut self, chart: &MapCamera, commands: &mut Commands) {
        let landscape = &chart.sheets.landscape;
        let changes = match self.landscape.replace(landscape.clone()) {
            Some(earlier) if Arc::ptr_eq(&earlier, landscape) => return,
            earlier => earlier.and_then(|earlier| landscape.changes_since(&earlier)),
        };
        let Some(changes) = changes else { return self.discard(commands, |_, _| true) };
        let centres = || changes.iter().map(|&hex| chart::centre(hex));
        let near = centres().fold(Point::MAX, Point::min) - REACH_OF_A_HEX;
        let far = centres().fold(Point::MIN, Point::max) + REACH_OF_A_HEX;
        for (key, tile) in &mut self.tiles {
            let [top_left, bottom_right] = key.bounds(chart.extent());
            tile.is_current &= !(top_left.cmplt(far).all() && near.cmplt(bottom_right).all());
        }
    }
}

fn update_tiles(
    app: NonSend<RunningApp>,
    ground: ResMut<GroundTiles>,
    event_loop: Res<EventLoopProxyWrapper>,
    mut meter: ResMut<FrameMeter>,
    mut images: ResMut<Assets<Image>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut commands: Commands,
) {
    let start = meter::now();
    let ground = ground.into_inner();
    let Some(chart) = app.chart() else { return ground.discard(&mut commands, |_, _| true) };
    ground.take_up_the_landscape(chart, &mut commands);
    let [in_view, wanted] = wanted_tiles(chart);
    for &key in &wanted {
        let tile = ground.tiles.entry(key).or_default();
        if let Some(picture) = tile.painting.as_ref().and_then(|slot| slot.get()) {
            let sprite = commands.spawn(sprite(picture, key.0, &mut images)).id();
            tile.sprite.replace(sprite).into_iter().for_each(|old| commands.entity(old).despawn());
            tile.painting = None;
            ground.frames_owed =
                Some(ground.frames_owed.map_or(FRAMES_TO_SETTLE, |owed| owed.max(FRAMES_TO_SHOW)));
        }
        if !tile.is_current && tile.painting.is_none() {
            tile.is_current = true;
            let slot = Arc::downgrade(tile.painting.insert(Arc::default()));
            let frame = PictureFrame::covering(key.bounds(chart.extent()), scale_of(key.0));
            let (landscape, event_loop) = (chart.sheets.landscape.clone(), (**event_loop).clone());
            ground.painters.spawn_fifo(move || {
                if let Some(slot) = slot.upgrade() {
                    slot.get_or_init(|| landscape.paint(frame));
                    event_loop.send_event(WinitUserEvent::WakeUp).ok();
                }
            });
        }
    }
    // Tiles of another level stay until those in view can take their place.
    let is_complete = in_view.iter().all(|key| ground.tiles[key].sprite.is_some());
    ground
        .discard(&mut commands, |key, tile| !wanted.contains(key) && (is_complete || tile.sprite.is_none()));
    meter.charge(start);
    if let Some(owed @ 1..) = &mut ground.frames_owed {
        *owed -= 1;
        redraw.write(RequestRedraw);
    }
}

/// Finer tiles lie over coarser ones, and all lie between the map's backing and its tint.
fn sprite(picture: &GroundPicture, level: i32, images: &mut Assets<Image>) -> (Sprite, Transform) {
    let frame = picture.frame;
    let image = Image::new(
        Extent3d { width: frame.size.x, height: frame.size.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        picture.rgba().to_vec(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    let middle = frame.top_left.midpoint(frame.bottom_right());
    (
        Sprite {
            image: images.add(image),
            custom_size: Some(frame.bottom_right() - frame.top_left),
            ..default()
        },
        Transform::from_xyz(middle.x, -middle.y, 100.0 + level as f32),
    )
}

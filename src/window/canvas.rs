//! Drawing the map's shapes as Bevy meshes, with a camera that follows the player's panning and zooming.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPostUpdateSet;
use lyon_tessellation::math::point;
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers,
};

use super::RunningApp;
use super::meter::{self, FrameMeter};
use crate::chart::{Colour, MapDrawingLayer, Shape};

/// The number of shapes in one mesh. Shapes come in map order, so each mesh is a strip that can be culled whole.
const SHAPES_IN_A_CHUNK: usize = 4_000;
const TOLERANCE: f32 = 0.004;
/// Frames to draw after the first meshes are made. Their shaders take that long to compile, and an idle window
/// would otherwise draw no frames to show them.
pub const FRAMES_TO_SETTLE: u8 = 30;

/// Frames to draw after later meshes are made, whose shaders are already compiled.
pub const FRAMES_TO_SHOW: u8 = 3;

/// The Bevy systems that bring the map's meshes and camera up to date in each frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct MapDrawingSystems;

/// The scenes of the map that currently have Bevy meshes.
#[derive(Resource, Default)]
struct DrawnScenes {
    /// Each scene on screen, with the entities of its meshes.
    scenes: Vec<(Arc<MapDrawingLayer>, Vec<Entity>)>,
    material: Option<Handle<ColorMaterial>>,
    /// How many more frames must be drawn, even with no input, for new meshes to appear.
    frames_owed: u8,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(colour(Colour::SURROUND)))
        .init_resource::<DrawnScenes>()
        .add_systems(Startup, spawn_camera)
        .add_systems(PostUpdate, (redraw_scenes, follow_the_view).in_set(MapDrawingSystems))
        .configure_sets(
            PostUpdate,
            // These run in the same frame as egui's layout, or egui's labels would slide over the map during a pan.
            MapDrawingSystems
                .after(EguiPostUpdateSet::EndPass)
                .before(TransformSystems::Propagate)
                .before(CameraUpdateSystems),
        );
}

fn colour(Colour([red, green, blue, alpha]): Colour) -> Color {
    Color::srgba_u8(red, green, blue, alpha)
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Tonemapping::None));
}

fn follow_the_view(app: NonSend<RunningApp>, mut cameras: Query<&mut Transform, With<Camera2d>>) {
    let Some(chart) = app.chart() else { return };
    let (centre, scale) = chart.camera();
    for mut camera in &mut cameras {
        *camera = Transform::from_xyz(centre.x, -centre.y, 0.0).with_scale(Vec3::new(scale, scale, 1.0));
    }
}

fn redraw_scenes(
    app: NonSend<RunningApp>,
    mut drawn: ResMut<DrawnScenes>,
    mut meter: ResMut<FrameMeter>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut commands: Commands,
) {
    let start = meter::now();
    let wanted: Vec<_> = app.chart().iter().flat_map(|chart| chart.sheets.all()).collect();
    let is_wanted = |old: &Arc<MapDrawingLayer>| wanted.iter().any(|(_, scene)| Arc::ptr_eq(old, scene));
    for (_, chunks) in drawn.scenes.extract_if(.., |(old, _)| !is_wanted(old)) {
        for chunk in chunks {
            commands.entity(chunk).despawn();
        }
    }
    for (height, scene) in wanted {
        if drawn.scenes.iter().any(|(old, _)| Arc::ptr_eq(old, scene)) {
            continue;
        }
        drawn.frames_owed =
            drawn.frames_owed.max(if drawn.material.is_none() { FRAMES_TO_SETTLE } else { FRAMES_TO_SHOW });
        let material = drawn.material.get_or_insert_with(|| {
            materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() })
        });
        let spawn = |(order, shapes): (usize, &[Shape])| {
            let depth = Transform::from_xyz(0.0, 0.0, f32::from(height) * 100.0 + order as f32 * 0.01);
            commands
                .spawn((Mesh2d(meshes.add(tessellate(shapes))), MeshMaterial2d(material.clone()), depth))
                .id()
        };
        let chunks = scene.shapes.chunks(SHAPES_IN_A_CHUNK).enumerate().map(spawn).collect();
        drawn.scenes.push((scene.clone(), chunks));
    }
    meter.charge(start);
    if drawn.frames_owed > 0 {
        drawn.frames_owed -= 1;
        redraw.write(RequestRedraw);
    }
}

fn tessellate(shapes: &[Shape]) -> Mesh {
    let mut buffers = VertexBuffers::<[f32; 3], u32>::new();
    let mut colours = Vec::new();
    let mut filler = FillTessellator::new();
    let mut stroker = StrokeTessellator::new();
    for shape in shapes {
        let (Shape::Fill { outline: points, colour: paint } | Shape::Line { points, colour: paint, .. }) =
            shape;
        let points: Vec<_> = points.iter().map(|at| point(at.x, -at.y)).collect();
        // An error is ignored: a shape that cannot be tessellated is simply not drawn.
        let _ = match *shape {
            Shape::Fill { .. } => filler.tessellate_polygon(
                Polygon { points: &points, closed: true },
                &FillOptions::tolerance(TOLERANCE / 10.0),
                &mut BuffersBuilder::new(&mut buffers, |at: FillVertex| at.position().to_3d().to_array()),
            ),
            Shape::Line { width, is_closed, .. } => {
                let cap = if width > 0.03 { LineCap::Round } else { LineCap::Butt };
                stroker.tessellate_polygon(
                    Polygon { points: &points, closed: is_closed },
                    &StrokeOptions::tolerance(TOLERANCE)
                        .with_line_width(width)
                        .with_line_cap(cap)
                        .with_line_join(LineJoin::MiterClip),
                    &mut BuffersBuilder::new(&mut buffers, |at: StrokeVertex| {
                        at.position().to_3d().to_array()
                    }),
                )
            }
        };
        colours.resize(buffers.vertices.len(), colour(*paint).to_linear().to_f32_array());
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, buffers.vertices)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(buffers.indices))
}

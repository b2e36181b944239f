//! The chart's shapes as Bevy meshes, under a camera that follows the chart view.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    camera::CameraUpdateSystems,
    core_pipeline::tonemapping::Tonemapping,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    sprite_render::AlphaMode2d,
    window::RequestRedraw,
};
use bevy_egui::EguiPostUpdateSet;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers, math::point, path::Polygon,
};

use super::app;
use crate::chart::{Colour, Scene, Shape};

/// Shapes come in map order, so a run of them is a strip of the map that can be culled as one.
const SHAPES_IN_A_CHUNK: usize = 4_000;
const TOLERANCE: f32 = 0.004;
/// New meshes and their shaders take some frames to reach the screen, and no input may come to ask for those.
const FRAMES_TO_SETTLE: u8 = 30;

/// Which of the chart's scenes a mesh is part of.
#[derive(Component)]
struct Layer(usize);

#[derive(Resource, Default)]
struct Drawn {
    scenes: [Option<Arc<Scene>>; 2],
    frames_owed: u8,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(colour(Colour::SURROUND)))
        .init_resource::<Drawn>()
        .add_systems(Startup, spawn_camera)
        .add_systems(
            PostUpdate,
            // In the frame that egui has just laid out, or the labels would slide over the map.
            (redraw_scenes, follow_the_view)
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

fn follow_the_view(app: NonSend<app::App>, mut cameras: Query<&mut Transform, With<Camera2d>>) {
    let Some(chart) = app.chart() else { return };
    let (centre, scale) = chart.camera();
    for mut camera in &mut cameras {
        *camera = Transform::from_xyz(centre.x, -centre.y, 0.0).with_scale(Vec3::new(scale, scale, 1.0));
    }
}

fn redraw_scenes(
    app: NonSend<app::App>,
    mut drawn: ResMut<Drawn>,
    layers: Query<(Entity, &Layer)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut commands: Commands,
) {
    for (layer, scene) in app.chart().map(|chart| chart.scenes()).into_iter().flatten().enumerate() {
        if drawn.scenes[layer].as_ref().is_some_and(|old| Arc::ptr_eq(old, scene)) {
            continue;
        }
        layers
            .iter()
            .filter(|(_, old)| old.0 == layer)
            .for_each(|(entity, _)| commands.entity(entity).despawn());
        let material = materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() });
        for (order, shapes) in scene.shapes.chunks(SHAPES_IN_A_CHUNK).enumerate() {
            let depth = Transform::from_xyz(0.0, 0.0, layer as f32 * 100.0 + order as f32 * 0.01);
            commands.spawn((
                Layer(layer),
                Mesh2d(meshes.add(tessellate(shapes))),
                MeshMaterial2d(material.clone()),
                depth,
            ));
        }
        drawn.scenes[layer] = Some(scene.clone());
        drawn.frames_owed = FRAMES_TO_SETTLE;
    }
    if drawn.frames_owed > 0 {
        drawn.frames_owed -= 1;
        redraw.write(RequestRedraw);
    }
}

fn tessellate(shapes: &[Shape]) -> Mesh {
    let mut buffers = VertexBuffers::<[f32; 3], u32>::new();
    let mut colours = Vec::new();
    let (mut filler, mut stroker) = (FillTessellator::new(), StrokeTessellator::new());
    for shape in shapes {
        let (Shape::Fill { outline: points, colour: paint } | Shape::Line { points, colour: paint, .. }) =
            shape;
        let points: Vec<_> = points.iter().map(|at| point(at.x, -at.y)).collect();
        // A shape that cannot be tessellated is only left undrawn.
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

"""Bakes the files in this folder. `README.md` here names the sources.

Usage: bake.py NATURAL_EARTH_PHYSICAL_FOLDER Altitude.h5 MCD12C1.tif cities5000.json
Needs: numpy, scipy, scikit-image, shapely, h5py, pillow, pyshp, tifffile and imagecodecs.
"""

import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import river_network
import shapefile
import shapely
import tifffile
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from river_network import Lake, Position, River
from shapely.ops import substring

FOLDER = Path(__file__).parent
NORTH, SOUTH = 80, -60
LAND_CELLS, HEIGHT_CELLS, TREE_CELLS = 24, 12, 20  # to a degree
RIVER_STEPS = 500  # to a degree
LESSER_RANK = 10
# Natural Earth's names that have lost a letter, or that part one river into two. Canals are left out.
RENAMED = {
    "Sane": "Saône",
    "Waal": "Rhine",
    "Lek": "Nederrijn",
    "R. des Outaouais": "Ottawa",
    "Tornelven": "Torne",
    "Lule lv": "Lule",
    "Mahäna Nadï": "Mahanadi",
    "St. Lawrence": "St Lawrence",
    "Chilia branch": "Danube",
    "Cowpasture": "James",
    "Balak": "Meghna",
    "Congaree": "Santee",
    "Red of the South": "Red",
    "Stora Lule lv": "Stora Lule",
    "Syr Dar": "Syr Darya",
    "Sapt": "Kosi",
    "Paraná River": "Paraná",
}
# Reaches that Natural Earth names after a tributary or a parent, each with a point on it and its two ends.
RENAMED_REACHES = [
    ("Drava", (17.8, 45.8), (16.88, 46.31), (18.93, 45.55)),
    ("Rhine", (4.4, 51.7), (4.68, 51.72), (3.9, 51.85)),
    ("Hooghly", (88.38, 23.0), (88.0, 24.7), (88.0, 21.8)),
    ("Oswego", (-76.42, 43.32), (-76.28, 43.2), (-76.51, 43.47)),
]
CANAL_WORDS = ("canal", "csatorna")


def write(name: str, data: bytes) -> None:
    (FOLDER / name).write_bytes(gzip.compress(data, 9, mtime=0))


def crop(raster: NDArray[Any], cells: int) -> NDArray[Any]:
    return raster[(90 - NORTH) * cells : (90 - SOUTH) * cells]


def parts(shape: shapefile.Shape) -> list[list[Position]]:
    return [shape.points[a:b] for a, b in zip(shape.parts, [*shape.parts[1:], len(shape.points)])]


def pixels(positions: list[Position]) -> list[tuple[float, float]]:
    return [((x + 180) * LAND_CELLS - 0.5, (90 - y) * LAND_CELLS - 0.5) for x, y in positions]


def draw(image: Image.Image, shapes: list[shapefile.Shape], ink: int) -> None:
    for shape in shapes:
        for ring in parts(shape):
            is_outer = sum((b[0] - a[0]) * (b[1] + a[1]) for a, b in zip(ring, ring[1:])) > 0
            ImageDraw.Draw(image).polygon(pixels(ring), fill=ink if is_outer else 1 - ink)


def bake_land(physical: Path) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Returns which cells are land, and which are sea. The rest are lakes."""
    image = Image.new("1", (360 * LAND_CELLS, 180 * LAND_CELLS))
    draw(image, shapefile.Reader(physical / "ne_10m_land.shp").shapes(), 1)
    is_sea = ~np.array(image)
    lakes = shapefile.Reader(physical / "ne_10m_lakes.shp").shapeRecords()
    draw(image, [it.shape for it in lakes if it.record["featurecla"] != "Reservoir"], 0)
    write("land.gz", np.packbits(crop(np.array(image), LAND_CELLS)).tobytes())
    return np.array(image), is_sea


def bake_heights(altitude: Path) -> NDArray[np.int_]:
    raw = h5py.File(altitude)["Altitude"][:].astype(int)
    metres: NDArray[np.int_] = np.where(raw == 255, 0, raw * 28 - 450).clip(0)
    # Each byte is the change from the cell before, in steps of 56 metres.
    write("heights.gz", np.diff(crop(metres, HEIGHT_CELLS).ravel() // 56, prepend=0).astype(np.uint8).tobytes())
    return metres


def bake_trees(cover: Path) -> None:
    classes = tifffile.imread(cover)
    write("trees.gz", np.packbits(crop((classes >= 1) & (classes <= 5), TREE_CELLS)).tobytes())


def river_pieces(physical: Path) -> Iterator[River]:
    for river in shapefile.Reader(physical / "ne_10m_rivers_lake_centerlines.shp").shapeRecords():
        name = river.record["name_en"] or river.record["name"]
        if river.record["featurecla"] != "Canal" and not any(word in name.lower() for word in CANAL_WORDS):
            for points in parts(river.shape):
                line = shapely.LineString(points)
                # A few pieces run to their mouth and then back along themselves.
                for once in shapely.get_parts(shapely.line_merge(shapely.union_all(line))):
                    yield River(RENAMED.get(name, name), river.record["scalerank"], list(once.coords))


def rename_reaches(pieces: list[River]) -> None:
    for name, within, *ends in RENAMED_REACHES:
        piece = min(pieces, key=lambda it: it.distance_to(within))
        start, end = sorted(piece.line.project(shapely.Point(it)) for it in ends)
        pieces.remove(piece)
        for its_name, *span in (piece.name, 0, start), (name, start, end), (piece.name, end, piece.line.length):
            if (reach := substring(piece.line, *span)).length > 0:
                pieces.append(River(its_name, piece.rank, list(reach.coords)))


def lesser_rivers() -> Iterator[River]:
    for line in (FOLDER / "lesser-rivers.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, text = line.split("\t")
            numbers = [float(number) for number in text.split()]
            yield River(name, LESSER_RANK, list(zip(numbers[::2], numbers[1::2], strict=True)), is_directed=True)


def lakes(physical: Path) -> Iterator[Lake]:
    """Lakes that touch are one, with the name of the largest."""
    records = shapefile.Reader(physical / "ne_10m_lakes.shp").shapeRecords()
    shapes = [shapely.geometry.shape(it.shape).buffer(0.005) for it in records]
    index = shapely.STRtree(shapes)
    for shape in shapely.union_all(shapes).geoms:
        largest = records[max(index.query(shape, "intersects"), key=lambda at: float(shapes[at].area))].record
        yield Lake("" if largest["featurecla"] == "Reservoir" else largest["name"], shape)


def bake_rivers(
    physical: Path, is_land: NDArray[np.bool_], is_sea: NDArray[np.bool_], metres: NDArray[np.int_]
) -> None:
    coasts = [part for shape in shapefile.Reader(physical / "ne_10m_coastline.shp").shapes() for part in parts(shape)]
    # Short stretches are far quicker to search.
    stretches = [coast[at : at + 21] for coast in coasts for at in range(0, len(coast) - 1, 20)]
    coast_index = shapely.STRtree([shapely.LineString(stretch) for stretch in stretches])
    coast_image = Image.new("1", is_land.shape[::-1])
    for coast in coasts:
        ImageDraw.Draw(coast_image).line(pixels(coast), fill=1)
    waters = river_network.Waters(is_land, is_sea, np.array(coast_image), LAND_CELLS)
    all_lakes = list(lakes(physical))
    lagoons = [it for it in all_lakes if len(coast_index.query(it.shape, "dwithin", river_network.TOUCHING)) > 0]
    shore_index = shapely.STRtree([*coast_index.geometries, *(lagoon.shape for lagoon in lagoons)])

    def distance_to_sea(position: Position) -> float:
        _, distances = shore_index.query_nearest(shapely.Point(position), return_distance=True)
        return 0 if is_sea[waters.cell(position)] else float(distances[0])

    def valley_floor(position: Position) -> int:
        row, column = int((90 - position[1]) * HEIGHT_CELLS), int((position[0] + 180) * HEIGHT_CELLS)
        return int(metres[row - 1 : row + 2, max(column - 1, 0) : column + 2].min())

    pieces = list(river_pieces(physical))
    rename_reaches(pieces)
    pieces += lesser_rivers()
    inland_lakes = [lake for lake in all_lakes if lake not in lagoons]
    rivers = river_network.connect(pieces, inland_lakes, waters, valley_floor, distance_to_sea)
    numbers = {river: str(number) for number, river in enumerate(rivers)}
    lines = []
    for river in rivers:
        mouth = numbers[river.parent] if river.parent else "inland" if river.ends_inland else "sea"
        source = numbers[river.branches_from] if river.branches_from else ""
        steps = np.round(shapely.get_coordinates(river.line.simplify(2 / RIVER_STEPS)) * RIVER_STEPS).astype(int)
        changes = np.diff(steps, axis=0, prepend=[[0, 0]]).ravel()
        lines.append("\t".join([river.name, mouth, source, " ".join(map(str, changes))]))
    write("rivers.gz", "\n".join(lines).encode())


def bake_towns(cities: Path) -> None:
    taken, lines = set(), []
    towns = json.loads(cities.read_text(encoding="utf-8")).values()
    for town in sorted(towns, key=lambda it: (-it["population"], it["geonameid"])):
        cell = (town["longitude"] // 0.25, town["latitude"] // 0.25)
        if cell not in taken and len(town["name"]) <= 30:
            taken.add(cell)
            lines.append(f"{town['name']}\t{town['longitude']:.2f} {town['latitude']:.2f}")
    write("towns.gz", "\n".join(lines).encode())


def main() -> None:
    physical, altitude, cover, cities = map(Path, sys.argv[1:])
    is_land, is_sea = bake_land(physical)
    bake_rivers(physical, is_land, is_sea, bake_heights(altitude))
    bake_trees(cover)
    bake_towns(cities)


if __name__ == "__main__":
    main()

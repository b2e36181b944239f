"""Bakes the files in this folder. `README.md` here names the sources.

Usage: bake.py NATURAL_EARTH_PHYSICAL_FOLDER Altitude.h5 MCD12C1.tif cities5000.json
Needs: numpy, h5py, pillow, pyshp, tifffile and imagecodecs.
"""

import gzip
import json
import math
import sys
from collections import defaultdict
from pathlib import Path

import h5py
import numpy as np
import shapefile
import tifffile
from PIL import Image, ImageDraw

NORTH, SOUTH = 80, -60
LAND_CELLS, HEIGHT_CELLS, TREE_CELLS = 24, 12, 20  # to a degree
physical, altitude, cover, cities = map(Path, sys.argv[1:])


def write(name, data):
    (Path(__file__).parent / name).write_bytes(gzip.compress(data, 9, mtime=0))


def crop(raster, cells):
    return raster[(90 - NORTH) * cells : (90 - SOUTH) * cells]


def parts(shape):
    return [shape.points[a:b] for a, b in zip(shape.parts, [*shape.parts[1:], len(shape.points)])]


def draw(image, shapes, ink):
    for shape in shapes:
        for ring in parts(shape):
            is_outer = sum((b[0] - a[0]) * (b[1] + a[1]) for a, b in zip(ring, ring[1:])) > 0
            outline = [((x + 180) * LAND_CELLS - 0.5, (90 - y) * LAND_CELLS - 0.5) for x, y in ring]
            ImageDraw.Draw(image).polygon(outline, fill=ink if is_outer else 1 - ink)


image = Image.new("1", (360 * LAND_CELLS, 180 * LAND_CELLS))
draw(image, shapefile.Reader(physical / "ne_10m_land.shp").shapes(), 1)
continents = np.array(image)
lakes = shapefile.Reader(physical / "ne_10m_lakes.shp").shapeRecords()
draw(image, [it.shape for it in lakes if it.record["featurecla"] != "Reservoir"], 0)
write("land.gz", np.packbits(crop(np.array(image), LAND_CELLS)).tobytes())

raw = h5py.File(altitude)["Altitude"][:].astype(int)
metres = np.where(raw == 255, 0, raw * 28 - 450).clip(0)
# Each byte is the change from the cell before, in steps of 56 metres.
write("heights.gz", np.diff(crop(metres, HEIGHT_CELLS).ravel() // 56, prepend=0).astype(np.uint8).tobytes())

classes = tifffile.imread(cover)
write("trees.gz", np.packbits(crop((classes >= 1) & (classes <= 5), TREE_CELLS)).tobytes())


def around(raster, cells, point, reach):
    row, column = int((90 - point[1]) * cells), int((point[0] + 180) * cells)
    return raster[max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1]


def lowness(point):
    is_at_sea = not around(continents, LAND_CELLS, point, 3).all()
    return (is_at_sea, -around(metres, HEIGHT_CELLS, point, 1).min())


def chains(pieces):
    """A river's parts come in no order or direction, so join those whose ends meet, the longest first."""
    pieces = sorted(pieces, key=len)
    while pieces:
        chain = pieces.pop()
        for _ in range(2):
            while near := [it for it in pieces if min(math.dist(chain[-1], end) for end in (it[0], it[-1])) < 0.12]:
                pieces.remove(piece := near[-1])
                chain += piece if math.dist(chain[-1], piece[0]) < math.dist(chain[-1], piece[-1]) else piece[::-1]
            chain.reverse()
        yield chain if lowness(chain[-1]) >= lowness(chain[0]) else chain[::-1]


named, rank = defaultdict(list), defaultdict(lambda: 99)
for river in shapefile.Reader(physical / "ne_10m_rivers_lake_centerlines.shp").shapeRecords():
    name = river.record["name_en"]
    if name and "Canal" not in name and river.record["featurecla"] != "Canal":
        named[name] += parts(river.shape)
        rank[name] = min(rank[name], river.record["scalerank"])
rivers = sorted((rank[name], -len(chain), name, chain) for name in named for chain in chains(named[name]))
lines = []
for _, _, name, chain in rivers:
    kept = [chain[0]]
    for point in chain:
        if math.dist(point, kept[-1]) > 0.1 or point is chain[-1]:
            kept.append(point)
    lines.append(name + "\t" + " ".join(f"{x:.2f} {y:.2f}" for x, y in kept))
write("rivers.gz", "\n".join(lines).encode())

taken, lines = set(), []
for town in sorted(json.loads(cities.read_text()).values(), key=lambda it: (-it["population"], it["geonameid"])):
    cell = (town["longitude"] // 0.25, town["latitude"] // 0.25)
    if cell not in taken and len(town["name"]) <= 30:
        taken.add(cell)
        lines.append(f"{town['name']}\t{town['longitude']:.2f} {town['latitude']:.2f}")
write("towns.gz", "\n".join(lines).encode())

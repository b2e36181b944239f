"""Joins Natural Earth's pieces of river, which come in no order or direction, into rivers that flow somewhere.

The network grows inland from the sea. Each step takes the loose piece that comes nearest to water already drained.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from shapely import LineString, Point, STRtree
from skimage.graph import MCP_Geometric

Position = tuple[float, float]
Mask: TypeAlias = NDArray[np.bool_]

# Distances are in degrees.
TOUCHING = 0.03
NEAR_THE_SHORE = 0.08
WIDEST_GAP = 0.25
SHORTEST_LAKE = 0.4
# A piece whose mouth would be this far above its source is tried the other way round first.
UPHILL_METRES = 60
# A river is carried down its estuary until it is this many cells from any land.
OPEN_SEA_CELLS = 4


@dataclass(eq=False)
class River:
    name: str
    rank: int
    """Natural Earth's rank, where 0 is the greatest."""
    points: list[Position]
    parent: "River | None" = None
    """The river that it flows into."""
    ends_inland: bool = False
    is_directed: bool = False
    """Whether the points were given from upstream to downstream."""
    branches_from: "River | None" = None
    line: LineString = field(init=False)

    def __post_init__(self) -> None:
        self.follow(self.points)

    def follow(self, points: list[Position]) -> None:
        self.points, self.line = points, LineString(points)

    def distance_to(self, position: Position) -> float:
        return float(self.line.distance(Point(position)))


@dataclass(eq=False)
class Lake:
    name: str
    """Empty for a reservoir."""
    shape: shapely.Geometry


class Waters:
    """The seas and lakes as a grid from 90°N 180°W, and the ways through them."""

    def __init__(self, is_land: Mask, is_sea: Mask, is_coast: Mask, cells_to_a_degree: int) -> None:
        self.cells = cells_to_a_degree
        offshore = ndimage.distance_transform_cdt(~is_land)
        self.is_open_sea = is_sea & (offshore >= OPEN_SEA_CELLS)
        # Land can be crossed at a price, since the grid closes channels that are narrower than a cell.
        self.cost = np.where(is_land, np.where(is_coast, 6, 80), 1 + 2 / offshore.clip(1)).astype(np.float32)

    def way(self, start: Position, reach: float, is_goal: Callable[..., Mask]) -> list[Position]:
        """The way by mid-channel from `start` to the nearest cell for which `is_goal(rows, columns)`."""
        row, column, radius = *self.cell(start), int(reach * self.cells) + 2
        top, left = max(row - radius, 0), max(column - radius, 0)
        cost = self.cost[top : row + radius, left : column + radius]
        rows, columns = np.indices(cost.shape)
        goals = np.argwhere(is_goal(rows + top, columns + left))
        if len(goals) == 0:
            return []
        search = MCP_Geometric(cost, sampling=(1, np.cos(np.radians(start[1]))))
        totals, _ = search.find_costs([(row - top, column - left)], goals, find_all_ends=False)
        nearest = goals[np.argmin(totals[goals[:, 0], goals[:, 1]])]
        return [self.position(row + top, column + left) for row, column in search.traceback(nearest)[1:]]

    def way_to_sea(self, start: Position) -> list[Position]:
        return self.way(start, 5, lambda rows, columns: self.is_open_sea[rows, columns])

    def way_to(self, start: Position, goal: shapely.Geometry) -> list[Position]:
        reach = goal.distance(Point(start)) * 1.5 + 0.5
        near = goal.intersection(Point(start).buffer(reach)).buffer(0.75 / self.cells)
        way = self.way(start, reach, lambda rows, columns: shapely.contains_xy(near, *self.position(rows, columns)))
        return way + [nearest_position(goal, way[-1] if way else start)]

    def cell(self, position: Position) -> tuple[int, int]:
        return int((90 - position[1]) * self.cells), int((position[0] + 180) * self.cells)

    def position(self, row: int, column: int) -> Position:
        return (column + 0.5) / self.cells - 180, 90 - (row + 0.5) / self.cells


def nearest_position(shape: shapely.Geometry, position: Position) -> Position:
    longitude, latitude = shapely.shortest_line(shape, Point(position)).coords[0]
    return longitude, latitude


class Network:
    def __init__(
        self, pieces: list[River], lakes: list[Lake], waters: Waters, metres: Callable[[Position], int]
    ) -> None:
        self.pieces, self.lakes, self.waters, self.metres = pieces, lakes, waters, metres
        self.ends = [(piece, end) for piece in pieces for end in (piece.points[0], piece.points[-1])]
        self.end_index = STRtree([Point(end) for _, end in self.ends])
        self.lake_index = STRtree([lake.shape for lake in lakes])
        self.namesakes: dict[str, list[River]] = defaultdict(list)
        for piece in pieces:
            if piece.name:
                self.namesakes[piece.name].append(piece)
        self.drained: dict[River, None] = {}
        self.drained_lakes: set[Lake] = set()
        self.offers: list[tuple[float, int, Callable[[], None]]] = []
        self.tickets = count()

    def offer(self, gap: float, take: Callable[[], None]) -> None:
        heapq.heappush(self.offers, (gap, next(self.tickets), take))

    def grow(self) -> None:
        while self.offers:
            heapq.heappop(self.offers)[2]()

    def offer_mouth(self, piece: River, mouth: Position, gap: float, parent: River | None) -> None:
        source = piece.points[-1] if mouth == piece.points[0] else piece.points[0]
        if piece.is_directed and mouth != piece.points[-1]:
            return
        rise = self.metres(mouth) - self.metres(source)
        is_namesake = parent is not None and parent.name == piece.name
        if gap < TOUCHING or rise <= 0 or (is_namesake and rise < UPHILL_METRES):
            doubt = gap + (rise > UPHILL_METRES) * WIDEST_GAP - is_namesake * NEAR_THE_SHORE
            self.offer(doubt, lambda: self.drain(piece, mouth, parent))

    def ends_near(self, shape: shapely.Geometry, reach: float) -> Iterator[tuple[River, Position]]:
        return (self.ends[at] for at in sorted(self.end_index.query(shape, "dwithin", reach)))

    def lakes_near(self, shape: shapely.Geometry, reach: float) -> list[Lake]:
        return [self.lakes[at] for at in sorted(self.lake_index.query(shape, "dwithin", reach))]

    def drain(self, piece: River, mouth: Position, parent: River | None) -> None:
        """Turns `piece` to flow out at `mouth`, and offers its own course to the pieces and lakes near it."""
        if piece in self.drained:
            return
        self.drained[piece] = None
        points = piece.points if mouth == piece.points[-1] else piece.points[::-1]
        if parent and parent.distance_to(mouth) > TOUCHING:
            points = points + self.waters.way_to(mouth, parent.line)
        piece.follow(points)
        piece.parent = parent
        for other, end in self.ends_near(piece.line, WIDEST_GAP):
            if other not in self.drained:
                self.offer_mouth(other, end, piece.distance_to(end), piece)
        source = Point(points[0])
        for other in self.namesakes[piece.name]:
            if other not in self.drained and other.line.dwithin(source, WIDEST_GAP / 2):
                self.offer(WIDEST_GAP / 2, partial(self.drain_from_the_side, other, piece))
        for lake in self.lakes_near(piece.line, TOUCHING):
            self.offer(TOUCHING, partial(self.drain_lake, lake, piece))

    def drain_from_the_side(self, piece: River, parent: River) -> None:
        """Cuts a piece short where its namesake leaves it, keeping the longer part."""
        if piece not in self.drained:
            at = min(range(len(piece.points)), key=lambda it: math.dist(piece.points[it], parent.points[0]))
            piece.follow(max(piece.points[: at + 1], piece.points[at:][::-1], key=len))
            self.drain(piece, piece.points[-1], parent)

    def drain_lake(self, lake: Lake, outlet: River) -> None:
        """Runs a waterway down the lake, unless a river already does, and offers it to the lake's rivers."""
        if lake in self.drained_lakes:
            return
        self.drained_lakes.add(lake)
        for piece in self.drained:
            if piece.parent is outlet and piece.is_directed and piece.name == outlet.name:
                outlet = piece
        through = [it for it in self.drained if it.line.intersects(lake.shape)]
        breadth = math.dist(lake.shape.bounds[:2], lake.shape.bounds[2:])
        through = [it for it in through if it.line.intersection(lake.shape).length > breadth / 4]
        spout = outlet.points[0]
        shore = [(x, y) for x, y in shapely.get_coordinates(lake.shape)]
        head = max(shore, key=lambda it: math.dist(it, spout))
        is_at_the_source = lake.shape.distance(Point(spout)) < NEAR_THE_SHORE
        if not through and is_at_the_source and lake.name and math.dist(head, spout) > SHORTEST_LAKE:
            through = [River(lake.name, outlet.rank, [head, *self.waters.way_to(head, Point(spout))], outlet)]
            self.drained[through[0]] = None
        for other, end in self.ends_near(lake.shape, NEAR_THE_SHORE):
            parent = min(through or [outlet], key=lambda it: it.distance_to(end))
            self.offer_mouth(other, end, TOUCHING + lake.shape.distance(Point(end)), parent)

    def drain_into_the_sea(self, distance_to_sea: Callable[[Position], float]) -> None:
        for piece, end in self.ends:
            gap = distance_to_sea(end)
            links = (it for it in self.namesakes[piece.name] if it.is_directed and it is not piece)
            if gap < WIDEST_GAP and not any(math.dist(end, link.points[0]) < WIDEST_GAP for link in links):
                # Every arm of a delta must be turned seawards before the network can come down it from above.
                self.offer_mouth(piece, end, gap - 1 if gap < TOUCHING else gap, None)
        self.grow()

    def drain_inland(self) -> None:
        """Whatever is left has no way to the sea, and flows to its lowest loose end."""

        def lowness(entry: tuple[River, Position]) -> tuple[bool, int, bool]:
            point = Point(entry[1])
            is_joined = any(other is not entry[0] for other, _ in self.ends_near(point, TOUCHING))
            return is_joined, self.metres(entry[1]), not self.lakes_near(point, NEAR_THE_SHORE)

        for piece, end in sorted((it for it in self.ends if it[0] not in self.drained), key=lowness):
            if piece not in self.drained:
                piece.ends_inland = True
                self.drain(piece, end, None)
                self.grow()


def join_namesakes(rivers: list[River]) -> list[River]:
    """Makes one river of pieces that carry on from each other under one name. A nameless piece takes any name."""
    tributaries: dict[River | None, list[River]] = defaultdict(list)
    for river in rivers:
        tributaries[river.parent].append(river)
    joined: list[River] = []
    lengths: dict[River, float] = {}
    for river in reversed(rivers):
        lengths[river] = river.line.length + max((lengths[it] for it in tributaries[river]), default=0)
    waiting = list(tributaries[None])
    while waiting:
        river = waiting.pop()
        feeders = tributaries[river]
        while above := [it for it in feeders if carries_on(it, river)]:
            upper = max(above, key=lambda it: lengths[it])
            river.name, river.rank = river.name or upper.name, min(river.rank, upper.rank)
            joint = min(range(len(river.points)), key=lambda at: math.dist(river.points[at], upper.points[-1]))
            river.follow(upper.points + river.points[joint:])
            feeders = [it for it in feeders if it is not upper] + tributaries[upper]
        for feeder in feeders:
            feeder.parent = river
        waiting += feeders
        joined.append(river)
    return joined


def carries_on(upper: River, lower: River) -> bool:
    overlap: float = lower.line.project(Point(upper.points[-1]))
    if upper.name == lower.name:
        return overlap < min(float(upper.line.length), WIDEST_GAP)
    return overlap < NEAR_THE_SHORE and not (upper.name and lower.name)


def carry_out_to_sea(rivers: list[River], waters: Waters) -> None:
    """Carries each river down its estuary. A lesser river that shares an estuary joins the greater one there."""
    greater: list[River] = []
    for river in rivers:
        if river.parent or river.ends_inland or not (way := waters.way_to_sea(river.points[-1])):
            continue
        way = [river.points[-1], *way]
        near = [it for it in greater if it.line.dwithin(LineString(way), 2 * TOUCHING)]
        for at, position in enumerate(way[:-OPEN_SEA_CELLS]):
            river.parent = next((it for it in near if it.line.dwithin(Point(position), 2 * TOUCHING)), None)
            if river.parent:
                way = [*way[: at + 1], nearest_position(river.parent.line, position)]
                break
        river.follow(river.points + way[1:])
        greater.append(river)


def parents_first(rivers: list[River]) -> list[River]:
    ordered: dict[River, None] = {}

    def add(river: River) -> None:
        if river.parent:
            add(river.parent)
        ordered[river] = None

    for river in rivers:
        add(river)
    return list(ordered)


def find_branches(rivers: list[River]) -> None:
    """Marks each river that leaves an earlier one, as the arms of a delta do."""
    index = STRtree([river.line for river in rivers])
    for at, river in enumerate(rivers):
        earlier = [it for it in index.query(Point(river.points[0]), "dwithin", TOUCHING) if it < at]
        river.branches_from = rivers[min(earlier)] if earlier else None


def without_nameless_arms(rivers: list[River]) -> list[River]:
    """Leaves out each arm of a delta or a braid that has no name or tributary of its own. They crowd the hexes."""
    needed = {river.parent for river in rivers}
    first_called: dict[str, River] = {}
    kept = []
    for river in rivers:
        is_a_repeat = first_called.setdefault(river.name, river) is not river
        if river in needed or not (is_a_repeat and (river.branches_from or river.line.length < WIDEST_GAP)):
            kept.append(river)
    find_branches(kept)
    return kept


def connect(
    pieces: list[River],
    lakes: list[Lake],
    waters: Waters,
    metres: Callable[[Position], int],
    distance_to_sea: Callable[[Position], float],
) -> list[River]:
    """The named rivers from source to mouth. The greatest come first, and each comes after its parent."""
    network = Network(pieces, lakes, waters, metres)
    network.drain_into_the_sea(distance_to_sea)
    network.drain_inland()
    rivers = sorted(join_namesakes(list(network.drained)), key=lambda it: (it.rank, -it.line.length))
    carry_out_to_sea(rivers, waters)
    rivers = parents_first([river for river in rivers if river.name])
    for river in reversed(rivers):
        if river.parent and not river.parent.name:
            river.parent.name = river.name
    find_branches(rivers)
    return without_nameless_arms(rivers)

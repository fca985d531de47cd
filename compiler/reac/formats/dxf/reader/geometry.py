"""The outlines of a drawing, each in one spelling, whichever end it was drawn from."""

from __future__ import annotations

import math
from typing import Any, Sequence

from reac.formats.dxf.reader.records import DxfRecord, dxf_rounded

DXF_3D_FLAG = 8
DXF_MESH_FLAGS = 16 | 64
DXF_FRAME_VERTEX_FLAG = 16


def dxf_point(point: Sequence[float]) -> list[float]:
    """Two numbers, or three where the point is off the plane."""
    x, y, z = map(dxf_rounded, point)
    return [x, y, z] if z else [x, y]


def dxf_angle(degrees: float) -> float:
    return dxf_rounded(dxf_rounded(degrees % 360) % 360)


def dxf_normal(record: DxfRecord) -> list[float]:
    """The axis of an entity's plane, or nothing for the drawing's own."""
    normal = [dxf_rounded(record.get(code, default)) for code, default in ((210, 0), (220, 0), (230, 1))]
    return [] if normal in ([0, 0, 1], [0, 0, 0]) else normal


def dxf_is_mirrored(record: DxfRecord) -> bool:
    """AutoCAD mirrors a flat entity by turning its plane over, and other programs by moving its points."""
    return dxf_normal(record) == [0, 0, -1]


def dxf_flat_point(record: DxfRecord, point: Sequence[float]) -> list[float]:
    x, y, z = point
    return dxf_point([-x, y, -z] if dxf_is_mirrored(record) else point)


def dxf_plane(record: DxfRecord) -> dict[str, Any]:
    return {} if dxf_is_mirrored(record) else {"normal": dxf_normal(record) or None}


def dxf_line(record: DxfRecord) -> dict[str, Any]:
    start, end = sorted([dxf_point(record.point(10)), dxf_point(record.point(11))])
    return {"start": start, "end": end}


def dxf_circle(record: DxfRecord) -> dict[str, Any]:
    center = dxf_flat_point(record, record.point(10))
    return {"center": center, "radius": dxf_rounded(record.get(40)), **dxf_plane(record)}


def dxf_arc(record: DxfRecord) -> dict[str, Any]:
    start, end = record.get(50), record.get(51, 360)
    if dxf_angle(start) == dxf_angle(end) and abs(end - start) > 180:
        return {"type": "circle", **dxf_circle(record)}
    if dxf_is_mirrored(record):
        start, end = 180 - end, 180 - start
    return {**dxf_circle(record), "start_angle": dxf_angle(start), "end_angle": dxf_angle(end)}


def dxf_ellipse(record: DxfRecord) -> dict[str, Any]:
    axis = dxf_point(record.point(11))
    start, end = math.degrees(record.get(41)), math.degrees(record.get(42, math.tau))
    if dxf_is_mirrored(record):
        start, end = -end, -start
    opposite = [-number for number in axis]
    if axis < opposite:
        axis, start, end = opposite, start + 180, end + 180
    ellipse = {"center": dxf_point(record.point(10)), "major_axis": axis, "ratio": dxf_rounded(record.get(40, 1))}
    # The file holds radians, whose sixth decimal is the fourth of a degree.
    start, end = dxf_angle(round(start, 3)), dxf_angle(round(end, 3))
    arc = {} if start == end else {"start_angle": start, "end_angle": end}
    return {**ellipse, **arc, **dxf_plane(record)}


def dxf_polyline(record: DxfRecord) -> dict[str, Any]:
    flags = record.get(70)
    is_light = record.kind == "LWPOLYLINE"
    if not is_light and flags & DXF_MESH_FLAGS:
        return dxf_mesh(record)
    is_flat = is_light or not flags & DXF_3D_FLAG
    elevation = record.get(38 if is_light else 30)
    start_width, end_width = [record.get(43)] * 2 if is_light else [record.get(40), record.get(41)]
    points, segments = [], []
    for vertex in record.split(10) if is_light else record.children:
        # The frame of a fitted spline is not drawn.
        if is_light or not vertex.get(70) & DXF_FRAME_VERTEX_FLAG:
            x, y, z = vertex.point(10)
            points.append(dxf_flat_point(record, [x, y, elevation]) if is_flat else dxf_point([x, y, z]))
            bulge = -vertex.get(42) if dxf_is_mirrored(record) else vertex.get(42)
            numbers = [bulge, vertex.get(40) or start_width, vertex.get(41) or end_width]
            segments.append([dxf_rounded(number) for number in numbers])
    return {"type": "polyline", **dxf_path(points, segments, bool(flags & 1)), **dxf_plane(record)}


def dxf_path(points: list[Any], segments: list[Any], is_closed: bool) -> dict[str, Any]:
    """From its least point, towards the lesser neighbour. Each point has a segment: a bulge and two widths."""
    if len(points) > 2 and points[0] == points[-1]:
        points, segments, is_closed = points[:-1], segments[:-1], True
    if not is_closed:
        segments = segments[:-1]
    elif points:
        first = points.index(min(points))
        points, segments = points[first:] + points[:first], segments[first:] + segments[:first]
    points_back = points[:1] + points[:0:-1] if is_closed else points[::-1]
    segments_back = [[-bulge, end, start] for bulge, start, end in reversed(segments)]
    points, segments = min((points, segments), (points_back, segments_back))
    bulges = [bulge for bulge, _, _ in segments]
    widths = [[start, end] for _, start, end in segments]
    return {
        "points": points,
        "closed": is_closed or None,
        "bulges": bulges if any(bulges) else None,
        "widths": widths if any(map(any, widths)) else None,
    }


def dxf_mesh(record: DxfRecord) -> dict[str, Any]:
    points, faces = [], []
    for vertex in record.children:
        # A face is stored as a vertex that has the higher of these two flags alone.
        if vertex.get(70) & (128 | 64) == 128:
            faces.append([vertex.get(code) for code in range(71, 75)])
        else:
            points.append(dxf_point(vertex.point(10)))
    return {"type": "mesh", "points": points, "faces": faces or None}


def dxf_points(record: DxfRecord, code: int) -> list[list[float]]:
    return [dxf_point(part.point(code)) for part in record.split(code)]


def dxf_spline(record: DxfRecord) -> dict[str, Any]:
    spline = {"degree": record.get(71, 3), "closed": bool(record.get(70) & 1) or None}
    if not record.every(10):
        return {**spline, "fit_points": dxf_points(record, 11)}
    knots, weights = record.every(40), record.every(41)
    # Knots may be scaled and shifted freely.
    span = knots[-1] - knots[0] if knots else 0
    return {
        **spline,
        "points": dxf_points(record, 10),
        "knots": [dxf_rounded((knot - knots[0]) / span) for knot in knots] if span > 1e-100 else None,
        "weights": [dxf_rounded(weight) for weight in weights] if len(set(weights)) > 1 else None,
    }


def dxf_corners(record: DxfRecord) -> dict[str, Any]:
    corners = [dxf_flat_point(record, record.point(code)) for code in range(10, 14) if record.every(code)]
    is_triangle = len(corners) == 4 and corners[2] == corners[3]
    return {"points": corners[:3] if is_triangle else corners, **dxf_plane(record)}


def dxf_ray(record: DxfRecord) -> dict[str, Any]:
    return {"position": dxf_point(record.point(10)), "direction": dxf_point(record.point(11))}

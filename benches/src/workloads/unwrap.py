"""Prints the median seconds that xatlas takes on a mesh, and its charts, fill and resolution.

The arguments are a file of positions and normals, a file of indices, and the resolution.
"""

import statistics
import sys
import time

import numpy
import xatlas

vertices = numpy.fromfile(sys.argv[1], numpy.float32).reshape(-1, 6)
triangles = numpy.fromfile(sys.argv[2], numpy.uint32).reshape(-1, 3)
# It leaves out triangles below a fixed area, and a model in metres has many.
positions = numpy.ascontiguousarray(vertices[:, :3] * (1000 / abs(vertices[:, :3]).max()))
normals = numpy.ascontiguousarray(vertices[:, 3:])

# Its default leaves just the room that bilinear filtering needs: no more than our two texels.
options = xatlas.PackOptions()
options.resolution = int(sys.argv[3])
times = []
for _ in range(5):
    start = time.perf_counter()
    atlas = xatlas.Atlas()
    atlas.add_mesh(positions, triangles, normals)
    atlas.generate(pack_options=options)
    _, corners, uvs = atlas[0]
    times.append(time.perf_counter() - start)

a, b, c = uvs[corners].astype(float).transpose(1, 2, 0)
fill = abs((b - a)[0] * (c - a)[1] - (b - a)[1] * (c - a)[0]).sum() / 2 / atlas.atlas_count
print(statistics.median(times), atlas.chart_count, fill, max(atlas.width, atlas.height))

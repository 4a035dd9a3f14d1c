using System;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>The scene handles of each kind of surface.</summary>
    static class SurfaceHandles
    {
        /// <summary>The share of a range over which an edge's direction is measured.</summary>
        const float Patch = 1f / 256;

        public static void Draw(KilnSurface surface)
        {
            var (handles, desc) = (new LocalHandles(surface), surface.Description);
            switch (desc.Kind)
            {
                case SurfaceKind.Height:
                    var across = desc.Upright ? Vector3.up : Vector3.forward;
                    Box(handles, Vector3.right * desc.SizeX + across * desc.SizeZ);
                    Sides(handles, Vector3.right, ref desc.SizeX);
                    Sides(handles, across, ref desc.SizeZ);
                    break;
                case SurfaceKind.Implicit:
                    Box(handles, new Vector3(desc.SizeX, desc.SizeY, desc.SizeZ));
                    Sides(handles, Vector3.right, ref desc.SizeX);
                    Sides(handles, Vector3.up, ref desc.SizeY);
                    Sides(handles, Vector3.forward, ref desc.SizeZ);
                    break;
                case SurfaceKind.Parametric when surface.Error == null && desc.Function == null:
                    // The two ends' dots stand apart, since on a closed surface their edges meet.
                    Edge(handles, surface, new Vector2(0, 0.25f), isOfU: true, ref desc.URange.x);
                    Edge(handles, surface, new Vector2(1, 0.5f), isOfU: true, ref desc.URange.y);
                    Edge(handles, surface, new Vector2(0.25f, 0), isOfU: false, ref desc.VRange.x);
                    Edge(handles, surface, new Vector2(0.375f, 1), isOfU: false, ref desc.VRange.y);
                    break;
                case SurfaceKind.Displacement when desc.Source != null:
                    handles.Box(desc.Source.bounds.min, desc.Source.bounds.size);
                    break;
            }
        }

        static void Box(LocalHandles handles, Vector3 size) => handles.Box(-size / 2, size);

        static void Sides(LocalHandles handles, Vector3 axis, ref float size)
        {
            Side(handles, axis, ref size);
            Side(handles, -axis, ref size);
        }

        static void Side(LocalHandles handles, Vector3 outward, ref float size)
        {
            if (!handles.Steps("Resize Surface", Vector3.zero, outward / 2, size, out var dragged)) return;
            size = Math.Max(dragged, Limits.LeastLength);
            handles.Apply();
        }

        /// <summary>A dot that slides along the surface. <paramref name="place"/> goes from 0 to 1 over the ranges.</summary>
        static void Edge(LocalHandles handles, KilnSurface surface, Vector2 place, bool isOfU, ref float end)
        {
            if (!TryMeasure(surface, place, isOfU, out var point, out var step)) return;
            if (!handles.Steps("Change Surface Range", point, step, 0, out var change)) return;
            // Near a pole a short drag is a great change, which could turn the range round.
            var range = isOfU ? surface.Description.URange : surface.Description.VRange;
            var most = Math.Abs(range.y - range.x) / 2;
            end += Math.Clamp(change, -most, most);
            handles.Apply();
        }

        /// <summary>Builds one small cell, to find a point and how far it moves for a unit of u or v.</summary>
        static bool TryMeasure(KilnSurface surface, Vector2 place, bool alongU, out Vector3 point, out Vector3 step)
        {
            var cell = surface.Description.Copy();
            (cell.CellsX, cell.CellsZ) = (1, 1);
            (cell.URange, cell.VRange) = (Narrow(cell.URange, place.x), Narrow(cell.VRange, place.y));
            (point, step) = (Vector3.zero, Vector3.zero);
            using var mesh = new KilnMesh();
            try
            {
                mesh.Build(cell, surface.GameTime);
            }
            catch (Exception exception) when (exception is MeshkilnException or ArgumentException)
            {
                return false;
            }
            Span<Vector3> corners = stackalloc Vector3[4];
            if (mesh.Info.VertexCount != corners.Length) return false;
            mesh.WriteVertices(corners, VertexChannels.Position);
            var range = alongU ? cell.URange : cell.VRange;
            (point, step) = (corners[0], (corners[alongU ? 1 : 2] - corners[0]) / (range.y - range.x));
            return true;
        }

        /// <summary>A short range that starts at a share of <paramref name="range"/>, and lies within it.</summary>
        static Vector2 Narrow(Vector2 range, float share)
        {
            var length = range.y - range.x;
            var start = range.x + length * share;
            return new Vector2(start, start + length * (share < 1 ? Patch : -Patch));
        }
    }
}

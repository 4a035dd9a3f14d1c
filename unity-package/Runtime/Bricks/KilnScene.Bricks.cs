using System;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnScene
    {
        const int WidestThumbnail = 128;

        /// <summary>Row after row from the bottom.</summary>
        internal Color32[] DrawThumbnail(int side)
        {
            using var scene = Lease();
            var room = Math.Clamp(side, 0, WidestThumbnail);
            var pixels = new Color32[room * room];
            mk_error error;
            fixed (Color32* first = pixels)
                Status.Check(mk_scene_draw_thumbnail(scene.Pointer, (uint)side, (byte*)first, (nuint)pixels.Length * 4, &error), &error);
            // Turning it half round and mirroring each row puts the rows in the other order.
            Array.Reverse(pixels);
            for (var row = 0; row < side; row++) Array.Reverse(pixels, row * side, side);
            return pixels;
        }

        /// <summary>What a node of an LDraw model must remember to be exported: see mk_node_origin.</summary>
        internal bool TryGetOrigin(int node, out int color, out int step, out float unit, out Matrix4x4 rest)
        {
            using var scene = Lease();
            mk_node_origin origin;
            mk_error error;
            Status.Check(mk_scene_get_origin(scene.Pointer, (uint)node, &origin, (nuint)sizeof(mk_node_origin), &error), &error);
            (color, step, unit, rest) = ((int)origin.color, (int)origin.step, origin.unit, origin.rest.ToUnity());
            return unit > 0;
        }
    }
}

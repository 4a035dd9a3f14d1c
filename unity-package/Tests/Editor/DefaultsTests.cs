using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Meshkiln.Native;
using NUnit.Framework;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln.Tests
{
    /// <summary>A description's field initialisers are the native library's defaults.</summary>
    public unsafe class DefaultsTests
    {
        delegate int Init<T>(T* desc, nuint size) where T : unmanaged;

        [Test]
        public void Terrain()
        {
            var desc = new TerrainDesc();
            var native = Compare<mk_terrain_desc>(desc, mk_terrain_desc_init, "HeightMap", "HeightCurve", "Layers", "NeighborLods");
            Assert.AreEqual(*(NeighborLods*)native.neighbor_lods, desc.NeighborLods);
            Assert.AreEqual(((int)native.curve_count, (int)native.layer_count), (desc.HeightCurve.length, desc.Layers.Count));
            Assert.AreEqual(native.height_map == null, desc.HeightMap == null);
        }

        [Test]
        public void Pipe()
        {
            var desc = new PipeDesc();
            var native = Compare<mk_pipe_desc>(desc, mk_pipe_desc_init, "Grounded", "GroundLayers", "Waypoints", "Radii", "Profile");
            Assert.AreEqual(
                ((int)native.waypoint_count, (int)native.radius_count, (int)native.profile_count),
                (desc.Waypoints.Count, desc.Radii.Count, desc.Profile.Count));
        }

        [Test]
        public void Surface()
        {
            var desc = new SurfaceDesc();
            var native = Compare<mk_surface_desc>(desc, mk_surface_desc_init, "Formula", "Parameters", "URange", "VRange", "Source");
            Assert.AreEqual((*(Vector2*)native.u_range, *(Vector2*)native.v_range), (desc.URange, desc.VRange));
            Assert.AreEqual((native.source == null, native.function == null), (desc.Source == null, desc.Function == null));
            Assert.AreEqual(Marshal.PtrToStringAnsi((IntPtr)native.formula), desc.Formula);
            Assert.AreEqual((int)native.parameter_count, desc.Parameters.Count);
        }

        [Test]
        public void Voxels()
        {
            var (desc, grid) = (new VoxelDesc(), VoxelGrid.Pyramid());
            var native = Compare<mk_voxel_desc>(desc, mk_voxel_desc_init, "Palette", "Blocks", "FirstCell", "Atlas");
            Assert.AreEqual((*(Vector3Int*)native.first_cell, *(Vector2Int*)native.atlas), (desc.FirstCell, desc.Atlas));
            Assert.AreEqual((int)native.block_count, desc.Blocks.Count);
            Assert.AreEqual((int)native.palette_count, desc.Palette.Length);
            mk_voxel_grid sample;
            mk_voxel_grid_init(&sample, (nuint)sizeof(mk_voxel_grid));
            Assert.AreEqual(new Vector3Int(sample.size_x, sample.size_y, sample.size_z), grid.Size);
            CollectionAssert.AreEqual(new Span<byte>(sample.cells, (int)sample.cells_bytes).ToArray(), grid.Cells);
        }

        [Test]
        public void Vox() => Compare<mk_vox_desc>(new VoxDesc(), mk_vox_desc_init);

        [Test]
        public void LDraw()
        {
            var desc = new LDrawDesc();
            Assert.AreEqual(Compare<mk_ldraw_desc>(desc, mk_ldraw_desc_init, "Optimize", "Optimization").optimize != null, desc.Optimize);
            var native = Compare<mk_optimize_desc>(desc.Optimization, mk_optimize_desc_init, "Separate");
            Assert.AreEqual((int)native.separate_count, desc.Optimization.Separate.Count);
        }

        [Test]
        public void Unwrap() => Compare<mk_unwrap_desc>(new UnwrapDesc(), mk_unwrap_desc_init);

        [Test]
        public void Weld() => Compare<mk_weld_desc>(new WeldDesc(), mk_weld_desc_init);

        [Test]
        public void Simplify() => Compare<mk_simplify_desc>(new SimplifyDesc(), mk_simplify_desc_init);

        [Test]
        public void Options() =>
            Compare<mk_options>(new KilnOptions(), mk_options_init, "Progress", "Cancellation");

        /// <summary>Pairs fields by name, so that one added on either side alone fails here.</summary>
        static T Compare<T>(object managed, Init<T> init, params string[] unpaired) where T : unmanaged
        {
            T native;
            Assert.AreEqual(MK_OK, init(&native, (nuint)sizeof(T)));
            var theirs = typeof(T).GetFields().Where(field => !field.FieldType.IsPointer)
                .ToDictionary(field => field.Name.Replace("_", ""), StringComparer.OrdinalIgnoreCase);
            foreach (var field in managed.GetType().GetFields().Where(it => !unpaired.Contains(it.Name)))
            {
                Assert.IsTrue(theirs.Remove(field.Name, out FieldInfo twin), field.Name);
                Assert.AreEqual(Plain(twin.GetValue(native)), Plain(field.GetValue(managed)), field.Name);
            }
            var plumbing = new[]
            {
                "size", "reserved", "parameter_count", "u_range", "v_range", "palette_count",
                "block_count", "first_cell", "atlas",
                "neighbor_lods", "height_map_width", "height_map_count", "curve_count", "layer_count",
                "waypoint_count", "radius_count", "profile_count", "separate_count",
            };
            CollectionAssert.IsEmpty(theirs.Values.Select(field => field.Name).Except(plumbing));
            return native;
        }

        static object Plain(object value) => value switch
        {
            bool flag => flag ? 1 : 0,
            Enum choice => Convert.ToUInt32(choice),
            UIntPtr size => size.ToUInt64(),
            mk_vec3 v => new Vector3(v.x, v.y, v.z),
            _ => value,
        };
    }
}

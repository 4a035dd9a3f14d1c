using System;
using System.Linq;
using NUnit.Framework;
using Unity.Collections;
using UnityEngine;

namespace Meshkiln.Tests
{
    /// <summary>Height maps, curves, layers and bare heights.</summary>
    public class TerrainShapeTests : EngineTest
    {
        static readonly float[] Shares = { 0, 0.2f, 0.4f, 0.6f, 0.8f, 1 };

        static TerrainDesc TwoCells() => new TerrainDesc { Columns = 2, Rows = 1, Height = 10 };

        float[] HeightsOf(TerrainDesc desc) => Keep(Kiln.Terrain(desc)).vertices.Select(at => at.y).ToArray();

        void AssertHeights(TerrainDesc desc, params float[] expected) =>
            Assert.That(HeightsOf(desc), Is.EqualTo(expected).Within(1e-3));

        [Test]
        public void AHeightMapComesFromEachKindOfArray()
        {
            var desc = TwoCells();
            var noise = HeightsOf(desc);
            desc.SetHeightMap(Shares, 3);
            AssertHeights(desc, 0, 2, 4, 6, 8, 10);
            desc.SetHeightMap(new[,] { { 1, 0.5f, 0 }, { 0, 0, 0.3f } });
            AssertHeights(desc, 10, 5, 0, 0, 0, 3);
            using (var zeros = new NativeArray<float>(6, Allocator.Persistent)) desc.SetHeightMap(zeros, 3);
            AssertHeights(desc, new float[6]);
            StringAssert.Contains("rows of 4", Assert.Throws<MeshkilnException>(() => desc.SetHeightMap(Shares, 4)).Message);
            desc.ClearHeightMap();
            AssertHeights(desc, noise);
        }

        [Test]
        public void ATextureIsReadAgainWhenItChanges()
        {
            var desc = TwoCells();
            var texture = desc.HeightMap = Keep(new Texture2D(3, 2, TextureFormat.RGBA32, false));
            texture.SetPixels32(Shares.Select(share => (Color32)new Color(share, 0, 0, 1)).ToArray());
            texture.Apply();
            AssertHeights(desc, 0, 2, 4, 6, 8, 10);
            texture.SetPixels32(Shares.Select(share => (Color32)new Color(1 - share, 0, 0, 1)).ToArray());
            texture.Apply();
            AssertHeights(desc, 10, 8, 6, 4, 2, 0);
            texture.Apply(false, true);
            AssertFails(ErrorCode.InvalidArgument, "Read/Write", () => Kiln.Terrain(desc));
        }

        [Test]
        public void TheCurveMapsTheShares()
        {
            var desc = TwoCells();
            desc.SetHeightMap(Shares, 3);
            desc.HeightCurve = AnimationCurve.EaseInOut(0, 0, 1, 1);
            AssertHeights(desc, Shares.Select(t => 10 * t * t * (3 - 2 * t)).ToArray());
        }

        [Test]
        public void LayersColourByHeight()
        {
            var (desc, red, blue) = (TwoCells(), new Color32(255, 0, 0, 255), new Color32(0, 0, 255, 255));
            desc.SetHeightMap(Shares, 3);
            desc.Layers.Add(new ColorLayer { Color = red });
            desc.Layers.Add(new ColorLayer { Color = blue, MinHeight = 0.5f });
            CollectionAssert.AreEqual(new[] { red, red, red, blue, blue, blue }, Keep(Kiln.Terrain(desc)).colors32);
            desc.Layers.AddRange(Enumerable.Repeat(new ColorLayer(), 31));
            AssertFails(ErrorCode.InvalidArgument, "at most 32", () => Kiln.Terrain(desc));
        }

        [Test]
        public void EachFieldChangesTheMesh()
        {
            var edits = new Action<TerrainDesc>[]
            {
                _ => { }, it => it.Noise = TerrainNoise.Simplex, it => it.Noise = TerrainNoise.Value,
                it => it.Noise = TerrainNoise.Cellular, it => it.Fractal = TerrainFractal.Ridged,
                it => it.Fractal = TerrainFractal.Billow, it => it.Lacunarity = 3, it => it.Gain = 0.9f,
                it => it.Warp = 4, it => it.WarpScale = 3, it => it.IslandSize = 20, it => it.IslandFalloff = 0.9f,
                it => it.Lod = 2, it => it.NeighborLods.Right = 1, it => it.MaxError = 1, it => it.FlatShading = true,
            };
            var sums = edits.Select(edit =>
            {
                var desc = new TerrainDesc { Rows = 16, Columns = 16, Octaves = 3, Warp = 1, IslandSize = 18, Lod = 1 };
                desc.OriginColumn = desc.OriginRow = -4;
                edit(desc);
                return HeightsOf(desc).Sum();
            });
            CollectionAssert.AllItemsAreUnique(sums.ToArray());
        }

        [Test]
        public void BareHeightsAreTheMeshes()
        {
            var desc = new TerrainDesc { Rows = 3, Columns = 5, OriginRow = -7, Octaves = 3 };
            using var scratch = new KilnMesh();
            var heights = new float[4 * 6];
            scratch.GetTerrainHeights(desc, heights);
            CollectionAssert.AreEqual(HeightsOf(desc), heights);
            Assert.AreEqual(0, scratch.Info.VertexCount);
            Assert.AreEqual(
                ErrorCode.BufferTooSmall, Assert.Throws<MeshkilnException>(() => scratch.GetTerrainHeights(desc, new float[23])).Code);
        }
    }
}

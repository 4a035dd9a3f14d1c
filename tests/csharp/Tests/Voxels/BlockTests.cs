using System;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

/// <summary>Block types, parts of arrays, and the materials that each kind of block gets.</summary>
public class BlockTests : EngineTest
{
    static readonly Color32 Red = new Color32(255, 0, 0, 255), Blue = new Color32(0, 0, 255, 128);

    static VoxelDesc ThreeKinds() => new VoxelDesc
    {
        Blocks = { new BlockType("Stone", Red), new BlockType("Leaves", Red, 1, BlockKind.Cutout), new BlockType("Glass", Blue, 2, BlockKind.Transparent) },
    };

    [Test]
    public void EachFaceHasItsTileAndColour()
    {
        var block = new BlockType("Oven", Red, 1) { TopTile = 2, BottomTile = 3, Faces = { new BlockFace { Side = BlockSide.Back, Color = Blue, Tile = 4 } } };
        var mesh = Keep(Kiln.Voxels(new[,,] { { { 1 } } }, new VoxelDesc { Blocks = { block } }));
        Assert.AreEqual(24, mesh.vertexCount);
        foreach (var (normal, color, place) in mesh.normals.Select((normal, i) => (normal, mesh.colors32[i], mesh.uv3[i])))
            Assert.AreEqual(normal.z < 0 ? (Blue, 4f) : (Red, normal.y > 0 ? 2f : normal.y < 0 ? 3f : 1f), (color, place.x));
    }

    [Test]
    public void ABadBlockIsNamed()
    {
        var (desc, cells) = (ThreeKinds(), new int[1, 1, 1]);
        desc.Blocks[1].TopTile = -2;
        AssertFails(ErrorCode.InvalidArgument, "Blocks[1] has the tile -2", () => Kiln.Voxels(cells, desc));
        desc.Blocks[0] = null;
        AssertFails(ErrorCode.InvalidArgument, "Blocks[0] is null", () => Kiln.Voxels(cells, desc));
    }

    [Test]
    public void TheInspectorsFirstBlockIsWhite()
    {
        var desc = new VoxelDesc { Blocks = { new BlockType { Color = default, Faces = { default } } } };
        ((ISerializationCallbackReceiver)desc).OnAfterDeserialize();
        Assert.AreEqual(new BlockType().Color, desc.Blocks[0].Color);
        Assert.AreEqual(new BlockType().Color, desc.Blocks[0].Faces[0].Color);
    }

    [Test]
    public void NeighboursAndTheCellsAroundARegionHideFacesWithNoGarbage()
    {
        using var built = new KilnMesh();
        var (desc, mesh, cell, row) = (ThreeKinds(), Keep(new Mesh()), new byte[] { 1 }, new byte[] { 1, 1, 0 });
        var neighbors = new byte[27][];
        neighbors[13 + 9] = neighbors[13 - 1] = cell;
        void Among() => built.Build(cell, Vector3Int.one, neighbors, desc);
        void Within() => built.Build<byte>(row, new Vector3Int(3, 1, 1), new VoxelBox(new Vector3Int(1, 0, 0), Vector3Int.one), desc);
        Vector3 SumOfNormals(Action build)
        {
            build();
            built.ApplyTo(mesh);
            return mesh.normals.Aggregate((a, b) => a + b) / 4;
        }
        Assert.AreEqual(new Vector3(1, -1, 0), SumOfNormals(Among));
        Assert.AreEqual(new Vector3(1, 0, 0), SumOfNormals(Within));
        Assert.AreEqual(0, AllocationTests.Garbage(_ => { Among(); Within(); }));
        neighbors[0] = row;
        StringAssert.Contains("neighbors[0] has 3 cells", Assert.Throws<MeshkilnException>(Among).Message);
    }

    [Test]
    public void EachSubmeshGetsTheMaterialOfItsKind()
    {
        var voxels = Show(1, 2, 3);
        var slots = SlotsOf(voxels);
        Assert.AreSame(Kiln.Material, slots[0]);
        Assert.AreEqual((true, 2450), (slots[1].IsKeywordEnabled("_ALPHATEST_ON"), slots[1].renderQueue));
        Assert.AreEqual((3000, 1f), (slots[2].renderQueue, slots[2].color.a));
        Assert.AreEqual(0, AllocationTests.Garbage(_ => voxels.Rebuild()));

        voxels.Grid.Cells[0] = voxels.Grid.Cells[1] = 0;
        voxels.Rebuild();
        CollectionAssert.AreEqual(new[] { slots[2] }, SlotsOf(voxels));
        voxels.enabled = false;
        CollectionAssert.AreEqual(new[] { Kiln.Material }, SlotsOf(voxels));
        Assert.AreEqual(0, Engine.Count<Material>());
    }

    [Test]
    public void AChosenMaterialFollowsItsKindAndLeavesWithItsField()
    {
        var (voxels, own) = (Show(1, 0, 3), Keep(new Material(Shader.Standard)));
        voxels.Materials.Transparent = own;
        voxels.Rebuild();
        CollectionAssert.AreEqual(new[] { Kiln.Material, own }, SlotsOf(voxels));
        voxels.Grid.Cells[1] = 2;
        voxels.Rebuild();
        Assert.AreEqual(("Cutout Blocks", own), (SlotsOf(voxels)[1].name, SlotsOf(voxels)[2]));
        voxels.Materials.Transparent = null;
        voxels.Rebuild();
        Assert.AreEqual("Transparent Blocks", SlotsOf(voxels)[2].name);
    }

    [Test]
    public void ADuplicateOrAnEmptiedSlotGetsMaterialsOfItsOwn()
    {
        var original = Show(1, 2, 3);
        var copy = Keep(Object.Instantiate(original.gameObject)).GetComponent<KilnVoxels>();
        Object.DestroyImmediate(original.gameObject);
        Assert.AreEqual(3, SlotsOf(copy).Count(it => it != null));
        Engine.Frame();
        copy.GetComponent<MeshRenderer>().sharedMaterials = new[] { Kiln.Material, null, null };
        Engine.Frame();
        Assert.AreEqual(3, SlotsOf(copy).Count(it => it != null));
    }

    [Test]
    public void ATextureIsAllThatIsNeeded()
    {
        var voxels = Show(1, 2, 3);
        Texture atlas = Keep(new Texture2D(8, 4, TextureFormat.RGBA32, false)), array = Keep(new Texture2DArray(2, 2, 8, TextureFormat.RGBA32, false));
        (voxels.Materials.Texture, voxels.Materials.Tiles) = (atlas, new Vector2Int(4, 2));
        voxels.Rebuild();
        Assert.AreEqual(3, SlotsOf(voxels).Count(it => it.mainTexture == atlas && (it.GetFloat("_AtlasColumns"), it.GetFloat("_AtlasRows")) == (4, 2)));
        voxels.Materials.Texture = array;
        voxels.Rebuild();
        Assert.AreEqual(3, SlotsOf(voxels).Count(it => it.GetTexture("_Blocks") == array && it.GetFloat("_UseBlocks") == 1));
        Assert.AreEqual(3, Engine.Count<Material>());
    }

    [Test]
    public void HdrpNeedsUVsThatPointIntoTheAtlas()
    {
        GraphicsSettings.currentRenderPipeline = new HDRenderPipelineAsset();
        var voxels = Show(1, 2, 3);
        Assert.AreEqual(3, SlotsOf(voxels).Count(it => it.IsKeywordEnabled("_REQUIRE_UV3") && it.mainTexture == Kiln.Material.mainTexture));
        Assert.IsTrue(SlotsOf(voxels)[2].IsKeywordEnabled("_SURFACE_TYPE_TRANSPARENT"));
        voxels.Materials.Texture = Keep(new Texture2D(8, 4, TextureFormat.RGBA32, false));
        AssertFails(ErrorCode.InvalidArgument, "set the description's Atlas", voxels.Rebuild);
        voxels.Description.Atlas = new Vector2Int(4, 2);
        voxels.Rebuild();
        Assert.AreEqual(3, SlotsOf(voxels).Count(it => !it.IsKeywordEnabled("_REQUIRE_UV3") && it.mainTexture == voxels.Materials.Texture));
        Assert.IsTrue(SlotsOf(voxels)[1].IsKeywordEnabled("_ALPHATEST_ON"));
    }

    static Material[] SlotsOf(Component component) => component.GetComponent<MeshRenderer>().sharedMaterials;

    KilnVoxels Show(params int[] row)
    {
        var voxels = Add<KilnVoxels>();
        (voxels.Grid, voxels.Description) = (new VoxelGrid { Size = new Vector3Int(row.Length, 1, 1), Cells = row }, ThreeKinds());
        voxels.Rebuild();
        return voxels;
    }
}

using System;
using System.Linq;
using System.Text;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

/// <summary>Which materials things get in each render pipeline. Nothing is drawn.</summary>
public partial class MaterialTests : EngineTest
{
    const string BuiltIn = "Built-in", Urp = "URP", Hdrp = "HDRP";

    static readonly byte[] GlowingTriangle = Encoding.UTF8.GetBytes(
        "0 !COLOUR Lamp CODE 900 VALUE #FF8000 EDGE #000000 LUMINANCE 51\n3 900 0 0 0 0 6 0 6 0 0\n");

    [TearDown]
    public void UninstallHdrp() => InstallHdrp(false);

    [TestCase(BuiltIn, "Meshkiln/Lit")]
    [TestCase(Urp, "Meshkiln/Lit")]
    [TestCase(Hdrp, "HDRP/Lit")]
    public void AComponentGetsAnAssetThatSuitsThePipeline(string pipeline, string shader)
    {
        Use(pipeline);
        var voxels = Add<KilnVoxels>();
        voxels.enabled = false;
        CollectionAssert.AreEqual(new[] { Kiln.Material }, SlotsOf(voxels));
        Assert.AreEqual(shader, Kiln.Material.shader.name);
        Assert.IsTrue(Resources.Holds(Kiln.Material));
    }

    [Test]
    public void ASceneFromAnotherPipelineGetsThisOnesMaterial()
    {
        var terrain = Add<KilnTerrain>();
        terrain.enabled = false;
        Use(Hdrp);
        terrain.enabled = true;
        Assert.AreEqual("HDRP/Lit", SlotsOf(terrain).Single().shader.name);
    }

    [Test]
    public void ACubesDefaultMaterialGivesWay()
    {
        Use(Urp);
        var renderer = Add<MeshRenderer>();
        renderer.sharedMaterial = GraphicsSettings.currentRenderPipeline.defaultMaterial;
        renderer.gameObject.AddComponent<KilnVoxels>();
        Assert.AreSame(Kiln.Material, renderer.sharedMaterial);
    }

    [TestCase(BuiltIn)]
    [TestCase(Urp)]
    [TestCase(Hdrp)]
    public void AFilesMaterialsNeedOnlyVariantsThatTheAssetsPutInABuild(string pipeline)
    {
        Use(pipeline);
        var (opaque, glass) = pipeline == Hdrp ? ("Meshkiln/HDRP/Lit", "Meshkiln/HDRP/Glass") : ("Meshkiln/Plastic", "Meshkiln/PlasticGlass");
        var slots = SlotsOf(Show(Fixtures.Wings)).Concat(SlotsOf(Show(GlowingTriangle))).ToArray();
        Assert.AreEqual((3, 1), (slots.Count(it => it.color.a == 1), slots.Count(it => it.color.a < 1)));
        foreach (var material in slots)
        {
            var isClear = material.color.a < 1;
            var asset = Resources.Load<Material>(isClear ? glass : opaque);
            Assert.AreSame(asset.shader, material.shader);
            CollectionAssert.AreEquivalent(asset.Keywords, material.Keywords);
            Assert.AreEqual(isClear, material.renderQueue == (int)RenderQueue.Transparent);
            Assert.AreEqual(isClear ? 10 : 0, material.GetFloat("_DstBlend"));
            if (pipeline == Hdrp) Assert.AreEqual(isClear, material.IsKeywordEnabled("_SURFACE_TYPE_TRANSPARENT"));
            else Assert.AreEqual(0, material.GetFloat("_VertexColors"), "the colour would count twice");
        }
        var lamp = slots.Last();
        Assert.AreEqual(0.2, pipeline == Hdrp ? lamp.GetColor("_EmissiveColor").g : lamp.GetFloat("_Glow"), 1e-3);
    }

    [Test]
    public void ATemplateOfAnyShaderIsCopiedAndLeftAsItWas()
    {
        using var scene = new KilnScene();
        scene.LoadLDraw(GlowingTriangle, "lamp.ldr");
        foreach (var shader in new[] { Shader.Standard, Shader.UniversalLit, Shader.HighDefinitionLit, Shader.Unlit })
        {
            var template = Keep(new Material(shader));
            using var model = Kiln.Instantiate(scene, options: new ModelOptions { Template = template });
            var copy = model.Materials.Single();
            Assert.AreSame(shader, copy.shader);
            Assert.AreEqual((0f, 1f), (copy.color.b, template.color.b));
            Assert.AreEqual(shader.Keywords.Contains("_EMISSION"), copy.IsKeywordEnabled("_EMISSION"));
        }
    }

    [TestCase(BuiltIn, false)]
    [TestCase(Urp, false)]
    [TestCase(Urp, true)]
    [TestCase(Hdrp, false)]
    [TestCase(Hdrp, true)]
    public void AnOptimisedModelsPaletteShowsEachVertexInItsColour(string pipeline, bool hasTemplate)
    {
        Use(pipeline);
        var template = !hasTemplate ? null : Keep(new Material(pipeline == Urp ? Shader.UniversalLit : Shader.HighDefinitionLit)
        {
            mainTextureScale = new Vector2(4, 4),
            mainTextureOffset = new Vector2(0.5f, 0.5f),
        });
        using var scene = OptimizeTests.Load(null);
        using var model = Kiln.Instantiate(scene, options: new ModelOptions { Template = template });
        var (mesh, slots) = (model.Meshes.Single(), SlotsOf(model.Root.transform));
        var (uvs, colors) = (mesh.uv, mesh.colors32);
        CollectionAssert.AreEquivalent(Keep(Kiln.LDraw(OptimizeTests.House)).colors32.Distinct().ToArray(), colors.Distinct().ToArray());
        CollectionAssert.AreEqual(new[] { false, true }, slots.Select(it => it.renderQueue == (int)RenderQueue.Transparent));
        for (var slot = 0; slot < slots.Length; slot++)
        {
            var (material, texture) = (slots[slot], (Texture2D)slots[slot].mainTexture);
            var (scale, offset, tint, pixels) = (material.mainTextureScale, material.mainTextureOffset, material.color, texture.GetPixels32());
            Assert.AreEqual(FilterMode.Point, texture.filterMode);
            if (material.HasProperty("_VertexColors")) Assert.AreEqual(0, material.GetFloat("_VertexColors"));
            if (material.HasProperty("_UVBase")) Assert.AreEqual(0, material.GetFloat("_UVBase"));
            foreach (var i in mesh.GetIndices(slot))
            {
                var (x, y) = ((uvs[i].x * scale.x + offset.x) * texture.width, (uvs[i].y * scale.y + offset.y) * texture.height);
                var texel = pixels[(int)y * texture.width + (int)x];
                byte Times(byte level, float share) => (byte)Math.Round(level * share);
                var shown = new Color32(Times(texel.r, tint.r), Times(texel.g, tint.g), Times(texel.b, tint.b), Times(texel.a, tint.a));
                Assert.AreEqual(colors[i], shown);
            }
        }
    }

    [Test]
    public void AUsersSlotOutlastsRebuildsDisablingAndReopening()
    {
        var model = Show(Fixtures.Wings);
        var (renderer, own) = (model.GetComponent<MeshRenderer>(), Keep(new Material(Shader.Standard)));
        var colors = SlotsOf(model).Select(it => it.color).ToArray();
        renderer.sharedMaterials = new[] { SlotsOf(model)[0], own, SlotsOf(model)[2] };
        model.Rebuild();
        model.enabled = false;
        CollectionAssert.AreEqual(new[] { Kiln.Material, own }, SlotsOf(model));

        // A scene file holds nothing where a DontSave material was.
        renderer.sharedMaterials = new[] { null, own, null };
        model.enabled = true;
        CollectionAssert.AreEqual(new[] { colors[0], own.color, colors[2] }, SlotsOf(model).Select(it => it.color));
        Assert.AreEqual(2 + 1, Engine.Objects.OfType<Material>().Count(it => it != own));
    }

    [Test]
    public void ADuplicateTakesNoneOfItsOriginalsMaterials()
    {
        var original = Show(Fixtures.Wings);
        var copy = Keep(Object.Instantiate(original.gameObject)).GetComponent<KilnLDraw>();
        Object.DestroyImmediate(original.gameObject);
        Assert.AreEqual(3, SlotsOf(copy).Count(it => it != null));
    }

    [Test]
    public void AGridThatFollowsAFileGetsItsVertexColoursBack()
    {
        var voxels = Add<KilnVoxels>();
        foreach (var file in new[] { Keep(VoxAsset.Create(Fixtures.Tower(), "tower.vox")), null })
        {
            voxels.File = file;
            voxels.Rebuild();
            Assert.AreEqual(file == null ? 1 : 0, SlotsOf(voxels).Single().GetFloat("_VertexColors"));
        }
        Assert.AreEqual(0, Engine.Count<Material>() + Engine.Count<Texture>());
    }

    [Test]
    public void VoxelsCarryTheirLayerAndOnlyHdrpPaysForPaletteUVs()
    {
        var mesh = Keep(Kiln.Voxels(new[,,] { { { 5 } } }));
        CollectionAssert.AreEqual(Enumerable.Repeat(new Vector2(4, 0), 24), mesh.uv3);
        Assert.IsEmpty(mesh.uv4);
    }

    [Test]
    public void InHdrpThePaletteShowsEveryMeshInItsColours()
    {
        Use(Hdrp);
        var random = new System.Random(3);
        byte Level(int i) => i < 2 ? (byte)(255 * i) : (byte)random.Next(256);
        var (cells, desc) = (new int[1, 1, 500], new VoxelDesc());
        for (var x = 0; x < cells.Length; x++) cells[0, 0, x] = x + 1;
        var voxels = Keep(Kiln.Voxels(cells));
        desc.Palette = Enumerable.Range(0, cells.Length).Select(i => new Color32(Level(i), Level(i), Level(i), 255)).ToArray();
        Kiln.Voxels(cells, voxels, desc);
        Assert.AreEqual(1, voxels.VertexUploads);

        foreach (var mesh in new[] { voxels, Keep(Kiln.Vox(Fixtures.Tower())), Keep(Kiln.LDraw(Fixtures.Wings)) })
            AssertPaletteShows(mesh.colors32, mesh);
        var terrain = Keep(Kiln.Terrain(new TerrainDesc { Rows = 2, Columns = 2 }));
        AssertPaletteShows(Enumerable.Repeat(new Color32(255, 255, 255, 255), terrain.vertexCount).ToArray(), terrain);
    }

    /// <summary>Reads the material's texture as a GPU does: decoded from sRGB, clamped, then filtered.</summary>
    static void AssertPaletteShows(Color32[] expected, Mesh mesh)
    {
        var texture = (Texture2D)Kiln.Material.mainTexture;
        Assert.AreEqual((FilterMode.Bilinear, TextureWrapMode.Clamp), (texture.filterMode, texture.wrapMode));
        Assert.AreEqual((3f, 1f), (Kiln.Material.GetFloat("_UVBase"), Kiln.Material.GetColor("_UVMappingMask").a));
        var (pixels, uvs, side) = (texture.GetPixels32(), mesh.uv4, texture.width);
        Assert.AreEqual(expected.Length, uvs.Length);
        foreach (var channel in new Func<Color32, byte>[] { it => it.r, it => it.g, it => it.b })
        {
            for (var i = 0; i < uvs.Length; i++)
            {
                var (x, y, light) = (uvs[i].x * side - 0.5, uvs[i].y * side - 0.5, 0.0);
                foreach (var column in new[] { Math.Floor(x), Math.Floor(x) + 1 })
                foreach (var row in new[] { Math.Floor(y), Math.Floor(y) + 1 })
                {
                    var texel = pixels[Math.Clamp((int)row, 0, side - 1) * side + Math.Clamp((int)column, 0, side - 1)];
                    light += (1 - Math.Abs(x - column)) * (1 - Math.Abs(y - row)) * ToLinear(channel(texel));
                }
                Assert.That(light, Is.InRange(ToLinear(channel(expected[i]) - 1.5), ToLinear(channel(expected[i]) + 1.5)));
            }
        }
    }

    static double ToLinear(double level) =>
        level <= 0.04045 * 255 ? level / 255 / 12.92 : Math.Pow((level / 255 + 0.055) / 1.055, 2.4);

    static Material[] SlotsOf(Component component) => component.GetComponent<MeshRenderer>().sharedMaterials;

    static void Use(string pipeline)
    {
        InstallHdrp(pipeline == Hdrp);
        if (pipeline == Urp) GraphicsSettings.currentRenderPipeline = new UniversalRenderPipelineAsset();
        if (pipeline == Hdrp) GraphicsSettings.currentRenderPipeline = new HDRenderPipelineAsset();
    }

    [Test]
    public void WithHdrpAStreamersTrianglesEachPointAtOneColour()
    {
        InstallHdrp(true);
        try
        {
            var streamer = Add<KilnTerrainStreamer>();
            var mesh = Keep(Kiln.Terrain(streamer.Description));
            var (colors, corners) = (mesh.colors32, mesh.triangles);
            Assert.Greater(colors.Distinct().Count(), 1);
            Assert.IsTrue(corners.Select((corner, i) => colors[corner].Equals(colors[corners[i - i % 3]])).All(same => same));
            using var inspector = new Inspector(streamer);
            Assert.IsFalse(inspector.Look().Any(control => control.Contains("stripes")));
            inspector.Set("Description.FlatShading", false);
            Assert.IsTrue(inspector.Look().Any(control => control.Contains("stripes")));
        }
        finally
        {
            InstallHdrp(false);
        }
    }

    /// <summary>Does what the version define in the .asmdef does in Unity.</summary>
    static void InstallHdrp(bool isInstalled) =>
        typeof(Kiln).Assembly.GetType("Meshkiln.ColorPalette").GetProperty("IsNeeded").SetValue(null, isInstalled);

    KilnLDraw Show(byte[] file)
    {
        var model = Add<KilnLDraw>();
        model.File = Keep(LDrawAsset.Create(file, "model.ldr"));
        model.Rebuild();
        return model;
    }
}

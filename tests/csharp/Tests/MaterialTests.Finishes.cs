using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Rendering;

public partial class MaterialTests
{
    /// <summary>In the order of <see cref="MaterialFinish"/>.</summary>
    static readonly string[] FinishWords =
    {
        "", "ALPHA 128", "CHROME", "METAL", "PEARLESCENT", "RUBBER",
        "ALPHA 128 LUMINANCE 5 MATERIAL GLITTER VALUE #FF0000 FRACTION 0.2 SIZE 0.5",
        "MATERIAL SPECKLE VALUE #FFFFFF FRACTION 0.25 MINSIZE 1 MAXSIZE 3", "ALPHA 240 LUMINANCE 51",
    };

    [TestCase(BuiltIn, false)]
    [TestCase(Urp, false)]
    [TestCase(Urp, true)]
    public void BricksGetThePlasticShaderWithTheirFinish(string pipeline, bool isOptimized)
    {
        Use(pipeline);
        using var model = EveryFinish(null, new LDrawDesc { Scale = 0.05f, Optimize = isOptimized });
        var materials = model.Materials.OrderBy(it => it.GetFloat("_Finish")).ToArray();
        CollectionAssert.AreEqual(Enumerable.Range(0, 9), materials.Select(it => (int)it.GetFloat("_Finish")));
        Assert.IsTrue(materials.All(it => it.shader.name == "Meshkiln/Plastic" && it.GetFloat("_LDrawUnit") == 0.05f));
        AssertOnlyGlassAndGlitterBlend(materials);
        var (glitter, speckle) = (materials[(int)MaterialFinish.Glitter], materials[(int)MaterialFinish.Speckle]);
        Assert.AreEqual((new Color(1, 0, 0, 1), 0.2f, 0.5f), (glitter.GetColor("_SpeckColor"), glitter.GetFloat("_SpeckShare"), glitter.GetFloat("_SpeckSize")));
        Assert.AreEqual(2, speckle.GetFloat("_SpeckSize"));
        Assert.AreEqual(0.2f, materials[(int)MaterialFinish.Glow].GetFloat("_Glow"));
    }

    [Test]
    public void VoxelsAndEdgeLinesAreNotPlastic()
    {
        using var scene = new KilnScene();
        scene.LoadVox(Fixtures.Tower(), "tower.vox");
        using var tower = Kiln.Instantiate(scene);
        CollectionAssert.AreEqual(new[] { "Meshkiln/Lit" }, tower.Materials.Select(it => it.shader.name).Distinct());

        scene.LoadLDrawSample(new LDrawDesc { EdgeLines = true });
        using var train = Kiln.Instantiate(scene);
        var isEdge = train.Materials.Select(it => it.name.EndsWith("_Edge", StringComparison.Ordinal)).ToArray();
        CollectionAssert.Contains(isEdge, true);
        CollectionAssert.AreEqual(isEdge, train.Materials.Select(it => it.shader.name == "Meshkiln/Lit"));
    }

    [TestCase(BuiltIn, "Standard")]
    [TestCase(Urp, "URP")]
    [TestCase(Hdrp, "HDRP")]
    public void AStockShaderIsSetUpForEachFinishWithVariantsThatABuildHas(string pipeline, string folder)
    {
        Use(pipeline);
        var shader = pipeline == BuiltIn ? Shader.Standard : pipeline == Urp ? Shader.UniversalLit : Shader.HighDefinitionLit;
        var template = pipeline == Hdrp ? null : Keep(new Material(shader));
        using var model = EveryFinish(template);
        var materials = model.Materials.OrderBy(it => it.name, StringComparer.Ordinal).ToArray();
        var inBuild = Directory.GetFiles($"unity-package/Resources/Meshkiln/{folder}", "*.mat")
            .Select(path => Resources.Load<Material>($"Meshkiln/{folder}/{Path.GetFileNameWithoutExtension(path)}"))
            .Append(template).Where(it => it != null).ToArray();
        foreach (var material in materials)
        {
            Assert.AreSame(shader, material.shader, material.name);
            Assert.IsTrue(inBuild.Any(it => it.shader == shader && it.Keywords.SetEquals(material.Keywords)), material.name);
        }
        AssertOnlyGlassAndGlitterBlend(materials);

        Material Of(MaterialFinish finish) => materials[(int)finish];
        float Smoothness(MaterialFinish finish) => Of(finish).GetFloat(pipeline == BuiltIn ? "_Glossiness" : "_Smoothness");
        CollectionAssert.IsOrdered(new[] { MaterialFinish.Rubber, MaterialFinish.Metal, MaterialFinish.Solid, MaterialFinish.Chrome }.Select(Smoothness));
        Assert.AreEqual((0f, 1f), (Of(MaterialFinish.Solid).GetFloat("_Metallic"), Of(MaterialFinish.Chrome).GetFloat("_Metallic")));
        Assert.AreEqual(0.5, Of(MaterialFinish.Speckle).color.r, 1e-6, "a quarter of white on black");
        Assert.Greater(Of(MaterialFinish.Glow).GetColor(pipeline == Hdrp ? "_EmissiveColor" : "_EmissionColor").g, 0);
        if (pipeline != Hdrp) return;
        Assert.IsTrue(Of(MaterialFinish.Metal).IsKeywordEnabled("_MATERIAL_FEATURE_CLEAR_COAT"));
        CollectionAssert.AreEqual(
            new[] { Of(MaterialFinish.Pearl), Of(MaterialFinish.Glitter) },
            materials.Where(it => it.IsKeywordEnabled("_MATERIAL_FEATURE_IRIDESCENCE") && it.GetFloat("_MaterialID") == 3));
    }

    [Test]
    public void ATemplateOnMeshkilnLitKeepsThatShaderForGlassToo()
    {
        using var model = EveryFinish(Kiln.Material);
        Assert.IsTrue(model.Materials.All(it => it.shader == Kiln.Material.shader));
    }

    [Test]
    public void TheShaderNumbersTheFinishesAsTheEnumDoes()
    {
        var defined = Regex.Matches(File.ReadAllText("unity-package/Shaders/Plastic.hlsl"), @"#define PLASTIC_(\w+) (\d+)\s")
            .Cast<Match>().Select(it => (it.Groups[1].Value, int.Parse(it.Groups[2].Value, CultureInfo.InvariantCulture)));
        var finishes = Enum.GetValues(typeof(MaterialFinish)).Cast<MaterialFinish>();
        CollectionAssert.AreEqual(finishes.Select(it => (it.ToString().ToUpperInvariant(), (int)it)), defined);
    }

    /// <summary>The SRP Batcher passes over a shader whose buffer and properties differ.</summary>
    [TestCase("Plastic", "PlasticMaterial")]
    [TestCase("Lit", "Surface")]
    public void EachUniformOfAMaterialIsAPropertyOfItsShader(string asset, string include)
    {
        var uniforms = Regex.Matches(File.ReadAllText($"unity-package/Shaders/{include}.hlsl"), @"float4? (_[A-Za-z]+);")
            .Cast<Match>().Select(it => it.Groups[1].Value).ToArray();
        Assert.Greater(uniforms.Length, 8);
        CollectionAssert.IsSubsetOf(uniforms, Resources.Load<Material>($"Meshkiln/{asset}").shader.Properties);
    }

    static void AssertOnlyGlassAndGlitterBlend(Material[] byFinish)
    {
        var blends = Enumerable.Range(0, 9).Select(it => (MaterialFinish)it is MaterialFinish.Transparent or MaterialFinish.Glitter).ToArray();
        CollectionAssert.AreEqual(blends, byFinish.Select(it => it.renderQueue == (int)RenderQueue.Transparent));
        CollectionAssert.AreEqual(blends, byFinish.Select(it => it.GetFloat("_DstBlend") == 10));
    }

    /// <summary>A row of bricks, whose colours' names sort by finish.</summary>
    static ModelInstance EveryFinish(Material template, LDrawDesc desc = null)
    {
        var lines = FinishWords.Select((words, i) =>
            $"0 !COLOUR Finish{i} CODE {900 + i} VALUE #008000 EDGE #000000 {words}\n1 {900 + i} {40 * i} 0 0 1 0 0 0 1 0 0 0 1 brick-1x1.dat\n");
        using var scene = new KilnScene();
        scene.LoadLDraw(Encoding.UTF8.GetBytes(string.Concat(lines)), "finishes.ldr", desc: desc);
        return Kiln.Instantiate(scene, options: new ModelOptions { Template = template });
    }
}

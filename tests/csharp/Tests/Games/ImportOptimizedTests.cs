using System.IO;
using System.Linq;
using Meshkiln;
using Meshkiln.Editor;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

/// <summary>The importer's Optimize, its progress bar and its Inspector.</summary>
public class ImportOptimizedTests : ImportTest
{
    const string House = "Assets/house.mpd";

    static AssetImportContext Optimize(System.Action<LDrawImporter> edit = null, string path = House) => Apply<LDrawImporter>(path, it =>
    {
        it.Description.Optimize = true;
        edit?.Invoke(it);
    });

    static LOD[] Levels(AssetImportContext import) => Root(import).GetComponentsInChildren<LODGroup>().Single().GetLODs();

    [Test]
    public void OneTickGivesALODGroupAndOnlyItsFirstLevelCollides()
    {
        var plain = Measure.Corners(Root(Drop(House, OptimizeTests.House)));
        var import = Optimize(it => it.GenerateColliders = true);
        AssertClean(import);
        var levels = Levels(import).Select(it => it.renderers.Single()).ToArray();
        Assert.AreEqual(5, levels.Length);
        var first = Measure.Corners(levels[0].gameObject);
        Assert.Less(first.Length, plain.Length);
        AssertNear(Measure.Min(plain), Measure.Min(first));
        AssertNear(Measure.Max(plain), Measure.Max(first));
        Assert.AreSame(levels[0].gameObject, Root(import).GetComponentsInChildren<MeshCollider>().Single().gameObject);
        Assert.AreEqual((1, 2, 1), (All<Mesh>(import).Count(it => it.isReadable), All<Material>(import).Length, All<Texture2D>(import).Length));

        Assert.AreEqual(3, Levels(Optimize(it => it.Description.Optimization.Lod = 2)).Length);
        StringAssert.Contains("roof", Optimize(it => it.Description.Optimization.Separate.Add("roof")).Errors.Single());
    }

    [TestCase(ModelLayout.Hierarchy)]
    [TestCase(ModelLayout.Submodels)]
    [TestCase(ModelLayout.OneMesh)]
    [TestCase(ModelLayout.Instances)]
    public void BoxesStandOnTheOriginWithTheModelAndIdsOutliveANewName(ModelLayout layout)
    {
        AssetImportContext Import(string path)
        {
            Drop(path, "1 4 100 -50 30 1 0 0 0 1 0 0 0 1 brick-2x4.dat");
            return Optimize(it =>
            {
                (it.Layout, it.Description.Scale) = (layout, 1);
                (it.Description.Optimization.ColliderBoxes, it.Description.Optimization.LodCount) = (1, 2);
            }, path);
        }
        var (import, renamed) = (Import("Assets/a.ldr"), Import("Assets/b.ldr"));
        AssertClean(import);
        var box = Root(import).GetComponentsInChildren<BoxCollider>().Single();
        AssertNear(new Vector3(-40, 0, -20), box.transform.TransformPoint(box.center - box.size / 2), 2);
        Assert.AreEqual(layout is ModelLayout.OneMesh or ModelLayout.Instances ? 1 : 2, All<Mesh>(import).Length);
        CollectionAssert.AreEquivalent(import.Objects.Keys, renamed.Objects.Keys);
        CollectionAssert.AreEquivalent(import.Places, renamed.Places);
    }

    [Test]
    public void CancellingAtAnyUpdateLeavesAnEmptyPrefabAndNoBar()
    {
        Drop(House, Tetrahedron);
        for (var cancelAt = 1; ; cancelAt++)
        {
            ProgressBar.Updates.Clear();
            ProgressBar.IsCancelled = () =>
            {
                EditorApplication.timeSinceStartup++;
                return ProgressBar.Updates.Count == cancelAt;
            };
            var import = Optimize(it => (it.GenerateLightmapUVs, it.Description.Optimization.LodCount) = (true, 2));
            if (ProgressBar.Updates.Count < cancelAt)
            {
                AssertClean(import);
                break;
            }
            Assert.AreEqual(cancelAt, ProgressBar.Updates.Count);
            StringAssert.StartsWith($"{House}: its import was cancelled", import.Errors.Single());
            CollectionAssert.AreEquivalent(new[] { "root", "source" }, import.Objects.Keys);
        }
        CollectionAssert.AreEqual(
            new[] { ("Importing house.mpd", "Optimizing"), ("Importing house.mpd", "Making lightmap UVs") },
            ProgressBar.Updates.Select(it => (it.Title, it.Info)).Distinct().ToArray());
    }

    [Test]
    public void TheBarIsNotRedrawnWhileNoTimePasses()
    {
        Drop(House, OptimizeTests.House);
        ProgressBar.Updates.Clear();
        Optimize(it => it.Description.Optimization.LodCount = 1);
        Assert.AreEqual(1, ProgressBar.Updates.Count);
    }

    [Test]
    public void TheInspectorShowsEachSettingThatHasAnEffect()
    {
        Drop(House, OptimizeTests.House);
        using var inspector = new Inspector(AssetImporter.GetAtPath(House));
        string[] Optimization() => inspector.Look().Where(it => it.Contains("Optimization")).Select(it => it.Split('.').Last()).ToArray();
        CollectionAssert.IsSubsetOf(new[] { "Description.Scale", "Description.Textures", "Layout", "Apply" }, inspector.Look());
        CollectionAssert.DoesNotContain(inspector.Look(), "Lightmap");
        Assert.IsEmpty(Optimization());

        inspector.Set("Description.Optimize", true);
        inspector.Set("GenerateLightmapUVs", true);
        CollectionAssert.Contains(inspector.Look(), "Lightmap");
        CollectionAssert.AreEqual(typeof(OptimizeDesc).GetFields().Select(it => it.Name), Optimization());
        inspector.Set("Layout", ModelLayout.OneMesh);
        CollectionAssert.AreEqual(new[] { "Remove", "MergeFaces", "Separate", "Lod", "ColliderBoxes" }, Optimization());

        Drop("Assets/tower.vox", Fixtures.Tower());
        using var voxels = new Inspector(AssetImporter.GetAtPath("Assets/tower.vox"));
        var moving = new[] { "Description.KeepHidden", "FramesPerSecond" };
        CollectionAssert.IsSubsetOf(moving, voxels.Look());
        voxels.Set("Layout", ModelLayout.Instances);
        Assert.IsEmpty(voxels.Look().Intersect(moving));
    }

    [Test]
    public void TheXWingImportsForAGameAndItsAssetOptimisesAlike()
    {
        const string XWing = "30051-1-x-wing-fighter-mini.mpd";
        LibraryLocator.Chosen = InCorpus("ldraw/complete.zip");
        var asset = All<LDrawAsset>(Drop(House, File.ReadAllBytes(InCorpus($"ldraw/models/{XWing}")))).Single();
        var component = Add<KilnLDraw>();
        (component.File, component.Description.Optimize, component.Description.Optimization.Lod) = (asset, true, 1);
        component.Rebuild();
        var shown = component.TriangleCount;
        Object.DestroyImmediate(component);

        var import = Optimize(it => (it.GenerateLightmapUVs, it.Description.Optimization.ColliderBoxes) = (true, 8));
        AssertClean(import);
        var meshes = Levels(import).Select(it => it.renderers.Single().GetComponent<MeshFilter>().sharedMesh).ToArray();
        var triangles = meshes.Select(it => it.triangles.Length / 3).ToArray();
        CollectionAssert.IsOrdered(Enumerable.Reverse(triangles));
        Assert.LessOrEqual(triangles[0], 0.65 * CorpusTests.Row("ldraw/models.tsv", XWing)("triangles"));
        Assert.AreEqual(triangles[1], shown);
        Assert.That(Root(import).GetComponentsInChildren<BoxCollider>().Length, Is.InRange(2, 8));
        foreach (var mesh in meshes) LightmapTests.AssertUnwrapped(mesh);
    }
}

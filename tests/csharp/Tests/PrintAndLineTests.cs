using System;
using System.Linq;
using System.Text;
using Meshkiln;
using Meshkiln.Editor;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using UnityEngine.Rendering;

/// <summary>LDraw's textures and edge lines, on each way to the screen.</summary>
public class PrintAndLineTests : QueueTest
{
    /// <summary>Two tetrahedra, red and clear, with two edge lines and one green face each.</summary>
    internal static readonly byte[] Model = Encoding.UTF8.GetBytes(@"0 FILE top.ldr
1 4 0 0 0 1 0 0 0 1 0 0 0 1 tip.dat
0 STEP
1 47 20 0 0 1 0 0 0 1 0 0 0 1 tip.dat
0 FILE tip.dat
0 Printed Tip
0 Author: Meshkiln
0 !LDRAW_ORG Unofficial_Part
0 BFC CERTIFY CCW
2 24 0 0 0 6 0 0
2 0 0 0 0 0 6 0
0 !TEXMAP NEXT PLANAR 0 0 0 6 0 0 0 6 0 green.png
3 16 0 0 0 0 6 0 6 0 0
3 16 0 0 0 6 0 0 0 0 6
3 16 0 0 0 0 0 6 0 6 0
3 16 6 0 0 0 6 0 0 0 6
0 !DATA green.png
0 !: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNg+M8AAAICAQB7CYF4AAAAAElFTkSuQmCC
");

    static LDrawDesc Outlined => new LDrawDesc { Scale = 1, EdgeLines = true };

    [Test]
    public void ASceneTellsItsStepsCreditsPartsAndFinishes()
    {
        using var scene = new KilnScene();
        scene.LoadLDraw(Model, "top.mpd");
        var (red, clear) = (scene.GetNode(1), scene.GetNode(2));
        Assert.AreEqual((0, 1), (red.Step, clear.Step));
        var source = scene.GetSource(red.Source);
        Assert.AreEqual(("tip.dat", "Printed Tip", "Meshkiln"), (source.Name, source.Title, source.Author));
        CollectionAssert.AreEquivalent(
            new[] { (red.Source, 4, 1), (red.Source, 47, 1) },
            scene.GetPartsList().Select(line => (line.Source, line.ColorCode, line.Count)).ToArray());
        Assert.AreEqual(MaterialFinish.Transparent, scene.GetMaterial(clear.Materials[0]).Finish);
    }

    [TestCase(ModelLayout.Hierarchy)]
    [TestCase(ModelLayout.OneMesh)]
    [TestCase(ModelLayout.Submodels)]
    [TestCase(ModelLayout.Instances)]
    public void APrintIsAClampedTextureOnWhite(ModelLayout layout)
    {
        using var scene = new KilnScene();
        scene.LoadLDraw(Model, "top.mpd", desc: Outlined);
        using var model = Kiln.Instantiate(scene, options: new ModelOptions { Layout = layout });
        AssertPrints(model.Materials.ToArray());
        Assert.IsTrue(model.Meshes.All(mesh => mesh.uv.Length == mesh.vertexCount));
        var picture = new Picture(model.Root);
        Assert.AreEqual((8, 4), (picture.Triangles, picture.Lines));
    }

    [Test]
    public void AOneLineMeshHasOneSubmeshOfFacesAndOneOfLines()
    {
        var mesh = Keep(Kiln.LDraw(Model, desc: Outlined));
        var submeshes = Enumerable.Range(0, mesh.subMeshCount).Select(mesh.GetSubMesh);
        CollectionAssert.AreEqual(
            new[] { (MeshTopology.Triangles, 24), (MeshTopology.Lines, 8) },
            submeshes.Select(it => (it.topology, it.indexCount)).ToArray());
        Kiln.LDraw(Model, mesh, desc: new LDrawDesc { Textures = false });
        Assert.AreEqual((1, 0), (mesh.subMeshCount, mesh.uv.Length));
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AComponentsColliderGetsTheFacesAlone(bool inBackground)
    {
        var component = Add<KilnLDraw>();
        component.File = Keep(LDrawAsset.Create(Model, "top.mpd"));
        (component.GenerateCollider, component.BuildInBackground) = (true, inBackground);
        foreach (var (scale, hasLines) in new[] { (1, true), (2, true), (3, false), (4, true) })
        {
            component.Description = new LDrawDesc { Scale = scale, EdgeLines = hasLines };
            component.MarkDirty();
            Engine.Frame();
            Settle();
            Assert.AreEqual(hasLines ? 4 : 0, new Picture(component.gameObject).Lines);
            var cooked = component.GetComponent<MeshCollider>().Cooked;
            Assert.AreEqual((24, 26f * scale), (cooked.Length, cooked.Max(corner => corner.x)));
            Assert.AreEqual(hasLines ? 2 : 1, Engine.Count<Mesh>());
        }
        AssertPrints(component.GetComponent<MeshRenderer>().sharedMaterials);
    }

    [Test]
    public void TheQueueRefusesLinesForACollider()
    {
        var (file, mesh) = (Keep(LDrawAsset.Create(Model, "top.mpd")), Keep(new Mesh()));
        var thrown = Assert.Throws<MeshkilnException>(() => BuildQueue.LDraw(file, mesh, Outlined, Add<MeshCollider>()));
        StringAssert.Contains("EdgeLines", thrown.Message);
        BuildQueue.LDraw(file, mesh, Outlined);
        Settle();
        Assert.AreEqual(2, mesh.subMeshCount);
    }

    [Test]
    public void SavingWithLightmapUVsKeepsTheLinesAndAMeshForTheCollider()
    {
        var (mesh, component) = (Keep(Kiln.LDraw(Model, desc: Outlined)), Add<KilnLDraw>());
        (component.File, component.Description, component.GenerateLightmapUVs) = (Keep(LDrawAsset.Create(Model, "top.mpd")), Outlined, true);
        component.Rebuild();
        static (Vector3, Vector3, Color32)[] Ends(Mesh it) =>
            Enumerable.Range(0, it.subMeshCount).Where(i => it.GetSubMesh(i).topology == MeshTopology.Lines)
                .SelectMany(it.GetIndices).Select(i => (it.vertices[i], it.normals[i], it.colors32[i])).ToArray();
        var first = MeshAsset.Save(component.Mesh, new Material[0], "Assets/Tips.asset");
        var saved = MeshAsset.Save(component.Mesh, new Material[0], "Assets/Tips.asset");
        LightmapTests.AssertUnwrapped(saved.Mesh);
        CollectionAssert.AreEqual(Ends(mesh), Ends(saved.Mesh));
        Assert.AreSame(first.ForCollider, saved.ForCollider);
        Assert.AreEqual(24, saved.ForCollider.triangles.Length);
    }

    static void AssertPrints(Material[] materials)
    {
        var prints = materials.Where(it => it.mainTexture != null).OrderBy(it => it.renderQueue).ToArray();
        CollectionAssert.AreEqual(new[] { false, true }, prints.Select(it => it.renderQueue >= (int)RenderQueue.Transparent).ToArray());
        foreach (var print in prints)
        {
            Assert.AreEqual((1f, 1f, 1f), (print.color.r, print.color.g, print.color.b));
            Assert.AreEqual(TextureWrapMode.Clamp, print.mainTexture.wrapMode);
            CollectionAssert.Contains(((Texture2D)print.mainTexture).GetPixels32(), new Color32(0, 255, 0, 255));
        }
    }
}

using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

public class SaveTests : EngineTest
{
    const string Path = "Assets/Tower.asset";

    static Mesh SavedMesh => (Mesh)AssetDatabase.LoadMainAssetAtPath(Path);

    [Test]
    public void ASavedModelOutlivesItsComponent()
    {
        var voxels = Tower();
        var (corners, shown) = (voxels.Mesh.vertices, voxels.GetComponent<MeshRenderer>().sharedMaterial);
        var pixels = ((Texture2D)shown.mainTexture).GetPixels32();
        Save(voxels);
        Object.DestroyImmediate(voxels.gameObject);

        Assert.AreEqual("Tower", SavedMesh.name);
        CollectionAssert.AreEqual(corners, SavedMesh.vertices);
        var texture = SavedAssets.At(Path).OfType<Texture2D>().Single();
        Assert.AreSame(texture, SavedAssets.At(Path).OfType<Material>().First().mainTexture);
        CollectionAssert.AreEqual(pixels, texture.GetPixels32());
        Assert.IsEmpty(SavedAssets.Dirty);
    }

    [Test]
    public void SavingAgainKeepsTheSameObjectsAndDropsThoseUnused()
    {
        var voxels = Tower();
        Save(voxels);
        var (before, size) = (SavedAssets.At(Path), SavedMesh.bounds.size);
        voxels.FileDescription.VoxelSize *= 2;
        Save(voxels);
        CollectionAssert.AreEqual(before, SavedAssets.At(Path));
        AssertNear(size * 2, SavedMesh.bounds.size);
        Assert.AreSame(before.OfType<Texture>().Single(), before.OfType<Material>().First().mainTexture);
        Assert.IsEmpty(SavedAssets.Dirty);

        Save(Add<KilnTerrain>());
        Assert.AreSame(before[0], SavedMesh);
        Assert.IsEmpty(SavedAssets.At(Path).OfType<Texture>());
    }

    [Test]
    public void AMaterialThatIsAnAssetIsNotCopied()
    {
        var (terrain, own) = (Add<KilnTerrain>(), new Material(Shader.Find("Standard")));
        AssetDatabase.CreateAsset(own, "Assets/Grass.mat");
        var renderer = terrain.GetComponent<MeshRenderer>();
        renderer.sharedMaterial = own;
        Save(terrain, "Replace Component");
        Assert.AreEqual(1, SavedAssets.At(Path).Length);
        Assert.AreSame(own, renderer.sharedMaterial);
    }

    [Test]
    public void ReplacingShowsTheAssetAndUndoBringsTheComponentBack()
    {
        var voxels = Tower();
        var (owner, triangles) = (voxels.gameObject, voxels.TriangleCount);
        voxels.GenerateCollider = true;
        Save(voxels, "Replace Component");
        Assert.IsTrue(voxels == null);
        Assert.AreSame(SavedMesh, owner.GetComponent<MeshFilter>().sharedMesh);
        Assert.AreSame(SavedMesh, owner.GetComponent<MeshCollider>().sharedMesh);
        CollectionAssert.AreEqual(SavedAssets.At(Path).OfType<Material>(), owner.GetComponent<MeshRenderer>().sharedMaterials);
        Assert.AreEqual(0, Engine.Count<Mesh>() + Engine.Count<Material>() + Engine.Count<Texture>());

        Undo.PerformUndo();
        Engine.Frame();
        voxels = owner.GetComponent<KilnVoxels>();
        Assert.AreEqual(triangles, voxels.TriangleCount);
        Assert.AreSame(voxels.Mesh, owner.GetComponent<MeshFilter>().sharedMesh);
        Assert.IsFalse(owner.GetComponent<MeshRenderer>().sharedMaterials.Any(EditorUtility.IsPersistent));
    }

    [Test]
    public void TheSavedMeshHasTheComponentsLightmapUVs()
    {
        var terrain = Add<KilnTerrain>();
        terrain.GenerateLightmapUVs = true;
        Save(terrain, "Replace Component");
        LightmapTests.AssertUnwrapped(SavedMesh);
    }

    [Test]
    public void AFailureSaysWhyAndChangesNothing()
    {
        var terrain = Add<KilnTerrain>();
        Save(terrain);
        var before = SavedMesh.vertices;
        terrain.Description.CellSize = 0;
        Save(terrain, "Replace Component");
        (terrain.Description.CellSize, terrain.GenerateLightmapUVs, terrain.Lightmap.Resolution) = (2, true, 0);
        Save(terrain);
        terrain.GenerateLightmapUVs = false;
        CollectionAssert.AreEqual(before, SavedMesh.vertices);

        var other = new Material(Shader.Find("Standard"));
        AssetDatabase.CreateAsset(other, Path);
        Save(terrain);
        Assert.IsTrue(other != null && terrain != null);
        var causes = new[] { "cell_size", "resolution", "holds a Material" };
        CollectionAssert.AreEqual(causes, SavedAssets.Dialogs.Select(text => causes.Single(text.Contains)));
    }

    [Test]
    public void CancellingSavesNothing()
    {
        using var inspector = new Inspector(Add<KilnTerrain>());
        inspector.Click("Save as Asset...");
        Assert.IsEmpty(SavedAssets.Files);
    }

    KilnVoxels Tower()
    {
        var voxels = Add<KilnVoxels>();
        voxels.File = VoxAsset.Create(Fixtures.Tower(), "tower.vox");
        AssetDatabase.CreateAsset(voxels.File, "Assets/Source.asset");
        voxels.Rebuild();
        return voxels;
    }

    static void Save(KilnBehaviour component, string option = null)
    {
        using var inspector = new Inspector(component);
        if (option != null) inspector.Set(option, true);
        SavedAssets.Chosen = Path;
        inspector.Click("Save as Asset...");
    }
}

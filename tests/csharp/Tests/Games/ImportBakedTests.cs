using System.Linq;
using Meshkiln;
using Meshkiln.Editor;
using Meshkiln.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>Thickness and occlusion, on their way into Unity's meshes.</summary>
public class ImportBakedTests : ImportTest
{
    const string House = "Assets/house.mpd";

    [TestCase(ModelLayout.Hierarchy, false)]
    [TestCase(ModelLayout.OneMesh, false)]
    [TestCase(ModelLayout.Submodels, false)]
    [TestCase(ModelLayout.Instances, false)]
    [TestCase(ModelLayout.Hierarchy, true)]
    public void OneTickFillsUV2OfEveryMesh(ModelLayout layout, bool optimize)
    {
        Drop(House, OptimizeTests.House);
        Vector2[][] Shades(bool bake)
        {
            var import = Apply<LDrawImporter>(House, it =>
            {
                (it.Layout, it.Readable, it.Description.Optimize, it.Description.Bake) = (layout, true, optimize, bake);
                it.Description.Optimization.LodCount = 2;
            });
            AssertClean(import);
            return All<Mesh>(import).Select(mesh => mesh.uv3).ToArray();
        }

        Assert.IsEmpty(Shades(bake: false).SelectMany(shades => shades).ToArray());
        var meshes = Shades(bake: true);
        Assert.IsNotEmpty(meshes);
        foreach (var shades in meshes)
        {
            // In LDraw units, though the importer's scale is 0.018.
            Assert.AreEqual(5f, shades.Select(it => it.x).OrderBy(it => it).ElementAt(shades.Length / 2), 3f);
            Assert.Greater(shades.Max(it => it.y), 0.5f);
            Assert.Less(shades.Min(it => it.y), 0.01f);
        }
    }
}

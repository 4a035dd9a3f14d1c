using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>Real files, from the folder that MESHKILN_CORPUS names, against its tables.</summary>
public class CorpusTests : EngineTest
{
    const string XWing = "30051-1-x-wing-fighter-mini.mpd";

    internal static string InCorpus(string path)
    {
        var corpus = Environment.GetEnvironmentVariable("MESHKILN_CORPUS");
        if (string.IsNullOrEmpty(corpus)) Assert.Ignore("MESHKILN_CORPUS is not set");
        return Path.Combine(corpus, path);
    }

    internal static Func<string, float> Row(string table, string file)
    {
        var rows = File.ReadAllLines(InCorpus(table)).Select(line => line.Split('\t')).ToArray();
        var row = rows.Single(cells => cells[0] == file);
        return column => float.Parse(row[Array.IndexOf(rows[0], column)], CultureInfo.InvariantCulture);
    }

    [Test]
    public void TheXWingReachesMeshObjects()
    {
        var (expected, path) = (Row("ldraw/models.tsv", XWing), InCorpus($"ldraw/models/{XWing}"));
        var unscaled = new LDrawDesc { Scale = 1 };
        using var library = new LDrawLibrary(InCorpus("ldraw/complete.zip"));
        using var scene = new KilnScene();
        scene.LoadLDraw(path, library, unscaled);
        using var model = Kiln.Instantiate(scene);
        Assert.AreEqual(expected("parts"), model.Root.GetComponentsInChildren<MeshFilter>().Length);
        Assert.Less(model.Meshes.Count, expected("parts") / 2);

        var component = Add<KilnLDraw>();
        var zip = File.ReadAllBytes(InCorpus("ldraw/complete.zip"));
        component.File = Keep(LDrawAsset.Create(File.ReadAllBytes(path), XWing, zip));
        component.Description = unscaled;
        component.Rebuild();

        var oneLine = Keep(Kiln.LDraw(path, library, unscaled));
        foreach (var corners in new[] { Measure.Corners(model.Root), Measure.Corners(oneLine), Measure.Corners(component.Mesh) })
        {
            Assert.AreEqual(expected("triangles") * 3, corners.Length);
            Assert.AreEqual(1, Measure.Volume(corners) / expected("volume"), 0.002);
            // The table has LDraw's axes, in which Y points down.
            AssertNear(new Vector3(expected("min_x"), -expected("max_y"), expected("min_z")), Measure.Min(corners), 0.02f);
            AssertNear(new Vector3(expected("max_x"), -expected("min_y"), expected("max_z")), Measure.Max(corners), 0.02f);
        }
    }

    [TestCase("treehouse.vox")]
    [TestCase("test_multiple_model_scene.vox")]
    public void AVoxFileHasItsFacesAndItsVolume(string file)
    {
        var (expected, path) = (Row("vox/expected.tsv", file), InCorpus($"vox/{file}"));
        using var scene = new KilnScene();
        scene.LoadVox(path);
        using var model = Kiln.Instantiate(scene);
        var oneLine = Keep(Kiln.Vox(File.ReadAllBytes(path)));
        foreach (var corners in new[] { Measure.Corners(model.Root), Measure.Corners(oneLine) })
        {
            Assert.AreEqual(expected("faces") * 6, corners.Length);
            Assert.AreEqual(expected("voxels"), Measure.Volume(corners), 0.5);
        }
    }
}

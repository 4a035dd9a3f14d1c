using System;
using System.Linq;
using System.Threading;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

public class InspectorTests : EngineTest
{
    [Test]
    public void AnEditReachesAllThatAreSelectedAndUndoTakesItBack()
    {
        var (first, second) = (Add<KilnTerrain>(), Add<KilnTerrain>());
        using var inspector = new Inspector(first, second);
        inspector.Set("Description.Rows", 2);
        Assert.IsFalse(inspector.WantsRepaint);
        Session.Tick();
        Assert.IsTrue(inspector.WantsRepaint);
        CollectionAssert.IsSubsetOf(new[] { "Triangles: 200", "Vertices: 156", "[Save as Asset...]" }, inspector.Look());
        Assert.IsFalse(inspector.WantsRepaint);

        Undo.PerformUndo();
        Session.Tick();
        CollectionAssert.Contains(inspector.Look(), "Triangles: 2,500");
    }

    [Test]
    public void EachFieldIsDrawnOnceWithTheGeneratorsOwnFirst()
    {
        using var inspector = new Inspector(Add<KilnTerrain>());
        CollectionAssert.DoesNotContain(inspector.Look(), "Lightmap");
        inspector.Set("GenerateLightmapUVs", true);
        var own = typeof(TerrainDesc).GetFields().Select(field => $"Description.{field.Name}");
        var fields = own.Concat(typeof(KilnBehaviour).GetFields().Select(field => field.Name));
        CollectionAssert.AreEqual(fields, inspector.Look().TakeWhile(control => !control.StartsWith("Triangles")));
    }

    [Test]
    public void FieldsThatAReferenceOverridesAreHidden()
    {
        var pipe = Add<KilnPipe>();
        using var pipes = new Inspector(pipe);
        pipes.Set("StartPort", pipe.transform);
        CollectionAssert.DoesNotContain(pipes.Look(), "Description.Start");
        CollectionAssert.Contains(pipes.Look(), "Description.End");

        using var voxels = new Inspector(Add<KilnVoxels>());
        var sources = new[] { "Grid", "FileDescription.Greedy" };
        Assert.AreEqual("Grid", voxels.Look().Intersect(sources).Single());
        voxels.Set("File", Keep(VoxAsset.Create(Fixtures.Tower(), "tower.vox")));
        Assert.AreEqual("FileDescription.Greedy", voxels.Look().Intersect(sources).Single());
    }

    [Test]
    public void AnErrorShowsUntilARebuildSucceeds()
    {
        var surface = Add<KilnSurface>();
        using var inspector = new Inspector(surface);
        surface.Description.Formula = "x + nothing";
        ExpectLog(LogType.Error, "nothing");
        inspector.Click("Rebuild");
        StringAssert.Contains("nothing", inspector.Look().Single(control => control.StartsWith("Error")));
        surface.Description.Formula = "x";
        inspector.Click("Rebuild");
        Assert.IsFalse(inspector.Look().Any(control => control.StartsWith("Error")));
        surface.enabled = false;
        CollectionAssert.IsSubsetOf(new[] { "[Rebuild]", "[Save as Asset...]" }, inspector.Look());
    }

    [Test]
    public void ABackgroundBuildReachesTheInspectorWithoutFurtherInput()
    {
        var terrain = Add<KilnTerrain>();
        using var inspector = new Inspector(terrain);
        inspector.Set("BuildInBackground", true);
        inspector.Set("Description.Rows", 2);
        var wantsRepaint = SpinWait.SpinUntil(() =>
        {
            Session.Tick();
            return inspector.WantsRepaint;
        }, TimeSpan.FromMinutes(1));
        Assert.IsTrue(wantsRepaint);
        CollectionAssert.Contains(inspector.Look(), "Triangles: 100");
    }

    [Test]
    public void AWarningShows()
    {
        var surface = Add<KilnSurface>();
        using var inspector = new Inspector(surface);
        inspector.Set("Description.Formula", "sqrt(x)");
        ExpectLog(LogType.Warning, ".");
        Session.Tick();
        CollectionAssert.Contains(inspector.Look(), $"Warning: {surface.Warnings.Single()}");
    }

    [Test]
    public void APreviewMovesASurfaceUntilItIsDeselected()
    {
        var surface = Add<KilnSurface>();
        using (var inspector = new Inspector(surface))
        {
            inspector.Set("Description.Formula", "t");
            inspector.Set("Preview Motion", true);
            for (var seconds = 1; seconds <= 3; seconds++)
            {
                EditorApplication.timeSinceStartup++;
                Session.Tick();
                Assert.AreEqual(seconds, surface.Mesh.bounds.max.y, 1e-5);
            }
        }
        EditorApplication.timeSinceStartup++;
        Session.Tick();
        Assert.AreEqual((0f, 0f), (surface.Mesh.bounds.max.y, surface.Description.Time));
    }
}

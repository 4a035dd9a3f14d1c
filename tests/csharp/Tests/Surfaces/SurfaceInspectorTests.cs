using System;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

/// <summary>The stand-in fails an edit that is not recorded as a prefab's override.</summary>
public class SurfaceInspectorTests : EngineTest
{
    const string Formula = "Description.Formula";

    [TestCase(SurfaceKind.Height, "Time CellsX CellsZ SizeX SizeZ Upright")]
    [TestCase(SurfaceKind.Parametric, "Time Cells U Cells V URange VRange")]
    [TestCase(SurfaceKind.Implicit, "Time CellsX CellsY CellsZ SizeX SizeY SizeZ")]
    [TestCase(SurfaceKind.Displacement, "Time")]
    public void OnlyTheKindsFieldsShow(SurfaceKind kind, string fields)
    {
        var surface = Add<KilnSurface>();
        (surface.Description.Kind, surface.Description.Formula) = (kind, "1");
        using var inspector = new Inspector(surface);
        var shown = string.Join(" ", inspector.Look().TakeWhile(it => it != "GenerateCollider")).Replace("Description.", "");
        Assert.AreEqual($"Preset Kind {(kind == SurfaceKind.Displacement ? "Source " : "")}Formula {fields} ColliderInterval", shown);
    }

    [Test]
    public void TheDefaultsOfAAndBShowAsTheBuildTakesThem()
    {
        var surface = Add<KilnSurface>();
        using var inspector = new Inspector(surface);
        CollectionAssert.AreEqual(new[] { "a = 0.8", "b = 0.1" }, Parameters(inspector));
        Assert.AreEqual((0.8 + 0.1) / 4, surface.Mesh.bounds.max.y, 1e-6);
        inspector.Set("b", 3.2f);
        Session.Tick();
        Assert.AreEqual(1, surface.Mesh.bounds.max.y, 1e-6);
        CollectionAssert.Contains(Parameters(inspector), "b = 3.2 in Description.Parameters.Array.data[0].Value");
        Undo.PerformUndo();
        Session.Tick();
        Assert.AreEqual(0.225, surface.Mesh.bounds.max.y, 1e-6);
    }

    [Test]
    public void TypingLeavesOnlyTheNamesInUseAndThoseThatWereTuned()
    {
        var surface = Add<KilnSurface>();
        using var inspector = new Inspector(surface);
        inspector.Set(Formula, "Lift");
        inspector.Set("lift", 4f);
        const string typed = "x*steepness + t";
        for (var length = 1; length <= typed.Length; length++) inspector.Set(Formula, typed.Substring(0, length));
        Session.Tick();
        Assert.AreEqual(0.5, surface.Mesh.bounds.max.y, 1e-6);
        CollectionAssert.AreEqual(new[] { ("lift", 4f), ("steepness", 1f) }, surface.Description.Parameters.Select(it => (it.Name, it.Value)));
        StringAssert.StartsWith("steepness = 1 ", Parameters(inspector).Single());

        inspector.Set(Formula, "other");
        Undo.PerformUndo();
        Assert.AreEqual((typed, "steepness"), (surface.Description.Formula, surface.Description.Parameters.Last().Name));
    }

    [Test]
    public void AnErrorStandsBeneathTheFormulaAndTheFieldsStay()
    {
        using var inspector = new Inspector(Add<KilnSurface>());
        inspector.Set(Formula, "a*x^2 + b*(");
        ExpectLog(LogType.Error, "column");
        Session.Tick();
        var controls = inspector.Look();
        Assert.AreEqual(controls.Single(it => it.StartsWith("Error")), controls[Array.IndexOf(controls, Formula) + 1]);
        Assert.AreEqual(2, Parameters(inspector).Length);
    }

    [Test]
    public void SeveralSurfacesAreEditedByName()
    {
        var (first, second) = (Add<KilnSurface>(), Add<KilnSurface>());
        first.Description = new SurfaceDesc { Formula = "p + 10q" }.Set("P", 1).Set("q", 2);
        second.Description = new SurfaceDesc { Formula = "p + 10q + 100r" }.Set("q", 2).Set("p", 3);
        using var inspector = new Inspector(first, second);
        CollectionAssert.AreEqual(new[] { "p = -", "q = 2", "r = -" }, Parameters(inspector));
        inspector.Set("p", 5f);
        inspector.Set("r", 7f);
        Session.Tick();
        Assert.AreEqual((25f, 725f), (first.Mesh.bounds.max.y, second.Mesh.bounds.max.y));
        Assert.AreEqual(2, first.Description.Parameters.Count);
    }

    [Test]
    public void TheMenuHasEveryPresetAndUndoTakesOneBack()
    {
        var surface = Add<KilnSurface>();
        using var inspector = new Inspector(surface);
        var chosen = new[] { "Bowl", "Ripple", "Waves", "Torus", "M\u00f6bius Strip", "Gyroid" }.Select(name =>
        {
            inspector.Set("Preset", name);
            return surface.Description.Formula;
        }).ToArray();
        var presets = typeof(SurfacePresets).GetMethods().Where(it => it.IsStatic);
        CollectionAssert.AreEquivalent(presets.Select(it => ((SurfaceDesc)it.Invoke(null, null)).Formula), chosen);
        Undo.PerformUndo();
        Session.Tick();
        Assert.AreEqual(256 * 8 * 2, surface.TriangleCount);
    }

    [Test]
    public void AnImplicitSurfacesBoxFollowsTheMouse()
    {
        var surface = Add<KilnSurface>();
        var desc = surface.Description;
        desc.Kind = SurfaceKind.Implicit;
        using var inspector = new Inspector(surface);
        inspector.Drag(Vector3.right / 2, Vector3.right);
        inspector.Drag(-Vector3.up / 2, -Vector3.up * 2);
        inspector.Drag(Vector3.forward / 2, Vector3.forward * 3);
        Assert.AreEqual((2f, 4f, 6f), (desc.SizeX, desc.SizeY, desc.SizeZ));
    }

    [Test]
    public void AParametricSurfacesEdgesFollowTheMouse()
    {
        var surface = Add<KilnSurface>();
        surface.Description = new SurfaceDesc { Kind = SurfaceKind.Parametric, Formula = "(2u, 0, v)", CellsX = 2, CellsZ = 2 };
        (surface.Description.URange, surface.Description.VRange) = (new Vector2(0, 4), new Vector2(0, 8));
        using var inspector = new Inspector(surface);
        inspector.Drag(new Vector3(2, 0, 0), new Vector3(2, 0, -4));
        inspector.Drag(new Vector3(3, 0, 8), new Vector3(3, 0, 4));
        inspector.Drag(new Vector3(0, 0, -2), new Vector3(2, 0, -2));
        inspector.Drag(new Vector3(8, 0, 0), new Vector3(10, 0, 0));
        Session.Tick();
        AssertNear(new Vector3(2, 0, -4), surface.Mesh.bounds.min, 1e-3f);
        AssertNear(new Vector3(10, 0, 4), surface.Mesh.bounds.max, 1e-3f);
    }

    static string[] Parameters(Inspector inspector) => inspector.Look().Where(it => it.Contains(" = ")).ToArray();
}

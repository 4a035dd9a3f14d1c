using System.IO;
using System.Linq;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

public class BrickWindowTests : BrickTest
{
    const string Level = "1 0 0 0 1 0 0 0 1";

    static KilnBricks Model => Engine.Objects.OfType<KilnBricks>().Single();

    static GameObject Ghost => Engine.Objects.OfType<GameObject>().SingleOrDefault(it => it.name == "Ghost" && it.activeSelf);

    [SetUp]
    public void OpenTheWindow()
    {
        Menus.Click("Window/Meshkiln/Brick Builder");
        Keep(Windows.Open);
    }

    [Test]
    public void APartIsFoundPlacedSnappedTurnedAndUndone()
    {
        CollectionAssert.Contains(Windows.Look(), "[Export MPD...]");
        Windows.Set("New");
        Model.transform.localPosition = Vector3.zero;
        Assert.IsFalse(Click(0, 0) || HandleUtility.HasDefaultControl, "Unity's tools work until one is chosen");
        Windows.Set("Search", "brick 2x4");
        Windows.Set(Tiles().First());
        Windows.InScene(EventType.MouseMove, 1.1f * Stud, -0.2f * Stud);
        AssertNear(new Vector3(Stud, Brick, 0), Ghost.transform.position);
        Assert.Less(Ghost.GetComponent<MeshRenderer>().sharedMaterial.color.a, 1);
        Assert.AreEqual(0, Model.Builder.ItemCount);
        CollectionAssert.IsEmpty(Session.Save());
        Assert.IsFalse(Windows.InScene(EventType.MouseDown, 0, 0, alt: true), "Alt orbits the view");
        Assert.IsTrue(Click(1.1f * Stud, -0.2f * Stud) && HandleUtility.HasDefaultControl);

        Windows.Set("Blue (1)");
        Windows.Set("Step", 2);
        Windows.InScene(EventType.KeyDown, 2.1f * Stud, 0.1f * Stud, KeyCode.RightArrow);
        var ghost = Ghost.transform.position;
        Click(2.1f * Stud, 0.1f * Stud);
        CollectionAssert.AreEqual(
            new[] { $"1 4 20 -24 0 {Level} brick-2x4.dat", "1 1 40 -48 0 0 0 1 0 1 0 -1 0 0 brick-2x4.dat" }, LinesOf(Model.Builder));
        AssertNear(ghost, PartsOf(Model)[1].transform.position);
        Assert.AreEqual((4, 1), (Model.Builder.GetConnections(PartsOf(Model)[1].Item).Single().Studs, PartsOf(Model)[1].Step));

        Undo.PerformUndo();
        CollectionAssert.Contains(Windows.Look(), "Brick Model: 1 placed");
        Windows.InScene(EventType.KeyDown, 0, 0, KeyCode.Escape);
        Assert.IsFalse(Ghost != null || Tools.hidden || Click(0, 0));
    }

    [Test]
    public void TheGroundHasAGridAndNoRoomInsideAPart()
    {
        Windows.Set("New");
        (Model.transform.localPosition, Model.transform.localScale) = (new Vector3(10, 3, 0), Vector3.one * 2);
        Engine.Inspect(Model, () => Model.Description.Gap = 0.5f);
        Choose("brick 1x1");
        Click(10 + 0.2f * Stud, 0.2f * Stud);
        Choose("brick 2x4");
        Windows.InScene(EventType.MouseMove, 10 - 2 * Stud, 0);
        Assert.IsNull(Ghost);
        Click(10 - 2 * Stud, 0);
        Click(10 - 4 * Stud, 0);
        CollectionAssert.AreEqual(new[] { $"1 4 10 -24 10 {Level} brick-1x1.dat", $"1 4 -40 -24 0 {Level} brick-2x4.dat" }, LinesOf(Model.Builder));
    }

    [Test]
    public void AnOpenedFileIsMovedPaintedErasedAndExported()
    {
        InstallLibrary();
        EditorUtility.Picked = Write(Path.Combine(Machine, "yard.mpd"), Utf8(Yard));
        Windows.Set("Open...");
        Model.transform.localPosition = Vector3.zero;
        Windows.Set("Move");
        Click(0, 0);
        Click(-10 * Stud, 0);
        Windows.Set("Paint");
        Click(-10 * Stud, 0);
        Windows.Set("Submodel", "post.ldr");
        Windows.Set("Erase");
        Click(Stud, 0);
        EditorUtility.Picked = Exported;
        Windows.Set("Export MPD...");
        var expected = Yard.Replace("1 2 0 -24.0", "1 4 -200 -24.0").Replace($"1 16 10 -48 0 {Level} tile-1x2.dat\n", "");
        Assert.AreEqual(expected, ReadExported());
    }

    [Test]
    public void OnlyTheTilesInViewAreDrawn()
    {
        var parts = Enumerable.Range(1000, 700).Select(number => ($"ldraw/parts/{number}.dat", $"0 Wedge {number}\n0 !LDRAW_ORG Part\n"));
        Write(Downloaded, Zip(Library.Concat(parts).ToArray()));
        Windows.Set("New");
        Windows.Set("Category", "Wedge");
        Assert.That(Tiles().Length, Is.InRange(20, 32));
        Windows.Set("Scroll", new Vector2(0, 100 * 96));
        Assert.AreEqual("Wedge 1400 (1400.dat)", Tiles()[0]);
        Windows.Set("Search", "no such part");
        CollectionAssert.Contains(Windows.Look(), "Part: None matches");
    }

    [Test]
    public void AThumbnailShowsThePartUprightInTheChosenColour()
    {
        Windows.Set("New");
        Windows.Set("Search", "cone");
        Windows.Set("Blue (1)");
        var tile = Tiles().Single();
        var pixels = Gui.Pictures[tile];
        int Blue(int row) => pixels.Skip(96 * row).Take(96).Count(it => it.b > 2 * it.r);
        Assert.Greater(Blue(30), 1.2 * Blue(75));
        Assert.Greater(Blue(75), 10);

        using var scene = new KilnScene();
        Object.DestroyImmediate(Kiln.Thumbnail(scene));
        foreach (var side in new[] { -1, 0, 129, int.MaxValue }) AssertFails(ErrorCode.InvalidArgument, "side", () => Kiln.Thumbnail(scene, side));
    }

    [Test]
    public void TheWindowOutlivesItsModelAndItsLibrary()
    {
        Windows.Set("New");
        Choose("brick 1x1");
        Windows.InScene(EventType.MouseMove, 0, 0);
        Engine.Inspect(Model, () => Model.Description.StudLogos = true);
        Windows.InScene(EventType.MouseMove, 0, 0);
        Assert.IsTrue(Ghost.GetComponent<MeshFilter>().sharedMesh != null && Tiles().Length > 0);
        Object.DestroyImmediate(Model.gameObject);
        Assert.IsFalse(Click(0, 0));
        StringAssert.StartsWith("Info: Select a brick model", Windows.Look().Last());
        Assert.AreEqual(1, Engine.Objects.Count, "the window");
    }

    static string[] Tiles() => Windows.Look().Where(it => it != null && it.EndsWith(".dat)")).ToArray();

    static bool Click(float x, float z) => Windows.InScene(EventType.MouseDown, x, z);

    static void Choose(string query)
    {
        Windows.Set("Search", query);
        Windows.Set(Tiles().First());
    }
}

using System.IO;
using System.Linq;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

public class BrickComponentTests : BrickTest
{
    static KilnBricks Only => Engine.Objects.OfType<KilnBricks>().Single();

    [Test]
    public void ItDrawsWhatTheLoaderDoesWithMirrorsAndShear()
    {
        var model = NewModel(Yard);
        AssertShows(Utf8(Yard), model.gameObject);
        model.ReadObjects();
        Assert.AreEqual((Yard, false), (TextOf(model.Builder), model.Builder.CanUndo));
    }

    [TestCase(false)]
    [TestCase(true)]
    public void ItFollowsRandomEditsOfEitherSide(bool isPlaying)
    {
        Engine.IsPlaying = isPlaying;
        var (model, random) = (NewModel(Yard), new System.Random(5));
        model.Builder.RefusesCollisions = false;
        for (var edit = 0; edit < 60; edit++)
        {
            var (builder, parts) = (model.Builder, PartsOf(model));
            var (part, other) = (parts[random.Next(parts.Length)], parts[random.Next(parts.Length)]);
            var pose = At(edit * Stud, random.Next(4) * Brick, 0) * Matrix4x4.Rotate(Quaternion.Euler(0, 90 * random.Next(4), 0));
            var kind = parts.Length < 3 ? 0 : random.Next(9);
            if (kind == 0) builder.Add("brick-1x1.dat", 14, pose);
            if (kind == 1) builder.SetPose(part.Item, pose);
            if (kind == 2) builder.SetColor(part.Item, random.Next(5));
            if (kind == 3) builder.Remove(part.Item);
            if (kind == 4) builder.Undo();
            if (kind == 5) part.transform.localPosition += Vector3.forward;
            if (kind == 6) Copy(part, model.transform).transform.localPosition += Vector3.up;
            if (kind == 7 && !other.transform.IsChildOf(part.transform)) part.transform.SetParent(other.transform, false);
            if (kind == 8) part.Color = 25;
            if (kind >= 5) model.ReadObjects();
            Session.Tick();
            Assert.AreEqual(builder.ItemCount, PartsOf(model).Length, $"edit {edit}");
            if (edit % 20 == 19) AssertShows(builder.Save(), model.gameObject);
        }
        DestroyWhatWasMade();
        Engine.Frame();
    }

    [Test]
    public void AnEditTouchesOnlyItsOwnObjectAndPartsShareMeshesAndMaterials()
    {
        var model = NewModel();
        var items = Enumerable.Range(0, 20).Select(i => model.Builder.Add("brick-1x1.dat", i % 2, At(i * Stud, 0, 0))).ToArray();
        Session.Tick();
        Assert.AreEqual((1, 2), (Engine.Count<Mesh>(), Engine.Count<Material>()));
        var (before, steps) = (PartsOf(model), Undo.Count);
        model.Builder.SetPose(items[7], At(0, 0, 5));
        Session.Tick();
        CollectionAssert.AreEqual(before, PartsOf(model));
        Assert.AreEqual(steps + 2, Undo.Count, "the part and its transform");
        Assert.AreSame(before[7], model.Pick(Above(0, 5)));
    }

    [Test]
    public void UnitysUndoTakesBackEachEditAndRecordsNothingItself()
    {
        var model = NewModel(Yard);
        var states = new System.Collections.Generic.Stack<string[]>();
        void Do(System.Action<BrickBuilder> edit)
        {
            states.Push(LinesOf(model.Builder));
            Undo.IncrementCurrentGroup();
            edit(model.Builder);
            Session.Tick();
            Undo.Flush();
        }
        Do(it => it.Remove(it.GetItems()[1]));
        Do(it => it.Add("brick-1x1.dat", 14, At(-9, 0, 0)));
        Do(it => it.SetColor(it.GetItems()[0], 1));
        Do(it => it.SetPose(it.GetItems()[0], At(0, 9, 0)));
        while (states.Count > 0)
        {
            Undo.PerformUndo();
            var steps = Undo.Count;
            Session.Tick();
            CollectionAssert.AreEquivalent(states.Pop().Select(Short), LinesOf(model.Builder).Select(Short));
            Assert.AreEqual(steps, Undo.Count, "a new step would lose the redo");
        }
        AssertShows(Utf8(Yard), model.gameObject);
    }

    [Test]
    public void UndoingAnOpenOrAnEnterBringsBackTheWholeModel()
    {
        var model = NewModel(Yard);
        model.Load(Utf8($"1 4 {Here} wheel-2x2.dat"), "other.ldr");
        Undo.PerformUndo();
        Session.Tick();
        Assert.AreEqual(Yard, TextOf(model.Builder));

        Undo.IncrementCurrentGroup();
        model.Builder.Enter("post.ldr");
        Session.Tick();
        Assert.AreEqual(2, PartsOf(model).Length);
        Undo.PerformUndo();
        Session.Tick();
        Assert.AreEqual(("yard.ldr", Yard), (model.Builder.Submodel, TextOf(model.Builder)));
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AnEditInsideASubmodelShowsInItsPlacements(bool withAFrameAndAReload)
    {
        var model = NewModel(Yard);
        model.Builder.Enter("post.ldr");
        if (withAFrameAndAReload) Session.Tick();
        if (withAFrameAndAReload) Session.ReloadScripts();
        model.Builder.SetColor(model.Builder.GetItems()[0], 14);
        model.Builder.Enter("");
        Session.Tick();
        AssertShows(Utf8(Yard.Replace("1 70", "1 14")), model.gameObject);
    }

    [TestCase("reload")]
    [TestCase("copy")]
    [TestCase("play")]
    [TestCase("play without reloads")]
    [TestCase("build")]
    [TestCase("disable")]
    public void TheModelLastsThrough(string what)
    {
        var model = NewModel(Yard);
        model.Builder.AddComment("later");
        model.Builder.Add("brick-1x1.dat", 14, At(-9, 0, 0));
        var text = TextOf(model.Builder);
        CollectionAssert.IsEmpty(Session.Save());
        if (what == "reload") Session.ReloadScripts();
        if (what == "copy") Keep(Object.Instantiate(model.gameObject));
        if (what == "copy") Object.DestroyImmediate(model.gameObject);
        if (what.StartsWith("play")) Session.EnterPlayMode(what == "play", what == "play");
        if (what == "build") Session.BuildAndRun();
        if (what == "disable") model.enabled = false;
        if (what == "disable") Assert.AreEqual(0, Engine.Count<Mesh>());
        Only.enabled = true;
        Session.Tick();
        Assert.AreEqual((text, false), (TextOf(Only.Builder), Only.Builder.CanUndo));
        AssertShows(Utf8(text), Only.gameObject);
        Object.DestroyImmediate(Only.gameObject);
        Engine.Frame();
    }

    [Test]
    public void ABuildTakesThePartsThatItUsesFromTheInstalledLibrary()
    {
        InstallLibrary();
        Session.Tick();
        Menus.Click("GameObject/Meshkiln/Brick Model");
        Only.Builder.Add("a.dat", 4, At(0, 0, 0));
        Session.Tick();
        Session.BuildAndRun();
        Directory.Delete(Usual, recursive: true);
        var shown = new Picture(Only.gameObject);
        Assert.AreEqual((4, "Rust"), (shown.Triangles, shown.Shapes[0].Material));
        Object.DestroyImmediate(Only.gameObject);
        Engine.Frame();
    }

    [Test]
    public void AMaterialOfTheUsersRecoloursAPartUntilTheBuilderDoes()
    {
        var model = NewModel(Yard);
        var (part, paint) = (PartsOf(model)[0], Keep(new Material(Shader.Standard) { color = new Color(1, 0.82f, 0.1f, 1) }));
        var renderer = part.GetComponent<MeshRenderer>();
        renderer.sharedMaterial = paint;
        Edited();
        Assert.AreEqual(Yard.Replace("1 2 0", "1 14 0"), TextOf(model.Builder));
        model.Builder.SetPose(part.Item, At(0, 9, 0));
        Session.Tick();
        Session.ReloadScripts();
        Session.Tick();
        Assert.AreSame(paint, renderer.sharedMaterial);
        model.Builder.SetColor(part.Item, 1);
        Session.Tick();
        Assert.AreEqual("Blue", renderer.sharedMaterial.name);
    }

    [Test]
    public void AMissingPartIsReportedOnceAndKept()
    {
        var text = $"0 FILE m.ldr\n1 4 {Here} 3001.dat\n1 4 9 9 9 1 0 0 0 1 0 0 0 1 3001.dat\n";
        ExpectLog(LogType.Warning, "3001.dat");
        var model = NewModel(text);
        Edited();
        Assert.AreEqual(text, TextOf(model.Builder));
        foreach (var part in PartsOf(model)) Object.DestroyImmediate(part.gameObject);
        Edited();
        Assert.AreEqual(0, model.Builder.ItemCount);
    }

    [Test]
    public void AFaultIsReportedOnceAndLosesNothing()
    {
        var model = NewModel(Yard);
        ExpectLog(LogType.Error, "Zip is empty");
        using var inspector = new Inspector(model);
        CollectionAssert.DoesNotContain(inspector.Look(), "Description.Scale");
        inspector.Set("PartsFrom", BrickSource.Zip);
        Session.Tick();
        Edited();
        CollectionAssert.Contains(inspector.Look(), "Error: Parts From is Zip, and Zip is empty");
        inspector.Set("PartsFrom", BrickSource.BuiltIn);
        Session.Tick();

        ExpectLog(LogType.Error, "is flat");
        PartsOf(model)[0].transform.localScale = Vector3.zero;
        Edited();
        PartsOf(model)[0].transform.localScale = Vector3.one;
        Edited();
        AssertFails(ErrorCode.Parse, "bad.ldr", () => model.Load(Utf8("PK\x03\x04"), "bad.ldr"));
        Assert.AreEqual(((string)null, Yard), (model.Error, TextOf(model.Builder)));
    }

    static string Short(string line) => line.Replace("-24.0", "-24");
}

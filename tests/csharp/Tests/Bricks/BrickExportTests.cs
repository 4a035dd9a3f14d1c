using System.IO;
using System.Linq;
using Meshkiln;
using Meshkiln.Editor;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

public class BrickExportTests : BrickTest
{
    const string Entry = "GameObject/Meshkiln/Export as MPD...";

    [TestCase(0.018f)]
    [TestCase(0.0004f)]
    public void AnImportThatWasOnlyPlacedComesOutAsItWentIn(float scale)
    {
        Drop("Assets/yard.mpd", Yard);
        var placed = Keep(Duplicate.Of(Root(Apply<LDrawImporter>("Assets/yard.mpd", it => it.Description.Scale = scale))));
        (placed.transform.localPosition, placed.transform.localRotation) = (new Vector3(9000, 1, 2), Quaternion.Euler(10, 20, 30));
        Assert.AreEqual(Yard, Export(placed));
    }

    [Test]
    public void AnImportKeepsItsCommentsAndOwnPartsThroughEdits()
    {
        var text = Yard + $"1 4 {Here} own.dat\n0 FILE own.dat\n0 !LDRAW_ORG Unofficial_Part\n{Tetrahedron}";
        var placed = Keep(Duplicate.Of(Root(Drop("Assets/yard.mpd", text))));
        Find(placed, "brick-2x4.dat").transform.localPosition += Vector3.right * Stud;
        Object.DestroyImmediate(Find(placed, "brick-1x2.dat").gameObject);
        var expected = text.Replace("1 2 0 -24.0", "1 2 20 -24.0").Replace("1 15 0 -24 90 1 0.5 0 0 1 0 0 0 1 brick-1x2.dat\n", "");
        Assert.AreEqual(expected, Export(placed));
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AHierarchyIsExportedAsItLooksAfterEveryKindOfEdit(bool intoItsFile)
    {
        using var scene = new KilnScene();
        scene.LoadLDraw(Utf8(Yard), "yard.mpd", null, LDrawDesc.ForGames());
        using var model = Kiln.Instantiate(scene);
        var (root, posts) = (model.Root, PartsOf(model.Root.transform).Where(it => it.File == "post.ldr").ToArray());
        Copy(posts[1], root.transform).transform.localRotation = Quaternion.Euler(30, 40, 50);
        Find(root, "brick-1x2.dat").transform.SetParent(posts[0].transform, false);
        Find(root, "brick-1x1.dat").GetComponent<MeshRenderer>().sharedMaterial = model.Materials.Single(it => it.name == "Blue");
        Object.DestroyImmediate(posts[1].transform.GetChild(1).gameObject);
        var group = new GameObject("My\n0 FILE wall").transform;
        group.SetParent(root.transform, false);
        group.localScale = new Vector3(2, 1, 1);
        var first = Copy(Find(root, "brick-2x4.dat"), group);
        Copy(first.transform, group).transform.localPosition += Vector3.up;
        Copy(Find(root, "tile-1x2.dat"), first.transform).transform.localRotation = Quaternion.Euler(0, 30, 0);

        using var builder = new BrickBuilder();
        if (intoItsFile) builder.Load(Utf8(Yard), "yard.mpd");
        Kiln.ReadHierarchy(root.transform, builder);
        AssertShows(builder.Save(), root);
        AssertShows(builder.Save(LDrawFormat.Ldr), root);
        CollectionAssert.Contains(builder.GetSubmodels(), "My 0 FILE wall.ldr");
        Assert.AreEqual(2, builder.StepCount);
    }

    [Test]
    public void ModelsOfTwoScalesKeepTheirSizes()
    {
        using var scene = new KilnScene();
        var root = Add<BoxCollider>().gameObject;
        scene.LoadLDraw(Utf8(Yard), "yard.mpd", null, LDrawDesc.ForGames());
        using var large = Kiln.Instantiate(scene, root.transform);
        scene.LoadLDraw(Utf8(Yard), "yard.mpd", null, new LDrawDesc { Scale = 0.009f });
        using var small = Kiln.Instantiate(scene, root.transform);
        AssertShows(Utf8(Export(root)), root);
    }

    [Test]
    public void PartsOfABrickModelThatShareAParentBecomeASubmodel()
    {
        var model = NewModel(Yard);
        var group = new GameObject("Posts").transform;
        group.SetParent(model.transform, false);
        foreach (var post in PartsOf(model).Where(it => it.File == "post.ldr")) post.transform.SetParent(group, false);
        group.localPosition = Vector3.up;
        Edited();
        var text = Export(model.gameObject);
        StringAssert.StartsWith("0 FILE yard.ldr\n0 // by the gate\n1 2 0 -24.0 0", text);
        StringAssert.Contains("0 FILE Posts.ldr", text);
        AssertShows(Utf8(text), model.gameObject);
        Assert.AreEqual(4, model.Builder.ItemCount, "the model itself stays flat");

        group.localPosition = Vector3.zero;
        AssertShows(Utf8(Export(group.gameObject)), group.gameObject);
    }

    [Test]
    public void WhatHasNoPartsIsRefused()
    {
        Drop("Assets/yard.mpd", Yard);
        var merged = Keep(Duplicate.Of(Root(Apply<LDrawImporter>("Assets/yard.mpd", it => it.Description.Optimize = true))));
        Assert.IsFalse(Menus.IsEnabled(Entry, merged) || Menus.IsEnabled(Entry));
        using var builder = new BrickBuilder();
        AssertFails(ErrorCode.InvalidArgument, "holds no LDraw parts", () => Kiln.ReadHierarchy(merged.transform, builder));

        EditorUtility.Picked = Path.Combine(Machine, "out.txt");
        Menus.Click(Entry, NewModel(Yard).gameObject);
        StringAssert.Contains("must end in .ldr or .mpd", SavedAssets.Dialogs.Single());
    }

    static KilnPart Find(GameObject root, string file) => PartsOf(root.transform).First(it => it.File == file);

    string Export(GameObject root)
    {
        EditorUtility.Picked = Exported;
        Menus.Click(Entry, root);
        CollectionAssert.IsEmpty(SavedAssets.Dialogs);
        return ReadExported();
    }
}

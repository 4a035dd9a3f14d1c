using System;
using System.IO;
using System.Linq;
using System.Text;
using Meshkiln;
using Meshkiln.Editor;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Rendering;

public class ImportLDrawTests : ImportTest
{
    const string Car = "Assets/Models/car.ldr";
    const string Pair = "1 4 100 -50 0 1 0 0 0 1 0 0 0 1 a.dat\n1 1 120 -50 0 1 0 0 0 1 0 0 0 1 a.dat\n";

    /// <summary>The volume in LDraw units of what a build would load.</summary>
    double PackedVolume(AssetImportContext import)
    {
        using var scene = new KilnScene();
        All<LDrawAsset>(import).Single().LoadInto(scene, new LDrawDesc { Scale = 1 });
        CollectionAssert.IsEmpty(scene.GetWarnings());
        using var model = Kiln.Instantiate(scene);
        return Measure.Volume(Measure.Corners(model.Root));
    }

    static double Volume(AssetImportContext import) => Measure.Volume(Measure.Corners(Root(import))) / Math.Pow(0.018, 3);

    [TestCase(false)]
    [TestCase(true)]
    public void AModelStandsOnItsOriginAtAGamesSize(bool asOneMesh)
    {
        InstallLibrary();
        Drop(Car, Pair);
        var import = Apply<LDrawImporter>(Car, it => it.Layout = (ModelLayout)(asOneMesh ? 1 : 0));
        AssertClean(import);
        var corners = Measure.Corners(Root(import));
        AssertNear(new Vector3(-13, 0, -3) * 0.018f, Measure.Min(corners));
        AssertNear(new Vector3(13, 6, 3) * 0.018f, Measure.Max(corners));
        AssertNear(Vector3.zero, Root(import).transform.localPosition, 0);
        Assert.AreEqual(72, Volume(import), 0.01);
        Assert.AreEqual(asOneMesh ? 1 : 2, Root(import).GetComponentsInChildren<MeshFilter>().Length);
        Assert.IsFalse(All<Mesh>(import).Single().isReadable);
        if (asOneMesh) AssertNear(Measure.Min(corners), All<Mesh>(import)[0].bounds.min);
        var drawn = Root(import).GetComponentsInChildren<MeshRenderer>().SelectMany(it => it.sharedMaterials);
        CollectionAssert.AreEquivalent(new[] { "Rust", "Sea" }, drawn.Select(it => it.name).ToArray());
    }

    [Test]
    public void AnotherSizeAndTheFilesOwnOriginCanBeHad()
    {
        InstallLibrary();
        Drop(Car, Pair);
        var import = Apply<LDrawImporter>(Car, it => (it.Description.Scale, it.StandOnOrigin) = (0.0008f, false));
        AssertNear(new Vector3(126, 50, 6) * 0.0008f, Measure.Max(Measure.Corners(Root(import))), 1e-6f);
        StringAssert.Contains("scale", Apply<LDrawImporter>(Car, it => it.Description.Scale = 0).Errors.Single());
    }

    [TestCase(LDrawResolution.Standard, false, 1)]
    [TestCase(LDrawResolution.High, false, 8)]
    [TestCase(LDrawResolution.Standard, true, 27)]
    public void TheAssetKeepsTheResolutionAndLogosOfItsImport(LDrawResolution resolution, bool logos, int tetrahedra)
    {
        InstallLibrary();
        foreach (var (name, size) in new[] { ("stud.dat", 1), ("48/stud.dat", 2), ("stud-logo3.dat", 3) })
            Write(Path.Combine(Usual, "LDraw/p", name), Utf8($"0 BFC CERTIFY\n1 16 0 0 0 {size} 0 0 0 {size} 0 0 0 {size} tetra.dat"));
        Drop(Car, $"0 BFC CERTIFY\n1 4 {Here} stud.dat");
        var import = Apply<LDrawImporter>(Car, it => (it.Description.Resolution, it.Description.StudLogos) = (resolution, logos));
        Assert.AreEqual(36 * tetrahedra, Volume(import), 0.01);
        Assert.AreEqual(36 * tetrahedra, PackedVolume(import), 0.01);
    }

    [Test]
    public void AGapShrinksEachPart()
    {
        InstallLibrary();
        Drop(Car, Pair);
        Assert.AreEqual(2 * 5 * 5 * 5 / 6.0, Volume(Apply<LDrawImporter>(Car, it => it.Description.Gap = 1)), 0.01);
    }

    [Test]
    public void CollidersLightmapUVsAndATemplateAreOptions()
    {
        InstallLibrary();
        var plain = Drop(Car, Pair);
        CollectionAssert.IsEmpty(Root(plain).GetComponentsInChildren<MeshCollider>());
        Assert.IsFalse(All<Mesh>(plain)[0].HasVertexAttribute(VertexAttribute.TexCoord1));
        var template = new Material(Kiln.Material) { renderQueue = 2001 };
        AssetDatabase.CreateAsset(template, "Assets/Plastic.mat");
        var import = Apply<LDrawImporter>(
            Car, it => (it.GenerateColliders, it.GenerateLightmapUVs, it.Template) = (true, true, template));
        var mesh = All<Mesh>(import).Single();
        CollectionAssert.AreEqual(
            new[] { mesh, mesh }, Root(import).GetComponentsInChildren<MeshCollider>().Select(it => it.sharedMesh).ToArray());
        Assert.IsTrue(mesh.isReadable);
        LightmapTests.AssertUnwrapped(mesh);
        Assert.IsTrue(All<Material>(import).All(it => it.renderQueue == 2001));
        CollectionAssert.Contains(import.Artifacts, "Assets/Plastic.mat");

        StringAssert.Contains("resolution", Apply<LDrawImporter>(Car, it => it.Lightmap.Resolution = 0).Errors.Single());
    }

    [Test]
    public void IdsOutliveAnEditAndANewName()
    {
        InstallLibrary();
        var before = Drop(Car, Pair + Tetrahedron);
        var (ids, places) = (before.Objects.ToDictionary(it => it.Key, it => it.Value.name), before.Places.ToArray());
        var after = Drop("Assets/Models/van.ldr", $"1 0x2112233 {Here} b.dat\n{Pair}1 4 0 0 0 -1 0 0 0 1 0 0 0 1 a.dat\n{Tetrahedron}");
        AssertClean(after);
        foreach (var id in ids) Assert.AreEqual(id.Value.Replace("car", "van"), after.Objects[id.Key].name);
        CollectionAssert.IsSubsetOf(places, after.Places.ToArray());

        // Users' scenes hold these.
        CollectionAssert.IsSubsetOf(new[] { "root", "source", "mesh/a.dat", "material/Rust" }, ids.Keys);
        CollectionAssert.AreEquivalent(new[] { "/Model", "/Model/a.dat", "/Model/a.dat (1)" }, places);
    }

    [Test]
    public void MessagesGiveTheAssetAndTheLine()
    {
        InstallLibrary();
        var import = Drop(Car, $"{Pair}1 4 {Here} gone.dat\n3 4 oops");
        Assert.AreEqual(72, Volume(import), 0.01);
        CollectionAssert.AreEqual(new[] { $"{Car}:3:", $"{Car}:4:" }, import.Warnings.Select(it => it.Split(' ')[0]).ToArray());

        import = Drop(Car, $"0 FILE a.ldr\n{Pair}1 4 {Here} a.ldr");
        StringAssert.StartsWith($"{Car}:4:", import.Errors.Single());
        CollectionAssert.AreEquivalent(new[] { "root", "source" }, import.Objects.Keys);
        StringAssert.StartsWith($"{Car}:", Drop(Car, "").Errors.Single());
    }

    [Test]
    public void AModelFollowsTheFilesBesideIt()
    {
        InstallLibrary();
        Assert.AreEqual(1, Drop(Car, $"{Pair}1 4 {Here} Sub\\Door.LDR").Warnings.Count);
        Drop("Assets/Models/sub/DOOR.ldr", $"1 16 {Here} b.dat");
        AssertClean(Imports.Of(Car));
        Assert.AreEqual(72 + 288, Volume(Imports.Of(Car)), 0.01);
        Drop("Assets/Models/b.dat", Tetrahedron);
        Assert.AreEqual(72 + 36, Volume(Imports.Of(Car)), 0.01);

        var last = Imports.Of(Car);
        Drop("Assets/Models/other.ldr", Pair);
        Assert.AreSame(last, Imports.Of(Car));
    }

    [Test]
    public void AFailedImportFollowsTheFilesBesideItToo()
    {
        InstallLibrary();
        Assert.AreEqual(1, Drop(Car, $"1 4 {Here} door.dat").Errors.Count);
        Drop("Assets/Models/Door.dat", $"{Tetrahedron}1 16 {Here} door.dat");
        StringAssert.Contains("door.dat:6", Imports.Of(Car).Errors.Single());
        Drop("Assets/Models/Door.dat", Tetrahedron);
        AssertClean(Imports.Of(Car));
    }

    [Test]
    public void AnImageBesideTheModelIsFollowedAndPacked()
    {
        const string Png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
        InstallLibrary();
        Drop(Car, $"0 !TEXMAP START PLANAR 0 0 0 6 0 0 0 6 0 sign.png\n1 4 {Here} tetra.dat\n0 !TEXMAP END");
        CollectionAssert.IsEmpty(All<Texture2D>(Imports.Of(Car)));
        Drop("Assets/Models/Textures/Sign.png", Convert.FromBase64String(Png));
        AssertClean(Imports.Of(Car));
        using var scene = new KilnScene();
        All<LDrawAsset>(Imports.Of(Car)).Single().LoadInto(scene);
        Assert.AreEqual(1, scene.Info.TextureCount);
    }

    [TestCase(false, "\n", "utf-8")]
    [TestCase(true, "\r\n", "utf-16")]
    [TestCase(true, "\r", "utf-8")]
    public void TheAssetLoadsWithNoLibraryAndNoFolder(bool zipped, string lineEnd, string encoding)
    {
        InstallLibrary(zipped);
        byte[] Saved(string text) => Encoding.GetEncoding(encoding).GetBytes($"\uFEFF{text}".Replace("\n", lineEnd));
        // Each file has a block named door.ldr, and they differ.
        Save("Assets/My Wing.mpd", Saved($"0 FILE main.ldr\n1 16 {Here} door.ldr\n1 16 {Here} trim.ldr\n0 FILE door.ldr\n1 16 {Here} b.dat"));
        var import = Drop("Assets/plane.mpd", Saved(
            $"0 FILE main.ldr\n\t1  4 {Here}\tmy  wing.MPD \n1 1 {Here} door.ldr\n0 file door.ldr\n1 16 {Here} A.DAT\n0 FILE trim.ldr\n{Tetrahedron}"));
        AssertClean(import);
        Assert.AreEqual(288 + 36 + 36, Volume(import), 0.01);
        Directory.Delete(zipped ? Path.GetDirectoryName(Downloaded) : Usual, recursive: true);
        Assert.AreEqual(288 + 36 + 36, PackedVolume(import), 0.01);
    }

    [Test]
    public void NothingOutsideTheModelsFolderIsPacked()
    {
        InstallLibrary();
        Save("Assets/secret.dat", Utf8($"0 hidden\n{Tetrahedron}"));
        var import = Drop(Car, $"{Pair}1 4 {Here} ../secret.dat\n1 4 {Here} {FileUtil.GetPhysicalPath("Assets/secret.dat")}");
        Assert.AreEqual(2, import.Warnings.Count);
        CollectionAssert.AreEqual(new[] { "Assets/Models/a.dat" }, import.Sources.ToArray());
        using var scene = new KilnScene();
        All<LDrawAsset>(import).Single().LoadInto(scene);
        Assert.AreEqual(8, scene.Info.TriangleCount);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void BuiltInBricksImportWithALibraryOrWithout(bool hasLibrary)
    {
        if (hasLibrary) InstallLibrary();
        Save("Assets/Models/wall.ldr", Utf8($"1 16 {Here} brick-2x4.dat"));
        var import = Drop(Car, $"1 4 {Here} wall.ldr");
        AssertClean(import);
        Assert.AreEqual(28 * 0.018, Measure.Max(Measure.Corners(Root(import))).y, 1e-4);
        // A brick is not closed, so its volume depends on the origin.
        import = Apply<LDrawImporter>(Car, it => it.StandOnOrigin = false);
        Assert.AreEqual(1, PackedVolume(import) / Volume(import), 1e-3);
    }

    [Test]
    public void AComponentTakesADroppedFileAndFollowsIt()
    {
        InstallLibrary();
        var component = Add<KilnLDraw>();
        Drags.Drop(Root(Drop("Assets/tower.vox", Fixtures.Tower())), new ModelFieldDrawer(), component, "File");
        Assert.IsNull(component.File);
        Drags.Drop(Root(Drop(Car, Pair)), new ModelFieldDrawer(), component, "File");
        Engine.Frame();
        Assert.AreEqual(8 * 3, component.Mesh.triangles.Length);
        Drop(Car, $"{Pair}1 4 {Here} b.dat");
        Engine.Frame();
        Assert.AreEqual(12 * 3, component.Mesh.triangles.Length);
    }

    [Test]
    public void AGameLoadsAModelAndALibraryFromBytes()
    {
        Engine.IsPlaying = true;
        using var library = new LDrawLibrary(Keep(new TextAsset(Zip(Library))).bytes);
        using var scene = new KilnScene();
        scene.LoadLDraw(Keep(new TextAsset(Pair)).bytes, "car.ldr", library, LDrawDesc.ForGames());
        using var model = Kiln.Instantiate(scene);
        Assert.AreEqual(72, Measure.Volume(Measure.Corners(model.Root)) / Math.Pow(0.018, 3), 0.01);
    }

    [Test]
    public void TheXWingImportsWholeAndItsAssetHoldsJustItsParts()
    {
        const string XWing = "30051-1-x-wing-fighter-mini.mpd";
        var expected = CorpusTests.Row("ldraw/models.tsv", XWing);
        LibraryLocator.Chosen = InCorpus("ldraw/complete.zip");
        var import = Drop($"Assets/{XWing}", File.ReadAllBytes(InCorpus($"ldraw/models/{XWing}")));
        AssertClean(import);
        var corners = Measure.Corners(Root(import));
        Assert.AreEqual(expected("triangles") * 3, corners.Length);
        Assert.AreEqual(expected("parts"), Root(import).GetComponentsInChildren<MeshFilter>().Length);
        var size = new Vector3(
            expected("max_x") - expected("min_x"), expected("max_y") - expected("min_y"), expected("max_z") - expected("min_z")) * 0.018f;
        AssertNear(new Vector3(-size.x / 2, 0, -size.z / 2), Measure.Min(corners), 1e-3f);
        Assert.AreEqual(1, PackedVolume(import) / expected("volume"), 0.002);
        var pack = typeof(LDrawAsset).GetField("model", Duplicate.Declared).GetValue(All<LDrawAsset>(import).Single());
        Assert.Less(((byte[])pack).Length, 200_000);
    }

    [TestCase("10182-1-cafe-corner.mpd")]
    [TestCase("21318-tree-house.mpd")]
    public void ARealModelLoadsFromItsPackAsFromTheLibrary(string file)
    {
        var (path, zip) = (InCorpus($"ldraw/models/{file}"), InCorpus("ldraw/complete.zip"));
        using var scene = new KilnScene();
        object Figures() => (scene.Info.TriangleCount, scene.Info.Bounds.size, scene.Info.MaterialCount, scene.Info.WarningCount);
        using var library = new LDrawLibrary(zip);
        scene.LoadLDraw(path, library);
        var expected = Figures();

        Keep(LDrawAsset.Create(scene.PackLDraw(path, library), file)).LoadInto(scene);
        Assert.AreEqual(expected, Figures());
    }

    [Test]
    public void AMinifigureIsAsTallAsAPerson()
    {
        LibraryLocator.Chosen = InCorpus("ldraw/complete.zip");
        var body = new[] { (-24, "3626b"), (0, "973"), (32, "3815"), (44, "3816"), (44, "3817") };
        var import = Drop(Car, string.Concat(body.Select(part => $"1 4 0 {part.Item1} 0 1 0 0 0 1 0 0 0 1 {part.Item2}.dat\n")));
        AssertClean(import);
        Assert.AreEqual(1.8, Measure.Max(Measure.Corners(Root(import))).y, 0.01);
    }
}

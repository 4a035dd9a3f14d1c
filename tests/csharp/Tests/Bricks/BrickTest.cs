using System.IO;
using System.Linq;
using System.Text;
using Meshkiln;
using StandIn;
using UnityEditor;
using UnityEngine;

public abstract class BrickTest : ImportTest
{
    protected const float Stud = 20 * KilnBricks.Unit, Brick = 24 * KilnBricks.Unit;

    /// <summary>Two posts, of which one is mirrored, and a plain and a sheared brick.</summary>
    protected const string Yard = "0 FILE yard.ldr\n0 // by the gate\n"
        + "1 2 0 -24.0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat\n"
        + "1 4 100 0 0 0 0 1 0 1 0 -1 0 0 post.ldr\n0 STEP\n"
        + "1 1 200 0 0 -1 0 0 0 1 0 0 0 1 post.ldr\n"
        + "1 15 0 -24 90 1 0.5 0 0 1 0 0 0 1 brick-1x2.dat\n"
        + "0 FILE post.ldr\n1 70 0 -24 0 1 0 0 0 1 0 0 0 1 brick-1x1.dat\n1 16 10 -48 0 1 0 0 0 1 0 0 0 1 tile-1x2.dat\n";

    protected string Exported => Path.Combine(Machine, "out.mpd");

    /// <summary>The exported file, without the built-in bricks that end it.</summary>
    protected string ReadExported() => File.ReadAllText(Exported).Split("0 NOFILE")[0];

    protected static Matrix4x4 At(float x, float y, float z) => Matrix4x4.Translate(new Vector3(x, y, z));

    protected static Ray Above(float x, float z) => new Ray(new Vector3(x, 50, z), Vector3.down);

    protected static string TextOf(BrickBuilder builder) => Encoding.UTF8.GetString(builder.Save());

    protected static string[] LinesOf(BrickBuilder builder) =>
        TextOf(builder).Split('\n').Select(line => line.Trim()).Where(line => line.StartsWith("1 ")).ToArray();

    protected static KilnPart[] PartsOf(Component root) => root.gameObject.GetComponentsInChildren<KilnPart>(true);

    /// <summary>Ends what the user did with the Editor's own tools.</summary>
    protected static void Edited()
    {
        ObjectChangeEvents.Publish();
        Session.Tick();
    }

    protected static GameObject Copy(Component original, Transform parent)
    {
        var copy = Object.Instantiate(original.gameObject);
        copy.transform.SetParent(parent, false);
        return copy;
    }

    /// <summary>The objects must draw just what the loader makes of <paramref name="file"/>.</summary>
    protected static void AssertShows(byte[] file, GameObject root)
    {
        using var scene = new KilnScene();
        scene.LoadLDraw(file, "expected.mpd", null, LDrawDesc.ForGames());
        using var expected = Kiln.Instantiate(scene);
        new Picture(root).AssertSameAs(new Picture(expected.Root), 1e-3f);
    }

    protected KilnBricks NewModel(string text = null)
    {
        var model = Add<KilnBricks>();
        if (text != null) model.Load(Utf8(text), "yard.mpd");
        Session.Tick();
        Undo.IncrementCurrentGroup();
        return model;
    }
}

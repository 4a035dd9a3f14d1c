using System.Linq;
using System.Reflection;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

/// <summary>A network in the Editor. Every test also fails if it leaks an object.</summary>
public class NetworkSessionTests : NetworkTest
{
    KilnPort from, to;

    [SetUp]
    public override void SetUpScene()
    {
        base.SetUpScene();
        (from, to) = (Machine(0, 0, East), Machine(6, 2, West));
        Session.Tick();
    }

    static void AssertOnePipe()
    {
        Session.Tick();
        Session.Tick();
        Assert.AreEqual(1, Engine.Objects.OfType<KilnPipeNetwork>().Sum(it => it.Connections.Count));
        Assert.AreEqual((1, 1), (Engine.Count<Mesh>(), Engine.Count<MeshFilter>()));
    }

    [Test]
    public void NothingIsSavedAndAReloadOrABuildMakesItAgain()
    {
        AssertOnePipe();
        Assert.IsEmpty(Session.Save());
        Session.ReloadScripts();
        AssertOnePipe();
        AssertJoins(from, to);
        Session.BuildAndRun();
        AssertOnePipe();
    }

    [TestCase(false, false)]
    [TestCase(false, true)]
    [TestCase(true, false)]
    [TestCase(true, true)]
    public void PlayModeLeavesNothingBehind(bool reloadScripts, bool reloadScene)
    {
        Session.EnterPlayMode(reloadScripts, reloadScene);
        AssertOnePipe();
        Session.ExitPlayMode();
        AssertOnePipe();
    }

    [Test]
    public void ADuplicateWaitsAndTakesOver()
    {
        var copy = Object.Instantiate(Network.gameObject).GetComponent<KilnPipeNetwork>();
        AssertOnePipe();
        using (var inspector = new Inspector(copy))
            Assert.IsTrue(inspector.Look().Any(line => line.StartsWith("Warning: Another network")));
        Network.enabled = false;
        CollectionAssert.AreEqual(new[] { "+", "-" }, Events);
        AssertOnePipe();
        Assert.AreSame(from.Connection, copy.Connections.Single());
    }

    [Test]
    public void APortThatIsDisabledOrChangesItsKindLetsGo()
    {
        to.enabled = false;
        Session.Tick();
        Assert.IsNull(from.Connection);
        to.enabled = true;
        AssertOnePipe();
        Engine.Inspect(to, () => to.Kind = "Steam");
        Session.Tick();
        Assert.IsEmpty(Network.Connections);
    }

    [Test]
    public void AListenerMayDisableTheNetwork()
    {
        Network.Connected += _ => Network.enabled = false;
        Machine(0, 30, East);
        Machine(6, 30, West);
        Session.Tick();
        CollectionAssert.AreEqual(new[] { "+", "+", "-", "-" }, Events);
        Assert.AreEqual(0, Engine.Count<Mesh>());
    }

    [Test]
    public void APortInPrefabModeStaysFree()
    {
        var edited = Machine(3, 5, South);
        edited.enabled = false;
        EditorSceneManager.Previewed.Add(edited.gameObject);
        edited.enabled = true;
        AssertOnePipe();
    }

    [Test]
    public void TheInspectorShowsWhatAppliesAndAnEditRebuilds()
    {
        using var inspector = new Inspector(Network);
        CollectionAssert.IsSubsetOf(new[] { "Range", "Obstacles", "Description.Clearance", "Pipes: 1" }, inspector.Look());
        Assert.IsEmpty(inspector.Look().Intersect(new[] { "Description.Start", "Description.Waypoints", "Description.Segments" }));
        inspector.Set("Description.Radius", 0.2f);
        Session.Tick();
        Assert.AreEqual(0.2f, from.Connection.Sample(1).Radius, 1e-5);
    }

    [Test]
    public void TheMenuMakesAPortWhoseGizmoPointsOutOfTheMachine()
    {
        Menus.Click("GameObject/Meshkiln/Pipe Network");
        Assert.IsNotNull(((GameObject)Selection.activeObject).GetComponent<KilnPipeNetwork>());
        Menus.Click("GameObject/Meshkiln/Pipe Port", from.transform.parent.gameObject);
        var made = ((GameObject)Selection.activeObject).GetComponent<KilnPort>();
        foreach (var port in new[] { from, made })
            typeof(KilnPort).GetMethod("OnDrawGizmos", BindingFlags.Instance | BindingFlags.NonPublic).Invoke(port, null);
        AssertNear(Vector3.right, (Gizmos.Lines[0].To - Gizmos.Lines[0].From).normalized);
        Assert.AreNotEqual(Gizmos.Lines[0].Color, Gizmos.Lines[1].Color);
    }
}

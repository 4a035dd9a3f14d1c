using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>The triangles and lines that would reach the screen, in world space.</summary>
class Picture
{
    public readonly List<(string Material, Vector3[] Corners)> Shapes = new();

    public int Triangles => Shapes.Count(shape => shape.Corners.Length == 3);
    public int Lines => Shapes.Count(shape => shape.Corners.Length == 2);

    /// <summary>Runs a frame, and takes what it draws and what the renderers below <paramref name="root"/> show.</summary>
    /// <remarks>The view's height at the objects picks their levels of detail.</remarks>
    public Picture(GameObject root, float viewHeight = 0)
    {
        var hidden = root.GetComponentsInChildren<LODGroup>().SelectMany(group => group.HiddenIn(viewHeight)).ToHashSet();
        Engine.Frame();
        foreach (var (settings, mesh, submesh, places) in Graphics.Drawn) Add(mesh, submesh, settings.material, places);
        foreach (var filter in root.GetComponentsInChildren<MeshFilter>())
        {
            if (hidden.Contains(filter.GetComponent<MeshRenderer>())) continue;
            var slots = filter.GetComponent<MeshRenderer>().sharedMaterials;
            Assert.AreEqual(filter.sharedMesh.subMeshCount, slots.Length);
            var (place, first) = (filter.transform.localToWorldMatrix, Shapes.Count);
            for (var i = 0; i < slots.Length; i++) Add(filter.sharedMesh, i, slots[i], place);
            // Unity culls the other side of a renderer whose transform mirrors.
            var across = Vector3.Cross(place.MultiplyVector(Vector3.right), place.MultiplyVector(Vector3.up));
            if (Vector3.Dot(across, place.MultiplyVector(Vector3.forward)) < 0)
                foreach (var shape in Shapes.Skip(first)) System.Array.Reverse(shape.Corners);
        }
    }

    /// <summary>Pairs each shape with one of the same material, corners and winding.</summary>
    public void AssertSameAs(Picture expected, float slack)
    {
        Assert.IsNotEmpty(expected.Shapes);
        Assert.AreEqual(expected.Shapes.Count, Shapes.Count);
        static float Rank(Vector3[] corners) => corners.Average(it => 0.31f * it.x + 0.53f * it.y + 0.79f * it.z);
        var left = Shapes.OrderBy(shape => Rank(shape.Corners)).ToArray();
        var (ranks, isPaired) = (left.Select(shape => Rank(shape.Corners)).ToList(), new bool[left.Length]);
        foreach (var (material, corners) in expected.Shapes)
        {
            var (count, rank) = (corners.Length, Rank(corners));
            bool Fits(int at) => !isPaired[at] && left[at].Material == material && left[at].Corners.Length == count
                && Enumerable.Range(0, count).Any(turn => Enumerable.Range(0, count).All(
                    i => Vector3.Distance(corners[i], left[at].Corners[(i + turn) % count]) <= slack));
            var found = ranks.BinarySearch(rank - 2 * slack);
            var next = found < 0 ? ~found : found;
            while (next < left.Length && !Fits(next)) next++;
            if (next == left.Length) Assert.Fail($"Nothing in {material} is drawn at {corners[0]}.");
            isPaired[next] = true;
        }
    }

    void Add(Mesh mesh, int submesh, Material material, params Matrix4x4[] places)
    {
        var (vertices, indices, name) = (mesh.vertices, mesh.GetIndices(submesh), material.name);
        var count = mesh.GetSubMesh(submesh).topology == MeshTopology.Lines ? 2 : 3;
        foreach (var place in places)
            for (var first = 0; first < indices.Length; first += count)
                Shapes.Add((name, Enumerable.Range(first, count).Select(i => place.MultiplyPoint3x4(vertices[indices[i]])).ToArray()));
    }
}

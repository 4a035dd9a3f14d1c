using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    /// <summary>The kinds, the presets and a caller's function, against closed forms.</summary>
    public class SurfaceKindTests : EngineTest
    {
        [Test]
        public void EachFieldOfAnImplicitSurfaceReachesItsAxis()
        {
            var desc = new SurfaceDesc { Kind = SurfaceKind.Implicit, Formula = "x^2 + (y/3)^2 + (z/2)^2 = 1" };
            (desc.SizeX, desc.SizeY, desc.SizeZ, desc.CellsX, desc.CellsY, desc.CellsZ) = (2.2f, 6.6f, 4.4f, 20, 40, 30);
            var mesh = Keep(Kiln.Surface(desc));
            AssertNear(new Vector3(1, 3, 2), mesh.bounds.max, 0.05f);
            Assert.AreEqual(8 * Math.PI, Measure.Volume(Measure.Corners(mesh)), 0.5);
        }

        [Test]
        public void AParametricSurfaceSpansItsRanges()
        {
            var desc = new SurfaceDesc { Kind = SurfaceKind.Parametric, Formula = "(u, 0, v)", CellsX = 2, CellsZ = 3 };
            (desc.URange, desc.VRange) = (new Vector2(1, 2), new Vector2(3, 5));
            var mesh = Keep(Kiln.Surface(desc));
            Assert.AreEqual(12, mesh.vertexCount);
            AssertNear(new Vector3(1, 0, 3), mesh.bounds.min);
            AssertNear(new Vector3(2, 0, 5), mesh.bounds.max);
        }

        [TestCase(SurfaceKind.Height, "x + 2z")]
        [TestCase(SurfaceKind.Parametric, "(u, u + 2v, v)")]
        [TestCase(SurfaceKind.Implicit, "x + 2y + z/3 - 0.13")]
        [TestCase(SurfaceKind.Displacement, "x + 2y + z/3 - 0.13")]
        public void AFunctionGivesWhatItsFormulaDoes(SurfaceKind kind, string formula)
        {
            var desc = new SurfaceDesc { Kind = kind, Formula = formula, CellsX = 9, CellsY = 6, CellsZ = 7 };
            desc.Source = Keep(Kiln.Surface(new SurfaceDesc { CellsX = 5, CellsZ = 5 }));
            var right = Keep(Kiln.Surface(desc)).vertices;
            desc.Formula = null;
            desc.Function = (points, results) =>
            {
                var count = kind == SurfaceKind.Parametric ? results.Length / 3 : results.Length;
                for (var i = 0; i < count; i++)
                {
                    var at = points.Slice(i * points.Length / count, points.Length / count);
                    if (kind == SurfaceKind.Parametric)
                        (results[3 * i], results[3 * i + 1], results[3 * i + 2]) = (at[0], at[0] + 2 * at[1], at[1]);
                    else
                        results[i] = at[0] + 2 * at[1] + (kind == SurfaceKind.Height ? 0 : at[2] / 3 - 0.13f);
                }
            };
            var built = Keep(Kiln.Surface(desc)).vertices;
            Assert.IsNotEmpty(right);
            Assert.AreEqual(right.Length, built.Length);
            Assert.Less(right.Zip(built, Vector3.Distance).Max(), 1e-4);
        }

        [Test]
        public void AFunctionsExceptionComesBackAndLeavesTheMesh()
        {
            var (mesh, fault) = (Keep(Kiln.Surface(new SurfaceDesc { CellsX = 1, CellsZ = 1 })), new FormatException());
            var desc = new SurfaceDesc { Function = (points, results) => throw fault };
            Assert.AreSame(fault, Assert.Throws<FormatException>(() => Kiln.Surface(desc, mesh)));
            Assert.AreEqual(4, mesh.vertexCount);
            AssertFails(ErrorCode.InvalidArgument, "cells_x", () => Kiln.Surface(new SurfaceDesc { CellsX = 0 }));
        }

        [Test]
        public void AParameterIsSetInAnyLetterCase() =>
            Assert.AreEqual(2, new SurfaceDesc().Set("K", 1).Set("k", 2).Parameters.Single().Value);

        [Test]
        public void EveryPresetIsAboutAMetreAcrossAndNotFlat()
        {
            var presets = typeof(SurfacePresets).GetMethods().Where(method => method.IsStatic).ToArray();
            Assert.AreEqual(6, presets.Length);
            using var mesh = new KilnMesh();
            foreach (var preset in presets)
            {
                mesh.Build((SurfaceDesc)preset.Invoke(null, null));
                Assert.AreEqual(0, mesh.Info.WarningCount, preset.Name);
                Assert.AreEqual(1, mesh.Info.Bounds.size.x, 0.15, preset.Name);
                Assert.Greater(mesh.Info.Bounds.size.y, 0.05, preset.Name);
            }
        }

        [Test]
        public void TheBowlFollowsItsTwoSines()
        {
            var bowl = SurfacePresets.Bowl();
            bowl.Time = 0.7f;
            var (a, b) = (0.8 * Math.Sin(7), 0.8 * Math.Sin(3.5));
            Assert.Less(Keep(Kiln.Surface(bowl)).vertices.Max(it => Math.Abs(a * it.x * it.x + b * it.z * it.z - it.y)), 1e-5);
        }

        [Test]
        public void TheTorusFacesOutwards() => Assert.AreEqual(
            2 * Math.PI * Math.PI * 0.35 * 0.15 * 0.15,
            Measure.Volume(Measure.Corners(Keep(Kiln.Surface(SurfacePresets.Torus())))),
            1e-3);

        [Test]
        public void TheMoebiusStripFacesBothWaysEverywhere()
        {
            var mesh = Keep(Kiln.Surface(SurfacePresets.MoebiusStrip()));
            var (points, normals) = (mesh.vertices, mesh.normals);
            for (var i = 0; i < points.Length; i += 7)
            {
                var twins = Enumerable.Range(0, points.Length).Where(other => Vector3.Distance(points[i], points[other]) < 1e-5);
                Assert.IsTrue(twins.Any(other => Vector3.Dot(normals[i], normals[other]) < -0.999), $"{points[i]}");
            }
        }
    }
}

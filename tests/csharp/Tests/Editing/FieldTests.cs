using System;
using System.Linq;
using System.Reflection;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using RangeAttribute = UnityEngine.RangeAttribute;

/// <summary>The attributes that the Inspector draws fields by.</summary>
public class FieldTests : EngineTest
{
    static readonly Type[] Components =
        typeof(Kiln).Assembly.GetExportedTypes().Where(type => type.IsSubclassOf(typeof(KilnBehaviour))).ToArray();

    [Test]
    public void EveryFieldHasATooltip()
    {
        var fields = Components.Concat(new[] { typeof(SurfaceParameter), typeof(KilnTerrainStreamer), typeof(KilnPort), typeof(KilnPipeNetwork), typeof(ColorLayer), typeof(NeighborLods),
                typeof(KilnVoxelWorld), typeof(BlockType), typeof(BlockFace), typeof(Stratum) })
            .SelectMany(SerializedObject.Paths)
            .Select(path => path.Last()).Where(field => !field.FieldType.Name.EndsWith("Desc")).ToArray();
        Assert.Greater(fields.Length, 50);
        CollectionAssert.IsEmpty(fields.Where(field => !field.IsDefined(typeof(TooltipAttribute))).Select(field => field.Name));
    }

    [TestCase(typeof(KilnPipe))]
    [TestCase(typeof(KilnSurface))]
    [TestCase(typeof(KilnTerrain))]
    [TestCase(typeof(KilnVoxels))]
    [TestCase(typeof(KilnLDraw))]
    public void ANumberStopsWhereTheLibraryDoes(Type type)
    {
        Floor(0);
        // The shortest lead allowed leaves the pipe no room to bend.
        if (type == typeof(KilnPipe)) ExpectLog(LogType.Warning, "folds through itself");
        var component = (KilnBehaviour)Keep(new GameObject()).AddComponent(type);
        // This kind uses every number.
        if (component is KilnSurface surface)
            surface.Description = new SurfaceDesc { Kind = SurfaceKind.Implicit, Formula = "x + y + z", CellsX = 4, CellsY = 4, CellsZ = 4 };
        var numbers = SerializedObject.Paths(type)
            .Where(path => path.Last().Name != nameof(KilnSurface.ColliderInterval))
            // One mesh ignores these, and all components unwrap alike.
            .Where(path => path.Last().Name is not
                (nameof(OptimizeDesc.LodCount) or nameof(OptimizeDesc.SplitSize) or nameof(OptimizeDesc.ColliderBoxes)))
            .Where(path => path[0].Name != nameof(KilnBehaviour.Lightmap) || component is KilnTerrain)
            .Where(path => path.Last().FieldType == typeof(int) || path.Last().FieldType == typeof(float)).ToArray();
        Assert.IsNotEmpty(numbers);
        foreach (var path in numbers)
        {
            if (component is KilnVoxels voxels)
                voxels.File = path[0].Name == nameof(KilnVoxels.FileDescription) ? Keep(VoxAsset.Create(Fixtures.Tower(), "tower.vox")) : null;
            component.GenerateLightmapUVs = path[0].Name == nameof(KilnBehaviour.Lightmap);
            if (component is KilnLDraw model)
                model.Description.Optimize = path.Last().DeclaringType == typeof(OptimizeDesc);
            var (field, owner) = (path.Last(), SerializedObject.Read(component, path.SkipLast(1)));
            bool Builds(float value)
            {
                var usual = field.GetValue(owner);
                field.SetValue(owner, Convert.ChangeType(value, field.FieldType));
                try
                {
                    component.Rebuild();
                    return true;
                }
                catch (MeshkilnException)
                {
                    return false;
                }
                finally
                {
                    field.SetValue(owner, usual);
                }
            }

            var range = field.GetCustomAttribute<RangeAttribute>();
            var least = range?.min ?? field.GetCustomAttribute<MinAttribute>()?.min;
            if (least == null) Assert.IsTrue(Builds(0) && Builds(-1), $"{field.Name} needs a minimum");
            else Assert.IsTrue(Builds(least.Value) && !Builds(MathF.Ceiling(least.Value) - 1), field.Name);
            if (range != null) Assert.IsTrue(Builds(range.max) && !Builds(range.max + 1), field.Name);
        }
    }
}

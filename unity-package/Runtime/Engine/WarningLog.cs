using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Passes warnings on to the Console.</summary>
    sealed class WarningLog
    {
        int lastCount;

        /// <summary>The formula or function last warned of, whose holes may come and go as it moves.</summary>
        object lastShape;

        public static void Report(KilnScene scene, Object context) => Report(scene.GetWarnings(), context);

        public void Report(KilnMesh mesh, Object context)
        {
            (lastCount, lastShape) = (0, null);
            ReportIfNew(mesh, context);
        }

        /// <summary>Keeps a mesh that is rebuilt every frame from warning every frame.</summary>
        public void ReportIfNew(KilnMesh mesh, Object context)
        {
            var count = mesh.Info.WarningCount;
            var shape = count > 0 ? mesh.Surface?.Shape : null;
            var isKnown = count == lastCount || (count == 1 && shape != null && shape.Equals(lastShape));
            if (count > 0 && !isKnown) Report(mesh.GetWarnings(), context);
            if (count > 0) lastShape = shape;
            lastCount = count;
        }

        public static void Report(IEnumerable<string> warnings, Object context)
        {
            foreach (var warning in warnings) Debug.LogWarning(warning, context);
        }
    }
}

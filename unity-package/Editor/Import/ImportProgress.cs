using System;
using UnityEditor;

namespace Meshkiln.Editor
{
    /// <summary>An import's progress bar. Its Cancel button makes the native call throw.</summary>
    sealed class ImportProgress : IDisposable
    {
        /// <summary>Drawing the bar takes longer than the work between two reports.</summary>
        const double SecondsBetweenUpdates = 0.05;

        const int MostThreads = 16;

        readonly string title;
        double due;
        bool isShown;

        public ImportProgress(string fileName) => title = $"Importing {fileName}";

        /// <summary>The options for one stage of the import.</summary>
        public KilnOptions For(string stage) => new KilnOptions
        {
            Threads = Math.Min(Environment.ProcessorCount, MostThreads),
            Progress = AssetDatabase.IsAssetImportWorkerProcess() ? null : share => Show(stage, share),
        };

        public void Dispose()
        {
            if (isShown) EditorUtility.ClearProgressBar();
        }

        void Show(string stage, float share)
        {
            var now = EditorApplication.timeSinceStartup;
            if (now < due) return;
            (due, isShown) = (now + SecondsBetweenUpdates, true);
            if (EditorUtility.DisplayCancelableProgressBar(title, stage, share))
                throw new OperationCanceledException("its import was cancelled. Right-click it and choose Reimport");
        }
    }
}

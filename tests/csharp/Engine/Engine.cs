using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using UnityEngine;
using Object = UnityEngine.Object;

// What is public in this assembly is Unity's API. What is internal is for tests/csharp alone.
[assembly: InternalsVisibleTo("Runner"), InternalsVisibleTo("Frozen")]

namespace StandIn
{
    /// <summary>The stand-in's state and its frame loop.</summary>
    static class Engine
    {
        static readonly Thread MainThread = Thread.CurrentThread;
        [ThreadStatic] static int depth;

        public static readonly List<Object> Objects = new List<Object>();
        public static readonly List<Object> DestroyAtEndOfFrame = new List<Object>();
        public static bool IsPlaying;
        public static bool IsValidating;
        public static float Time, DeltaTime;

        /// <summary>The managed bytes that the stand-in itself has allocated on this thread.</summary>
        [ThreadStatic] public static long OwnBytes;

        /// <summary>Lets the Editor's stand-in forget its state, before leaks are counted.</summary>
        public static event Action Resetting;

        public static bool IsMainThread => Thread.CurrentThread == MainThread;

        public static int Count<T>() where T : Object => Objects.OfType<T>().Count();

        /// <summary>Opens every call that Unity serves on the main thread only.</summary>
        public static Call Enter([CallerMemberName] string member = "")
        {
            if (Thread.CurrentThread != MainThread)
                throw new UnityException($"{member} can only be called from the main thread.");
            return EnterFromAnyThread();
        }

        /// <summary>Opens a call that a job may make too.</summary>
        public static Call EnterFromAnyThread() => new Call(GC.GetAllocatedBytesForCurrentThread());

        public static void ForbidInOnValidate(string action)
        {
            if (IsValidating) throw new UnityException($"{action} is not allowed in OnValidate.");
        }

        /// <summary>Runs one frame, or in edit mode one update of the Editor.</summary>
        public static void Frame(float seconds = 0.02f)
        {
            MonoBehaviour[] scripts;
            using (Enter())
                scripts = Objects.OfType<MonoBehaviour>().OrderBy(script => script.Order).ToArray();
            Graphics.Drawn.Clear();
            if (IsPlaying) (Time, DeltaTime) = (Time + seconds, seconds);
            foreach (var script in scripts) script.SendIfRunning("Update");
            foreach (var script in scripts) script.SendIfRunning("LateUpdate");
            // A script's OnDisable may destroy more, which goes in the same frame.
            for (var i = 0; i < DestroyAtEndOfFrame.Count; i++) DestroyAtEndOfFrame[i].Kill();
            DestroyAtEndOfFrame.Clear();
        }

        /// <summary>Changes a script as the Inspector does.</summary>
        public static void Inspect(MonoBehaviour script, Action edit)
        {
            edit();
            script.Validate();
        }

        /// <summary>Closes the scene and starts afresh. Gives what was left wrong.</summary>
        public static List<string> Reset()
        {
            IsPlaying = false;
            Resetting?.Invoke();
            foreach (var doomed in DestroyAtEndOfFrame.Concat(Objects.OfType<GameObject>()).ToList())
                doomed.Kill();
            var faults = Log.TakeFaults();
            faults.AddRange(Objects.Select(leak => $"a {leak.GetType().Name} leaked: {leak.name}"));
            if (Block.Live != 0) faults.Add($"{Block.Live} native allocations leaked");

            Objects.Clear();
            DestroyAtEndOfFrame.Clear();
            Block.Live = 0;
            Time = 0;
            LayerMask.Names.Clear();
            UnityEngine.Rendering.GraphicsSettings.currentRenderPipeline = null;
            Physics.Batches = 0;
            SystemInfo.supportsInstancing = true;
            return faults;
        }

        /// <summary>Books what is allocated until its end to <see cref="OwnBytes"/>.</summary>
        public readonly ref struct Call
        {
            readonly long start;

            public Call(long start) => (this.start, depth) = (start, depth + 1);

            public void Dispose()
            {
                if (--depth == 0) OwnBytes += GC.GetAllocatedBytesForCurrentThread() - start;
            }
        }
    }
}

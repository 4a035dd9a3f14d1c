using System;
using System.Collections.Generic;
using System.Threading;

namespace Meshkiln
{
    /// <summary>
    /// Runs work on a limited number of threads, and hands what follows it back to the main thread.
    /// The threads are its own and sleep between jobs, since each call on the thread pool allocates.
    /// </summary>
    static class Workers
    {
#if UNITY_WEBGL && !UNITY_EDITOR
        const int MostThreads = 0;
#else
        const int MostThreads = 256;
#endif

        /// <summary>Enough that a streamer never makes a queue grow.</summary>
        const int Room = 64;

        static readonly object Gate = new object();
        static readonly Queue<(Action Work, Action Then)> Urgent = new(Room), Ordinary = new(Room);
        static readonly Queue<Action> Results = new Queue<Action>(Room);
        static readonly List<Thread> Threads = new List<Thread>();

        /// <summary>Each count wakes one thread.</summary>
        static readonly SemaphoreSlim Calls = new SemaphoreSlim(0);

        static volatile bool isDismissing;
        static int limit = Math.Min(Math.Clamp(Environment.ProcessorCount - 1, 1, 8), MostThreads);
        static int running;

        public static int Limit
        {
            get => limit;
            set
            {
                lock (Gate)
                {
                    limit = Math.Min(value, MostThreads);
                    for (var i = Urgent.Count + Ordinary.Count; i > 0; i--) Hire();
                }
            }
        }

        /// <summary>Queues <paramref name="work"/>, which must not throw.</summary>
        public static void Run(Action work, Action then, bool isUrgent)
        {
            lock (Gate)
            {
                (isUrgent ? Urgent : Ordinary).Enqueue((work, then));
                Hire();
            }
        }

        /// <summary>Leaves a step for the main thread.</summary>
        public static void Post(Action then)
        {
            lock (Gate)
            {
                Results.Enqueue(then);
                Monitor.PulseAll(Gate);
            }
        }

        /// <summary>Takes one step on the main thread, and gives whether there was one.</summary>
        public static bool Step()
        {
            (Action Work, Action Then) item = default;
            lock (Gate)
                if (!Results.TryDequeue(out item.Then) && !(limit == 0 && TryTake(out item))) return false;
            item.Work?.Invoke();
            item.Then();
            return true;
        }

        /// <summary>Blocks until there is a step to take, or no worker is left to bring one.</summary>
        public static void WaitForStep()
        {
            lock (Gate)
                while (running > 0 && Results.Count == 0) Monitor.Wait(Gate);
        }

        /// <summary>Blocks until no worker has anything to do.</summary>
        public static void Join()
        {
            lock (Gate)
                while (running > 0) Monitor.Wait(Gate);
        }

        /// <summary>Lets the threads finish their work, and ends them. Later work starts new ones.</summary>
        public static void Dismiss()
        {
            Join();
            if (Threads.Count == 0) return;
            isDismissing = true;
            Calls.Release(Threads.Count);
            foreach (var thread in Threads) thread.Join();
            Threads.Clear();
            isDismissing = false;
        }

        static bool TryTake(out (Action Work, Action Then) item) =>
            Urgent.TryDequeue(out item) || Ordinary.TryDequeue(out item);

        static void Hire()
        {
            if (running >= limit) return;
            while (Threads.Count < limit)
            {
                var thread = new Thread(Serve) { Name = "Meshkiln", IsBackground = true };
                thread.Start();
                Threads.Add(thread);
            }
            running++;
            Calls.Release();
        }

        static void Serve()
        {
            for (Calls.Wait(); !isDismissing; Calls.Wait()) Drain();
        }

        static void Drain()
        {
            while (true)
            {
                (Action Work, Action Then) item;
                lock (Gate)
                {
                    if (running > limit || !TryTake(out item))
                    {
                        running--;
                        Monitor.PulseAll(Gate);
                        return;
                    }
                }
                item.Work();
                Post(item.Then);
            }
        }
    }
}

using StandIn;

namespace UnityEngine
{
    public partial class Application
    {
        /// <summary>A test that needs it sets it.</summary>
        public static string persistentDataPath { get; internal set; }

        public static bool isPlaying
        {
            get { using (Engine.Enter()) return Engine.IsPlaying; }
        }
    }

    public partial class Time
    {
        public static float time
        {
            get { using (Engine.Enter()) return Engine.Time; }
        }

        public static float deltaTime
        {
            get { using (Engine.Enter()) return Engine.DeltaTime; }
        }
    }
}

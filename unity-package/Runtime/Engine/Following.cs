using UnityEngine;

namespace Meshkiln
{
    /// <summary>What the components that show chunks around a target have in common.</summary>
    static class Following
    {
        /// <summary>Their execution order.</summary>
        public const int AfterCameraScripts = 10_000;

        /// <summary>How long a frame may hold up the Editor, so that the preview does not blink.</summary>
        public const double PreviewSeconds = 0.05;

        /// <summary>The user's choice, or else the main camera, or else the component's own object.</summary>
        public static Transform Target(Transform chosen, Transform own) =>
            chosen != null ? chosen : Camera.main is var main && main != null ? main.transform : own;
    }
}

using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>Sets out the other presets around the bowl, in two rows, as children of this object.</summary>
    public sealed class PresetGallery : MonoBehaviour
    {
        [SerializeField, Tooltip("From one surface to the next, in metres.")]
        float spacing = 1.3f;

        void OnEnable()
        {
            if (transform.childCount > 0) return;
            Show("Ripple", SurfacePresets.Ripple(), -1, 0);
            Show("Waves", SurfacePresets.Waves(), 1, 0);
            Show("Torus", SurfacePresets.Torus(), -1, 1);
            Show("Moebius Strip", SurfacePresets.MoebiusStrip(), 0, 1);
            Show("Gyroid", SurfacePresets.Gyroid(), 1, 1);
        }

        void Show(string title, SurfaceDesc preset, int column, int row)
        {
            // It stays inactive until it has its description, so that it builds only once.
            var child = new GameObject(title);
            child.SetActive(false);
            child.transform.SetParent(transform, false);
            child.transform.localPosition = new Vector3(column, 0, row) * spacing;
            child.AddComponent<KilnSurface>().Description = preset;
            child.SetActive(true);
        }
    }
}

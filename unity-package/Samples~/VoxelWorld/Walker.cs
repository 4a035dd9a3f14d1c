using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>Moves the camera by the keys, and keeps it above the blocks with a ray, not with physics.</summary>
    public sealed class Walker : MonoBehaviour
    {
        const float Speed = 10, DegreesASecond = 90, Pitch = 25, Clearance = 9, Sky = 500;

        [SerializeField, Tooltip("The world to walk over.")]
        KilnVoxelWorld land = null;

        [SerializeField, Tooltip("In degrees from +Z.")]
        float heading = 45;

        float walk, turn;

        // IMGUI's events arrive with either input backend.
        void OnGUI()
        {
            var input = Event.current;
            if (input.type != EventType.KeyDown && input.type != EventType.KeyUp) return;
            var held = input.type == EventType.KeyDown ? 1 : 0;
            if (input.keyCode == KeyCode.W) walk = held;
            else if (input.keyCode == KeyCode.S) walk = -held;
            else if (input.keyCode == KeyCode.D) turn = held;
            else if (input.keyCode == KeyCode.A) turn = -held;
        }

        void Update()
        {
            heading += turn * DegreesASecond * Time.deltaTime;
            var position = transform.position + Quaternion.Euler(0, heading, 0) * Vector3.forward * (walk * Speed * Time.deltaTime);
            if (land.Raycast(new Ray(position + Vector3.up * Sky, Vector3.down), out var ground))
                position.y = Mathf.Lerp(position.y, ground.Point.y + Clearance, 3 * Time.deltaTime);
            (transform.position, transform.localRotation) = (position, Quaternion.Euler(Pitch, heading, 0));
        }
    }
}

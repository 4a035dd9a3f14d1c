using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>
    /// Lets the player place, drag, turn and remove machines. It never touches a pipe: the Kiln Pipe
    /// Network sees the machines' ports come, move and go.
    /// </summary>
    public sealed class Yard : MonoBehaviour
    {
        [SerializeField, Tooltip("What the machines stand on.")]
        KilnTerrain hills = null;

        [SerializeField, Tooltip("A machine in the scene, of which the player places copies.")]
        GameObject pump = null, tank = null;

        GameObject chosen;
        Transform held;
        Vector3 grip;

        /// <summary>Picks up the machine under the pointer, or else places a new one. Gives it, or null.</summary>
        public Transform Press(Ray pointer)
        {
            held = MachineUnder(pointer);
            var isOnHills = hills.Raycast(pointer, out var ground);
            if (held == null && isOnHills)
            {
                held = Instantiate(chosen != null ? chosen : tank).transform;
                held.position = ground.Point;
            }
            grip = held != null && isOnHills ? held.position - ground.Point : Vector3.zero;
            return held;
        }

        /// <summary>Slides the machine that is held over the hills.</summary>
        public void Drag(Ray pointer)
        {
            if (held != null && hills.Raycast(pointer, out var ground)) Stand(held, ground.Point + grip);
        }

        /// <summary>Gives the machine under the pointer a quarter turn.</summary>
        public void Turn(Ray pointer)
        {
            var machine = MachineUnder(pointer);
            if (machine != null) machine.localRotation = Quaternion.LookRotation(Vector3.Cross(Vector3.up, machine.forward));
        }

        /// <summary>Removes the machine under the pointer, unless it is one of the two originals.</summary>
        public void Remove(Ray pointer)
        {
            var machine = MachineUnder(pointer);
            if (machine != null && machine.gameObject != pump && machine.gameObject != tank) Destroy(machine.gameObject);
        }

        // IMGUI's events arrive with either input backend.
        void OnGUI()
        {
            GUILayout.Label("Click to place, drag to move, right-click to turn, middle-click to remove.");
            if (GUILayout.Button(chosen == pump ? "Placing pumps" : "Placing tanks")) chosen = chosen == pump ? tank : pump;

            var (input, view) = (Event.current, Camera.main);
            var pointer = view.ScreenPointToRay(new Vector3(input.mousePosition.x, view.pixelHeight - input.mousePosition.y, 0));
            if (input.type == EventType.MouseDrag) Drag(pointer);
            else if (input.type == EventType.MouseUp) held = null;
            else if (input.type != EventType.MouseDown) return;
            else if (input.button == 0) Press(pointer);
            else if (input.button == 1) Turn(pointer);
            else Remove(pointer);
        }

        void Stand(Transform machine, Vector3 place)
        {
            place.y = hills.HeightAt(place);
            if (!float.IsNaN(place.y)) machine.position = place;
        }

        /// <summary>Only the machines have colliders.</summary>
        static Transform MachineUnder(Ray pointer)
        {
            Physics.SyncTransforms();
            return Physics.Raycast(pointer.origin, pointer.direction, out var hit) ? hit.collider.transform : null;
        }
    }
}

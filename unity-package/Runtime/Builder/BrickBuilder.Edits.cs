using System;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class BrickBuilder
    {
        /// <summary>
        /// Whether a part that cannot be found is refused, and a pose that runs into another item, with
        /// <see cref="ErrorCode.Collision"/>. True at first. While it is false, edits read no parts.
        /// </summary>
        public bool RefusesCollisions
        {
            get => Info.is_strict != 0;
            set
            {
                using var builder = Lease();
                mk_error error;
                Status.Check(mk_builder_set_strict(builder.Pointer, value.ToNative(), &error), &error);
            }
        }

        /// <summary>Whether there is an edit to take back.</summary>
        public bool CanUndo => Info.can_undo != 0;

        /// <summary>Whether there is an edit that was taken back.</summary>
        public bool CanRedo => Info.can_redo != 0;

        /// <summary>
        /// Places a part, such as "3001.dat", or a submodel, and gives the new item. The colour is LDraw's code.
        /// It goes at the end of its building step, which is made if it is past the last.
        /// </summary>
        public int Add(string name, int color, Matrix4x4 pose, int step = LastStep)
        {
            using var builder = Lease();
            using var text = new Utf8(name, nameof(name));
            var native = pose.ToNative();
            uint item;
            mk_error error;
            Status.Check(mk_builder_add(builder.Pointer, text.Pointer, Code(color), &native, Step(step), &item, &error), &error);
            return (int)item;
        }

        /// <summary>Moves and turns an item.</summary>
        public void SetPose(int item, Matrix4x4 pose)
        {
            using var builder = Lease();
            var native = pose.ToNative();
            mk_error error;
            Status.Check(mk_builder_set_pose(builder.Pointer, (uint)item, &native, &error), &error);
        }

        /// <summary>Gives an item another colour, by LDraw's code.</summary>
        public void SetColor(int item, int color)
        {
            using var builder = Lease();
            mk_error error;
            Status.Check(mk_builder_set_color(builder.Pointer, (uint)item, Code(color), &error), &error);
        }

        /// <summary>Moves an item to another building step.</summary>
        public void SetStep(int item, int step)
        {
            using var builder = Lease();
            mk_error error;
            Status.Check(mk_builder_set_step(builder.Pointer, (uint)item, Step(step), &error), &error);
        }

        /// <summary>Takes an item out of the model.</summary>
        public void Remove(int item)
        {
            using var builder = Lease();
            mk_error error;
            Status.Check(mk_builder_remove(builder.Pointer, (uint)item, &error), &error);
        }

        /// <summary>Adds a comment at the end of a building step. Whatever it holds, it stays a comment.</summary>
        public void AddComment(string comment, int step = LastStep)
        {
            using var builder = Lease();
            using var text = new Utf8(comment, nameof(comment));
            mk_error error;
            Status.Check(mk_builder_add_comment(builder.Pointer, text.Pointer, Step(step), &error), &error);
        }

        /// <summary>Inserts an empty building step, which gets the number <paramref name="step"/>.</summary>
        public void InsertStep(int step)
        {
            using var builder = Lease();
            mk_error error;
            Status.Check(mk_builder_insert_step(builder.Pointer, Argument.Count(step, "builder: step"), &error), &error);
        }

        /// <summary>Joins a building step to the one before, or the first to the second. No item is removed.</summary>
        public void RemoveStep(int step)
        {
            using var builder = Lease();
            mk_error error;
            Status.Check(mk_builder_remove_step(builder.Pointer, Step(step), &error), &error);
        }

        /// <summary>Adds an empty submodel, which can then be entered and placed.</summary>
        public void AddSubmodel(string name)
        {
            using var builder = Lease();
            using var text = new Utf8(name, nameof(name));
            mk_error error;
            Status.Check(mk_builder_add_submodel(builder.Pointer, text.Pointer, &error), &error);
        }

        /// <summary>Moves items into a new submodel, and places that so that they stay where they are. Gives that placement.</summary>
        public int Group(ReadOnlySpan<int> items, string name)
        {
            using var builder = Lease();
            using var text = new Utf8(name, nameof(name));
            uint item;
            mk_error error;
            fixed (int* data = items)
                Status.Check(mk_builder_group(builder.Pointer, (uint*)data, (nuint)items.Length, text.Pointer, &item, &error), &error);
            return (int)item;
        }

        /// <summary>Opens a submodel for editing. An empty name opens the main model.</summary>
        public void Enter(string name)
        {
            using var builder = Lease();
            using var text = new Utf8(name, nameof(name));
            mk_error error;
            Status.Check(mk_builder_enter(builder.Pointer, text.Pointer, &error), &error);
        }

        /// <summary>Makes the edits up to <see cref="EndUndoGroup"/> one for undo and redo. Such groups nest.</summary>
        public void BeginUndoGroup()
        {
            using var builder = Lease();
            mk_error error;
            Status.Check(mk_builder_begin_undo_group(builder.Pointer, &error), &error);
        }

        /// <summary>Ends the group that was begun last.</summary>
        public void EndUndoGroup()
        {
            using var builder = Lease();
            mk_error error;
            Status.Check(mk_builder_end_undo_group(builder.Pointer, &error), &error);
        }

        /// <summary>Takes back the last edit, if there is one, and opens the submodel that it was made in.</summary>
        public bool Undo()
        {
            using var builder = Lease();
            uint done;
            mk_error error;
            Status.Check(mk_builder_undo(builder.Pointer, &done, &error), &error);
            return done != 0;
        }

        /// <summary>Makes the last edit that was undone again, if there is one.</summary>
        public bool Redo()
        {
            using var builder = Lease();
            uint done;
            mk_error error;
            Status.Check(mk_builder_redo(builder.Pointer, &done, &error), &error);
            return done != 0;
        }

        /// <summary>Forgets the edits that could be undone or redone.</summary>
        public void ClearHistory()
        {
            using var builder = Lease();
            mk_error error;
            Status.Check(mk_builder_clear_history(builder.Pointer, &error), &error);
        }

        static uint Step(int step) => step == LastStep ? MK_LAST_STEP : Argument.Count(step, "builder: step");
    }
}

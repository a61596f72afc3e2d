#nullable enable
using System.Collections.Generic;

namespace Grotto
{
    /// <summary>An <see cref="EditEvent"/>, a <see cref="ResetEvent"/> or a <see cref="DeletedEvent"/>.</summary>
    public abstract class WorldEvent
    {
        private protected WorldEvent(Json json) => (Id, Cursor) = (json["id"].Text ?? "", json["cursor"].Text ?? "");

        /// <summary>The cave that the world is now at. Empty once it is deleted.</summary>
        public string Id { get; }

        /// <summary>Stands for exactly this moment, which an id does not once the world has been rewound.</summary>
        public string Cursor { get; }
    }

    public sealed class EditEvent : WorldEvent
    {
        internal EditEvent(Json json, Axes axes) : base(json)
        {
            Parent = json["parent"].Text ?? "";
            Edits = json["edits"].ToArray(edit => Edit.Read(edit, axes));
            Meta = json["meta"].Source;
            Changed = json["changed"].ToArray(xyz => ChunkKey.Read(xyz, 0));
        }

        public string Parent { get; }
        public IReadOnlyList<Edit> Edits { get; }

        /// <summary>JSON text, if the request had any.</summary>
        public string? Meta { get; }

        /// <summary>The chunks to fetch under <see cref="WorldEvent.Id"/>.</summary>
        public IReadOnlyList<ChunkKey> Changed { get; }
    }

    public enum ResetReason
    {
        /// <summary>The listener's place is not in this world. Load the cave anew.</summary>
        Unknown,

        /// <summary>Fetch what the previous cave lists as its changes since this one.</summary>
        Rewind,

        /// <summary>Load the cave anew.</summary>
        Upgrade,
    }

    public sealed class ResetEvent : WorldEvent
    {
        internal ResetEvent(Json json) : base(json) =>
            (Reason, Previous) = (json["reason"].ToEnum<ResetReason>(), json["previous"].Text);

        public ResetReason Reason { get; }

        /// <summary>The cave that the world was at, unless the reason is unknown.</summary>
        public string? Previous { get; }
    }

    public sealed class DeletedEvent : WorldEvent
    {
        internal DeletedEvent() : base(default)
        {
        }
    }
}

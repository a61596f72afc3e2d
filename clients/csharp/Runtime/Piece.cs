#nullable enable
using System.Collections.Generic;

namespace Grotto
{
    /// <summary>Where a room that is made by hand goes.</summary>
    public sealed class Piece
    {
        internal Piece(Json json, Axes axes)
        {
            Position = axes.ReadPoint(json["position"]);
            Size = Axes.RightHanded.ReadPoint(json["size"]);
            Turn = axes.SignOfX() * (json["turn"].Number ?? 0);
            Doors = json["doors"].ToArray(door => new Door(door, axes));
        }

        /// <summary>The centre of its box.</summary>
        public Point Position { get; }
        public Point Size { get; }

        /// <summary>Degrees about Y, in the client's axes.</summary>
        public double Turn { get; }
        public IReadOnlyList<Door> Doors { get; }
    }

    /// <summary>An upright rectangle.</summary>
    public sealed class Door
    {
        internal Door(Json json, Axes axes)
        {
            Name = json["name"].Text;
            Position = axes.ReadPoint(json["position"]);
            Direction = axes.ReadPoint(json["direction"]);
            Width = json["width"].Number ?? 0;
            Height = json["height"].Number ?? 0;
            Used = Name == null || json["used"].IsTrue;
        }

        public string? Name { get; }

        /// <summary>The middle of its sill.</summary>
        public Point Position { get; }

        /// <summary>Level, and out of the room.</summary>
        public Point Direction { get; }
        public double Width { get; }
        public double Height { get; }

        /// <summary>Whether a passage meets it. If not, there is rock behind it.</summary>
        public bool Used { get; }
    }
}

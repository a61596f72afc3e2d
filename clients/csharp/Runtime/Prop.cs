#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Grotto
{
    /// <summary>Where a prop stands.</summary>
    public sealed class Prop
    {
        internal Prop(Json json, Axes axes)
        {
            float Turn(int index) => (float)(json["rotation"][index].Number ?? 0);
            Id = json["id"].Text ?? "";
            Kind = json["kind"].Text ?? "";
            Variant = json["variant"].Integer;
            Position = axes.ReadPoint(json["position"]);
            Rotation = new[] { Turn(0), axes.SignOfX() * Turn(1), axes.SignOfX() * Turn(2), Turn(3) };
            Scale = Axes.RightHanded.ReadPoint(json["scale"]);
            Capsule = json["capsule"].Exists ? new PropCapsule(json["capsule"], axes) : null;
            Light = json["light"].Exists ? new PropLight(json["light"], axes) : null;
            SoundRange = json["sound_range"].Number;
        }

        /// <summary>The same in every cave that is edited from one root.</summary>
        public string Id { get; }
        public string Kind { get; }
        public int Variant { get; }
        public Point Position { get; }

        /// <summary>A quaternion: X, Y, Z and W.</summary>
        public float[] Rotation { get; }
        public Point Scale { get; }

        /// <summary>A collider, if it is large and solid.</summary>
        public PropCapsule? Capsule { get; }
        public PropLight? Light { get; }

        /// <summary>Of a drip or a fall, in metres.</summary>
        public double? SoundRange { get; }
    }

    public sealed class PropCapsule
    {
        internal PropCapsule(Json json, Axes axes) =>
            (From, To, Radius) = (axes.ReadPoint(json["from"]), axes.ReadPoint(json["to"]), json["radius"].Number ?? 0);

        public Point From { get; }
        public Point To { get; }
        public double Radius { get; }
    }

    public sealed class PropLight
    {
        internal PropLight(Json json, Axes axes)
        {
            Position = axes.ReadPoint(json["position"]);
            Color = json["color"].ToRgb();
            Range = json["range"].Number ?? 0;
            Intensity = json["intensity"].Number ?? 0;
        }

        public Point Position { get; }

        /// <summary>Linear red, green and blue.</summary>
        public float[] Color { get; }
        public double Range { get; }

        /// <summary>In candela.</summary>
        public double Intensity { get; }
    }

    /// <summary>The models of a cave's props. Fetch them once.</summary>
    public sealed class PropModels
    {
        private readonly ILookup<string, ChunkMesh> parts;

        internal PropModels(byte[] glb, Axes axes)
        {
            Glb = glb;
            Meshes = glb.Length == 0 ? Array.Empty<ChunkMesh>() : new GlbFile(glb).ReadMeshes(axes);
            parts = Meshes.ToLookup(mesh => mesh.Name);
        }

        /// <summary>The file as the daemon made it; empty if the cave has no props.</summary>
        public byte[] Glb { get; }

        /// <summary>Named KIND_VARIANT. The part of a model that glows is a second mesh of that name.</summary>
        public IReadOnlyList<ChunkMesh> Meshes { get; }

        /// <summary>None for a marker, or a kind of your own.</summary>
        public IEnumerable<ChunkMesh> Of(Prop prop) => parts[prop.Kind + "_" + Json.Write(prop.Variant)];
    }
}

#nullable enable
using System.Collections.Generic;
using System.Text;

namespace Grotto
{
    public sealed class Manifest
    {
        internal Manifest(byte[] body, Axes axes)
        {
            Text = Encoding.UTF8.GetString(body);
            var json = Json.Parse(Text);
            Id = json["id"].Text ?? "";
            Root = json["root"].Text ?? "";
            Parent = json["parent"].Text;
            Generator = json["generator"].Integer;
            EditCount = json["edit_count"].Integer;
            VoxelSize = json["voxel_size"].Number ?? 0;
            ChunkSize = json["chunk_size"].Number ?? 0;
            Endless = json["endless"].IsTrue;
            WaterLevel = json["water_level"].Number;
            Pois = json["pois"].ToArray(poi => new Poi(poi, axes));
            Changed = json["changed"].ToArray(xyz => ChunkKey.Read(xyz, 0));
            Report = json["yield"].Exists ? new Report(json, axes) : null;
        }

        public string Id { get; }

        /// <summary>The unedited cave that this one descends from, or its own id.</summary>
        public string Root { get; }
        public string? Parent { get; }
        public int Generator { get; }

        /// <summary>Since the root.</summary>
        public int EditCount { get; }
        public double VoxelSize { get; }

        /// <summary>The side of a chunk at level 0, in metres.</summary>
        public double ChunkSize { get; }
        public bool Endless { get; }

        /// <summary>The Y of the water table, if there is one.</summary>
        public double? WaterLevel { get; }
        public IReadOnlyList<Poi> Pois { get; }

        /// <summary>After an edit or a rewind: every chunk of level 0 that may differ from before.</summary>
        public IReadOnlyList<ChunkKey> Changed { get; }

        /// <summary>After an edit that asked for it.</summary>
        public Report? Report { get; }

        /// <summary>The whole manifest as JSON, in Grotto's axes.</summary>
        public string Text { get; }
    }

    public sealed class Poi
    {
        internal Poi(Json json, Axes axes)
        {
            Name = json["name"].Text ?? "";
            Kind = json["kind"].Text ?? "";
            Meta = json["meta"].Source;
            Position = axes.ReadPoint(json["position"]);
            Radius = json["radius"].Number ?? 0;
            Spawn = json["spawn"].Exists ? axes.ReadPoint(json["spawn"]) : (Point?)null;
            Piece = json["piece"].Exists ? new Piece(json["piece"], axes) : null;
            Opening = json["opening"].Exists ? new Door(json["opening"], axes) : null;
        }

        public string Name { get; }
        public string Kind { get; }

        /// <summary>The spec's, as JSON text.</summary>
        public string? Meta { get; }
        public Point Position { get; }
        public double Radius { get; }

        /// <summary>A point on the floor where the agent can stand.</summary>
        public Point? Spawn { get; }

        /// <summary>Only of a room that is made by hand.</summary>
        public Piece? Piece { get; }

        /// <summary>Only of an open POI: the rectangle round the hole in its shell. It has no name.</summary>
        public Door? Opening { get; }
    }
}

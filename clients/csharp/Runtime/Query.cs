#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Grotto
{
    /// <summary>Questions to a cave, in any of three lists.</summary>
    public sealed class Query
    {
        public List<Point> Points { get; } = new List<Point>();
        public List<(Point From, Point To)> Rays { get; } = new List<(Point, Point)>();
        public List<PathQuestion> Paths { get; } = new List<PathQuestion>();

        internal string Write(Axes axes) =>
            $@"{{""points"":{Json.Write(Points.Select(point => $"[{axes.Convert(point)}]"))},"
            + $@"""rays"":{Json.Write(Rays.Select(ray => $"{{{axes.WriteEnds(ray.From, ray.To)}}}"))},"
            + $@"""paths"":{Json.Write(Paths.Select(path => path.Write(axes)))}}}";
    }

    public sealed class PathQuestion
    {
        public PathQuestion(Point from, Point to, params string[] closed) => (From, To, Closed) = (from, to, closed);

        public Point From { get; }
        public Point To { get; }

        /// <summary>The names of links that it may not take.</summary>
        public IReadOnlyList<string> Closed { get; }

        internal string Write(Axes axes) =>
            $@"{{{axes.WriteEnds(From, To)},""closed"":{Json.Write(Closed.Select(Json.Write))}}}";
    }

    /// <summary>One for each question, in order.</summary>
    public sealed class Answers
    {
        internal Answers(Json json, Axes axes)
        {
            Points = json["points"].ToArray(point => new PointAnswer(point));
            Rays = json["rays"].ToArray(hit => hit.Exists ? new Hit(hit, axes) : null);
            Paths = json["paths"].ToArray(path => path.Exists ? new FloorPath(path, axes) : null);
        }

        public IReadOnlyList<PointAnswer> Points { get; }

        /// <summary>Null where no wall faces the ray.</summary>
        public IReadOnlyList<Hit?> Rays { get; }

        /// <summary>Null where the agent has no way.</summary>
        public IReadOnlyList<FloorPath?> Paths { get; }
    }

    public sealed class PointAnswer
    {
        internal PointAnswer(Json json)
        {
            Air = json["air"].IsTrue;
            Material = json["material"].Text;
            Biome = json["biome"].Text ?? "";
            Liquid = json["liquid"].Text;
            Room = json["room"].Text;
            Passage = json["passage"].Exists ? json["passage"].ToArray(end => end.Text ?? "") : null;
            Floor = json["floor"].Number;
            Ceiling = json["ceiling"].Number;
        }

        public bool Air { get; }

        /// <summary>Null in air.</summary>
        public string? Material { get; }
        public string Biome { get; }

        /// <summary>"water", "lava" or null.</summary>
        public string? Liquid { get; }
        public string? Room { get; }

        /// <summary>The names at its two ends.</summary>
        public IReadOnlyList<string>? Passage { get; }

        /// <summary>The Y of the wall below and above. Null in rock, or if there is none.</summary>
        public double? Floor { get; }
        public double? Ceiling { get; }
    }

    public enum Surface
    {
        /// <summary>Where the agent can walk to.</summary>
        Floor,
        Wall,
        Ceiling,
    }

    /// <summary>A place on the shell.</summary>
    public class Spot
    {
        internal Spot(Json json, Axes axes) =>
            (Position, Normal) = (axes.ReadPoint(json["position"]), axes.ReadPoint(json["normal"]));

        public Point Position { get; }

        /// <summary>Into the air.</summary>
        public Point Normal { get; }
    }

    public sealed class Hit : Spot
    {
        internal Hit(Json json, Axes axes) : base(json, axes) =>
            (Distance, Material) = (json["distance"].Number ?? 0, json["material"].Text ?? "");

        public double Distance { get; }
        public string Material { get; }
    }

    /// <summary>A whole way for the agent.</summary>
    public sealed class FloorPath
    {
        internal FloorPath(Json json, Axes axes) =>
            (Points, Length) = (json["points"].ToArray(point => axes.ReadPoint(point)), json["length"].Number ?? 0);

        public IReadOnlyList<Point> Points { get; }
        public double Length { get; }
    }
}

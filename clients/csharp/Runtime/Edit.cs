#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Grotto
{
    public enum Operation
    {
        Dig,
        Fill,

        /// <summary>Changes the material, and no geometry.</summary>
        Paint,
    }

    public enum Shape
    {
        Sphere,
        Capsule,
        Box,
    }

    /// <summary>A solid to dig, fill or paint. The properties that its shape lacks are zero.</summary>
    public sealed class Edit
    {
        private Edit(Operation operation, Shape shape, string? material, double roughness) =>
            (Operation, Shape, Material, Roughness) = (operation, shape, material, roughness);

        public Operation Operation { get; }
        public Shape Shape { get; }

        /// <summary>Of a fill or a paint.</summary>
        public string? Material { get; }

        /// <summary>Metres of noise on its surface.</summary>
        public double Roughness { get; }
        public Point Center { get; private set; }
        public Point From { get; private set; }
        public Point To { get; private set; }
        public double Radius { get; private set; }
        public Point Size { get; private set; }

        /// <summary>Degrees about X, then Y, then Z.</summary>
        public Point Rotation { get; private set; }

        public static Edit Sphere(
            Operation operation, Point center, double radius, string? material = null, double roughness = 0) =>
            new Edit(operation, Shape.Sphere, material, roughness) { Center = center, Radius = radius };

        public static Edit Capsule(
            Operation operation, Point from, Point to, double radius, string? material = null, double roughness = 0) =>
            new Edit(operation, Shape.Capsule, material, roughness) { From = from, To = to, Radius = radius };

        public static Edit Box(
            Operation operation, Point center, Point size, Point rotation = default, string? material = null,
            double roughness = 0) =>
            new Edit(operation, Shape.Box, material, roughness) { Center = center, Size = size, Rotation = rotation };

        internal static Edit Read(Json json, Axes axes) =>
            new Edit(
                json["op"].ToEnum<Operation>(), json["shape"].ToEnum<Shape>(), json["material"].Text,
                json["roughness"].Number ?? 0)
            {
                Center = axes.ReadPoint(json["center"]),
                From = axes.ReadPoint(json["from"]),
                To = axes.ReadPoint(json["to"]),
                Radius = json["radius"].Number ?? 0,
                Size = Axes.RightHanded.ReadPoint(json["size"]),
                Rotation = Turn(Axes.RightHanded.ReadPoint(json["rotation"]), axes),
            };

        internal string Write(Axes axes)
        {
            var solid = Shape switch
            {
                Shape.Sphere => $@"""center"":[{axes.Convert(Center)}],""radius"":{Json.Write(Radius)}",
                Shape.Capsule => $@"{axes.WriteEnds(From, To)},""radius"":{Json.Write(Radius)}",
                _ => $@"""center"":[{axes.Convert(Center)}],""size"":[{Size}],""rotation"":[{Turn(Rotation, axes)}]",
            };
            return $@"{{""op"":""{Json.Name(Operation)}"",""shape"":""{Json.Name(Shape)}"",{solid}"
                + (Material == null ? "" : $@",""material"":{Json.Write(Material)}")
                + (Roughness == 0 ? "" : $@",""roughness"":{Json.Write(Roughness)}") + "}";
        }

        private static Point Turn(Point degrees, Axes axes) =>
            new Point(degrees.X, axes.SignOfX() * degrees.Y, axes.SignOfX() * degrees.Z);
    }

    /// <summary>The edits of one call.</summary>
    public sealed class EditRequest
    {
        public EditRequest(IEnumerable<Edit> edits) => Edits = edits.ToArray();

        public IReadOnlyList<Edit> Edits { get; }

        /// <summary>Any JSON text, such as who dug. It comes back in the history and the events.</summary>
        public string? Meta { get; set; }

        /// <summary>Whether the answer has a <see cref="Manifest.Report"/>.</summary>
        public bool Report { get; set; }

        internal string Write(Axes axes) =>
            $@"{{""edits"":{Json.Write(Edits.Select(edit => edit.Write(axes)))}"
            + (Meta == null ? "" : $@",""meta"":{CheckedMeta(Meta)}") + "}";

        // It must be one value, or it could add keys to the request.
        private static string? CheckedMeta(string meta)
        {
            try
            {
                return Json.Parse(meta).Source;
            }
            catch (InvalidDataException error)
            {
                throw new ArgumentException(error.Message, nameof(meta), error);
            }
        }
    }
}

#nullable enable
using System;

namespace Grotto
{
    public enum Operation
    {
        Dig,
        Fill,
    }

    /// <summary>A solid to dig or fill.</summary>
    public sealed class Edit
    {
        private readonly Operation operation;
        private readonly Func<Axes, string> writeShape;

        private Edit(Operation operation, Func<Axes, string> writeShape) =>
            (this.operation, this.writeShape) = (operation, writeShape);

        public static Edit Sphere(Operation operation, Point center, double radius) =>
            new Edit(operation, axes => $@"""shape"":""sphere"",""center"":[{axes.Convert(center)}],"
                + $@"""radius"":{Json.Write(radius)}");

        public static Edit Capsule(Operation operation, Point from, Point to, double radius) =>
            new Edit(operation, axes => $@"""shape"":""capsule"",""from"":[{axes.Convert(from)}],"
                + $@"""to"":[{axes.Convert(to)}],""radius"":{Json.Write(radius)}");

        /// <summary>A box, turned about X, then Y, then Z by the degrees in <paramref name="rotation"/>.</summary>
        public static Edit Box(Operation operation, Point center, Point size, Point rotation = default) =>
            new Edit(operation, axes => $@"""shape"":""box"",""center"":[{axes.Convert(center)}],""size"":[{size}],"
                + $@"""rotation"":[{Json.Join(rotation.X, axes.SignOfX() * rotation.Y, axes.SignOfX() * rotation.Z)}]");

        internal string Write(Axes axes) =>
            $@"{{""op"":""{(operation == Operation.Dig ? "dig" : "fill")}"",{writeShape(axes)}}}";
    }

    /// <summary>A part of a cave.</summary>
    public sealed class Region
    {
        private Region(Func<Axes, string> query) => Query = query;

        /// <summary>Refused for an endless cave.</summary>
        public static Region Whole { get; } = new Region(_ => "");

        /// <summary>Query parameters, each followed by "&amp;".</summary>
        internal Func<Axes, string> Query { get; }

        /// <summary>The chunks that overlap the box between two opposite corners.</summary>
        public static Region Box(Point corner, Point opposite) => new Region(axes =>
        {
            var (a, b) = (axes.Convert(corner), axes.Convert(opposite));
            var min = new Point(Math.Min(a.X, b.X), Math.Min(a.Y, b.Y), Math.Min(a.Z, b.Z));
            var max = new Point(Math.Max(a.X, b.X), Math.Max(a.Y, b.Y), Math.Max(a.Z, b.Z));
            return Parameter("min", min.ToString()) + Parameter("max", max.ToString());
        });

        /// <summary>The chunks that touch a sphere, nearest first.</summary>
        public static Region Sphere(Point center, double radius) => new Region(axes =>
            Parameter("center", axes.Convert(center).ToString()) + Parameter("radius", Json.Write(radius)));

        private static string Parameter(string name, string value) => $"{name}={Uri.EscapeDataString(value)}&";
    }

    [Flags]
    public enum Layers
    {
        /// <summary>The rock's surface. Alone, it is the collision mesh.</summary>
        Shell = 1,
        Props = 2,
        Water = 4,

        /// <summary>Meshes that close each side of a chunk against a neighbour one level coarser.</summary>
        Seams = 8,

        /// <summary>A few faces in the rock that keep outside light from the back of the shell.</summary>
        Hull = 16,
    }
}

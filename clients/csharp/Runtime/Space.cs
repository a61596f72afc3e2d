#nullable enable
using System;

namespace Grotto
{
    /// <summary>
    /// A position in metres, with +Y up. Doubles, since an endless cave reaches past what a float can hold.
    /// </summary>
    public readonly struct Point
    {
        public Point(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public double X { get; }
        public double Y { get; }
        public double Z { get; }

        public override string ToString() => Json.Join(X, Y, Z);

        /// <summary>The box between two opposite corners.</summary>
        internal static (Point Min, Point Max) Bounds(Point a, Point b) => (
            new Point(Math.Min(a.X, b.X), Math.Min(a.Y, b.Y), Math.Min(a.Z, b.Z)),
            new Point(Math.Max(a.X, b.X), Math.Max(a.Y, b.Y), Math.Max(a.Z, b.Z)));
    }

    /// <summary>A chunk's address. It is always in Grotto's own axes, whatever the client's are.</summary>
    public readonly struct ChunkKey : IEquatable<ChunkKey>
    {
        public ChunkKey(int lod, int x, int y, int z) => (Lod, X, Y, Z) = (lod, x, y, z);

        public int Lod { get; }
        public int X { get; }
        public int Y { get; }
        public int Z { get; }

        public static bool operator ==(ChunkKey left, ChunkKey right) => left.Equals(right);

        public static bool operator !=(ChunkKey left, ChunkKey right) => !left.Equals(right);

        public bool Equals(ChunkKey other) => (Lod, X, Y, Z) == (other.Lod, other.X, other.Y, other.Z);

        public override bool Equals(object? obj) => obj is ChunkKey other && Equals(other);

        public override int GetHashCode() => HashCode.Combine(Lod, X, Y, Z);

        public override string ToString() => Json.Join(Lod, X, Y, Z);

        internal static ChunkKey Read(Json xyz, int lod) =>
            new ChunkKey(lod, xyz[0].Integer, xyz[1].Integer, xyz[2].Integer);
    }

    /// <summary>
    /// The conventions of everything that the client gives and takes, but chunk keys, specs and files.
    /// </summary>
    public enum Axes
    {
        /// <summary>glTF's, and Grotto's own: front faces are anticlockwise.</summary>
        RightHanded,

        /// <summary>Godot's: the same positions, but front faces are clockwise.</summary>
        RightHandedClockwise,

        /// <summary>Unity's: X is negated, as its glTF importers do, and front faces are clockwise.</summary>
        LeftHanded,
    }

    internal static class AxesExtensions
    {
        public static int SignOfX(this Axes axes) => axes == Axes.LeftHanded ? -1 : 1;

        /// <summary>To Grotto's axes, or from them: a mirror undoes itself.</summary>
        public static Point Convert(this Axes axes, Point point) =>
            new Point(axes.SignOfX() * point.X, point.Y, point.Z);

        public static string WriteEnds(this Axes axes, Point from, Point to) =>
            $@"""from"":[{axes.Convert(from)}],""to"":[{axes.Convert(to)}]";

        public static Point ReadPoint(this Axes axes, Json xyz) =>
            axes.Convert(new Point(xyz[0].Number ?? 0, xyz[1].Number ?? 0, xyz[2].Number ?? 0));
    }
}

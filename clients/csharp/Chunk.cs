#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Grotto
{
    public enum Fill
    {
        /// <summary>The chunk has geometry.</summary>
        Mixed,
        Rock,
        Air,
    }

    public sealed class Chunk
    {
        internal Chunk(ChunkKey key, Fill fill) => (Key, Fill) = (key, fill);

        internal Chunk(ChunkKey key, byte[] glb, Axes axes) : this(key, Fill.Mixed)
        {
            var file = new GlbFile(glb);
            Glb = glb;
            // Surfaces are the scene's own nodes, while props are the children of one.
            Meshes = file.Document["scenes"][0]["nodes"].Items
                .Select(root => file.Document["nodes"][root.Integer])
                .Where(node => node["mesh"].Exists)
                .SelectMany(node => file.Document["meshes"][node["mesh"].Integer]["primitives"].Items
                    .Select(primitive => new ChunkMesh(file, node, primitive, axes)))
                .ToArray();
        }

        public ChunkKey Key { get; }
        public Fill Fill { get; }

        /// <summary>
        /// The file as the daemon made it, in Grotto's axes, for a glTF importer. Props are only in here.
        /// </summary>
        public byte[] Glb { get; } = Array.Empty<byte>();

        /// <summary>Every layer but the props, as far as it was asked for and the chunk has it.</summary>
        public IReadOnlyList<ChunkMesh> Meshes { get; } = Array.Empty<ChunkMesh>();
    }

    /// <summary>Indexed triangles whose front faces and normals look into the air.</summary>
    public sealed class ChunkMesh
    {
        internal ChunkMesh(GlbFile file, Json node, Json primitive, Axes axes)
        {
            var attributes = primitive["attributes"];
            Name = node["name"].Text ?? "";
            Origin = axes.ReadPoint(node["translation"]);
            Vertices = file.ReadVectors(attributes["POSITION"]);
            Normals = attributes["NORMAL"].Exists ? file.ReadVectors(attributes["NORMAL"]) : Array.Empty<float>();
            Colors = file.ReadColors(attributes["COLOR_0"]);
            Indices = file.ReadIndices(primitive["indices"]);

            foreach (var vectors in new[] { Vertices, Normals })
            {
                for (var x = 0; axes == Axes.LeftHanded && x < vectors.Length; x += 3)
                {
                    vectors[x] = -vectors[x];
                }
            }
            for (var second = 1; axes != Axes.RightHanded && second < Indices.Length; second += 3)
            {
                (Indices[second], Indices[second + 1]) = (Indices[second + 1], Indices[second]);
            }
        }

        /// <summary>The name of its glTF node, such as "shell", "water" or "nav".</summary>
        public string Name { get; }

        /// <summary>Where the mesh lies. Vertices are relative to it, so they are as exact far out as near.</summary>
        public Point Origin { get; }

        /// <summary>X, Y and Z of each vertex.</summary>
        public float[] Vertices { get; }
        public float[] Normals { get; }

        /// <summary>Linear red, green, blue and alpha of each vertex; empty if the mesh has none.</summary>
        public byte[] Colors { get; }

        /// <summary>Three a triangle.</summary>
        public int[] Indices { get; }
    }

    /// <summary>
    /// The accessors of a GLB with no extensions. Every platform that .NET games run on is little-endian, as it is.
    /// </summary>
    internal sealed class GlbFile
    {
        private const int JsonStart = 20;
        private const int BinaryHeaderBytes = 8;
        private const int UnsignedByte = 5121, UnsignedShort = 5123, UnsignedInt = 5125, Float = 5126;

        private readonly byte[] bytes;
        private readonly int binaryStart;

        public GlbFile(byte[] bytes)
        {
            var jsonLength = BinaryPrimitives.ReadInt32LittleEndian(bytes.AsSpan(12));
            this.bytes = bytes;
            binaryStart = JsonStart + jsonLength + BinaryHeaderBytes;
            Document = Json.Parse(bytes.AsSpan(JsonStart, jsonLength));
        }

        public Json Document { get; }

        public float[] ReadVectors(Json accessor) => Read<float>(accessor, Float, 3);

        public byte[] ReadColors(Json accessor) =>
            accessor.Exists ? Read<byte>(accessor, UnsignedByte, 4) : Array.Empty<byte>();

        public int[] ReadIndices(Json accessor) =>
            Document["accessors"][accessor.Integer]["componentType"].Integer == UnsignedShort
                ? Array.ConvertAll(Read<ushort>(accessor, UnsignedShort, 1), index => (int)index)
                : Read<int>(accessor, UnsignedInt, 1);

        private T[] Read<T>(Json index, int componentType, int width) where T : struct
        {
            var accessor = Document["accessors"][index.Integer];
            var view = Document["bufferViews"][accessor["bufferView"].Integer];
            var values = new T[accessor["count"].Integer * width];
            var target = MemoryMarshal.AsBytes(values.AsSpan());
            var packed =
                !view["byteStride"].Exists || view["byteStride"].Integer * accessor["count"].Integer == target.Length;
            if (!packed || accessor["componentType"].Integer != componentType)
            {
                throw new InvalidDataException("The chunk's GLB has a layout that this client cannot read.");
            }
            var start = binaryStart + view["byteOffset"].Integer + accessor["byteOffset"].Integer;
            bytes.AsSpan(start, target.Length).CopyTo(target);
            return values;
        }
    }
}

#nullable enable
using System;
using System.Buffers.Binary;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Grotto
{
    /// <summary>
    /// The accessors of a GLB with no extensions. Every platform that .NET games run on is little-endian, as it is.
    /// </summary>
    internal sealed class GlbFile
    {
        private const int JsonStart = 20;
        private const int BinaryHeaderBytes = 8;
        private const int UnsignedByte = 5121, UnsignedShort = 5123, Float = 5126;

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

        /// <summary>Those of the scene's own nodes. A chunk's props are the children of one, and are left out.</summary>
        public ChunkMesh[] ReadMeshes(Axes axes) => Document["scenes"][0]["nodes"].Items
            .Select(root => Document["nodes"][root.Integer])
            .Where(node => node["mesh"].Exists)
            .SelectMany(node => Document["meshes"][node["mesh"].Integer]["primitives"].Items
                .Select(primitive => new ChunkMesh(this, node, primitive, axes)))
            .ToArray();

        public bool HoldsFloats(Json accessor) => accessor.Exists && TypeOf(accessor) == Float;

        /// <summary>Empty if the accessor is absent, as the others are.</summary>
        public float[] ReadFloats(Json accessor, int width) => !accessor.Exists || HoldsFloats(accessor)
            ? Read<float>(accessor, width)
            : throw new InvalidDataException("The GLB has a layout that this client cannot read.");

        /// <summary>Four a vertex.</summary>
        public byte[] ReadBytes(Json accessor) => Read<byte>(accessor, 4);

        public int[] ReadIndices(Json accessor) => TypeOf(accessor) switch
        {
            UnsignedByte => Array.ConvertAll(Read<byte>(accessor, 1), index => (int)index),
            UnsignedShort => Array.ConvertAll(Read<ushort>(accessor, 1), index => (int)index),
            _ => Read<int>(accessor, 1),
        };

        private int TypeOf(Json accessor) => Document["accessors"][accessor.Integer]["componentType"].Integer;

        private T[] Read<T>(Json index, int width) where T : struct
        {
            if (!index.Exists)
            {
                return Array.Empty<T>();
            }
            var accessor = Document["accessors"][index.Integer];
            var view = Document["bufferViews"][accessor["bufferView"].Integer];
            var values = new T[accessor["count"].Integer * width];
            var target = MemoryMarshal.AsBytes(values.AsSpan());
            var start = binaryStart + view["byteOffset"].Integer + accessor["byteOffset"].Integer;
            // Without a stride, all the items are one run of bytes.
            var stride = view["byteStride"].Integer;
            var run = stride == 0 ? target.Length : target.Length / accessor["count"].Integer;
            for (var filled = 0; filled < target.Length; filled += run, start += stride)
            {
                bytes.AsSpan(start, run).CopyTo(target[filled..]);
            }
            return values;
        }
    }
}

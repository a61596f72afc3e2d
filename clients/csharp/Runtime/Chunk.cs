#nullable enable
using System;
using System.Collections.Generic;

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
            (Glb, Meshes) = (glb, new GlbFile(glb).ReadMeshes(axes));
        }

        public ChunkKey Key { get; }
        public Fill Fill { get; }

        /// <summary>
        /// The file as the daemon made it, in Grotto's axes, for a glTF importer. It has props only if
        /// <see cref="Layers.Props"/> was asked for.
        /// </summary>
        public byte[] Glb { get; } = Array.Empty<byte>();

        /// <summary>Every layer but the props, as far as it was asked for and the chunk has it.</summary>
        public IReadOnlyList<ChunkMesh> Meshes { get; } = Array.Empty<ChunkMesh>();
    }
}

#nullable enable

namespace Grotto
{
    /// <summary>Indexed triangles whose front faces and normals look into the air.</summary>
    public sealed class ChunkMesh
    {
        internal ChunkMesh(GlbFile file, Json node, Json primitive, Axes axes)
        {
            var attributes = primitive["attributes"];
            Name = node["name"].Text ?? "";
            Origin = axes.ReadPoint(node["translation"]);
            Material = new MeshMaterial(file.Document["materials"][primitive["material"].Integer]);
            Vertices = file.ReadFloats(attributes["POSITION"], 3);
            Normals = file.ReadFloats(attributes["NORMAL"], 3);
            Colors = file.ReadBytes(attributes["COLOR_0"]);
            Weights = file.ReadBytes(attributes["_MATERIAL_WEIGHTS"]);
            Surface = file.ReadBytes(attributes["_SURFACE"]);
            var (pairs, hasFloats) = (attributes["TEXCOORD_0"], file.HoldsFloats(attributes["TEXCOORD_0"]));
            var isLiquid = Material.Name is "water" or "lava";
            Uvs = file.ReadFloats(hasFloats && !isLiquid ? pairs : default, 2);
            Flow = file.ReadFloats(isLiquid ? pairs : default, 2);
            Blend = file.ReadBytes(hasFloats ? attributes["TEXCOORD_1"] : pairs);
            Indices = file.ReadIndices(primitive["indices"]);

            foreach (var (vectors, width) in new[] { (Vertices, 3), (Normals, 3), (Flow, 2) })
            {
                for (var x = 0; axes == Axes.LeftHanded && x < vectors.Length; x += width)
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
        public MeshMaterial Material { get; }

        /// <summary>Of water or lava that moves: X and Z of each vertex, in metres a second.</summary>
        public float[] Flow { get; }

        /// <summary>With <see cref="Extras.Uvs"/>: two a vertex, from the image's top left as in glTF.</summary>
        public float[] Uvs { get; }

        /// <summary>
        /// With <see cref="Extras.Blend"/>, four a vertex: two textures' numbers, the second's share, and the wetness.
        /// </summary>
        public byte[] Blend { get; }

        /// <summary>With <see cref="Extras.Weights"/>, four a vertex: bedrock, sediment, mineral and oxide.</summary>
        public byte[] Weights { get; }

        /// <summary>With <see cref="Extras.Surface"/>, four a vertex: class, material, stratum and openness.</summary>
        public byte[] Surface { get; }
    }

    /// <summary>What a mesh is drawn with, besides its vertices' colours.</summary>
    public sealed class MeshMaterial
    {
        internal MeshMaterial(Json json)
        {
            Name = json["name"].Text ?? "";
            Texture = (int?)json["extras"]["texture"].Number;
            Roughness = json["pbrMetallicRoughness"]["roughnessFactor"].Number ?? 1;
            Emission = json["emissiveFactor"].ToRgb();
        }

        /// <summary>Such as "rock", "water", "calcite" or "glowing_fungus".</summary>
        public string Name { get; }

        /// <summary>Of a prop, or of rock with UVs: an index of <see cref="Palette.Textures"/>.</summary>
        public int? Texture { get; }
        public double Roughness { get; }

        /// <summary>Linear red, green and blue.</summary>
        public float[] Emission { get; }
    }
}

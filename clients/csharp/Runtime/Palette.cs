#nullable enable
using System.Collections.Generic;

namespace Grotto
{
    /// <summary>A cave's materials.json. docs/textures.md says how a shader uses each value.</summary>
    public sealed class Palette
    {
        internal Palette(Json json)
        {
            Period = json["period"].Number ?? 0;
            Side = json["side"].Integer;
            Mean = json["mean"].Number ?? 0;
            Blended = json["blended"].Integer;
            (Water, Lava) = (json["liquids"]["water"].Integer, json["liquids"]["lava"].Integer);
            Materials = json["materials"].ToArray(material => new RockMaterial(material));
            Textures = json["textures"].ToArray(texture => new RockTexture(texture));
        }

        public double Period { get; }

        /// <summary>Of every image, in pixels.</summary>
        public int Side { get; }
        public double Mean { get; }

        /// <summary>Vertices name only textures below this number.</summary>
        public int Blended { get; }

        /// <summary>The number of its texture.</summary>
        public int Water { get; }
        public int Lava { get; }

        /// <summary>In order of number, as the textures are.</summary>
        public IReadOnlyList<RockMaterial> Materials { get; }
        public IReadOnlyList<RockTexture> Textures { get; }
    }

    public sealed class RockMaterial
    {
        internal RockMaterial(Json json)
        {
            Name = json["name"].Text ?? "";
            Color = json["color"].ToRgb();
            Roughness = json["roughness"].Number ?? 0;
            Diggable = json["diggable"].IsTrue;
            Texture = json["texture"].Integer;
        }

        public string Name { get; }

        /// <summary>Linear red, green and blue.</summary>
        public float[] Color { get; }
        public double Roughness { get; }
        public bool Diggable { get; }
        public int Texture { get; }
    }

    public sealed class RockTexture
    {
        internal RockTexture(Json json)
        {
            Name = json["name"].Text ?? "";
            Used = json["used"].IsTrue;
            (Size, Depth) = (json["size"].Number ?? 0, json["depth"].Number ?? 0);
            (Broad, Level) = ((int?)json["broad"].Number, json["level"].Integer);
            Roughness = json["roughness"].Number ?? 0;
            (Metallic, Bleach) = (json["metallic"].Number ?? 0, json["bleach"].Number ?? 0);
            Emission = json["emission"].ToRgb();
            (WetShade, WetRoughness) = (json["wet"]["shade"].Number ?? 0, json["wet"]["roughness"].Number ?? 0);
            Images = new TextureImages(json["images"]);
        }

        public string Name { get; }

        /// <summary>False if only an edit could show it.</summary>
        public bool Used { get; }

        /// <summary>Metres a tile.</summary>
        public double Size { get; }
        public double Depth { get; }

        /// <summary>The larger texture that lies under it.</summary>
        public int? Broad { get; }

        /// <summary>The texture to use in its place on floors and ceilings.</summary>
        public int Level { get; }
        public double Roughness { get; }
        public double Metallic { get; }
        public double Bleach { get; }
        public float[] Emission { get; }
        public double WetShade { get; }
        public double WetRoughness { get; }
        public TextureImages Images { get; }
    }

    /// <summary>What to give <see cref="GrottoClient.GetImageAsync"/> for each map.</summary>
    public sealed class TextureImages
    {
        internal TextureImages(Json json)
        {
            (Color, Normal) = (json["color"].Text ?? "", json["normal"].Text ?? "");
            (Roughness, Height) = (json["roughness"].Text ?? "", json["height"].Text ?? "");
        }

        public string Color { get; }
        public string Normal { get; }
        public string Roughness { get; }
        public string Height { get; }
    }
}

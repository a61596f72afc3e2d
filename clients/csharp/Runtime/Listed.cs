#nullable enable
using System;
using System.Globalization;

namespace Grotto
{
    /// <summary>A cave or a world in a list.</summary>
    public sealed class Listed
    {
        internal Listed(Json json)
        {
            Name = json["name"].Text;
            Id = json["id"].Text ?? json["cave"].Text ?? "";
            Root = json["root"].Text ?? Id;
            Generator = json["generator"].Integer;
            EditCount = json["edit_count"].Integer;
            Created = ReadTime(json["created"]);
            Expires = ReadTime(json["expires"]);
        }

        /// <summary>Null for a cave that has none.</summary>
        public string? Name { get; }

        /// <summary>Of the cave, or of the world's newest.</summary>
        public string Id { get; }
        public string Root { get; }
        public int Generator { get; }
        public int EditCount { get; }

        /// <summary>Null if 0.1.0 stored it.</summary>
        public DateTimeOffset? Created { get; }

        /// <summary>Null if it is kept for ever.</summary>
        public DateTimeOffset? Expires { get; }

        private static DateTimeOffset? ReadTime(Json json) =>
            json.Text is { } time ? DateTimeOffset.Parse(time, CultureInfo.InvariantCulture) : null;
    }
}

#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Grotto
{
    /// <summary>What a request of edits did.</summary>
    public sealed class Report
    {
        internal Report(Json json, Axes axes)
        {
            Yield = ReadYield(json);
            RemovedProps = json["removed_props"].ToArray(id => id.Text ?? "");
            Debris = json["debris"].ToArray(piece => new Debris(piece, axes));
            TooThin = json["too_thin"].ToArray(index => index.Integer);
        }

        /// <summary>Cubic metres dug, by material, debris aside.</summary>
        public IReadOnlyDictionary<string, double> Yield { get; }
        public IReadOnlyList<string> RemovedProps { get; }
        public IReadOnlyList<Debris> Debris { get; }

        /// <summary>Which of the edits fell between the samples, and so made no wall.</summary>
        public IReadOnlyList<int> TooThin { get; }

        internal static Dictionary<string, double> ReadYield(Json json) =>
            json["yield"].Members.ToDictionary(member => member.Key, member => member.Value.Number ?? 0);
    }

    /// <summary>A piece of rock that came loose.</summary>
    public sealed class Debris
    {
        internal Debris(Json json, Axes axes)
        {
            Position = axes.ReadPoint(json["position"]);
            Size = Axes.RightHanded.ReadPoint(json["size"]);
            Yield = Report.ReadYield(json);
        }

        /// <summary>The middle of the box round it.</summary>
        public Point Position { get; }
        public Point Size { get; }
        public IReadOnlyDictionary<string, double> Yield { get; }
    }
}

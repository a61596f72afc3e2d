#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Web;
using System.Xml;
using System.Xml.Linq;

namespace Grotto
{
    /// <summary>
    /// A JSON value, or the absence of one. The base library reads JSON as XML nodes, which needs no package and
    /// none of the reflection that ahead-of-time builds strip.
    /// </summary>
    internal readonly struct Json
    {
        private readonly XElement? element;

        private Json(XElement? element) =>
            this.element = (string?)element?.Attribute("type") == "null" ? null : element;

        public bool Exists => element != null;
        public string? Text => element?.Value;
        public double? Number => (double?)element;
        public int Integer => (int?)element ?? 0;
        public IEnumerable<Json> Items => element?.Elements().Select(item => new Json(item)) ?? Array.Empty<Json>();

        public Json this[string key] => new Json(element?.Element(key));
        public Json this[int index] => Items.ElementAtOrDefault(index);

        public static Json Parse(byte[] bytes) => Parse(bytes, 0, bytes.Length);

        public static Json Parse(byte[] bytes, int start, int count)
        {
            using var reader =
                JsonReaderWriterFactory.CreateJsonReader(bytes, start, count, XmlDictionaryReaderQuotas.Max);
            return new Json(XElement.Load(reader));
        }

        public static string Write(string text) => HttpUtility.JavaScriptStringEncode(text, addDoubleQuotes: true);

        public static string Write(double number) => number.ToString("R", CultureInfo.InvariantCulture);

        /// <summary>Numbers between commas, as both a JSON array and a query have them.</summary>
        public static string Join(params double[] numbers) => string.Join(",", numbers.Select(Write));
    }
}

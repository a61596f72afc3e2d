#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Grotto
{
    /// <summary>
    /// A JSON value, or the absence of one. Unity has no System.Text.Json, and the base library's own reader cannot
    /// give a meta back as it was written: it even refuses some, such as {"__type": 1}.
    /// </summary>
    internal readonly struct Json
    {
        private const int DeepestNesting = 2048; // as in the daemon

        private readonly string? document;
        private readonly int start, length;
        private readonly Json[]? children; // an object has a key and then its value, for each member

        private Json(string document, int start, int end, Json[]? children) =>
            (this.document, this.start, length, this.children) = (document, start, end - start, children);

        public bool Exists => First is not ('\0' or 'n');
        public bool IsTrue => First == 't';

        /// <summary>The value as it was written, or null if it is absent.</summary>
        public string? Source => document?.Substring(start, length);

        /// <summary>Every escape of JSON means the same in a regular expression.</summary>
        public string? Text => First == '"' ? Regex.Unescape(Quoted.ToString()) : null;

        public double? Number =>
            double.TryParse(Span, NumberStyles.Float, CultureInfo.InvariantCulture, out var number) ? number : null;

        public int Integer => (int)(Number ?? 0);
        public IReadOnlyList<Json> Items => First == '[' ? children! : Array.Empty<Json>();

        public IEnumerable<(string Key, Json Value)> Members
        {
            get
            {
                for (var at = 0; First == '{' && at < children!.Length; at += 2)
                {
                    yield return (children[at].Text!, children[at + 1]);
                }
            }
        }

        private char First => document?[start] ?? '\0';
        private ReadOnlySpan<char> Span => document.AsSpan(start, length);
        private ReadOnlySpan<char> Quoted => Span[1..^1];

        public Json this[int index] => index < Items.Count ? Items[index] : default;

        public Json this[string key]
        {
            get
            {
                for (var at = 0; First == '{' && at < children!.Length; at += 2)
                {
                    if (children[at].Quoted.SequenceEqual(key.AsSpan()))
                    {
                        return children[at + 1];
                    }
                }
                return default;
            }
        }

        public static Json Parse(ReadOnlySpan<byte> bytes) => Parse(Encoding.UTF8.GetString(bytes));

        public static Json Parse(string text)
        {
            var at = 0;
            var value = Read(text, ref at, 0);
            return text.AsSpan(at).IsWhiteSpace() ? value : throw Malformed(at);
        }

        public static string Write(string text) =>
            '"' + Regex.Replace(text, @"[""\\\x00-\x1f]", match => $@"\u{(int)match.Value[0]:x4}") + '"';

        public static string Write(double number) => number.ToString("R", CultureInfo.InvariantCulture);

        /// <summary>An array, from the JSON text of each item.</summary>
        public static string Write(IEnumerable<string> items) => $"[{string.Join(",", items)}]";

        /// <summary>Numbers between commas, as both a JSON array and a query have them.</summary>
        public static string Join(params double[] numbers) => string.Join(",", numbers.Select(Write));

        /// <summary>The daemon's word for a constant.</summary>
        public static string Name(Enum constant) => constant.ToString().ToLowerInvariant();

        public T ToEnum<T>() where T : struct => Enum.Parse<T>(Text ?? "", ignoreCase: true);

        public T[] ToArray<T>(Func<Json, T> read) => Items.Select(read).ToArray();

        /// <summary>Black if it is absent.</summary>
        public float[] ToRgb() => Exists ? ToArray(channel => (float)(channel.Number ?? 0)) : new float[3];

        private static InvalidDataException Malformed(int at) =>
            new InvalidDataException($"The text is not JSON, from character {at + 1}.");

        private static char SkipSpace(string text, ref int at)
        {
            while (at < text.Length && text[at] <= ' ')
            {
                at++;
            }
            return at < text.Length ? text[at] : throw Malformed(at);
        }

        private static Json Read(string text, ref int at, int depth)
        {
            var first = SkipSpace(text, ref at);
            var start = at++;
            if (first is '[' or '{' && depth < DeepestNesting)
            {
                var children = ReadChildren(text, ref at, depth + 1, first == '{');
                return new Json(text, start, ++at, children);
            }
            if (first == '"')
            {
                while (at < text.Length && text[at] != '"')
                {
                    at += text[at] == '\\' ? 2 : 1;
                }
                return at < text.Length ? new Json(text, start, ++at, null) : throw Malformed(start);
            }
            while (at < text.Length && (char.IsLetterOrDigit(text[at]) || text[at] is '.' or '+' or '-'))
            {
                at++;
            }
            var word = new Json(text, start, at, null);
            return first is '-' or (>= '0' and <= '9') || word.Source is "true" or "false" or "null"
                ? word
                : throw Malformed(start);
        }

        private static Json[] ReadChildren(string text, ref int at, int depth, bool isObject)
        {
            var children = new List<Json>();
            while (true)
            {
                var next = SkipSpace(text, ref at);
                var afterKey = isObject && children.Count % 2 == 1;
                if (!afterKey && next == (isObject ? '}' : ']'))
                {
                    return children.ToArray();
                }
                if (afterKey ? next != ':' || children[^1].First != '"' : children.Count > 0 && next != ',')
                {
                    throw Malformed(at);
                }
                at += children.Count > 0 ? 1 : 0;
                children.Add(Read(text, ref at, depth));
            }
        }
    }
}

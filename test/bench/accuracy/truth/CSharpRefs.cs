// The lines on which Roslyn finds a sample of a repo's symbols used, one compilation per .csproj. Run it through roslyn.sh CSharpRefs.cs.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.Json;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = Path.GetFullPath(args[0]);
// The SDK's reference packs: ASP.NET's holds Microsoft.Extensions.*, on whose types many extension methods hang.
var framework = Directory.GetDirectories(Path.Combine(Environment.GetEnvironmentVariable("DOTNET_ROOT"), "packs"), "*.App.Ref")
    .SelectMany(pack => Directory.GetFiles(Path.Combine(Directory.GetDirectories(pack, "10.*").Max(), "ref/net10.0"), "*.dll"))
    .Select(f => (MetadataReference)MetadataReference.CreateFromFile(f)).ToList();
var projects = Directory.GetFiles(root, "*.csproj", SearchOption.AllDirectories);
var filesOf = Directory.GetFiles(root, "*.cs", SearchOption.AllDirectories).ToLookup(file => projects
    .Where(p => file.StartsWith(Path.GetDirectoryName(p) + "/")).MaxBy(p => Path.GetDirectoryName(p).Length));
var parsing = new CSharpParseOptions(LanguageVersion.Preview);
var compilations = new Dictionary<string, CSharpCompilation>();

string Nearest(string folder, string name) => folder?.StartsWith(root) != true ? null
    : File.Exists(Path.Combine(folder, name)) ? Path.Combine(folder, name) : Nearest(Path.GetDirectoryName(folder), name);

// A project's items, with those of the Directory.Build files above it. Conditions are taken as true.
IEnumerable<XElement> Items(string project, string element) => new[] { "Directory.Build.props", "Directory.Build.targets" }
    .Select(name => Nearest(Path.GetDirectoryName(project), name)).Append(project).Where(file => file != null)
    .SelectMany(file => XDocument.Load(file).Descendants()).Where(e => e.Name.LocalName == element && e.Attribute("Include") != null);

IEnumerable<string> Paths(string project, string element) => Items(project, element)
    .Select(e => e.Attribute("Include").Value.Replace("$(MSBuildThisFileDirectory)", "").Replace('\\', '/'))
    .Select(relative => Path.GetFullPath(relative, Path.GetDirectoryName(project))).Where(File.Exists);

IEnumerable<string> References(string project) =>
    Paths(project, "ProjectReference").Where(projects.Contains).SelectMany(r => References(r).Append(r)).Distinct();

static string UsingOf(XElement item) =>
    ((bool?)item.Attribute("Static") == true ? "static " : item.Attribute("Alias") is { } alias ? $"{alias.Value} = " : "")
    + item.Attribute("Include").Value;

CSharpCompilation Compile(string project)
{
    if (compilations.TryGetValue(project, out var done)) return done;
    var usings = Items(project, "Using").Select(UsingOf)
        .Concat(["System", "System.IO", "System.Linq", "System.Collections.Generic", "System.Threading", "System.Threading.Tasks"]);
    var friends = projects.Select(p => $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{Path.GetFileNameWithoutExtension(p)}\")]");
    var trees = filesOf[project].Union(Paths(project, "Compile"))
        .Select(f => CSharpSyntaxTree.ParseText(File.ReadAllText(f), parsing, Path.GetRelativePath(root, f)))
        .Append(CSharpSyntaxTree.ParseText(string.Concat(usings.Select(u => $"global using {u};").Concat(friends)), parsing));
    var references = framework.Concat(References(project).Select(r => Compile(r).ToMetadataReference())).ToList();
    return compilations[project] = CSharpCompilation.Create(Path.GetFileNameWithoutExtension(project), trees, references);
}

const int PerGroup = 100;
static bool IsTest(string file) => Regex.IsMatch(file, "(^|[/._])(tests?|testing|specs?|e2e|mocks)([/._]|$)", RegexOptions.IgnoreCase);
static int LineAt(SyntaxTree tree, int position) => tree.GetText().Lines.IndexOf(position) + 1;
static string Place(SyntaxTree tree, int position) => $"{tree.FilePath}:{LineAt(tree, position)}";

// One identity for a declaration, whichever project sees it and however it is instantiated.
static string Id(ISymbol symbol) => symbol switch
{
    IMethodSymbol { MethodKind: MethodKind.Constructor } constructor => Id(constructor.ContainingType),
    IMethodSymbol { ReducedFrom: { } extension } => Id(extension),
    _ => symbol.OriginalDefinition.Locations is [{ IsInSource: true } at, ..]
        ? $"{at.SourceTree.FilePath}@{at.SourceSpan.Start}" : symbol.OriginalDefinition.ToDisplayString(),
};

static IEnumerable<ISymbol> Overridden(ISymbol member) =>
    ((ISymbol)(member as IMethodSymbol)?.OverriddenMethod ?? (member as IPropertySymbol)?.OverriddenProperty) is { } above
        ? Overridden(above).Prepend(above) : [];

var models = projects.Order(StringComparer.Ordinal).Select(Compile)
    .SelectMany(c => c.SyntaxTrees.Where(t => t.FilePath != "").Select(t => (Tree: t, Model: c.GetSemanticModel(t, ignoreAccessibility: true))))
    .ToDictionary();
var roots = models.Keys.Select(tree => tree.GetRoot()).ToList();
var words = roots.SelectMany(r => r.DescendantTokens(descendIntoTrivia: true)).Where(t => t.IsKind(SyntaxKind.IdentifierToken)).ToLookup(t => t.ValueText);
var aliases = roots.SelectMany(r => r.DescendantNodes(n => n is not TypeDeclarationSyntax).OfType<UsingDirectiveSyntax>()).Where(u => u.Alias != null)
    .ToLookup(u => models[u.SyntaxTree].GetSymbolInfo(u.NamespaceOrType).Symbol?.Name, u => u.Alias.Name.Identifier.ValueText);
var declared = roots.SelectMany(r => r.DescendantNodes(n => n is not BaseMethodDeclarationSyntax))
    .Where(n => n is BaseTypeDeclarationSyntax or DelegateDeclarationSyntax or MethodDeclarationSyntax or PropertyDeclarationSyntax)
    .Select(n => models[n.SyntaxTree].GetDeclaredSymbol(n)).ToList();

// Words that no compilation sees: switched-off #if branches, and files outside every project.
var unseen = roots.SelectMany(r => r.DescendantTrivia()).Where(t => t.IsKind(SyntaxKind.DisabledTextTrivia))
    .Select(t => (Tree: t.SyntaxTree, t.Span))
    .Concat(filesOf[null].Select(f => CSharpSyntaxTree.ParseText(File.ReadAllText(f), parsing, Path.GetRelativePath(root, f)))
        .Where(t => roots.All(r => r.SyntaxTree.FilePath != t.FilePath)).Select(t => (Tree: t, t.GetRoot().Span)))
    .SelectMany(part => Regex.Matches(part.Tree.GetText().ToString(part.Span), @"\w+").Select(m => (m.Value, Place: Place(part.Tree, part.Span.Start + m.Index))))
    .ToLookup(word => word.Value, word => word.Place);

// Pairs of a member and one that it overrides or implements, at any distance.
var inherits = declared.SelectMany(member => Overridden(member).Select(above => (Id(member), Id(above)))).ToHashSet();
foreach (var type in declared.OfType<INamedTypeSymbol>())
    foreach (var promised in type.AllInterfaces.SelectMany(i => i.GetMembers()))
    {
        var keepers = type.GetMembers(promised.Name).Where(m => m.IsOverride || type.TypeKind == TypeKind.Interface);
        var kept = type.FindImplementationForInterfaceMember(promised);
        inherits.UnionWith(keepers.Append(kept).Where(m => m != null).Select(m => (Id(m), Id(promised))));
    }

Entry EntryFor(ISymbol symbol)
{
    var (id, home) = (Id(symbol), symbol.Locations[0]);
    // Overloads, and `Policy<T>` beside `Policy` in one file, cannot be told apart by a path and a name.
    var namesakes = ((INamespaceOrTypeSymbol)symbol.ContainingSymbol).GetMembers(symbol.Name)
        .Where(s => s is not INamedTypeSymbol || s.Locations.Any(at => at.SourceTree == home.SourceTree)).Select(Id).ToList();
    bool IsKin(ISymbol other) => Id(other) is var it && namesakes.Any(n => n == it || inherits.Contains((n, it)) || inherits.Contains((it, n)));

    SortedSet<string> required = new(StringComparer.Ordinal), allowed = new(unseen[symbol.Name], StringComparer.Ordinal);
    string[] spellings = symbol is INamedTypeSymbol ? [symbol.Name, Regex.Replace(symbol.Name, "Attribute$", ""), .. aliases[symbol.Name]] : [symbol.Name];
    foreach (var word in spellings.Distinct().SelectMany(spelling => words[spelling]))
    {
        var (model, place) = (models[word.SyntaxTree], Place(word.SyntaxTree, word.SpanStart));
        if (word.Parent is not SimpleNameSyntax name)
        {
            if (model.GetDeclaredSymbol(word.Parent) is { } other && IsKin(other)) allowed.Add(place);
            continue;
        }
        var info = model.GetSymbolInfo(name);
        var bound = info.Symbol ?? (info is { CandidateReason: CandidateReason.MemberGroup, CandidateSymbols: [var only] } ? only : null);
        var isMention = name.IsPartOfStructuredTrivia() || name.FirstAncestorOrSelf<UsingDirectiveSyntax>() != null;
        if (bound is null or IErrorTypeSymbol)
        {
            var isOpen = info.CandidateSymbols.IsEmpty || symbol is IMethodSymbol { IsExtensionMethod: true };
            if (info.CandidateSymbols.Any(IsKin) || isOpen && word.ValueText == symbol.Name) allowed.Add(place);
        }
        else if (Id(bound) == id && !isMention) required.Add(place);
        else if (IsKin(bound)) allowed.Add(place);
    }
    allowed.ExceptWith(required);
    return new(home.SourceTree.FilePath, LineAt(home.SourceTree, home.SourceSpan.Start), symbol.Name, symbol.ContainingType?.Name, required, allowed);
}

// The first symbols that have a use, in the order of their names' hashes.
IEnumerable<Entry> Sample(Func<ISymbol, bool> belongs) => declared.Where(belongs)
    .Where(s => s.CanBeReferencedByName && !IsTest(s.Locations[0].SourceTree.FilePath))
    .GroupBy(s => Convert.ToHexString(SHA1.HashData(Encoding.UTF8.GetBytes($"{s.Locations[0].SourceTree.FilePath}:{s.ContainingType?.Name}.{s.Name}"))))
    .OrderBy(overloads => overloads.Key, StringComparer.Ordinal)
    .Select(overloads => overloads.Select(EntryFor).FirstOrDefault(entry => entry.required.Count > 0)).Where(entry => entry != null).Take(PerGroup);

var truth = Sample(s => s.ContainingType == null).Concat(Sample(s => s is IMethodSymbol or IPropertySymbol));
Console.WriteLine(JsonSerializer.Serialize(truth, new JsonSerializerOptions { DefaultIgnoreCondition = System.Text.Json.Serialization.JsonIgnoreCondition.WhenWritingNull }));

record Entry(string path, int line, string name, string parent, SortedSet<string> required, SortedSet<string> allowed);

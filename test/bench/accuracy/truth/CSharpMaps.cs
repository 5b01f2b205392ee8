// What Roslyn finds in a repo's C# files, one compilation per .csproj. Run it through roslyn.sh CSharpMaps.cs.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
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

static SyntaxToken NameOf(SyntaxNode node) => node switch
{
    BaseTypeDeclarationSyntax n => n.Identifier,
    DelegateDeclarationSyntax n => n.Identifier,
    MethodDeclarationSyntax n => n.Identifier,
    ConstructorDeclarationSyntax n => n.Identifier,
    DestructorDeclarationSyntax n => n.Identifier,
    PropertyDeclarationSyntax n => n.Identifier,
    EventDeclarationSyntax n => n.Identifier,
    EnumMemberDeclarationSyntax n => n.Identifier,
    LocalFunctionStatementSyntax n => n.Identifier,
    VariableDeclaratorSyntax { Parent.Parent: BaseFieldDeclarationSyntax } n => n.Identifier,
    ParameterSyntax { Parent.Parent: TypeDeclarationSyntax } n => n.Identifier,
    OperatorDeclarationSyntax n => n.OperatorKeyword,
    ConversionOperatorDeclarationSyntax n => n.OperatorKeyword,
    IndexerDeclarationSyntax n => n.ThisKeyword,
    BaseNamespaceDeclarationSyntax n => n.NamespaceKeyword,
    _ => default,
};

static bool Required(SyntaxNode node) => node is BaseTypeDeclarationSyntax or DelegateDeclarationSyntax
    || node is MemberDeclarationSyntax member and (MethodDeclarationSyntax or PropertyDeclarationSyntax)
    && (member.Parent is InterfaceDeclarationSyntax || member.Modifiers.Any(m => m.Text is "public" or "protected" or "internal"));

static object[] At(SyntaxToken name) =>
    [name.IsKind(SyntaxKind.IdentifierToken) ? name.ValueText : "*", name.GetLocation().GetLineSpan().StartLinePosition.Line + 1];

static string[] FilesDeclaring(ISymbol symbol) => symbol.DeclaringSyntaxReferences.Select(r => r.SyntaxTree.FilePath).Distinct().ToArray();

var truth = new Dictionary<string, object>();
foreach (var project in projects)
{
    var compilation = Compile(project);
    var extensions = References(project).Append(project).SelectMany(p => Compile(p).GetSymbolsWithName(_ => true, SymbolFilter.Member))
        .Where(s => s is IMethodSymbol { IsExtensionMethod: true }).ToLookup(s => s.Name);
    foreach (var tree in compilation.SyntaxTrees.Where(t => filesOf[project].Contains(Path.Combine(root, t.FilePath))))
    {
        var model = compilation.GetSemanticModel(tree, ignoreAccessibility: true);
        var declared = tree.GetRoot().DescendantNodes().Where(n => NameOf(n).Text != "").ToList();
        HashSet<string> edges = [], mayEdges = [];
        foreach (var name in tree.GetRoot().DescendantNodes().OfType<SimpleNameSyntax>())
        {
            var info = model.GetSymbolInfo(name);
            foreach (var symbol in info.CandidateSymbols.Append(info.Symbol).Where(s => s is not (null or INamespaceSymbol)))
                mayEdges.UnionWith(FilesDeclaring(symbol).Concat(symbol.ContainingType is { } owner ? FilesDeclaring(owner) : []));
            var named = info.Symbol is IMethodSymbol { MethodKind: MethodKind.Constructor } attribute ? attribute.ContainingType : info.Symbol;
            var isUse = !name.IsVar && name.FirstAncestorOrSelf<UsingDirectiveSyntax>() == null;
            if (isUse && named is INamedTypeSymbol or IMethodSymbol { MethodKind: MethodKind.ReducedExtension }
                && FilesDeclaring(named) is [var only]) edges.Add(only);
            // A call on a NuGet package's type does not bind here, so any extension method of that name may be the one.
            if (info.Symbol == null) mayEdges.UnionWith(extensions[name.Identifier.ValueText].SelectMany(FilesDeclaring));
        }
        foreach (var type in declared.OfType<BaseTypeDeclarationSyntax>())
            mayEdges.UnionWith(FilesDeclaring(model.GetDeclaredSymbol(type)));
        // Code in a switched-off #if branch is neither required nor held against the map.
        var inactive = tree.GetRoot().DescendantTrivia().Where(t => t.IsKind(SyntaxKind.DisabledTextTrivia))
            .Select(t => t.GetLocation().GetLineSpan()).Select(s => new[] { s.StartLinePosition.Line + 1, s.EndLinePosition.Line + 1 }).ToList();
        truth[tree.FilePath] = new
        {
            symbols = declared.Where(Required).Select(n => At(NameOf(n))),
            maySymbols = declared.Select(n => At(NameOf(n))),
            edges, mayEdges, openLines = inactive, openEdges = inactive.Count > 0,
        };
    }
}
Console.WriteLine(JsonSerializer.Serialize(truth));

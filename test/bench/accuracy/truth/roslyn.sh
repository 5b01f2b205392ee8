#!/usr/bin/env bash
# Builds a program of this folder with the Roslyn inside a .NET 10 SDK (no NuGet needed) and runs it. Usage: roslyn.sh PROGRAM.cs REPO
set -euo pipefail
: "${DOTNET_ROOT:?set DOTNET_ROOT to a .NET 10 SDK, the folder that holds dotnet, sdk/ and shared/}"
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
roslyn=$(echo "$DOTNET_ROOT"/sdk/10.*/Roslyn/bincore)
runtime=$(echo "$DOTNET_ROOT"/shared/Microsoft.NETCore.App/10.*)
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
cp "$roslyn"/Microsoft.CodeAnalysis{,.CSharp}.dll "$out"
references=()
for dll in "$runtime"/System*.dll "$out"/*.dll; do references+=("-r:$dll"); done
"$DOTNET_ROOT/dotnet" "$roslyn/csc.dll" -nologo -optimize "${references[@]}" -out:"$out/truth.dll" "$(dirname "$0")/$1" >&2
echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"10.0.0"}}}' >"$out/truth.runtimeconfig.json"
"$DOTNET_ROOT/dotnet" "$out/truth.dll" "$2"

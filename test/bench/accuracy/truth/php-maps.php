<?php
// A repo's symbols by PHP's own tokenizer, and its edges by Composer's `psr-4` and `files`. Usage: php php-maps.php REPO
chdir($argv[1]);
$manifest = json_decode(file_get_contents('composer.json'), true);
$roots = array_merge_recursive($manifest['autoload']['psr-4'] ?? [], $manifest['autoload-dev']['psr-4'] ?? []);

function autoloaded(string $class, array $roots): ?string
{
    foreach ($roots as $prefix => $folders) {
        foreach (str_starts_with($class, $prefix) ? (array) $folders : [] as $folder) {
            $path = rtrim($folder, '/') . '/' . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
            if (is_file($path)) return $path;
        }
    }
    return null;
}

function read(string $path, array $roots): array
{
    $all = PhpToken::tokenize(file_get_contents($path), TOKEN_PARSE);
    $tokens = array_values(array_filter($all, fn ($token) => !$token->isIgnorable()));
    $truth = ['symbols' => [], 'maySymbols' => [], 'edges' => [], 'mayEdges' => [], 'calls' => []];
    $namespace = '';
    $aliases = [];
    // What each open brace belongs to, and what the next one will.
    $open = [];
    $coming = 'block';
    $modified = false;
    foreach ($tokens as $at => $token) {
        $before = $tokens[$at - 1] ?? $token;
        $after = $tokens[$at + 1] ?? $token;
        $list = array_intersect($open, ['function', 'anonymous']) ? 'maySymbols' : 'symbols';
        $declares = $token->is(T_STRING) && (
            $before->is([T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM])
            || ($after->is('(') && ($before->is(T_FUNCTION) || ($before->is('&') && $tokens[$at - 2]->is(T_FUNCTION))))
            || ($after->is('=') && $coming === 'constant')
            || ($before->is(T_CASE) && end($open) === 'type')
        );
        if ($declares) $truth[$list][] = [$token->text, $token->line];
        elseif ($token->is(T_VARIABLE) && $modified && in_array(end($open), ['type', 'anonymous'])) {
            $truth[$list][] = [substr($token->text, 1), $token->line];
        } elseif ($before->is(T_NAMESPACE)) $namespace = "$token->text\\";
        elseif ($token->is([T_STRING, T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED])) {
            $parts = explode('\\', $token->text);
            $class = ltrim($token->text, '\\');
            if ($before->is(T_USE) && !$open) $aliases[$after->is(T_AS) ? $tokens[$at + 2]->text : end($parts)] = $class;
            elseif ($parts[0] !== '') $class = implode('\\', [$aliases[$parts[0]] ?? $namespace . $parts[0], ...array_slice($parts, 1)]);
            $isMember = $before->is([T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON]);
            if (!$isMember && $file = autoloaded($class, $roots)) $truth['edges'][] = $file;
            if (!$isMember && $after->is('(') && !$before->is(T_NEW)) $truth['calls'][] = end($parts);
        }

        if ($token->is([T_PUBLIC, T_PROTECTED, T_PRIVATE, T_VAR, T_STATIC, T_READONLY])) $modified = true;
        elseif ($token->is([T_FUNCTION, T_VARIABLE, ';', '{'])) $modified = false;
        if ($token->is([T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM])) $coming = $after->is(T_STRING) ? 'type' : 'anonymous';
        elseif ($token->is(T_FUNCTION)) $coming = 'function';
        elseif ($token->is(T_CONST)) $coming = 'constant';
        elseif ($token->is([T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES, ord('{')])) $open[] = $coming;
        elseif ($token->is(ord('}'))) array_pop($open);
        if ($token->is([ord(';'), ord('{')])) $coming = 'block';
    }
    return $truth;
}

$truth = [];
foreach (array_filter(explode("\0", shell_exec("git ls-files -z '*.php' ':!*.blade.php'"))) as $path) {
    $truth[$path] = read($path, $roots);
}
// The functions of the files that Composer always loads are seen everywhere.
foreach ($manifest['autoload']['files'] ?? [] as $loaded) {
    $functions = array_column($truth[$loaded]['symbols'] ?? [], 0);
    foreach ($truth as $path => $file) {
        if (array_intersect($file['calls'], $functions)) $truth[$path]['edges'][] = $loaded;
    }
}
echo json_encode($truth);

<?php
// For tests that run code from outside php/tests.
require_once __DIR__ . '/system.inc';

// The tests may run on a copy, somewhere below the checkout.
function in_checkout(string $path): string
{
    for ($folder = __DIR__; !is_file("$folder/include/php_poll.h") && $folder !== '/';) {
        $folder = dirname($folder);
    }
    return "$folder/$path";
}

// The documents that the API comes from are not ours to distribute.
function specification(string $name): ?string
{
    $file = (getenv('PHP_POLL_SPEC') ?: in_checkout('../shared/spec')) . "/$name.txt";
    return is_file($file) ? file_get_contents($file) : null;
}

function rfc_example(string $heading): string
{
    $examples = strstr(specification('rfc-poll-api-additions'), '= Usage Examples =');
    preg_match('~==== ' . preg_quote($heading) . ' ====\s*<code php>\n(.*?)</code>~s', $examples, $match);
    return $match[1];
}

// The article's listings. Each ends before the first paragraph that does not end as code does.
function article_listings(): array
{
    preg_match_all('~^<\?php\n\n(?:(?:.+\n)*.*[;{}]\n\n)+~m', specification('article-fibers-and-polling'), $matches);
    return $matches[0];
}

// Fails, rather than let code run with an address that is not ours.
function replace_once(string $code, string $old, string $new): string
{
    return substr_count($code, $old) === 1 ? str_replace($old, $new, $code) : throw new LogicException("No single $old");
}

function run_code(string $code, ?string $folder = null): Program
{
    $folder ??= scratch_folder();
    file_put_contents("$folder/main.php", $code);
    return new Program(php_command('main.php'), $folder);
}

// The head of the next HTTP message, without its blank line.
function read_head($stream): string
{
    return stream_get_line($stream, 8192, "\r\n\r\n");
}

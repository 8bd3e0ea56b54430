--TEST--
The fiber scheduler of the article on Io\Poll runs as written, on loopback and with a Duration
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
require __DIR__ . '/../support/sources.inc';
skip_unless((bool) specification('article-fibers-and-polling'), '*** needs the text of the article, in PHP_POLL_SPEC ***');
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

[$server, $address] = listener();
[$scheduler, $fetch, $main] = article_listings();
$folder = scratch_folder();
file_put_contents("$folder/1.php", replace_once($scheduler, 'timeoutSeconds: 1', 'Time\Duration::fromSeconds(1)'));
file_put_contents("$folder/2.php", replace_once($fetch, '{$host}:80', $address));
file_put_contents("$folder/3.php", $main);
$program = run_code('<?php require "1.php"; require "2.php"; require "3.php";', $folder);

// All three ask before any is answered, and the last is answered first.
$clients = array_map(fn() => stream_socket_accept($server), range(1, 3));
array_map(read_head(...), $clients);
foreach (array_reverse($clients, preserve_keys: true) as $number => $client) {
    fwrite($client, str_repeat('x', 10_000 * ($number + 1)));
    fclose($client);
    echo strstr($program->line(), ':'), "\n";
}
echo $program->finish();
?>
--EXPECT--
: 30000 bytes
: 20000 bytes
: 10000 bytes

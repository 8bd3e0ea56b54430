<?php
require __DIR__ . '/frameworks.inc';

spl_autoload_register(function (string $class): void {
    if (str_starts_with($class, 'PhpPoll\\Driver\\')) {
        require getenv('DRIVERS_DIRECTORY') . '/src/' . substr(strrchr($class, '\\'), 1) . '.php';
    }
});

function print_result(string $label, callable $action): void
{
    try {
        $result = json_encode($action());
    } catch (Throwable $error) {
        $result = $error::class . ': ' . $error->getMessage();
    }
    echo "$label: $result\n";
}

function create_socket_pair(): array
{
    $pair = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    stream_set_blocking($pair[0], false);
    stream_set_blocking($pair[1], false);
    return $pair;
}

final class OnDestruct
{
    public function __construct(private Closure $action, public mixed $member = null) {}

    public function __destruct()
    {
        ($this->action)();
    }
}

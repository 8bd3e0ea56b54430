<?php
// What Linux says about a process, whatever PHP and the extension believe.
require_once __DIR__ . '/additions.inc';

// The signals in a line of a status file: SigBlk, SigCgt or SigIgn.
function signals_in(string $status, string $field): array
{
    preg_match("/^$field:\s*(\w+)/m", $status, $match);
    $digits = strrev($match[1]);
    return array_values(array_filter(range(1, 64), fn($signal) => hexdec($digits[$signal - 1 >> 2]) >> ($signal - 1) % 4 & 1));
}

function own_signals(string $field): array
{
    return signals_in(file_get_contents('/proc/self/status'), $field);
}

function blocked(): array
{
    return signal_names(own_signals('SigBlk'));
}

// "R" running, "S" asleep, "T" stopped, "Z" zombie, and so on; "gone" once it is reaped.
function process_state(int $pid): string
{
    $stat = @file_get_contents("/proc/$pid/stat");
    return $stat ? $stat[strrpos($stat, ')') + 2] : 'gone';
}

function await_state(int $pid, string $state): void
{
    wait_until(fn() => process_state($pid) === $state);
}

// Starts a child that runs $action once we have fallen asleep. Needs pcntl.
function once_asleep(callable $action): int
{
    $parent = getmypid();
    return fork(function () use ($parent, $action) {
        await_state($parent, 'S');
        $action($parent);
    });
}

// What each descriptor of a process refers to, by number.
function descriptors(int|string $pid = 'self'): array
{
    $targets = [];
    foreach (scandir("/proc/$pid/fd") as $number) {
        $targets[$number] = @readlink("/proc/$pid/fd/$number");
    }
    return array_filter($targets);
}

// Whether something listens on that address of loopback. It does not connect to find out.
function is_listening(string $address): bool
{
    return str_contains(file_get_contents('/proc/net/tcp'), sprintf('0100007F:%04X 00000000:0000 0A', explode(':', $address)[1]));
}

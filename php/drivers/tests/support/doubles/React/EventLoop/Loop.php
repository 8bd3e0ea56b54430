<?php
// The part of ReactPHP's facade that the installer uses. It has no default loop.
namespace React\EventLoop;

final class Loop
{
    private static $instance;
    private static $stopped = false;

    public static function get(): ?LoopInterface
    {
        return self::$instance;
    }

    public static function set(LoopInterface $loop): void
    {
        self::$instance = $loop;
    }

    public static function stop(): void
    {
        self::$stopped = true;
    }
}

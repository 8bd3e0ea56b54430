<?php
// Debian has no package of ReactPHP's event loop.
namespace React\EventLoop;

interface LoopInterface
{
}

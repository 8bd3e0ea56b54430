<?php
namespace Workerman;

class Worker
{
    public static ?string $eventLoopClass = null;
}

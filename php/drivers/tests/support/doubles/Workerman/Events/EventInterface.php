<?php
// Debian has no package of Workerman.
namespace Workerman\Events;

interface EventInterface
{
}

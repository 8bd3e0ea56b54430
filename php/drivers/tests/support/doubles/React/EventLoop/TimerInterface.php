<?php
namespace React\EventLoop;

interface TimerInterface
{
}

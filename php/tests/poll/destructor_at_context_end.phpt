--TEST--
A destructor that a dying context runs may use its other watchers
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

on_each_backend(function (Context $unused, Backend $backend) {
    $context = new Context($backend);
    $streams = [...socket_pair(), ...socket_pair()];
    $first = watch($context, $streams[0]);
    watch($context, $streams[1], [Event::Read], new OnDestruct(function () use ($streams, &$first, &$last) {
        fclose($streams[0]);
        fclose($streams[2]);
        show('active', [$first->isActive(), $last->isActive()]);
    }));
    $last = watch($context, $streams[2]);
    unset($context);
    echo "done\n";
});
?>
--EXPECT--
active: [false, false]
done

--TEST--
A user interface may extend Handle, but no user class may implement it
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Handle;

interface Mine extends Handle {}
echo "extended\n";
eval('final class Impostor implements Mine {}');
?>
--EXPECTF--
extended

Fatal error: Io\Poll\Handle cannot be implemented by user classes in %A

--TEST--
No user class may implement WeakHandle
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

eval('final class Impostor implements Io\Poll\WeakHandle {}');
?>
--EXPECTF--
Fatal error: Io\Poll\%SHandle cannot be implemented by user classes in %A

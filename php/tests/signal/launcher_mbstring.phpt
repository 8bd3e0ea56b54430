--TEST--
mb_send_mail() starts its program with a clean mask
--EXTENSIONS--
mbstring
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--INI--
sendmail_path=exec grep -h SigBlk /proc/self/status -
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\SignalHandle;

$handle = new SignalHandle([15]);
mb_send_mail('nobody', 'subject', 'body');
?>
--EXPECT--
SigBlk:	0000000000000000

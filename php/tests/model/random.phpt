--TEST--
Random operations, with collection and re-entrant destructors, agree with a model
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/model.inc';

// MODEL_SEEDS=1000 makes a long run.
gc_disable();
$totals = [];
foreach (range(1, getenv('MODEL_SEEDS') ?: 4) as $seed) {
    ($model = new Model($seed))->run(1000);
    foreach ($model->counts as $name => $count) {
        $totals[$name] = ($totals[$name] ?? 0) + $count;
    }
}
ksort($totals);
show('each seen fifty times', array_keys(array_filter($totals, fn($count) => $count >= 50)));
?>
--EXPECT--
each seen fifty times: [nested, notices, outermost, reports]

#!/usr/bin/env bats
# wash(7)'s Spark recipe, on two worker processes on loopback.
load ../command/common

@test "Spark gives the same records as one process" {
	command -v spark-submit || {
		echo "spark-submit is not on PATH: see tests/README.md"
		false
	}
	"$PYTHON" "$ROOT/tests/command/random_records.py" 2 400 >pages.ndjson
	"$PYTHON" "$ROOT/tests/command/examples.py" "$ROOT/man/wash.7" pyspark | tr -d '\0' |
		sed "s,/usr/local/bin,$BUILD/bin,; s,\"\(pages.ndjson\|articles\)\",\"$PWD/\1\"," >job.py
	SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost SPARK_SCALA_VERSION=2.13 spark-submit \
		--master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false \
		--conf spark.scheduler.minRegisteredResourcesRatio=1 --conf spark.cores.max=2 \
		job.py >log 2>&1 3>&- || { tail -n 40 log && false; }
	same "$(grep -oE 'Finished task.*\(executor [0-9]+\)' log | grep -oE 'executor [0-9]+' | sort -u | wc -l)" 2
	wash-density -j1 --markdown pages.ndjson | cmp - <(cat articles/part-*)
}

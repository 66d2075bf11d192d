#!/usr/bin/env bats
# wash(7)'s recipes for Parquet. Spark runs on two worker processes on loopback.
load ../command/common

# recipe WORD PROGRAM: the example that holds the word, and needs the program.
recipe() {
	command -v "$2" >/dev/null || {
		echo "$2 is not on PATH: see tests/README.md" >&2
		return 1
	}
	"$PYTHON" "$ROOT/tests/command/examples.py" "$ROOT/man/wash.7" "$1" | tr -d '\0'
}

# urls_in PARQUET
urls_in() {
	duckdb -csv -noheader -c "SELECT url FROM '$1' WHERE markdown IS NOT NULL" | sort
}

setup() {
	cd "$BATS_TEST_TMPDIR" && mkdir warcs &&
		"$PYTHON" "$BATS_TEST_DIRNAME/shards.py" warcs | sort >wanted
}

@test "Spark drops the repeats across archives, and nothing else" {
	recipe pyspark spark-submit >recipe.py
	sed "s,/usr/local/bin,$BUILD/bin,; s,/data/,$PWD/," recipe.py >job.py
	SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost SPARK_SCALA_VERSION=2.13 spark-submit \
		--master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false \
		--conf spark.scheduler.minRegisteredResourcesRatio=1 --conf spark.cores.max=2 \
		job.py >log 2>&1 3>&- || { tail -n 40 log && false; }
	same "$(grep -oE 'Finished task.*\(executor [0-9]+\)' log | grep -oE 'executor [0-9]+' | sort -u | wc -l)" 2
	same "$(urls_in 'pages/*.parquet' | wc -l)" 191
	urls_in 'corpus/*.parquet' | diff wanted -
}

@test "one machine gives the same corpus, and DuckDB makes Parquet of it" {
	cat warcs/{0,1,2,3}.warc.gz >crawl.warc.gz
	recipe "-o corpus.jsonl.zst" wash-feed >corpus.sh
	recipe read_json duckdb >>corpus.sh
	bash corpus.sh
	urls_in corpus.parquet | diff wanted -
}

#!/usr/bin/env bats
# The models: their accuracy, and the guards that tie them to their features.
load common

floors() {
	"$PYTHON" "$ROOT/tests/quality/floors.py" "$1"
}

fingerprints() {
	(cd "$ROOT" && PYTHONPATH=tests/quality "$PYTHON" tests/train/fingerprints.py "$@")
}

# list_features: lists the features of the C on standard input.
list_features() {
	cc -E -DLISTING_FEATURES -I"$ROOT/lib" -include extract/model/model.h -x c - >toy.i &&
		"$BUILD/list-features" toy.i
}

# compile FEATURES LINE...: compiles a model that was trained on `size` and `links`.
compile() {
	echo "toy_model $1" >features
	printf '%b\n' 'trainer none' 'feature size' 'feature links' 'bias 0.5' "${@:2}" >toy_model.txt
	"$BUILD/compile-model" features toy_model.txt
}

@test "accuracy holds on our own pages and links" {
	floors own
}

@test "accuracy holds on the corpus" {
	local name
	for name in world mixed blogs dates links links-world; do
		need_corpus $name
	done
	floors corpus
}

@test "each feature has the values that it had in training" {
	fingerprints
}

@test "features that have traded values are named" {
	fingerprints --write "$PWD"
	sed -i 's/ density.size$/ SWAP/; s/ density.links$/ density.size/; s/ SWAP$/ density.links/' body.txt
	run -1 fingerprints "$PWD"
	holds "$output" "body_first_model density.size: differs"
	holds "$output" "body_first_model density.links: differs"
	holds "$output" "make train ONLY=body\`"
}

@test "features are listed through calls, groups and enums" {
	run -0 list_features <<-'EOF'
		enum side { SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT };
		static void put_pair(struct feature_row *row)
		{
			FEATURE(row, "size", f("}", '"'));
			FEATURE_GROUP("is", FEATURE_EACH(row, i, SIDE_LEFT, SIDE_COUNT, i));
		}
		void describe(struct feature_row *row)
		{
			FEATURE_GROUP("next", put_pair(row));
			FEATURE(row, "size", 1);
		}
		MODEL(toy_model, describe);
	EOF
	same "$output" "toy_model next.size next.is.side_left next.is.side_right size"
}

@test "two features may not share a name" {
	run -2 list_features <<<'void f(void) { FEATURE(r, "a", 1); FEATURE(r, "a", 2); } MODEL(m, f);'
	holds "$output" "m: two features are named a"
}

@test "a tree's tests become splits" {
	run -0 compile "size links" 'tree -8 step 3' '\tsize > 9 -> 12' '\t\tlinks > 200 -> 16' \
		'\tlinks > 1 -> -9'
	holds "$output" '{3,-8,3},'
	holds "$output" $'{0,9,-8,12},\n{1,200,12,16},\n{1,1,-8,-9},'
}

@test "a model does not build against other features" {
	local features
	for features in "links size" "size" "size links depth" "size words"; do
		run -2 compile "$features" 'tree 0 step 1'
		holds "$output" "toy_model.txt: line "
		holds "$output" "run \`make train\`"
	done
}

@test "a damaged model is refused, with its line" {
	local line
	for line in '\twords > 1 -> 2' '\tsize > 255 -> 2' '\tsize > 1 -> 0' '\t\tsize > 1 -> 2' \
		'\tsize > 1' '\tsize > 1 -> 2 3' '<<<<<<< HEAD'; do
		run -2 compile "size links" 'tree 0 step 1' "$line"
		holds "$output" "toy_model.txt: line 6: "
	done
}

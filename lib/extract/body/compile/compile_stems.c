/* compile-stems WEIGHTS writes the C for the body's lexicon. */
#include <stdio.h>

#include "core/report.h"
#include "extract/body/compile/lexicon_file.h"

static void print_weights(const int8_t *weights, int count)
{
	putchar('{');
	for (int i = 0; i < count; i++)
		printf("%d,", weights[i]);
	putchar('}');
}

int main(int argc, char **argv)
{
	static struct stem_lexicon lexicon;

	program_name = "compile-stems";
	if (argc != 2)
		die("usage: compile-stems WEIGHTS");
	lexicon_file_read(&lexicon, argv[1]);
	puts("#include \"extract/body/stems.h\"\n"
	     "static const struct stem_lexicon lexicon = {");
	/* One array after the other: gcc takes quadratic time if they mix. */
	puts("{");
	for (size_t slot = 0; slot < LEXICON_SIZE; slot++) {
		printf("{%d,", lexicon.entries[slot].check);
		print_weights(lexicon.entries[slot].weights, WEIGHT_COUNT);
		puts("},");
	}
	puts("},{");
	for (size_t slot = 0; slot < LEXICON_SIZE; slot++) {
		print_weights(lexicon.types[slot], PAGE_TYPE_COUNT);
		puts(",");
	}
	puts("}");
	puts("};\nconst struct stem_lexicon *stem_lexicon = &lexicon;");
	return fflush(stdout) || ferror(stdout);
}

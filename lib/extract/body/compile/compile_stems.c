/* compile-stems WEIGHTS writes the C for the body's lexicon. */
#include <stdio.h>

#include "core/report.h"
#include "extract/body/compile/lexicon_file.h"

int main(int argc, char **argv)
{
	static struct lexicon_entry lexicon[LEXICON_SIZE];

	program_name = "compile-stems";
	if (argc != 2)
		die("usage: compile-stems WEIGHTS");
	lexicon_file_read(lexicon, argv[1]);
	puts("#include \"extract/body/stems.h\"\n"
	     "static const struct lexicon_entry entries[LEXICON_SIZE] = {");
	for (size_t slot = 0; slot < LEXICON_SIZE; slot++) {
		printf("{%d,{", lexicon[slot].check);
		for (int i = 0; i < WEIGHT_COUNT; i++)
			printf("%d,", lexicon[slot].weights[i]);
		puts("}},");
	}
	puts("};\nconst struct lexicon_entry *stem_lexicon = entries;");
	return fflush(stdout) || ferror(stdout);
}

/* A page through all of wash-density: the outline keeps its promises. */
#include "extract/article.h"
#include "core/utf8.h"
#include "extract/section_records.h"
#include "fuzz.h"

static bool may_hold(enum piece_kind outer, enum piece_kind inner)
{
	if (piece_is_list(outer) || inner == PIECE_ITEM)
		return piece_is_list(outer) && inner == PIECE_ITEM;
	if (outer == PIECE_TABLE || inner == PIECE_ROW)
		return outer == PIECE_TABLE && inner == PIECE_ROW;
	if (outer == PIECE_ROW || piece_is_cell(inner))
		return outer == PIECE_ROW && piece_is_cell(inner);
	bool is_block = inner < PIECE_LINK || inner == PIECE_RULE;
	return piece_is_container(outer) == is_block;
}

static void check_nesting(const struct outline *outline)
{
	enum piece_kind open[2 * OUTLINE_DEPTH_LIMIT] = {PIECE_QUOTE};
	size_t depth = 0;
	vector_each(piece, &outline->pieces) {
		if (piece->closes) {
			require(depth && open[depth--] == piece->kind);
			require(piece[-1].kind != piece->kind ||
				piece[-1].closes || piece_is_cell(piece->kind));
			continue;
		}
		require(may_hold(open[depth], piece->kind));
		if (piece->kind < PIECE_TEXT)
			open[++depth] = piece->kind;
	}
	require(!depth);
}

static size_t count_texts(const struct outline *outline)
{
	size_t count = 0;
	vector_each(piece, &outline->pieces)
		count += piece->kind == PIECE_TEXT;
	return count;
}

/* Sections are outlines too, and among them have each text once. */
static void check_sections(struct article *article, struct record *record,
			   size_t limit)
{
	static struct section_records sections;
	size_t count = 0;
	section_records_begin(&sections, article, record,
			      (struct article_forms){true, true}, limit);
	while (section_records_next(&sections)) {
		check_nesting(&sections.cutter.section);
		count += count_texts(&sections.cutter.section);
	}
	require(count == count_texts(&article->outline));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct article article;
	static struct record record;
	static struct article_rules by_model, whole;
	static struct buffer text;
	if (!whole.everywhere.body)
		article_rules_load(&whole, "body", NULL, 0, NULL);

	text.size = 0;
	utf8_add_repaired(&text, (span){(const char *)data, size});
	record_clear(&record);
	record_set_text(&record, "html", buffer_span(&text));
	if (article_find(&article, &record, size % 2 ? &whole : &by_model))
		return 0;
	article_set_fields(&article, &record,
			   (struct article_forms){true, true});
	check_nesting(&article.outline);
	require(utf8_is_valid(buffer_span(&article.markdown)));
	require(!span_find_nocase(buffer_span(&article.content), "<script"));

	text.size = 0;
	record_write(&record, &text);
	require(!json_check(buffer_span(&text)));
	check_sections(&article, &record, size % 64 + 1);
	return 0;
}

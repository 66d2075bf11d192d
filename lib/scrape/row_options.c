#include "scrape/row_options.h"

#include "page/describe.h"
#include "page/elements.h"
#include "page/prices.h"

/* Matches with more nodes are sections of the page, which have no columns. */
enum { SAMPLE_LIMIT = 6, SECTION_NODES = 500 };
enum column {
	TITLE,
	HREF,
	IMAGE,
	PRICE,
	PUBLISHED,
	AUTHOR,
	TEXT,
	COLUMN_COUNT
};

static const char *const column_names[] = {
	"title",          "href",   "image:image", "price:number",
	"published:date", "author", "text"};

/* The rows that have a column, and the element that gives it in each. */
struct samples {
	node_id roots[SAMPLE_LIMIT], parts[SAMPLE_LIMIT];
	size_t count;
};

/* A selector is made of the page's names, which must not reach a shell as code.
 */
static void add_quoted(struct buffer *out, span word)
{
	bool is_plain = true;
	for (size_t i = 0; i < word.size; i++)
		is_plain &= ascii_is_alnum(word.data[i]) ||
			    span_find_byte(span_of(".-_=:@"), word.data[i]);
	buffer_add_string(out, is_plain ? "" : "'");
	for (span rest = word; rest.data;) {
		buffer_add(out, span_cut(&rest, '\''));
		buffer_add_string(out, rest.data ? "'\\''" : "");
	}
	buffer_add_string(out, is_plain ? "" : "'");
}

static void add_samples(struct samples samples[], const struct row *row,
			node_id root)
{
	const node_id parts[COLUMN_COUNT] = {row->nodes.title,
					     row->nodes.link,
					     row->nodes.image,
					     row->nodes.price,
					     row->published.precision ? root
								      : 0,
					     row->nodes.author,
					     row->nodes.text};
	for (enum column column = 0; column < COLUMN_COUNT; column++) {
		struct samples *own = &samples[column];
		own->roots[own->count] = root;
		own->parts[own->count] = parts[column];
		/* A link around the match needs no option. */
		own->count += parts[column] >= root;
	}
}

/* The box around a price holds the sale price too, in the rows that have one.
 */
static node_id price_box(struct page *page, const struct row *row, node_id root)
{
	node_id box = row->nodes.price, id = box;
	for (int level = 0; level < 4 && id > root; level++) {
		struct amount amount;
		if (page_shop_roles(page, id) & SHOP_ROLE(PRICE) &&
		    page_amount(page, id, &amount) &&
		    amount.number == row->price)
			box = id;
		id = html_parent(&page->document, id);
	}
	return box;
}

static const char *attribute_of(const struct document *document,
				enum column column, node_id part)
{
	if (column == HREF)
		return "@href";
	return column == TITLE && html_tag(document, part) == TAG_IMG ? "@alt"
								      : "";
}

void row_options_add(struct buffer *out, struct rows *rows, struct page *page,
		     struct record *input, const hit_list *matches,
		     span selector)
{
	struct samples samples[COLUMN_COUNT] = {0};
	struct buffer field = {0};
	struct hit hits[SAMPLE_LIMIT];
	size_t count = MINIMUM(matches->count, SAMPLE_LIMIT);
	size_t kept = 0;
	for (size_t i = 0; i < count; i++) {
		struct hit hit = matches->items[i * matches->count / count];
		if (html_end(&page->document, hit.element) - hit.element <=
		    SECTION_NODES)
			hits[kept++] = hit;
	}
	count = 2 * kept >= count ? kept : 0;
	rows_take(rows, page, input, &(hit_list){hits, count});
	for (size_t i = 0; i < count; i++) {
		struct row row;
		rows_read(rows, page, i, &row);
		node_id root = rows->cards.list.items[i].first;
		row.nodes.price = price_box(page, &row, root);
		add_samples(samples, &row, root);
	}
	add_quoted(out, selector);
	for (enum column column = 0; column < COLUMN_COUNT; column++) {
		const struct samples *own = &samples[column];
		field.size = 0;
		buffer_printf(&field, "%s=", column_names[column]);
		if (!own->count || 3 * own->count < count ||
		    !describe_part(&field, &page->document, own->roots,
				   own->parts, own->count))
			continue;
		buffer_add_string(&field, attribute_of(&page->document, column,
						       own->parts[0]));
		buffer_add_string(out, " -f ");
		add_quoted(out, buffer_span(&field));
	}
	buffer_free(&field);
}

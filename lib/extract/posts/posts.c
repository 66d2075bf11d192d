#include "extract/posts/posts.h"

#include "extract/posts/post_parts.h"
#include "page/anchors.h"

size_t posts_find(struct posts *posts, struct article *article,
		  struct record *record, struct article_forms forms,
		  const struct selector *bodies)
{
	struct page *page = &article->shown.page;
	node_id headline = article->shown.title.headline;
	posts->article = article;
	posts->page_record = record;
	posts->forms = forms;
	posts->element.outline.omits = forms.omits;
	posts->has_given_bodies = bodies;
	posts->context = page_dates_context(record);
	table_clear(&posts->anchors);
	if (bodies)
		css_select(&article->matcher, bodies, &page->document);
	post_search_run(&posts->search, page, headline,
			bodies ? &article->matcher.matches : NULL);
	return posts->search.posts.count;
}

static struct buffer *fresh_text(struct posts *posts)
{
	posts->text.size = 0;
	return &posts->text;
}

static void set_from_text(struct posts *posts, const char *name)
{
	record_set_text(&posts->record, name, buffer_span(&posts->text));
}

/* The byline comes before the words, or after them, or else among them. */
static void set_byline(struct posts *posts, const struct post *post)
{
	struct article *article = posts->article;
	struct page *page = &article->shown.page;
	const node_id parts[][2] = {{post->first, post->body},
				    {post->body_end, post->end},
				    {post->body, post->body_end}};
	span author = NO_SPAN;
	struct date date = {0};
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		node_id first = parts[i][0], end = parts[i][1];
		struct post_signs signs =
			post_signs_between(&posts->search.measures, first, end);
		bool is_body = first == post->body;
		if (!author.size && first < end && (signs.authors || !is_body))
			author = authors_of_part(&article->authors, page, first,
						 end);
		if (!date.precision && (signs.dates || !is_body))
			date = page_dates_of_part(&article->dates, page, first,
						  end, &posts->context);
	}
	if (!author.size)
		author = post_find_name(&posts->search, post);
	/* Those of the link that led here are not this post's. */
	record_remove(&posts->record, "author");
	record_remove(&posts->record, "published");
	if (author.size)
		record_lend_text(&posts->record, "author", author);
	if (!date.precision)
		return;
	date_add_iso(fresh_text(posts), date);
	set_from_text(posts, "published");
}

static void set_url(struct posts *posts, const struct post *post)
{
	struct page *page = &posts->article->shown.page;
	node_id earlier = post > posts->search.posts.items ? post[-1].body : 0;
	span anchor = post_anchor(page, post, earlier);
	if (anchor.size && table_add(&posts->anchors, anchor)->value++)
		anchor = NO_SPAN;
	span url = anchor_url(page, anchor);
	if (url.size)
		record_lend_text(&posts->record, "url", url);
}

static struct buffer *with_gap(struct buffer *out, const char *gap)
{
	buffer_add_string(out, out->size ? gap : "");
	return out;
}

static void add_block(struct posts *posts, node_id block)
{
	const struct outline *outline = &posts->element.outline;
	struct article_forms forms = posts->forms;
	element_outline_build(&posts->element, &posts->article->shown.page,
			      block, &posts->omitted,
			      forms.markdown || forms.content);
	outline_write_text(with_gap(&posts->text, "\n\n"), outline);
	if (forms.markdown)
		outline_write_markdown(with_gap(&posts->markdown, "\n\n"),
				       outline, &posts->article->scratch);
	if (forms.content)
		outline_write_html(with_gap(&posts->content, "\n"), outline);
}

static void set_forms(struct posts *posts, const struct post *post)
{
	post_find_trimmings(&posts->search, post, &posts->omitted);
	posts->text.size = posts->markdown.size = posts->content.size = 0;
	for (node_id block = post->body; block;
	     block = posts->has_given_bodies
			     ? 0
			     : post_next_block(&posts->search, post, block))
		add_block(posts, block);
	set_from_text(posts, "text");
	if (posts->forms.markdown)
		record_set_text(&posts->record, "markdown",
				buffer_span(&posts->markdown));
	if (posts->forms.content)
		record_set_text(&posts->record, "content",
				buffer_span(&posts->content));
}

struct record *posts_record(struct posts *posts, size_t index)
{
	const struct post *post = &posts->search.posts.items[index];
	const struct article_reading *shown = &posts->article->shown;
	struct record *record = &posts->record;
	record_borrow(record, posts->page_record);
	struct claim claim =
		claim_begin(record, BY_POST | BY_CONTENT | BY_MARKDOWN);
	set_url(posts, post);
	record_lend_text(record, "source",
			 shown->page.url.size ? shown->page.url : NO_SPAN);
	if (shown->title.text.size)
		record_lend_text(record, "title", shown->title.text);
	/* After `source`, where it is no column of a row. */
	record_remove(record, "part");
	record_set_integer(record, "part", (int64_t)index + 1);
	set_byline(posts, post);
	set_forms(posts, post);
	claim_end(record, claim);
	return record;
}

void posts_free(struct posts *posts)
{
	post_search_free(&posts->search);
	table_free(&posts->anchors);
	vector_free(&posts->omitted);
	element_outline_free(&posts->element);
	record_free(&posts->record);
	buffer_free(&posts->text);
	buffer_free(&posts->markdown);
	buffer_free(&posts->content);
}

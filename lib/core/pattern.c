#include "core/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>

#include "core/memory.h"
#include "core/report.h"

enum { MOST_GROUPS = 64, SMALLEST_STACK = 32 << 10, LARGEST_STACK = 64 << 20 };

/* What one thread needs to match. */
struct matcher {
	pcre2_match_data *data;
	pcre2_match_context *context;
	pcre2_jit_stack *stack;
};

static pthread_key_t matcher_key;

static void matcher_free(void *pointer)
{
	struct matcher *matcher = pointer;
	pcre2_match_data_free(matcher->data);
	pcre2_match_context_free(matcher->context);
	pcre2_jit_stack_free(matcher->stack);
	free(matcher);
}

static void create_matcher_key(void)
{
	pthread_key_create(&matcher_key, matcher_free);
}

static struct matcher *thread_matcher(void)
{
	struct matcher *matcher = pthread_getspecific(matcher_key);
	if (matcher)
		return matcher;
	matcher = xmalloc(sizeof *matcher);
	matcher->data = pcre2_match_data_create(MOST_GROUPS, NULL);
	matcher->context = pcre2_match_context_create(NULL);
	if (!matcher->data || !matcher->context)
		die("out of memory");
	matcher->stack =
		pcre2_jit_stack_create(SMALLEST_STACK, LARGEST_STACK, NULL);
	pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
	pthread_setspecific(matcher_key, matcher);
	return matcher;
}

struct pattern *pattern_compile(span source, unsigned flags,
				struct buffer *error)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, create_matcher_key);

	uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF |
			   PCRE2_DOLLAR_ENDONLY |
			   (flags & PATTERN_CASELESS ? PCRE2_CASELESS : 0);
	int fault;
	PCRE2_SIZE offset;
	pcre2_code *code =
		pcre2_compile((PCRE2_SPTR)(source.data ? source.data : ""),
			      source.size, options, &fault, &offset, NULL);
	if (!code) {
		PCRE2_UCHAR cause[256];
		pcre2_get_error_message(fault, cause, sizeof cause);
		buffer_printf(error, "%s, at character %zu", (char *)cause,
			      offset);
		return NULL;
	}
	if (!(flags & PATTERN_SELDOM_USED))
		pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
	return (struct pattern *)code;
}

void pattern_free(struct pattern *pattern)
{
	if (pattern)
		pcre2_code_free((pcre2_code *)pattern);
}

enum pattern_result pattern_search(const struct pattern *pattern, span text,
				   size_t start, span *groups,
				   size_t group_count)
{
	struct matcher *matcher = thread_matcher();
	const char *subject = text.data ? text.data : "";
	int matched = pcre2_match((const pcre2_code *)pattern,
				  (PCRE2_SPTR)subject, text.size, start, 0,
				  matcher->data, matcher->context);
	if (matched < 0)
		return matched == PCRE2_ERROR_NOMATCH ? PATTERN_ABSENT
						      : PATTERN_GAVE_UP;
	size_t known = matched ? (size_t)matched : MOST_GROUPS;
	const PCRE2_SIZE *edges = pcre2_get_ovector_pointer(matcher->data);
	for (size_t i = 0; i < group_count; i++, edges += 2)
		groups[i] = i < known && edges[0] != PCRE2_UNSET
				    ? span_between(subject + edges[0],
						   subject + edges[1])
				    : NO_SPAN;
	return PATTERN_FOUND;
}

#include "core/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>

#include "core/memory.h"
#include "core/report.h"

enum { MOST_GROUPS = 64, SMALLEST_STACK = 32 << 10, LARGEST_STACK = 64 << 20 };

static pthread_key_t match_key;

static void free_match(void *match)
{
	pcre2_match_data_free(match);
}

static void create_match_key(void)
{
	pthread_key_create(&match_key, free_match);
}

static pcre2_match_data *thread_match(void)
{
	pcre2_match_data *match = pthread_getspecific(match_key);
	if (match)
		return match;
	match = pcre2_match_data_create(MOST_GROUPS, NULL);
	if (!match)
		die("out of memory");
	pthread_setspecific(match_key, match);
	return match;
}

struct pattern *pattern_compile(span source, unsigned flags,
				struct buffer *error)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, create_match_key);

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

/* If each thread kept so large a stack, many would use up the address space. */
static int match_with_large_stack(const pcre2_code *code, span text,
				  size_t start, pcre2_match_data *match)
{
	pcre2_match_context *context = pcre2_match_context_create(NULL);
	pcre2_jit_stack *stack =
		pcre2_jit_stack_create(SMALLEST_STACK, LARGEST_STACK, NULL);
	if (context)
		pcre2_jit_stack_assign(context, NULL, stack);
	int matched = pcre2_match(code, (PCRE2_SPTR)text.data, text.size, start,
				  0, match, context);
	pcre2_jit_stack_free(stack);
	pcre2_match_context_free(context);
	return matched;
}

enum pattern_result pattern_search(const struct pattern *pattern, span text,
				   size_t start, span *groups,
				   size_t group_count)
{
	const pcre2_code *code = (const pcre2_code *)pattern;
	pcre2_match_data *match = thread_match();
	const char *subject = text.data ? text.data : "";
	int matched = pcre2_match(code, (PCRE2_SPTR)subject, text.size, start,
				  0, match, NULL);
	if (matched == PCRE2_ERROR_JIT_STACKLIMIT)
		matched = match_with_large_stack(code, text, start, match);
	if (matched < 0)
		return matched == PCRE2_ERROR_NOMATCH ? PATTERN_ABSENT
						      : PATTERN_GAVE_UP;
	size_t known = matched ? (size_t)matched : MOST_GROUPS;
	const PCRE2_SIZE *edges = pcre2_get_ovector_pointer(match);
	for (size_t i = 0; i < group_count; i++, edges += 2)
		groups[i] = i < known && edges[0] != PCRE2_UNSET
				    ? span_between(subject + edges[0],
						   subject + edges[1])
				    : NO_SPAN;
	return PATTERN_FOUND;
}

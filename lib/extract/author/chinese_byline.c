#include "extract/author/chinese_byline.h"

#include "core/memory.h"
#include "core/utf8.h"

#define HAN_SIZE ((size_t)3)
#define NAMES_SIZE_LIMIT 60

/* The commonest, which nine people in ten have. */
static const char surnames[] =
	"王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董"
	"潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白"
	"孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严莫孔常汤赖康施牛洪"
	"傅萧阎易乔樊兰殷倪庞翟颜聂俞章鲁岳葛伍詹申焦柳祝纪尚毕耿芦左季管符辛苗"
	"闵欧柯甘裴宁盛凌舒童涂阮霍喻翁游柴卫邢齐张陳劉楊黃趙吳孫馬羅鄭謝許鄧韓"
	"馮蔣葉蘇呂盧鍾譚陸賴蕭張";

/* Words that start as a name would. */
static const char other_words[] =
	"金融 方法 方式 高级 高考 高校 周刊 周末 周报 周一 周二 周三 周四 周五 "
	"周六 周日 江苏 江西 苏州 郑州 武汉 宁波 宁夏 甘肃 兰州 欧洲 韩国 黄金 "
	"管理 管理员 常识 万元 申请 游戏 游客 焦点 程序 任务 纪实 章节 卫生 石油";

bool chinese_is_in(span text)
{
	for (; text.size; text = span_skip(text, 1))
		if (utf8_starts_with_han(text))
			return true;
	return false;
}

static span han_run(span text)
{
	span rest = text;
	while (utf8_starts_with_han(rest))
		rest = span_skip(rest, HAN_SIZE);
	return span_head(text, text.size - rest.size);
}

bool chinese_is_name(span text)
{
	return text.data &&
	       (text.size == 2 * HAN_SIZE || text.size == 3 * HAN_SIZE) &&
	       han_run(text).size == text.size &&
	       span_find(span_of(surnames), span_head(text, HAN_SIZE)) &&
	       !span_is_among(text, other_words) && !span_ends(text, "网") &&
	       !span_ends(text, "报") && !span_ends(text, "市") &&
	       !span_ends(text, "省");
}

static span skip_joints(span text)
{
	while (text.data && text.size) {
		const char *next = text.data;
		uint32_t c = utf8_next(&next, span_end(text));
		if (c != ' ' && c != ':' && c != '/' && c != '|' &&
		    c != U'：' && c != U'、' && c != U'　' && c != U'／' &&
		    c != 0xA0)
			break;
		text = span_between(next, span_end(text));
	}
	return text;
}

span chinese_cut_name(span *names)
{
	span all = span_trim(*names), first = han_run(all);
	span rest = skip_joints(span_skip(all, first.size));
	if (!chinese_is_name(first) || !(chinese_is_name(han_run(rest)) ||
					 han_run(rest).size == 3 * HAN_SIZE))
		return NO_SPAN;
	*names = rest;
	return first;
}

/* A run of characters, up to a verb that is joined to it. */
static span before_verb(span run)
{
	static const char verbs[][8] = {"报道", "報導", "发自", "综合"};
	for (size_t i = 0; i < COUNT_OF(verbs); i++) {
		const char *verb = span_find(run, span_of(verbs[i]));
		if (verb)
			run = span_between(run.data, verb);
	}
	return run;
}

/* Only the first and the last may have a rare surname, or be two names run
 * together. */
static span names_at(span text)
{
	text = skip_joints(span_head(text, NAMES_SIZE_LIMIT));
	span names = before_verb(han_run(text));
	if (names.size < 2 * HAN_SIZE || names.size > 4 * HAN_SIZE)
		return NO_SPAN;
	for (;;) {
		span run = before_verb(
			han_run(skip_joints(span_skip(text, names.size))));
		bool ends_list = names.size > 4 * HAN_SIZE &&
				 run.size == 3 * HAN_SIZE &&
				 span_end(run) == span_end(text);
		if (!chinese_is_name(run) && !ends_list)
			return names;
		names = span_between(text.data, span_end(run));
	}
}

span chinese_trim(span text)
{
	static const char controls[][8] = {"本文", "文章", "阅读",
					   "收藏", "打印", "评论"};
	span first = han_run(text),
	     rest = skip_joints(span_skip(text, first.size));
	/* A Japanese name has a space between its two halves. */
	bool may_be_one = first.size == 2 * HAN_SIZE &&
			  rest.size <= 3 * HAN_SIZE &&
			  han_run(rest).size == rest.size;
	if (chinese_is_name(first) && !may_be_one && utf8_starts_with_han(rest))
		return names_at(text);
	for (size_t i = 0; first.size && i < COUNT_OF(controls); i++)
		if (span_find(text, span_of(controls[i])))
			return NO_SPAN;
	return text;
}

static bool is_sentence(span text)
{
	return span_find(text, span_of("，")) || span_find(text, span_of("。"));
}

/* What lies between the first brackets, or absent. */
static span bracketed(span text)
{
	span inside = span_after(text, "（");
	if (!inside.data)
		inside = span_after(text, "(");
	const char *end = span_find(inside, span_of("）"));
	if (!end)
		end = span_find_byte(inside, ')');
	return end ? span_between(inside.data, end) : NO_SPAN;
}

span chinese_reporter(span text)
{
	if (!text.data)
		return NO_SPAN;
	span poster = span_after(text, "由");
	const char *posted = span_find(poster, span_of("于"));
	/* A forum's "本帖由…于…发表", in which a date follows the name. */
	if (posted &&
	    (span_starts(text, "本帖") || span_starts(text, "本贴")) &&
	    !span_find(text, span_of("编辑")))
		return span_trim(span_between(poster.data, posted));
	span rest =
		span_after(is_sentence(text) ? bracketed(text) : text, "记者");
	span names = names_at(rest);
	if (!names.data || span_find(rest, span_of("摄")))
		return NO_SPAN;
	/* With no space, the word may be part of another: 记者会. */
	return names.data > rest.data || is_sentence(text) ||
			       chinese_is_name(span_head(names, 2 * HAN_SIZE))
		       ? names
		       : NO_SPAN;
}

span chinese_signature(span text)
{
	if (!text.data || (!span_ends(text, "）") && !span_ends(text, ")")))
		return NO_SPAN;
	span last = NO_SPAN;
	for (span inside; (inside = bracketed(text)).data; last = inside)
		text = span_between(span_end(inside), span_end(text));
	span names = chinese_reporter(last);
	if (names.data)
		return names;
	names = names_at(last);
	return chinese_is_name(han_run(names)) ? names : NO_SPAN;
}

span chinese_bare_name(span line)
{
	if (is_sentence(line))
		return NO_SPAN;
	span before = NO_SPAN, rest = line;
	for (span word; (word = span_next_word(&rest)).size; before = word) {
		span name = span_skip(word, span_starts(word, "["));
		name.size -= span_ends(name, "]");
		if (span_starts(span_skip(name, han_run(name).size), "、"))
			name = han_run(name);
		if (chinese_is_name(name) && !span_ends(before, "：") &&
		    !span_ends(before, ":") && !span_ends(before, ">"))
			return names_at(
				span_between(name.data, span_end(line)));
	}
	return NO_SPAN;
}

span chinese_editor(span line)
{
	static const char labels[][8] = {"编辑", "責編", "责编", "編輯"};
	for (size_t i = 0; i < COUNT_OF(labels); i++) {
		span rest = span_after(line, labels[i]);
		span names = names_at(rest);
		if (names.data > rest.data && !is_sentence(line))
			return names;
	}
	span source = skip_joints(span_after(line, "来源"));
	return chinese_is_name(source) ? source : NO_SPAN;
}

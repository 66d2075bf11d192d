/* libxml2: XPath, and reading and writing XML. */
#ifndef WASH_LIBXML2_H
#define WASH_LIBXML2_H

#include <libxml/parser.h>
#include <libxml/xmlwriter.h>
#include <libxml/xpath.h>
#include <libxml/xpathInternals.h>

#include "core/libraries/library.h"

#define LIBXML2_FUNCTIONS(X)                                                   \
	X(xmlAddChild)                                                         \
	X(xmlAddID)                                                            \
	X(xmlCreateIOParserCtxt)                                               \
	X(xmlCtxtUseOptions)                                                   \
	X(xmlFreeDoc)                                                          \
	X(xmlFreeParserCtxt)                                                   \
	X(xmlFreeTextWriter)                                                   \
	X(xmlInitParser)                                                       \
	X(xmlMemSetup)                                                         \
	X(xmlNewDoc)                                                           \
	X(xmlNewDocNodeEatName)                                                \
	X(xmlNewDocTextLen)                                                    \
	X(xmlNewNsPropEatName)                                                 \
	X(xmlNewTextWriter)                                                    \
	X(xmlOutputBufferCreateIO)                                             \
	X(xmlParseDocument)                                                    \
	X(xmlResetError)                                                       \
	X(xmlSetGenericErrorFunc)                                              \
	X(xmlTextWriterEndElement)                                             \
	X(xmlTextWriterFlush)                                                  \
	X(xmlTextWriterSetIndent)                                              \
	X(xmlTextWriterSetIndentString)                                        \
	X(xmlTextWriterStartDocument)                                          \
	X(xmlTextWriterStartElement)                                           \
	X(xmlTextWriterWriteAttribute)                                         \
	X(xmlTextWriterWriteRawLen)                                            \
	X(xmlTextWriterWriteString)                                            \
	X(xmlUnlinkNode)                                                       \
	X(xmlValidateNCName)                                                   \
	X(xmlXPathCompiledEval)                                                \
	X(xmlXPathContextSetCache)                                             \
	X(xmlXPathConvertString)                                               \
	X(xmlXPathCtxtCompile)                                                 \
	X(xmlXPathFreeCompExpr)                                                \
	X(xmlXPathFreeContext)                                                 \
	X(xmlXPathFreeObject)                                                  \
	X(xmlXPathNewContext)                                                  \
	X(xmlXPathNewString)                                                   \
	X(xmlXPathRegisterVariable)                                            \
	X(xmlXPathOrderDocElems)

LIBRARY_DECLARE(libxml2, LIBXML2_FUNCTIONS);

#endif

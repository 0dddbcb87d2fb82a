#pragma once

#include "engine/index/token.h"
#include "engine/store/passage_notes.h"

/// Passages of a document, as reviewers pick them and as the record names them.
namespace winnow {

/// What the record calls a part of a document: "body", "subject"...
QString partName(Field field);
/// As much of a recorded passage as the document has.
TextRange passageIn(const Document& document, const QString& part, qsizetype begin, qsizetype end);

/// The document's sentences in the order of the page, the subject first. Together they hold every word of the subject,
/// the file name and the body.
std::vector<TextRange> sentencesOf(const Document& document);

/// Each passage with these words, whatever their case and spacing. Throws InputError if there is none.
QList<TextRange> findPassages(const Document& document, const QString& words);
/// The only one. Throws InputError if there are several.
TextRange findPassage(const Document& document, const QString& words);

PassageNote noteOn(DocumentNumber document, const TextRange& passage, const QString& text, const QString& reviewer);

} // namespace winnow

#pragma once

#include "engine/formats/prose.h"

#include <QStringList>

namespace winnow {

/// Where a DOC file keeps one of its tables: the table's place in the file's list of them.
enum class DocTable {
    CommentMarks = 4,
    CommentTexts = 5,
    Runs = 12,
    Pieces = 33,
    Commenters = 36,
    Revisers = 51,
    Drawings = 50
};

QByteArrayView docTable(QByteArrayView document, QByteArrayView table, DocTable which);

/// All the characters of a DOC file: the body, and then its footnotes, headers and other stories.
struct DocText {
    struct MarkedRun {
        qsizetype start = 0;
        qsizetype end = 0;
        RunMarks marks;
    };

    QString characters;
    QList<MarkedRun> runs; ///< Those that are hidden or changed, in order.
};

/// Adds to `text` piece by piece, so what comes before any damage is there when this throws.
void readDocText(QByteArrayView document, QByteArrayView table, DocText& text);
/// The same for Word 6 and 95, without the marks.
void readEarlyDocText(QByteArrayView document, DocText& text);

} // namespace winnow

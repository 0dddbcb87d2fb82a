#pragma once

#include "engine/formats/extract.h"

namespace winnow {

/// The streams of a DOC file. Which of the two tables counts is written in the document.
struct DocStreams {
    QByteArray document;
    QByteArray table0;
    QByteArray table1;
    QByteArray data;
};

/// Reads a file of Word 6 or later.
void readDoc(DocStreams streams, const QStringList& passwords, Extract& extract);

/// The streams of a PPT file.
struct PptStreams {
    QByteArray document;
    QByteArray currentUser;
    QByteArray pictures;
};

void readPpt(const PptStreams& streams, const QStringList& passwords, Extract& extract);

} // namespace winnow

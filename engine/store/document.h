#pragma once

#include <QByteArray>
#include <QDateTime>
#include <QList>
#include <QStringList>
#include <optional>
#include <vector>

namespace winnow {

/// A document's place in its matter. Numbers start at 0, have no gaps and never change.
using DocumentNumber = int;

/// Some documents under a name, such as a custodian's or a month's.
struct DocumentGroup {
    QString name;
    std::vector<DocumentNumber> documents;
};

/// A column of a load file, or a mail header, that has no place of its own in Metadata.
struct Property {
    QString name;
    QString value;
};

/// What a file says about itself.
struct Metadata {
    QString type; ///< "email", "text", "pdf", ...
    QString subject;
    QString from;
    QString to;
    QString cc;
    QString bcc;
    QString fileName;
    QDateTime date; ///< With the offset that the source gave; invalid if it gave no date.
    QString messageId;
    QString references; ///< The ids of the messages that this one answers.

    /// What a list calls the document.
    QString title() const { return subject.isEmpty() ? fileName : subject; }
};

struct Document {
    DocumentNumber number = 0;
    QString id; ///< What users see and cite.
    std::optional<DocumentNumber> parent;
    DocumentNumber family = 0; ///< The top of its family: itself, unless it is an attachment.
    Metadata metadata;
    QString text;
};

/// Why some of a document's content cannot be searched or read.
struct Problem {
    QString reason; ///< corrupt, encrypted, missing, no-text, over-limit, unreadable or unsupported
    QString detail;
};

/// Where a copy of a top-level document was found.
struct Source {
    QString path;
    QString custodian;
};

/// What is known about a document besides its own content.
struct Provenance {
    QList<Source> sources; ///< Of its family; the first is the copy that was kept.
    QList<Property> properties;
    QList<Problem> problems;

    QStringList custodians() const;
};

/// One row of the list of exceptions.
struct Exception {
    DocumentNumber document = 0;
    QString id;
    QString source;
    Problem problem;
};

} // namespace winnow

#pragma once

#include "engine/formats/prose.h"
#include "engine/intake/content.h"
#include "engine/intake/worksheet.h"

#include <functional>

namespace winnow {

/// What a document's file says about it.
struct DocumentSummary {
    QString author;
    QString lastSavedBy;
    QString title;
    QString subject;
    QString keywords;
    QString description;
    QDateTime created;
    QDateTime saved;
};

/// What a parser has got out of a document so far. All of it is kept if the parser then throws.
struct Extract {
    QString type; ///< As Metadata has it.
    Prose prose;
    QString author;
    QDateTime date;
    QList<Property> properties;
    QList<Problem> problems;
    QStringList links;          ///< The addresses behind its hyperlinks.
    QList<QByteArray> pictures; ///< Whose words are still to be read.
    QList<Content> attachments;
    QList<Worksheet> sheets;

    /// Sets the author and the date, which is that of the last save if there is one, and keeps the rest as properties.
    void describe(const DocumentSummary& summary);
    /// Notes a problem, unless it is already noted.
    void note(const QString& reason, const QString& detail);
    /// Notes that none of the passwords opens the file.
    void noteEncrypted(const QStringList& tried);
    /// Reads one part of a document. If that fails, notes why, so that the other parts can still be read.
    void attempt(const std::function<void()>& read);
    /// The same for a part, such as "Page 2", on which a library might crash or hang, which then costs only that part.
    void attemptAlone(const QString& part, const std::function<void()>& read);

    /// Adds a sheet's name, cells and comments to the prose, and then `more`: its text boxes, headers and charts.
    void addSheet(Worksheet sheet, Prose more);
    /// Adds a slide to the prose, with its speaker notes.
    void addSlide(qsizetype number, bool isHidden, Prose slide, Prose notes);
    /// Keeps the address that a word processor's field links to, if it has one.
    void addField(const QString& instruction);
};

/// Text in a Windows code page, such as 1252 or 932.
QString decodeCodePage(QByteArrayView bytes, int codePage);

} // namespace winnow

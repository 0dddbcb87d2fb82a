#pragma once

#include "engine/text/error.h"

#include <QHash>
#include <QStringList>
#include <QXmlStreamReader>
#include <functional>

namespace winnow {

/// A file that unpacks to more than a stated limit.
class TooLargeToRead : public InputError {
public:
    using InputError::InputError;
};

/// A ZIP of XML parts, as Office and OpenDocument files are. Names of parts ignore case. Every failure is an
/// InputError that names the file.
class OfficePackage {
public:
    /// The most that the parts may hold, together, once they are unzipped.
    static constexpr qsizetype sizeLimit = qsizetype(512) << 20;

    /// The names in a ZIP, as far as it can be read, without unzipping anything.
    static QStringList namesIn(const QByteArray& content);

    /// Unzips what it can. A part that cannot be had fails only when it is asked for.
    OfficePackage(QString path, const QByteArray& content);

    const QString& path() const { return m_path; }
    const QStringList& parts() const { return m_names; }
    bool has(const QString& part) const { return m_parts.contains(part.toLower()); }
    QByteArray bytes(const QString& part) const;
    /// Throws if the ZIP itself is damaged, so that parts may be missing.
    void checkWhole() const;

    struct Relationship {
        QString id;
        QString kind; ///< The last word of its type: "worksheet", "styles".
        QString part;
        QString address; ///< In place of a part, for what lies outside the file.
    };
    /// What `part` refers to; or the package itself, if `part` is empty.
    QList<Relationship> relationships(const QString& part) const;
    /// The part that holds the document, the workbook or the presentation; empty if none is named.
    QString mainPart() const;

    /// Calls `visit` at each element's start, in order. It may read on, and so consume the element's content.
    void readElements(const QString& part, const std::function<void(QXmlStreamReader&)>& visit) const;

private:
    struct Part {
        QByteArray bytes;
        QString damage;
        bool isTooLarge = false;
    };

    QString m_path;
    QStringList m_names;
    QHash<QString, Part> m_parts;
    QString m_damage;
};

/// The current element's attribute of this name, in any namespace; empty if it has none.
QString attribute(const QXmlStreamReader& xml, QStringView name);

/// Whether the attribute is there and says yes.
bool attributeIsSet(const QXmlStreamReader& xml, QStringView name);

} // namespace winnow

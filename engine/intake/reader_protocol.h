#pragma once

#include "engine/intake/content.h"

#include <QDataStream>
#include <QHash>
#include <tuple>

/// What passes between Reader and the reader process. Each message is one QByteArray on a QDataStream.
namespace winnow {

/// The steps in which earlier processes crashed or hung on the same file.
using FailedSteps = QHash<QString, Problem>;

struct ReaderRequest {
    bool unpacks = false; ///< Whether it asks for a container's entries, or for a family.
    QByteArray path;      ///< As the system spells it, in place of the content's bytes; only for unpacking.
    Content content;
    FailedSteps failed;
};

/// Starts each message of a reply.
enum class ReaderSignal : std::uint8_t {
    Step,  ///< Followed by the name of the step that is now being read; empty for the file itself.
    Entry, ///< Followed by an UnpackedEntry.
    Done,  ///< Followed by the family, if one was asked for.
};

/// The exit code of a reader that has reached its limit of memory.
inline constexpr int readerOutOfMemory = 77;

/// Something in a mailbox or archive, at any depth; or that file itself.
struct UnpackedEntry {
    enum Kind : std::uint8_t {
        Container, ///< Its entries follow.
        Readable,  ///< Whole, or as much of it as its problems allow.
        Unopened,  ///< A container that cannot be opened, or read any further.
    };

    Kind kind = Readable;
    QString place; ///< " > inner.zip > folder/name", to follow the file's path; empty for the file itself.
    Content content;
    QList<Problem> problems;
};

template <typename... Values>
QByteArray packed(const Values&... values)
{
    QByteArray message;
    QDataStream stream(&message, QDataStream::WriteOnly);
    (stream << ... << values);
    return message;
}

template <typename... Values>
void unpack(const QByteArray& message, Values&... values)
{
    QDataStream stream(message);
    (stream >> ... >> values);
}

/// The members that travel, listed once for both directions.
template <typename T>
    requires std::same_as<const T, const Property>
auto travelling(T& property)
{
    return std::tie(property.name, property.value);
}

template <typename T>
    requires std::same_as<const T, const Problem>
auto travelling(T& problem)
{
    return std::tie(problem.reason, problem.detail);
}

template <typename T>
    requires std::same_as<const T, const LabelledRange>
auto travelling(T& range)
{
    return std::tie(range.kind, range.start, range.length, range.label);
}

template <typename T>
    requires std::same_as<const T, const Content>
auto travelling(T& content)
{
    return std::tie(content.bytes, content.name, content.charset, content.type, content.passwords);
}

template <typename T>
    requires std::same_as<const T, const ReaderRequest>
auto travelling(T& request)
{
    return std::tie(request.unpacks, request.path, request.content, request.failed);
}

template <typename T>
    requires std::same_as<const T, const UnpackedEntry>
auto travelling(T& entry)
{
    return std::tie(entry.kind, entry.place, entry.content, entry.problems);
}

template <typename T>
    requires std::same_as<const T, const Item>
auto travelling(T& item)
{
    auto& about = item.metadata;
    return std::tie(item.parent, about.type, about.subject, about.from, about.to, about.cc, about.bcc, about.fileName,
                    about.date, about.messageId, about.references, item.text, item.original, item.fingerprint,
                    item.properties, item.problems, item.ranges);
}

template <typename T>
    requires requires(const T& value) { travelling(value); }
QDataStream& operator<<(QDataStream& stream, const T& value)
{
    return std::apply([&](const auto&... members) -> QDataStream& { return (stream << ... << members); },
                      travelling(value));
}

template <typename T>
    requires requires(T& value) { travelling(value); }
QDataStream& operator>>(QDataStream& stream, T& value)
{
    return std::apply([&](auto&... members) -> QDataStream& { return (stream >> ... >> members); }, travelling(value));
}

} // namespace winnow

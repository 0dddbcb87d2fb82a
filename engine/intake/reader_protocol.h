#pragma once

#include "engine/store/item.h"

#include <QDataStream>
#include <tuple>

/// What passes between Reader and the reader process. Each message is one QByteArray on a QDataStream: a request holds
/// a name and the file's bytes, and its reply a list of items.
namespace winnow {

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

#pragma once

#include <QDateTime>
#include <QString>
#include <vector>

namespace winnow {

/// What a mail program wrote above a quoted message. Each value is as written, on one line; one not given is empty.
struct QuotedFields {
    QString from;
    QString to;
    QString cc;
    QString bcc;
    QString subject;
    QString sent;
};

/// A stretch of a body that quotes an earlier message.
struct QuotedMessage {
    qsizetype begin = 0; ///< Of its header, with any line that announces it.
    qsizetype body = 0;  ///< Where the header ends: `begin` if it has none, as when it goes on after an inline reply.
    qsizetype end = 0;
    QuotedFields fields;

    bool hasHeader() const { return body > begin; }
};

/// The quoted messages of a body, in order and without overlap: one that quotes another ends where that begins.
/// Whatever lies outside them is the author's own. Knows Outlook's and Gmail's header blocks, Lotus Notes' forwarded
/// and indented ones, "On ... wrote:" and lines marked with ">". Takes time in proportion to the text.
std::vector<QuotedMessage> quotedMessages(QStringView text);

/// The time in a quoted header as its writer's clock showed it, given as if that were UTC. Invalid if it has no date.
/// Where day and month could be either way round, it is the later reading that is not after `quotedOn`.
QDateTime quotedTime(QStringView sent, QDate quotedOn);

} // namespace winnow

#pragma once

#include "engine/deliver/record.h"
#include "engine/people/people.h"
#include "engine/text/spreadsheet.h"

namespace winnow {

/// Stands wherever the log lacks something that only a reviewer can supply.
inline const QString notStated = QStringLiteral("[not stated]");

/// One withheld or redacted document.
struct LogEntry {
    DocumentNumber document = 0;
    QString id;     ///< For the lead; it never goes into the log.
    QString number; ///< Empty until a log with it has been exported.
    QString bates;  ///< Empty until it has been produced.
    QString date;
    QString kind; ///< "Email", "Spreadsheet"...
    bool isAttachment = false;
    Participants people;
    QList<Field> redactedFields; ///< Those of From, To, Cc and Bcc in which a reviewer has marked a passage.
    QList<Participant> carriers; ///< Of an attachment that has nobody on it: the attorneys on its message.
    QStringList bases;           ///< By name: "work_product".
    QString basis;               ///< By label.
    QString subjectMatter;
    DeliveryForm form = DeliveryForm::Withheld;
    QString custodians;
    QString family;
    QString draft;
    QString description;  ///< The lead's, or else the draft.
    QStringList warnings; ///< For the lead; they never go into the log.
    // Only where the lead adds them.
    QString subject;
    QString fileName;
    QString notes;
};

/// A sentence from the entry's kind, basis, subject matter and attorneys, which are all that it may look at.
QString draftDescription(const LogEntry& entry);

struct LogStyle {
    QString title = "Privilege log";
    bool hasSubjects = false;
    bool hasFileNames = false;
    bool hasNotes = false;
};

/// The names in one of an entry's own header fields, attorneys with an asterisk.
QString namesIn(const LogEntry& entry, Field field);

/// The log and its list of names, a column for each fact.
std::vector<Sheet> logSheets(std::span<const LogEntry> entries, const LogStyle& style, const QTimeZone& zone);
/// The same facts in columns wide enough to read on paper, which take these percentages of the page.
std::vector<Sheet> logPages(std::span<const LogEntry> entries, const LogStyle& style, const QTimeZone& zone);
inline const std::vector<int> logPageWidths{12, 12, 26, 23, 11, 16};

} // namespace winnow

#pragma once

#include <QList>
#include <QString>

namespace winnow {

/// One way in which headers name someone. It has a name, an address, or both.
struct NameForm {
    QString name;    ///< As written, without quotes or routing: "Haedicke, Mark E."
    QString address; ///< In lower case.
    QString account; ///< The mailbox that an X.500 path names, in lower case.

    /// What users see, and the work product stores: "Haedicke, Mark E. <mark.haedicke@enron.com>".
    QString written() const;
    /// Empty without an address.
    QString domain() const;
};

/// The people in a header's value, whether a mail program, Outlook or Lotus Notes wrote it.
QList<NameForm> nameFormsIn(QStringView list);

/// Joins two accounts of one header: its addresses, and the names that an export from Exchange keeps in X-From, X-To
/// and X-cc. No one in either is lost.
QList<NameForm> withExportedNames(const QList<NameForm>& addressed, const QList<NameForm>& named);

} // namespace winnow

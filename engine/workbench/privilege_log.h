#pragma once

#include "engine/deliver/log.h"
#include "engine/workbench/holds.h"

namespace winnow {

struct PrivilegeLog {
    std::vector<LogEntry> entries; ///< Those that have log numbers first, in their order.
    QStringList unlogged; ///< The Bates numbers of those that went out withheld or redacted, and no longer are.

    /// A line for each thing that the lead should look at before serving it, with the documents' ids.
    QStringList warnings() const;
};

/// What the whole log covers: every family that has a responsive member, or that has been produced. With the number of
/// a production or a clawback, loggedFor() that. Throws InputError.
DocumentSet loggedDocuments(const DeliveryState& state, int production = 0);
/// What the log of one delivery covers: its documents, and their privileged relatives that have never gone out.
DocumentSet loggedFor(const DeliveryState& state, std::span<const SentItem> delivery);

/// An entry for each of `documents` that is withheld or redacted.
PrivilegeLog privilegeLogOf(const DeliveryState& state, const DocumentSet& documents, const std::stop_token& stop = {});

/// Numbers the entries that are new, and saves the log as XLSX, CSV or PDF by the path's suffix. Beside a CSV file goes
/// another, ending in "-names.csv", with the list of names. A PDF needs a QGuiApplication. Throws InputError.
PrivilegeLog exportPrivilegeLog(const DeliveryState& state, const DocumentSet& documents, const QString& path,
                                const LogStyle& style, const std::stop_token& stop = {});

} // namespace winnow

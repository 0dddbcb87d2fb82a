#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

#include <map>

namespace winnow {

/// What became of some items. Attachments count as items, and so do the mailboxes and archives that stood by
/// themselves.
struct ItemAccount {
    qint64 found = 0;
    qint64 documents = 0;
    qint64 duplicates = 0;
    qint64 containers = 0;
    qint64 exceptions = 0; ///< On those documents.
    qint64 repeated = 0;   ///< Not among those found: files, entries and rows that an earlier import accounts for.

    qint64 unaccounted() const { return found - documents - duplicates - containers; }
    ItemAccount& operator+=(const ItemAccount& other);
};

struct AccountKey {
    int import = 0;
    QString custodian;
    QString source; ///< A mailbox or archive; or, for loose files and rows, what was named for import.

    bool operator<(const AccountKey& other) const
    {
        return std::tie(import, custodian, source) < std::tie(other.import, other.custodian, other.source);
    }
};

using Reconciliation = std::map<AccountKey, ItemAccount>;

/// Holds what the imports counted as they went against what the collection now has; for one import, or for all.
Reconciliation reconcile(const Database& collection, std::optional<int> import = {});
ItemAccount totalOf(const Reconciliation& reconciliation);

/// Whether every custodian's every source adds up.
bool isBalanced(const Reconciliation& reconciliation);
/// "Found 12 = 9 documents + 2 duplicates + 1 container, with 3 exceptions.", or else what is amiss.
QString describe(const Reconciliation& reconciliation);

enum class AccountPart : std::uint8_t { Documents, Duplicates, Exceptions };

/// The documents that these rows count; for duplicates, the top-level documents that were kept in their place.
std::vector<DocumentNumber> documentsBehind(const Database& collection, const QList<AccountKey>& keys,
                                            AccountPart part);

struct ImportRecord {
    int number = 0;
    QString path;
    QDateTime started;
    bool finished = false;
    bool purged = false;

    QString state() const { return purged ? "purged" : finished ? "finished" : "unfinished"; }
};

/// Oldest first.
QList<ImportRecord> importRecords(const Database& collection);

} // namespace winnow
